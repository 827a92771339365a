//! The levels that a call is given, as an array or read from files, and `keymaze.write`.

use std::path::{Path, PathBuf};

use keymaze::batch::Input;
use keymaze::convert::{ConvertOptions, Target};
use keymaze::dataset::{GridsView, Rules};
use keymaze::format::Export;
use keymaze::job::{Context, Error, InputError};
use keymaze::store::Source;
use keymaze::{ChaserSpeed, ClosedDoor, KeysNeeded, Label, Mechanics, Size, convert, dataset};
use numpy::{
    IntoPyArray, PyArray1, PyArray3, PyArrayMethods, PyReadonlyArray2, PyUntypedArrayMethods,
};
use pyo3::prelude::*;

use crate::call::{call, warn};
use crate::errors::{argument, exception, value_error};
use crate::level::{Level, one_level};
use crate::options::{Options, parse, parse_mechanics};

/// A level, or what is wrong with it.
type Read = Result<keymaze::Level, String>;

#[pyclass(frozen)]
pub struct Batch(Held);

enum Held {
    Arrays(Arrays),
    Levels(Vec<Read>),
}

struct Arrays {
    codes: Py<PyArray3<u8>>,
    costs: Option<Py<PyArray3<u16>>>,
    closed_door: ClosedDoor,
    mechanics: Mechanics,
    rules: Option<Vec<Rules>>,
}

/// A level's row in an array of rules: its keys needed, of which -1 is all, and its chasers' speed.
pub fn row_of(rules: Rules) -> [i8; 2] {
    let keys = match rules.keys_needed {
        KeysNeeded::All => -1,
        KeysNeeded::Any(keys) => keys as i8,
    };
    [keys, rules.chaser_speed as i8]
}

fn rules_of(row: &[i8; 2]) -> Rules {
    let mut rules = Rules::default();
    rules.keys_needed = u8::try_from(row[0]).map_or(KeysNeeded::All, KeysNeeded::Any);
    rules.chaser_speed = if row[1] == 1 { ChaserSpeed::One } else { ChaserSpeed::Two };
    rules
}

#[derive(FromPyObject)]
enum Item<'py> {
    Level(PyRef<'py, Level>),
    Batch(PyRef<'py, Batch>),
    Text(String),
}

/// What a run knew of a level: its index, algorithm and part, and whether it was searched for.
type RunLabels = (Option<u64>, Option<String>, Option<String>, Option<bool>);

impl Batch {
    /// Lends the grids to `work`.
    fn lend<T>(&self, py: Python, work: impl FnOnce(dataset::Batch) -> PyResult<T>) -> PyResult<T> {
        let Arrays { codes, costs, closed_door, mechanics, rules } = match &self.0 {
            Held::Levels(levels) => return work(dataset::Batch::Levels(levels)),
            Held::Arrays(arrays) => arrays,
        };
        let codes = codes.bind(py).try_readonly()?;
        let costs = costs.as_ref().map(|costs| costs.bind(py).try_readonly()).transpose()?;
        let &[count, height, width] = codes.shape() else {
            return Err(value_error("grids must have 3 axes"));
        };
        if count == 0 {
            return work(dataset::Batch::Levels(&[]));
        }
        let size =
            Size::new(width, height).map_err(|error| value_error(format!("grids: {error}")))?;
        let costs = costs.as_ref().map(|costs| costs.as_slice()).transpose()?;
        let view = GridsView::new(size, codes.as_slice()?, costs, *closed_door);
        let mut view = view.ok_or_else(|| value_error("costs must have the shape of the grids"))?;
        if let Some(rules) = rules {
            view =
                view.with_rules(rules).ok_or_else(|| value_error("each grid must have rules"))?;
        }
        work(dataset::Batch::Grids(view.with_mechanics(*mechanics)))
    }

    /// Makes a library call on the grids.
    pub fn call<T: Send>(
        &self,
        py: Python,
        options: &Options,
        work: impl FnOnce(dataset::Batch, &Context) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        self.lend(py, |batch| call(py, options.threads()?, |context| work(batch, context)))
    }

    fn each(&self, py: Python) -> PyResult<Vec<Read>> {
        self.lend(py, |batch| {
            Ok(Vec::from_iter((0..batch.count()).map(|place| batch.level(place))))
        })
    }

    /// The levels, all of which must be valid.
    pub fn valid(&self, py: Python) -> PyResult<Vec<keymaze::Level>> {
        let valid = |(place, read): (usize, Read)| {
            read.map_err(|error| exception(InputError::InvalidGrid(place, error).into()))
        };
        self.each(py)?.into_iter().enumerate().map(valid).collect()
    }

    pub fn input(&self, py: Python) -> PyResult<Input> {
        let levels = self.valid(py)?;
        Ok(py.detach(|| Input::levels(&levels)))
    }
}

#[pymethods]
impl Batch {
    #[staticmethod]
    fn of_arrays(
        codes: Py<PyArray3<u8>>,
        costs: Option<Py<PyArray3<u16>>>,
        closed_door: &str,
        mechanics: &str,
        rules: Option<PyReadonlyArray2<i8>>,
    ) -> PyResult<Self> {
        let rows = rules.as_ref().map(|rules| rules.as_slice()).transpose()?;
        Ok(Self(Held::Arrays(Arrays {
            codes,
            costs,
            closed_door: parse("closed_door", closed_door)?,
            mechanics: parse_mechanics(mechanics)?,
            rules: rows.map(|rows| rows.as_chunks().0.iter().map(rules_of).collect()),
        })))
    }

    #[staticmethod]
    fn of_items(py: Python, items: Vec<Item>, mechanics: &str) -> PyResult<Self> {
        let mechanics = parse_mechanics(mechanics)?;
        let mut levels = Vec::with_capacity(items.len());
        for item in items {
            py.check_signals()?;
            match item {
                Item::Level(level) => levels.push(Ok(level.0.clone())),
                Item::Batch(batch) => levels.extend(batch.each(py)?),
                Item::Text(text) => levels.push(one_level(&text, mechanics)),
            }
        }
        Ok(Self(Held::Levels(levels)))
    }

    /// The levels in some `text`, or else at a `path`. With `keep_invalid`, a bad one keeps its place.
    #[staticmethod]
    fn read(
        py: Python,
        text: Option<&str>,
        path: Option<PathBuf>,
        options: Options,
    ) -> PyResult<Self> {
        let source = match path {
            Some(path) => Source::Path(path),
            None => Source::Bytes("<text>".into(), text.unwrap_or_default().as_bytes().into()),
        };
        let input = options.reading()?.with_sources([source]);
        let read = |context: &Context| {
            let entries = input.open(context)?;
            let goes_on = |_: &_| !context.is_cancelled();
            if !options.is_set("keep_invalid") {
                return entries.map(|entry| Ok(Ok(entry?.level))).take_while(goes_on).collect();
            }
            let kept = entries.with_invalid().map(|read| {
                Ok(read.map(|entry| entry.level).map_err(|error| error.message_with(argument)))
            });
            kept.take_while(goes_on).collect::<Result<_, Error>>()
        };
        Ok(Self(Held::Levels(call(py, None, read)?)))
    }

    /// The same levels, with what their run knew of each.
    fn labelled(&self, py: Python, labels: Vec<RunLabels>) -> PyResult<Self> {
        let mut levels = self.each(py)?;
        for (level, (index, algorithm, part, is_searched)) in levels.iter_mut().zip(labels) {
            let Ok(labels) = level.as_mut().map(keymaze::Level::labels_mut) else { continue };
            (labels.index, labels.algorithm) = (index, algorithm.as_deref().map(Label::new));
            if is_searched == Some(true) {
                labels.mark_searched();
            }
            if let Some(part) = part.filter(|part| !part.is_empty()) {
                labels.set_part(Label::new(&part));
            }
        }
        Ok(Self(Held::Levels(levels)))
    }

    /// For arrays, a hash of each grid that changes with it.
    fn fingerprints<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<u64>>> {
        self.lend(py, |batch| match batch {
            dataset::Batch::Grids(grids) => Ok(grids.fingerprints().into_pyarray(py)),
            _ => Ok(PyArray1::zeros(py, 0, false)),
        })
    }

    fn levels(&self, py: Python) -> PyResult<Vec<Level>> {
        Ok(self.valid(py)?.into_iter().map(Level).collect())
    }
}

/// The `format` that is named, or else the one of the extension of `path`.
fn target(format: Option<&str>, path: &Path) -> PyResult<Target> {
    match format {
        Some("html") => Ok(Target::Page),
        Some("svg") => Ok(Target::Svg),
        Some("print") => Ok(Target::Print),
        Some(name) => Ok(parse::<Export>("format", name)?.into()),
        None if path.extension().is_some_and(|extension| extension == "html") => Ok(Target::Page),
        None if path.extension().is_some_and(|extension| extension == "svg") => Ok(Target::Svg),
        None => {
            path.extension().and(Export::of_extension(path)).map(Target::from).ok_or_else(|| {
                let names = Vec::from_iter(Target::all().into_iter().map(Target::name)).join(", ");
                let path = path.display();
                value_error(format!("the name {path} shows no format; pass format= one of {names}"))
            })
        }
    }
}

/// `keymaze.write`.
#[pyfunction]
pub fn write(py: Python, levels: &Batch, path: PathBuf, options: Options) -> PyResult<()> {
    let mut how = ConvertOptions::new(target(options.text("format").as_deref(), &path)?);
    how.write_legend = options.get("legend")?;
    how.like = options.file("like");
    how.accept_losses = options.is_set("accept_losses");
    how.tileset = options.text("tileset").map(PathBuf::from);
    how.route = options.is_set("route");
    how.name = options.text("name");
    how.force = options.is_set("force");
    let input = levels.input(py)?;
    let report = call(py, None, |context| convert::to_path(&input, &how, &path, context))?;
    for leftover in &report.leftovers {
        let fix = "delete it, or it is read too";
        warn(py, &format!("{leftover} is left from an earlier export; {fix}"))?;
    }
    report.losses.iter().try_for_each(|loss| warn(py, loss))
}
