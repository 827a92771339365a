//! Environments side by side, for `keymaze.env`.

use std::time::Instant;

use keymaze::environment::{
    Camera, Environment, EnvironmentOptions, Layer, Order, Origin, Snapshot, State, Status, View,
};
use keymaze::job::{Context, Error};
use keymaze::store::Source;
use keymaze::{ClosedDoor, Mechanic, RecipeOptions};
use numpy::{IntoPyArray, PyArray1, PyArray3, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::batch::Batch;
use crate::call::{LOOK_FOR_SIGNALS_EVERY, call};
use crate::errors::{exception, value_error};
use crate::level::Level;
use crate::options::{Options, parse};

const MOST_BYTES_SEEN: u64 = 1 << 32;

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
pub struct Games {
    games: Vec<Environment>,
    options: Options,
    /// If an observation is a picture.
    camera: Option<Camera>,
}

/// A level to reset to.
#[derive(FromPyObject)]
enum Choice {
    Place(u64),
    Level(Py<Level>),
}

/// A [`Snapshot`] as it is pickled: its seed, levels drawn, level, index, epoch and moves.
type Pickled = (u64, u64, Py<Level>, Option<u64>, u64, String);
/// The arguments of [`restore_games`].
type Restoring = (Options, Option<String>, Option<Vec<Level>>, Vec<Pickled>);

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

/// All but which levels to play.
fn environment_options(options: &Options) -> PyResult<EnvironmentOptions> {
    let mut how = EnvironmentOptions::default();
    how.order = if options.is_set("sequential") { Order::Sequential } else { Order::Random };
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
    Ok(how)
}

fn with_tile_size(camera: Camera, options: &Options) -> PyResult<Camera> {
    let Some(pixels) = options.get("tile_size")? else { return Ok(camera) };
    camera.with_tile_size(pixels).map_err(|error| exception(error.into()))
}

/// The bytes of an array of this `shape` for each of so many `games`.
fn bytes_seen(games: usize, shape: [usize; 3]) -> PyResult<usize> {
    let bytes = shape.iter().fold(games as u64, |bytes, &side| bytes.saturating_mul(side as u64));
    if bytes > MOST_BYTES_SEEN {
        return Err(value_error(
            "one step's observations or pictures would pass 4 GB; use fewer games, or a smaller view",
        ));
    }
    Ok(bytes as usize)
}

/// Unpickles [`Games`]. Whatever there was to warn of was said when they were made.
#[pyfunction]
pub fn restore_games(
    py: Python,
    options: Options,
    config: Option<String>,
    levels: Option<Vec<Py<Level>>>,
    games: Vec<Pickled>,
) -> PyResult<Games> {
    let mut how = environment_options(&options)?;
    if let Some(config) = config {
        how.recipe =
            RecipeOptions::file(Source::Bytes("<pickle>".into(), config.as_bytes().into()));
    }
    how.levels = levels.map(|levels| levels.iter().map(|level| level.get().0.clone()).collect());
    let game = py.detach(|| Environment::new(&how, &Context::new())).map_err(exception)?;
    let mut restored = Games::side_by_side(&game, games.len(), options)?;
    for (game, (seed, drawn, level, index, epoch, moves)) in restored.games.iter_mut().zip(games) {
        py.check_signals()?;
        let (level, moves) = (level.get().0.clone(), parse("moves", &moves)?);
        let snapshot = Snapshot { seed, drawn, level, origin: Origin { index, epoch }, moves };
        game.restore(snapshot).map_err(exception)?;
    }
    Ok(restored)
}

impl Games {
    fn side_by_side(game: &Environment, count: usize, options: Options) -> PyResult<Self> {
        let camera = with_tile_size(game.agent_camera(), &options)?;
        let camera = options.is_set("pixels").then_some(camera);
        let [height, width] = game.shape();
        let layers = if game.is_plain() { 1 } else { LAYERS.len() };
        bytes_seen(count, camera.map_or([height, width, layers], |camera| camera.shape()))?;
        Ok(Self { games: game.side_by_side(count.max(1)), options, camera })
    }

    fn pictures<'py>(&self, py: Python<'py>, camera: Camera) -> PyResult<Bound<'py, PyAny>> {
        let shape @ [height, width, colours] = camera.shape();
        let mut pixels = vec![0; bytes_seen(self.games.len(), shape)?];
        py.detach(|| {
            let pictures = pixels.chunks_exact_mut(height * width * colours);
            self.games.iter().zip(pictures).for_each(|(game, picture)| game.draw(camera, picture));
        });
        Ok(pixels.into_pyarray(py).reshape([self.games.len(), height, width, colours])?.into_any())
    }

    fn first(&self) -> &Environment {
        &self.games[0]
    }

    fn layer<'py>(&self, py: Python<'py>, layer: Layer) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let (height, width) = self.shape();
        let mut codes = vec![0; self.games.len() * height * width];
        for (game, seen) in self.games.iter().zip(codes.chunks_exact_mut(height * width)) {
            game.observe_layer(layer, seen);
        }
        codes.into_pyarray(py).reshape([self.games.len(), height, width])
    }

    fn each<'py, T: numpy::Element>(
        &self,
        py: Python<'py>,
        of: impl Fn(Status) -> T,
    ) -> Bound<'py, PyArray1<T>> {
        PyArray1::from_iter(py, self.games.iter().map(|game| of(game.status())))
    }
}

#[pymethods]
impl Games {
    #[new]
    fn new(py: Python, count: usize, options: Options, levels: Option<&Batch>) -> PyResult<Self> {
        let mut how = environment_options(&options)?;
        how.recipe = options.recipe();
        how.levels = levels.map(|levels| levels.valid(py)).transpose()?;
        let game = call(py, None, |context| Environment::new(&how, context))?;
        Self::side_by_side(&game, count, options)
    }

    /// The shape of an observation, if it is a picture.
    #[getter]
    fn picture_shape(&self) -> Option<(usize, usize, usize)> {
        self.camera.map(|camera| camera.shape().into())
    }

    /// The places of the levels that are played, if a set was given.
    #[getter]
    fn played(&self) -> Option<Vec<usize>> {
        self.first().given().map(|(_, played)| played.to_vec())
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

    /// Resets each game that is listed by its number: with any seed, and to any chosen level.
    fn reset(
        &mut self,
        py: Python,
        listed: Vec<(usize, Option<u64>, Option<Choice>)>,
    ) -> PyResult<()> {
        py.detach(|| {
            let mut resets = Resets::new();
            for (number, seed, choice) in &listed {
                let Some(game) = self.games.get_mut(*number) else { continue };
                if let Some(seed) = *seed {
                    game.seed(seed);
                }
                resets.check(match choice {
                    None => game.reset(None),
                    Some(Choice::Place(place)) => game.reset_to(*place),
                    Some(Choice::Level(level)) => game.reset_with(level.get().0.clone()),
                })?;
            }
            Ok(())
        })
    }

    /// The rewards, and whether each game is terminated and truncated. With `autoreset`, a game that
    /// was over is reset in place of its move. At the `time_limit`, even one that ends is truncated.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<i64>,
        autoreset: bool,
        time_limit: Option<u64>,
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
            let mut rewards = vec![0.0; self.games.len()];
            for ((game, action), reward) in self.games.iter_mut().zip(actions).zip(&mut rewards) {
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
        let truncated =
            self.each(py, |it| it.state == State::Truncated || Some(it.steps) == time_limit);
        Ok((rewards.into_pyarray(py), terminated, truncated))
    }

    /// An array for pictures or plain levels, and otherwise a dict of arrays.
    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        if let Some(camera) = self.camera {
            return self.pictures(py, camera);
        }
        if self.is_plain() {
            return Ok(self.layer(py, Layer::Tiles)?.into_any());
        }
        let seen = PyDict::new(py);
        for (name, layer) in LAYERS {
            seen.set_item(name, self.layer(py, layer)?)?;
        }
        for (name, _, read) in NUMBERS {
            let numbers = self.games.iter().map(|game| read(game) as i64);
            seen.set_item(name, PyArray1::from_iter(py, numbers))?;
        }
        Ok(seen.into_any())
    }

    fn infos<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let infos = PyDict::new(py);
        let actions = self.actions();
        let mut best_moves = Vec::with_capacity(self.games.len() * actions);
        for game in &self.games {
            best_moves.extend_from_slice(&game.status().best_moves[..actions]);
        }
        let best_moves = best_moves.into_pyarray(py).reshape([self.games.len(), actions])?;
        let to_go = |status: Status| if status.is_doomed { -1 } else { status.to_go as i64 };
        infos.set_item("par", self.each(py, |status| status.par as i64))?;
        infos.set_item("optimal_moves", best_moves)?;
        infos.set_item("steps", self.each(py, |status| status.steps as i64))?;
        infos.set_item("steps_to_go", self.each(py, to_go))?;
        infos.set_item("keys_left", self.each(py, |status| status.keys_left as i64))?;
        let index = |status: Status| status.origin.index.map_or(-1, |index| index as i64);
        infos.set_item("level_index", self.each(py, index))?;
        infos.set_item("is_success", self.each(py, |status| status.state == State::Won))?;
        if self.options.is_set("sequential") {
            infos.set_item("epoch", self.each(py, |status| status.origin.epoch as i64))?;
        }
        if !self.is_plain() {
            let is_dead = |status: Status| status.state == State::Died;
            infos.set_item("is_dead", self.each(py, is_dead))?;
            infos.set_item("is_doomed", self.each(py, |it| it.is_doomed && !is_dead(it)))?;
        }
        Ok(infos)
    }

    fn levels(&self) -> Vec<Level> {
        self.games.iter().map(|game| Level(game.level().clone())).collect()
    }

    fn drawings(&self) -> Vec<String> {
        self.games.iter().map(ToString::to_string).collect()
    }

    /// A picture of each whole level, all of one size.
    fn frames<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.pictures(py, with_tile_size(Environment::screen_camera(&self.games), &self.options)?)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Restoring)> {
        let pickled = |game: &Environment| {
            let Snapshot { seed, drawn, level, origin, moves } = game.snapshot();
            let level = Py::new(py, Level(level))?;
            Ok((seed, drawn, level, origin.index, origin.epoch, moves.to_string()))
        };
        let games = self.games.iter().map(pickled).collect::<PyResult<_>>()?;
        let config = self.first().config().map(str::to_owned);
        let levels = self.first().given().map(|(all, _)| all.iter().cloned().map(Level).collect());
        let restore = py.import("keymaze._native")?.getattr("restore_games")?;
        Ok((restore, (self.options.clone(), config, levels, games)))
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }
}
