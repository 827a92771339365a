//! Reading a sheet as people save one: with a title, a margin, or another separator.

use std::ops::Range;

use csv::{ReaderBuilder, StringRecord};
use engine::grid::Pos;
use engine::level::Label;

use crate::format::source::{Input, Opened, single};
use crate::format::text::{
    Census, Legend, Message, ParseError, Place, Sketch, Square, is_known_field, ragged,
    refuse_mistyped_field, say,
};

struct Row {
    line: u64,
    cells: StringRecord,
}

impl Row {
    /// A cell's column is its number, as in the spreadsheet.
    fn place(&self, cell: usize) -> Place {
        Place::new(self.line, cell + 1)
    }

    fn filled(&self) -> impl DoubleEndedIterator<Item = (usize, &str)> {
        (0..self.cells.len()).map(|x| (x, &self.cells[x])).filter(|(_, cell)| !cell.is_empty())
    }
}

pub(in crate::format) fn open(mut input: Input) -> Opened {
    single(read(&input.text()?, &input.options.legend)?)
}

fn read(text: &str, legend: &Legend) -> Result<Sketch, ParseError> {
    let rows = split(text)?;
    let is_heading = |row: &Row| heading(row, legend).is_some();
    let filled = rows.iter().take_while(|row| is_heading(row) || row.filled().next().is_none());
    let above = filled.enumerate().filter(|(_, row)| is_heading(row)).last();
    let (headings, rows) = rows.split_at(above.map_or(0, |(last, _)| last + 1));
    refuse_misshapen(rows, legend)?;
    let mut sketch = read_grid(rows, legend)?;
    for row in headings {
        match heading(row, legend) {
            Some((Some(name), value)) => sketch.set_field(name, value, row.place(0))?,
            Some((None, title)) => {
                refuse_mistyped_field(title, row.place(0))?;
                sketch.draft.labels.name.get_or_insert_with(|| Label::new(title));
            }
            None => {}
        }
    }
    Ok(sketch)
}

pub(super) fn separator(text: &str) -> u8 {
    let last = text.lines().next_back().unwrap_or_default();
    let separators = [b'\t', b';', b','].into_iter();
    let count = |text: &str, byte| memchr::memchr_iter(byte, text.as_bytes()).count();
    separators.max_by_key(|&byte| (count(last, byte), count(text, byte))).unwrap_or(b',')
}

fn split(text: &str) -> Result<Vec<Row>, ParseError> {
    // Excel can name the separator on a line of its own.
    let is_preamble =
        |line: &&str| line.starts_with("sep=") || line.trim_matches([' ', '\n']).is_empty();
    let preamble: Vec<_> = text.split_inclusive('\n').take_while(is_preamble).collect();
    let text = text[preamble.concat().len()..].trim_end_matches(['\n', ' ', '\u{1a}']);
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator(text)).has_headers(false).flexible(true);
    let mut reader = builder.trim(csv::Trim::All).from_reader(text.as_bytes());
    let row = |cells: csv::Result<StringRecord>| {
        let cells = cells.map_err(|error| Place::NOWHERE.error(error))?;
        let (line, byte) = cells.position().map_or((1, 0), |at| (at.line(), at.byte() as usize));
        // A record's position is that of the blank lines before it.
        let blanks = text.bytes().skip(byte).take_while(|&byte| byte == b'\n').count();
        Ok(Row { line: line + (preamble.len() + blanks) as u64, cells })
    };
    let mut rows = reader.records().map(row).collect::<Result<Vec<_>, _>>()?;
    rows.retain(|row| row.cells.len() > 1 || !row.cells.as_slice().is_empty());
    Ok(rows)
}

/// The field, or the title with no field name, that a row above the grid holds.
fn heading<'a>(row: &'a Row, legend: &Legend) -> Option<(Option<&'a str>, &'a str)> {
    let cells: Vec<_> = row.filled().map(|(_, cell)| cell).take(3).collect();
    let is_words = |cell: &str| cell.chars().filter(|c| c.is_alphanumeric()).count() > 2;
    match cells[..] {
        [name, value] if is_known_field(name.trim_end_matches(':')) && !is_known_field(value) => {
            Some((Some(name.trim_end_matches(':')), value))
        }
        [cell]
            if is_words(cell) && square(cell, legend).is_none() && cell.parse::<f64>().is_err() =>
        {
            let field = cell.split_once(':').filter(|(name, _)| !name.contains(char::is_numeric));
            Some(field.map_or((None, cell), |(name, value)| (Some(name.trim()), value)))
        }
        _ => None,
    }
}

fn square(cell: &str, legend: &Legend) -> Option<Square> {
    if cell.is_empty() {
        return Some(legend.given("empty").unwrap_or(Square::FLOOR));
    }
    legend.cell(without_zeros(cell)).or_else(|| Square::named(cell))
}

/// A column of numbers with a gap in it is often saved as decimals.
fn without_zeros(cell: &str) -> &str {
    let whole = cell.split_once(['.', ',']).filter(|(whole, zeros)| {
        whole.parse::<u32>().is_ok()
            && !zeros.is_empty()
            && zeros.len() < 3
            && zeros.bytes().all(|b| b == b'0')
    });
    whole.map_or(cell, |(whole, _)| whole)
}

fn refuse_misshapen(rows: &[Row], legend: &Legend) -> Result<(), ParseError> {
    let Some(first) = rows.iter().find(|row| row.filled().next().is_some()) else {
        return Err(ParseError::foreign("there is no level in it; draw one, a square to a cell"));
    };
    let is_header = |cell: &str| cell.len() > 1 && cell.starts_with(char::is_alphabetic);
    let headers =
        first.filled().filter(|(_, cell)| is_header(cell) && square(cell, legend).is_none());
    if 2 * headers.count() > first.cells.len().max(2) {
        return Err(ParseError::foreign(
            "this is a table with a header row, not a level; a CSV grid has one tile in each cell",
        ));
    }
    // A blank line may stand for a row of empty cells, unless the sheet leaves no cell empty.
    let is_full =
        rows.iter().all(|row| row.cells.len() > 1 && row.filled().count() == row.cells.len());
    for pair in rows.windows(2) {
        let (width, found) = (pair[0].cells.len(), pair[1].cells.len());
        let has_line_break = pair[0].cells.as_slice().contains('\n');
        if pair[1].line > pair[0].line + 1 && !has_line_break && !is_full {
            return Err(Place::new(pair[0].line + 1, 1).error(
                "a blank line is inside the grid; a sheet holds one level, so remove the line or \
                 fill it with `.` cells",
            ));
        }
        if found != width {
            let message = ragged(found, "the one above", width);
            return Err(pair[1].place(found.min(width)).error(message));
        }
    }
    Ok(())
}

fn read_grid(rows: &[Row], legend: &Legend) -> Result<Sketch, ParseError> {
    let (columns, lines, warning) = extent(rows, legend);
    let rows = &rows[lines];
    let mut sketch = Sketch::blank(columns.len(), rows.len(), rows[0].place(columns.start))?;
    sketch.drawn = true;
    sketch.warnings.extend(warning);
    let symbols = |visit: &mut dyn FnMut(usize, usize, &str)| {
        for (y, row) in rows.iter().enumerate() {
            for (x, column) in columns.clone().enumerate() {
                visit(x, y, without_zeros(&row.cells[column]));
            }
        }
    };
    for (y, row) in (0..).zip(rows) {
        for (x, column) in (0..).zip(columns.clone()) {
            let (cell, place) = (&row.cells[column], row.place(column));
            let Some(square) = square(cell, legend) else {
                let census = Census::take((columns.len(), rows.len()), legend, &symbols);
                return Err(
                    place.error(census.explain_unknown().unwrap_or_else(|| unknown(cell, legend)))
                );
            };
            sketch.draw(Pos::new(x, y), square, || place);
        }
    }
    if counts_up(&rows[0]) {
        let message = "this row is read as costs; if it numbers the columns, remove it";
        sketch.warnings.push(rows[0].place(0).error(message));
    }
    sketch.check_symbols(legend, &symbols)?;
    Ok(sketch)
}

fn unknown(cell: &str, legend: &Legend) -> Message {
    match cell.parse::<f64>() {
        Ok(0.0) => legend.unknown("0"),
        Ok(_) => cell.parse::<engine::level::Cost>().err().map(say).unwrap_or_default(),
        Err(_) => legend.unknown(cell),
    }
}

/// The columns and rows of the grid. Empty cells around the drawing are floor like any other,
/// unless a wall shuts them out or the drawing marks every floor square of its own.
fn extent(rows: &[Row], legend: &Legend) -> (Range<usize>, Range<usize>, Option<ParseError>) {
    let is_filled = |row: &Row| row.filled().next().is_some();
    let left = rows.iter().filter_map(|row| Some(row.filled().next()?.0)).min().unwrap_or(0);
    let right = rows.iter().filter_map(|row| Some(row.filled().next_back()?.0)).max().unwrap_or(0);
    let top = rows.iter().position(is_filled).unwrap_or(0);
    let bottom = rows.iter().rposition(is_filled).unwrap_or(0);
    let (drawn, all) =
        ((left..right + 1, top..bottom + 1), (0..rows[0].cells.len(), 0..rows.len()));
    let cells =
        || (top..=bottom).flat_map(|y| (left..=right).map(move |x| (x, y, &rows[y].cells[x])));
    let is_on_edge = |x, y| x == left || x == right || y == top || y == bottom;
    let blocks = |cell| square(cell, legend).is_some_and(|square| square.tile.is_obstacle());
    if drawn == all || cells().all(|(x, y, cell)| !is_on_edge(x, y) || blocks(cell)) {
        return (drawn.0, drawn.1, None);
    }
    let marks_floor = cells().all(|(.., cell)| !cell.is_empty())
        && cells().any(|(.., cell)| square(cell, legend) == Some(Square::FLOOR));
    if !marks_floor {
        let warning = "the empty rows or columns around the drawing are read as floor; if they are \
                       a margin remove them, and if they are floor put a `.` in each";
        if legend.given("empty").is_some() {
            return (all.0, all.1, None);
        }
        return (all.0, all.1, Some(rows[top].place(left).error(warning)));
    }
    let warning = "the empty cells around the grid are taken for a margin; if they are floor, \
                   fill them as the other floor is";
    (drawn.0, drawn.1, Some(rows[top].place(left).error(warning)))
}

/// Whether the row is 1, 2, 3 and so on.
fn counts_up(row: &Row) -> bool {
    let in_order =
        row.filled().zip(1_usize..).all(|((_, cell), number)| cell.parse() == Ok(number));
    in_order && row.filled().count() > 2
}
