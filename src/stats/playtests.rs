//! What people did on some levels, set beside what the columns say of them.

use std::collections::HashMap;

use serde::Serialize;

use super::attempts::{Outcome, Row, without_repeats};
use super::correlation::{rank_correlation, ranks};
use super::summary::Field;
use super::tidy::tidy;
use crate::expr::Value;
use crate::words::counted;

/// With fewer levels, a rank correlation under 0.45 cannot be told from chance.
const ENOUGH_LEVELS: usize = 20;
/// How far apart a level's two ranks, each from 0 to 1, must be to call it a surprise.
const SURPRISE: f64 = 0.35;

#[derive(Debug, Clone, Default)]
struct Attempts {
    count: u64,
    deaths: u64,
    wins: Vec<Win>,
}

#[derive(Debug, Clone, Copy)]
struct Win {
    steps: f64,
    seconds: f64,
}

/// Attempts by level id, and the rows that they have been matched with.
#[derive(Debug, Default)]
pub struct Playtests {
    unmatched: HashMap<String, Attempts>,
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
    /// The median steps of a win, less par.
    pub excess_steps: Option<f64>,
    /// `harder` or `easier`, if it takes much more or less time than its difficulty suggests.
    pub plays: Option<&'static str>,
}

/// How well one column foretells one measure of play.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Predictor {
    /// `seconds`, `excess_steps` or `deaths` (per attempt).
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
        if self.repeated_attempts > 0 {
            let attempts = counted(self.repeated_attempts, "attempt");
            caveats.push(format!("left out {attempts} that had been read already"));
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
    /// The attempts in some files, each counted once.
    pub fn of(files: Vec<Vec<Row>>) -> Self {
        let read = files.iter().map(Vec::len).sum::<usize>();
        let (rows, mut playtests) = (without_repeats(files), Self::default());
        playtests.repeated = (read - rows.len()) as u64;
        for Row { id, outcome, steps, seconds, .. } in rows {
            let attempts = playtests.unmatched.entry(id).or_default();
            attempts.count += 1;
            if outcome == Outcome::Died.name() {
                attempts.deaths += 1;
            } else if outcome == Outcome::Won.name() {
                attempts.wins.push(Win { steps, seconds });
            }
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
        let (steps, seconds): (Vec<_>, Vec<_>) =
            attempts.wins.iter().map(|win| (win.steps, win.seconds)).unzip();
        let played = Played {
            id,
            name: text("name"),
            difficulty: number("difficulty"),
            attempts: attempts.count,
            wins: attempts.wins.len() as u64,
            deaths: attempts.deaths,
            seconds: median(seconds),
            excess_steps: median(steps).zip(number("steps")).map(|(taken, par)| taken - par),
            plays: None,
        };
        self.matched.push((played, row.iter().map(Value::number).collect()));
    }

    pub fn report(self, fields: &[Field]) -> PlaytestReport {
        type Measure = fn(&Played) -> Option<f64>;
        let measures: [(_, Measure); 3] = [
            ("seconds", |level| level.seconds),
            ("excess_steps", |level| level.excess_steps),
            ("deaths", |level| Some(level.deaths as f64 / level.attempts as f64)),
        ];
        let mut predictors = Vec::new();
        for (of, measure) in measures {
            let predictor = |(place, field): (usize, &Field)| {
                let pairs: Vec<_> =
                    self.matched.iter().filter_map(|(l, row)| row[place].zip(measure(l))).collect();
                let correlation = tidy(rank_correlation(&pairs)?);
                Some(Predictor { of, column: field.name.clone(), correlation, levels: pairs.len() })
            };
            let mut found: Vec<_> = fields
                .iter()
                .enumerate()
                .filter(|(_, field)| field.summarised)
                .filter_map(predictor)
                .collect();
            found.sort_by(|a, b| b.correlation.abs().total_cmp(&a.correlation.abs()));
            predictors.extend(found);
        }
        let mut levels: Vec<_> = self.matched.into_iter().map(|(played, _)| played).collect();
        mark_surprises(&mut levels);
        PlaytestReport {
            levels,
            predictors,
            unmatched_attempts: self.unmatched.values().map(|a| a.count).sum(),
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
    Some(tidy(values.get(values.len() / 2)?.midpoint(values[(values.len() - 1) / 2])))
}
