//! Ice, arrows, locks, patrols, chasers and exits, in and out of every format.

#[cfg(all(feature = "cli", feature = "tiled"))]
mod editors;
#[cfg(all(feature = "cli", feature = "tiled"))]
mod round_trip;
mod text;
#[cfg(feature = "cli")]
mod unity;

use keymaze::{ChaserSpeed, ClosedDoor, Cost, Draft, KeysNeeded, Level, Mechanics, Size, Tile};
use proptest::prelude::*;
use proptest::sample::{Index, select};

/// A level with every piece and both fields.
pub const EVERYTHING: &str = "mechanics: ice, arrows, locks, patrols, chasers, exits\n\
                              keys-needed: 1\nchaser-speed: 1\nS~<>avD\nfL{}AVM\n#K.r3rD\n";

/// Levels of one size, each drawn from a few tiles, so that rows of ice or of letters alone are
/// common. Some come out plain.
pub fn mixes((width, height): (usize, usize)) -> impl Strategy<Value = Level> {
    let tiles = Vec::from_iter(Tile::ALL.into_iter().filter(|&tile| tile != Tile::Start));
    let palette = prop::collection::vec(
        prop_oneof![Just(Tile::Ice), select(tiles.clone()), select(tiles)],
        1..6,
    );
    let squares = prop::collection::vec(
        (any::<Index>(), select(&[1, 1, 1, 1, 1, 1, 4, 30][..])),
        width * height,
    );
    let keys = prop_oneof![3 => Just(KeysNeeded::All), 1 => (0..2_u8).prop_map(KeysNeeded::Any)];
    let rules = (select(&ClosedDoor::ALL[..]), keys, any::<bool>());
    let level =
        move |(palette, squares, ends, rules): (Vec<Tile>, Vec<(Index, u16)>, [Index; 2], _)| {
            let size = Size::new(width, height).unwrap();
            let (closed_door, keys_needed, is_slow) = rules;
            let mut draft = Draft::new(size);
            for (pos, (tile, cost)) in size.positions().zip(squares) {
                let tile = *tile.get(&palette);
                let is_crowd = tile.is_mover() && draft.squares(Tile::is_mover).count() == 3;
                draft.set(pos, if is_crowd { Tile::Floor } else { tile }).unwrap();
                draft.set_cost(pos, Cost::new(cost).unwrap()).unwrap();
            }
            for (end, tile) in ends.into_iter().zip([Tile::Start, Tile::Door]) {
                draft.tiles_mut()[end.index(size.squares())] = tile;
            }
            draft.closed_door = closed_door;
            draft.keys_needed = keys_needed;
            draft.mechanics = draft.mechanics_drawn();
            if is_slow && draft.mechanics != Mechanics::NONE {
                draft.chaser_speed = ChaserSpeed::One;
            }
            draft.build().ok()
        };
    (palette, squares, any::<[Index; 2]>(), rules).prop_filter_map("a valid level", level)
}

pub fn sizes() -> impl Strategy<Value = (usize, usize)> {
    (2..6_usize, 1..5_usize)
}
