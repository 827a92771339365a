//! Named sets of levels, and the peer's time on them: the `pathfinding` crate searching over
//! (square, keys held), with successors that allocate nothing.

use keymaze::Level;
use keymaze::generate::Recipe;
use oracle::Oracle;

use crate::{header, seconds};

/// The two sides take this many turns in a round, so that both meet the same noise.
pub const TURNS: usize = 10;
pub const SEED: u64 = 1;
pub const SCATTER: &str = "--algorithm scatter --walls 25% --traps 5% --enemies 0 --keys 5";

/// The default recipe under `flags`.
pub fn recipe(flags: &str) -> Recipe {
    let words: Vec<_> = flags.split(' ').map(|word| word.trim_start_matches("--")).collect();
    let settings: Vec<_> = words.chunks(2).map(|pair| (pair[0], pair[1])).collect();
    Recipe::preset("classic").unwrap().with(&settings).unwrap()
}

pub struct Set {
    pub levels: Vec<Level>,
    peers: Vec<Oracle>,
}

impl Set {
    pub fn new(flags: &str, count: u64) -> Self {
        let recipe = recipe(flags);
        let levels: Vec<_> = (0..count).map(|index| recipe.level(SEED, index).unwrap()).collect();
        Self { peers: levels.iter().map(|level| Oracle::new(&level.to_string())).collect(), levels }
    }

    /// The peer's answers, and its seconds for one level. `between` is called after each of
    /// [`TURNS`] equal parts, off the clock.
    pub fn peer(
        &self,
        solve: fn(&Oracle) -> Option<u64>,
        mut between: impl FnMut(),
    ) -> (Vec<Option<u64>>, f64) {
        let (mut answers, mut taken) = (Vec::new(), 0.0);
        for part in self.peers.chunks(self.peers.len() / TURNS) {
            taken += seconds(|| answers.extend(part.iter().map(solve)));
            between();
        }
        (answers, taken / self.peers.len() as f64)
    }
}

pub fn ratio_header() {
    header(&["work, one core", "keymaze, µs", "peer, µs", "ratio"]);
}

pub fn ratio_row(work: &str, [ours, peer]: [f64; 2]) {
    println!("| {work} | {:.2} | {:.0} | {:.0}x |", ours * 1e6, peer * 1e6, peer / ours);
}
