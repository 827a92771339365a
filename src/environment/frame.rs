//! An episode as it stands, in pixels.

use std::array;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use engine::grid::Pos;
use engine::level::Tile;

use super::episode::Episode;
use super::observation::{Layer, OPENED, Picture, View};
use super::sprites::{Rgb, SIDE, Sprite};
use crate::job::OptionError;

/// In pixels: the largest square, and the side that a picture for people keeps within if it can.
const LARGEST_TILE: u16 = 64;
const SCREEN: usize = 1280;

static GROUND: LazyLock<[Sprite; OPENED as usize + 1]> =
    LazyLock::new(|| array::from_fn(|code| Sprite::of_ground(code as u8)));

/// What a picture shows, and how large it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Camera {
    view: View,
    /// The height and width in squares.
    squares: [usize; 2],
    /// The side of a square in pixels.
    tile_size: usize,
}

impl Camera {
    /// For an agent, to which a dot of a sprite is worth just one pixel.
    pub(super) fn new(view: View, squares: [usize; 2]) -> Self {
        Self { view, squares, tile_size: SIDE }
    }

    /// For people. Its sides are even, as video codecs demand.
    pub(super) fn for_screen(squares: [usize; 2]) -> Self {
        let fits = |size: &usize| squares.iter().all(|side| side * size <= SCREEN);
        let tile_size = [32, 16, 8, 4].into_iter().find(fits).unwrap_or(2);
        Self { view: View::Full, squares, tile_size }
    }

    /// The same with squares of so many `pixels` a side, from 1 to 64. Under 8, detail is lost.
    pub fn with_tile_size(self, pixels: u16) -> Result<Self, OptionError> {
        if !(1..=LARGEST_TILE).contains(&pixels) {
            return Err(OptionError::OutOfRange("the size of a tile", 1..=LARGEST_TILE.into()));
        }
        Ok(Self { tile_size: pixels.into(), ..self })
    }

    /// The height and width of its pictures, and their three colours.
    pub fn shape(&self) -> [usize; 3] {
        let [height, width] = self.squares.map(|squares| squares * self.tile_size);
        [height, width, 3]
    }

    pub(super) fn draw(&self, episode: &Episode, out: &mut [u8]) {
        let level = episode.level();
        let player = episode.fatal_turn.unwrap_or(episode.player);
        let [height, width] = self.squares;
        let mut codes = vec![0; height * width];
        let picture = Picture::new(&mut codes, width, self.view, player.pos());
        episode.board.show(level, player, Layer::Ground, picture);

        let open_door = level.is_door_open(player).then(Sprite::open_door);
        let ground = |&code: &u8| match &open_door {
            Some(open_door) if code == Tile::Door as u8 => open_door,
            _ => &GROUND[usize::from(code)],
        };
        let mut sprites = Vec::from_iter(codes.iter().map(ground));

        let picture = Picture::new(&mut codes, width, self.view, player.pos());
        let mut occupied = BTreeMap::new();
        let mut put = |pos: Pos, draw: &dyn Fn(Sprite) -> Sprite| {
            if let Some(place) = picture.place(pos) {
                let sprite = occupied.entry(place).or_insert(*sprites[place]);
                *sprite = draw(*sprite);
            }
        };
        for (pos, mover) in level.movers(player) {
            put(pos, &|below| below.with_tile(mover));
        }
        match episode.fatal_turn {
            Some(_) => put(player.pos(), &Sprite::crossed_out),
            None => put(player.pos(), &|below| below.with_agent(player.small_keys())),
        }
        for (&place, sprite) in &occupied {
            sprites[place] = sprite;
        }
        self.enlarge(&sprites, out.as_chunks_mut().0);
    }

    /// Each pixel takes the dot of its sprite that its centre falls in.
    fn enlarge(&self, sprites: &[&Sprite], pixels: &mut [Rgb]) {
        let (size, width) = (self.tile_size, self.squares[1]);
        let dots = Vec::from_iter((0..size).map(|pixel| (2 * pixel + 1) * SIDE / (2 * size)));
        let bands = pixels.chunks_exact_mut(width * size * size);
        for (band, sprites) in bands.zip(sprites.chunks_exact(width)) {
            for (line, &y) in band.chunks_exact_mut(width * size).zip(&dots) {
                for (pixels, sprite) in line.chunks_exact_mut(size).zip(sprites) {
                    if size == SIDE {
                        pixels.copy_from_slice(&sprite.0[y]);
                    } else {
                        pixels
                            .iter_mut()
                            .zip(&dots)
                            .for_each(|(pixel, &x)| *pixel = sprite.0[y][x]);
                    }
                }
            }
        }
    }
}
