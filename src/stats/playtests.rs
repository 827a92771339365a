//! What people did on some levels, set beside what the columns say of them.

use std::collections::HashMap;
use std::fmt;
use std::io::Read;
use std::time::Duration;

use serde::Serialize;

use super::correlation::ranks;
use super::{Field, Table, TableError, rank_correlation, tidy};
use crate::expr::{Kind, Value};
use crate::level::LevelId;

/// The columns of a playtest file, as both players write it.
pub const HEADER: [&str; 5] = ["id", "outcome", "steps", "seconds", "hints"];
const OUTCOMES: [&str; 3] = ["won", "died", "quit"];

/// With fewer levels, a rank correlation under 0.45 cannot be told from chance.
pub const ENOUGH_LEVELS: usize = 20;
/// How far apart a level's two ranks, each from 0 to 1, must be to call it a surprise.
const SURPRISE: f64 = 0.35;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Won,
    Died,
    Quit,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        OUTCOMES[self as usize]
    }
}

/// One row of a playtest file.
#[derive(Debug, Clone, Copy)]
pub struct Attempt {
    pub id: LevelId,
    pub outcome: Outcome,
    pub steps: u64,
    pub time: Duration,
    pub hints: u64,
}

impl fmt::Display for Attempt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { id, outcome, steps, time, hints } = self;
        write!(f, "{id},{},{steps},{:.1},{hints}", outcome.name(), time.as_secs_f64())
    }
}

#[derive(Debug, Clone, Default)]
struct Attempts {
    count: u64,
    deaths: u64,
    /// The steps and seconds of each win.
    wins: Vec<(f64, f64)>,
}

/// Attempts by level id, and the rows that they have been matched with.
#[derive(Debug, Default)]
pub struct Playtests {
    unmatched: HashMap<String, Attempts>,
    matched: Vec<(Played, Vec<Option<f64>>)>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Played {
    pub id: String,
    pub name: Option<String>,
    pub difficulty: Option<f64>,
    pub attempts: u64,
    pub wins: u64,
    pub deaths: u64,
    /// The medians over the wins.
    pub seconds: Option<f64>,
    pub excess_steps: Option<f64>,
    /// `harder` or `easier`, if it takes much more or less time than its difficulty suggests.
    pub plays: Option<&'static str>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Predictor {
    /// `seconds`, `excess_steps` or `deaths` (per attempt).
    pub of: &'static str,
    pub column: String,
    pub correlation: f64,
    pub levels: usize,
}

#[derive(Debug, Clone, Serialize)]
pub struct Findings {
    pub levels: Vec<Played>,
    /// For each measure of play, the strongest first.
    pub predictors: Vec<Predictor>,
    /// Attempts at levels that are not in the table.
    pub unmatched_attempts: u64,
}

impl Playtests {
    pub fn read(&mut self, file: &str, source: impl Read + 'static) -> Result<(), TableError> {
        let field = |name: &str, kind, decimals, choices| Field {
            name: name.into(),
            kind,
            decimals,
            choices,
            summarised: true,
        };
        let fields = [
            field("id", Kind::Text, 0, &[]),
            field("outcome", Kind::Text, 0, &OUTCOMES),
            field("steps", Kind::Number, 0, &[]),
            field("seconds", Kind::Number, 1, &[]),
        ];
        let known = |name: &str| fields.iter().find(|field| field.name == name).cloned();
        let mut table =
            Table::open(file, source, known, &format!("the columns {}", HEADER.join(",")))?;
        table.select(&fields)?;
        while let Some(row) = table.row()? {
            let [
                Value::Text(id),
                Value::Text(outcome),
                Value::Number(steps),
                Value::Number(seconds),
            ] = &row[..]
            else {
                return Err(
                    table.error("an attempt needs its id, outcome, steps and seconds".into())
                );
            };
            let attempts = self.unmatched.entry(id.to_lowercase()).or_default();
            attempts.count += 1;
            attempts.deaths += u64::from(outcome == Outcome::Died.name());
            attempts.wins.extend((outcome == Outcome::Won.name()).then_some((*steps, *seconds)));
        }
        Ok(())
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
        let (steps, seconds): (Vec<_>, Vec<_>) = attempts.wins.iter().copied().unzip();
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

    pub fn findings(self, fields: &[Field]) -> Findings {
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
                let correlation = tidy(rank_correlation(&pairs).filter(|_| field.summarised)?);
                Some(Predictor { of, column: field.name.clone(), correlation, levels: pairs.len() })
            };
            let mut found: Vec<_> = fields.iter().enumerate().filter_map(predictor).collect();
            found.sort_by(|a, b| b.correlation.abs().total_cmp(&a.correlation.abs()));
            predictors.extend(found);
        }
        let mut levels: Vec<_> = self.matched.into_iter().map(|(played, _)| played).collect();
        mark_surprises(&mut levels);
        Findings {
            levels,
            predictors,
            unmatched_attempts: self.unmatched.values().map(|a| a.count).sum(),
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
        level.plays = ((found - expected).abs() >= SURPRISE).then_some(if found > expected {
            "harder"
        } else {
            "easier"
        });
    }
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    Some(tidy(values.get(values.len() / 2)?.midpoint(values[(values.len() - 1) / 2])))
}
