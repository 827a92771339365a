//! Making one level: walls, then things, then costs. And trying a recipe out before it is used.

use std::cmp::Reverse;

use super::board::Board;
use super::place::{self, Squeeze};
use super::plan::{Layout, Plan, Quota};
use super::refine::Unmet;
use super::settings::{Algorithm, Placement, RecipeError, Setting, Symmetry, share_of};
use super::{maze, open};
use crate::level::{Draft, Label, Level, Tile};
use crate::rng::Rng;
use crate::words::{counted, list};

/// A refined level is laid afresh so many times before one that falls short of a wish will do.
const CHOOSY_ATTEMPTS: usize = 8;

impl Plan {
    pub fn level(&self, seed: u64, index: u64) -> Result<Level, RecipeError> {
        let rng = &mut Rng::new(seed, index);
        let quota = self.quota(rng);
        if self.is_refined {
            let mut level = self.refined_level(&quota, rng)?;
            level.labels_mut().index = Some(index);
            return Ok(level);
        }
        let mut draft = if self.is_a_shuffle(&quota) {
            self.shuffled(&quota, rng)
        } else {
            let mut attempts = (0..self.most_attempts()).map(Squeeze::of_attempt);
            let built = attempts.find_map(|squeeze| self.attempt(&quota, squeeze, rng));
            built.ok_or_else(|| self.unmet(&quota))?
        };
        draft.labels.index = Some(index);
        self.finish(draft, &quota)
    }

    /// The braid that a level draws, in thousandths, if it is a maze.
    #[inline]
    pub fn braid_of(&self, seed: u64, index: u64) -> Option<u16> {
        if self.layouts.iter().all(|layout| !layout.algorithm.is_maze()) {
            return None;
        }
        let quota = self.quota(&mut Rng::new(seed, index));
        quota.algorithm.is_maze().then(|| share_of(1_000, quota.braid) as u16)
    }

    #[inline]
    fn finish(&self, mut draft: Draft, quota: &Quota) -> Result<Level, RecipeError> {
        draft.closed_door = self.closed_door;
        draft.labels.algorithm = Some(Label::builtin(quota.algorithm.name()));
        draft.build().map_err(|invalid| RecipeError::of(Setting::Template, invalid))
    }

    fn refined_level(&self, quota: &Quota, rng: &mut Rng) -> Result<Level, RecipeError> {
        let (mut furthest, choosy) =
            (Unmet::Laying, CHOOSY_ATTEMPTS.min(self.most_attempts() / 32));
        for attempt in 0..self.most_attempts() {
            match self.refined_attempt(quota, attempt, attempt < choosy, rng) {
                Ok(level) => return Ok(level),
                Err(unmet) => furthest = furthest.max(unmet),
            }
        }
        Err(self.not_refined(quota, furthest))
    }

    /// A search takes long to fail, so the trial ends as soon as the successes fall behind.
    fn try_out_refined(
        &self,
        quota: &Quota,
        successes: usize,
        rng: &mut Rng,
    ) -> Result<(), RecipeError> {
        let (mut succeeded, mut attempt, mut furthest) = (0, 0, Unmet::Laying);
        let patience = self.most_attempts() / 50;
        while succeeded < successes {
            match self.refined_attempt(quota, attempt, false, rng) {
                Ok(_) => succeeded += 1,
                Err(unmet) => furthest = furthest.max(unmet),
            }
            attempt += 1;
            // To fail in laying costs little, and may take a whole cycle of squeezes to get past.
            let allowed = if furthest == Unmet::Laying { Squeeze::CYCLE } else { patience.max(2) };
            if succeeded < successes && attempt >= allowed * (succeeded + 1) {
                return Err(self.not_refined(quota, furthest));
            }
        }
        Ok(())
    }

    fn refined_attempt(
        &self,
        quota: &Quota,
        attempt: usize,
        is_choosy: bool,
        rng: &mut Rng,
    ) -> Result<Level, Unmet> {
        // A tight level's hazards come later, and need its things far apart.
        let to_lay = if self.tight { Quota { traps: 0, enemies: 0, ..*quota } } else { *quota };
        let squeeze = Squeeze::of_attempt(if self.tight && quota.gates == 0 { 0 } else { attempt });
        let draft = self.attempt(&to_lay, squeeze, rng).ok_or(Unmet::Laying)?;
        let level = self.finish(draft, quota).map_err(|_| Unmet::Laying)?;
        self.refine(level, quota, is_choosy, rng)
    }

    /// Refuses a recipe whose hardest quotas succeed too seldom to count on.
    ///
    /// To pass, six attempts must succeed in a tenth of those that a level gets, which leaves a
    /// level no real chance to fail. Larger grids have more room and less time, so one success will
    /// do, and the very largest are left to their first level.
    pub fn try_out(&self) -> Result<(), RecipeError> {
        let canvas = &self.canvas;
        let may_fail = self.solvable || canvas.has_template || canvas.symmetry != Symmetry::None;
        let successes = match canvas.size.squares() {
            ..=0x4000 if may_fail => 6,
            ..=0x10_0000 if may_fail => 1,
            _ => return Ok(()),
        };
        let mut rng = Rng::new(0, 0);
        for quota in self.layouts.iter().flat_map(|layout| self.hardest_quotas(layout)) {
            if self.is_refined {
                self.try_out_refined(&quota, successes, &mut rng)?;
                continue;
            }
            let attempts =
                (0..(self.most_attempts() / 10).max(Squeeze::CYCLE)).map(Squeeze::of_attempt);
            let mut built = attempts.filter_map(|squeeze| self.attempt(&quota, squeeze, &mut rng));
            built.nth(successes - 1).ok_or_else(|| self.unmet(&quota))?;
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
        (work / self.canvas.size.squares()).clamp(Squeeze::CYCLE, most)
    }

    fn not_refined(&self, quota: &Quota, unmet: Unmet) -> RecipeError {
        let drawn = &self.canvas.drawn;
        let (setting, problem) = match unmet {
            Unmet::Laying | Unmet::Wishes => return self.unmet(quota),
            Unmet::Floor if self.canvas.has_template => (
                Setting::Template,
                "leaves floor that nobody can reach; open a way to it, draw it as wall".into(),
            ),
            Unmet::Floor => {
                (Setting::Size, "leaves floor that nobody can reach; use a larger size".into())
            }
            Unmet::Gates => (
                if drawn.count(Setting::Gates) > 0 { Setting::Template } else { Setting::Gates },
                format!(
                    "cannot make every gate lengthen the route with {} and {}; ask for fewer gates \
                     or more keys",
                    counted(quota.gates + drawn.count(Setting::Gates), "gate"),
                    counted(quota.keys + drawn.keys.len(), "key"),
                ),
            ),
            Unmet::DrawnHazards => (
                Setting::Template,
                "cannot make every drawn hazard lengthen the route; draw fewer".into(),
            ),
            Unmet::Hazards(Reverse(found)) => (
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

    fn unmet(&self, quota: &Quota) -> RecipeError {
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
        } else if self.solvable {
            (Setting::EnsureSolvable, "lower an amount, or use a larger size")
        } else {
            (Setting::Symmetry, "ask for fewer walls, or use a larger size")
        };
        let kind = if self.solvable { "solvable level" } else { "level" };
        let with = if amounts.is_empty() { amounts } else { format!(" with {amounts} to lay") };
        RecipeError::of(setting, format!("{algorithm} at {size} finds no {kind}{with}; {fix}"))
    }

    fn is_left_to_chance(&self) -> bool {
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
            && self.is_left_to_chance()
    }

    #[inline]
    fn shuffled(&self, quota: &Quota, rng: &mut Rng) -> Draft {
        let [start, door, keys, traps, enemies] = self.things(quota);
        let counts = [(Tile::Wall, quota.walls), start, door, keys, traps, enemies];
        Draft::from_tiles(self.canvas.size, open::deal(self.canvas.size.squares(), &counts, rng))
    }

    fn attempt(&self, quota: &Quota, squeeze: Squeeze, rng: &mut Rng) -> Option<Draft> {
        let mut board = self.walls(quota, squeeze, rng)?;
        if self.is_left_to_chance() {
            for (tile, count) in self.things(quota) {
                if !board.sprinkle(tile, count, |_| true, rng) {
                    return None;
                }
            }
        } else {
            board = place::with_intent(self, quota, board, squeeze, rng)?;
        }
        let costs = place::terrain(&board, quota.terrain, self.terrain_cost, rng)?;
        Some(Draft { costs, ..board.into_draft() })
    }

    /// The walls. Where things must be reachable, placing them may add some or finish the braid.
    fn walls(&self, quota: &Quota, squeeze: Squeeze, rng: &mut Rng) -> Option<Board<'_>> {
        let canvas = &self.canvas;
        let mut board = match quota.algorithm {
            Algorithm::Scatter => return self.scattered(quota, squeeze, rng),
            Algorithm::Caves => return open::caves(canvas, quota.walls, rng),
            Algorithm::Drunkard => return open::drunkard(canvas, quota.walls, rng),
            Algorithm::Rooms => open::rooms(canvas, quota.gates == 0, rng),
            Algorithm::Chambers => open::chambers(canvas, quota.gates == 0, rng),
            maze => {
                let mut board = maze::lay(canvas, &self.lattice, maze, rng);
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
        if canvas.has_template || matches!(quota.algorithm, Algorithm::Rooms | Algorithm::Chambers)
        {
            open::floor::widen(&mut board, self.floor_needed(quota), rng);
        }
        Some(board)
    }

    /// A solvable level gets at first only as many walls as leave its floor in one large piece, and
    /// keeps some back to set gates in. The rest are laid once its way is known. A tight level
    /// gets them all at once, with its floor in one piece.
    fn scattered(&self, quota: &Quota, squeeze: Squeeze, rng: &mut Rng) -> Option<Board<'_>> {
        let (mut board, mut walls) = (Board::cleared(&self.canvas), quota.walls);
        if self.tight {
            open::scatter(&mut board, walls, |_| true, rng);
            open::connect(&mut board, rng);
            return if open::floor::settle(&mut board, walls, rng) { Some(board) } else { None };
        }
        if self.solvable {
            let (open, gates) = (self.canvas.open_count, quota.gates);
            walls = walls.saturating_sub(gates * (2 + open / 64)).min(open / 3);
            walls = squeeze.shrink(walls);
            walls -= walls % self.canvas.symmetry.copies();
        }
        if open::scatter(&mut board, walls, |_| true, rng) { Some(board) } else { None }
    }
}
