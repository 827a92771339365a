//! What people did on some levels, set beside what the columns say of them.

use std::collections::HashMap;

use engine::expr::Value;
use engine::solve::Objective;
use serde::Serialize;

use super::attempts::{Outcome, Row, without_repeats};
use super::bivariate::{rank_correlation, ranks};
use super::distribution::round_figure;
use super::summary::Field;
use crate::words::counted;

/// With fewer levels, a rank correlation under 0.45 cannot be told from chance.
const ENOUGH_LEVELS: usize = 20;
/// How far apart a level's two ranks, each from 0 to 1, must be to call it a surprise.
const SURPRISE: f64 = 0.35;

/// Attempts by level id, and the rows that they have been matched with.
#[derive(Debug, Default)]
pub struct Playtests {
    unmatched: HashMap<String, Vec<Row>>,
    /// By id, for the levels whose own is known.
    objectives: HashMap<String, Objective>,
    matched: Vec<(Played, Vec<Option<f64>>)>,
    repeated: u64,
}

/// How people fared on one level.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Played {
    /// The level's id.
    pub id: String,
    /// Its name.
    pub name: Option<String>,
    /// Its index.
    pub index: Option<u64>,
    /// Its difficulty.
    pub difficulty: Option<f64>,
    /// All attempts at it.
    pub attempts: u64,
    /// Those that won.
    pub wins: u64,
    /// Those that died.
    pub deaths: u64,
    /// The median time of a win.
    pub seconds: Option<f64>,
    /// The name of the objective that it is scored by.
    pub objective: &'static str,
    /// The median of that objective's figure over the wins that recorded it, less par.
    pub excess: Option<f64>,
    /// The same, if that figure is steps.
    pub excess_steps: Option<f64>,
    /// `harder` or `easier`, if it takes much more or less time than its difficulty suggests.
    pub plays: Option<&'static str>,
}

impl Played {
    fn excess_under(&self, objective: Objective) -> Option<f64> {
        self.excess.filter(|_| self.objective == objective.name())
    }
}

/// How well one column predicts one measure of play.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Predictor {
    /// `seconds`, `excess_steps`, `excess_cost`, `excess_exposure` or `deaths` (per attempt).
    pub of: &'static str,
    /// The column.
    pub column: String,
    /// Their rank correlation.
    pub correlation: f64,
    /// The levels that have both.
    pub levels: usize,
}

/// What people did on some levels, beside what the columns say of them.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct PlaytestReport {
    /// Each level that was played.
    pub levels: Vec<Played>,
    /// For each measure of play, the strongest first.
    pub predictors: Vec<Predictor>,
    /// Attempts at levels that are not in the table.
    pub unmatched_attempts: u64,
    /// Attempts that came more than once, as in two downloads, and were counted once.
    pub repeated_attempts: u64,
}

impl PlaytestReport {
    /// A sentence for each reason to trust it less.
    pub fn caveats(&self) -> Vec<String> {
        let mut caveats = Vec::new();
        if self.unmatched_attempts > 0 {
            let attempts = counted(self.unmatched_attempts, "attempt");
            caveats.push(format!("left out {attempts} at levels whose id is not in these stats"));
        }
        let won = self.levels.iter().filter(|level| level.wins > 0).count();
        if won < ENOUGH_LEVELS {
            caveats.push(format!(
                "wins on {} are too few to trust a correlation; gather them on {ENOUGH_LEVELS} or more",
                counted(won, "level")
            ));
        }
        caveats
    }
}

impl Playtests {
    /// The attempts in some files, each counted once. A level that is not among the `objectives` has
    /// the last that an attempt names.
    pub fn of(files: Vec<Vec<Row>>, objectives: HashMap<String, Objective>) -> Self {
        let read = files.iter().map(Vec::len).sum::<usize>();
        let rows = without_repeats(files);
        let repeated = (read - rows.len()) as u64;
        let mut playtests = Self { objectives, repeated, ..Self::default() };
        for row in rows {
            playtests.unmatched.entry(row.id.clone()).or_default().push(row);
        }
        playtests
    }

    /// Matches one row of statistics with the attempts at its level, if there were any.
    pub fn join(&mut self, fields: &[Field], row: &[Value]) {
        let cell = |name: &str| {
            fields.iter().position(|field| field.name == name).map(|place| &row[place])
        };
        let text = |name| {
            if let Some(Value::Text(text)) = cell(name) { Some(text.to_string()) } else { None }
        };
        let number = |name| cell(name).and_then(Value::number);
        let Some((id, attempts)) =
            text("id").and_then(|id| self.unmatched.remove_entry(&id.to_lowercase()))
        else {
            return;
        };
        let named = attempts.iter().rev().find_map(|attempt| attempt.objective);
        let objective = self.objectives.get(&id).copied().or(named).unwrap_or_default();
        let is_by_steps = objective == Objective::Shortest;
        let excess_of = |win: &Row| match number("steps") {
            _ if win.objective.is_some_and(|played| played != objective) => None,
            Some(par) if is_by_steps => Some(win.steps - par),
            _ => win.over_par,
        };
        let ended = |how: Outcome| attempts.iter().filter(move |it| it.outcome == how.name());
        let excess = median(ended(Outcome::Won).filter_map(excess_of).collect());
        let played = Played {
            id,
            name: text("name"),
            index: number("index").map(|index| index as u64),
            difficulty: number("difficulty"),
            attempts: attempts.len() as u64,
            wins: ended(Outcome::Won).count() as u64,
            deaths: ended(Outcome::Died).count() as u64,
            seconds: median(ended(Outcome::Won).map(|win| win.seconds).collect()),
            objective: objective.name(),
            excess,
            excess_steps: excess.filter(|_| is_by_steps),
            plays: None,
        };
        self.matched.push((played, row.iter().map(Value::number).collect()));
    }

    pub fn report(self, fields: &[Field]) -> PlaytestReport {
        type Measure = fn(&Played) -> Option<f64>;
        let measures: [(_, Measure); 5] = [
            ("seconds", |level| level.seconds),
            ("excess_steps", |level| level.excess_steps),
            ("excess_cost", |level| level.excess_under(Objective::Cheapest)),
            ("excess_exposure", |level| level.excess_under(Objective::Safest)),
            ("deaths", |level| Some(level.deaths as f64 / level.attempts as f64)),
        ];
        let mut predictors = Vec::new();
        for (of, measure) in measures {
            let predictor = |(place, field): (usize, &Field)| {
                let pairs: Vec<_> =
                    self.matched.iter().filter_map(|(l, row)| row[place].zip(measure(l))).collect();
                let correlation = round_figure(rank_correlation(&pairs)?);
                Some(Predictor { of, column: field.name.clone(), correlation, levels: pairs.len() })
            };
            let measures = fields.iter().enumerate().filter(|(_, field)| field.summarised);
            let mut found = Vec::from_iter(measures.filter_map(predictor));
            found.sort_by(|a, b| b.correlation.abs().total_cmp(&a.correlation.abs()));
            predictors.extend(found);
        }
        let mut levels: Vec<_> = self.matched.into_iter().map(|(played, _)| played).collect();
        mark_surprises(&mut levels);
        PlaytestReport {
            levels,
            predictors,
            unmatched_attempts: self.unmatched.values().map(|rows| rows.len() as u64).sum(),
            repeated_attempts: self.repeated,
        }
    }
}

fn mark_surprises(levels: &mut [Played]) {
    // A level that nobody won, and somebody died on, took longer than any that was won.
    let time = |level: &Played| level.seconds.or((level.deaths > 0).then_some(f64::INFINITY));
    let (rated, (difficulties, times)): (Vec<_>, (Vec<_>, Vec<_>)) = levels
        .iter_mut()
        .filter_map(|level| level.difficulty.zip(time(level)).map(|pair| (level, pair)))
        .unzip();
    for (level, (expected, found)) in
        rated.into_iter().zip(ranks(&difficulties).into_iter().zip(ranks(&times)))
    {
        if (found - expected).abs() >= SURPRISE {
            level.plays = Some(if found > expected { "harder" } else { "easier" });
        }
    }
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    Some(round_figure(values.get(values.len() / 2)?.midpoint(values[(values.len() - 1) / 2])))
}
