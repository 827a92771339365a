//! The grid that a map's tiles and objects are painted onto.

use std::ops::Range;

use engine::grid::{Pos, Size};

use super::area::Area;
use super::meaning::Meaning;
use crate::format::revision::square_at;
use crate::format::text::{Legend, Place, Sketch, Square};
use crate::words::grouped;

/// Counts the squares that a map asks to have filled, so that a small file cannot ask for any number.
#[derive(Debug, Default)]
pub(in crate::format) struct SquareBudget(u64);

impl SquareBudget {
    /// Two layers of the largest size.
    const LIMIT: u64 = 2 * (Size::MAX_SIDE as u64).pow(2);

    /// Takes `squares` more. The error gives the limit, in words.
    pub fn spend(&mut self, squares: u64) -> Result<(), String> {
        self.0 += squares;
        if self.0 > Self::LIMIT {
            return Err(format!("the limit of {} squares", grouped(Self::LIMIT)));
        }
        Ok(())
    }
}

/// An object that means something, and where it lies.
pub(in crate::format) struct Placed {
    /// As messages call it.
    pub name: String,
    pub meaning: Meaning,
    pub area: Area,
}

pub(in crate::format) struct Canvas {
    pub sketch: Sketch,
    extent: Area,
    covered: SquareBudget,
}

impl Canvas {
    pub fn new(extent: Area, legend: &Legend) -> Result<Self, String> {
        let side = |span: &Range<i64>| usize::try_from(span.end - span.start).unwrap_or(0);
        let sketch = Sketch::blank(side(&extent.x), side(&extent.y), Place::NOWHERE);
        let mut sketch = sketch.map_err(|fault| fault.to_string())?;
        if let Some(empty) = legend.given("empty") {
            for pos in sketch.draft.size().positions() {
                sketch.draw(pos, empty, Place::default);
            }
        }
        Ok(Self { sketch, extent, covered: SquareBudget::default() })
    }

    fn pos(&self, x: i64, y: i64) -> Option<Pos> {
        let Area { x: across, y: down } = &self.extent;
        if !across.contains(&x) || !down.contains(&y) {
            return None;
        }
        Some(Pos::new((x - across.start) as u16, (y - down.start) as u16))
    }

    pub fn paint(&mut self, x: i64, y: i64, meaning: Meaning) {
        let Some(pos) = self.pos(x, y) else { return };
        let square = meaning.painted_on(square_at(&self.sketch.draft, pos));
        self.sketch.draw(pos, square, Place::default);
    }

    /// What the legend's `other` makes of a tile that nothing explains, if it has that entry.
    pub fn other(legend: &Legend) -> Option<Meaning> {
        // Decoration that is passed off as floor must not erase a wall beneath it.
        let other = legend.given("other")?;
        Some(if other == Square::FLOOR { Meaning::default() } else { other.into() })
    }

    pub fn place(&mut self, Placed { name, meaning, area }: &Placed) -> Result<(), String> {
        let clip =
            |span: &Range<i64>, to: &Range<i64>| span.start.max(to.start)..span.end.min(to.end);
        let (across, down) = (clip(&area.x, &self.extent.x), clip(&area.y, &self.extent.y));
        if across.is_empty() || down.is_empty() {
            return Err(format!("{name} lies outside the map; move it in"));
        }
        let squares = (across.end - across.start) * (down.end - down.start);
        let spent = self.covered.spend(squares as u64);
        spent.map_err(|limit| format!("objects cover more than {limit}; use fewer"))?;
        for (x, y) in down.flat_map(|y| across.clone().map(move |x| (x, y))) {
            let Some(pos) = self.pos(x, y) else { continue };
            let there = self.sketch.draft.tile(pos);
            let shared = || format!("{name} shares {pos} with a {there}; move one of them");
            let meaning = meaning.as_object_on(there).ok_or_else(shared)?;
            self.paint(x, y, meaning);
        }
        Ok(())
    }
}
