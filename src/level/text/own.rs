//! The quick way to read a level that is just as keymaze writes it. Nothing here explains a fault:
//! at the least doubt it gives up, and leaves the level to the reader that does.

use super::error::Place;
use super::field_names::Known;
use super::sketch::Sketch;
use crate::buffer::Buffer;
use crate::grid::Size;
use crate::level::{Cost, Draft, Tile};

/// What may be odd about a symbol.
const COSTLY: u8 = 1;
const FOREIGN: u8 = 2;

/// The tile of each byte, and what is odd about it.
static SYMBOLS: [(Tile, u8); 256] = {
    let (mut symbols, mut code) = ([(Tile::Floor, FOREIGN); 256], 0);
    while code < Tile::ALL.len() {
        symbols[Tile::ALL[code].symbol() as usize] = (Tile::ALL[code], 0);
        code += 1;
    }
    let mut digit = b'2';
    while digit <= b'9' {
        symbols[digit as usize].1 = COSTLY;
        digit += 1;
    }
    symbols
};

/// A grid that is being read a row at a time.
pub(crate) struct OwnRows {
    width: usize,
    tiles: Buffer<Tile>,
    /// As far as the last row that has a cost.
    costs: Buffer<Cost>,
}

impl OwnRows {
    pub fn new() -> Self {
        Self { width: 0, tiles: Buffer::new(), costs: Buffer::default() }
    }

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
        if oddities == COSTLY {
            if self.costs.is_empty() {
                self.costs = Buffer::new();
            }
            self.costs.resize(first, Cost::ONE);
            let digit = |&symbol: &u8| if symbol.is_ascii_digit() { symbol - b'0' } else { 1 };
            let costs = row.iter().map(digit).map(|digit| Cost::new(digit.into()));
            self.costs.extend(costs.map(|cost| cost.unwrap_or(Cost::ONE)));
        }
        if oddities <= COSTLY { Some(()) } else { None }
    }

    /// The grid, if it is a valid level.
    pub fn finish(self) -> Option<Sketch> {
        let size = Size::new(self.width, self.tiles.len().checked_div(self.width)?).ok()?;
        let mut draft = Draft { costs: self.costs, ..Draft::from_tiles(size, self.tiles) };
        if !draft.costs.is_empty() {
            draft.costs.resize(size.squares(), Cost::ONE);
        }
        if draft.is_valid() { Some(Sketch::new(draft, Place::NOWHERE)) } else { None }
    }
}

/// The level of a [whole block](super::blocks::whole_block), without its claims.
pub(crate) fn read_own(block: &[u8]) -> Option<Sketch> {
    let mut rest = block.trim_ascii_start();
    let mut fields = [None; Known::Route as usize + 1];
    let width = loop {
        let (line, after) = rest.split_at(memchr::memchr(b'\n', rest)?);
        let Some(colon) = line.iter().take(16).position(|&byte| byte == b':') else {
            break line.len();
        };
        let known = Known::written_as(&line[..colon])
            .filter(|known| known.could_have_written(line[colon + 1..].trim_ascii()))?;
        let is_repeated = fields[known as usize].replace((known, &line[colon + 1..])).is_some();
        if is_repeated && known != Known::Route || known == Known::Costs {
            return None;
        }
        rest = &after[1..];
    };
    let mut rows = OwnRows::new();
    for line in rest.strip_suffix(b"\n")?.chunks(width + 1) {
        rows.push(line.strip_suffix(b"\n")?)?;
    }
    let mut sketch = rows.finish()?;
    for (known, value) in fields.into_iter().flatten() {
        if !matches!(known, Known::Steps | Known::Difficulty | Known::Route) {
            let value = str::from_utf8(value).ok().filter(|value| !value.ends_with('\u{1a}'))?;
            sketch.read_field(known, value.trim()).ok()?;
        }
    }
    // Without walls, the digits might be meant for them.
    let has_route = fields[Known::Route as usize].is_some();
    if has_route || sketch.holds(Tile::Wall) { Some(sketch) } else { None }
}
