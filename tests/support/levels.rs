//! Seeded random levels that owe nothing to keymaze's generators.

use std::fmt::Debug;

use keymaze::{ClosedDoor, Colour, Cost, Draft, Level, Pos, Size, Tile};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Runs `property` on the same `cases` values every time, and shrinks the first that fails.
pub fn for_all<T: Debug>(cases: u32, values: impl Strategy<Value = T>, property: impl Fn(T)) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&values, |value| {
        property(value);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

/// Sizes up to 8x8, one-row and one-column grids among them.
pub fn small_sizes() -> impl Strategy<Value = (usize, usize)> {
    (1..=8_usize, 1..=8_usize).prop_filter("a start and a door must fit", |&(w, h)| w * h >= 2)
}

/// Sizes on both sides of what the vector kernels hold.
pub fn boundary_sizes() -> impl Strategy<Value = (usize, usize)> {
    (select(&[1, 20, 31, 32, 33][..]), select(&[2, 15, 16, 17][..]), any::<bool>())
        .prop_map(|(w, h, tall)| if tall { (h, w) } else { (w, h) })
}

/// Any valid level of the `sizes`: hazards, costs, gates with keys and without, either door rule.
pub fn levels(
    sizes: impl Strategy<Value = (usize, usize)>,
    most_keys: usize,
) -> impl Strategy<Value = Level> {
    let style = (0..40_u8, select(&[0_u8, 0, 4, 15][..]), select(&[1_u16, 1, 3, 9, 65_535][..]));
    (sizes, style, any::<bool>()).prop_flat_map(
        move |((w, h), (blocked, gated, highest_cost), passable)| {
            let squares = prop::collection::vec((0..100_u8, any::<u8>(), 1..=highest_cost), w * h);
            let things = prop::collection::vec((any::<Index>(), any::<bool>()), 2..=most_keys + 2);
            (squares, things).prop_map(move |(squares, things)| {
                let size = Size::new(w, h).unwrap();
                let mut draft = Draft::new(size);
                draft.closed_door =
                    if passable { ClosedDoor::Passable } else { ClosedDoor::Blocks };
                for (pos, (roll, kind, cost)) in size.positions().zip(squares) {
                    draft.set(pos, ground(roll, usize::from(kind), blocked, gated)).unwrap();
                    draft.set_cost(pos, Cost::new(cost).unwrap()).unwrap();
                }
                place(&mut draft, &things);
                draft.build().unwrap()
            })
        },
    )
}

fn ground(roll: u8, kind: usize, blocked: u8, gated: u8) -> Tile {
    if roll < blocked {
        [Tile::Wall, Tile::Wall, Tile::Trap, Tile::Enemy][kind % 4]
    } else if roll < blocked + gated {
        Colour::ALL[kind % 5].gate()
    } else {
        Tile::Floor
    }
}

/// Places the start, the door and then keys, for as long as there is room.
fn place(draft: &mut Draft, things: &[(Index, bool)]) {
    let mut free: Vec<Pos> = draft.size().positions().collect();
    for (number, (place, coloured)) in things.iter().enumerate().take(free.len()) {
        let tile = match number {
            0 => Tile::Start,
            1 => Tile::Door,
            2..7 if *coloured => Colour::ALL[number - 2].key(),
            _ => Tile::Key,
        };
        draft.set(free.swap_remove(place.index(free.len())), tile).unwrap();
    }
}
