//! The pictures of which a frame is made. Pieces that follow different rules differ in shape, and
//! not by colour alone.

use engine::grid::Direction;
use engine::level::{Colour, Tile, TileKind};

use super::observation::{OPENED, VACATED};

pub type Rgb = [u8; 3];

/// The dots along a side of a sprite.
pub const SIDE: usize = 8;

/// A square's picture, row by row.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sprite(pub [[Rgb; SIDE]; SIDE]);

/// Rows of dots: `#` is ink, `o` is black, and `.` shows what lies below. If it has a direction, it
/// faces right.
type Shape = [&'static str; SIDE];

const BLACK: Rgb = [0, 0, 0];
const FLOOR: Rgb = [28, 30, 38];
const WALL: Rgb = [112, 118, 132];
const ICE: Rgb = [44, 96, 140];
const GLINT: Rgb = [176, 220, 250];
const FAINT: Rgb = [78, 84, 100];
const WHITE: Rgb = [240, 240, 240];
const BRASS: Rgb = [214, 196, 140];
const DANGER: Rgb = [255, 110, 100];
const WOOD: Rgb = [196, 124, 66];
const OPEN: Rgb = [80, 230, 160];
const ORANGE: Rgb = [255, 160, 50];
const PINK: Rgb = [255, 100, 220];
const CYAN: Rgb = [70, 220, 255];

fn ink(colour: Option<Colour>) -> Rgb {
    match colour {
        None => WHITE,
        Some(Colour::Red) => [240, 60, 60],
        Some(Colour::Green) => [70, 200, 70],
        Some(Colour::Blue) => [80, 130, 255],
        Some(Colour::Yellow) => [250, 220, 40],
        Some(Colour::Purple) => [180, 100, 250],
    }
}

impl Sprite {
    /// What a code of the [ground](super::Layer::Ground) looks like.
    pub fn of_ground(code: u8) -> Self {
        let floor = Self::filled(FLOOR);
        match code {
            VACATED => floor.with(&shapes::CORNERS, FAINT),
            OPENED => floor.with(&shapes::POSTS, WALL),
            _ => floor.with_tile(Tile::ALL[usize::from(code)]),
        }
    }

    pub fn open_door() -> Self {
        Self::filled(FLOOR).with(&shapes::OPEN_DOOR, OPEN)
    }

    pub fn with_tile(self, tile: Tile) -> Self {
        let (shape, ink) = match tile.kind() {
            TileKind::Floor | TileKind::Start => return self,
            TileKind::Wall => return Self::filled(WALL),
            TileKind::Ice => return Self::filled(ICE).with(&shapes::SHINE, GLINT),
            TileKind::Hazard if tile == Tile::Trap => (&shapes::SPIKES, DANGER),
            TileKind::Hazard => (&shapes::GHOST, DANGER),
            TileKind::Door => (&shapes::DOOR, WOOD),
            TileKind::Key => (&shapes::KEY, ink(tile.key_colour())),
            TileKind::Gate => (&shapes::BARS, ink(tile.gate_colour())),
            TileKind::Arrow => (&shapes::ARROW, WHITE),
            TileKind::SmallKey => (&shapes::SMALL_KEY, BRASS),
            TileKind::Lock => (&shapes::PADLOCK, BRASS),
            TileKind::Patrol => (&shapes::PATROL, ORANGE),
            TileKind::Chaser => (&shapes::CHASER, PINK),
        };
        self.with_turned(shape, ink, tile.facing().unwrap_or(Direction::Right))
    }

    /// The agent has a dot at its feet for each of its small keys, as far as they fit.
    pub fn with_agent(self, small_keys: u32) -> Self {
        let mut sprite = self.with(&shapes::AGENT, CYAN);
        for dot in sprite.0[SIDE - 1].iter_mut().step_by(2).take(small_keys as usize) {
            *dot = BRASS;
        }
        sprite
    }

    pub fn crossed_out(self) -> Self {
        self.with(&shapes::CROSS, CYAN)
    }

    fn filled(colour: Rgb) -> Self {
        Self([[colour; SIDE]; SIDE])
    }

    fn with(self, shape: &Shape, ink: Rgb) -> Self {
        self.with_turned(shape, ink, Direction::Right)
    }

    fn with_turned(mut self, shape: &Shape, ink: Rgb, facing: Direction) -> Self {
        for (across, row) in shape.iter().enumerate() {
            for (along, dot) in row.bytes().enumerate().filter(|&(_, dot)| dot != b'.') {
                let (x, y) = match facing {
                    Direction::Right => (along, across),
                    Direction::Left => (SIDE - 1 - along, across),
                    Direction::Down => (across, along),
                    Direction::Up => (across, SIDE - 1 - along),
                };
                self.0[y][x] = if dot == b'#' { ink } else { BLACK };
            }
        }
        self
    }
}

#[rustfmt::skip]
mod shapes {
    use super::Shape;

    pub const SPIKES: Shape = [
        "........",
        "........",
        ".#....#.",
        ".#....#.",
        "###..###",
        "###..###",
        "########",
        "........",
    ];

    pub const GHOST: Shape = [
        "..####..",
        ".######.",
        ".#o##o#.",
        ".#o##o#.",
        ".######.",
        ".######.",
        ".#.##.#.",
        "........",
    ];

    pub const DOOR: Shape = [
        "..####..",
        ".######.",
        ".######.",
        ".######.",
        ".####o#.",
        ".######.",
        ".######.",
        ".######.",
    ];

    pub const OPEN_DOOR: Shape = [
        "..####..",
        ".##..##.",
        ".#....#.",
        ".#....#.",
        ".#....#.",
        ".#....#.",
        ".#....#.",
        ".#....#.",
    ];

    pub const KEY: Shape = [
        "........",
        "........",
        "###.....",
        "#.######",
        "###..#.#",
        ".....#.#",
        "........",
        "........",
    ];

    pub const BARS: Shape = [
        "########",
        "#.#..#.#",
        "#.#..#.#",
        "########",
        "#.#..#.#",
        "#.#..#.#",
        "#.#..#.#",
        "########",
    ];

    pub const SHINE: Shape = [
        "........",
        "...#....",
        "..#.....",
        ".#......",
        "......#.",
        ".....#..",
        "....#...",
        "........",
    ];

    /// Its bar shows its direction when somebody stands on it.
    pub const ARROW: Shape = [
        "........",
        "...#...#",
        "....#..#",
        ".#####.#",
        ".#####.#",
        "....#..#",
        "...#...#",
        "........",
    ];

    pub const SMALL_KEY: Shape = [
        "........",
        "..###...",
        "..#.#...",
        "..###...",
        "...#....",
        "...##...",
        "...##...",
        "........",
    ];

    pub const PADLOCK: Shape = [
        "..####..",
        "..#..#..",
        "..#..#..",
        ".######.",
        ".##oo##.",
        ".##oo##.",
        ".######.",
        "........",
    ];

    pub const PATROL: Shape = [
        "........",
        ".###....",
        ".###o#..",
        "..######",
        "..######",
        ".###o#..",
        ".###....",
        "........",
    ];

    pub const CHASER: Shape = [
        ".#....#.",
        ".##..##.",
        ".######.",
        ".#o##o#.",
        ".######.",
        ".#oooo#.",
        "..####..",
        "........",
    ];

    pub const CORNERS: Shape = [
        "##....##",
        "#......#",
        "........",
        "........",
        "........",
        "........",
        "#......#",
        "##....##",
    ];

    pub const POSTS: Shape = [
        "#.#..#.#",
        "........",
        "#......#",
        "........",
        "........",
        "#......#",
        "........",
        "#.#..#.#",
    ];

    pub const AGENT: Shape = [
        "........",
        "..####..",
        ".######.",
        ".#o##o#.",
        ".######.",
        ".######.",
        "..####..",
        "........",
    ];

    pub const CROSS: Shape = [
        "........",
        ".#....#.",
        "..#..#..",
        "...##...",
        "...##...",
        "..#..#..",
        ".#....#.",
        "........",
    ];
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_two_things_look_alike() {
        let pieces = (0..=OPENED).filter(|&code| code != Tile::Start as u8).map(Sprite::of_ground);
        let agents = (0..=4).map(|keys| Sprite::of_ground(0).with_agent(keys));
        let sprites = Vec::from_iter(pieces.chain(agents).chain([Sprite::open_door()]));
        assert_eq!(HashSet::<_>::from_iter(&sprites).len(), sprites.len());
    }
}
