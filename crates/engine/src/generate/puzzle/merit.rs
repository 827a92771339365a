//! How good a puzzle a level with mechanics is.
//!
//! It goes by figures that have one right value, so no change to the solver can move a seed's level.

use std::borrow::Cow;

use crate::generate::board::Board;
use crate::generate::canvas::Canvas;
use crate::grid::Pos;
use crate::level::{Level, Mechanic, Mechanics, Move, Route, Tile, TileSet};
use crate::measure::Walk;
use crate::solve::{Census, ShortestRoutes, Solver, StateGraph, StepCount};

/// A candidate with more states is dropped: it would be slow to search, and too much to think through.
const MOST_STATES: usize = 250_000;

/// In hundredths of a bit, like surprise.
pub type Merit = i64;

/// Work is counted in states, and a candidate takes so much besides its own.
const WORK_OF_A_CANDIDATE: usize = 40;

const UNSOLVABLE: Merit = 12_000;
/// The doomed share past which more earns nothing, in thousandths, and what that much earns.
const ENOUGH_DOOMED: u64 = 330;
const FOR_DOOMED: Merit = 1_200;
/// Each doubling of the best routes past two costs this.
const FOR_TWICE_THE_ROUTES: Merit = 350;
/// The change in par past which a mechanic earns nothing more, and what each step of it earns.
const ENOUGH_EFFECT: u64 = 6;
const FOR_A_STEP_OF_EFFECT: Merit = 60;
const FOR_AN_IDLE_MECHANIC: Merit = 600;
const FOR_A_SQUARE_OUT_OF_REACH: Merit = 120;
/// A zigzag of slides is dull from so many moves on.
const STAIRCASE: usize = 4;
const FOR_A_STAIR: Merit = 200;
const FOR_A_SIDE_OF_SHORE: Merit = 14;
const FOR_A_LONE_SQUARE_OF_ICE: Merit = 200;

/// What the states of a solvable level show.
#[derive(Debug, Clone)]
pub struct Solved {
    pub steps: u64,
    /// In thousandths.
    pub doomed: u64,
    pub route: Route,
    /// The squares that nobody can get to. Ice need only be joined to the rest.
    pub out_of_reach: usize,
    /// Whether each of its mechanics changes par.
    pub is_puzzle: bool,
}

/// What a level is judged against, and the work that judging has taken so far.
pub struct Judge<'a> {
    pub canvas: &'a Canvas,
    /// The surprise that earns the most merit, in hundredths of a bit. No merit is greater.
    pub aim: Merit,
    /// In states.
    pub work: usize,
}

impl Judge<'_> {
    /// The merit of `level`, and if it is solvable, its figures. `None` if that is less than `least`, or
    /// the level has too many states. Each step can only lower the merit, and the cheapest come first.
    pub fn appraise(&mut self, level: &Level, least: Merit) -> Option<(Merit, Option<Solved>)> {
        let mut merit = self.aim;
        let mut lose = |loss: Merit| {
            merit -= loss;
            (merit >= least).then_some(merit)
        };
        let has_ice = level.mechanics().has(Mechanic::Ice);
        self.work += WORK_OF_A_CANDIDATE;
        lose(if has_ice { raggedness(level) } else { 0 })?;

        let mut graph = StateGraph::as_drawn(Cow::Borrowed(level), MOST_STATES);
        let found = ShortestRoutes::search(&mut graph, level.player());
        let (count, best) = found.inspect_err(|_| self.work += MOST_STATES).ok()?;
        self.work += work_of(count);
        let (Some(steps), Some(best)) = (count.steps, best) else {
            // The more of an unsolvable level is open, the nearer it is to a solvable one.
            return Some((lose(UNSOLVABLE - 40 * count.met.min(100) as Merit)?, None));
        };
        let Walk { routes, surprise } = Walk::of_graph(&graph, &best);
        lose((self.aim - surprise as Merit).max(0))?;
        lose(FOR_TWICE_THE_ROUTES * Merit::from((routes - 1).max(1).ilog2()))?;
        let (route, _) = best.route(&graph);
        lose(if has_ice { FOR_A_STAIR * stairs(route.moves()) as Merit } else { 0 })?;

        let census = Census::of(&mut graph).inspect_err(|_| self.work += MOST_STATES).ok()?;
        self.work += census.states as usize - count.nearer / 2;
        let doomed = census.doomed_thousandths();
        // Patrols kill at once or not at all.
        if level.mechanics() != Mechanics::NONE.with(Mechanic::Patrols) {
            lose(
                FOR_DOOMED * ENOUGH_DOOMED.saturating_sub(doomed) as Merit / ENOUGH_DOOMED as Merit,
            )?;
        }
        let out_of_reach = out_of_reach(&graph, self.canvas);
        lose(FOR_A_SQUARE_OUT_OF_REACH * out_of_reach as Merit)?;

        let mut is_puzzle = true;
        for mechanic in level.mechanics().iter() {
            let without = level.with_tiles(&level.squares_of(mechanic), Tile::Floor)?;
            let effect = self.steps(&without)?.map_or(ENOUGH_EFFECT, |par| par.abs_diff(steps));
            is_puzzle &= effect > 0;
            lose(FOR_A_STEP_OF_EFFECT * ENOUGH_EFFECT.saturating_sub(effect) as Merit)?;
            lose(if effect == 0 { FOR_AN_IDLE_MECHANIC } else { 0 })?;
        }
        Some((lose(0)?, Some(Solved { steps, doomed, route, out_of_reach, is_puzzle })))
    }

    /// Whether the piece at `pos` could be floor with the same par, and no fewer states doomed.
    pub fn is_idle(&mut self, level: &Level, solved: &Solved, pos: Pos) -> bool {
        let Some(without) = level.with_tiles(&[pos], Tile::Floor) else { return true };
        if self.steps(&without).is_some_and(|steps| steps != Some(solved.steps)) {
            return false;
        }
        solved.doomed == 0 || self.doomed(&without).is_none_or(|doomed| doomed >= solved.doomed)
    }

    /// The par of `level`, unless that takes too many states to find.
    fn steps(&mut self, level: &Level) -> Option<Option<u64>> {
        if level.is_plain() {
            return Some(Solver::new().steps(level));
        }
        let count = StepCount::of(level, MOST_STATES);
        self.work += count.map_or(MOST_STATES, work_of);
        Some(count.ok()?.steps)
    }

    /// The doomed share of a solvable `level`, in thousandths.
    fn doomed(&mut self, level: &Level) -> Option<u64> {
        if level.is_plain() {
            return Some(0);
        }
        let census = Census::of(&mut StateGraph::as_drawn(Cow::Borrowed(level), MOST_STATES));
        self.work += census.map_or(MOST_STATES, |census| census.states as usize);
        Some(census.ok()?.doomed_thousandths())
    }
}

fn work_of(count: StepCount) -> usize {
    if count.steps.is_some() { count.nearer } else { count.met }
}

fn out_of_reach(graph: &StateGraph, canvas: &Canvas) -> usize {
    let level = graph.level();
    let entered = graph.squares_entered();
    let is_due = |tile: Tile| !tile.is_obstacle() && !tile.is_mover() && tile != Tile::Ice;
    let missed = level
        .tiles()
        .iter()
        .zip(&entered)
        .filter(|&(&tile, &is_entered)| is_due(tile) && !is_entered);
    if !level.mechanics().has(Mechanic::Ice) {
        return missed.count();
    }
    let board = Board::of(level, canvas);
    let joined =
        board.reached(canvas.square_at(level.start()), TileSet::OBSTACLES.with(Tile::Door));
    let sealed = board
        .tiles
        .iter()
        .zip(&joined)
        .filter(|&(&tile, &is_joined)| tile == Tile::Ice && !is_joined);
    missed.count() + sealed.count()
}

/// The moves by which zigzags between two directions go on too long.
fn stairs(moves: &[Move]) -> usize {
    let zigzags =
        |run: &&[Move]| (2..run.len()).all(|at| run[at] == run[at - 2] && run[at] != run[at - 1]);
    moves.windows(STAIRCASE + 1).filter(zigzags).count()
}

/// Ice reads best as a lake with a short shore, which may be as long as the grid is round.
fn raggedness(level: &Level) -> Merit {
    let size = level.size();
    let mut shore = 0;
    let mut lone = 0;
    for pos in level.as_draft().squares(|tile| tile == Tile::Ice) {
        let beside = |tile| size.neighbours(pos).filter(|&side| level.tile(side) == tile).count();
        shore += beside(Tile::Floor);
        lone += usize::from(beside(Tile::Ice) == 0 && beside(Tile::Floor) > 0);
    }
    let excess = shore.saturating_sub(usize::from(size.width().max(size.height())));
    FOR_A_SIDE_OF_SHORE * excess as Merit + FOR_A_LONE_SQUARE_OF_ICE * lone as Merit
}
