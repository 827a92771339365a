//! Reading a CSV file row by row, also after a spreadsheet has saved it again.

mod cell;
mod marks;
mod quotes;

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Cursor, Read};

pub use cell::number;
use csv::StringRecord;
use engine::expr::{Kind, Value};
use marks::DecimalMark;
use quotes::QuoteCheck;

use super::summary::Field;
use crate::format::text::decoding;

/// How far down to look for the header, and how many rows tell what an unknown column holds.
const LINES_TO_HEADER: usize = 20;
const ROWS_TO_GUESS: usize = 200;
const LONGEST_HEADER: u64 = 1 << 20;

/// What is wrong with a CSV file, and where.
#[derive(Debug, thiserror::Error)]
#[error("{file}{}: {message}", line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct TableError {
    file: String,
    line: Option<u64>,
    message: String,
    is_foreign: bool,
}

impl TableError {
    pub(crate) fn new(file: &str, line: Option<u64>, message: String) -> Self {
        Self { file: file.to_owned(), line, message, is_foreign: false }
    }

    /// Whether the file is some other kind of thing, and not a table with a mistake in it.
    pub(crate) fn is_foreign(&self) -> bool {
        self.is_foreign
    }
}

pub struct Table {
    file: String,
    reader: csv::Reader<QuoteCheck<Box<dyn Read>>>,
    header: StringRecord,
    /// The lines above the header.
    skipped: u64,
    /// The columns to read, each with its place in a record.
    fields: Vec<Field>,
    places: Vec<usize>,
    /// For each place in a record, unless keymaze knows its column.
    decimal_marks: Vec<Option<DecimalMark>>,
    ahead: VecDeque<StringRecord>,
    record: StringRecord,
}

impl Table {
    /// The header is the first line that names a `known` column. `expected` tells what kind of
    /// file was wanted, should there be none.
    pub fn open(
        file: &str,
        source: impl Read + 'static,
        known: impl Fn(&str) -> Option<Field>,
        expected: &str,
    ) -> Result<Self, TableError> {
        let error = |message: String| TableError::new(file, None, message);
        let mut source = BufReader::new(decoding(source));
        let found = find_header(&mut source, |name| known(&column_name(name)).is_some());
        let Some((header, delimiter, skipped)) = found.map_err(|cause| error(cause.to_string()))?
        else {
            let error = error(format!("no header row was found; expected {expected}"));
            return Err(TableError { is_foreign: true, ..error });
        };
        let mut table = Self {
            file: file.to_owned(),
            reader: reader(delimiter, QuoteCheck::new(Box::new(source), delimiter)),
            decimal_marks: Vec::new(),
            header,
            skipped,
            fields: Vec::new(),
            places: Vec::new(),
            ahead: VecDeque::new(),
            record: StringRecord::new(),
        };
        while table.ahead.len() < ROWS_TO_GUESS && table.read_record()? {
            table.ahead.push_back(table.record.clone());
        }
        let kinds: Vec<_> =
            table.header.iter().map(|name| Some(known(&column_name(name))?.kind)).collect();
        let column =
            |place| table.ahead.iter().filter_map(move |record: &StringRecord| record.get(place));
        let numbers = (0..kinds.len()).filter(|&place| kinds[place] == Some(Kind::Number));
        let usual = DecimalMark::shown_by(numbers.flat_map(column))
            .unwrap_or(DecimalMark::usual_with(delimiter));
        for (place, kind) in kinds.iter().enumerate() {
            let mark = DecimalMark::shown_by(column(place)).unwrap_or(usual);
            table.decimal_marks.push(if kind.is_none() { Some(mark) } else { None });
        }
        for (place, name) in table.header.iter().map(column_name).enumerate() {
            let sample = table.ahead.iter().filter_map(|record| record.get(place));
            if table.fields.iter().any(|field| field.name == name) {
                return Err(error(format!("two columns are called `{name}`; rename one")));
            } else if !name.is_empty() {
                table.fields.push(known(&name).unwrap_or_else(|| guess(name, sample)));
                table.places.push(place);
            }
        }
        Ok(table)
    }

    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    /// What the file calls each of the fields.
    pub fn headings(&self) -> impl Iterator<Item = &str> {
        self.places.iter().map(|&place| self.header[place].trim_matches(cell::is_padding))
    }

    /// Reads just these columns from now on, in this order.
    pub fn select(&mut self, fields: &[Field]) -> Result<(), TableError> {
        let place = |field: &Field| {
            let message = format!("there is no column `{}`; add it", field.name);
            let place = self.header.iter().position(|name| column_name(name) == field.name);
            place.ok_or(TableError::new(&self.file, Some(self.skipped), message))
        };
        self.places = fields.iter().map(place).collect::<Result<_, _>>()?;
        self.fields = fields.to_vec();
        Ok(())
    }

    /// The next row: a cell for each field.
    pub fn row(&mut self) -> Result<Option<Vec<Value<'_>>>, TableError> {
        match self.ahead.pop_front() {
            Some(record) => self.record = record,
            None if self.read_record()? => {}
            None => return Ok(None),
        }
        let read = |(field, &place): (&Field, &usize)| {
            let text = self.record.get(place).unwrap_or_default();
            let misfit = |wanted: &str| {
                let (name, column) = (&field.name, place + 1);
                self.error(format!("`{name}` (column {column}) is {text:?}; write {wanted}"))
            };
            let value = if field.kind == Kind::Number
                && let Some(mark) = self.decimal_marks[place]
            {
                let number = mark.ungrouped(text).ok_or_else(|| {
                    misfit("it without the comma if that marks thousands, or else with a decimal point")
                })?;
                cell::parse(&number, field).map(Value::into_owned)
            } else {
                cell::parse(text, field)
            };
            value.ok_or_else(|| misfit(&cell::wanted(field)))
        };
        self.fields.iter().zip(&self.places).map(read).collect::<Result<_, _>>().map(Some)
    }

    /// An error at the last row read.
    pub fn error(&self, message: String) -> TableError {
        let line = self.record.position().map(|position| self.skipped + position.line());
        TableError::new(&self.file, line, message)
    }

    /// Passes over blank rows, and the repeated headers of files that were joined.
    fn read_record(&mut self) -> Result<bool, TableError> {
        loop {
            let more = self.reader.read_record(&mut self.record);
            if let Some(line) = self.reader.get_ref().unclosed() {
                let message =
                    "a quote opens a cell here and is never closed; close it, or remove it";
                return Err(TableError::new(&self.file, Some(self.skipped + line), message.into()));
            }
            if !more.map_err(|cause| self.error(cause.to_string()))? {
                return Ok(false);
            }
            let cells = self.record.iter().map(|cell| cell.trim_matches(cell::is_padding));
            if cells.clone().all(str::is_empty)
                || cells.clone().eq(self.header.iter().map(str::trim))
            {
                continue;
            }
            if cells.skip(self.header.len()).any(|cell| !cell.is_empty()) {
                let (cells, columns) = (self.record.len(), self.header.len());
                let fix = "put quotes round a cell that holds the separator";
                return Err(
                    self.error(format!("{cells} cells stand under {columns} columns; {fix}"))
                );
            }
            return Ok(true);
        }
    }
}

fn reader<R: Read>(delimiter: u8, source: R) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(source)
}

/// The header, its delimiter and its line number.
fn find_header(
    source: &mut impl BufRead,
    is_known: impl Fn(&str) -> bool,
) -> std::io::Result<Option<(StringRecord, u8, u64)>> {
    for number in (1..).take(LINES_TO_HEADER) {
        let mut line = Vec::new();
        source.take(LONGEST_HEADER).read_until(b'\n', &mut line)?;
        let readings = b"|\t;,".iter().filter_map(|&delimiter| {
            let header = reader(delimiter, Cursor::new(&line)).into_records().next()?.ok()?;
            Some((header.iter().filter(|name| is_known(name)).count(), header, delimiter))
        });
        if let Some((1.., header, delimiter)) = readings.max_by_key(|reading| reading.0) {
            return Ok(Some((header, delimiter, number)));
        }
    }
    Ok(None)
}

/// `Dead ends` is `dead_ends`.
pub fn column_name(name: &str) -> String {
    name.trim_matches(cell::is_padding).to_lowercase().replace([' ', '-'], "_")
}

/// The zeros after the point that all the `numbers` begin with, up to 6.
fn leading_zeros(numbers: impl Iterator<Item = f64>) -> u8 {
    let greatest = numbers.fold(0.0, |most, number| number.abs().max(most));
    let is_zero = |&place: &u32| greatest > 0.0 && greatest * f64::from(10_u32.pow(place)) < 1.0;
    (1..=6).take_while(is_zero).count() as u8
}

/// A column that the user added.
fn guess<'a>(name: String, sample: impl Iterator<Item = &'a str> + Clone) -> Field {
    let mut field = Field { name, kind: Kind::Text, decimals: 3, choices: &[], summarised: true };
    for kind in [Kind::Number, Kind::Truth] {
        let attempt = Field { kind, ..field.clone() };
        let values: Option<Vec<_>> =
            sample.clone().map(|text| cell::parse(text, &attempt)).collect();
        if let Some(values) = values
            && values.iter().any(|value| *value != Value::Empty)
        {
            field.kind = kind;
            field.decimals += leading_zeros(values.iter().filter_map(Value::number));
            break;
        }
    }
    field
}
