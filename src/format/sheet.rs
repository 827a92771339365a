//! One level in a spreadsheet, a square to a cell, perhaps with a title, a margin or another
//! separator.

use std::borrow::Cow;
use std::ops::Range;
use std::{io, iter};

use csv::{ReaderBuilder, StringRecord};
use engine::grid::Pos;
use engine::level::text::{Rating, normalized};
use engine::level::{Label, Labels, Level, text};

use super::declaring::{FieldForm, declared_by};
use super::export::{Draw, Losses, symbol_at};
use super::raw_level::{is_known_field, refuse_mistyped_field};
use super::records::name_the_grid;
use super::revision::{Edit, Revised, SymbolChoice};
use super::source::{Head, Input, Opened, single};
use super::spacing::characters;
use super::symbol_counts::SymbolCounts;
use super::symbols::ragged;
use super::{ExportError, Legend, Message, ParseError, Place, RawLevel, Square, say};

pub(super) fn detect(head: &Head) -> bool {
    head.has_extension && !is_unsplit_drawing(head.text)
        || [',', ';'].into_iter().any(|comma| is_sheet(head.text, comma, head.legend))
}

/// Whether rows of tiles were pasted into a sheet's first column.
fn is_unsplit_drawing(text: &str) -> bool {
    let is_row = |line: &str| line.trim().len() > 1 && line.contains(['.', '#']);
    !text.contains([',', ';', '\t']) && text.lines().any(is_row)
}

/// Whether lines of cells with `comma` between them outnumber rows of level text.
fn is_sheet(text: &str, comma: char, legend: &Legend) -> bool {
    let is_cell = |cell: &str| characters(cell).count() < 2 || legend.cell(cell).is_some();
    let is_cells = |line: &&str| {
        let cells = || line.split(comma).map(|cell| cell.trim().trim_matches('"'));
        line.contains(comma)
            && !line.starts_with("; ")
            && cells().all(is_cell)
            && cells().any(|cell| !cell.is_empty())
    };
    let is_row = |line: &&str| {
        !line.trim().is_empty()
            && line.chars().all(|c| c.is_whitespace() || legend.char(c).is_some())
    };
    let cells = text.lines().filter(is_cells).count();
    let rows = text.lines().filter(is_row).count();
    // Rows in an unknown alphabet show by their width.
    let is_twin = |&(a, b): &(&str, &str)| {
        a.len() > 2
            && a.chars().count() == b.chars().count()
            && !a.contains(comma)
            && !b.contains(comma)
    };
    let twins = text.lines().zip(text.lines().skip(1)).filter(is_twin).count();
    legend.char(comma).is_none() && cells > 2 * rows.max(twins)
}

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

pub(super) fn open(mut input: Input) -> Opened {
    single(read(&input.text()?, &input.options.legend)?)
}

fn read(text: &str, legend: &Legend) -> Result<RawLevel, ParseError> {
    let rows = split(text)?;
    let mut legend = legend.clone();
    let mut headings = Vec::new();
    for (y, row) in rows.iter().enumerate().filter(|(_, row)| row.filled().next().is_some()) {
        let Some((name, value)) = heading(row, &legend) else { break };
        legend = legend.declaring(declared_by(name.unwrap_or_default(), &value)).into_owned();
        headings.push((y, name, value));
    }
    let grid = &rows[headings.last().map_or(0, |&(last, ..)| last + 1)..];
    refuse_misshapen(grid, &legend)?;
    let mut raw = read_grid(grid, &legend)?;
    for (y, name, value) in headings {
        let place = rows[y].place(0);
        match name {
            Some(name) => raw.set_field(name, &value, place)?,
            None => {
                refuse_mistyped_field(&value, place)?;
                raw.draft.labels.name.get_or_insert_with(|| Label::new(&value));
            }
        }
    }
    Ok(raw)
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
        let cells = cells.map_err(ParseError::new)?;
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
fn heading<'a>(row: &'a Row, legend: &Legend) -> Option<(Option<&'a str>, Cow<'a, str>)> {
    // Typed without quotes, a list of mechanics is cut into cells.
    let whole = Vec::from_iter(row.filled().map(|(_, cell)| cell).take(8)).join(",");
    if let Some((name, names)) = whole.split_once([':', ','])
        && !declared_by(name, names).is_empty()
    {
        return Some((Some("mechanics"), names.to_owned().into()));
    }
    let cells: Vec<_> = row.filled().map(|(_, cell)| cell).take(3).collect();
    let is_words = |cell: &str| cell.chars().filter(|c| c.is_alphanumeric()).count() > 2;
    match cells[..] {
        [name, value] if is_known_field(name.trim_end_matches(':')) && !is_known_field(value) => {
            Some((Some(name.trim_end_matches(':')), value.into()))
        }
        [cell]
            if is_words(cell) && square(cell, legend).is_none() && cell.parse::<f64>().is_err() =>
        {
            let field = cell.split_once(':').filter(|(name, _)| !name.contains(char::is_numeric));
            Some(
                field
                    .map_or((None, cell.into()), |(name, value)| (Some(name.trim()), value.into())),
            )
        }
        _ => None,
    }
}

fn square(cell: &str, legend: &Legend) -> Option<Square> {
    if cell.is_empty() {
        return Some(legend.given("empty").unwrap_or(Square::FLOOR));
    }
    legend.cell(without_zeros(cell)).or_else(|| legend.named(cell))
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
    let headers = first.filled().filter(|(_, cell)| {
        is_header(cell) && square(cell, legend).or(Square::named(cell)).is_none()
    });
    if 2 * headers.count() > first.cells.len().max(2) {
        let values =
            rows.iter().find(|row| row.line > first.line).into_iter().flat_map(|row| &row.cells);
        let record = first.cells.iter().map(String::from).zip(values.map(Into::into)).collect();
        let message =
            "this is a table with a header row, and a CSV grid has one tile in each cell; ";
        return Err(ParseError::foreign(say(message) + name_the_grid(&record)));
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

fn read_grid(rows: &[Row], legend: &Legend) -> Result<RawLevel, ParseError> {
    let (columns, lines, warning) = extent(rows, legend);
    let rows = &rows[lines];
    let mut raw = RawLevel::blank(columns.len(), rows.len(), rows[0].place(columns.start))?;
    raw.drawn = true;
    raw.field_form = FieldForm::Line;
    raw.warnings.extend(warning);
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
                let counts = SymbolCounts::of((columns.len(), rows.len()), legend, &symbols);
                let message = counts
                    .explain_unknown(FieldForm::Line)
                    .unwrap_or_else(|| unknown(cell, legend));
                return Err(place.error(message));
            };
            raw.draw(Pos::new(x, y), square, || place);
        }
    }
    if counts_up(&rows[0]) {
        let message = "this row is read as costs; if it numbers the columns, remove it";
        raw.warnings.push(rows[0].place(0).error(message));
    }
    raw.check_symbols(legend, &symbols)?;
    Ok(raw)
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
    let drawn = (left..right + 1, top..bottom + 1);
    let all = (0..rows[0].cells.len(), 0..rows.len());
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

/// A user's text as a CSV cell that no spreadsheet takes for a formula.
pub(crate) fn sheet_text(text: &str) -> Cow<'_, str> {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula || text.starts_with(['\t', '\r']) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

pub(super) struct Drawing(pub Legend);

impl Draw for Drawing {
    const HOLDER: &str = "a CSV grid";

    fn draw(
        &self,
        level: &Level,
        _: Option<Rating>,
        losses: &mut Losses,
    ) -> Result<Vec<u8>, ExportError> {
        let size = level.size();
        let symbol = |pos| cell_at(level, pos, &self.0);
        let symbols: Vec<_> = size.positions().map(symbol).collect::<Result<_, _>>()?;
        let mut sheet = csv::Writer::from_writer(Vec::new());
        for heading in headings(level, |pos| symbols[size.index(pos)].1).lines() {
            let cells = [heading].into_iter().chain(iter::repeat("")).take(size.width().into());
            sheet.write_record(cells).map_err(io::Error::from)?;
        }
        for row in symbols.chunks(size.width().into()) {
            sheet.write_record(row.iter().map(|(symbol, _)| symbol)).map_err(io::Error::from)?;
        }
        losses.name(level);
        losses.fields_but(&[], level);
        let labels = level.labels();
        losses
            .add("an index or an algorithm", labels.index.is_some() || labels.algorithm.is_some());
        Ok(sheet.into_inner().map_err(csv::IntoInnerError::into_error)?)
    }
}

/// The cell for the square at `pos`, and whether it shows the cost.
fn cell_at(level: &Level, pos: Pos, legend: &Legend) -> Result<(String, bool), ExportError> {
    let fits = |symbol: &str| symbol != " " && (symbol.len() == 1 || sheet_text(symbol) == symbol);
    symbol_at(level, pos, legend, fits)
}

/// A line for each field that bears on the answer. Most levels have none, and are a bare grid.
fn headings(level: &Level, shows_cost: impl Fn(Pos) -> bool) -> String {
    let (mut draft, mut lines) = (level.to_draft(), Vec::new());
    draft.labels = Labels::default();
    draft.labels.set_objective(level.objective());
    text::write_header(&mut lines, &draft, None, shows_cost);
    String::from_utf8_lossy(&lines).into_owned()
}

/// Whether `old` is the `new` sheet without its headings, as version 1 wrote every sheet.
pub(super) fn is_bare_twin(old: &[u8], new: &[u8]) -> bool {
    let rows = new.split_inclusive(|&byte| byte == b'\n').skip_while(|row| row.contains(&b':'));
    rows.flatten().eq(old.iter().filter(|&&byte| byte != b'\r'))
}

pub(super) fn revise(edit: &Edit) -> Revised {
    let (above, old) = edit.text.split_at(edit.grid_offset());
    let separator = char::from(separator(old.trim_end()));
    let patched = |choice| {
        let width = cells(old.lines().next()?, separator).len();
        let grid = patched(old, separator, choice, edit)?;
        Some(with_headings(above, separator, width, edit) + &grid)
    };
    if let Some(revision) = edit.in_place(patched) {
        return Ok(revision);
    }
    let grid = |level: &Level| -> Result<String, ExportError> {
        let cells =
            Drawing(edit.options.legend.clone()).draw(level, None, &mut Losses::default())?;
        let cells = String::from_utf8_lossy(&cells).replace(',', &separator.to_string());
        Ok(cells.split_inclusive('\n').skip(rules(level, edit).lines().count()).collect())
    };
    let above = with_headings(above, separator, edit.new.size().width().into(), edit);
    let revision = (edit.finish)(&(above + &grid(edit.new)?))?;
    let again = edit.old_level().and_then(|level| grid(&level).ok());
    let is_plain = again.is_some_and(|again| again.trim_end() == old.trim_end());
    let loss = "every cell gets its tile's symbol, and any margin round the grid is dropped";
    Ok(revision.losing_if(!is_plain, loss))
}

/// A line for each field of `level` that bears on its answer.
fn rules(level: &Level, edit: &Edit) -> String {
    headings(level, |pos| {
        cell_at(level, pos, &edit.options.legend).is_ok_and(|(_, shows_cost)| shows_cost)
    })
}

/// The rows `above` the grid, with the new level's name and rules. A row has `width` cells.
fn with_headings(above: &str, separator: char, width: usize, edit: &Edit) -> String {
    let row = |heading: &str| {
        let quote = if heading.contains([separator, '"']) { "\"" } else { "" };
        let rest = separator.to_string().repeat(width - 1);
        format!("{quote}{}{quote}{rest}\n", heading.replace('"', "\"\""))
    };
    let key = |line: &str| {
        let mut words = line.split([separator, ':', '"']).map(str::trim);
        words.find(|word| !word.is_empty()).map(normalized).unwrap_or_default()
    };
    let mut rows = Vec::from_iter(above.split_inclusive('\n').map(String::from));
    let (old, new) = (edit.old_level().map(|level| rules(&level, edit)), rules(edit.new, edit));
    for name in ["costs", "chaserspeed", "keysneeded", "mechanics", "closeddoor"] {
        let lines =
            |rules: &str| Vec::from_iter(rules.lines().filter(|line| key(line) == name).map(row));
        if old.as_deref().map(lines) != Some(lines(&new)) {
            rows.retain(|row| key(row) != name);
            rows.splice(..0, lines(&new));
        }
    }
    let (old, new) = (&edit.old.labels.name, &edit.new.labels().name);
    if old != new {
        let title =
            old.as_ref().and_then(|old| rows.iter().position(|row| row.contains(old.as_str())));
        let named = new.as_ref().map(|new| row(&format!("name: {new}")));
        rows.splice(title.map_or(0..0, |title| title..title + 1), named);
    }
    rows.concat()
}

/// The `grid` with only the cells that have changed written anew.
fn patched(grid: &str, separator: char, choice: SymbolChoice, edit: &Edit) -> Option<String> {
    let old = Vec::from_iter(grid.split('\n').map(|line| cells(line, separator)));
    let filled = Vec::from_iter((0..old.len()).filter(|&line| old[line] != [""]));
    let place = |pos: Pos| {
        let column = edit.begins.column.checked_sub(1)? + usize::from(pos.x);
        Some((*filled.get(usize::from(pos.y))?, column))
    };
    let typed = |pos| place(pos).and_then(|(line, x)| Some((*old[line].get(x)?).to_owned()));
    let mut new: Vec<Vec<String>> =
        old.iter().map(|row| row.iter().map(|&cell| cell.to_owned()).collect()).collect();
    let mut usual = edit.usual(choice, typed);
    for pos in edit.changed()? {
        let plain = || Some(cell_at(edit.new, pos, &edit.options.legend).ok()?.0);
        let (line, column) = place(pos)?;
        *new[line].get_mut(column)? = usual.remove(&pos).or_else(plain)?;
    }
    Some(Vec::from_iter(new.iter().map(|row| row.join(&separator.to_string()))).join("\n"))
}

/// The cells of a line, with their quotes and padding.
fn cells(line: &str, separator: char) -> Vec<&str> {
    let mut is_quoted = false;
    let ends_cell = |c: char| {
        is_quoted ^= c == '"';
        c == separator && !is_quoted
    };
    line.split(ends_cell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_could_be_a_formula_is_marked_as_text() {
        for formula in ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t1"] {
            assert_eq!(sheet_text(formula), format!("'{formula}"));
        }
        assert_eq!(sheet_text("a=1"), "a=1");
    }
}
