//! The `.world` file, which gives a game the order of the maps and has Tiled show them side by side.

use std::io::{self, Write};

use engine::level::Level;
use serde_json::{Value, json};

use crate::format::destination::{OutputFile, Subfolder};
use crate::format::file_name;
use crate::format::tiled::tileset::Pixels;

const MAPS_IN_A_ROW: usize = 10;
/// Between two maps, in squares.
const GAP: u64 = 2;

/// The maps stand in rows, and each chapter begins a new one.
pub struct World {
    out: Box<dyn OutputFile>,
    /// Where the next map of this row goes, and where the next row begins, in squares.
    next: (u64, u64),
    below: u64,
    in_this_row: usize,
    chapter: Option<String>,
}

impl World {
    pub fn begin(folder: &Subfolder, title: &str) -> io::Result<Self> {
        let mut out = folder.create(&format!("{}.world", file_name::of_pack(title)))?;
        out.write_all(br#"{"type":"world","onlyShowAdjacentMaps":false,"maps":["#)?;
        Ok(Self { out, next: (0, 0), below: 0, in_this_row: 0, chapter: None })
    }

    pub fn add(&mut self, file: &str, level: &Level, tile_size: Pixels) -> io::Result<()> {
        let comma = if self.in_this_row == 0 { "" } else { "," };
        let chapter = level.labels().field("chapter");
        if self.in_this_row == MAPS_IN_A_ROW || chapter != self.chapter.as_deref() {
            self.next = (0, self.below);
            self.in_this_row = 0;
            self.chapter = chapter.map(String::from);
        }
        let (x, y) = self.next;
        let (width, height) = (u64::from(level.size().width()), u64::from(level.size().height()));
        self.next.0 += width + GAP;
        self.below = self.below.max(y + height + GAP);
        self.in_this_row += 1;

        let (across, down) = (tile_size.0 as u64, tile_size.1 as u64);
        let map = json!({
            "fileName": file, "x": x * across, "y": y * down,
            "width": width * across, "height": height * down,
        });
        write!(self.out, "{comma}\n {map}")
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.out.write_all(b"\n]}\n")?;
        self.out.flush()
    }
}

/// Whether two worlds have the same maps in the same order, wherever those have been dragged.
pub(crate) fn lists_the_same_maps(one: &str, other: &str) -> bool {
    let files = |text: &str| {
        let world: Value = serde_json::from_str(text).ok()?;
        Some(Vec::from_iter(world["maps"].as_array()?.iter().map(|map| map["fileName"].clone())))
    };
    files(one).is_some_and(|listed| Some(listed) == files(other))
}
