//! The levels among the arrays of a source file.

use super::scan::{Row, scan};
use crate::format::cells;
use crate::format::options::ReadOptions;
use crate::format::source::{Head, Input, Opened, Sketches};
use crate::format::text::{ParseError, Place, Sketch};

/// Whether a list of lists or of strings opens the text, or follows an `=` in it.
pub(in crate::format) fn recognises(head: &Head) -> bool {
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
        && BRACKETS.iter().all(|&bracket| head.legend.char(bracket).is_none())
        && (head.text.starts_with(BRACKETS) && opens_grid(head.text)
            || after_sign.take(64).any(opens_grid))
}

pub(in crate::format) fn open(mut input: Input) -> Opened {
    let text = input.text()?;
    let found = scan(&text);
    let place = |row: &Row| Place::START.within(&text, &text[row.span.start..]);
    if let Some(row) = &found.broken {
        return Err(place(row).error(
            "the array that begins here is not closed, or holds more than rows of tiles; mend its \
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
        let message = "arrays with fewer than 3 rows or columns are passed over beside larger ones; \
                       give such a level a file of its own";
        warnings.push(place(&first[0]).error(message));
    }
    if grids.is_empty() {
        return Err(ParseError::foreign(
            r#"there is no grid in it; write a list of rows, such as ["S.", ".D"]"#,
        ));
    }
    let (grids, options) = (grids.into_iter(), input.options.clone());
    Ok(Box::new(Arrays { text, grids, cursor: (0, Place::START), options, warnings }))
}

struct Arrays {
    text: String,
    grids: std::vec::IntoIter<Vec<Row>>,
    /// An offset into the text and its place, from which later places are counted.
    cursor: (usize, Place),
    options: ReadOptions,
    warnings: Vec<ParseError>,
}

impl Arrays {
    /// Where `part` of the text begins, which is not before the cursor.
    fn place_of(&self, part: &str) -> Place {
        self.cursor.1.within(&self.text[self.cursor.0..], part)
    }

    fn read(&self, rows: &[Row]) -> Result<Sketch, ParseError> {
        let (text, ReadOptions { legend, pad, .. }) = (&*self.text, &self.options);
        let lengths: Vec<_> = rows.iter().map(|row| row.symbols(text).len()).collect();
        let row_place = |y: usize| self.place_of(&text[rows[y].span.start..]);
        let mut sketch = cells::blank(&lengths, *pad, self.cursor.1, &row_place)?;
        let symbols = |visit: &mut dyn FnMut(usize, usize, &str)| {
            for (y, row) in rows.iter().enumerate() {
                for (x, symbol) in row.symbols(text).into_iter().enumerate() {
                    visit(x, y, symbol);
                }
            }
        };
        cells::draw(&mut sketch, legend, &symbols, &|x, y| {
            self.place_of(rows[y].symbols(text)[x])
        })?;
        sketch.check_symbols(legend, &symbols)?;
        Ok(sketch)
    }
}

impl Iterator for Arrays {
    type Item = Result<Sketch, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        let rows = self.grids.next()?;
        let start = rows[0].span.start;
        self.cursor = (start, self.place_of(&self.text[start..]));
        Some(self.read(&rows))
    }
}

impl Sketches for Arrays {
    fn last_warnings(&mut self) -> Vec<ParseError> {
        std::mem::take(&mut self.warnings)
    }
}
