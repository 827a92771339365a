//! A user's own tileset, and which of its tiles draws what.

use std::io;
use std::path::Path;
use std::sync::Arc;

use engine::grid::{Direction, Pos};
use engine::level::{Level, Tile};
use serde_json::Value;

use crate::format::destination::{Destination, Subfolder};
use crate::format::{ExportError, Square};
use crate::words::{list, quoted};

/// Across and down.
pub(super) type Pixels = (f64, f64);

/// The top bits of a global tile ID, which flip its picture.
pub(super) const FLIP_ACROSS: u32 = 1 << 31;
pub(super) const FLIP_DOWN: u32 = 1 << 30;
pub(super) const FLIP_DIAGONAL: u32 = 1 << 29;

pub(super) const IMAGE_EXTENSIONS: [&str; 8] =
    ["png", "jpg", "jpeg", "gif", "bmp", "webp", "svg", "tga"];

/// A tileset of Tiled's (`.tsx` or `.tsj`) that maps can be drawn with. The class of a tile says
/// what it is, as it does when a map is read.
#[derive(Debug, Clone, PartialEq)]
pub struct Tileset {
    /// Its file, as the maps name it.
    pub(super) file: String,
    /// As a map in JSON holds it.
    pub(super) embedded: Value,
    /// The better choices first.
    pub(super) pictures: Vec<Picture>,
    /// That of its floor, and so of the map's squares.
    pub(super) tile_size: Pixels,
    /// Which point of a tile object its position names, as shares of its width and height.
    pub(super) anchor: (f64, f64),
    /// How far its pictures are drawn from their places.
    pub(super) offset: Pixels,
    /// Its own file and then its images, if they go beside the maps.
    pub(super) copies: Vec<(String, Arc<[u8]>)>,
}

/// A tile that means something.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Picture {
    pub gid: u32,
    pub square: Square,
    pub size: Pixels,
}

/// A tile as an object.
#[derive(Clone, Copy)]
pub(super) struct Sprite {
    pub gid: u32,
    pub position: Pixels,
    pub size: Pixels,
}

impl Tileset {
    /// The folder of a run or a pack in which it keeps its own copy.
    const KEPT_IN: &str = "tileset";

    /// Whether a file could be a tileset or an image of one, by its extension.
    pub(super) fn may_consist_of(file: &Path) -> bool {
        let extension = file.extension().unwrap_or_default();
        IMAGE_EXTENSIONS.iter().chain(&["tsx", "tsj"]).any(|it| extension.eq_ignore_ascii_case(it))
    }

    /// Writes the copy that a run or a pack keeps, so as not to depend on files outside it.
    pub(crate) fn keep_in(&self, home: impl Destination + 'static) -> io::Result<()> {
        self.write_copies(&Subfolder::new(home).subfolder(Self::KEPT_IN))
    }

    /// The name of that copy.
    pub(crate) fn kept_name(&self) -> String {
        format!("{}/{}", Self::KEPT_IN, self.file)
    }

    pub(super) fn write_copies(&self, folder: &Subfolder) -> io::Result<()> {
        self.copies.iter().try_for_each(|(name, bytes)| folder.write(name, bytes))
    }

    pub(super) fn write_images(&self, folder: &Subfolder) -> io::Result<()> {
        self.copies.iter().skip(1).try_for_each(|(name, bytes)| folder.write(name, bytes))
    }

    pub(super) fn embedded(&self) -> &Value {
        &self.embedded
    }

    pub(super) fn tile_size(&self) -> Pixels {
        self.tile_size
    }

    /// The global ID that draws `square`, cost and all.
    pub(super) fn gid(&self, square: Square) -> Option<u32> {
        self.picture(square).map(|picture| picture.gid)
    }

    /// The tile for `square`, or else one that faces another way, flipped.
    fn picture(&self, square: Square) -> Option<Picture> {
        let flipped = |picture: &Picture| {
            let (from, to) = (picture.square.tile.facing()?, square.tile.facing()?);
            let flips = flips_between(from, to);
            let turned = Square { tile: picture.square.tile.towards(to), ..picture.square };
            // Tiled flips no object along its diagonal.
            let can_flip = flips & FLIP_DIAGONAL == 0 || !square.tile.is_mover();
            (turned == square && can_flip).then_some(Picture {
                gid: picture.gid | flips,
                square,
                size: picture.size,
            })
        };
        let exact = self.pictures.iter().find(|picture| picture.square == square);
        exact.cloned().or_else(|| self.pictures.iter().find_map(flipped))
    }

    /// The object for a `piece` at `pos`: in the middle of the square, and shrunk if it is larger.
    pub(super) fn sprite(&self, piece: Tile, pos: Pos) -> Option<Sprite> {
        let Picture { gid, size: (width, height), .. } = self.picture(Square::of(piece))?;
        let scale = (self.tile_size.0 / width).min(self.tile_size.1 / height).min(1.0);
        // An offset shrinks with its picture, and the piece has to move as far as the floor does.
        let along = |square: u16, side: f64, length: f64, anchor: f64, offset: f64| {
            (f64::from(square) + 0.5) * side + (anchor - 0.5) * length + offset * (1.0 - scale)
        };
        let size = (width * scale, height * scale);
        let x = along(pos.x, self.tile_size.0, size.0, self.anchor.0, self.offset.0);
        let y = along(pos.y, self.tile_size.1, size.1, self.anchor.1, self.offset.1);
        Some(Sprite { gid, position: (x, y), size })
    }

    /// Fails, naming them all, if the level has tiles that this cannot draw.
    pub(super) fn check_has_tiles_of(&self, level: &Level) -> Result<(), ExportError> {
        let is_lacking =
            |tile: &Tile| self.picture(Square::of(*tile)).is_none() && level.tiles().contains(tile);
        let lacking = Vec::from_iter(Tile::ALL.into_iter().filter(is_lacking));
        if lacking.is_empty() {
            return Ok(());
        }
        let classes = list(lacking.iter().map(|&tile| quoted(Square::of(tile).word())));
        let fix = if lacking.len() == 1 { "a tile that class" } else { "tiles those classes" };
        Err(ExportError::Unfit(format!(
            "the tileset {} has no tile for {classes}, which {} needs; in Tiled, give {fix}",
            quoted(&self.file),
            level.name().map_or("a level".to_owned(), quoted),
        )))
    }
}

/// The flips that make a picture which points `from` one way point `to` another.
fn flips_between(from: Direction, to: Direction) -> u32 {
    use Direction::{Down, Left, Right, Up};
    match (from, to) {
        (Left, Right) | (Right, Left) => FLIP_ACROSS,
        (Up, Down) | (Down, Up) => FLIP_DOWN,
        (Up, Right) | (Down, Left) | (Right, Up) | (Left, Down) => {
            FLIP_DIAGONAL | if matches!(to, Left | Right) { FLIP_ACROSS } else { FLIP_DOWN }
        }
        (Up, Left) | (Left, Up) | (Down, Right) | (Right, Down) => FLIP_DIAGONAL,
        _ => 0,
    }
}
