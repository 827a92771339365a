//! Patrols: enemies that walk to and fro.
//!
//! Nothing that the player does affects them, so where they all are follows from the turns so far.

use std::iter::successors;

use super::movers;
use crate::grid::{Direction, Pos};
use crate::level::draft::Draft;
use crate::level::tile::{Tile, TileKind};

/// The turns so far, counted round the [cycle](Patrols::cycle).
pub type Phase = u32;

/// The patrols of a level, in the reading order of their first squares.
#[derive(Debug, PartialEq, Eq)]
pub struct Patrols {
    beats: Vec<Beat>,
    /// The turns after which all are back as they began. No game lasts as long as the most.
    pub cycle: Phase,
    /// Where each one stands, phase after phase, unless that would take too much room.
    timetable: Vec<Pos>,
}

/// The stretch of a row or a column that one patrol walks.
#[derive(Debug, PartialEq, Eq)]
struct Beat {
    /// The end that is behind it at the start, and the direction to the other.
    origin: Pos,
    outward: Direction,
    /// The steps from one end to the other.
    length: u32,
    /// Its steps from the origin at the start.
    head_start: u32,
}

impl Patrols {
    pub const MOST: usize = 1_024;
    const LONGEST_TIMETABLE: u64 = 4_096;

    pub fn of(draft: &Draft) -> Self {
        let patrols = draft.squares(|tile| tile.kind() == TileKind::Patrol);
        let beats = Vec::from_iter(patrols.filter_map(|pos| Beat::of(draft, pos)));
        let cycle = beats.iter().try_fold(1, |cycle: Phase, beat| {
            cycle.checked_mul(beat.period() / greatest_common_divisor(cycle, beat.period()))
        });
        let cycle = cycle.unwrap_or(Phase::MAX);
        let is_short = u64::from(cycle) * beats.len() as u64 <= Self::LONGEST_TIMETABLE;
        let phases = 0..if is_short { cycle } else { 0 };
        let places = phases.flat_map(|phase| beats.iter().map(move |beat| beat.at(phase)));
        let timetable = places.map(|(pos, _)| pos).collect();
        Self { beats, cycle, timetable }
    }

    pub fn count(&self) -> usize {
        self.beats.len()
    }

    /// The steps from one end of each one's beat to the other.
    pub fn beat_lengths(&self) -> impl Iterator<Item = u32> {
        self.beats.iter().map(|beat| beat.length)
    }

    /// The phase one turn later.
    #[inline]
    pub fn after(&self, phase: Phase) -> Phase {
        if phase >= self.cycle - 1 { 0 } else { phase + 1 }
    }

    /// Where each one stands, and the tile that shows where it faces.
    pub fn all(&self, phase: Phase) -> impl Iterator<Item = (Pos, Tile)> {
        self.beats.iter().map(move |beat| beat.at(phase)).map(|(pos, facing)| (pos, tile(facing)))
    }

    /// A patrol that stands exactly `distance` squares from `pos`.
    #[inline]
    pub fn at_distance(&self, phase: Phase, pos: Pos, distance: u32) -> Option<Tile> {
        let is_so_far = |square: Pos| square.manhattan(pos) == distance;
        let first = (phase as usize).saturating_mul(self.count());
        let beat = match self.timetable.get(first..first.saturating_add(self.count())) {
            Some(squares) => &self.beats[squares.iter().copied().position(is_so_far)?],
            None => {
                let mut near =
                    self.beats.iter().filter(|beat| beat.sideways_distance(pos) <= distance);
                near.find(|beat| is_so_far(beat.at(phase).0))?
            }
        };
        Some(tile(beat.at(phase).1))
    }
}

fn tile(facing: Direction) -> Tile {
    match facing {
        Direction::Down => Tile::DownPatrol,
        Direction::Left => Tile::LeftPatrol,
        Direction::Right => Tile::RightPatrol,
        Direction::Up => Tile::UpPatrol,
    }
}

impl Beat {
    fn of(draft: &Draft, first: Pos) -> Option<Self> {
        let outward = draft.tile(first).facing()?;
        let end =
            |direction| successors(Some(first), |&pos| movers::step(draft, pos, direction)).last();
        let origin = end(outward.opposite())?;
        let length = origin.manhattan(end(outward)?);
        Some(Self { origin, outward, length, head_start: origin.manhattan(first) })
    }

    fn period(&self) -> u32 {
        (2 * self.length).max(1)
    }

    #[inline]
    fn sideways_distance(&self, pos: Pos) -> u32 {
        match self.outward {
            Direction::Left | Direction::Right => self.origin.y.abs_diff(pos.y).into(),
            Direction::Up | Direction::Down => self.origin.x.abs_diff(pos.x).into(),
        }
    }

    /// It turns round on arriving at an end, so it always faces its next step.
    #[inline]
    fn at(&self, phase: Phase) -> (Pos, Direction) {
        let walked = phase.wrapping_add(self.head_start) % self.period();
        let (steps, facing) = if walked < self.length.max(1) {
            (walked as i16, self.outward)
        } else {
            ((self.period() - walked) as i16, self.outward.opposite())
        };
        let (dx, dy) = self.outward.offset();
        let Pos { x, y } = self.origin;
        (Pos::new(x.wrapping_add_signed(dx * steps), y.wrapping_add_signed(dy * steps)), facing)
    }
}

fn greatest_common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
