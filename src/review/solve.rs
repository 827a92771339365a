//! The reports of `solve` and `repair`: a level's best routes, or the least that gives it one.

use engine::grid::Pos;
use engine::level::{Figures, Level, Replay, Route};
use engine::solve::{Objective, Reason, Repair, Solution, Solver};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::describe::{index, pair, thing_at};
use crate::answer::{Answer, Unreadable};
use crate::format::{Entry, Origin};

/// Which routes to find. By default, the best under each level's own objective.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// What best means, whatever a level's own objective is.
    pub objective: Option<Objective>,
    /// Whether to find the best route under every objective instead.
    pub compare: bool,
    /// A route to hold against the best, or the claim that there is none.
    pub route: Option<Answer>,
    /// Whether to look for a route that costs less than the shortest, which takes a second search.
    pub seek_cheaper: bool,
}

/// What came of the answer that was given for a level.
#[derive(Debug)]
#[non_exhaustive]
pub enum Attempt {
    /// Its route, and how that went.
    Played(Route, Replay),
    /// It says that the level cannot be won.
    Impossible,
    /// Its coordinates give no route on this level.
    Unreadable(Unreadable),
}

/// A level's best routes. It is serialised as a list, with an object for each objective.
#[derive(Debug)]
#[non_exhaustive]
pub struct SolveReport {
    /// The level.
    pub level: Level,
    /// The best route under each objective asked for, or why there is none.
    pub best: Result<Vec<(Objective, Solution)>, Reason>,
    /// The figures of the cheapest route, if it was sought and the shortest costs more.
    pub cheaper: Option<Figures>,
    /// What came of the route that was given.
    pub attempt: Option<Attempt>,
    objectives: Vec<Objective>,
    origin: Origin,
}

impl SolveReport {
    /// Solves `level`. Positions will be reported from `origin`.
    pub fn new(level: Level, options: &SolveOptions, origin: Origin, solver: Solver) -> Self {
        let objective = options.objective.unwrap_or(level.objective());
        let objectives = if options.compare { Objective::ALL.into() } else { vec![objective] };
        let solve = |&objective| Ok((objective, solver.solve(&level, objective)?));
        let best: Result<Vec<_>, _> = objectives.iter().map(solve).collect();
        let seeks_cheaper = options.seek_cheaper && !level.costs().is_empty();
        let cheaper = match best.as_deref() {
            Ok([(Objective::Shortest, shortest)]) if seeks_cheaper => {
                let cheapest = solver.solve(&level, Objective::Cheapest).map(|best| best.figures);
                cheapest.ok().filter(|cheapest| cheapest.cost < shortest.figures.cost)
            }
            _ => None,
        };
        let attempt =
            options.route.as_ref().map(|answer| match answer.route_from(origin, &level) {
                Ok(Some(route)) => Attempt::Played(route.clone(), level.replay(&route)),
                Ok(None) => Attempt::Impossible,
                Err(error) => Attempt::Unreadable(error),
            });
        Self { level, best, cheaper, attempt, objectives, origin }
    }

    /// Whether the level can be won, unless the search gave up at its limit.
    pub fn solvable(&self) -> Option<bool> {
        self.best.as_ref().map_or_else(|reason| reason.solvable(), |_| Some(true))
    }

    /// Whether the answer that was given is right. Without one, whether the level can be won.
    pub fn passes(&self) -> bool {
        match &self.attempt {
            None => self.best.is_ok(),
            Some(Attempt::Played(_, replay)) => self.best.is_ok() && replay.won,
            Some(Attempt::Impossible) => self.solvable() == Some(false),
            Some(Attempt::Unreadable(_)) => false,
        }
    }

    /// How far the given route's steps, exposure and cost are over those of `best`, if it wins.
    pub fn excess_over(&self, best: &Solution) -> Option<[i64; 3]> {
        let Some(Attempt::Played(_, replay @ Replay { won: true, .. })) = &self.attempt else {
            return None;
        };
        let (ours, best) = (replay.figures, best.figures);
        let pairs =
            [(ours.steps, best.steps), (ours.exposure, best.exposure), (ours.cost, best.cost)];
        Some(pairs.map(|(ours, best)| ours as i64 - best as i64))
    }

    /// A square of the level as the user counts it.
    pub fn shown(&self, pos: Pos) -> Pos {
        self.origin.convert(self.level.size(), pos)
    }

    /// A JSON object for each objective.
    pub fn objects(&self) -> impl Iterator<Item = Value> {
        self.objectives.iter().enumerate().map(|(place, objective)| {
            let solution = self.best.as_ref().ok().map(|best| &best[place].1);
            let pair = |&pos: &Pos| pair(&self.level, pos, self.origin);
            let mut object = json!({
                "name": self.level.name(),
                "solvable": self.solvable(),
                "reason": self.best.as_ref().err().map(|reason| reason.name()),
                "steps": solution.map(|best| best.figures.steps),
                "exposure": solution.map(|best| best.figures.exposure),
                "cost": solution.map(|best| best.figures.cost),
                "route": solution.map(|best| best.route.to_string()),
                "key_order": solution.map(|best| Vec::from_iter(best.key_order.iter().map(pair))),
            });
            if self.objectives.len() > 1 || self.level.objective() != Objective::Shortest {
                object["objective"] = objective.name().into();
            }
            if let Some(attempt) = &self.attempt {
                let excess = solution.and_then(|best| self.excess_over(best));
                object["attempt"] = match attempt {
                    Attempt::Played(_, replay) => played(replay, excess),
                    Attempt::Impossible if self.best.is_ok() => unplayed(Some("it can be won")),
                    Attempt::Impossible => unplayed(None),
                    Attempt::Unreadable(error) => unplayed(Some(&error.to_string())),
                };
                object["attempt"]["correct"] = self.passes().into();
            }
            object
        })
    }
}

fn unplayed(problem: Option<&str>) -> Value {
    json!({
        "legal": false,
        "won": false,
        "bad_move": null,
        "problem": problem,
        "steps": 0,
        "exposure": 0,
        "cost": 0,
        "excess": null,
    })
}

fn played(replay: &Replay, excess: Option<[i64; 3]>) -> Value {
    let figures = |[steps, exposure, cost]: [i64; 3]| json!({"steps": steps, "exposure": exposure, "cost": cost});
    json!({
        "legal": replay.bad_move.is_none(),
        "won": replay.won,
        "bad_move": replay.bad_move.map(|bad| bad.index + 1),
        "problem": replay.bad_move.map(|bad| bad.stop.to_string()),
        "steps": replay.figures.steps,
        "exposure": replay.figures.exposure,
        "cost": replay.figures.cost,
        "excess": excess.map(figures),
    })
}

impl Serialize for SolveReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.objects())
    }
}

/// A level, and the least that makes it solvable.
#[derive(Debug)]
#[non_exhaustive]
pub struct RepairReport {
    /// The level as it was read.
    pub entry: Entry,
    /// `None` if its gates or its closed door are in the way, which no clearing of squares fixes,
    /// or if it is undecided.
    pub repair: Option<Repair>,
    /// Whether the search gave up at its limit, so that the level may need no repair at all.
    pub is_undecided: bool,
    origin: Origin,
}

impl RepairReport {
    pub(crate) fn new(entry: Entry, origin: Origin, solver: Solver) -> Self {
        let level = &entry.level;
        let is_undecided =
            !level.is_plain() && solver.least_figure(level, Objective::Shortest).is_err();
        let repair = if is_undecided { None } else { solver.repair(level) };
        Self { entry, repair, is_undecided, origin }
    }

    /// Whether the [level](Self::level) can now be won, unless it is undecided.
    pub fn solvable(&self) -> Option<bool> {
        (!self.is_undecided).then_some(self.repair.is_some())
    }

    /// The repaired level, or the level as it was if it cannot be repaired.
    pub fn level(&self) -> &Level {
        self.repair.as_ref().map_or(&self.entry.level, |repair| &repair.level)
    }

    /// Each thing that was cleared, in words: `the wall at (3,4)`.
    pub fn changes(&self) -> impl Iterator<Item = String> {
        let cleared = self.repair.iter().flat_map(|repair| &repair.cleared);
        cleared.map(|&pos| thing_at(&self.entry.level, pos, self.origin))
    }
}

impl Serialize for RepairReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (level, repair) = (&self.entry.level, self.repair.as_ref());
        let cleared = repair.iter().flat_map(|repair| &repair.cleared);
        let object = json!({
            "file": &*self.entry.file,
            "index": index(&self.entry),
            "name": level.name(),
            "solvable": self.solvable(),
            "cleared": Vec::from_iter(cleared.map(|&pos| pair(level, pos, self.origin))),
            "minimal": repair.map(|repair| repair.minimal),
            "level": self.level().to_string(),
        });
        object.serialize(serializer)
    }
}
