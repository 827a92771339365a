//! The grid that a map's tiles and objects are painted onto.

use std::ops::Range;

use engine::grid::{Pos, Size};

use super::meaning::Meaning;
use crate::format::{Legend, ParseError, Place, RawLevel, Square};
use crate::words::{grouped, quoted};

/// Counts the squares that a map asks to have filled, so that a small file cannot ask for any number.
#[derive(Default)]
pub(crate) struct SquareBudget(u64);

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
pub(crate) struct Placed {
    /// As messages call it.
    pub name: String,
    pub meaning: Meaning,
    pub area: Area,
}

pub(crate) struct Canvas {
    pub raw: RawLevel,
    extent: Area,
    covered: SquareBudget,
    /// The squares that nothing has been painted on, if the legend makes those other than floor.
    is_bare: Option<Vec<bool>>,
}

impl Canvas {
    pub fn new(extent: Area, legend: &Legend) -> Result<Self, ParseError> {
        let side = |span: &Range<i64>| usize::try_from(span.end - span.start).unwrap_or(0);
        let mut raw = RawLevel::blank(side(&extent.x), side(&extent.y), Place::NOWHERE)?;
        if let Some(empty) = legend.given("empty") {
            for pos in raw.draft.size().positions() {
                raw.draw(pos, empty, Place::default);
            }
        }
        let is_bare = legend.given("empty").map(|_| vec![true; raw.draft.size().squares()]);
        Ok(Self { raw, extent, covered: SquareBudget::default(), is_bare })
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
        let square = meaning.painted_on(Square::at(&self.raw.draft, pos));
        self.raw.draw(pos, square, Place::default);
        if let Some(is_bare) = &mut self.is_bare {
            is_bare[self.raw.draft.size().index(pos)] = false;
        }
    }

    /// Paints a tile that is no wall: it is floor on a bare square, and changes no other.
    #[cfg(feature = "tiled")]
    pub fn paint_passable(&mut self, x: i64, y: i64) {
        let index = self.pos(x, y).map(|pos| self.raw.draft.size().index(pos));
        if self.is_bare.as_ref().zip(index).is_some_and(|(is_bare, index)| is_bare[index]) {
            self.paint(x, y, Square::FLOOR.into());
        }
    }

    /// What the legend's `other` makes of a tile that nothing explains, if it has that entry.
    pub fn other(legend: &Legend) -> Option<Meaning> {
        // Decoration that is declared to be floor must not erase a wall beneath it.
        let other = legend.given("other")?;
        Some(if other == Square::FLOOR { Meaning::default() } else { other.into() })
    }

    pub fn warn_of_hidden_layer(&mut self, name: &str) {
        let fix = "delete it if it should not count";
        self.raw.warn(format!("the hidden layer {} is read too; {fix}", quoted(name)));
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
            let there = self.raw.draft.tile(pos);
            let shared = || format!("{name} shares {pos} with a {there}; move one of them");
            let meaning = meaning.as_object_on(there).ok_or_else(shared)?;
            self.paint(x, y, meaning);
        }
        Ok(())
    }
}

/// A rectangle of squares, counted from a map's origin.
#[derive(Clone)]
pub(crate) struct Area {
    pub x: Range<i64>,
    pub y: Range<i64>,
}

impl Area {
    pub fn square(x: i64, y: i64) -> Self {
        Self { x: x..x + 1, y: y..y + 1 }
    }

    /// The square under a point that is measured in squares.
    pub fn under(x: f64, y: f64) -> Self {
        Self::square(whole(x.floor()), whole(y.floor()))
    }

    /// The squares whose centres lie in the rectangle about `x`, `y`, and at least one.
    pub fn covered(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { x: span(x, width), y: span(y, height) }
    }

    pub fn is_one_square(&self) -> bool {
        self.x.end - self.x.start == 1 && self.y.end - self.y.start == 1
    }

    pub fn moved(&self, right: i64, down: i64) -> Self {
        let Self { x, y } = self;
        Self { x: x.start + right..x.end + right, y: y.start + down..y.end + down }
    }

    /// How far it has to move, to the right and down, to begin at `pos`.
    pub fn step_to(&self, pos: Pos) -> (i64, i64) {
        (i64::from(pos.x) - self.x.start, i64::from(pos.y) - self.y.start)
    }

    /// The part of it that lies on a grid of this `size`.
    pub fn clipped_to(&self, size: Size) -> Self {
        let clip = |span: &Range<i64>, side: u16| span.start.max(0)..span.end.min(side.into());
        Self { x: clip(&self.x, size.width()), y: clip(&self.y, size.height()) }
    }

    /// Whether a thing of this size, in squares, is meant for more than one.
    pub fn is_large(width: f64, height: f64) -> bool {
        width > 1.5 || height > 1.5
    }

    /// How many whole squares an offset of `pixels` comes to.
    pub fn shift(pixels: f64, side: f64) -> i64 {
        whole((pixels / side).round())
    }
}

fn span(centre: f64, length: f64) -> Range<i64> {
    let squares = whole((centre - length / 2.0).round())..whole((centre + length / 2.0).round());
    if squares.is_empty() { whole(centre.floor())..whole(centre.floor()) + 1 } else { squares }
}

/// A whole number, held to a range in which sums cannot overflow.
fn whole(number: f64) -> i64 {
    i64::from(number as i32)
}
