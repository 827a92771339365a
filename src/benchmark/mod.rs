//! Scoring a file of a model's answers against a file of [tasks](crate::task).
//!
//! Every task counts exactly once. One without an answer is a failure, and an answer that is
//! repeated or belongs to no task is an error.
//!
//! ```
//! use keymaze::benchmark::{self, ScoreOptions};
//! use keymaze::job::Context;
//! use keymaze::store::Source;
//!
//! let file = |name: &str, text: &str| Source::Bytes(name.into(), text.as_bytes().into());
//! let tasks = file("tasks.csv", "id,level\na,S.D\nb,S#D\nc,D.S\n");
//! let answers = file("answers.csv", "id,answer\na,right twice\nb,impossible\n");
//! let report = benchmark::score(&tasks, &answers, &ScoreOptions::default(), &Context::new())?;
//! assert_eq!((report.all.correct.count, report.all.correct.of), (2, 3));
//! # Ok::<(), keymaze::job::Error>(())
//! ```

mod answers;
mod report;
mod sheet;

use std::collections::{BTreeSet, HashSet};

use answers::Answers;
use engine::level::Level;
use engine::measure::Measured;
pub use report::{Band, ScoreReport, ScoredTask, Tally};
use sheet::Sheet;

use crate::dataset::{self, Batch};
use crate::format::parse_level;
use crate::job::{Context, Error, TableError, parallel};
use crate::store::Source;
use crate::words::{quoted, short_list};

/// The file of tasks in the folder of a run or a pack.
const TASKS: &str = "tasks.jsonl";

/// Which tasks to score, and how to sum them up.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ScoreOptions {
    /// The part of the data set to score: every task.
    pub split: Option<String>,
    /// The column of the answers that holds the replies: the one with a usual name.
    pub column: Option<String>,
    /// Where one band of surprise ends and the next begins, in bits: 5, 10, 20, 40 and 80.
    pub bands: Vec<f64>,
}

impl Default for ScoreOptions {
    fn default() -> Self {
        Self { split: None, column: None, bands: vec![5.0, 10.0, 20.0, 40.0, 80.0] }
    }
}

/// Replays each answer on the level of its task. Both files are JSON Lines, JSON or CSV.
pub fn score(
    tasks: &Source,
    answers: &Source,
    options: &ScoreOptions,
    context: &Context,
) -> Result<ScoreReport, Error> {
    let in_folder =
        tasks.on_disk().filter(|path| path.is_dir()).map(|it| Source::Path(it.join(TASKS)));
    let sheet = Sheet::read(in_folder.as_ref().unwrap_or(tasks), context)?;
    let mut tasks = tasks_in(&sheet)?;
    let ids = HashSet::from_iter(tasks.iter().map(|task| task.id));
    let mut answers = Answers::of(Sheet::read(answers, context)?, options.column.as_deref(), &ids)?;
    if let Some(part) = &options.split {
        keep_part(&mut tasks, part).map_err(|message| sheet.error(None, message))?;
    }

    let replies =
        Vec::from_iter(tasks.iter().map(|task| answers.replies.remove(task.id).flatten()));
    let levels = Vec::from_iter(tasks.iter().map(|task| Ok(task.level.clone())));
    let scores = dataset::score_replies(Batch::Levels(&levels), &replies, None, context)?;
    let surprise = |task: &StoredTask| {
        (!context.is_cancelled())
            .then(|| Measured::new(&task.level, context.solver()).surprise())?
    };
    let surprises = parallel::scope(context, || parallel::map(tasks.iter().collect(), surprise))?;
    context.stop_if_cancelled()?;

    let mut scored = Vec::with_capacity(tasks.len());
    for ((task, score), surprise) in tasks.iter().zip(scores).zip(surprises) {
        if score.is_past_limit && score.par.is_none() {
            let message = "this task's level is undecided, so no answer can be judged; remove it";
            return Err(sheet.error(Some(task.line), message.into()).into());
        }
        scored.push(ScoredTask { id: task.id.into(), split: task.split.into(), surprise, score });
    }
    let mut pairs = tasks.iter().zip(&replies);
    let is_key =
        pairs.all(|(task, reply)| task.answer.is_some() && task.answer == reply.as_deref());
    Ok(ScoreReport::new(scored, &options.bands, answers.column, is_key))
}

/// A row of a file of tasks. Its par is worked out again.
struct StoredTask<'a> {
    line: u64,
    id: &'a str,
    split: &'a str,
    answer: Option<&'a str>,
    level: Level,
}

fn tasks_in(sheet: &Sheet) -> Result<Vec<StoredTask<'_>>, TableError> {
    const FIX: &str = "give first the file that `--export tasks` wrote, and then the answers";
    let (mut tasks, mut ids) = (Vec::new(), HashSet::new());
    for row in &sheet.rows {
        let error = |message: String| sheet.error(Some(row.line), message);
        let needed =
            |name| row.get(name).ok_or_else(|| error(format!("this task has no `{name}`; {FIX}")));
        let id = needed("id")?.trim();
        if !ids.insert(id) {
            return Err(error(format!(
                "an earlier task has the id {} too; remove one",
                quoted(id)
            )));
        }
        let level = parse_level(needed("level")?);
        let level = level.map_err(|cause| error(format!("in its `level`, {cause}")))?;
        let split = row.get("split").unwrap_or_default().trim();
        tasks.push(StoredTask { line: row.line, id, split, answer: row.get("answer"), level });
    }
    if tasks.is_empty() {
        Err(sheet.error(None, format!("it holds no task; {FIX}")))
    } else {
        Ok(tasks)
    }
}

fn keep_part(tasks: &mut Vec<StoredTask>, part: &str) -> Result<(), String> {
    let parts =
        BTreeSet::from_iter(tasks.iter().map(|task| task.split).filter(|it| !it.is_empty()));
    tasks.retain(|task| task.split == part);
    if !tasks.is_empty() {
        return Ok(());
    }
    let fix = match parts.len() {
        0 => "they have no split".into(),
        _ => format!("its parts are {}", short_list(parts.iter().map(quoted), 8)),
    };
    Err(format!("none of its tasks is in the part {}; {fix}", quoted(part)))
}
