//! Environments side by side, for `keymaze.env`.

use std::time::Instant;

use keymaze::Direction;
use keymaze::environment::{Environment, EnvironmentOptions, View, State, Status};
use keymaze::job::Error;
use numpy::{IntoPyArray, PyArray1, PyArray3, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::batch::Batch;
use crate::call::{LOOK_FOR_SIGNALS_EVERY, call};
use crate::errors::{exception, value_error};
use crate::level::Level;
use crate::options::Options;

const MOST_SQUARES_SEEN: u64 = 1 << 32;

#[pyclass]
#[derive(Clone)]
pub struct Games(Vec<Environment>);

type Stepped<'py> =
    (Bound<'py, PyArray1<f64>>, Bound<'py, PyArray1<bool>>, Bound<'py, PyArray1<bool>>);

/// Some recipes are slow, so Ctrl-C is looked for between resets.
struct Resets {
    last_look: Instant,
}

impl Resets {
    fn new() -> Self {
        Self { last_look: Instant::now() }
    }

    fn check(&mut self, reset: Result<(), Error>) -> PyResult<()> {
        if self.last_look.elapsed() > LOOK_FOR_SIGNALS_EVERY {
            self.last_look = Instant::now();
            Python::attach(|py| py.check_signals())?;
        }
        reset.map_err(exception)
    }
}

impl Games {
    fn each<'py, T: numpy::Element>(
        &self,
        py: Python<'py>,
        of: impl Fn(Status) -> T,
    ) -> Bound<'py, PyArray1<T>> {
        PyArray1::from_iter(py, self.0.iter().map(|game| of(game.status())))
    }
}

#[pymethods]
impl Games {
    #[new]
    fn new(py: Python, count: usize, options: Options, levels: Option<&Batch>) -> PyResult<Self> {
        let mut how = EnvironmentOptions::default();
        how.recipe = options.recipe();
        how.levels = levels.map(|levels| levels.valid(py)).transpose()?;
        how.condition = options.text("where");
        how.part = options.text("split");
        how.split = options.get("splits")?;
        how.split_by = options.get("split_by")?;
        how.view = options.get("radius")?.map_or(View::Full, View::Around);
        how.max_steps = options.get("max_steps")?;
        let rewards = &mut how.rewards;
        rewards.win = options.get("win_reward")?.unwrap_or(rewards.win);
        rewards.death = options.get("death_reward")?.unwrap_or(rewards.death);
        rewards.key = options.get("key_reward")?.unwrap_or(rewards.key);
        rewards.step = options.get("step_reward")?.unwrap_or(rewards.step);
        let game = call(py, None, |context| Environment::new(&how, context))?;
        let [height, width] = game.shape();
        if (count as u64).saturating_mul((height * width) as u64) > MOST_SQUARES_SEEN {
            return Err(value_error(
                "one step's observations would pass 4 GB; use fewer games, or a smaller view",
            ));
        }
        Ok(Self(vec![game; count]))
    }

    /// The height and width of an observation.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        self.0.first().map_or([0; 2], Environment::shape).into()
    }

    /// Resets each game that is listed by its number: with any seed, and to any given level.
    fn reset(
        &mut self,
        py: Python,
        listed: Vec<(usize, Option<u64>, Option<u64>)>,
    ) -> PyResult<()> {
        py.detach(|| {
            let mut resets = Resets::new();
            for (number, seed, level) in listed {
                let Some(game) = self.0.get_mut(number) else { continue };
                resets.check(game.reset(seed))?;
                if let Some(level) = level {
                    resets.check(game.reset_to(level))?;
                }
            }
            Ok(())
        })
    }

    /// The rewards, and whether each game is terminated and truncated. With `autoreset`, a game that
    /// was over is reset in place of its move.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<i64>,
        autoreset: bool,
    ) -> PyResult<Stepped<'py>> {
        let direction = |&action: &i64| {
            let direction =
                usize::try_from(action).ok().and_then(|action| Direction::ALL.get(action).copied());
            direction.ok_or_else(|| {
                value_error(format!(
                    "{action} is not an action; use 0 to 3, for down, left, right and up"
                ))
            })
        };
        let directions = actions.as_array().iter().map(direction).collect::<PyResult<Vec<_>>>()?;
        let rewards = py.detach(|| {
            let mut resets = Resets::new();
            let mut rewards = vec![0.0; self.0.len()];
            for ((game, direction), reward) in self.0.iter_mut().zip(directions).zip(&mut rewards) {
                if autoreset && game.status().state != State::Playing {
                    resets.check(game.reset(None))?;
                } else {
                    *reward = game.step(direction);
                }
            }
            PyResult::Ok(rewards)
        })?;
        let terminated = self.each(py, |status| matches!(status.state, State::Won | State::Died | State::Doomed));
        let truncated = self.each(py, |status| status.state == State::Truncated);
        Ok((rewards.into_pyarray(py), terminated, truncated))
    }

    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let (height, width) = self.shape();
        let mut codes = vec![0; self.0.len() * height * width];
        for (game, seen) in self.0.iter().zip(codes.chunks_exact_mut((height * width).max(1))) {
            game.observe(seen);
        }
        codes.into_pyarray(py).reshape([self.0.len(), height, width])
    }

    fn infos<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let infos = PyDict::new(py);
        let best_moves = Vec::from_iter(self.0.iter().map(|game| game.status().best_moves));
        infos.set_item("par", self.each(py, |status| status.par as i64))?;
        let best_moves = best_moves.into_flattened().into_pyarray(py).reshape([self.0.len(), 4])?;
        infos.set_item("optimal_moves", best_moves)?;
        infos.set_item("steps", self.each(py, |status| status.steps as i64))?;
        infos.set_item("steps_to_go", self.each(py, |status| status.to_go as i64))?;
        infos.set_item("keys_left", self.each(py, |status| status.keys_left as i64))?;
        infos.set_item("level_index", self.each(py, |status| status.index as i64))?;
        infos.set_item("is_success", self.each(py, |status| status.state == State::Won))?;
        Ok(infos)
    }

    fn levels(&self) -> Vec<Level> {
        self.0.iter().map(|game| Level(game.level().clone())).collect()
    }

    fn drawings(&self) -> Vec<String> {
        self.0.iter().map(ToString::to_string).collect()
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }
}
