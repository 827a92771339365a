//! Environments side by side, for `keymaze.env`.

use std::time::Instant;

use keymaze::environment::{Environment, EnvironmentOptions, Layer, State, Status, View};
use keymaze::job::Error;
use keymaze::{ClosedDoor, Mechanic};
use numpy::{IntoPyArray, PyArray1, PyArray3, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::batch::Batch;
use crate::call::{LOOK_FOR_SIGNALS_EVERY, call};
use crate::errors::{exception, value_error};
use crate::level::Level;
use crate::options::Options;

const MOST_SQUARES_SEEN: u64 = 1 << 32;

const LAYERS: [(&str, Layer); 3] =
    [("tiles", Layer::Tiles), ("ground", Layer::Ground), ("movers", Layer::Movers)];

type Reader = fn(&Environment) -> usize;

/// What an agent must know and no layer shows: its name, its greatest value and how to read it.
const NUMBERS: [(&str, u8, Reader); 4] = [
    ("keys_left", keymaze::Level::MAX_KEYS as u8, |game| game.status().keys_left),
    ("small_keys", 64, |game| game.status().small_keys as usize),
    ("chaser_speed", 2, |game| match game.level().mechanics().has(Mechanic::Chasers) {
        true => game.level().as_draft().chaser_speed as usize,
        false => 0,
    }),
    ("door_passable", 1, |game| (game.level().closed_door() == ClosedDoor::Passable).into()),
];

/// One game or more, which have the same options.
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
    fn first(&self) -> &Environment {
        &self.0[0]
    }

    fn layer<'py>(&self, py: Python<'py>, layer: Layer) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let (height, width) = self.shape();
        let mut codes = vec![0; self.0.len() * height * width];
        for (game, seen) in self.0.iter().zip(codes.chunks_exact_mut(height * width)) {
            game.observe_layer(layer, seen);
        }
        codes.into_pyarray(py).reshape([self.0.len(), height, width])
    }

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
        how.play_on_when_doomed = options.is_set("play_on_when_doomed");
        let rewards = &mut how.rewards;
        rewards.win = options.get("win_reward")?.unwrap_or(rewards.win);
        rewards.death = options.get("death_reward")?.unwrap_or(rewards.death);
        rewards.doom = options.get("doom_reward")?.unwrap_or(rewards.doom);
        rewards.key = options.get("key_reward")?.unwrap_or(rewards.key);
        rewards.step = options.get("step_reward")?.unwrap_or(rewards.step);
        let game = call(py, None, |context| Environment::new(&how, context))?;
        let [height, width] = game.shape();
        let layers = if game.is_plain() { 1 } else { LAYERS.len() };
        if (count as u64).saturating_mul((layers * height * width) as u64) > MOST_SQUARES_SEEN {
            return Err(value_error(
                "one step's observations would pass 4 GB; use fewer games, or a smaller view",
            ));
        }
        Ok(Self(vec![game; count.max(1)]))
    }

    /// The height and width of an observation.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        self.first().shape().into()
    }

    /// How many actions there are.
    #[getter]
    fn actions(&self) -> usize {
        self.first().moves().len()
    }

    /// Whether all the levels are plain.
    #[getter]
    fn is_plain(&self) -> bool {
        self.first().is_plain()
    }

    /// The greatest value of each layer of an observation.
    fn layers(&self) -> Vec<(&'static str, u8)> {
        LAYERS.map(|(name, layer)| (name, layer.highest(self.is_plain()))).into()
    }

    /// The greatest value of each of its numbers.
    fn numbers(&self) -> Vec<(&'static str, u8)> {
        NUMBERS.map(|(name, highest, _)| (name, highest)).into()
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
        let moves = self.first().moves();
        let known = match moves.len() {
            4 => "0 to 3, for down, left, right and up",
            _ => "0 to 4, for down, left, right, up and wait",
        };
        let read = |&action: &i64| {
            let found = usize::try_from(action).ok().and_then(|action| moves.get(action).copied());
            found.ok_or_else(|| value_error(format!("{action} is not an action; use {known}")))
        };
        let actions = actions.as_array().iter().map(read).collect::<PyResult<Vec<_>>>()?;
        let rewards = py.detach(|| {
            let mut resets = Resets::new();
            let mut rewards = vec![0.0; self.0.len()];
            for ((game, action), reward) in self.0.iter_mut().zip(actions).zip(&mut rewards) {
                if autoreset && game.status().state != State::Playing {
                    resets.check(game.reset(None))?;
                } else {
                    *reward = game.step(action);
                }
            }
            PyResult::Ok(rewards)
        })?;
        let terminated = self
            .each(py, |status| matches!(status.state, State::Won | State::Died | State::Doomed));
        let truncated = self.each(py, |status| status.state == State::Truncated);
        Ok((rewards.into_pyarray(py), terminated, truncated))
    }

    /// An array if the levels are plain, and otherwise a dict of arrays.
    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        if self.is_plain() {
            return Ok(self.layer(py, Layer::Tiles)?.into_any());
        }
        let seen = PyDict::new(py);
        for (name, layer) in LAYERS {
            seen.set_item(name, self.layer(py, layer)?)?;
        }
        for (name, _, read) in NUMBERS {
            let numbers = self.0.iter().map(|game| read(game) as i64);
            seen.set_item(name, PyArray1::from_iter(py, numbers))?;
        }
        Ok(seen.into_any())
    }

    fn infos<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let infos = PyDict::new(py);
        let actions = self.actions();
        let mut best_moves = Vec::with_capacity(self.0.len() * actions);
        for game in &self.0 {
            best_moves.extend_from_slice(&game.status().best_moves[..actions]);
        }
        let best_moves = best_moves.into_pyarray(py).reshape([self.0.len(), actions])?;
        let to_go = |status: Status| if status.is_doomed { -1 } else { status.to_go as i64 };
        infos.set_item("par", self.each(py, |status| status.par as i64))?;
        infos.set_item("optimal_moves", best_moves)?;
        infos.set_item("steps", self.each(py, |status| status.steps as i64))?;
        infos.set_item("steps_to_go", self.each(py, to_go))?;
        infos.set_item("keys_left", self.each(py, |status| status.keys_left as i64))?;
        infos.set_item("level_index", self.each(py, |status| status.index as i64))?;
        infos.set_item("is_success", self.each(py, |status| status.state == State::Won))?;
        if !self.is_plain() {
            let is_dead = |status: Status| status.state == State::Died;
            infos.set_item("is_dead", self.each(py, is_dead))?;
            infos.set_item("is_doomed", self.each(py, |it| it.is_doomed && !is_dead(it)))?;
        }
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
