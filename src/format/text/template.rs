//! Level text with squares left to the generator.

use engine::level::Tile;
use engine::level::text::Template;

use super::decode::decoding;
use super::error::ParseError;
use super::legend::Legend;
use super::read::Reader;
use super::syntax::Syntax;

pub(crate) fn read_template(bytes: &[u8]) -> Result<Template, ParseError> {
    let legend = Legend::default().with(&format!("?={}", Tile::Floor).parse()?);
    let syntax = Syntax { legend, template: true, ..Syntax::default() };
    let sketch = Reader::new(decoding(bytes), syntax).only()?;
    let size = sketch.draft.size();
    let mut open = vec![false; size.squares()];
    for &pos in &sketch.open {
        open[size.index(pos)] = true;
    }
    Ok(Template { draft: sketch.draft, open })
}
