//! The quick way to read a level that is just as keymaze writes it. Nothing here explains a fault:
//! at the least doubt it gives up, and leaves the level to the reader that does.

use engine::level::Tile;
use engine::level::text::{Field, Rows};

use super::sketch::Sketch;

/// The level of a [whole block](super::blocks::whole_block), without its claims.
pub(crate) fn read_own(block: &[u8]) -> Option<Sketch> {
    let mut rest = block.trim_ascii_start();
    let mut fields = [None; Field::Route as usize + 1];
    let width = loop {
        let (line, after) = rest.split_at(memchr::memchr(b'\n', rest)?);
        let Some(colon) = line.iter().take(16).position(|&byte| byte == b':') else {
            break line.len();
        };
        let known = Field::written_as(&line[..colon])
            .filter(|known| known.could_have_written(line[colon + 1..].trim_ascii()))?;
        let is_repeated = fields[known as usize].replace((known, &line[colon + 1..])).is_some();
        if is_repeated && known != Field::Route || known == Field::Costs {
            return None;
        }
        rest = &after[1..];
    };
    let mut rows = Rows::default();
    for line in rest.strip_suffix(b"\n")?.chunks(width + 1) {
        rows.push(line.strip_suffix(b"\n")?)?;
    }
    let mut sketch = Sketch::of_rows(rows)?;
    for (known, value) in fields.into_iter().flatten() {
        if !matches!(known, Field::Steps | Field::Difficulty | Field::Route) {
            let value = str::from_utf8(value).ok().filter(|value| !value.ends_with('\u{1a}'))?;
            sketch.read_field(known, value.trim()).ok()?;
        }
    }
    // Without walls, the digits might be meant for them.
    let has_route = fields[Field::Route as usize].is_some();
    if has_route || sketch.holds(Tile::Wall) { Some(sketch) } else { None }
}
