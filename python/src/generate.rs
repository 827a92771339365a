//! `keymaze.generate` and `keymaze.stream`.

use std::io;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

use keymaze::dataset::{self, Set};
use keymaze::job::Error;
use keymaze::run::{RunOptions, RunReport};
use numpy::{IntoPyArray, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::batch::Batch;
use crate::call::{Watcher, call};
use crate::errors::{raised, value_error};
use crate::options::Options;
use crate::table::Table;

fn run_options(py: Python, options: &Options, exclude: Option<&Batch>) -> PyResult<RunOptions> {
    let mut run = RunOptions::default();
    run.recipe = options.recipe();
    run.keep = options.get("n")?;
    run.count = options.get("max_candidates")?;
    run.seed = options.seed()?;
    run.first_index = options.get("first_index")?;
    run.balance = options.text("balance");
    run.bins = options.get("bins")?;
    run.columns = options.columns()?;
    let selection = &mut run.selection;
    selection.condition = options.text("where");
    selection.include_unsolvable = options.is_set("include_unsolvable");
    selection.unique = options.is_set("unique");
    selection.split = options.get("split")?;
    selection.split_by = options.get("split_by")?;
    if let Some(exclude) = exclude {
        selection.exclude = exclude.input(py)?;
    }
    Ok(run)
}

/// What a `LevelSet` is made of. The grids are handed over where they lie.
fn parts<'py>(py: Python<'py>, set: Set) -> PyResult<Bound<'py, PyDict>> {
    let (grids, parts) = (set.grids, PyDict::new(py));
    let shape = [grids.count(), grids.size.height().into(), grids.size.width().into()];
    parts.set_item("grids", grids.codes.into_pyarray(py).reshape(shape)?)?;
    parts.set_item(
        "costs",
        grids.costs.map(|costs| costs.into_pyarray(py).reshape(shape)).transpose()?,
    )?;
    parts.set_item("closed_door", grids.closed_door.name())?;
    parts.set_item("table", Table(set.stats))?;
    Ok(parts)
}

fn refuse_shortfall(report: &RunReport) -> PyResult<()> {
    if !report.fell_short() {
        return Ok(());
    }
    let fix = if !report.lacks_levels() {
        "ask for at least as many levels as there are parts"
    } else if report.counts.gave_up {
        "let the walls vary more, or pass split_by=\"level\""
    } else if report.counts.bins.is_empty() {
        "raise max_candidates, or loosen where or the recipe"
    } else {
        "choose other bins, or a recipe that allows more"
    };
    let lines = [format!("{}; {fix}", report.shortfall())];
    Err(value_error([&lines[..], &report.counts.rejections].concat().join("\n")))
}

#[pyfunction]
pub fn generate<'py>(
    py: Python<'py>,
    options: Options,
    exclude: Option<&Batch>,
) -> PyResult<Bound<'py, PyDict>> {
    let run = run_options(py, &options, exclude)?;
    let (set, report) = call(py, options.threads()?, |context| dataset::generate(&run, context))?;
    refuse_shortfall(&report)?;
    let (parts, bins) = (parts(py, set)?, &report.counts.bins);
    let edges = bins.iter().map(|bin| bin.low).chain(bins.last().map(|bin| bin.high));
    parts.set_item("seed", report.seed)?;
    parts.set_item("tries", crate::studies::tries(report.counts.tried()))?;
    parts.set_item("edges", Vec::from_iter(edges))?;
    Ok(parts)
}

enum Message {
    Batch(Set),
    End(Box<Result<RunReport, Error>>),
}

/// A run on a thread of its own, which stays one batch ahead.
#[pyclass(frozen)]
pub struct Stream {
    watcher: Watcher,
    /// Until it is closed.
    messages: Mutex<Option<mpsc::Receiver<Message>>>,
}

#[pymethods]
impl Stream {
    #[new]
    fn new(
        py: Python,
        options: Options,
        exclude: Option<&Batch>,
        batch_size: u64,
    ) -> PyResult<Self> {
        let (run, watcher) = (run_options(py, &options, exclude)?, Watcher::default());
        let (context, (sender, messages)) =
            (watcher.context(options.threads()?), mpsc::sync_channel(0));
        let batches = sender.clone();
        let hand_on = move |set| {
            batches.send(Message::Batch(set)).map_err(|_| io::ErrorKind::BrokenPipe.into())
        };
        thread::Builder::new().spawn(move || {
            let ended = dataset::generate_in_batches(&run, batch_size, hand_on, &context);
            // If nobody listens any more, nobody needs to know.
            let _ = sender.send(Message::End(Box::new(ended)));
        })?;
        Ok(Self { watcher, messages: Mutex::new(Some(messages)) })
    }

    fn next_batch<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        let message = py.detach(|| {
            let messages = self.messages.lock().unwrap_or_else(PoisonError::into_inner);
            messages.as_ref().map(|messages| self.watcher.wait(messages)).transpose()
        })?;
        self.watcher.warn(py)?;
        match message {
            Some(Message::Batch(set)) => parts(py, set).map(Some),
            Some(Message::End(ended)) => refuse_shortfall(&ended.map_err(raised)?).map(|()| None),
            None => Ok(None),
        }
    }

    fn close(&self) {
        self.watcher.cancel();
        *self.messages.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.watcher.cancel();
    }
}
