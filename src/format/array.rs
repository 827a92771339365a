//! Grids as array literals in Python, C and the languages like them, found without knowing which.

use std::ops::Range;

use super::declaring::FieldForm;
use super::error::{Cursor, span_in};
use super::source::{Head, Input, Opened, listed};
use super::spacing::{self, plain};
use super::symbols::{blank_grid, draw_symbols};
use super::{ParseError, Place, RawLevel, ReadOptions};
use crate::words::quoted;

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
            || has_row_on_each_line(head.text)
            || after_sign.take(64).any(opens_grid))
}

/// Whether the first brackets are two rows on lines of their own, as a loop prints a list of lists.
pub(super) fn has_row_on_each_line(text: &str) -> bool {
    let mut lines = text.lines().take(16).skip_while(|line| !line.contains(['[', '{', '(', '=']));
    let mut is_row = || {
        let row = lines.next().and_then(|line| Row::of_line(text, line));
        // Longer strings are the rows of a whole level.
        row.is_some_and(|row| {
            row.cells(text)
                .iter()
                .all(|cell| plain(cell).chars().count() < 2 || cell.parse::<f64>().is_ok())
        })
    };
    is_row() && is_row()
}

/// The grids of a `text` that [has a row on each line](has_row_on_each_line).
fn scan_lines(text: &str) -> (Found, Vec<ParseError>) {
    let (mut found, mut warnings, mut is_in_grid) = (Found::default(), Vec::new(), false);
    for (number, line) in (1..).zip(text.lines()) {
        let row = Row::of_line(text, line);
        let was_in_grid = std::mem::replace(&mut is_in_grid, row.is_some());
        match (row, found.grids.last_mut()) {
            (Some(row), Some(grid)) if was_in_grid => grid.push(row),
            (Some(row), _) => found.grids.push(vec![row]),
            (None, _) if line.contains(['[', ']']) => {
                found.broken.get_or_insert(Row { span: span_in(text, line), form: Form::String });
            }
            (None, _) if !line.trim().is_empty() && warnings.is_empty() => {
                let message =
                    format!("{} is no row in brackets, and is ignored", quoted(line.trim()));
                warnings.push(Place::new(number, 1).error(message));
            }
            (None, _) => {}
        }
    }
    (found, warnings)
}

pub(super) fn open(mut input: Input) -> Opened {
    let text = input.text()?;
    let is_printed = has_row_on_each_line(&text);
    let (found, mut warnings) =
        if is_printed { scan_lines(&text) } else { (scan(&text), Vec::new()) };
    let place = |row: &Row| Place::START.within(&text, &text[row.span.start..]);
    if let Some(row) = &found.broken {
        return Err(place(row).error(
            "the array that begins here is not closed, or holds more than rows of tiles; fix its \
             brackets, and write out every row",
        ));
    }
    // A program has other arrays too, such as its four directions.
    let is_large = |grid: &Vec<Row>| is_printed || grid.len() > 2 && grid[0].cells(&text).len() > 2;
    let (mut grids, small): (Vec<_>, Vec<_>) = found.grids.into_iter().partition(is_large);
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
    let strings = rows.iter().filter(|row| row.form == Form::String);
    let strings = Vec::from_iter(strings.map(|row| &text[row.span.clone()]));
    let is_typed = strings.len() == rows.len();
    let step = if is_typed { options.spacing().step(&strings, &options.legend) } else { Ok(1) };
    let step = step.map_err(|message| begins.error(message))?;
    let symbols_of = |y: usize| match step {
        1 => rows[y].cells(text),
        _ => spacing::symbols(strings[y], step, &options.legend),
    };
    let lengths = Vec::from_iter((0..rows.len()).map(|y| symbols_of(y).len()));
    let row_place = |y: usize| place_of(&text[rows[y].span.start..]);
    let mut raw = blank_grid(&lengths, options.pad, begins, &row_place)?;
    let symbols = |visit: &mut dyn FnMut(usize, usize, &str)| {
        for y in 0..rows.len() {
            for (x, symbol) in symbols_of(y).into_iter().enumerate() {
                visit(x, y, symbol);
            }
        }
    };
    let place = |x: usize, y: usize| place_of(symbols_of(y)[x]);
    draw_symbols(&mut raw, &options.legend, FieldForm::None, &symbols, &place)?;
    raw.check_symbols(&options.legend, &symbols)?;
    if is_typed && step == 1 {
        options.spacing().refuse_repeats(&raw)?;
    }
    Ok(raw)
}

/// How deeply brackets may nest. Deeper ones are ignored.
const DEEPEST: usize = 64;

/// A row: a list of numbers, characters or names, or else one string of symbols.
#[derive(Clone)]
struct Row {
    /// Without the brackets or quotes around it.
    span: Range<usize>,
    form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// Literals, as a program has them.
    List,
    /// Symbols with commas between them and no quotes round them, where `#` begins no comment.
    Printed,
    String,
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
    /// The row that is all of a `line` of `text`: `[1, 0]`, `['#', '.'],`, `[1 0]` or `[#.]`.
    fn of_line(text: &str, line: &str) -> Option<Self> {
        let bare = line.trim_end_matches('\u{1a}').trim().trim_end_matches([',', ';']);
        let within = |(open, close)| bare.strip_prefix(open)?.strip_suffix(close);
        let inside = [('[', ']'), ('(', ')'), ('{', '}')].into_iter().find_map(within)?;
        let mut words = inside.split_whitespace();
        let form =
            if inside.contains(['[', ']', '{', '}']) || inside.contains("\":") || inside.is_empty()
            {
                return None;
            } else if inside.contains(['"', '\''])
                || words.clone().count() > 1
                    && words.all(|it| it.trim_end_matches(',').parse::<f64>().is_ok())
            {
                Form::List
            } else if inside.contains(',') {
                Form::Printed
            } else {
                Form::String
            };
        // Without commas, braces are more likely patrols.
        (form != Form::String || bare.starts_with('['))
            .then(|| Self { span: span_in(text, inside), form })
    }

    /// Its symbols, as slices of the `text` that it was found in.
    fn cells<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let inside = &text[self.span.clone()];
        let trimmed = |cell: &'a str| match cell.trim() {
            "" => cell.get(..1).unwrap_or(cell),
            symbol => symbol,
        };
        match self.form {
            Form::String => return spacing::characters(inside).collect(),
            Form::Printed => return inside.split_terminator(',').map(trimmed).collect(),
            Form::List => {}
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
                list.has_long_string |= spacing::characters(string).nth(1).is_some();
                list.strings
                    .push(Row { span: end - 1 - string.len()..end - 1, form: Form::String });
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
                return Some(Row { span: self.start..end, form: Form::List });
            }
            found.grids.push(self.strings);
        }
        None
    }
}
