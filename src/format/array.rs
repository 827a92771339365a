//! Grids as array literals in Python, C and the languages like them, found without knowing which.

use std::ops::Range;

use super::declaring::FieldForm;
use super::error::Cursor;
use super::source::{Head, Input, Opened, listed};
use super::symbols::{blank_grid, draw_symbols};
use super::{ParseError, Place, RawLevel, ReadOptions};

/// Whether a list of lists or of strings opens the text, or follows an `=` in it.
pub(super) fn detect(head: &Head) -> bool {
    const BRACKETS: [char; 3] = ['[', '{', '('];
    let opens_grid = |text: &str| {
        // `np.array(`, `new int[][]` and the like may come first.
        let is_prefix =
            |c: char| c.is_alphanumeric() || c.is_whitespace() || matches!(c, '.' | '_');
        let mut rest = text.trim_start_matches(is_prefix);
        while let Some(after) = rest.strip_prefix("[]").or(rest.strip_prefix("[,]")) {
            rest = after.trim_start();
        }
        let inside = rest.strip_prefix(BRACKETS).map(str::trim_start).unwrap_or_default();
        inside.starts_with(BRACKETS) || inside.starts_with(['"', '\'', '#', '/'])
    };
    let after_sign = head.text.match_indices('=').map(|(at, _)| &head.text[at + 1..]);
    !head.is_level_text()
        && !head.begins_with_row()
        && BRACKETS.iter().all(|bracket| head.legend.given(&bracket.to_string()).is_none())
        && (head.text.starts_with(BRACKETS) && opens_grid(head.text)
            || after_sign.take(64).any(opens_grid))
}

pub(super) fn open(mut input: Input) -> Opened {
    let text = input.text()?;
    let found = scan(&text);
    let place = |row: &Row| Place::START.within(&text, &text[row.span.start..]);
    if let Some(row) = &found.broken {
        return Err(place(row).error(
            "the array that begins here is not closed, or holds more than rows of tiles; fix its \
             brackets, and write out every row",
        ));
    }
    // A program has other arrays too, such as its four directions.
    let is_large = |grid: &Vec<Row>| grid.len() > 2 && grid[0].symbols(&text).len() > 2;
    let (mut grids, small): (Vec<_>, Vec<_>) = found.grids.into_iter().partition(is_large);
    let mut warnings = Vec::new();
    if grids.is_empty() {
        grids = small;
    } else if let Some(first) = small.first() {
        let message = "arrays with fewer than 3 rows or columns are ignored beside larger ones; \
                       give such a level a file of its own";
        warnings.push(place(&first[0]).error(message));
    }
    if grids.is_empty() {
        return Err(ParseError::foreign(
            r#"there is no grid in it; write a list of rows, such as ["S.", ".D"]"#,
        ));
    }
    let options = input.options.clone();
    let mut cursor = Cursor::START;
    let levels = grids.into_iter().map(move |rows| {
        let begins = cursor.advance(&text, rows[0].span.start);
        read_grid(&text, &rows, begins, &options)
    });
    Ok(listed(levels, warnings))
}

/// The level of these `rows` of `text`, the first of which `begins` at this place.
fn read_grid(
    text: &str,
    rows: &[Row],
    begins: Place,
    options: &ReadOptions,
) -> Result<RawLevel, ParseError> {
    let place_of = |part: &str| begins.within(&text[rows[0].span.start..], part);
    let lengths: Vec<_> = rows.iter().map(|row| row.symbols(text).len()).collect();
    let row_place = |y: usize| place_of(&text[rows[y].span.start..]);
    let mut raw = blank_grid(&lengths, options.pad, begins, &row_place)?;
    let symbols = |visit: &mut dyn FnMut(usize, usize, &str)| {
        for (y, row) in rows.iter().enumerate() {
            for (x, symbol) in row.symbols(text).into_iter().enumerate() {
                visit(x, y, symbol);
            }
        }
    };
    let place = |x: usize, y: usize| place_of(rows[y].symbols(text)[x]);
    draw_symbols(&mut raw, &options.legend, FieldForm::None, &symbols, &place)?;
    raw.check_symbols(&options.legend, &symbols)?;
    Ok(raw)
}

/// How deeply brackets may nest. Deeper ones are ignored.
const DEEPEST: usize = 64;

/// A row: a list of numbers, characters or names, or else one string of symbols.
#[derive(Clone)]
struct Row {
    /// Without the brackets or quotes around it.
    span: Range<usize>,
    is_string: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Token<'a> {
    Open,
    Close,
    /// A number or a name.
    Word(&'a str),
    /// What stands between two quotes.
    Quoted(&'a str),
    /// Punctuation that has no place in a list of tiles.
    Other,
}

/// The tokens of a text, each with the offset at which it ends. Commas and comments are left out.
struct Tokens<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (Token<'a>, usize);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let rest = &self.text[self.at..];
            let c = rest.chars().next()?;
            let until =
                |end: &str, from: usize| rest[from..].find(end).map(|at| from + at + end.len());
            let is_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.' | '-');
            let (length, token) = match c {
                _ if c.is_whitespace() || c == ',' => (c.len_utf8(), None),
                _ if c == '#' || rest.starts_with("//") => {
                    (until("\n", 0).unwrap_or(rest.len()), None)
                }
                _ if rest.starts_with("/*") => (until("*/", 2).unwrap_or(rest.len()), None),
                _ if rest.starts_with("\"\"\"") || rest.starts_with("'''") => {
                    (until(&rest[..3], 3).unwrap_or(rest.len()), Some(Token::Other))
                }
                '[' | '{' | '(' => (1, Some(Token::Open)),
                ']' | '}' | ')' => (1, Some(Token::Close)),
                '"' | '\'' => match rest[1..].find([c, '\n']) {
                    Some(end) if rest[1 + end..].starts_with(c) => {
                        (end + 2, Some(Token::Quoted(&rest[1..=end])))
                    }
                    end => (end.map_or(rest.len(), |end| end + 1), Some(Token::Other)),
                },
                _ if is_word(c) => {
                    let length = rest.find(|c| !is_word(c)).unwrap_or(rest.len());
                    (length, Some(Token::Word(&rest[..length])))
                }
                _ => (c.len_utf8(), Some(Token::Other)),
            };
            self.at += length;
            if let Some(token) = token {
                return Some((token, self.at));
            }
        }
    }
}

impl Row {
    /// Its symbols, as slices of the `text` that it was found in.
    fn symbols<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let inside = &text[self.span.clone()];
        if self.is_string {
            return inside.matches(|_| true).collect();
        }
        let mut symbols = Vec::new();
        for (token, _) in (Tokens { text: inside, at: 0 }) {
            match token {
                // NumPy prints a whole float as `1.`, and an enum's value comes after its type.
                Token::Word(word) => {
                    let whole = word.strip_suffix(".0").unwrap_or(word).trim_end_matches('.');
                    let is_name = whole.starts_with(char::is_alphabetic);
                    let last_part = whole.rsplit('.').next().filter(|_| is_name);
                    symbols.push(last_part.unwrap_or(whole));
                }
                Token::Quoted(symbol) => symbols.push(symbol),
                _ => {}
            }
        }
        symbols
    }
}

/// An open bracket, and what has come since.
#[derive(Default)]
struct List {
    start: usize,
    /// The lists of plain items in it.
    rows: Vec<Row>,
    /// Its strings, for as long as they could be rows.
    strings: Vec<Row>,
    items: usize,
    has_long_string: bool,
    has_other: bool,
}

/// What the brackets of a text hold.
#[derive(Default)]
struct Found {
    grids: Vec<Vec<Row>>,
    /// The first row of a list that is never closed, or that holds something besides its rows.
    broken: Option<Row>,
}

fn scan(text: &str) -> Found {
    let (mut found, mut open, mut too_deep) = (Found::default(), Vec::<List>::new(), 0);
    for (token, end) in (Tokens { text, at: 0 }) {
        let depth = open.len();
        match (token, open.last_mut()) {
            (Token::Open, _) if depth == DEEPEST => too_deep += 1,
            (Token::Open, _) => open.push(List { start: end, ..List::default() }),
            (Token::Close, _) if too_deep > 0 => too_deep -= 1,
            (Token::Close, _) => {
                let Some(list) = open.pop() else { continue };
                let row = list.close(end - 1, &mut found);
                match (open.last_mut(), row) {
                    (Some(outer), Some(row)) => outer.rows.push(row),
                    (Some(outer), None) => outer.has_other = true,
                    (None, _) => {}
                }
            }
            (Token::Word(_), Some(list)) => list.items += 1,
            (Token::Quoted(string), Some(list)) => {
                list.items += 1;
                list.has_long_string |= string.chars().nth(1).is_some();
                list.strings.push(Row { span: end - 1 - string.len()..end - 1, is_string: true });
            }
            (_, Some(list)) => list.has_other = true,
            (_, None) => {}
        }
    }
    let mut unclosed = open.into_iter().flat_map(|list| list.rows.into_iter().chain(list.strings));
    found.broken = found.broken.or(unclosed.next());
    found
}

impl List {
    /// Adds the list to `found` if it is a grid, or returns it if it is a row.
    fn close(self, end: usize, found: &mut Found) -> Option<Row> {
        if !self.rows.is_empty() && self.items == 0 && !self.has_other {
            found.grids.push(self.rows);
        } else if self.rows.len() > 2 {
            found.broken.get_or_insert(self.rows[0].clone());
        } else if self.rows.is_empty() && !self.has_other && self.items > 0 {
            if !self.has_long_string || self.strings.len() < self.items {
                return Some(Row { span: self.start..end, is_string: false });
            }
            found.grids.push(self.strings);
        }
        None
    }
}
