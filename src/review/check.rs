//! All that is found by checking a level or a drawing.

use engine::grid::Pos;
use engine::level::{Draft, InvalidLevel, Level, Tile};
use engine::measure::{Challenge, Difficulty, Measured, Trickiness};
use engine::solve::{Objective, Reason, Region, Repair, Solution, Solver};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::describe;
use super::describe::{index, pair, thing_at};
use super::notes::{Note, notes};
use super::what_if::{SquareChange, try_each};
use crate::format::{Entry, Origin, ReadError};

/// The longest list of squares in JSON. A large level may have millions that nobody can reach.
const MOST_SQUARES: usize = 1_000;

/// How far to check.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// Whether to find how the steps change when each square is blocked or opened.
    pub what_if: bool,
}

/// What became of one level of an input.
#[derive(Debug)]
pub enum CheckReport {
    /// It was read.
    Valid(Box<Findings>),
    /// It could not be.
    Invalid(ReadError),
}

/// What is wrong with a level, and what in it is pointless.
#[derive(Debug)]
#[non_exhaustive]
pub struct Findings {
    /// The level, and where it was read.
    pub entry: Entry,
    /// Its shortest route, or where a player gets stuck.
    pub best: Result<Solution, Diagnosis>,
    /// Things in it that do nothing, or not what they seem to.
    pub notes: Vec<Note>,
    /// Every change of one square that makes a difference, if those were asked for.
    pub what_if: Option<Vec<SquareChange>>,
    challenge: Option<Challenge>,
    origin: Origin,
}

impl Findings {
    pub(crate) fn new(
        entry: Entry,
        options: &CheckOptions,
        origin: Origin,
        solver: Solver,
    ) -> Self {
        let level = &entry.level;
        let (region, objective) = (Region::of(level).unwrap(), level.objective());
        let shortest = solver.solve(level, Objective::Shortest);
        let notes = notes(level, solver, shortest.as_ref().ok(), &region);
        let solution = match objective {
            Objective::Shortest => shortest,
            other => solver.solve(level, other),
        };
        let what_if = options.what_if.then(|| {
            try_each(level, objective, solution.as_ref().ok(), solver).flatten().collect()
        });
        let best = solution.map_err(|reason| Diagnosis::new(level, reason, &region));
        let challenge = Measured::new(level, solver).challenge();
        Self { entry, best, notes, what_if, challenge, origin }
    }

    /// The best figure under the level's objective, if it can be won.
    pub fn par(&self) -> Option<u64> {
        self.best.as_ref().ok().map(|best| self.entry.level.objective().figure(best.figures))
    }

    /// The steps of the best route, if the level can be won.
    pub fn steps(&self) -> Option<u64> {
        self.best.as_ref().ok().map(|best| best.figures.steps)
    }

    /// How easily a player misses par, as a figure and in a word or two, if the level can be won.
    pub fn trickiness(&self) -> Option<(Trickiness, &'static str)> {
        self.challenge
            .as_ref()
            .map(|challenge| (challenge.trickiness, describe::trickiness_in_words(challenge)))
    }

    /// A sentence for each thing that makes the level tricky, or fails to.
    pub fn reasons(&self) -> Vec<String> {
        let keys = self.entry.level.keys().len();
        self.challenge
            .as_ref()
            .map_or(Vec::new(), |challenge| describe::why_tricky(challenge, keys))
    }

    /// The squares that look like shortcuts, and are not.
    pub fn lures(&self) -> &[Pos] {
        self.challenge.as_ref().map_or(&[], |challenge| &challenge.lures)
    }

    /// The hazards that could each be floor without making the route shorter.
    pub fn idle_hazards(&self) -> &[Pos] {
        self.challenge.as_ref().map_or(&[], |challenge| &challenge.idle_hazards)
    }

    /// The gate squares that could.
    pub fn idle_gates(&self) -> &[Pos] {
        self.challenge.as_ref().map_or(&[], |challenge| &challenge.idle_gates)
    }

    /// One of the notes in words.
    pub fn message(&self, note: &Note) -> String {
        note.describe(|pos| self.origin.convert(self.entry.level.size(), pos))
    }

    /// What stands on a square, and where: `the key at (3,4)`.
    pub fn thing_at(&self, pos: Pos) -> String {
        thing_at(&self.entry.level, pos, self.origin)
    }
}

impl Serialize for CheckReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Valid(findings) => findings.serialize(serializer),
            Self::Invalid(error) => {
                json!({"file": error.file(), "valid": false, "error": error.to_string()})
                    .serialize(serializer)
            }
        }
    }
}

impl Serialize for Findings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let pair = |&pos: &Pos| pair(&self.entry.level, pos, self.origin);
        let pairs = |squares: &[Pos]| Vec::from_iter(squares.iter().take(MOST_SQUARES).map(pair));
        let note = |note: &Note| {
            json!({
                "kind": note.kind(),
                "message": self.message(note),
                "count": note.squares().len(),
                "squares": pairs(note.squares()),
            })
        };
        let change = |SquareChange { pos, opened, steps }: &SquareChange| {
            let change = if *opened { "opened" } else { "blocked" };
            json!({"square": pair(pos), "change": change, "steps": steps})
        };
        let stuck = self.best.as_ref().err();
        let object = json!({
            "file": &*self.entry.file,
            "valid": true,
            "index": index(&self.entry),
            "name": self.entry.level.name(),
            "solvable": stuck.is_none(),
            "reason": stuck.map(|stuck| stuck.reason.name()),
            "steps": self.steps(),
            "objective": self.entry.level.objective().name(),
            "par": self.par(),
            "cut_off": stuck.map(|stuck| pairs(&stuck.cut_off)),
            "blockers": stuck.map(|stuck| pairs(&stuck.blockers)),
            "notes": Vec::from_iter(self.notes.iter().map(note)),
            "what_if": self.what_if.as_ref().map(|all| Vec::from_iter(all.iter().map(change))),
            "trickiness": self.trickiness().map(|(trickiness, _)| trickiness.value()),
            "why": self.reasons(),
            "lures": pairs(self.lures()),
            "idle_hazards": pairs(self.idle_hazards()),
            "idle_gates": pairs(self.idle_gates()),
        });
        object.serialize(serializer)
    }
}

/// Where a player gets stuck.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Diagnosis {
    /// What kind of thing is in the way.
    pub reason: Reason,
    /// The keys, and perhaps the door, that cannot be reached.
    pub cut_off: Vec<Pos>,
    /// What stands between the reachable region and the rest.
    pub blockers: Vec<Pos>,
    /// The squares that can be reached.
    pub reachable: Vec<Pos>,
}

impl Diagnosis {
    pub(super) fn new(level: &Level, reason: Reason, region: &Region) -> Self {
        let size = level.size();
        let on_rim = |pos| size.neighbours(pos).any(|next| region.contains(next));
        let door = Some(level.door()).filter(|&door| !on_rim(door));
        let cut_off =
            level.keys().iter().copied().filter(|&key| !region.contains(key)).chain(door).collect();

        let may_block = |pos| level.tile(pos) != Tile::Wall || reason == Reason::Walls;
        let rim: Vec<_> = size
            .positions()
            .filter(|&p| !region.contains(p) && on_rim(p) && may_block(p))
            .collect();
        let is_beyond = |pos| !region.contains(pos) && level.tile(pos) != Tile::Wall;
        let thin: Vec<_> =
            rim.iter().copied().filter(|&pos| size.neighbours(pos).any(is_beyond)).collect();
        let reachable = size.positions().filter(|&pos| region.contains(pos)).collect();
        Self { reason, cut_off, blockers: if thin.is_empty() { rim } else { thin }, reachable }
    }
}

/// What a drawing comes to.
///
/// ```
/// use keymaze::review::Assessment;
/// use keymaze::{Level, Objective, Solver};
///
/// let draft = "S^D".parse::<Level>()?.to_draft();
/// let assessment = Assessment::of(draft, Objective::Shortest, Solver::new());
/// let Assessment::Unsolvable { repair, .. } = assessment else { panic!() };
/// assert_eq!(repair.unwrap().level.to_string(), "S.D\n");
/// # Ok::<(), keymaze::ParseLevelError>(())
/// ```
#[derive(Debug)]
pub enum Assessment {
    /// It is no level yet.
    Unfinished(InvalidLevel),
    /// It cannot be won.
    Unsolvable {
        /// Where a player gets stuck.
        findings: Box<Findings>,
        /// The least that repairs it, unless only gates or the closed door are in the way.
        repair: Option<Box<Repair>>,
    },
    /// It can be won.
    Solvable {
        /// Its trickiness, its lures and its idle pieces.
        findings: Box<Findings>,
        /// Its best route under the objective.
        best: Solution,
        /// The objective's figure on that route.
        par: u64,
        /// Its difficulty.
        difficulty: Difficulty,
        /// A sentence for each thing that goes into that.
        why_difficult: Vec<String>,
    },
}

impl Assessment {
    /// Assesses `draft`, whose par is by `objective`.
    pub fn of(draft: Draft, objective: Objective, solver: Solver) -> Self {
        let level = match draft.build() {
            Ok(level) => level,
            Err(invalid) => return Self::Unfinished(invalid),
        };
        let options = CheckOptions::default();
        let findings = Box::new(Findings::new(level.into(), &options, Origin::default(), solver));
        let level = &findings.entry.level;
        let (Ok(best), Some(work)) =
            (solver.solve(level, objective), Measured::new(level, solver).workload())
        else {
            let repair = solver.smallest_repair(level).map(Box::new);
            return Self::Unsolvable { findings, repair };
        };
        let par = objective.figure(best.figures);
        let why_difficult = describe::why_difficult(work);
        Self::Solvable { findings, best, par, difficulty: work.difficulty(), why_difficult }
    }
}
