//! `keymaze.analyze`, `solve`, `values` and `score`.

use keymaze::dataset::{self, HeldKeys, Labelled, Outcome, Score, Unsolved};
use keymaze::{Columns, Figures, Objective, Provenance, StateLimit};
use numpy::{Element, IntoPyArray, PyArray1, PyArray3, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::batch::Batch;
use crate::call::warn;
use crate::options::Options;
use crate::stats::{Table, texts};

#[pyfunction]
pub fn analyze<'py>(
    py: Python<'py>,
    levels: &Batch,
    options: Options,
) -> PyResult<Bound<'py, PyDict>> {
    let columns = options.columns()?.unwrap_or_else(|| Columns::default_for(Provenance::Read));
    let table =
        levels.call(py, &options, |batch, context| dataset::analyze(batch, &columns, context))?;
    Table(table).arrays(py)
}

/// An array with a row for each route, in which `N` items for each move are followed by `padding`.
fn padded<'py, T: Element + Copy, const N: usize>(
    py: Python<'py>,
    routes: &[Option<&Labelled>],
    padding: T,
    of_move: impl Fn(&Labelled, usize) -> [T; N],
) -> PyResult<Bound<'py, PyArrayDyn<T>>> {
    let longest = routes.iter().flatten().map(|best| best.squares.len()).max().unwrap_or(0);
    let mut items = Vec::with_capacity(routes.len() * longest);
    for (row, best) in routes.iter().enumerate() {
        if let Some(best) = best {
            items.extend((0..best.squares.len()).map(|step| of_move(best, step)));
        }
        items.resize((row + 1) * longest, [padding; N]);
    }
    let shape = [routes.len(), longest, N];
    items.into_flattened().into_pyarray(py).reshape(&shape[..if N == 1 { 2 } else { 3 }])
}

/// Says what is `lacking` in the rows that are past the search's limit, if any are.
fn warn_past_limit(py: Python, rows: &[bool], lacking: &str) -> PyResult<()> {
    let Some(first) = rows.iter().position(|&is_past| is_past) else { return Ok(()) };
    let count = rows.iter().filter(|&&is_past| is_past).count();
    let which = format!("{count} of {} rows, first row {first}", rows.len());
    warn(py, &format!("in {which}, {lacking}: {StateLimit}"))
}

#[pyfunction]
pub fn solve<'py>(
    py: Python<'py>,
    levels: &Batch,
    options: Options,
) -> PyResult<Bound<'py, PyDict>> {
    let objective: Option<Objective> = options.get("objective")?;
    let (solved, has_movers) = levels.call(py, &options, |batch, context| {
        Ok((dataset::solve(batch, objective, context)?, batch.has_movers()))
    })?;
    let is_past_limit = |best: &Result<Labelled, Unsolved>| match best {
        Ok(best) => best.is_past_limit,
        Err(unsolved) => matches!(unsolved, Unsolved::Undecided(_)),
    };
    let past_limit = Vec::from_iter(solved.iter().map(is_past_limit));
    warn_past_limit(py, &past_limit, "a route may be missing, and `optimal` marks no other move")?;
    let best = Vec::from_iter(solved.iter().map(|best| best.as_ref().ok()));
    let figure = |of: fn(Figures) -> u64| {
        let figures = best.iter().map(|best| best.map_or(-1, |best| of(best.figures) as i64));
        PyArray1::from_iter(py, figures)
    };
    let routes = best.iter().map(|best| best.map(|best| best.route.to_string()));
    let parts = PyDict::new(py);
    parts.set_item("routes", Vec::from_iter(routes))?;
    parts.set_item("steps", figure(|figures| figures.steps))?;
    parts.set_item("exposure", figure(|figures| figures.exposure))?;
    parts.set_item("cost", figure(|figures| figures.cost))?;
    let actions = padded(py, &best, -1, |best, step| [best.route.moves()[step] as i8])?;
    parts.set_item("actions", actions)?;
    let optimal = if has_movers {
        padded(py, &best, false, |best, step| best.best_moves[step])?
    } else {
        padded(py, &best, false, |best, step| {
            let [moves @ .., _wait] = best.best_moves[step];
            moves
        })?
    };
    parts.set_item("optimal", optimal)?;
    parts.set_item("past_limit", past_limit.into_pyarray(py))?;
    let square =
        |best: &Labelled, step: usize| [best.squares[step].x as i16, best.squares[step].y as i16];
    parts.set_item("positions", padded(py, &best, -1, square)?)?;
    let problems =
        Vec::from_iter(solved.iter().map(|best| best.as_ref().err().map(ToString::to_string)));
    parts.set_item("problems", problems)?;
    Ok(parts)
}

/// The sets of keys held, as bits.
#[derive(FromPyObject)]
pub enum KeySets {
    Same(u16),
    Each(Vec<u16>),
}

/// Without `held`, every key is.
#[pyfunction]
pub fn values<'py>(
    py: Python<'py>,
    levels: &Batch,
    held: Option<KeySets>,
    options: Options,
) -> PyResult<Bound<'py, PyArray3<i64>>> {
    let held = match &held {
        None => HeldKeys::All,
        Some(KeySets::Same(set)) => HeldKeys::Same(*set),
        Some(KeySets::Each(sets)) => HeldKeys::Each(sets),
    };
    let objective: Option<Objective> = options.get("objective")?;
    let (values, size) = levels
        .call(py, &options, |batch, context| dataset::values(batch, held, objective, context))?;
    let shape = size.map_or([0; 3], |size| {
        [values.len() / size.squares(), size.height().into(), size.width().into()]
    });
    values.into_pyarray(py).reshape(shape)
}

#[pyfunction]
pub fn score<'py>(
    py: Python<'py>,
    levels: &Batch,
    routes: Vec<Option<String>>,
    options: Options,
) -> PyResult<Bound<'py, PyDict>> {
    let objective: Option<Objective> = options.get("objective")?;
    let scores = levels.call(py, &options, |batch, context| {
        dataset::score_replies(batch, &routes, objective, context)
    })?;
    let past_limit = Vec::from_iter(scores.iter().map(|score| score.is_past_limit));
    warn_past_limit(py, &past_limit, "`par` may be missing, and mistakes are not looked for")?;
    let is = |ending| PyArray1::from_iter(py, scores.iter().map(|score| score.ending == ending));
    let whole = |of: fn(&Score) -> u64| {
        PyArray1::from_iter(py, scores.iter().map(|score| of(score) as i64))
    };
    let optional = |of: fn(&Score) -> Option<u64>| {
        PyArray1::from_iter(py, scores.iter().map(|score| of(score).map_or(f64::NAN, |n| n as f64)))
    };
    let table = PyDict::new(py);
    let outcomes = texts(py, scores.iter().map(|score| score.ending.name()).collect())?;
    table.set_item("outcome", outcomes)?;
    table.set_item("won", is(Outcome::Won))?;
    table.set_item("died", is(Outcome::Died))?;
    table.set_item("steps", whole(|score| score.steps))?;
    table.set_item("keys", whole(|score| score.keys as u64))?;
    table.set_item("par", optional(|score| score.par))?;
    table.set_item("excess", optional(|score| score.excess))?;
    table.set_item("first_mistake", optional(|score| Some(score.first_mistake? as u64)))?;
    table.set_item("bad_move", optional(|score| Some(score.bad_move? as u64)))?;
    table.set_item("x", optional(|score| Some(score.end?.x.into())))?;
    table.set_item("y", optional(|score| Some(score.end?.y.into())))?;
    let problems = scores.iter().map(|score| score.problem.as_deref().unwrap_or_default());
    table.set_item("problem", texts(py, problems.collect())?)?;
    table.set_item("correct", PyArray1::from_iter(py, scores.iter().map(Score::is_correct)))?;
    table.set_item("at_par", PyArray1::from_iter(py, scores.iter().map(Score::is_at_par)))?;
    Ok(table)
}
