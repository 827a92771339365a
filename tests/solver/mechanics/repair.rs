//! Repairs, against trying every smaller set of squares.

use std::cell::Cell;

use keymaze::Solver;
use oracle::mechanics::{Model, Square};

use super::mixes::mixes;
use crate::support::levels::for_all;

const CLEARABLE: &str = "#^E~<>avL{}AVM";

fn cleared(model: &Model, squares: &[Square]) -> Model {
    model.changed(|square, tile| if squares.contains(&square) { '.' } else { tile })
}

/// Whether clearing at most so many of the `candidates` makes the level solvable.
fn can_be_fixed(model: &Model, candidates: &[Square], most: usize) -> bool {
    let helps = |first: usize| {
        can_be_fixed(&cleared(model, &[candidates[first]]), &candidates[first + 1..], most - 1)
    };
    model.steps().is_some() || most > 0 && (0..candidates.len()).any(helps)
}

#[test]
fn a_repair_is_solvable_and_no_smaller_one_is() {
    let of_several_squares = Cell::new(0);
    for_all(1_000, mixes(4), |mix| {
        let model = mix.model();
        let candidates = model.find(CLEARABLE);
        let Some(repair) = Solver::new().smallest_repair(&mix.level()) else {
            return assert_eq!(cleared(&model, &candidates).steps(), None);
        };
        let squares = Vec::from_iter(repair.cleared.iter().map(|pos| (pos.x.into(), pos.y.into())));
        assert!(squares.iter().all(|square| candidates.contains(square)));
        let repaired = Model::new(&repair.level.to_string());
        assert_eq!(repaired.tiles, cleared(&model, &squares).tiles);
        assert!(repaired.steps().is_some());
        assert!(repair.minimal);
        if let Some(fewer) = squares.len().checked_sub(1) {
            assert!(!can_be_fixed(&model, &candidates, fewer), "{squares:?}");
        }
        of_several_squares.update(|count| count + u32::from(squares.len() > 1));
    });
    assert!(of_several_squares.get() > 50, "{of_several_squares:?}");
}
