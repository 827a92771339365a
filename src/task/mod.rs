//! Levels as tasks for a language model: a prompt, and a best answer to it.
//!
//! ```
//! use keymaze::task::Task;
//!
//! let task = Task::of(&"S.K\n##D".parse()?, keymaze::Solver::new())?;
//! assert!(task.prompt.contains("S.K\n##D"));
//! assert_eq!((task.answer.as_str(), task.par), ("RRD", Some(3)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod prompt;

use engine::level::Level;
use engine::solve::{Reason, Solver, StateLimit};
pub use prompt::prompt;
use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

/// The answer to a level that cannot be won.
const IMPOSSIBLE: &str = "impossible";

/// One row of a set of tasks.
///
/// No value is serialised as null. A loader that takes a column's type from the first rows would
/// otherwise fail on a file that begins with unsolvable levels.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Task {
    /// The level's id. If an earlier task has that, as a mirror image does, `-2` or `-3` follows.
    pub id: String,
    /// All that a model is to be shown.
    pub prompt: String,
    /// The letters of a best route under the level's objective, or `impossible`.
    pub answer: String,
    /// That route's steps, cost or exposure. It is serialised as -1 if there is none.
    #[serde(serialize_with = "or_minus_one")]
    pub par: Option<u64>,
    /// The level's part of a data set, or nothing.
    pub split: String,
    /// The level as level text, on which an answer is replayed.
    pub level: String,
}

fn or_minus_one<S: Serializer>(par: &Option<u64>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_i64(par.map_or(-1, |par| par as i64))
}

impl Task {
    /// The task of `level` alone. There is none if the level is undecided.
    pub fn of(level: &Level, solver: Solver) -> Result<Self, StateLimit> {
        let objective = level.objective();
        let best = match solver.solve(level, objective) {
            Err(Reason::Limit) => return Err(StateLimit),
            best => best.ok(),
        };
        Ok(Self {
            id: level.id().to_string(),
            prompt: prompt(level),
            answer: best.as_ref().map_or(IMPOSSIBLE.into(), |best| best.route.to_string()),
            par: best.map(|best| objective.figure(best.figures)),
            split: level.labels().field("split").unwrap_or_default().into(),
            level: level.to_string(),
        })
    }

    /// Its line of JSON Lines, without the line feed.
    pub fn to_json(&self) -> String {
        serde_json::json!(self).to_string()
    }
}

/// The ids of the tasks in a set so far, by which each gets one of its own.
#[derive(Debug, Clone, Default)]
pub struct Ids(FxHashMap<String, u64>);

impl Ids {
    /// `task` as the next in the set.
    pub fn distinguish(&mut self, mut task: Task) -> Task {
        let times = self.0.entry(task.id.clone()).or_default();
        *times += 1;
        if *times > 1 {
            task.id = format!("{}-{times}", task.id);
        }
        task
    }
}
