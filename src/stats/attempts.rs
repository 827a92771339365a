//! Playtest files, with a row for each attempt at a level.

use std::collections::HashSet;
use std::fmt;
use std::io::Read;
use std::time::Duration;

use engine::expr::{Kind, Value};
use engine::level::LevelId;
use engine::play::Game;
use engine::solve::Objective;

use super::cell::number;
use super::summary::Field;
use super::table::Table;
use crate::job::TableError;

/// The columns of a playtest file. Every one begins with the first [`FIRST_COLUMNS`].
pub const HEADER: [&str; 8] =
    ["id", "outcome", "steps", "seconds", "hints", "attempt", "objective", "over_par"];
pub const FIRST_COLUMNS: usize = 5;
const OUTCOMES: [&str; 3] = ["won", "died", "quit"];

/// How an attempt at a level ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// Out by the door.
    Won,
    /// On a trap or an enemy.
    Died,
    /// By a restart, or by leaving the level.
    Quit,
}

impl Outcome {
    /// As a playtest file writes it.
    pub fn name(self) -> &'static str {
        OUTCOMES[self as usize]
    }
}

/// One attempt at a level. It shows as the first five cells of its row in a playtest file.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Attempt {
    /// The level's.
    pub id: LevelId,
    /// How it ended.
    pub outcome: Outcome,
    /// Moves made and not undone.
    pub steps: u64,
    /// Since the level was shown or restarted.
    pub time: Duration,
    /// Hints taken.
    pub hints: u64,
    /// What the level is scored by.
    pub objective: Objective,
    /// For a win, that objective's figure less par.
    pub over_par: Option<u64>,
}

impl Attempt {
    /// How `game` stands after so much `time`: won, died, or else quit.
    pub fn of(game: &Game, time: Duration) -> Self {
        let (outcome, steps) = match game.death() {
            Some(_) => (Outcome::Died, game.steps() + 1),
            None if game.is_won() => (Outcome::Won, game.steps()),
            None => (Outcome::Quit, game.steps()),
        };
        let over_par = game.par().filter(|_| game.is_won()).map(|par| game.score() - par);
        let (id, objective) = (game.level().id(), game.level().objective());
        Self { id, outcome, steps, time, hints: game.hints(), objective, over_par }
    }
}

impl fmt::Display for Attempt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { id, outcome, steps, time, hints, .. } = self;
        write!(f, "{id},{},{steps},{:.1},{hints}", outcome.name(), time.as_secs_f64())
    }
}

/// An attempt as it is read back.
#[derive(Debug)]
pub struct Row {
    pub id: String,
    pub outcome: String,
    pub steps: f64,
    pub seconds: f64,
    /// What it was scored by, if the file says.
    pub objective: Option<Objective>,
    /// That objective's figure less par.
    pub over_par: Option<f64>,
    /// What sets it apart from every other attempt, if the file has that.
    name: Option<String>,
}

impl Row {
    /// A later download may say more of the same attempt.
    fn is_same(&self, other: &Self) -> bool {
        (&self.id, &self.outcome, self.steps, self.seconds)
            == (&other.id, &other.outcome, other.steps, other.seconds)
    }
}

pub fn read(file: &str, source: impl Read + 'static) -> Result<Vec<Row>, TableError> {
    let field = |name: &str, kind, decimals, choices| Field {
        name: name.into(),
        kind,
        decimals,
        choices,
        summarised: true,
    };
    let mut fields = vec![
        field("id", Kind::Text, 0, &[]),
        field("outcome", Kind::Text, 0, &OUTCOMES),
        field("steps", Kind::Number, 0, &[]),
        field("seconds", Kind::Number, 1, &[]),
    ];
    let known = |name: &str| fields.iter().find(|field| field.name == name).cloned();
    let (first, later) = HEADER.split_at(FIRST_COLUMNS);
    let mut table = Table::open(file, source, known, &format!("the columns {}", first.join(",")))?;
    let has = |name: &&str| table.fields().iter().any(|field| field.name == *name);
    let more_names = Vec::from_iter(later.iter().copied().filter(has));
    fields.extend(more_names.iter().map(|name| field(name, Kind::Text, 0, &[])));
    table.select(&fields)?;
    let mut rows = Vec::new();
    while let Some(row) = table.row()? {
        let [
            Value::Text(id),
            Value::Text(outcome),
            Value::Number(steps),
            Value::Number(seconds),
            more @ ..,
        ] = &row[..]
        else {
            return Err(table.error("an attempt needs its id, outcome, steps and seconds".into()));
        };
        let cell = |name| match &more[more_names.iter().position(|&it| it == name)?] {
            Value::Text(text) => Some(text),
            _ => None,
        };
        rows.push(Row {
            id: id.to_lowercase(),
            outcome: outcome.to_string(),
            steps: *steps,
            seconds: *seconds,
            objective: cell("objective").and_then(|name| name.parse().ok()),
            over_par: cell("over_par").and_then(|text| number(text, 0)),
            name: cell("attempt").map(|name| name.to_lowercase()),
        });
    }
    Ok(rows)
}

/// Each attempt in some files once. One with a name is known by all of its row, since a user's own
/// `attempt` column may only number the tries. Those without are an earlier download's if the unnamed
/// rows of another file begin with them all.
pub fn without_repeats(files: Vec<Vec<Row>>) -> Vec<Row> {
    let (mut named, mut unnamed, mut seen) = (Vec::new(), Vec::<Vec<Row>>::new(), HashSet::new());
    for file in files {
        let (mut with_names, rest): (Vec<_>, Vec<_>) =
            file.into_iter().partition(|row| row.name.is_some());
        with_names.retain(|row| {
            let figures = [row.steps, row.seconds].map(f64::to_bits);
            seen.insert((row.name.clone(), row.id.clone(), figures))
        });
        named.extend(with_names);
        if !unnamed.iter().any(|other| begins_with(other, &rest)) {
            unnamed.retain(|other| !begins_with(&rest, other));
            unnamed.push(rest);
        }
    }
    unnamed.into_iter().flatten().chain(named).collect()
}

fn begins_with(rows: &[Row], start: &[Row]) -> bool {
    start.len() <= rows.len() && start.iter().zip(rows).all(|(a, b)| a.is_same(b))
}
