//! A route as a line that a reader can follow.
//!
//! It keeps to the right of each square, as traffic does, so that a way walked there and back shows
//! as two lines.

use std::collections::BTreeMap;
use std::fmt::Write;

use engine::grid::Pos;
use engine::level::{Level, Move, Route};
use maud::{Markup, html};

use super::glyphs::{INK, PAPER, SIDE, lettering};

const COLOUR: &str = "#a00040";
/// How far the line keeps from the middle of a square.
const LANE: i32 = 4;
/// The most squares between two arrowheads on a straight.
const HEADS_EVERY: usize = 4;

type Point = (i32, i32);

/// From one square to the next.
#[derive(Clone, Copy)]
struct Stride {
    from: Pos,
    way: Point,
    /// Whether a move ends with it.
    ends_move: bool,
}

pub struct Trail {
    strides: Vec<Stride>,
    /// How many turns are waited on each square, by row and column.
    waits: BTreeMap<(u16, u16), u32>,
    /// Whether a move can cross several squares, so that its end has to be marked.
    has_slides: bool,
}

impl Trail {
    /// As far as the `route` is legal.
    pub fn new(level: &Level, route: &Route) -> Self {
        let mut trail = Self { strides: Vec::new(), waits: BTreeMap::new(), has_slides: false };
        let mut player = level.player();
        for &action in route.moves() {
            let (mut from, before) = (player.pos(), trail.strides.len());
            let turn = level.watch_turn(player, action, |moment| {
                let to = moment.pos();
                if to != from {
                    let way =
                        (i32::from(to.x) - i32::from(from.x), i32::from(to.y) - i32::from(from.y));
                    trail.strides.push(Stride { from, way, ends_move: false });
                    from = to;
                }
            });
            let Ok(turn) = turn else { break };
            player = turn.player;
            trail.has_slides |= trail.strides.len() > before + 1;
            match trail.strides.last_mut() {
                Some(last) if action != Move::Wait => last.ends_move = true,
                _ => *trail.waits.entry((from.y, from.x)).or_default() += 1,
            }
        }
        trail
    }

    pub fn has_slides(&self) -> bool {
        self.has_slides
    }

    /// The line with its arrowheads, and a dot where each move ends if there are slides.
    pub fn line(&self) -> Markup {
        let (mut line, mut heads, mut dots) = (String::new(), String::new(), String::new());
        let mut straights = self.strides.chunk_by(|a, b| a.way == b.way).peekable();
        while let Some(straight) = straights.next() {
            let (first, last) = (straight[0], straight[straight.len() - 1]);
            let way = first.way;
            if line.is_empty() {
                let (x, y) = beside(first.at(0), way);
                let _ = write!(line, "M{x} {y}");
            }
            let end = beside(last.at(SIDE as i32), way);
            let corner = match straights.peek().map(|next| next[0].way) {
                Some(next) if next == (-way.0, -way.1) => {
                    let _ = write!(line, "L{} {}", end.0, end.1);
                    beside(last.at(SIDE as i32), next)
                }
                Some(next) => beside(end, next),
                None => end,
            };
            let _ = write!(line, "L{} {}", corner.0, corner.1);
            for stride in straight.chunks(HEADS_EVERY).map(|part| part[part.len() / 2]) {
                heads += &arrowhead(beside(stride.at(SIDE as i32 / 2), way), way);
            }
            for (place, stride) in straight.iter().enumerate() {
                let is_last = place + 1 == straight.len();
                let (x, y) = if is_last { corner } else { beside(stride.at(SIDE as i32), way) };
                if self.has_slides && stride.ends_move {
                    let _ = write!(dots, "M{x} {y}h.1");
                }
            }
        }
        html! {
            g.route stroke=(COLOUR) {
                path d=(line) stroke-width="2.8" {}
                path d=(heads) fill=(COLOUR) stroke="none" {}
                @if !dots.is_empty() { path d=(dots) stroke-width="8" {} }
            }
        }
    }

    /// A tag in the corner of each square that is waited on: `W`, or `W2` for two turns in all.
    pub fn waits(&self) -> Markup {
        html! {
            @for (&(y, x), &turns) in &self.waits {
                @let text = if turns == 1 { "W".to_owned() } else { format!("W{turns}") };
                @let width = 6 + 5 * text.len() as i32;
                g transform={ "translate(" (u32::from(x) * SIDE) " " (u32::from(y) * SIDE) ")" } {
                    rect width=(width) height="11" rx="2" fill=(PAPER) stroke=(COLOUR) stroke-width="1" {}
                    (lettering(&text, 9, (width / 2, 6), INK))
                }
            }
        }
    }
}

impl Stride {
    /// The point so many units along it, from the middle of its first square.
    fn at(self, units: i32) -> Point {
        let middle = |square: u16| i32::from(square) * SIDE as i32 + SIDE as i32 / 2;
        (middle(self.from.x) + self.way.0 * units, middle(self.from.y) + self.way.1 * units)
    }
}

/// In the lane to the right of a point, for one who goes this `way`.
fn beside((x, y): Point, way: Point) -> Point {
    (x - way.1 * LANE, y + way.0 * LANE)
}

fn arrowhead((x, y): Point, (dx, dy): Point) -> String {
    let corner = |side: i32| format!("L{} {}", x - 4 * dx - side * dy, y - 4 * dy + side * dx);
    format!("M{} {}{}{}z", x + 5 * dx, y + 5 * dy, corner(5), corner(-5))
}
