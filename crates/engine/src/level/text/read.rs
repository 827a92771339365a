//! Reading strict level text. It guesses nothing, so what it accepts has only one meaning.

use std::fmt;
use std::str::FromStr;

use super::fields::{Field, split_field};
use super::write::write_drawn;
use crate::buffer::Buffer;
use crate::grid::Size;
use crate::level::{Cost, Draft, Level, Mechanic, Mechanics, Tile};
use crate::words::{counted, quoted};

/// Why a text is not a level. It shows as `line 2: what is wrong; the fix`.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct ParseLevelError {
    /// Counted from 1.
    pub line: u64,
    /// What is wrong, and the fix.
    pub message: String,
}

/// A line without its indent, and its number.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: u64,
    text: &'a str,
}

impl Line<'_> {
    fn error(self, message: impl fmt::Display) -> ParseLevelError {
        ParseLevelError { line: self.number, message: message.to_string() }
    }

    /// Without its space, `;..#` is more likely a mistyped row.
    fn is_comment(self) -> bool {
        self.text == ";" || self.text.starts_with("; ") || self.text.starts_with(";;")
    }

    fn is_row(self) -> bool {
        !self.is_comment() && self.field().is_none()
    }

    /// The same goes for `S:.#`.
    fn field(&self) -> Option<(&str, &str)> {
        split_field(self.text)
            .filter(|(name, _)| self.text.contains(": ") || Field::named(name).is_some())
    }
}

/// Reads exactly one level. Indents and blank lines around the grid are ignored.
///
/// ```
/// use keymaze_engine::level::Level;
///
/// let level: Level = "name: Crypt\nS.K\n#.D".parse()?;
/// assert_eq!(level.keys().len(), 1);
/// assert_eq!("S..\n.x.\n..D".parse::<Level>().unwrap_err().line, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Self, ParseLevelError> {
        parse_level(&lines(text))
    }
}

fn parse_level(lines: &[Line]) -> Result<Level, ParseLevelError> {
    let (header, rows) = split(lines)?;
    let mut draft = read(header, rows, &['*', '1'])?;
    let has_route = header.iter().any(|line| line.text.starts_with("route:"));
    if !has_route
        && !draft.tiles.contains(&Tile::Wall)
        && let Some(row) = rows.iter().find(|row| row.text.contains(['*', '1']))
    {
        return Err(
            row.error("`*` and `1` could be walls here; draw walls as `#` and floor as `.`")
        );
    }
    for comment in header.iter().filter(|line| line.is_comment()) {
        draft.labels.add_comment(comment.text);
    }
    draft.build().map_err(|invalid| rows[0].error(invalid))
}

/// Reads any number of levels with blank lines between them, such as a pack's `levels.txt`.
///
/// ```
/// use keymaze_engine::level::text::parse_all;
///
/// assert_eq!(parse_all("name: Hall\n\nS.D\n\nSKD\n\n; the end\n")?.len(), 2);
/// assert_eq!(parse_all("S.D\n\nS.D\n.x.").unwrap_err().line, 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn parse_all(text: &str) -> Result<Vec<Level>, ParseLevelError> {
    let lines = lines(text);
    let ends_level = |line: &Line, next: &Line| line.is_row() && next.number != line.number + 1;
    lines
        .chunk_by(|line, next| !ends_level(line, next))
        .filter(|lines| !lines.iter().all(|line| line.is_comment()))
        .map(parse_level)
        .collect()
}

/// A drawing in which `?` marks the squares that a generator may fill.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Template {
    /// The drawing, with floor at each `?`. It need not be a valid level.
    pub draft: Draft,
    /// Whether each square, in reading order, is a `?`.
    pub open: Vec<bool>,
}

impl FromStr for Template {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Self, ParseLevelError> {
        let lines = lines(text);
        let (header, rows) = split(&lines)?;
        let draft = read(header, rows, &['?', '*', '1'])?;
        let open =
            rows.iter().flat_map(|row| row.text.bytes()).map(|symbol| symbol == b'?').collect();
        Ok(Self { draft, open })
    }
}

/// The template's text, which reads back as the same template.
impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let draft = &self.draft;
        let mut text = Vec::new();
        let is_open = |pos| self.open.get(draft.size.index(pos)) == Some(&true);
        let symbol = |pos| if is_open(pos) { '?' } else { draft.symbol(pos) };
        write_drawn(&mut text, draft, None, symbol);
        f.write_str(&String::from_utf8_lossy(&text))
    }
}

/// The lines that are not blank.
fn lines(text: &str) -> Vec<Line<'_>> {
    let lines = text.trim_start_matches('\u{feff}').lines().zip(1..);
    let lines = lines.map(|(text, number)| Line { number, text: text.trim() });
    lines.filter(|line| !line.text.is_empty()).collect()
}

/// The comments and fields of a level, and its rows, of which there is at least one.
fn split<'a>(lines: &'a [Line<'a>]) -> Result<(&'a [Line<'a>], &'a [Line<'a>]), ParseLevelError> {
    let first = lines.first().copied().unwrap_or(Line { number: 1, text: "" });
    let none = || first.error("there is no level; draw a grid such as `S.K.D`");
    let first_row = lines.iter().position(|line| line.is_row()).ok_or_else(none)?;
    let (header, rows) = lines.split_at(first_row);
    match rows.windows(2).find(|pair| pair[1].number != pair[0].number + 1) {
        Some(pair) => Err(pair[1].error("more text follows the grid; keep just one level")),
        None => Ok((header, rows)),
    }
}

/// The draft of a text in which the symbols of `floor` are plain floor too.
fn read(header: &[Line], rows: &[Line], floor: &[char]) -> Result<Draft, ParseLevelError> {
    let declared = declared_mechanics(header);
    let mut grid = Rows::default().with_mechanics(declared);
    for row in rows {
        let symbols = row.text.replace(floor, ".");
        grid.push(symbols.as_bytes())
            .ok_or_else(|| row.error(bad_row(&symbols, rows, declared)))?;
    }
    let too_large = || rows[0].error("the grid is past the limit of 4,096 squares a side");
    let mut draft = grid.finish().ok_or_else(too_large)?;
    let mut seen = Vec::new();
    for line in header.iter().filter(|line| !line.is_comment()) {
        let Some((name, value)) = line.field() else { continue };
        let applied = match Field::of_line(name, value) {
            None => draft.add_field(name, value),
            Some(field) if seen.contains(&field) && !field.may_repeat() => {
                return Err(line.error(format!("{} is given twice; keep one", quoted(name))));
            }
            Some(field) => {
                seen.push(field);
                draft.set_field(field, value)
            }
        };
        applied.map_err(|error| line.error(error))?;
    }
    Ok(draft)
}

fn declared_mechanics(header: &[Line]) -> Mechanics {
    let fields = header.iter().filter(|line| !line.is_comment()).filter_map(Line::field);
    let lists = fields.filter(|&(name, _)| Field::named(name) == Some(Field::Mechanics));
    lists.filter_map(|(_, names)| names.parse().ok()).fold(Mechanics::NONE, Mechanics::union)
}

fn bad_row(row: &str, rows: &[Line], declared: Mechanics) -> String {
    if let Some(symbol) = row.chars().find(|&c| !c.is_ascii() || SYMBOLS[c as usize].1 == FOREIGN) {
        return format!(
            "{} is not a tile of strict level text; fix it, or rewrite the text with \
             `keymaze convert --to text`",
            quoted(symbol)
        );
    }
    let mechanic = |symbol: u8| Mechanic::of(SYMBOLS[usize::from(symbol)].0);
    let is_undeclared = |&symbol: &u8| mechanic(symbol).is_some_and(|it| !declared.has(it));
    if let Some(symbol) = row.bytes().find(is_undeclared) {
        let drawn = rows.iter().flat_map(|row| row.text.bytes()).filter_map(mechanic);
        return format!(
            "{} is a tile only where its mechanic is declared; put `mechanics: {}` above the grid",
            quoted(char::from(symbol)),
            declared.union(drawn.collect())
        );
    }
    format!(
        "this row has {} and the first has {}; make every row the same length",
        counted(row.len(), "tile"),
        rows[0].text.len()
    )
}

/// What may be odd about a symbol. The bits below these are those of [`Mechanics`].
const COSTLY: u8 = 1 << 6;
const FOREIGN: u8 = 1 << 7;

/// The tile of each byte, and what is odd about it.
static SYMBOLS: [(Tile, u8); 256] = {
    let (mut symbols, mut code) = ([(Tile::Floor, FOREIGN); 256], 0);
    while code < Tile::ALL.len() {
        let tile = Tile::ALL[code];
        let oddity = match Mechanic::of(tile) {
            Some(mechanic) => Mechanics::NONE.with(mechanic).0,
            None => 0,
        };
        symbols[tile.symbol() as usize] = (tile, oddity);
        code += 1;
    }
    let mut digit = b'2';
    while digit <= b'9' {
        symbols[digit as usize].1 = COSTLY;
        digit += 1;
    }
    symbols
};

/// A grid that is read a row at a time, in the symbols that keymaze writes.
#[derive(Debug)]
pub struct Rows {
    width: usize,
    tiles: Buffer<Tile>,
    /// As far as the last row that has a cost.
    costs: Buffer<Cost>,
    declared: Mechanics,
}

impl Default for Rows {
    fn default() -> Self {
        Self { width: 0, tiles: Buffer::new(), costs: Buffer::default(), declared: Mechanics::NONE }
    }
}

impl Rows {
    /// The same, with the symbols of the `declared` mechanics known too.
    pub fn with_mechanics(self, declared: Mechanics) -> Self {
        Self { declared, ..self }
    }

    /// Adds a row. `None` if it is empty, differs in width or has an unknown symbol.
    #[inline]
    pub fn push(&mut self, row: &[u8]) -> Option<()> {
        let (first, mut oddities) = (self.tiles.len(), 0);
        if row.is_empty() || first > 0 && row.len() != self.width {
            return None;
        }
        self.width = row.len();
        self.tiles.resize(first + row.len(), Tile::Floor);
        for (tile, &symbol) in self.tiles[first..].iter_mut().zip(row) {
            let (meaning, oddity) = SYMBOLS[usize::from(symbol)];
            (*tile, oddities) = (meaning, oddities | oddity);
        }
        if oddities & !(COSTLY | self.declared.0) != 0 {
            return None;
        }
        if oddities & COSTLY != 0 {
            if self.costs.is_empty() {
                self.costs = Buffer::new();
            }
            self.costs.resize(first, Cost::ONE);
            let digit = |&symbol: &u8| if symbol.is_ascii_digit() { symbol - b'0' } else { 1 };
            let costs = row.iter().map(digit).map(|digit| Cost::new(digit.into()));
            self.costs.extend(costs.map(|cost| cost.unwrap_or(Cost::ONE)));
        }
        Some(())
    }

    /// The grid, unless it is empty or too large.
    pub fn finish(self) -> Option<Draft> {
        let size = Size::new(self.width, self.tiles.len().checked_div(self.width)?).ok()?;
        let mut draft = Draft { costs: self.costs, ..Draft::from_tiles(size, self.tiles) };
        if !draft.costs.is_empty() {
            draft.costs.resize(size.squares(), Cost::ONE);
        }
        Some(draft)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_template_reads_back_as_it_is_written() {
        let text = "name: Hall\ncosts: 1,0=7\nS?#\n?3.\n";
        let template: Template = text.parse().unwrap();
        assert_eq!(template.open, [false, true, false, true, false, false]);
        assert_eq!(template.to_string(), text);
    }

    #[test]
    fn indents_and_line_ends_do_not_matter() {
        let clean =
            "; a note\nname: Hall\nclosed-door: passable\ncosts: 2,0=25\nmood: grim\nS3K\n#.D\n";
        let saved = format!("\u{feff}\r\n  {}", clean.replace('\n', " \r\n  "));
        assert_eq!(saved.parse::<Level>().unwrap().to_string(), clean);
    }

    #[test]
    fn what_could_be_misread_is_refused_at_its_line() {
        for (text, line) in [
            ("", 1),
            ("Keep\nS.KD", 1),
            (";..#\nS.KD", 1),
            ("S:.#\nS.KD", 1),
            ("S.K\n#D", 2),
            ("S.K\n\n#.D", 3),
            ("S.K\nname: Hall\n#.D", 2),
            ("S.1\n1.D", 1),
            ("closed-dor: passable\nS.D", 1),
            ("name: a\nname: b\nS.D", 2),
            ("costs: 9,9=2\nS.D", 1),
            ("name: a\nS.K", 2),
            ("mechanics: locks\nS~D", 2),
            ("D.S.D", 1),
            ("mechanics: chasers\nchaser-speed: 3\nMS.D", 2),
            ("mechanics: chasers\nchaser-speed: slow\nMS.D", 2),
            ("keys-needed: 2\nSKD", 2),
        ] {
            assert_eq!(text.parse::<Level>().map_err(|error| error.line), Err(line), "{text}");
        }
    }
}
