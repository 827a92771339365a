//! Making one level: walls, then pieces, then costs. And trying a recipe out before it is used.

use std::cmp::Reverse;

use super::board::Board;
use super::place::{self, Crowding};
use super::plan::{Layout, Plan, Quota};
use super::puzzle::{Patience, Search};
use super::refine::Failure;
use super::settings::{Algorithm, Placement, RecipeError, Setting, Symmetry, share_of};
use super::{maze, open};
use crate::level::{Draft, Label, Level, Tile};
use crate::rng::Rng;
use crate::words::{counted, list};

/// A refined level is generated afresh so many times before one that falls short of a preference
/// will do.
const STRICT_ATTEMPTS: usize = 8;

impl Plan {
    pub fn level(&self, seed: u64, index: u64, labels_braid: bool) -> Result<Level, RecipeError> {
        let rng = &mut Rng::new(seed, index);
        let quota = self.quota(rng);
        let is_labelled = labels_braid && quota.algorithm.is_maze();
        let braid = is_labelled.then(|| share_of(1_000, quota.braid) as u16);
        if self.is_refined || !self.mechanics.is_empty() {
            let mut level = match self.is_refined {
                true => self.refined_level(&quota, rng)?,
                false => self.level_with_mechanics(&quota, Patience::FULL, rng)?,
            };
            level.labels_mut().index = Some(index);
            level.labels_mut().braid = braid;
            return Ok(level);
        }
        let mut draft = if self.is_a_shuffle(&quota) {
            self.shuffled(&quota, rng)
        } else {
            let mut attempts = (0..self.most_attempts()).map(Crowding::of_attempt);
            let built = attempts.find_map(|crowding| self.attempt(&quota, crowding, rng));
            built.ok_or_else(|| self.placement_error(&quota))?
        };
        draft.labels.index = Some(index);
        draft.labels.braid = braid;
        self.finish(draft, &quota)
    }

    #[inline(always)]
    fn finish(&self, mut draft: Draft, quota: &Quota) -> Result<Level, RecipeError> {
        draft.closed_door = self.closed_door;
        draft.labels.algorithm = Some(Label::builtin(quota.algorithm.name()));
        draft.build().map_err(|invalid| RecipeError::of(Setting::Template, invalid))
    }

    fn level_with_mechanics(
        &self,
        quota: &Quota,
        patience: Patience,
        rng: &mut Rng,
    ) -> Result<Level, RecipeError> {
        let mut search = Search::new(self, rng);
        for attempt in 0..patience.layouts {
            if search.is_out_of(patience) {
                break;
            }
            let Some(draft) = self.attempt(quota, Crowding::of_attempt(attempt), rng) else {
                continue;
            };
            if let Some(level) = search.run(self.finish(draft, quota)?, quota, rng) {
                return Ok(level);
            }
        }
        Err(search.error(quota).unwrap_or_else(|| self.placement_error(quota)))
    }

    fn refined_level(&self, quota: &Quota, rng: &mut Rng) -> Result<Level, RecipeError> {
        let mut furthest = Failure::Placing;
        let strict_attempts = STRICT_ATTEMPTS.min(self.most_attempts() / 32);
        for attempt in 0..self.most_attempts() {
            match self.refined_attempt(quota, attempt, attempt < strict_attempts, rng) {
                Ok(level) => return Ok(level),
                Err(failure) => furthest = furthest.max(failure),
            }
        }
        Err(self.refinement_error(quota, furthest))
    }

    /// A search takes long to fail, so the trial ends as soon as the successes fall behind.
    fn trial_run_refined(
        &self,
        quota: &Quota,
        successes: usize,
        rng: &mut Rng,
    ) -> Result<(), RecipeError> {
        let (mut succeeded, mut attempt, mut furthest) = (0, 0, Failure::Placing);
        let patience = self.most_attempts() / 50;
        while succeeded < successes {
            match self.refined_attempt(quota, attempt, false, rng) {
                Ok(_) => succeeded += 1,
                Err(failure) => furthest = furthest.max(failure),
            }
            attempt += 1;
            // To fail in placing costs little, and may take a whole cycle of crowding to get past.
            let allowed =
                if furthest == Failure::Placing { Crowding::CYCLE } else { patience.max(2) };
            if succeeded < successes && attempt >= allowed * (succeeded + 1) {
                return Err(self.refinement_error(quota, furthest));
            }
        }
        Ok(())
    }

    fn refined_attempt(
        &self,
        quota: &Quota,
        attempt: usize,
        is_strict: bool,
        rng: &mut Rng,
    ) -> Result<Level, Failure> {
        // A tight level's hazards come later, and need its pieces far apart.
        let to_place = if self.tight { Quota { traps: 0, enemies: 0, ..*quota } } else { *quota };
        let crowding =
            Crowding::of_attempt(if self.tight && quota.gates == 0 { 0 } else { attempt });
        let draft = self.attempt(&to_place, crowding, rng).ok_or(Failure::Placing)?;
        let level = self.finish(draft, quota).map_err(|_| Failure::Placing)?;
        self.refine(level, quota, is_strict, rng)
    }

    /// Refuses a recipe whose hardest quotas succeed too seldom to count on.
    ///
    /// To pass, six attempts must succeed in a tenth of those that a level gets, which leaves a
    /// level no real chance to fail. Larger grids have more room and less time, so one success will
    /// do, and the very largest are left to their first level.
    pub fn trial_run(&self) -> Result<(), RecipeError> {
        let canvas = &self.canvas;
        if !self.mechanics.is_empty() {
            let rng = &mut Rng::new(0, 0);
            let mut hardest = self.layouts.iter().flat_map(|layout| {
                let fullest = self.fullest(layout);
                [fullest, Quota { walls: layout.walls.low, ..fullest }]
            });
            return hardest.try_for_each(|quota| {
                self.level_with_mechanics(&quota, Patience::TRIAL, rng).map(drop)
            });
        }
        let has_bars = self.layouts.iter().any(|layout| layout.algorithm == Algorithm::Bars);
        let may_fail =
            self.solvable || has_bars || canvas.has_template || canvas.symmetry != Symmetry::None;
        let successes = match canvas.size.squares() {
            ..=0x4000 if may_fail => 6,
            ..=0x10_0000 if may_fail => 1,
            _ => return Ok(()),
        };
        let mut rng = Rng::new(0, 0);
        for quota in self.layouts.iter().flat_map(|layout| self.hardest_quotas(layout)) {
            if self.is_refined {
                self.trial_run_refined(&quota, successes, &mut rng)?;
                continue;
            }
            let attempts =
                (0..(self.most_attempts() / 10).max(Crowding::CYCLE)).map(Crowding::of_attempt);
            let mut built =
                attempts.filter_map(|crowding| self.attempt(&quota, crowding, &mut rng));
            built.nth(successes - 1).ok_or_else(|| self.placement_error(&quota))?;
        }
        Ok(())
    }

    /// Many walls leave little room, and few walls leave little to set gates in.
    fn hardest_quotas(&self, layout: &Layout) -> Vec<Quota> {
        let fullest = self.fullest(layout);
        let barest = Quota { walls: layout.walls.low, ..fullest };
        let mut hardest = vec![fullest];
        if barest.walls < fullest.walls {
            hardest.push(barest);
        }
        if self.tight {
            // Few keys make a short route, which few hazards and gates can lengthen.
            for gates in self.gates.low..=self.gates.high {
                hardest.push(Quota { keys: self.keys.low.max(gates), gates, ..barest });
            }
        }
        hardest
    }

    fn most_attempts(&self) -> usize {
        let (work, most) = if self.is_refined { (1 << 20, 400) } else { (1 << 26, 4096) };
        (work / self.canvas.size.squares()).clamp(Crowding::CYCLE, most)
    }

    fn refinement_error(&self, quota: &Quota, failure: Failure) -> RecipeError {
        let drawn = &self.canvas.drawn;
        let (setting, problem) = match failure {
            Failure::Placing | Failure::Preferences => return self.placement_error(quota),
            Failure::Floor if self.canvas.has_template => (
                Setting::Template,
                "leaves floor that nobody can reach; open a way to it, draw it as wall".into(),
            ),
            Failure::Floor => {
                (Setting::Size, "leaves floor that nobody can reach; use a larger size".into())
            }
            Failure::Gates => (
                if drawn.count(Setting::Gates) > 0 { Setting::Template } else { Setting::Gates },
                format!(
                    "cannot make every gate lengthen the route with {} and {}; ask for fewer gates \
                     or more keys",
                    counted(quota.gates + drawn.count(Setting::Gates), "gate"),
                    counted(quota.keys + drawn.keys.len(), "key"),
                ),
            ),
            Failure::DrawnHazards => (
                Setting::Template,
                "cannot make every drawn hazard lengthen the route; draw fewer".into(),
            ),
            Failure::Hazards(Reverse(found)) => (
                if quota.traps >= quota.enemies { Setting::Traps } else { Setting::Enemies },
                format!(
                    "is sure of only {} where a hazard lengthens the route, and needs {}; ask for \
                     fewer traps and enemies or more keys",
                    counted(found, "place"),
                    quota.traps + quota.enemies,
                ),
            ),
        };
        let (algorithm, size) = (quota.algorithm, self.canvas.size);
        RecipeError::of(setting, format!("{algorithm} at {size} {problem}, or turn tight off"))
    }

    fn placement_error(&self, quota: &Quota) -> RecipeError {
        let (algorithm, size) = (quota.algorithm, self.canvas.size);
        let amounts = list(quota.amounts().iter().map(|(name, count)| format!("{name} = {count}")));
        let (setting, fix) = if quota.gates > 0 && algorithm.counts_walls() {
            (
                Setting::Gates,
                "ask for fewer gates or hazards, enough walls to set gates in, or a larger size",
            )
        } else if quota.gates > 0 {
            (Setting::Gates, "ask for fewer gates or hazards, or a larger size")
        } else if self.canvas.has_template {
            (
                Setting::Template,
                "see that a way to each drawn key and the door is left, or lower an amount",
            )
        } else if algorithm == Algorithm::Bars {
            (Setting::Walls, "ask for fewer walls, or use a larger size")
        } else if self.solvable {
            (Setting::EnsureSolvable, "lower an amount, or use a larger size")
        } else {
            (Setting::Symmetry, "ask for fewer walls, or use a larger size")
        };
        let kind = if self.solvable { "solvable level" } else { "level" };
        let with = if amounts.is_empty() { amounts } else { format!(" with {amounts} to place") };
        RecipeError::of(setting, format!("{algorithm} at {size} finds no {kind}{with}; {fix}"))
    }

    fn is_placed_at_random(&self) -> bool {
        !self.solvable && self.placement == Placement::RANDOM
    }

    /// Whether every arrangement of the quota's tiles over the grid will do.
    fn is_a_shuffle(&self, quota: &Quota) -> bool {
        let canvas = &self.canvas;
        let is_blank =
            canvas.open_count == canvas.size.squares() && canvas.symmetry == Symmetry::None;
        quota.algorithm == Algorithm::Scatter
            && quota.terrain == 0
            && is_blank
            && self.is_placed_at_random()
    }

    #[inline]
    fn shuffled(&self, quota: &Quota, rng: &mut Rng) -> Draft {
        let [start, door, keys, traps, enemies] = self.pieces(quota);
        let counts = [(Tile::Wall, quota.walls), start, door, keys, traps, enemies];
        Draft::from_tiles(
            self.canvas.size,
            open::shuffled_tiles(self.canvas.size.squares(), &counts, rng),
        )
    }

    fn attempt(&self, quota: &Quota, crowding: Crowding, rng: &mut Rng) -> Option<Draft> {
        let mut board = self.walls(quota, crowding, rng)?;
        if self.is_placed_at_random() {
            for (tile, count) in self.pieces(quota) {
                if !board.sprinkle(tile, count, |_| true, rng) {
                    return None;
                }
            }
        } else {
            board = place::place_pieces(self, quota, board, crowding, rng)?;
        }
        let costs = place::terrain(&board, quota.terrain, self.terrain_cost, rng)?;
        Some(Draft { costs, ..board.into_draft() })
    }

    /// The walls. Where pieces must be reachable, placing them may add some or finish the braid.
    fn walls(&self, quota: &Quota, crowding: Crowding, rng: &mut Rng) -> Option<Board<'_>> {
        let canvas = &self.canvas;
        let mut board = match quota.algorithm {
            Algorithm::Scatter => return self.scattered(quota, crowding, rng),
            Algorithm::Caves => return open::caves(canvas, quota.walls, rng),
            Algorithm::Drunkard => return open::drunkard(canvas, quota.walls, rng),
            Algorithm::Bars => return open::bars(canvas, quota.walls, rng),
            Algorithm::Halls => open::halls(canvas, quota.gates == 0, rng),
            Algorithm::Rooms => open::rooms(canvas, quota.gates == 0, rng),
            Algorithm::Chambers => open::chambers(canvas, quota.gates == 0, rng),
            maze => {
                let mut board = maze::generate(canvas, &self.lattice, maze, rng);
                if canvas.has_template {
                    open::connect(&mut board, rng);
                }
                if quota.gates == 0 {
                    maze::braid(&mut board, &self.lattice, quota.braid, rng);
                }
                board
            }
        };
        if self.tight && canvas.drawn.has_hazards() {
            // A hazard that faces a wall is in the way of nothing.
            let is_by_a_hazard =
                |at| canvas.sides(at).iter().any(|&side| canvas.tiles[side].is_hazard());
            for &square in &board.list(is_by_a_hazard) {
                board.paint(square as usize, Tile::Floor);
            }
            open::connect(&mut board, rng);
        }
        if canvas.has_template || !quota.algorithm.is_maze() {
            open::floor::widen(&mut board, self.floor_needed(quota), rng);
        }
        Some(board)
    }

    /// A solvable level gets at first only as many walls as leave its floor in one large region,
    /// and keeps some back to set gates in. The rest are placed once its route is known. A tight
    /// level gets them all at once, with its floor connected.
    fn scattered(&self, quota: &Quota, crowding: Crowding, rng: &mut Rng) -> Option<Board<'_>> {
        let mut board = Board::cleared(&self.canvas);
        let mut walls = quota.walls;
        if self.tight {
            open::scatter(&mut board, walls, |_| true, rng);
            open::connect(&mut board, rng);
            return if open::floor::settle(&mut board, walls, rng) { Some(board) } else { None };
        }
        if self.solvable {
            let (open, gates) = (self.canvas.open_count, quota.gates);
            walls = walls.saturating_sub(gates * (2 + open / 64)).min(open / 3);
            walls = crowding.shrink(walls);
            walls -= walls % self.canvas.symmetry.copies();
        }
        if open::scatter(&mut board, walls, |_| true, rng) { Some(board) } else { None }
    }
}
