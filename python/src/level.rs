//! `keymaze.Level`.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Cursor;

use keymaze::answer::Answer;
use keymaze::format::{Levels, ReadOptions};
use keymaze::view::Svg;
use keymaze::{Label, Mechanic, Mechanics, Pos};
use numpy::{IntoPyArray, PyArray2, PyArrayMethods};
use pyo3::prelude::*;

use crate::errors::{argument, value_error};
use crate::options::{parse, parse_mechanics};

/// One valid level, from its text. Positions are (x, y), from the top left.
#[pyclass(frozen, eq, module = "keymaze")]
#[derive(PartialEq)]
pub struct Level(pub keymaze::Level);

/// The only level in `text`.
pub fn one_level(text: &str, mechanics: Mechanics) -> Result<keymaze::Level, String> {
    let mut options = ReadOptions::default();
    options.mechanics = mechanics;
    let mut levels = Levels::new(Cursor::new(text.to_owned()), "<text>", None, &options);
    match (levels.next(), levels.next()) {
        (Some(Ok(entry)), None) => Ok(entry.level),
        (Some(Err(error)), _) => Err(error.message_with(argument)),
        (Some(_), Some(_)) => Err("the text holds several levels; keymaze.read gives each".into()),
        (None, _) => Err("the text holds no level; draw a grid such as `S.K.D`".into()),
    }
}

/// The mechanics that `names` stands for, each under its own name.
#[pyfunction]
pub fn mechanics(names: &str) -> PyResult<Vec<&'static str>> {
    Ok(parse_mechanics(names)?.iter().map(Mechanic::name).collect())
}

fn pair(pos: Pos) -> (u16, u16) {
    (pos.x, pos.y)
}

impl Level {
    fn array<'py, T: numpy::Element>(
        &self,
        py: Python<'py>,
        of_square: impl Fn(Pos) -> T,
    ) -> PyResult<Bound<'py, PyArray2<T>>> {
        let size = self.0.size();
        let squares = Vec::from_iter(size.positions().map(of_square));
        squares.into_pyarray(py).reshape([size.height().into(), size.width().into()])
    }
}

#[pymethods]
impl Level {
    #[new]
    #[pyo3(signature = (text, *, mechanics = None))]
    fn new(py: Python, text: &str, mechanics: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let arguments = py.import("keymaze._arguments")?;
        let names: String = arguments.call_method1("names", ("mechanics", mechanics))?.extract()?;
        one_level(text, parse_mechanics(&names)?).map(Self).map_err(value_error)
    }

    /// Its tile codes, as an array of (height, width).
    #[getter]
    fn grid<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u8>>> {
        self.array(py, |pos| self.0.tile(pos) as u8)
    }

    /// What it costs to enter each square.
    #[getter]
    fn costs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u16>>> {
        self.array(py, |pos| self.0.cost(pos).get())
    }

    #[getter]
    fn width(&self) -> u16 {
        self.0.size().width()
    }

    #[getter]
    fn height(&self) -> u16 {
        self.0.size().height()
    }

    #[getter]
    fn start(&self) -> (u16, u16) {
        pair(self.0.start())
    }

    /// Of several doors, the first.
    #[getter]
    fn door(&self) -> (u16, u16) {
        pair(self.0.door())
    }

    /// Every door, in reading order.
    #[getter]
    fn doors(&self) -> Vec<(u16, u16)> {
        self.0.doors().iter().copied().map(pair).collect()
    }

    /// The names of the mechanics that it uses.
    #[getter]
    fn mechanics(&self) -> Vec<&'static str> {
        self.0.mechanics().iter().map(Mechanic::name).collect()
    }

    /// How many keys open the door.
    #[getter]
    fn keys_needed(&self) -> usize {
        self.0.keys_needed()
    }

    /// A chaser's steps in a turn.
    #[getter]
    fn chaser_speed(&self) -> u8 {
        self.0.as_draft().chaser_speed as u8
    }

    /// The letters of its moves, in the order of actions. Only with movers is "W" among them.
    #[getter]
    fn moves(&self) -> String {
        self.0.moves().iter().map(|action| action.letter()).collect()
    }

    /// Where the keys lie, in reading order. If the door needs none, the first of each colour.
    #[getter]
    fn keys(&self) -> Vec<(u16, u16)> {
        self.0.keys().iter().copied().map(pair).collect()
    }

    /// "blocks" or "passable".
    #[getter]
    fn closed_door(&self) -> &'static str {
        self.0.closed_door().name()
    }

    #[getter]
    fn name(&self) -> Option<&str> {
        self.0.labels().name.as_ref().map(Label::as_str)
    }

    /// Its place in its seed's sequence, or its slot in a pack.
    #[getter]
    fn index(&self) -> Option<u64> {
        self.0.labels().index
    }

    /// The other fields of its text.
    #[getter]
    fn fields(&self) -> HashMap<&str, &str> {
        self.0.labels().fields().collect()
    }

    /// A hash that is the same however it is mirrored or rotated.
    #[getter]
    fn id(&self) -> String {
        self.0.id().to_string()
    }

    /// Such a hash of its walls alone.
    #[getter]
    fn layout_id(&self) -> String {
        self.0.layout_id().to_string()
    }

    /// A picture of it, with a route such as "RRDL" if one is given.
    #[pyo3(signature = (route = None))]
    fn svg(&self, route: Option<&str>) -> PyResult<String> {
        let answer: Option<Answer> = route.map(|route| parse("route", route)).transpose()?;
        let route = answer.map_or(Ok(None), |answer| answer.route_on(&self.0));
        let route = route.map_err(|error| value_error(format!("route: {error}")))?;
        Ok(Svg::new(&self.0, route.as_ref()).to_string())
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.svg(None)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        let name = self.name().map_or(String::new(), |name| format!("{name:?} "));
        format!("<keymaze.Level {name}{} {}>", self.0.size(), self.0.id())
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.0.tiles().hash(&mut hasher);
        hasher.finish()
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.0.to_string(),)
    }
}
