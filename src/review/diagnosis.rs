//! Where a player gets stuck, and what is to blame.

use engine::grid::Pos;
use engine::level::{Level, Mechanic, Tile};
use engine::solve::{Budget, Reason, Region, StateLimit};

use crate::format::Origin;
use crate::words::{counted, grouped};

/// The states to search in trying a mechanic's pieces one by one: a second or so.
const BUDGET: usize = 3 * StateLimit::STATES;

/// The most places that a sentence names.
const MOST_PLACES: usize = 4;

/// Where a player gets stuck. If the search gave up, there is only the reason.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Diagnosis {
    /// What kind of thing is in the way.
    pub reason: Reason,
    /// The keys, and perhaps the doors, that cannot be reached.
    pub cut_off: Vec<Pos>,
    /// What stands between the reachable region and the rest, or the pieces of the mechanic to blame.
    pub blockers: Vec<Pos>,
    /// The squares that can be reached, unless there are too many states to tell.
    pub reachable: Vec<Pos>,
    /// Whether any one of the blockers, made floor, is proven to make the level solvable.
    is_each_to_blame: bool,
}

impl Diagnosis {
    pub(super) fn new(level: &Level, reason: Reason, region: Option<&Region>) -> Self {
        let is_reached = |&pos: &Pos| region.is_some_and(|region| region.contains(pos));
        let mut diagnosis = Self {
            reason,
            cut_off: Vec::new(),
            blockers: Vec::new(),
            reachable: level.size().positions().filter(is_reached).collect(),
            is_each_to_blame: false,
        };
        match (reason.mechanic(), region) {
            _ if reason == Reason::Limit => {}
            (Some(mechanic), Some(region)) => diagnosis.blame(level, mechanic, region),
            (Some(_), None) => {}
            (None, Some(region)) if level.is_plain() => diagnosis.find_barrier(level, region),
            (None, _) => {
                if let Some(region) = region_without_mechanics(level) {
                    diagnosis.find_barrier(level, &region);
                }
            }
        }
        diagnosis
    }

    /// For a level that walls, hazards, the door or gates cut in two.
    fn find_barrier(&mut self, level: &Level, region: &Region) {
        let size = level.size();
        let may_block = |pos| level.tile(pos) != Tile::Wall || self.reason == Reason::Walls;
        let is_on_rim = |&pos: &Pos| !region.contains(pos) && region.borders(pos) && may_block(pos);
        let rim = Vec::from_iter(size.positions().filter(is_on_rim));
        let is_beyond = |pos| !region.contains(pos) && level.tile(pos) != Tile::Wall;
        let thin: Vec<_> =
            rim.iter().copied().filter(|&pos| size.neighbours(pos).any(is_beyond)).collect();
        self.blockers = if thin.is_empty() { rim } else { thin };
        self.cut_off = cut_off(level, self.reason, region);
    }

    fn blame(&mut self, level: &Level, mechanic: Mechanic, region: &Region) {
        self.cut_off = cut_off(level, self.reason, region);
        let mut suspects = level.squares_of(mechanic);
        suspects.retain(|&pos| match level.tile(pos) {
            Tile::SmallKey => false,
            tile => tile.is_mover() || region.contains(pos) || region.borders(pos),
        });
        self.blockers = each_to_blame(level, &suspects);
        self.is_each_to_blame = !self.blockers.is_empty();
        if !self.is_each_to_blame {
            // Of all the ice, only where a stop would lead somewhere new.
            let is_new = |pos| !region.contains(pos) && !level.tile(pos).is_obstacle();
            let leads_on = |pos| region.contains(pos) && level.size().neighbours(pos).any(is_new);
            suspects.retain(|&pos| mechanic != Mechanic::Ice || leads_on(pos));
            self.blockers = suspects;
        }
    }

    /// How a mechanic keeps the level from being won, and where.
    pub(super) fn explain(&self, level: &Level, origin: Origin) -> Vec<String> {
        let Some(mechanic) = self.reason.mechanic() else { return Vec::new() };
        let mut sentences = Vec::new();
        if mechanic == Mechanic::Locks && !self.reachable.is_empty() {
            sentences.push(self.keys_for_locks(level));
        }
        let Some(&first) = self.blockers.first() else { return sentences };
        let piece = level.tile(first).kind().name();
        let at = |word| places(&self.blockers, word, |pos| origin.convert(level.size(), pos));
        sentences.push(match (mechanic, self.is_each_to_blame) {
            (Mechanic::Ice, true) => {
                format!("it could be won if a slide stopped on the ice at {}", at("or"))
            }
            (Mechanic::Ice, false) => format!("the player would have to turn off at {}", at("or")),
            (_, true) => format!("it could be won without the {piece} at {}", at("or")),
            (_, false) if self.blockers.len() == 1 => {
                format!("the {piece} at {} is in the way", at("and"))
            }
            (_, false) => format!("the {piece}s at {} are in the way", at("and")),
        });
        sentences
    }

    fn keys_for_locks(&self, level: &Level) -> String {
        let count = |tile| level.as_draft().squares(|other| other == tile).count();
        let in_reach = self.reachable.iter().filter(|&&pos| level.tile(pos) == Tile::SmallKey);
        let keys = counted(count(Tile::SmallKey), "small key");
        let locks = counted(count(Tile::Lock), "lock");
        match count(Tile::SmallKey) - in_reach.count() {
            0 => format!("the level has {keys} for {locks}"),
            lost => format!("the level has {keys} for {locks}, and {lost} cannot be reached"),
        }
    }
}

/// The region if every piece of a mechanic were floor.
fn region_without_mechanics(level: &Level) -> Option<Region> {
    let pieces = Vec::from_iter(level.as_draft().squares(|tile| Mechanic::of(tile).is_some()));
    Region::of(&level.with_tiles(&pieces, Tile::Floor)?).ok()
}

/// The keys out of reach, if the player may need them, and the doors, if none is in reach.
fn cut_off(level: &Level, reason: Reason, region: &Region) -> Vec<Pos> {
    let (in_reach, mut cut_off): (Vec<_>, Vec<_>) =
        level.as_draft().squares(Tile::is_key).partition(|&key| region.contains(key));
    if in_reach.len() >= level.keys_needed() {
        let opens_a_gate = |tile: Tile| {
            tile.key_colour().is_some_and(|colour| level.gate_colours().contains(colour))
                && !in_reach.iter().any(|&key| level.tile(key) == tile)
        };
        cut_off.retain(|&key| reason == Reason::Gates && opens_a_gate(level.tile(key)));
    }
    if !level.doors().iter().any(|&door| region.borders(door)) {
        cut_off.extend(level.doors());
    }
    cut_off
}

/// Those of `pieces` that, each alone made floor, make the level solvable, as far as the budget goes.
fn each_to_blame(level: &Level, pieces: &[Pos]) -> Vec<Pos> {
    let mut budget = Budget(BUDGET);
    let mut to_blame = Vec::new();
    for &pos in pieces {
        let Some(cleared) = level.with_tiles(&[pos], Tile::Floor) else { continue };
        match budget.steps(&cleared) {
            Ok(Some(_)) => to_blame.push(pos),
            Ok(None) => {}
            Err(StateLimit) => break,
        }
    }
    to_blame
}

/// `(1,2), (3,4) or 5 more`.
fn places(squares: &[Pos], last_word: &str, shown: impl Fn(Pos) -> Pos) -> String {
    let named = squares.iter().take(MOST_PLACES).map(|&pos| format!("({})", shown(pos)));
    let more = squares.len().saturating_sub(MOST_PLACES) as u64;
    let items = Vec::from_iter(named.chain((more > 0).then(|| format!("{} more", grouped(more)))));
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {last_word} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
