//! The scores of some tasks, summed up.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use crate::dataset::{Outcome, Score};
use crate::format::sheet_text;
use crate::stats::Share;
use crate::words::{counted, number, quoted, short_list};

/// One task, and what came of its answer.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ScoredTask {
    /// The task's id.
    pub id: String,
    /// Its part of the data set, or nothing.
    pub split: String,
    /// That of its level, if the level can be won.
    pub surprise: Option<f64>,
    /// What came of the answer.
    pub score: Score,
}

/// How some tasks went.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Tally {
    /// Of all the tasks, those that were won or rightly called impossible.
    pub correct: Share,
    /// Of the solvable ones, those that were won.
    pub won: Share,
    /// Of the solvable ones, those that were won by a best route.
    pub at_par: Share,
    /// Of the unsolvable ones, those that were called impossible.
    pub impossible: Share,
    failures: BTreeMap<Outcome, u64>,
}

impl Tally {
    fn of<'a>(tasks: impl IntoIterator<Item = &'a ScoredTask>) -> Self {
        let mut tally = Self::default();
        for ScoredTask { score, .. } in tasks {
            tally.correct.add(score.is_correct());
            if score.par.is_some() {
                tally.won.add(score.is_correct());
                tally.at_par.add(score.is_at_par());
            } else {
                tally.impossible.add(score.is_correct());
            }
            if !score.is_correct() {
                *tally.failures.entry(score.ending).or_default() += 1;
            }
        }
        tally
    }

    /// Each way in which an answer failed, with its share of all the tasks. The commonest is first.
    pub fn failures(&self) -> Vec<(Outcome, Share)> {
        let share = |(&outcome, &count)| (outcome, Share { count, of: self.correct.of });
        let mut failures = Vec::from_iter(self.failures.iter().map(share));
        failures.sort_by_key(|(_, share)| std::cmp::Reverse(share.count));
        failures
    }
}

impl Serialize for Tally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let unless_empty = |share: Share| (share.of > 0).then_some(share);
        let named = |(outcome, share): (Outcome, Share)| (outcome.name().into(), json!(share));
        let object = json!({
            "tasks": self.correct.of,
            "solvable": self.won.of,
            "correct": self.correct,
            "won": unless_empty(self.won),
            "at_par": unless_empty(self.at_par),
            "impossible": unless_empty(self.impossible),
            "failures": Map::from_iter(self.failures().into_iter().map(named)),
        });
        object.serialize(serializer)
    }
}

/// The solvable tasks whose surprise is from `low` up to, but not including, `high`.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Band {
    /// In bits.
    pub low: f64,
    /// The last band has none.
    pub high: Option<f64>,
    /// How they went.
    #[serde(flatten)]
    pub tally: Tally,
}

/// What came of a file of answers.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct ScoreReport {
    /// The column that the replies were read from.
    pub column: String,
    /// How all the tasks went.
    #[serde(flatten)]
    pub all: Tally,
    /// The bands of surprise that have any task.
    pub bands: Vec<Band>,
    /// Each part of the data set that has any.
    pub splits: BTreeMap<String, Tally>,
    /// Every task, in the order of its file.
    #[serde(skip)]
    pub tasks: Vec<ScoredTask>,
    /// Whether every reply is its task's own answer, letter for letter.
    #[serde(skip)]
    is_answer_key: bool,
}

impl ScoreReport {
    pub(super) fn new(
        tasks: Vec<ScoredTask>,
        edges: &[f64],
        column: String,
        is_answer_key: bool,
    ) -> Self {
        let mut lows = [&[0.0], edges].concat();
        lows.sort_by(f64::total_cmp);
        let band = |(place, &low): (usize, &f64)| {
            let high = lows.get(place + 1).copied();
            let within = low..high.unwrap_or(f64::INFINITY);
            let is_in = |task: &&ScoredTask| task.surprise.is_some_and(|it| within.contains(&it));
            Band { low, high, tally: Tally::of(tasks.iter().filter(is_in)) }
        };
        let bands =
            lows.iter().enumerate().map(band).filter(|it| it.tally.correct.of > 0).collect();
        let mut parts = BTreeMap::<_, Vec<_>>::new();
        for task in tasks.iter().filter(|task| !task.split.is_empty()) {
            parts.entry(task.split.clone()).or_default().push(task);
        }
        let splits = parts.into_iter().map(|(part, tasks)| (part, Tally::of(tasks))).collect();
        Self { column, all: Tally::of(&tasks), bands, splits, tasks, is_answer_key }
    }

    /// A sentence for each reason that the figures may not be what was meant.
    pub fn warnings(&self) -> Vec<String> {
        let missing = self.tasks.iter().filter(|task| task.score.ending == Outcome::Missing);
        let missing = Vec::from_iter(missing.map(|task| quoted(&task.id)));
        let mut warnings = Vec::new();
        if !missing.is_empty() {
            let (tasks, ids) = (counted(missing.len(), "task"), short_list(&missing, 3));
            warnings
                .push(format!("there is no answer to {tasks}, and each counts as failed: {ids}"));
        }
        if self.is_answer_key {
            warnings.push(format!(
                "the column {} is the tasks' own answers, letter for letter; check that it holds \
                 the model's",
                quoted(&self.column)
            ));
        }
        warnings
    }

    /// Writes a row of CSV for each task. Moves count from 0.
    pub fn write_rows(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut csv = csv::Writer::from_writer(Vec::new());
        for (place, task) in self.tasks.iter().enumerate() {
            let cells = task.cells();
            if place == 0 {
                csv.write_record(cells.iter().map(|(name, _)| name))?;
            }
            csv.write_record(cells.map(|(_, cell)| match cell {
                Value::Null => String::new(),
                Value::String(text) => sheet_text(&text).into_owned(),
                Value::Number(figure) => figure.as_f64().map(number).unwrap_or_default(),
                other => other.to_string(),
            }))?;
        }
        // The csv crate's errors would hide the kind of a failed write, such as a closed pipe.
        out.write_all(&csv.into_inner().map_err(csv::IntoInnerError::into_error)?)?;
        out.flush()
    }
}

impl ScoredTask {
    fn cells(&self) -> [(&'static str, Value); 11] {
        let score = &self.score;
        let if_solvable = |truth: bool| json!(score.par.map(|_| truth));
        [
            ("id", json!(self.id)),
            ("split", json!(self.split)),
            ("surprise", json!(self.surprise)),
            ("outcome", json!(score.ending.name())),
            ("correct", json!(score.is_correct())),
            ("won", if_solvable(score.is_correct())),
            ("at_par", if_solvable(score.is_at_par())),
            ("par", json!(score.par)),
            ("excess", json!(score.excess)),
            ("first_mistake", json!(score.first_mistake)),
            ("problem", json!(score.problem)),
        ]
    }
}
