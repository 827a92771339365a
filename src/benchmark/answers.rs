//! Which reply in a file of answers belongs to which task.

use std::collections::{HashMap, HashSet};

use super::sheet::Sheet;
use crate::job::{Error, InputError};
use crate::stats::column_name;
use crate::words::{quoted, short_list, suggest};

/// What a model's reply is usually called, where `answer` is taken by the task's own.
const REPLIES: [&str; 5] = ["response", "completion", "reply", "output", "prediction"];
const OF_A_TASK: [&str; 6] = ["id", "prompt", "answer", "par", "split", "level"];

pub struct Answers {
    /// The one that the replies are from.
    pub column: String,
    /// By the id of the task.
    pub replies: HashMap<String, Option<String>>,
}

impl Answers {
    /// Each must have one of the tasks' `ids`, and no two the same.
    pub fn of(sheet: Sheet, column: Option<&str>, ids: &HashSet<&str>) -> Result<Self, Error> {
        if sheet.rows.is_empty() {
            let message = "it holds no answer; write a row for each task";
            return Err(sheet.error(None, message.into()).into());
        }
        let column = reply_column(&sheet, column)?;
        let mut replies = HashMap::new();
        for row in &sheet.rows {
            let error = |message| Error::from(sheet.error(Some(row.line), message));
            let no_id = || error("this answer has no `id`; give it that of its task".into());
            let id = row.get("id").ok_or_else(no_id)?.trim();
            if !ids.contains(id) {
                let fix = "score it with the tasks that it answers, or remove it";
                return Err(error(format!("no task has the id {}; {fix}", quoted(id))));
            }
            if replies.insert(id.to_owned(), row.get(&column).map(String::from)).is_some() {
                let fix =
                    "keep one answer for each task, and score each sample as a file of its own";
                return Err(error(format!("the task {} is answered twice; {fix}", quoted(id))));
            }
        }
        Ok(Self { column, replies })
    }
}

/// The one column of the whole file, so that a row without a reply cannot fall back on the task's
/// own answer.
fn reply_column(sheet: &Sheet, chosen: Option<&str>) -> Result<String, Error> {
    let columns = sheet.columns();
    let columns = Vec::from_iter(columns.iter().map(String::as_str));
    if let Some(chosen) = chosen.map(column_name) {
        let fix = suggest(&chosen, columns.iter().copied());
        let missing = sheet.error(None, format!("it has no column {}; {fix}", quoted(&chosen)));
        return if columns.contains(&chosen.as_str()) { Ok(chosen) } else { Err(missing.into()) };
    }
    let usual = Vec::from_iter(REPLIES.into_iter().filter(|name| columns.contains(name)));
    let copies_tasks = ["prompt", "par", "level"].iter().any(|name| columns.contains(name));
    let has_additions = columns.iter().any(|name| !OF_A_TASK.contains(name));
    match usual[..] {
        [only] => Ok(only.into()),
        [] if columns.contains(&"answer") && !(copies_tasks && has_additions) => {
            Ok("answer".into())
        }
        _ => {
            let columns = short_list(columns.iter().map(quoted), 12);
            Err(InputError::UnclearReplies(sheet.file.clone(), columns).into())
        }
    }
}
