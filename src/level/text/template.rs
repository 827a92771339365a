//! Level text with squares left to the generator.

use std::fmt;

use super::decode::decoding;
use super::error::ParseError;
use super::legend::Legend;
use super::read::Reader;
use super::syntax::Syntax;
use super::write;
use crate::level::{Draft, Tile};

/// A drawing in which `?` marks the squares that a generator may fill.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Template {
    /// The drawing, with floor at each `?`. It need not be a valid level.
    pub draft: Draft,
    /// Whether each square, in reading order, is a `?`.
    pub open: Vec<bool>,
}

pub(crate) fn read_template(text: &str) -> Result<Template, ParseError> {
    let legend = Legend::default().with(&format!("?={}", Tile::Floor).parse()?);
    let syntax = Syntax { legend, template: true, ..Syntax::default() };
    let sketch = Reader::new(decoding(text.as_bytes()), syntax).only()?;
    let size = sketch.draft.size();
    let mut open = vec![false; size.squares()];
    for &pos in &sketch.open {
        open[size.index(pos)] = true;
    }
    Ok(Template { draft: sketch.draft, open })
}

/// The template's text, which reads back as the same template.
impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (draft, mut text) = (&self.draft, Vec::new());
        let symbol = |pos| if self.open[draft.size.index(pos)] { '?' } else { draft.symbol(pos) };
        write::write_drawn(&mut text, draft, None, symbol);
        f.write_str(&String::from_utf8_lossy(&text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_template_reads_back_as_it_is_written() {
        let text = "name: Hall\ncosts: 1,0=7\nS?#\n?3.\n";
        let template = read_template(text).unwrap();
        assert_eq!(template.open, [false, true, false, true, false, false]);
        assert_eq!(template.to_string(), text);
    }
}
