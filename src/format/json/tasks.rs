//! Tasks for language models, as JSON Lines. Each holds its level as level text.

use std::io::{BufRead, Write};

use engine::level::{Label, Level};
use engine::solve::Solver;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::read::LONGEST_LINE;
use super::syntax::Excerpt;
use crate::format::revision::{Edit, Revised, unsupported_layout};
use crate::format::source::{Head, Input, LevelSource, Lines, Opened, is_fence};
use crate::format::{ExportError, Exporter, ParseError, Place, Rating, RawLevel, parse_level};
use crate::task::{Ids, Task};
use crate::words::counted;

pub fn detect(head: &Head) -> bool {
    let line = head.first_line();
    line.starts_with('{') && line.contains("\"prompt\"") && !line.contains("\"rows\"")
}

pub fn open(input: Input) -> Opened {
    Ok(Box::new(Reader(Lines::new(input.stream(), LONGEST_LINE))))
}

struct Reader<R>(Lines<R>);

impl<R: BufRead + Send> LevelSource for Reader<R> {
    fn next_level(&mut self) -> Option<Result<RawLevel, ParseError>> {
        loop {
            match self.0.next()? {
                Ok((_, text)) if text.trim().is_empty() || is_fence(text) => {}
                Ok((line, text)) => {
                    return Some(level_of(Excerpt { text, place: Place::new(line, 1) }));
                }
                Err(error) => return Some(Err(error)),
            }
        }
    }
}

fn level_of(line: Excerpt) -> Result<RawLevel, ParseError> {
    #[derive(Deserialize)]
    struct Row {
        level: String,
        split: Option<String>,
    }
    let row: Row = serde_json::from_str(line.text).map_err(|error| match error.is_data() {
        true => line.place.error("this task has no `level` as level text; export it again"),
        false => line.syntax_error(&error),
    })?;
    let level = parse_level(&row.level);
    let mut level = level.map_err(|error| line.place.error(format!("in its `level`, {error}")))?;
    if let Some(part) = row.split.as_deref().and_then(Label::unless_empty) {
        level.labels_mut().set_part(part);
    }
    Ok(RawLevel::new(level.to_draft(), line.place))
}

/// The line gets the task of the new level, and keeps any keys of the user's.
pub fn revise(edit: &Edit) -> Revised {
    let (before, rest) = edit.text.split_at(edit.grid_offset());
    let line = rest.lines().next().unwrap_or_default().trim_end();
    let mut row: Map<_, _> = serde_json::from_str(line).map_err(|_| unsupported_layout())?;
    let task = Task::of(edit.new, Solver::new());
    let task =
        task.map_err(|limit| ExportError::Unfit(format!("a task needs an answer: {limit}")))?;
    if let Value::Object(task) = json!(task) {
        row.extend(task);
    }
    (edit.finish)(&format!("{before}{}{}", Value::Object(row), &rest[line.len()..]))
}

pub struct Writer<W> {
    out: W,
    ids: Ids,
    undecided: u64,
}

impl<W> Writer<W> {
    pub fn new(out: W) -> Self {
        Self { out, ids: Ids::default(), undecided: 0 }
    }
}

impl<W: Write> Exporter for Writer<W> {
    /// A rating is of the shortest route, and a task's answer is the best under its objective.
    fn write(&mut self, level: &Level, _: u64, _: Option<Rating>) -> Result<(), ExportError> {
        let Ok(task) = Task::of(level, Solver::new()) else {
            self.undecided += 1;
            return Ok(());
        };
        Ok(writeln!(self.out, "{}", self.ids.distinguish(task).to_json())?)
    }

    fn finish(mut self: Box<Self>) -> Result<Vec<String>, ExportError> {
        self.out.flush()?;
        let levels = counted(self.undecided, "undecided level");
        let note = format!("left out {levels}: a task needs a known answer");
        Ok(Vec::from_iter((self.undecided > 0).then_some(note)))
    }
}
