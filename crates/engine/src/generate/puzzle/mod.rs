//! Making a level with mechanics. Placed at random they do nothing, or block the way, so a search
//! moves walls and pieces about until the level is a puzzle, and then takes out what is idle.

mod merit;

use merit::{Judge, Merit, Solved};

use super::mutate::PieceChange;
use super::plan::{Plan, Quota};
use super::settings::{RecipeError, Setting};
use crate::grid::Pos;
use crate::level::{Level, Mechanic, Tile};
use crate::rng::Rng;
use crate::words::list;

/// The surprise to aim for is drawn from this range, in hundredths of a bit.
const AIMS: (usize, usize) = (1_500, 2_800);

/// Work is counted in states. One search may take so much for each square, up to a most, and gets a
/// few candidates however large they are.
const WORK_FOR_A_SQUARE: usize = 1_500;
const MOST_WORK: usize = 85_000;
const WORK_OF_A_CHANGE: usize = 4;
const LEAST_CANDIDATES: usize = 24;

/// The most merit that a change may lose and still be kept. It falls to nothing as the work runs out.
const SLACK: usize = 250;
/// The places to try for each piece when it is first put down, and for the idle pieces of a level.
const TRIES_TO_PLACE: usize = 24;
const TRIES_TO_TIGHTEN: usize = 40;
/// The changes that one mutation tries, as many of them would bring a flaw.
const TRIES_TO_MUTATE: usize = 8;

/// A level, and what is known of it.
struct Candidate {
    level: Level,
    merit: Merit,
    solved: Option<Solved>,
}

impl Candidate {
    fn is_puzzle(&self) -> bool {
        self.solved.as_ref().is_some_and(|solved| solved.is_puzzle)
    }

    fn is_all_in_reach(&self) -> bool {
        self.solved.as_ref().is_some_and(|solved| solved.out_of_reach == 0)
    }
}

/// How far the searches for a level have come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Layout,
    Furnishing,
    Annealing,
    Tightening,
}

/// When to give a level up: after so many layouts, or once there have been so many searches and they
/// have taken so much work.
#[derive(Debug, Clone, Copy)]
pub(super) struct Patience {
    pub layouts: usize,
    searches: usize,
    work: usize,
}

impl Patience {
    /// For trying a recipe out. One that passes has no real chance to fail with the full patience.
    pub const TRIAL: Self = Self { layouts: 256, searches: 3, work: 700_000 };
    pub const FULL: Self = Self { layouts: 16_384, searches: 100, work: 60_000_000 };
}

/// The searches for one level.
pub(super) struct Search<'a> {
    plan: &'a Plan,
    judge: Judge<'a>,
    searches: usize,
    furthest: Stage,
}

impl<'a> Search<'a> {
    pub fn new(plan: &'a Plan, rng: &mut Rng) -> Self {
        let aim = rng.between(AIMS.0, AIMS.1) as Merit;
        Self {
            plan,
            judge: Judge { canvas: &plan.canvas, aim, work: 0 },
            searches: 0,
            furthest: Stage::Layout,
        }
    }

    pub fn is_out_of(&self, patience: Patience) -> bool {
        self.searches >= patience.searches && self.judge.work >= patience.work
    }

    /// Makes a puzzle of a `plain` level, if it can.
    pub fn run(&mut self, plain: Level, quota: &Quota, rng: &mut Rng) -> Option<Level> {
        self.furthest = self.furthest.max(Stage::Furnishing);
        let furnished = self.furnish(plain, quota, rng)?;
        self.furthest = self.furthest.max(Stage::Annealing);
        self.searches += 1;
        let first = self.appraise(furnished, Merit::MIN)?;
        let best = Some(self.anneal(first, rng)).filter(Candidate::is_puzzle)?;
        self.furthest = Stage::Tightening;
        self.tighten(best, TRIES_TO_TIGHTEN, rng)
    }

    /// Why no search succeeded, unless none had a layout to begin with.
    pub fn error(&self, quota: &Quota) -> Option<RecipeError> {
        let asked = quota.mechanics.by_setting().filter(|&(_, count)| count > 0);
        let (asked, counts): (Vec<_>, Vec<_>) =
            asked.map(|(setting, count)| (setting, format!("{setting} = {count}"))).unzip();
        let (setting, problem) = match self.furthest {
            Stage::Layout => return None,
            Stage::Furnishing if quota.mechanics[Mechanic::Locks] > 0 => (
                Setting::Locks,
                "has too few doorways or too little floor; ask for less, or set algorithm to halls",
            ),
            Stage::Furnishing => {
                (*asked.first()?, "has too little room; ask for less, or use a larger size")
            }
            Stage::Annealing => (
                *asked.last()?,
                "finds no solvable level whose par they change; ask for fewer of them or fewer keys, or \
                 try another size",
            ),
            Stage::Tightening => (
                Setting::Tight,
                "finds no level in which every piece matters; lower the amounts, or turn tight off",
            ),
        };
        let (algorithm, size) = (quota.algorithm, self.plan.canvas.size);
        Some(RecipeError::of(
            setting,
            format!("with {}, {algorithm} at {size} {problem}", list(counts)),
        ))
    }

    /// Puts down the mechanics of `quota` at random.
    fn furnish(&mut self, mut level: Level, quota: &Quota, rng: &mut Rng) -> Option<Level> {
        let count = |mechanic| quota.mechanics[mechanic];
        if count(Mechanic::Chasers) > 0 {
            let mut draft = level.to_draft();
            draft.chaser_speed = self.plan.chaser_speed;
            level = draft.build().ok()?;
        }
        let locks = count(Mechanic::Locks);
        let pieces = [
            (Tile::SmallKey, locks.div_ceil(2)),
            (Tile::Lock, locks),
            (Tile::UpArrow, count(Mechanic::Arrows)),
            (Tile::UpPatrol, count(Mechanic::Patrols)),
            (Tile::Chaser, count(Mechanic::Chasers)),
        ];
        let ice = Some(count(Mechanic::Ice)).filter(|&squares| squares > 0);
        let added = pieces.into_iter().flat_map(|(tile, count)| std::iter::repeat_n(tile, count));
        for change in added.map(PieceChange::Add).chain(ice.map(PieceChange::Freeze)) {
            level =
                (0..TRIES_TO_PLACE).find_map(|_| self.plan.change_pieces(&level, change, rng))?;
        }
        Some(level)
    }

    /// `None` if the level has too many states, or less merit than `least`.
    fn appraise(&mut self, level: Level, least: Merit) -> Option<Candidate> {
        let (merit, solved) = self.judge.appraise(&level, least)?;
        Some(Candidate { level, merit, solved })
    }

    /// Keeps each change that loses less than a random part of the slack, until the aim is met.
    fn anneal(&mut self, mut current: Candidate, rng: &mut Rng) -> Candidate {
        let budget = MOST_WORK.min(WORK_FOR_A_SQUARE * current.level.size().squares());
        let end = self.judge.work + budget;
        let mut candidates = 0;
        while (self.judge.work < end || candidates < LEAST_CANDIDATES)
            && current.merit < self.judge.aim
        {
            self.judge.work += WORK_OF_A_CHANGE;
            let Some(changed) = self.plan.change_pieces(&current.level, PieceChange::Any, rng)
            else {
                candidates += usize::from(self.judge.work >= end);
                continue;
            };
            candidates += 1;
            let slack = SLACK * end.saturating_sub(self.judge.work) / budget;
            let least = current.merit - rng.below(slack) as Merit;
            current = self.appraise(changed, least).unwrap_or(current);
        }
        current
    }

    /// Takes out idle pieces, or where the recipe needs them, tries so many `moves` of them into the
    /// player's way. Only a tight recipe gives up on a level that has some left.
    fn tighten(
        &mut self,
        mut current: Candidate,
        mut moves: usize,
        rng: &mut Rng,
    ) -> Option<Level> {
        let mut idle = self.idle_piece(&current);
        while let (Some(pos), Some(solved)) = (idle, &current.solved) {
            let removed = self.plan.change_pieces(&current.level, PieceChange::Remove(pos), rng);
            let mut next = removed
                .and_then(|level| self.appraise(level, Merit::MIN))
                .filter(Candidate::is_puzzle);
            while next.is_none() && moves > 0 {
                moves -= 1;
                let to = rng.pick(&current.level.replay(&solved.route).squares)?;
                let moved =
                    self.plan.change_pieces(&current.level, PieceChange::Move(pos, to), rng);
                let least = current.merit - 2 * SLACK as Merit;
                next = moved
                    .and_then(|level| self.appraise(level, least))
                    .filter(Candidate::is_puzzle);
            }
            let Some(next) = next else { break };
            current = next;
            idle = self.idle_piece(&current);
        }
        (!self.plan.tight || idle.is_none() && current.is_all_in_reach()).then_some(current.level)
    }

    /// The first piece that the generator placed and that does nothing.
    fn idle_piece(&mut self, Candidate { level, solved, .. }: &Candidate) -> Option<Pos> {
        let (solved, plan) = (solved.as_ref()?, self.plan);
        let must_matter = |tile: Tile| match Mechanic::of(tile) {
            Some(mechanic) => mechanic != Mechanic::Ice && tile != Tile::SmallKey,
            None => plan.tight && (tile.is_hazard() || tile.is_gate()),
        };
        let is_placed = |&pos: &Pos| plan.canvas.open[plan.canvas.square_at(pos)];
        let mut placed = level.as_draft().squares(must_matter).filter(is_placed);
        placed.find(|&pos| self.judge.is_idle(level, solved, pos))
    }

    /// One small change after which `level` is still a puzzle, and as tight as its recipe.
    pub fn mutate(mut self, level: &Level, rng: &mut Rng) -> Option<Level> {
        (0..TRIES_TO_MUTATE).find_map(|_| {
            let changed = self.plan.change_pieces(level, PieceChange::Any, rng)?;
            let candidate = self.appraise(changed, Merit::MIN).filter(Candidate::is_puzzle)?;
            if self.plan.tight && !candidate.is_all_in_reach() {
                return None;
            }
            self.tighten(candidate, 0, rng).filter(|tightened| tightened != level)
        })
    }
}
