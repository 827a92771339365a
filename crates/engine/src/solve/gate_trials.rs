//! What becomes of a plain level's fewest steps with floor, or a wall, in the place of one gate.

use super::gate_graph::{self, GateGraph, GateSet};
use super::kernel_distances::{BitboardDistances, WideDistances};
use super::queue_distances::QueueDistances;
use super::{KeyOrders, Objective, Problem, Solver};
use crate::grid::{Bitboard, Kernel, Targets, Wideboard};
use crate::level::{Tile, TileSet};

/// A level's key orders and the trials of its gates, which share their floods if the gates are few.
pub(crate) struct GateTrials<'a> {
    problem: &'a Problem<'a>,
    graph: Option<Graph>,
}

enum Graph {
    Narrow(GateGraph<i16>),
    Wide(GateGraph<u64>),
}

impl Graph {
    fn of(problem: &Problem) -> Option<Self> {
        let (nodes, size) = (&gate_graph::nodes(problem)?, problem.level.size());
        Some(if Bitboard::holds(size) && nodes.len() <= Targets::MOST {
            let mut distances = BitboardDistances::new(Kernel::best(), problem);
            Self::Narrow(GateGraph::new(problem, nodes, |legs| distances.link(nodes, legs)))
        } else if Wideboard::holds(size) {
            let mut distances = WideDistances::new(Kernel::best(), problem);
            Self::Narrow(GateGraph::new(problem, nodes, |legs| distances.link(nodes, legs)))
        } else {
            let mut distances = QueueDistances::new(problem, Objective::Shortest);
            Self::Wide(GateGraph::new(problem, nodes, |legs| distances.link(nodes, legs)))
        })
    }

    fn orders(&self, floors: GateSet, walls: GateSet) -> Option<KeyOrders> {
        match self {
            Self::Narrow(graph) => graph.orders(floors, walls).map(KeyOrders::from),
            Self::Wide(graph) => graph.orders(floors, walls).map(KeyOrders::from),
        }
    }
}

impl<'a> GateTrials<'a> {
    /// For winning a level from its start.
    pub fn new(problem: &'a Problem<'a>) -> Self {
        Self { problem, graph: Graph::of(problem) }
    }

    /// Those of the level as it is, if it can be won.
    pub fn key_orders(&self) -> Option<KeyOrders> {
        match &self.graph {
            Some(graph) => graph.orders(0, 0),
            None => Solver::new().key_orders(self.problem),
        }
    }

    /// The fewest steps with floor or a wall in the place of one `gate`, counted in reading order.
    pub fn steps(&self, gate: usize, tile: Tile) -> Option<u64> {
        let level = self.problem.level;
        let Some(graph) = &self.graph else {
            let pos = level.find(TileSet::GATES).nth(gate)?;
            return Solver::new().steps(&level.with_tiles(&[pos], tile)?);
        };
        let (floors, walls) = if tile == Tile::Wall { (0, 1 << gate) } else { (1 << gate, 0) };
        Some(graph.orders(floors, walls)?.least_to_go(0, level.keys().len()))
    }
}

#[cfg(test)]
mod tests {
    use oracle::Oracle;

    use super::*;
    use crate::level::Level;
    use crate::rng::Rng;

    #[test]
    fn each_trial_agrees_with_the_oracle_on_the_changed_level() {
        let (mut changed, rng) = (0, &mut Rng::new(1, 0));
        for _ in 0..800 {
            let (width, height) = rng.pick(&[(6, 4), (32, 2), (33, 3), (66, 3)]).unwrap();
            let mut tiles = vec![b'.'; width * height];
            let gates = rng.pick(&["R", "RRG", "RGBYP", "RRRRRRRR"]).unwrap();
            let pieces =
                ["SD", rng.pick(&["", "r", "rgK", "rgbyp"]).unwrap(), gates, "######"].concat();
            tiles[..pieces.len()].copy_from_slice(pieces.as_bytes());
            rng.shuffle(&mut tiles);
            let rows = tiles.chunks(width).map(|row| String::from_utf8_lossy(row) + "\n");
            let level: Level = String::from_iter(rows).parse().unwrap();
            let problem = Problem::of(&level).unwrap();
            let trials = GateTrials::new(&problem);
            let steps = trials.key_orders().map(|it| it.least_to_go(0, level.keys().len()));
            assert_eq!(steps, Oracle::new(&level.to_string()).steps(), "\n{level}");
            for (gate, pos) in level.find(TileSet::GATES).enumerate() {
                for tile in [Tile::Floor, Tile::Wall] {
                    let text = level.with_tiles(&[pos], tile).unwrap().to_string();
                    let expected = Oracle::new(&text).steps();
                    assert_eq!(trials.steps(gate, tile), expected, "{tile} at {pos}\n{level}");
                    changed += usize::from(expected != steps);
                }
            }
        }
        assert!(changed > 100, "{changed}");
    }
}
