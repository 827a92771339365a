//! A level drawn on a terminal, at rest or in play.
//!
//! Plain, it is level text. In colour a square is two characters wide, so that it looks square, and
//! keeps its symbol: colour is never the only signal.

use std::ops::Range;

use anstyle::{Ansi256Color, AnsiColor, Color, Style};
use engine::grid::{Pos, Size};
use engine::level::{Level, Player, Route, Shade, Tile};
use engine::play::Game;
use engine::solve::Objective;

use super::layout::Ink;
use crate::words::counted;

/// What is shown on a square beside or instead of its tile.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Route,
    Reachable,
    Blocker,
    Player,
    Dead,
    OpenDoor,
    /// Floor that looks like a shortcut and is not.
    Lure,
    /// A hazard or a gate that changes nothing.
    Idle,
}

#[derive(Clone, Copy)]
struct Square {
    tile: Tile,
    symbol: char,
    mark: Option<Mark>,
}

pub struct Picture {
    size: Size,
    squares: Vec<Square>,
}

impl Picture {
    pub fn new(level: &Level) -> Self {
        let square = |pos| Square { tile: level.tile(pos), symbol: level.symbol(pos), mark: None };
        Self { size: level.size(), squares: level.size().positions().map(square).collect() }
    }

    pub fn with_route(level: &Level, route: &Route) -> Self {
        Self::new(level).marked(level.replay(route).squares, Mark::Route)
    }

    pub fn marked(mut self, squares: impl IntoIterator<Item = Pos>, mark: Mark) -> Self {
        for pos in squares.into_iter().filter(|&pos| self.size.contains(pos)) {
            self.squares[self.size.index(pos)].mark = Some(mark);
        }
        self
    }

    /// With plain floor on `squares`.
    pub fn cleared(mut self, squares: impl IntoIterator<Item = Pos>) -> Self {
        for pos in squares {
            let square = &mut self.squares[self.size.index(pos)];
            (square.tile, square.symbol) = (Tile::Floor, Tile::Floor.symbol());
        }
        self
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn lines(&self, ink: Ink) -> Vec<String> {
        self.window(ink, 0..self.size.width(), 0..self.size.height())
    }

    /// The lines of a part of the picture.
    pub fn window(&self, ink: Ink, columns: Range<u16>, rows: Range<u16>) -> Vec<String> {
        let line = |y| {
            let squares = columns.clone().map(|x| self.squares[self.size.index(Pos::new(x, y))]);
            match ink {
                Ink::Plain => squares.map(Square::plain).collect(),
                Ink::Colour => {
                    let cells: Vec<_> = squares.map(Square::coloured).collect();
                    let run = |run: &[(Style, [char; 2])]| {
                        ink.paint(run[0].0, run.iter().flat_map(|cell| cell.1).collect::<String>())
                    };
                    cells.chunk_by(|a, b| a.0 == b.0).map(run).collect()
                }
            }
        };
        rows.map(line).collect()
    }
}

const fn shade(code: u8) -> Option<Color> {
    Some(Color::Ansi256(Ansi256Color(code)))
}

impl Square {
    fn plain(self) -> char {
        match (self.mark, self.symbol) {
            (Some(Mark::Route), '.') => '*',
            (Some(Mark::Reachable), '.') => 'o',
            (Some(Mark::Blocker | Mark::Dead), _) => 'X',
            (Some(Mark::Lure), '.') => '~',
            (Some(Mark::Idle), _) => 'x',
            (Some(Mark::Player), _) => '@',
            (Some(Mark::OpenDoor), _) => 'O',
            (_, symbol) => symbol,
        }
    }

    /// The floor has its own dark ground, so the picture is the same on a light terminal.
    fn coloured(self) -> (Style, [char; 2]) {
        let on = |ground, ink| Style::new().bg_color(shade(ground)).fg_color(shade(ink));
        let block = |ground| on(ground, 16).bold();
        let symbol = self.plain();
        let style = match (self.mark, self.tile) {
            (Some(Mark::Player), _) => block(231),
            (Some(Mark::Dead), _) => block(196),
            (Some(Mark::Blocker), _) => return (block(196), ['X', self.symbol]),
            (Some(Mark::OpenDoor), _) => block(83),
            (Some(Mark::Idle), _) => return (block(248), [self.symbol, 'x']),
            (Some(Mark::Lure), Tile::Floor) => on(53, 219),
            (Some(Mark::Route), Tile::Floor) => {
                on(23, 0).fg_color(Some(AnsiColor::BrightCyan.into())).bold()
            }
            (Some(Mark::Reachable), Tile::Floor) => on(22, 114),
            (_, Tile::Floor) if symbol != '.' => on(58, 186),
            (_, tile) => match tile.facts().shade {
                Shade::Solid(shade) => return (on(shade, shade), ['█', '█']),
                Shade::Faint(ink) => on(234, ink),
                Shade::Bright(ink) => on(234, ink).bold(),
                Shade::Block(ground) => block(ground),
                Shade::Danger(ink) => on(52, ink).bold(),
            },
        };
        let is_costly_route = self.mark == Some(Mark::Route) && symbol.is_ascii_digit();
        (style, [symbol, if is_costly_route { '*' } else { ' ' }])
    }
}

/// The level as `player` has left it: held keys gone, their gates and perhaps the door open.
/// `ahead` is a route on from where they stand.
pub fn scene(level: &Level, player: Player, ahead: Option<&Route>) -> Picture {
    let held =
        level.keys().iter().enumerate().filter(|&(key, _)| player.holds(key)).map(|(_, &pos)| pos);
    let colours = level.colours_held(player);
    let is_open =
        |&pos: &_| level.tile(pos).gate_colour().is_some_and(|colour| colours.contains(colour));
    Picture::new(level)
        .cleared(held.chain(level.size().positions().filter(is_open)))
        .marked(
            ahead.into_iter().flat_map(|route| level.replay_from(player, route).squares),
            Mark::Route,
        )
        .marked(level.is_door_open(player).then_some(level.door()), Mark::OpenDoor)
        .marked([player.pos()], Mark::Player)
}

/// The `score` under an `objective` against par, keys held, and the door.
pub fn status(
    ink: Ink,
    level: &Level,
    player: Player,
    objective: Objective,
    score: u64,
    par: Option<u64>,
) -> String {
    let par = par.map_or(ink.bad("(unsolvable)"), |par| format!("/ par {par}"));
    let keys = level.keys().len();
    let held = (0..keys).filter(|&key| player.holds(key)).count();
    let door = if level.is_door_open(player) {
        ink.good("door open (O)")
    } else {
        "door closed (D)".into()
    };
    format!("{} {score} {par}   keys {held}/{keys}   {door}", objective.figure_name())
}

/// How the game ended, if it has.
pub fn ending(ink: Ink, game: &Game) -> Option<String> {
    if let Some(pos) = game.death() {
        return Some(
            ink.bad(format!("Killed by the {}. u undoes, r restarts.", game.level().tile(pos))),
        );
    }
    if !game.is_won() {
        return None;
    }
    let score = match game.level().objective() {
        Objective::Shortest => format!("in {}", counted(game.steps(), "step")),
        other => format!("with {} {}", other.figure_name(), game.score()),
    };
    Some(ink.good(match game.score().saturating_sub(game.par()?) {
        0 => format!("Won at par, {score}! Enter goes on."),
        over => format!("Won {score}, {over} over par. Enter goes on."),
    }))
}
