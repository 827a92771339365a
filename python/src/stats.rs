//! `keymaze.compare` and `keymaze.sweep`, and statistics as a dict of arrays.

use std::io;
use std::path::PathBuf;

use keymaze::dataset::{Cells, Figures};
use keymaze::run::SweepOptions;
use keymaze::stats::{Candidates, Comparison, Contrast, Origin, Selection, Share};
use keymaze::store::Source;
use keymaze::{Columns, dataset, run, stats};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::call::{call, warn};
use crate::options::{Options, parse};

const ID_LENGTH: usize = 17;

/// One side of a comparison.
#[pyclass(frozen)]
pub struct Sample(stats::Sample);

#[derive(FromPyObject)]
enum Values<'py> {
    Numbers(PyReadonlyArray1<'py, f64>),
    Truths(PyReadonlyArray1<'py, bool>),
    Words(Vec<String>),
    SomeTruths(Vec<Option<bool>>),
}

/// Of the levels that a set was selected from: how many were solvable, how many were tried, the
/// reasons of the rest, and how many more a search made.
pub type Tries = (u64, u64, Vec<(String, u64)>, u64);

pub fn tries(Candidates { solvable, reasons, searched, .. }: Candidates) -> Tries {
    (solvable.count, solvable.of, reasons, searched)
}

#[pymethods]
impl Sample {
    #[staticmethod]
    fn read(py: Python, path: PathBuf) -> PyResult<Self> {
        call(py, None, |context| run::sample(&Source::Path(path), None, context)).map(Self)
    }

    #[staticmethod]
    fn of_columns(
        columns: Vec<(String, Values)>,
        is_selected: bool,
        tries: Option<Tries>,
        seed: Option<u64>,
    ) -> Self {
        let mut sample = stats::Sample::default();
        for (name, cells) in columns {
            match cells {
                _ if !stats::Sample::uses(&name) => {}
                Values::SomeTruths(truths) => sample.add_truths(&name, truths),
                Values::Numbers(numbers) => {
                    sample.add_numbers(&name, numbers.as_array().iter().copied())
                }
                Values::Truths(truths) => {
                    sample.add_truths(&name, truths.as_array().iter().copied())
                }
                Values::Words(words) => sample.add_words(&name, words.iter().map(String::as_str)),
            }
        }
        sample.set_seed(seed);
        let origin = match tries {
            Some((count, of, reasons, searched)) => Origin::of_run(
                sample.rows(),
                Candidates::new(Share { count, of }, reasons, searched),
            ),
            None if is_selected => Origin::Selected,
            None => Origin::All,
        };
        sample.select(Selection::new(sample.rows(), origin));
        Self(sample)
    }
}

#[pyfunction]
pub fn compare<'py>(
    py: Python<'py>,
    first: &Sample,
    second: &Sample,
    pair_by: &str,
) -> PyResult<Bound<'py, PyDict>> {
    let pairing = parse("pair_by", pair_by)?;
    let comparison = py.detach(|| Comparison::paired(&first.0, &second.0, pairing));
    for warning in comparison.warnings() {
        warn(py, &warning)?;
    }
    let columns = comparison.columns;
    let count =
        |side: usize| PyArray1::from_iter(py, columns.iter().map(|row| row.count[side] as i64));
    let figure = |of: fn(&Contrast) -> Option<f64>| {
        PyArray1::from_iter(py, columns.iter().map(|row| of(row).unwrap_or(f64::NAN)))
    };
    let table = PyDict::new(py);
    table
        .set_item("column", texts(py, columns.iter().map(|row| row.column.as_str()).collect())?)?;
    table.set_item("count_a", count(0))?;
    table.set_item("count_b", count(1))?;
    table.set_item("mean_a", figure(|row| Some(row.mean[0])))?;
    table.set_item("mean_b", figure(|row| Some(row.mean[1])))?;
    table.set_item("difference", figure(|row| Some(row.difference)))?;
    table.set_item("low", figure(|row| Some(row.interval?[0])))?;
    table.set_item("high", figure(|row| Some(row.interval?[1])))?;
    table.set_item("effect_size", figure(|row| row.effect_size))?;
    table.set_item("ks_distance", figure(|row| Some(row.ks_distance)))?;
    for (side, name) in ["selected_a", "selected_b"].into_iter().enumerate() {
        table.set_item(
            name,
            PyArray1::from_iter(py, columns.iter().map(|row| row.selected[side])),
        )?;
    }
    table.set_item("pairs", PyArray1::from_iter(py, columns.iter().map(|row| row.pairs as i64)))?;
    Ok(table)
}

#[pyfunction]
pub fn sweep<'py>(
    py: Python<'py>,
    vary: Vec<String>,
    options: Options,
) -> PyResult<Bound<'py, PyDict>> {
    let mut sweep = SweepOptions::default();
    sweep.recipe = options.recipe();
    sweep.vary = vary.iter().map(|axis| parse("vary", axis)).collect::<PyResult<_>>()?;
    sweep.count = options.get("n")?.unwrap_or_else(|| sweep.usual_count());
    sweep.seed = options.seed()?;
    sweep.columns = options.columns()?.unwrap_or_default();
    sweep.condition = options.text("where");
    let report =
        call(py, options.threads()?, |context| run::sweep(&sweep, &mut io::sink(), context))?;
    if let Some(caveat) = report.caveat() {
        warn(py, &caveat)?;
    }
    let table = PyDict::new(py);
    for (place, setting) in report.settings.iter().enumerate() {
        let values = report.rows.iter().map(|row| row.values[place].as_str());
        table.set_item(setting.replace('-', "_"), texts(py, values.collect())?)?;
    }
    for (place, heading) in report.headings.iter().enumerate() {
        let figures = report.rows.iter().map(|row| row.figures[place].unwrap_or(f64::NAN));
        table.set_item(heading, PyArray1::from_iter(py, figures))?;
    }
    Ok(table)
}

/// Arrays of text take many times the memory, so a table stays packed until it is asked for.
#[pyclass(frozen)]
pub struct Table(pub dataset::Table);

#[pymethods]
impl Table {
    pub fn arrays<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let arrays = PyDict::new(py);
        for (name, cells) in self.0.columns() {
            arrays.set_item(name, array(py, cells)?)?;
        }
        Ok(arrays)
    }
}

/// The name and meaning of every column.
#[pyfunction]
pub fn columns() -> Vec<(&'static str, &'static str)> {
    Columns::all().iter().map(|column| (column.name, column.meaning)).collect()
}

/// An array of text.
pub fn texts<'py>(py: Python<'py>, texts: Vec<&str>) -> PyResult<Bound<'py, PyAny>> {
    py.import("numpy")?.call_method1("array", (texts, "U"))
}

fn array<'py>(py: Python<'py>, cells: &Cells) -> PyResult<Bound<'py, PyAny>> {
    Ok(match cells {
        Cells::Figures(figures) => numbers(py, figures),
        Cells::Serials(serials) => {
            PyArray1::from_iter(py, serials.iter().map(|&n| n as i64)).into_any()
        }
        Cells::Truths(truths, empty_rows) if empty_rows.is_empty() => {
            PyArray1::from_slice(py, truths).into_any()
        }
        Cells::Truths(truths, empty_rows) => {
            let mut numbers = Vec::from_iter(truths.iter().copied().map(f64::from));
            for &row in empty_rows {
                numbers[row] = f64::NAN;
            }
            numbers.into_pyarray(py).into_any()
        }
        Cells::Words(words) => {
            texts(py, words.texts())?.get_item(PyArray1::from_slice(py, words.cells()))?
        }
        Cells::Ids(ids, empty_rows) => {
            let mut characters = Vec::with_capacity(ids.len() * ID_LENGTH);
            for id in ids {
                characters.extend(id.to_string().bytes().map(u32::from));
            }
            for row in empty_rows {
                characters[row * ID_LENGTH..][..ID_LENGTH].fill(0);
            }
            characters.into_pyarray(py).call_method1("view", (format!("U{ID_LENGTH}"),))?
        }
    })
}

fn numbers<'py>(py: Python<'py>, figures: &Figures) -> Bound<'py, PyAny> {
    if figures.are_whole() {
        PyArray1::from_iter(py, figures.exact().flatten().map(|figure| figure as i64)).into_any()
    } else {
        PyArray1::from_iter(py, figures.iter()).into_any()
    }
}
