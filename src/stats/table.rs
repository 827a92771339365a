//! Reading a CSV file row by row, also after a spreadsheet has saved it again.

use std::collections::VecDeque;
use std::io;
use std::io::{BufRead, BufReader, Cursor, Read};

use csv::StringRecord;
use engine::expr::{Kind, Value};

use super::cell;
use super::cell::DecimalMark;
use super::summary::Field;
use crate::format::decoding;
use crate::job::TableError;

/// How far down to look for the header, and how many rows show what an unknown column holds.
const LINES_TO_HEADER: usize = 20;
const ROWS_TO_GUESS: usize = 200;
const LONGEST_HEADER: u64 = 1 << 20;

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
    /// The header is the first line that names a `known` column. `expected` says what kind of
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
            let message = format!("no header row was found; expected {expected}");
            return Err(TableError::foreign(file, message));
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
        self.places.iter().map(|&place| cell::trimmed(&self.header[place]))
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
            let invalid = |wanted: &str| {
                let (name, column) = (&field.name, place + 1);
                self.error(format!("`{name}` (column {column}) is {text:?}; write {wanted}"))
            };
            let value = if field.kind == Kind::Number
                && let Some(mark) = self.decimal_marks[place]
            {
                let number = mark.ungrouped(text).ok_or_else(|| {
                    invalid("it without the comma if that marks thousands, or else with a decimal point")
                })?;
                cell::parse(&number, field).map(Value::into_owned)
            } else {
                cell::parse(text, field)
            };
            value.ok_or_else(|| invalid(&cell::wanted(field)))
        };
        let mut row = Vec::with_capacity(self.fields.len());
        for column in self.fields.iter().zip(&self.places) {
            row.push(read(column)?);
        }
        Ok(Some(row))
    }

    /// Where the last row read begins.
    pub fn line(&self) -> Option<u64> {
        self.record.position().map(|position| self.skipped + position.line())
    }

    /// An error at that row.
    pub fn error(&self, message: String) -> TableError {
        TableError::new(&self.file, self.line(), message)
    }

    /// Skips blank rows, and the repeated headers of files that were joined.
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
            let cells = self.record.iter().map(cell::trimmed);
            if cells.clone().all(str::is_empty)
                || cells.clone().eq(self.header.iter().map(str::trim))
            {
                continue;
            }
            if self.record.len() > self.header.len()
                && cells.skip(self.header.len()).any(|cell| !cell.is_empty())
            {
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
    cell::trimmed(name).to_lowercase().replace([' ', '-'], "_")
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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum QuoteState {
    StartOfCell,
    InCell,
    InQuotes,
    /// The quote may end the cell, or be the first of two that stand for one.
    AfterQuote,
}

/// Passes CSV through, and fails at a quote that is never closed. The csv crate would take the rows
/// after it for one cell.
struct QuoteCheck<R> {
    source: R,
    delimiter: u8,
    state: QuoteState,
    line: u64,
    /// The line of the last opening quote.
    opened: u64,
    has_failed: bool,
}

impl<R> QuoteCheck<R> {
    fn new(source: R, delimiter: u8) -> Self {
        Self {
            source,
            delimiter,
            state: QuoteState::StartOfCell,
            line: 1,
            opened: 0,
            has_failed: false,
        }
    }

    /// The line of the quote that reading failed at.
    fn unclosed(&self) -> Option<u64> {
        if self.has_failed { Some(self.opened) } else { None }
    }

    /// Whether `byte` may come next.
    fn admits(&mut self, byte: u8) -> bool {
        let ends_cell = byte == self.delimiter || byte == b'\n';
        self.state = match (self.state, byte) {
            (QuoteState::StartOfCell, b'"') => {
                self.opened = self.line;
                QuoteState::InQuotes
            }
            (QuoteState::InQuotes, b'"') => QuoteState::AfterQuote,
            (QuoteState::InQuotes, _) | (QuoteState::AfterQuote, b'"') => QuoteState::InQuotes,
            _ if ends_cell => QuoteState::StartOfCell,
            // This is the opening quote of a later row.
            (QuoteState::AfterQuote, _) if self.line > self.opened => return false,
            _ => QuoteState::InCell,
        };
        self.line += u64::from(byte == b'\n');
        true
    }
}

impl<R: Read> Read for QuoteCheck<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(out)?;
        let bytes = &out[..count];
        let is_outside = matches!(self.state, QuoteState::StartOfCell | QuoteState::InCell);
        // Most tables have no quote at all, and then only the last byte bears on what follows.
        let skipped = if is_outside && memchr::memchr(b'"', bytes).is_none() {
            count.saturating_sub(1)
        } else {
            0
        };
        self.line += memchr::memchr_iter(b'\n', &bytes[..skipped]).count() as u64;
        self.has_failed = !bytes[skipped..].iter().all(|&byte| self.admits(byte))
            || count == 0 && !out.is_empty() && self.state == QuoteState::InQuotes;
        if self.has_failed { Err(io::ErrorKind::InvalidData.into()) } else { Ok(count) }
    }
}
