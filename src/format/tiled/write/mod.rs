//! Writing a map for each level, with the tileset that they share and a world that lists them.
//! `layers` decides what a map holds, and `tmx` and `tmj` spell that as XML and as JSON.

mod layers;
pub(super) mod tmj;
pub(super) mod tmx;
mod world;

use std::io::{self, Write};
use std::path::Path;

use engine::level::Level;
use engine::level::text::Rating;

use self::layers::Layers;
use self::world::World;
pub(crate) use self::world::lists_the_same_maps;
use super::Tileset;
use crate::format::destination::Subfolder;
use crate::format::editor::tileset::{self, MECHANICS, PLAIN};
use crate::format::export::{Draw, FilePerLevel, Losses, Stream};
use crate::format::{ExportError, ExportVersion, Exporter, Style};

pub(super) const TILESET_NAME: &str = "keymaze";
pub(super) const MECHANICS_TILESET_NAME: &str = "keymaze-mechanics";
/// The class of the objects that only give a cost.
pub(super) const COST_CLASS: &str = "cost";

/// How a map is spelled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Syntax {
    Xml,
    Json,
}

pub(crate) fn begin(
    syntax: Syntax,
    folder: Subfolder,
    title: &str,
    Style { tileset, version, main_file, .. }: Style,
) -> io::Result<Box<dyn Exporter + Send>> {
    match (&tileset, syntax) {
        (Some(tileset), Syntax::Xml) => tileset.write_copies(&folder)?,
        (Some(tileset), Syntax::Json) => tileset.write_images(&folder)?,
        (None, _) => folder.write(PLAIN.file, PLAIN.bytes)?,
    }
    if tileset.is_none() && syntax == Syntax::Xml {
        folder.write(tmx::TILESET_FILE, tmx::tileset_xml())?;
    }
    let has_world = version >= ExportVersion::Two && main_file.is_none();
    let world = has_world.then(|| World::begin(&folder, title)).transpose()?;
    let extension = if syntax == Syntax::Xml { "tmx" } else { "tmj" };
    let files = FilePerLevel::new(folder, extension, Map { syntax, tileset }).alone_in(main_file);
    Ok(Box::new(Maps { files, world }))
}

/// One map in JSON, without the images that it names.
pub(crate) fn begin_stream<'a>(out: &'a mut dyn Write, style: Style) -> Box<dyn Exporter + 'a> {
    Box::new(Stream::new(out, Map { syntax: Syntax::Json, tileset: style.tileset }))
}

/// Whether the file `name` is a tileset, or an image of one.
pub(crate) fn is_shared(name: &str) -> bool {
    !name.contains('/') && Tileset::may_consist_of(Path::new(name))
}

struct Maps {
    files: FilePerLevel<Map>,
    world: Option<World>,
}

impl Maps {
    fn list_next(&mut self, level: &Level) -> io::Result<()> {
        let tile_size = layers::tile_size(self.files.drawing().tileset.as_ref());
        match &mut self.world {
            Some(world) => world.add(&self.files.next_file(level), level, tile_size),
            None => Ok(()),
        }
    }
}

impl Exporter for Maps {
    fn write(
        &mut self,
        level: &Level,
        index: u64,
        rating: Option<Rating>,
    ) -> Result<(), ExportError> {
        self.list_next(level)?;
        self.files.write(level, index, rating)
    }

    fn skip(&mut self, level: &Level) -> Result<(), ExportError> {
        if let Some(tileset) = &self.files.drawing().tileset {
            tileset.check_has_tiles_of(level)?;
        }
        self.list_next(level)?;
        self.files.skip(level)
    }

    fn files_of(&self, number: u64, level: &Level) -> Vec<String> {
        self.files.files_of(number, level)
    }

    fn number_next(&mut self, number: u64) {
        self.files.number_next(number);
    }

    fn finish(self: Box<Self>) -> Result<Vec<String>, ExportError> {
        self.world.map(World::finish).transpose()?;
        Box::new(self.files).finish()
    }
}

struct Map {
    syntax: Syntax,
    /// The user's own, in place of keymaze's.
    tileset: Option<Tileset>,
}

impl Draw for Map {
    const HOLDER: &str = "a Tiled map";

    fn shared_file(&self, level: &Level) -> Option<(&'static str, &'static [u8])> {
        let is_needed = self.tileset.is_none() && tileset::has_pieces(level);
        is_needed.then_some((MECHANICS.file, MECHANICS.bytes))
    }

    fn draw(
        &self,
        level: &Level,
        rating: Option<Rating>,
        _: &mut Losses,
    ) -> Result<Vec<u8>, ExportError> {
        let tileset = self.tileset.as_ref();
        let layers = match (tileset, self.syntax) {
            (Some(tileset), _) => Layers::drawn_with(tileset, level)?,
            (None, Syntax::Xml) => Layers::to_paint_on(level),
            (None, Syntax::Json) => Layers::for_a_game(level),
        };
        let spell = if self.syntax == Syntax::Xml { tmx::map } else { tmj::map };
        Ok(spell(level, rating, &layers, tileset).into_bytes())
    }
}

/// The type of a property that keymaze writes.
fn property_type(name: &str) -> &'static str {
    match name {
        "steps" | "keys-needed" | "chaser-speed" | "cost" => "int",
        "difficulty" | "trickiness" => "float",
        _ => "string",
    }
}
