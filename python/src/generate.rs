//! `keymaze.generate`, `keymaze.stream` and `keymaze.pack`.

use std::sync::{Mutex, PoisonError, mpsc};
use std::{io, thread};

use keymaze::dataset;
use keymaze::dataset::Set;
use keymaze::format::MemoryFiles;
use keymaze::job::Error;
use keymaze::pack::{Curve, PackOptions};
use keymaze::run::{RunOptions, RunReport};
use keymaze::store::{Folder, Overwrite};
use numpy::{IntoPyArray, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::batch::{Batch, row_of};
use crate::call::{CallMonitor, call, warn};
use crate::errors::{exception, value_error};
use crate::level::Level;
use crate::options::Options;
use crate::stats::{Table, tries};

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
    let grids = set.grids;
    let parts = PyDict::new(py);
    let shape = [grids.count(), grids.size.height().into(), grids.size.width().into()];
    parts.set_item("grids", grids.codes.into_pyarray(py).reshape(shape)?)?;
    let costs = grids.costs.map(|costs| costs.into_pyarray(py).reshape(shape));
    parts.set_item("costs", costs.transpose()?)?;
    parts.set_item("closed_door", grids.closed_door.name())?;
    parts.set_item("mechanics", grids.mechanics.to_string())?;
    let rows = grids.rules.map(|rules| Vec::from_iter(rules.into_iter().flat_map(row_of)));
    let rules = rows.map(|rows| rows.into_pyarray(py).reshape([shape[0], 2]));
    parts.set_item("rules", rules.transpose()?)?;
    parts.set_item("table", Table(set.stats))?;
    Ok(parts)
}

fn check_complete(report: &RunReport) -> PyResult<()> {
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
    check_complete(&report)?;
    let parts = parts(py, set)?;
    let bins = &report.counts.bins;
    let edges = bins.iter().map(|bin| bin.low).chain(bins.last().map(|bin| bin.high));
    parts.set_item("seed", report.seed)?;
    parts.set_item("tries", tries(report.counts.tried()))?;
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
    monitor: CallMonitor,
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
        let run = run_options(py, &options, exclude)?;
        let monitor = CallMonitor::default();
        let context = monitor.context(options.threads()?);
        let (sender, messages) = mpsc::sync_channel(0);
        let batches = sender.clone();
        let send = move |set| {
            batches.send(Message::Batch(set)).map_err(|_| io::ErrorKind::BrokenPipe.into())
        };
        thread::Builder::new().spawn(move || {
            let ended = dataset::generate_in_batches(&run, batch_size, send, &context);
            // If nobody listens any more, nobody needs to know.
            let _ = sender.send(Message::End(Box::new(ended)));
        })?;
        Ok(Self { monitor, messages: Mutex::new(Some(messages)) })
    }

    fn next_batch<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        let message = py.detach(|| {
            let messages = self.messages.lock().unwrap_or_else(PoisonError::into_inner);
            messages.as_ref().map(|messages| self.monitor.wait(messages)).transpose()
        })?;
        self.monitor.warn(py)?;
        match message {
            Some(Message::Batch(set)) => parts(py, set).map(Some),
            Some(Message::End(ended)) => check_complete(&ended.map_err(exception)?).map(|()| None),
            None => Ok(None),
        }
    }

    fn close(&self) {
        self.monitor.cancel();
        *self.messages.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}

fn curve(name: String) -> PyResult<Curve> {
    Curve::ALL.iter().copied().find(|curve| curve.name() == name).ok_or_else(|| {
        let names = Vec::from_iter(Curve::ALL.iter().map(|curve| curve.name())).join(", ");
        value_error(format!("curve: there is no curve {name:?}; choose one of {names}"))
    })
}

fn pack_options(options: &Options) -> PyResult<PackOptions> {
    let mut pack = PackOptions::default();
    pack.recipe = options.recipe();
    pack.name = options.text("name");
    pack.by = options.text("by");
    pack.as_given = options.is_set("as_given");
    pack.objective = options.get("objective")?;
    pack.columns = options.columns()?;
    pack.export = options.list("export", ',')?;
    pack.overwrite = if options.is_set("force") { Overwrite::Unedited } else { Overwrite::Nothing };
    pack.course.count = options.get("n")?;
    pack.course.range = options.get("range")?;
    pack.course.curve = options.text("curve").map(curve).transpose()?;
    pack.course.targets = options.list("targets", ',')?;
    pack.search.tolerance = options.get("tolerance")?;
    pack.search.condition = options.text("where");
    pack.search.spacing.layout = options.get("min_layout_distance")?;
    pack.search.spacing.route = options.get("min_route_distance")?;
    pack.search.budget = options.get("budget")?;
    pack.search.seed = options.seed()?;
    Ok(pack)
}

#[pyfunction]
pub fn pack<'py>(
    py: Python<'py>,
    options: Options,
    levels: Option<&Batch>,
    exclude: Option<&Batch>,
) -> PyResult<Bound<'py, PyDict>> {
    let mut pack = pack_options(&options)?;
    if let Some(levels) = levels {
        pack.search.from = levels.input(py)?;
    }
    if let Some(exclude) = exclude {
        pack.search.exclude = exclude.input(py)?;
    }
    let folder = match options.text("output") {
        Some(path) => Folder::Disk(path.into()),
        None if pack.export.is_empty() => Folder::Memory(MemoryFiles::new()),
        None => return Err(value_error("export needs output; add that, or drop it")),
    };
    let report =
        call(py, options.threads()?, |context| keymaze::pack::build(&pack, folder, context))?;
    let missing = Vec::from_iter(report.empty_slots().map(|slot| slot.slot));
    if !missing.is_empty() {
        let (empty, slots) = (missing.len(), report.slots.len());
        let fix = "narrow the range, or ask for less";
        warn(py, &format!("no level was found for {empty} of {slots} slots; {fix}"))?;
    }
    let violations = report.violations.iter().map(ToString::to_string);
    let losses = report.written.iter().flat_map(|written| written.losses.clone());
    for warning in violations.chain(losses) {
        warn(py, &warning)?;
    }
    let filled =
        || report.slots.iter().filter_map(|slot| Some((slot.target, slot.found.as_ref()?)));
    let parts = PyDict::new(py);
    let levels = Vec::from_iter(filled().map(|(_, found)| Level(found.level.clone())));
    parts.set_item("levels", levels)?;
    parts.set_item("targets", Vec::from_iter(filled().map(|(target, _)| target)))?;
    parts.set_item("values", Vec::from_iter(filled().map(|(_, found)| found.value)))?;
    parts.set_item("missing", missing)?;
    parts.set_item("name", &report.name)?;
    parts.set_item("seed", report.seed)?;
    parts.set_item("by", &report.by)?;
    Ok(parts)
}
