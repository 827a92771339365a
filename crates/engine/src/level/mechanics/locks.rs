//! Locks: any small key opens any lock, and is used up.

use crate::grid::Pos;
use crate::level::draft::Draft;
use crate::level::tile::Tile;

/// The small keys and the locks of a level, in reading order.
#[derive(Debug, PartialEq, Eq)]
pub struct Locks {
    pub small_keys: Vec<Pos>,
    pub locks: Vec<Pos>,
}

/// The small keys that a player has taken and the locks that they have opened, one bit for each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Pocket {
    pub taken: u64,
    pub opened: u64,
}

impl Pocket {
    /// The small keys that are not used up.
    pub fn unspent(self) -> u32 {
        self.taken.count_ones().saturating_sub(self.opened.count_ones())
    }
}

impl Locks {
    /// Of the small keys, and of the locks.
    pub const MOST: usize = u64::BITS as usize;

    pub fn of(draft: &Draft) -> Self {
        Self {
            small_keys: draft.squares(|tile| tile == Tile::SmallKey).collect(),
            locks: draft.squares(|tile| tile == Tile::Lock).collect(),
        }
    }

    /// Picks up the small key at `pos`.
    pub fn take(&self, pocket: &mut Pocket, pos: Pos) {
        pocket.taken |= bit(&self.small_keys, pos);
    }

    /// Opens the lock at `pos` if there is a small key to spend, and returns whether it is open.
    pub fn open(&self, pocket: &mut Pocket, pos: Pos) -> bool {
        let lock = bit(&self.locks, pos);
        if pocket.unspent() > 0 {
            pocket.opened |= lock;
        }
        pocket.opened & lock != 0
    }

    /// Whether the small key at `pos` is taken, or the lock there is open.
    pub fn is_gone(&self, pocket: Pocket, pos: Pos) -> bool {
        pocket.taken & bit(&self.small_keys, pos) | pocket.opened & bit(&self.locks, pos) != 0
    }
}

fn bit(squares: &[Pos], pos: Pos) -> u64 {
    squares.iter().position(|&square| square == pos).map_or(0, |place| 1 << place)
}
