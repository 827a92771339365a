//! `keymaze.tasks`.

use keymaze::dataset;
use keymaze::task::Task;
use pyo3::prelude::*;

use crate::batch::Batch;
use crate::options::Options;

/// Each task as the JSON that `--export tasks` writes, so that the two cannot differ.
#[pyfunction]
pub fn tasks(py: Python, levels: &Batch, options: Options) -> PyResult<Vec<String>> {
    levels.call(py, &options, |batch, context| {
        Ok(dataset::tasks(batch, context)?.iter().map(Task::to_json).collect())
    })
}
