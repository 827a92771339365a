//! Grids as tasks for a language model.

use super::grids::{Batch, each_row};
use crate::job::{Context, Error, InputError};
use crate::task::{Ids, Task};

/// A task for each grid. It fails on one that is no level, or whose answer is not known.
pub fn tasks(batch: Batch, context: &Context) -> Result<Vec<Task>, Error> {
    let task = |row: usize| {
        let undecided =
            |limit| format!("it is undecided, and a task needs a known answer: {limit}");
        Task::of(&batch.level(row)?, context.solver()).map_err(undecided)
    };
    let (mut tasks, mut ids) = (Vec::new(), Ids::default());
    let gather = |task: Result<Task, String>| {
        let task = task.map_err(|why| InputError::InvalidGrid(tasks.len(), why))?;
        tasks.push(ids.distinguish(task));
        Ok(())
    };
    each_row(batch.count(), task, gather, context)?;
    Ok(tasks)
}
