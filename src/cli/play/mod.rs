//! `keymaze play`.

mod game;
mod record;

use std::path::PathBuf;

use crossterm::event::KeyCode::{self, Char};
use game::Game;
use record::Record;

use super::exit::{Answer, Failure, Outcome};
use super::input::{Input, InputArgs};
use super::screen::{Press, Screen};
use crate::grid::Direction;
use crate::level::Level;
use crate::run::refuse_own_input;
use crate::solve::Solver;
use crate::stats::playtests::Attempt;

const KEYS: &str =
    "arrows/wasd/hjkl move  u undo  r restart  ? hint  v solution  n/p level  q quit";
const TILES: &str = "@ you  K key  D door  ^ E deadly  2-9 costly  keys rgbyp open gates RGBYP";

/// Play levels in the terminal
#[derive(clap::Args)]
#[command(before_help = "Examples:
  keymaze play output/world-1
  keymaze play output/world-1 --record playtests.csv")]
pub struct Args {
    /// Append each attempt to this CSV file, for `stats --playtests`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    input: InputArgs,
}

struct Session {
    input: Input,
    /// Those read so far: a run may hold millions.
    levels: Vec<Level>,
    current: usize,
    game: Game,
    solver: Solver,
    record: Option<Record>,
    at_the_end: bool,
}

pub fn run(args: Args) -> Outcome {
    let (mut input, solver) = (args.input.open()?, super::solver()?);
    let first = input
        .next()
        .ok_or_else(|| Failure::input("there is no level to play; name a file that holds one"))??
        .level;
    args.record.iter().try_for_each(|path| refuse_own_input(path, input.files()))?;
    let screen = Screen::take("play")?;
    let record = args.record.as_deref().map(Record::open).transpose()?;
    let game = Game::new(first.clone(), solver);
    let mut session =
        Session { input, levels: vec![first], current: 0, game, solver, record, at_the_end: false };
    let ended = session.play(&screen);
    session.log(session.game.abandoned())?;
    ended.map(|()| Answer::Yes)
}

fn direction(key: KeyCode) -> Option<Direction> {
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
                Char('u' | 'z') | KeyCode::Backspace => self.game.undo(),
                Char('?' | 'i') => self.game.hint(),
                Char('v') => self.game.toggle_solution(),
                Char('r') => self.go_to(self.current)?,
                Char('p') | KeyCode::PageUp if self.current > 0 => self.go_to(self.current - 1)?,
                Char('n') | KeyCode::PageDown => self.go_to(self.current + 1)?,
                KeyCode::Enter | Char(' ') if self.game.is_won() => self.go_to(self.current + 1)?,
                _ => {
                    let ended = direction(key).and_then(|way| self.game.step(way));
                    self.log(ended)?;
                }
            }
        }
    }

    fn draw(&self, screen: &Screen) -> std::io::Result<()> {
        let (ink, game) = (screen.ink, &self.game);
        let title = format!(
            "Level {}{}",
            self.current + 1,
            game.level.name().map_or(String::new(), |name| format!(": {name}"))
        );
        let message = if self.at_the_end {
            "That was the last level. q quits.".into()
        } else {
            game.message(ink)
        };
        let (above, below) =
            ([ink.bold(title), game.status(ink)], [message, ink.dim(TILES), ink.dim(KEYS)]);
        screen.draw(&above, &game.picture(), game.level.size(), game.pos(), &below)
    }

    fn go_to(&mut self, number: usize) -> Result<(), Failure> {
        if number == self.levels.len() {
            self.levels.extend(self.input.next().transpose()?.map(|entry| entry.level));
        }
        self.at_the_end = number == self.levels.len();
        if !self.at_the_end {
            self.log(self.game.abandoned())?;
            (self.current, self.game) =
                (number, Game::new(self.levels[number].clone(), self.solver));
        }
        Ok(())
    }

    fn log(&mut self, attempt: Option<Attempt>) -> Result<(), Failure> {
        self.record.as_mut().zip(attempt).map_or(Ok(()), |(record, attempt)| record.add(&attempt))
    }
}
