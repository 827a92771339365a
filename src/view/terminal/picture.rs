//! A level drawn on a terminal.
//!
//! Plain, it is level text. In colour a square is two characters wide, so that it looks square, and
//! keeps its symbol: colour is never the only signal.

use std::ops::Range;

use anstyle::{Ansi256Color, AnsiColor, Color, Style};
use engine::grid::{Direction, Pos, Size};
use engine::level::{Level, Route, Shade, Tile};

use super::layout::Ink;

/// What is shown on a square beside or instead of its tile.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Route,
    /// The route where it crosses ice, which level text cannot show.
    Slide,
    Reachable,
    Blocker,
    Player,
    Dead,
    OpenDoor,
    /// Floor that looks like a shortcut and is not, with the symbol for that.
    Lure(char),
    /// A hazard or a gate that changes nothing.
    Idle,
}

/// A square whose piece has gone, and which a slide still crosses.
pub const VACATED: char = ':';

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

    /// With the route shown on ice too, though the picture is then no longer level text.
    pub fn with_slides(mut self) -> Self {
        let on_ice = self.squares.iter_mut().filter(|square| square.tile == Tile::Ice);
        for square in on_ice.filter(|square| square.mark == Some(Mark::Route)) {
            square.mark = Some(Mark::Slide);
        }
        self
    }

    /// Draws `tile` at `pos` as `symbol`, in place of all that was there.
    pub(super) fn set(&mut self, pos: Pos, tile: Tile, symbol: char) {
        self.squares[self.size.index(pos)] = Square { tile, symbol, mark: None };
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
            (Some(Mark::Slide), _) => '+',
            (Some(Mark::Reachable), '.' | '~') => 'o',
            (Some(Mark::Blocker | Mark::Dead), _) => 'X',
            (Some(Mark::Lure(symbol)), '.' | '~') => symbol,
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
            (Some(Mark::Lure(_)), Tile::Floor | Tile::Ice) => on(53, 219),
            (Some(Mark::Route | Mark::Slide), Tile::Ice) => return (block(44), [self.symbol, '*']),
            (Some(Mark::Reachable), Tile::Ice) => return (block(115), [self.symbol, 'o']),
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
        let beside = match self.tile.facing().filter(|_| symbol == self.symbol) {
            Some(facing) => pointer(facing),
            None if is_costly_route => '*',
            None => ' ',
        };
        (style, [symbol, beside])
    }
}

fn pointer(direction: Direction) -> char {
    match direction {
        Direction::Down => '↓',
        Direction::Left => '←',
        Direction::Right => '→',
        Direction::Up => '↑',
    }
}
