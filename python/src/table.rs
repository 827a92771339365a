//! Statistics as a dict of arrays.

use keymaze::Columns;
use keymaze::dataset::{self, Cells, Figures};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

const ID_LENGTH: usize = 17;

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
        Cells::Truths(truths) => PyArray1::from_slice(py, truths).into_any(),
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
        PyArray1::from_iter(py, figures.iter().map(|figure| figure as i64)).into_any()
    } else {
        PyArray1::from_iter(py, figures.iter()).into_any()
    }
}
