//! `play`: levels in the terminal.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::time::Instant;

use crossterm::event::KeyCode::{self, Char};
use engine::level::{Level, Move, Player, Route, Rule, Stop};
use engine::play::{Advice, Game};
use engine::solve::Solver;

use super::call;
use super::exit::{Answer, Failure, Outcome};
use super::flags::InputArgs;
use super::screen::{Press, Screen};
use crate::batch::Entries;
use crate::job::{Error, InputError};
use crate::play::Record;
use crate::stats::Attempt;
use crate::view::terminal::{self, Mark, Par};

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
    par: Par,
    /// Each rule of the levels read so far, and the first level that has it.
    first_with: HashMap<Rule, usize>,
    /// The rules that are explained under the level.
    explained: Vec<Rule>,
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
        par: context.solver().least_figure(&first, first.objective()),
        first_with: HashMap::new(),
        explained: Vec::new(),
        levels: vec![first],
        current: 0,
        solver: context.solver(),
        began: Instant::now(),
        ahead: None,
        shows_solution: false,
        remark: String::new(),
        at_the_end: false,
    };
    session.explain_new_rules();
    let ended = session.play(&screen);
    session.abandon()?;
    ended.map(|()| Answer::Yes)
}

fn move_of(key: KeyCode) -> Option<Move> {
    match key {
        KeyCode::Up | Char('w' | 'k') => Some(Move::Up),
        KeyCode::Down | Char('s' | 'j') => Some(Move::Down),
        KeyCode::Left | Char('a' | 'h') => Some(Move::Left),
        KeyCode::Right | Char('d' | 'l') => Some(Move::Right),
        Char(' ' | '.') => Some(Move::Wait),
        _ => None,
    }
}

impl Session {
    fn play(&mut self, screen: &Screen) -> Result<(), Failure> {
        let mut typed_ahead = None;
        loop {
            self.draw(screen)?;
            let press = match typed_ahead.take() {
                Some(key) => Some(Press::Key(key)),
                None => screen.wait(None)?,
            };
            let Some(Press::Key(key)) = press else { continue };
            self.at_the_end = false;
            match key {
                Char('q') | KeyCode::Esc => return Ok(()),
                Char('u' | 'z') | KeyCode::Backspace => {
                    self.game.undo();
                    self.refresh();
                }
                Char('?' | 'i') => self.hint(),
                Char('v') => self.toggle_solution(),
                Char('e') if self.explained.is_empty() => {
                    self.explained = self.game.level().rules()
                }
                Char('e') => self.explained.clear(),
                Char('r') => self.go_to(self.current)?,
                Char('p') | KeyCode::PageUp if self.current > 0 => self.go_to(self.current - 1)?,
                Char('n') | KeyCode::PageDown => self.go_to(self.current + 1)?,
                KeyCode::Enter | Char(' ') if self.game.is_won() => self.go_to(self.current + 1)?,
                _ => {
                    if let Some(action) = move_of(key) {
                        typed_ahead = self.step(action, screen)?;
                    }
                }
            }
        }
    }

    fn draw(&self, screen: &Screen) -> io::Result<()> {
        let game = &self.game;
        let message = if self.at_the_end {
            "That was the last level. q quits.".into()
        } else if self.remark.is_empty() {
            terminal::ending(screen.ink, game, self.par).unwrap_or_default()
        } else {
            self.remark.clone()
        };
        let ahead = self.ahead.as_ref().filter(|_| !game.is_over());
        let picture = terminal::scene(game.level(), game.scene(), ahead);
        let picture = picture.marked(game.death(), Mark::Dead);
        let below = self.lines_below(screen, message);
        screen.draw(&self.lines_above(screen, game.scene()), &picture, game.scene().pos(), &below)
    }

    /// Draws the middle of a turn.
    fn draw_moment(&self, screen: &Screen, moment: Player) -> io::Result<()> {
        let picture = terminal::scene(self.game.level(), moment, None);
        let below = self.lines_below(screen, String::new());
        screen.draw(&self.lines_above(screen, moment), &picture, moment.pos(), &below)
    }

    fn lines_above(&self, screen: &Screen, player: Player) -> [String; 2] {
        let level = self.game.level();
        let name = level.name().map_or(String::new(), |name| format!(": {name}"));
        let score = self.game.score();
        [
            screen.ink.bold(format!("Level {}{name}", self.current + 1)),
            terminal::status(screen.ink, level, player, level.objective(), score, self.par),
        ]
    }

    fn lines_below(&self, screen: &Screen, message: String) -> Vec<String> {
        let ink = screen.ink;
        let level = self.game.level();
        let (columns, _) = screen.size();
        let mut lines = vec![message];
        for rule in &self.explained {
            lines.extend(terminal::wrap(&rule.text, columns.into()).iter().map(|it| ink.cyan(it)));
        }
        lines.push(ink.dim(TILES));
        lines.extend(terminal::legend(level).map(|legend| ink.dim(legend)));
        lines.push(ink.dim(KEYS));
        if level.has_movers() {
            lines.push(ink.dim("space or . wait  e rules"));
        } else if !level.is_plain() {
            lines.push(ink.dim("e rules"));
        }
        lines
    }

    fn fits(&self, screen: &Screen) -> bool {
        let (_, rows) = screen.size();
        let above = self.lines_above(screen, self.game.player()).len();
        let below = self.lines_below(screen, String::new()).len();
        above + usize::from(self.game.level().size().height()) + below <= rows.into()
    }

    /// Makes a move and shows it. Returns any key that was pressed meanwhile.
    fn step(&mut self, action: Move, screen: &Screen) -> Result<Option<KeyCode>, Failure> {
        if self.game.is_over() {
            return Ok(None);
        }
        // Once play begins, the level has the first claim on the window.
        if !self.fits(screen) {
            self.explained.clear();
        }
        let mut moments = Vec::new();
        match self.game.watch_step(action, |moment| moments.push(moment)) {
            Ok(()) | Err(Stop::Hazard(_)) => self.refresh(),
            Err(Stop::Edge | Stop::Wall) => {}
            Err(stop) => self.remark = format!("Blocked: {stop}."),
        }
        if self.game.is_over() {
            self.log()?;
        }
        screen.animate(moments, |moment| self.draw_moment(screen, moment))
    }

    fn hint(&mut self) {
        let is_shown = self.shows_solution && !self.game.is_over();
        let Some(advice) = (!is_shown).then(|| self.game.advice()).flatten() else { return };
        self.game.count_hint();
        if let Advice::Play(best) = advice {
            self.ahead = Some(vec![best].into());
        }
        self.remark = terminal::advice(advice);
    }

    fn toggle_solution(&mut self) {
        self.shows_solution = !self.shows_solution;
        if self.shows_solution {
            self.game.count_hint();
        }
        self.refresh();
    }

    fn refresh(&mut self) {
        self.remark.clear();
        self.ahead = None;
        if self.shows_solution && !self.game.is_over() {
            self.ahead = self.game.best_route();
            self.remark = match self.ahead.as_ref().map(Route::moves) {
                // The picture cannot show a wait.
                Some([Move::Wait, ..]) => terminal::advice(Advice::Play(Move::Wait)),
                Some(_) => String::new(),
                None => self.game.advice().map(terminal::advice).unwrap_or_default(),
            };
        }
    }

    fn explain_new_rules(&mut self) {
        let current = self.current;
        self.explained = self.game.level().rules();
        self.explained
            .retain(|rule| *self.first_with.entry(rule.clone()).or_insert(current) == current);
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
        if number != self.current {
            let level = self.game.level();
            self.par = self.solver.least_figure(level, level.objective());
            self.current = number;
            self.explain_new_rules();
        }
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
