//! All that is found by checking a level or a drawing.

use engine::grid::Pos;
use engine::measure::{Challenge, Measured, Trickiness};
use engine::solve::{Objective, Reason, Region, Solution, Solver};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::describe;
use super::describe::{index, pair, thing_at};
use super::diagnosis::Diagnosis;
use super::notes::{Note, Notes};
use super::state_counts::StateCounts;
use super::what_if::{SquareChange, found_by, try_each};
use crate::format::{Entry, Origin, ReadError};
use crate::job::OptionError;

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
    /// Its best route, or where a player gets stuck, or that the search gave up.
    pub best: Result<Solution, Diagnosis>,
    /// Things in it that do nothing, or not what they seem to.
    pub notes: Vec<Note>,
    /// Whether some notes or idle pieces may be missing, as it has too many states to try them all.
    pub is_cut_short: bool,
    /// On a level with mechanics, what the search over its states counts, unless there are too many.
    pub counts: Option<StateCounts>,
    /// Every change of one square that makes a difference, if those were asked for.
    pub what_if: Option<Vec<SquareChange>>,
    pub(super) depth: Depth,
    surprise: Option<Surprise>,
    /// Only a plain level has one.
    challenge: Option<Challenge>,
    idle_hazards: Vec<Pos>,
    idle_gates: Vec<Pos>,
    origin: Origin,
}

/// How unlikely a naive walker is to take a shortest route.
#[derive(Debug, Clone, Copy)]
struct Surprise {
    bits: f64,
    trickiness: Trickiness,
    /// Those of that route, whatever the level's objective.
    steps: u64,
}

impl Surprise {
    fn of(measured: &Measured) -> Option<Self> {
        Some(Self {
            bits: measured.surprise()?,
            trickiness: measured.trickiness()?,
            steps: measured.steps()?,
        })
    }
}

/// How much to find out about a level with mechanics. A plain one is always checked in full.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    /// Its best route, or the reason that it has none.
    Verdict,
    Full,
}

impl Findings {
    /// Fails if a what-if map is asked for, and the level is past the limits of one.
    pub(crate) fn of(
        entry: Entry,
        options: &CheckOptions,
        origin: Origin,
        solver: Solver,
    ) -> Result<Self, OptionError> {
        let level = &entry.level;
        let name = || describe::describe(&entry);
        let mut what_if = None;
        if options.what_if {
            let changes = try_each(level, level.objective(), &name, solver)?;
            let Some(changes) = changes.map(found_by) else {
                return Ok(Self::from_solution(
                    entry,
                    Err(Reason::Limit),
                    Depth::Full,
                    origin,
                    solver,
                ));
            };
            what_if = Some(changes?);
        }
        Ok(Self { what_if, ..Self::new(entry, Depth::Full, origin, solver) })
    }

    pub(super) fn new(entry: Entry, depth: Depth, origin: Origin, solver: Solver) -> Self {
        let solution = solver.solve(&entry.level, entry.level.objective());
        Self::from_solution(entry, solution, depth, origin, solver)
    }

    fn from_solution(
        entry: Entry,
        solution: Result<Solution, Reason>,
        depth: Depth,
        origin: Origin,
        solver: Solver,
    ) -> Self {
        let level = &entry.level;
        let depth = if level.is_plain() { Depth::Full } else { depth };
        let is_undecided = solution == Err(Reason::Limit);
        let goes_on = depth == Depth::Full && !is_undecided;
        let needs_region = goes_on || solution.is_err() && !is_undecided;
        let region = needs_region.then(|| Region::of(level).ok()).flatten();
        let best = solution.map_err(|reason| Diagnosis::new(level, reason, region.as_ref(), depth));
        let mut findings = Self {
            entry,
            best,
            notes: Vec::new(),
            is_cut_short: false,
            counts: None,
            what_if: None,
            depth,
            surprise: None,
            challenge: None,
            idle_hazards: Vec::new(),
            idle_gates: Vec::new(),
            origin,
        };
        if goes_on {
            findings.look_closer(region.as_ref(), solver);
        }
        findings
    }

    /// Adds all that goes beyond the verdict. There is no `region` if there are too many states.
    fn look_closer(&mut self, region: Option<&Region>, solver: Solver) {
        let level = &self.entry.level;
        let measured = Measured::new(level, solver);
        if !level.is_plain() && region.is_some() {
            self.counts = StateCounts::of(&measured);
        }

        let shortest = match &self.best {
            Ok(best) if level.objective() == Objective::Shortest => Some(best.clone()),
            Ok(_) => solver.solve(level, Objective::Shortest).ok(),
            Err(_) => None,
        };
        if self.best.is_ok() && shortest.is_none() {
            self.is_cut_short = true;
            return;
        }
        let mut notes = Notes::of(level, shortest.as_ref(), region, solver);
        if let (Some(par), Some(counts)) = (self.par(), self.counts) {
            notes.add_idle_mechanics(par, counts);
        }
        self.is_cut_short = notes.is_cut_short;
        self.notes = notes.found;
        if self.best.is_err() {
            return;
        }

        self.surprise = Surprise::of(&measured);
        self.challenge = measured.challenge();
        let idle = match &self.challenge {
            Some(challenge) => Some([&challenge.idle_hazards[..], &challenge.idle_gates].concat()),
            None => solver.idle_pieces(level),
        };
        self.is_cut_short |= idle.is_none();
        (self.idle_hazards, self.idle_gates) =
            idle.into_iter().flatten().partition(|&pos| level.tile(pos).is_hazard());
    }

    /// Whether the level can be won, unless the search gave up at its limit.
    pub fn solvable(&self) -> Option<bool> {
        self.best.as_ref().map_or_else(|stuck| stuck.reason.solvable(), |_| Some(true))
    }

    /// If a mechanic keeps the level from being won, a sentence or two on how, and where.
    pub fn explanation(&self) -> Vec<String> {
        let explain = |stuck: &Diagnosis| stuck.explain(&self.entry.level, self.origin);
        self.best.as_ref().err().map_or(Vec::new(), explain)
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
        self.surprise.map(|it| (it.trickiness, describe::trickiness_in_words(it.trickiness)))
    }

    /// The surprise that the trickiness comes from, in bits.
    pub fn surprise(&self) -> Option<f64> {
        self.surprise.map(|surprise| surprise.bits)
    }

    /// A sentence or two that explain the trickiness.
    pub fn reasons(&self) -> Vec<String> {
        self.surprise.map_or(Vec::new(), |it| describe::why_tricky(it.bits, it.steps))
    }

    /// Sentences on the order of the keys, the forks, the lures and the idle pieces. The trickiness
    /// is not made from these.
    pub fn remarks(&self) -> Vec<String> {
        let keys = self.entry.level.keys().len();
        let choices = self.challenge.iter().flat_map(|it| describe::choices(it, keys));
        choices.chain(describe::idle(self.idle_hazards.len(), self.idle_gates.len())).collect()
    }

    /// The squares that look like shortcuts, and are not.
    pub fn lures(&self) -> &[Pos] {
        self.challenge.as_ref().map_or(&[], |challenge| &challenge.lures)
    }

    /// The hazards that could each be floor without making the route shorter.
    pub fn idle_hazards(&self) -> &[Pos] {
        &self.idle_hazards
    }

    /// The gate squares that could.
    pub fn idle_gates(&self) -> &[Pos] {
        &self.idle_gates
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
        let reason = self.best.as_ref().err().map(|stuck| stuck.reason);
        let stuck = self.best.as_ref().err().filter(|stuck| stuck.reason != Reason::Limit);
        let mut object = json!({
            "file": &*self.entry.file,
            "valid": true,
            "index": index(&self.entry),
            "name": self.entry.level.name(),
            "solvable": self.solvable(),
            "reason": reason.map(Reason::name),
            "steps": self.steps(),
            "objective": self.entry.level.objective().name(),
            "par": self.par(),
            "cut_off": stuck.map(|stuck| pairs(&stuck.cut_off)),
            "blockers": stuck.map(|stuck| pairs(&stuck.blockers)),
            "notes": Vec::from_iter(self.notes.iter().map(note)),
            "what_if": self.what_if.as_ref().map(|all| Vec::from_iter(all.iter().map(change))),
            "trickiness": self.trickiness().map(|(trickiness, _)| trickiness.value()),
            "surprise": self.surprise(),
            "why": self.reasons(),
            "remarks": self.remarks(),
            "lures": pairs(self.lures()),
            "idle_hazards": pairs(self.idle_hazards()),
            "idle_gates": pairs(self.idle_gates()),
        });
        let level = &self.entry.level;
        if !level.is_plain() {
            object["mechanics"] = level.mechanics().iter().map(|it| it.name()).collect();
            object["explanation"] = self.explanation().into();
            object["states"] = self.counts.map(|counts| counts.states).into();
            object["doomed"] = self.counts.map(|counts| counts.doomed).into();
            object["best_routes"] = self.counts.map(|counts| counts.best_routes).into();
            object["cut_short"] = self.is_cut_short.into();
        }
        object.serialize(serializer)
    }
}
