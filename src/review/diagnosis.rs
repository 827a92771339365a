//! Where a player gets stuck on an unsolvable level.

use engine::grid::Pos;
use engine::level::{Level, Tile};
use engine::solve::{Reason, Region};

/// Where a player gets stuck.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Diagnosis {
    /// What kind of thing is in the way.
    pub reason: Reason,
    /// The keys, and perhaps the door, that cannot be reached.
    pub cut_off: Vec<Pos>,
    /// What stands between the reachable region and the rest.
    pub blockers: Vec<Pos>,
    /// The squares that can be reached.
    pub reachable: Vec<Pos>,
}

impl Diagnosis {
    pub(super) fn new(level: &Level, reason: Reason, region: &Region) -> Self {
        let size = level.size();
        let on_rim = |pos| size.neighbours(pos).any(|next| region.contains(next));
        let door = Some(level.door()).filter(|&door| !on_rim(door));
        let cut_off =
            level.keys().iter().copied().filter(|&key| !region.contains(key)).chain(door).collect();

        let may_block = |pos| level.tile(pos) != Tile::Wall || reason == Reason::Walls;
        let rim: Vec<_> = size
            .positions()
            .filter(|&p| !region.contains(p) && on_rim(p) && may_block(p))
            .collect();
        let is_beyond = |pos| !region.contains(pos) && level.tile(pos) != Tile::Wall;
        let thin: Vec<_> =
            rim.iter().copied().filter(|&pos| size.neighbours(pos).any(is_beyond)).collect();
        let reachable = size.positions().filter(|&pos| region.contains(pos)).collect();
        Self { reason, cut_off, blockers: if thin.is_empty() { rim } else { thin }, reachable }
    }
}
