//! A level being played.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use engine::level::Figures;
use engine::play::{self, Advice};
use engine::solve::Solver;

use crate::boundary::{Result, guard, pos, required, symbol};
use crate::level::Level;
use crate::turn::{Event, Outcome};

/// One attempt at a level.
pub struct Game {
    game: play::Game,
    /// Those of the last move.
    events: Vec<play::Event>,
}

/// How a game stands.
#[repr(C)]
pub struct State {
    /// The moves made and not undone.
    pub steps: u64,
    /// Those that ended beside a hazard or a mover.
    pub exposure: u64,
    /// What they cost.
    pub cost: u64,
    /// Whichever of those three the level's par is of.
    pub score: u64,
    /// The player's column.
    pub x: i32,
    /// The player's row.
    pub y: i32,
    /// How many more keys the door needs. At 0 it is open.
    pub keys_missing: i32,
    /// The small keys taken and not yet spent.
    pub small_keys: i32,
    /// Whether the player has left by the door.
    pub won: bool,
    /// Whether the last move killed the player.
    pub dead: bool,
}

/// A patrol or a chaser.
#[repr(C)]
pub struct Mover {
    /// Its column.
    pub x: i32,
    /// Its row.
    pub y: i32,
    /// Its tile, which shows where a patrol faces.
    pub tile: c_char,
}

/// Writes `value` to the caller's `out`, and returns whether there was one.
fn fill<T>(out: Option<&mut MaybeUninit<T>>, value: Option<T>) -> Result<bool> {
    let out = required(out, "out")?;
    Ok(value.map(|value| out.write(value)).is_some())
}

/// A game with the player on the start. It has its own copy of the level. Free it with
/// `keymaze_game_free`.
#[unsafe(no_mangle)]
pub extern "C" fn keymaze_game_new(level: Option<&Level>) -> Option<Box<Game>> {
    guard(None, || {
        let game = play::Game::new(required(level, "level")?.0.clone(), Solver::new());
        Ok(Some(Box::new(Game { game, events: Vec::new() })))
    })
}

/// Frees a game.
#[unsafe(no_mangle)]
pub extern "C" fn keymaze_game_free(game: Option<Box<Game>>) {
    drop(game);
}

/// Makes a move. `keymaze_game_event` then tells what happened.
#[unsafe(no_mangle)]
pub extern "C" fn keymaze_game_move(game: Option<&mut Game>, letter: c_char) -> Outcome {
    guard(Outcome::Error, || {
        let Game { game, events } = required(game, "game")?;
        events.clear();
        let action = String::from_utf8_lossy(&letter.to_ne_bytes()).parse()?;
        Ok(game.play(action).map_or_else(Outcome::from, |turn| {
            *events = turn;
            Outcome::Moved
        }))
    })
}

/// Writes the last move's event at `index`, from 0, to `out`. Past the last event it returns false,
/// which is no error.
#[unsafe(no_mangle)]
pub extern "C" fn keymaze_game_event(
    game: Option<&Game>,
    index: usize,
    out: Option<&mut MaybeUninit<Event>>,
) -> bool {
    guard(false, || fill(out, required(game, "game")?.events.get(index).map(|&it| it.into())))
}

/// Takes back a move, a deadly one too, and returns whether there was one. A win stands.
#[unsafe(no_mangle)]
pub extern "C" fn keymaze_game_undo(game: Option<&mut Game>) -> bool {
    guard(false, || {
        let Game { game, events } = required(game, "game")?;
        let can_undo = game.can_undo();
        game.undo();
        events.clear();
        Ok(can_undo)
    })
}

/// The best next move. It is '\0', which is no error, if the game is over or no win is found.
#[unsafe(no_mangle)]
pub extern "C" fn keymaze_game_hint(game: Option<&mut Game>) -> c_char {
    guard(0, || Ok(required(game, "game")?.game.hint().map_or(0, |best| best.letter() as c_char)))
}

/// Whether the game is lost unless moves are undone: the player is dead, or no route wins. It is
/// false if the search gives up at its limit.
#[unsafe(no_mangle)]
pub extern "C" fn keymaze_game_doomed(game: Option<&Game>) -> bool {
    guard(false, || Ok(required(game, "game")?.game.is_doomed()))
}

/// How many moves to undo before a doomed game can be won again. It is 0 if the game is not doomed,
/// or if no undoing is known to help.
#[unsafe(no_mangle)]
pub extern "C" fn keymaze_game_undos_needed(game: Option<&Game>) -> i64 {
    guard(-1, || match required(game, "game")?.game.advice() {
        Some(Advice::Undo(moves)) => Ok(moves as i64),
        _ => Ok(0),
    })
}

/// Writes how the game stands to `out`.
#[unsafe(no_mangle)]
pub extern "C" fn keymaze_game_state(
    game: Option<&Game>,
    out: Option<&mut MaybeUninit<State>>,
) -> bool {
    guard(false, || {
        let game = &required(game, "game")?.game;
        let (scene, Figures { steps, exposure, cost }) = (game.scene(), game.figures());
        let state = State {
            steps,
            exposure,
            cost,
            score: game.score(),
            x: scene.pos().x.into(),
            y: scene.pos().y.into(),
            keys_missing: game.level().keys_missing(scene) as i32,
            small_keys: scene.small_keys() as i32,
            won: game.is_won(),
            dead: game.killer().is_some(),
        };
        fill(out, Some(state))
    })
}

/// The tile on a square now. It is '.' where a key was taken, where a gate or a lock has opened, and
/// where a mover began.
#[unsafe(no_mangle)]
pub extern "C" fn keymaze_game_tile(game: Option<&Game>, x: i32, y: i32) -> c_char {
    guard(0, || {
        let game = &required(game, "game")?.game;
        Ok(symbol(game.level().tile_now(game.scene(), pos(x, y))))
    })
}

/// Writes the mover at `index`, from 0, to `out`. Each keeps its index throughout the game. Past the
/// last mover it returns false, which is no error.
#[unsafe(no_mangle)]
pub extern "C" fn keymaze_game_mover(
    game: Option<&Game>,
    index: usize,
    out: Option<&mut MaybeUninit<Mover>>,
) -> bool {
    guard(false, || {
        let game = &required(game, "game")?.game;
        let mover = game.level().movers(game.scene()).nth(index);
        fill(
            out,
            mover.map(|(at, tile)| Mover { x: at.x.into(), y: at.y.into(), tile: symbol(tile) }),
        )
    })
}
