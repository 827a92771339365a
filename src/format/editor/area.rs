//! Things that lie in pixels, as squares.

use std::ops::Range;

use engine::grid::{Pos, Size};

/// A rectangle of squares, counted from a map's origin.
#[derive(Debug, Clone)]
pub(in crate::format) struct Area {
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
