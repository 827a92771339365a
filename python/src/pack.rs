//! `keymaze.pack`.

use keymaze::format::MemoryFiles;
use keymaze::pack::{Curve, PackOptions};
use keymaze::store::{Folder, Overwrite};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::batch::Batch;
use crate::call::{call, warn};
use crate::errors::value_error;
use crate::level::Level;
use crate::options::Options;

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
        warn(
            py,
            &format!(
                "no level was found for {empty} of {slots} slots; narrow the range, or ask for less"
            ),
        )?;
    }
    let breaches = report.breaches.iter().map(ToString::to_string);
    for warning in breaches.chain(report.written.iter().flat_map(|written| written.losses.clone()))
    {
        warn(py, &warning)?;
    }
    let filled =
        || report.slots.iter().filter_map(|slot| Some((slot.target, slot.found.as_ref()?)));
    let parts = PyDict::new(py);
    parts.set_item(
        "levels",
        Vec::from_iter(filled().map(|(_, found)| Level(found.level.clone()))),
    )?;
    parts.set_item("targets", Vec::from_iter(filled().map(|(target, _)| target)))?;
    parts.set_item("values", Vec::from_iter(filled().map(|(_, found)| found.value)))?;
    parts.set_item("missing", missing)?;
    parts.set_item("name", &report.name)?;
    parts.set_item("seed", report.seed)?;
    parts.set_item("by", &report.by)?;
    Ok(parts)
}
