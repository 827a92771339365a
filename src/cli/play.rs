//! `play`: levels in the terminal.

use std::path::PathBuf;
use std::time::Instant;

use crossterm::event::KeyCode::{self, Char};
use engine::grid::Direction;
use engine::level::{Level, Move, Route, Stop};
use engine::play::Game;
use engine::solve::Solver;

use super::call;
use super::exit::{Answer, Failure, Outcome};
use super::flags::InputArgs;
use super::screen::{Press, Screen};
use crate::batch::Entries;
use crate::job::{Error, InputError};
use crate::play::Record;
use crate::stats::Attempt;
use crate::view::terminal::{self, Mark};

const KEYS: &str =
    "arrows/wasd/hjkl move  u undo  r restart  ? hint  v solution  n/p level  q quit";
const TILES: &str = "@ you  K key  D door  ^ E deadly  2-9 costly  keys rgbyp open gates RGBYP";

/// Play levels in the terminal
#[derive(clap::Args)]
#[command(before_help = "Examples:
  keymaze play output/world-1
  keymaze play output/world-1 --record playtests.csv")]
pub struct PlayArgs {
    /// Append each attempt to this CSV file, for `stats --playtests`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    input: InputArgs,
}

struct Session {
    entries: Entries,
    /// Those read so far: a run may hold millions.
    levels: Vec<Level>,
    current: usize,
    solver: Solver,
    record: Option<Record>,
    game: Game,
    began: Instant,
    /// The hint, or the whole way on, while one is shown.
    ahead: Option<Route>,
    shows_solution: bool,
    remark: String,
    at_the_end: bool,
}

pub fn play(args: PlayArgs) -> Outcome {
    let context = call::plain_context()?;
    let mut entries = args.input.input()?.open(&context)?;
    let first = entries.next().unwrap_or(Err(Error::Input(InputError::NothingToPlay)))?.level;
    let screen = Screen::take("play")?;
    let mut session = Session {
        record: args.record.map(|path| Record::open(&path, entries.files())).transpose()?,
        entries,
        game: Game::new(first.clone(), context.solver()),
        levels: vec![first],
        current: 0,
        solver: context.solver(),
        began: Instant::now(),
        ahead: None,
        shows_solution: false,
        remark: String::new(),
        at_the_end: false,
    };
    let ended = session.play(&screen);
    session.abandon()?;
    ended.map(|()| Answer::Yes)
}

fn direction_of(key: KeyCode) -> Option<Direction> {
    match key {
        KeyCode::Up | Char('w' | 'k') => Some(Direction::Up),
        KeyCode::Down | Char('s' | 'j') => Some(Direction::Down),
        KeyCode::Left | Char('a' | 'h') => Some(Direction::Left),
        KeyCode::Right | Char('d' | 'l') => Some(Direction::Right),
        _ => None,
    }
}

impl Session {
    fn play(&mut self, screen: &Screen) -> Result<(), Failure> {
        loop {
            self.draw(screen)?;
            let Some(Press::Key(key)) = screen.wait(None)? else { continue };
            self.at_the_end = false;
            match key {
                Char('q') | KeyCode::Esc => return Ok(()),
                Char('u' | 'z') | KeyCode::Backspace => {
                    self.game.undo();
                    self.refresh();
                }
                Char('?' | 'i') => self.hint(),
                Char('v') => self.toggle_solution(),
                Char('r') => self.go_to(self.current)?,
                Char('p') | KeyCode::PageUp if self.current > 0 => self.go_to(self.current - 1)?,
                Char('n') | KeyCode::PageDown => self.go_to(self.current + 1)?,
                KeyCode::Enter | Char(' ') if self.game.is_won() => self.go_to(self.current + 1)?,
                _ => {
                    if let Some(direction) = direction_of(key) {
                        self.step(direction)?;
                    }
                }
            }
        }
    }

    fn draw(&self, screen: &Screen) -> std::io::Result<()> {
        let ink = screen.ink;
        let game = &self.game;
        let (level, player) = (game.level(), game.player());
        let name = level.name().map_or(String::new(), |name| format!(": {name}"));
        let title = ink.bold(format!("Level {}{name}", self.current + 1));
        let message = if self.at_the_end {
            "That was the last level. q quits.".into()
        } else {
            terminal::ending(ink, game).unwrap_or_else(|| self.remark.clone())
        };
        let above = [
            title,
            terminal::status(ink, level, player, level.objective(), game.score(), game.par()),
        ];
        let picture =
            terminal::scene(level, player, self.ahead.as_ref()).marked(game.death(), Mark::Dead);
        screen.draw(&above, &picture, player.pos(), &[message, ink.dim(TILES), ink.dim(KEYS)])
    }

    fn step(&mut self, direction: Direction) -> Result<(), Error> {
        if self.game.is_over() {
            return Ok(());
        }
        match self.game.step(direction) {
            Ok(()) => self.refresh(),
            Err(Stop::Edge | Stop::Wall | Stop::Hazard(_)) => {}
            Err(stop) => self.remark = format!("Blocked: {stop}."),
        }
        if self.game.is_over() { self.log() } else { Ok(()) }
    }

    fn hint(&mut self) {
        if self.game.is_over() || self.shows_solution {
            return;
        }
        let direction = self.game.hint();
        self.ahead = direction.map(|direction| vec![direction].into());
        self.remark = match direction {
            Some(Move::Up) => "Hint: go up.",
            Some(Move::Down) => "Hint: go down.",
            Some(Move::Left) => "Hint: go left.",
            Some(Move::Right) => "Hint: go right.",
            Some(Move::Wait) => "Hint: wait.",
            None => "There is no way to win.",
        }
        .into();
    }

    fn toggle_solution(&mut self) {
        self.shows_solution = !self.shows_solution;
        if self.shows_solution {
            self.game.count_hint();
        }
        self.refresh();
    }

    fn refresh(&mut self) {
        self.ahead = if self.shows_solution { self.game.best_route() } else { None };
        self.remark.clear();
    }

    fn go_to(&mut self, number: usize) -> Result<(), Error> {
        if number == self.levels.len() {
            let Some(entry) = self.entries.next() else {
                self.at_the_end = true;
                return Ok(());
            };
            self.levels.push(entry?.level);
        }
        self.abandon()?;
        self.game = Game::new(self.levels[number].clone(), self.solver);
        self.current = number;
        self.began = Instant::now();
        self.shows_solution = false;
        self.refresh();
        Ok(())
    }

    /// Records the attempt that leaving now gives up, if one has begun.
    fn abandon(&mut self) -> Result<(), Error> {
        if self.game.steps() > 0 && !self.game.is_over() { self.log() } else { Ok(()) }
    }

    fn log(&mut self) -> Result<(), Error> {
        match &mut self.record {
            Some(record) => record.add(&Attempt::of(&self.game, self.began.elapsed())),
            None => Ok(()),
        }
    }
}
