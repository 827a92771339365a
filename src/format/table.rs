//! The table of formats: all that the rest of keymaze knows of each.
//!
//! To add one, name it in `choices`, give it a file, and add its entry here.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use engine::named_choice;

use super::destination::Subfolder;
use super::export::{ExportVersion, FilePerLevel, Stream};
use super::revision::{Edit, Revised};
use super::source::{Head, Input, Opened};
use super::tiled::{Syntax, Tileset};
use super::unity::UnityClass;
use super::{
    Export, Exporter, Format, Legend, array, benchmarks, hex, json, ldtk, npy, records, sheet,
    text, tiled, unity,
};

/// How levels are to be written. Each format ignores what does not concern it.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Style {
    /// The alphabet of the formats that draw a level in symbols.
    pub legend: Legend,
    /// The user's own Unity class.
    pub class: Option<UnityClass>,
    /// The name of the file that holds the levels, if not `grids.npy` or `levels.ldtk`.
    pub main_file: Option<PathBuf>,
    /// The user's own tileset, for Tiled maps.
    pub tileset: Option<Tileset>,
    /// Which files and fields there are to be.
    pub version: ExportVersion,
}

/// One format: how it is named, detected and read, and its writer if it has one.
pub(super) struct Spec {
    pub format: Format,
    name: &'static str,
    aliases: &'static [&'static str],
    /// In lower case. The first is the one that is written.
    pub extensions: &'static [&'static str],
    /// Whether a file that no earlier entry claims is of this format.
    pub detect: fn(&Head) -> bool,
    /// The bytes that its files begin with, if they are not text.
    pub magic: Option<&'static [u8]>,
    pub open: fn(Input) -> Opened,
    /// The endings of the files that go with one of its own, and hold no levels.
    companions: &'static [&'static str],
    /// Whether such a file, in a folder with other level files, is more likely a copy of those or
    /// some other data.
    is_last_resort: bool,
    /// Whether a legend names its tiles by number or id, and so is no alphabet to draw in.
    has_numbered_tiles: bool,
    writer: Option<Writer>,
}

type Begun = io::Result<Box<dyn Exporter + Send>>;
type BeginStream = for<'a> fn(&'a mut dyn Write, Style) -> Box<dyn Exporter + 'a>;

pub(super) struct Writer {
    export: Export,
    pub layout: Layout,
    /// Begins writing into a folder the levels that are called by a title.
    pub folder: fn(Subfolder, &str, Style) -> Begun,
    pub stream: Option<BeginStream>,
    /// Puts one level in the place of another, in a file that is there already.
    pub revise: fn(&Edit) -> Revised,
    pub holds_rating: bool,
    pub holds_trickiness: bool,
    pub takes: &'static [Choice],
    /// Whether every export writes the file of this name alike.
    pub is_shared: fn(&str) -> bool,
    /// Whether an old shared file of this name does the job of a new one.
    pub is_equivalent: fn(&str, &[u8], &[u8]) -> bool,
}

/// The files that a writer makes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// One, for all the levels.
    OneFile,
    /// One for all the levels, or in a folder one for each.
    OneFileOrEach,
    /// One for each level.
    FilePerLevel,
    /// One for all the levels, with a few more beside it.
    WithCompanions,
    /// The same, where those are named for any project and so need a folder of their own.
    WithAssets,
    /// One for each level, and assets that they share. One level alone may have a file of any name.
    EachWithAssets,
    /// Many, which only make sense together.
    Project,
}

/// What a user can choose about an export.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Choice {
    Legend,
    Class,
    Title,
    Tileset,
}

impl Spec {
    /// A format that is read only when it is asked for, and never written.
    const fn new(format: Format, name: &'static str, open: fn(Input) -> Opened) -> Self {
        Self {
            format,
            name,
            aliases: &[],
            extensions: &[],
            detect: |_| false,
            magic: None,
            open,
            companions: &[],
            is_last_resort: false,
            has_numbered_tiles: false,
            writer: None,
        }
    }

    pub fn has_extension(&self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        self.extensions.iter().any(|own| extension.eq_ignore_ascii_case(own))
    }
}

impl Writer {
    const fn new(
        export: Export,
        layout: Layout,
        revise: fn(&Edit) -> Revised,
        folder: fn(Subfolder, &str, Style) -> Begun,
    ) -> Self {
        Self {
            export,
            layout,
            folder,
            stream: None,
            revise,
            holds_rating: true,
            holds_trickiness: false,
            takes: &[],
            is_shared: |_| false,
            is_equivalent: |_, old, new| old == new,
        }
    }
}

/// In the order in which they are asked whether they recognise a file.
pub(super) static FORMATS: &[Spec] = &[
    Spec {
        aliases: &["numpy"],
        extensions: &["npy"],
        magic: Some(npy::MAGIC),
        companions: npy::COMPANIONS,
        is_last_resort: true,
        has_numbered_tiles: true,
        writer: Some(Writer {
            holds_rating: false,
            ..Writer::new(Export::Npy, Layout::WithCompanions, npy::revise, |folder, _, style| {
                Ok(Box::new(npy::Writer::new(folder, style.main_file.as_deref())?))
            })
        }),
        ..Spec::new(Format::Npy, "npy", npy::open)
    },
    Spec { magic: Some(npy::MAGIC), ..Spec::new(Format::Minigrid, "minigrid", npy::open_minigrid) },
    Spec {
        extensions: &["csv", "tsv"],
        detect: records::detect,
        ..Spec::new(Format::Table, "table", records::open)
    },
    Spec {
        aliases: &["asset"],
        extensions: &["asset"],
        detect: unity::detect,
        has_numbered_tiles: true,
        writer: Some(Writer {
            holds_trickiness: true,
            takes: &[Choice::Class, Choice::Title],
            is_shared: unity::is_shared,
            is_equivalent: unity::is_equivalent,
            ..Writer::new(Export::Unity, Layout::Project, unity::revise, |folder, title, style| {
                Ok(Box::new(unity::Writer::new(folder, title, style)?))
            })
        }),
        ..Spec::new(Format::Unity, "unity", unity::open)
    },
    Spec {
        extensions: &["ldtk", "ldtkl"],
        detect: ldtk::detect,
        has_numbered_tiles: true,
        writer: Some(Writer {
            holds_trickiness: true,
            is_shared: ldtk::is_shared,
            ..Writer::new(Export::Ldtk, Layout::WithAssets, ldtk::revise, |folder, _, style| {
                Ok(Box::new(ldtk::Writer::new(&folder, &style)?))
            })
        }),
        ..Spec::new(Format::Ldtk, "ldtk", ldtk::open)
    },
    Spec {
        aliases: &["tmx"],
        extensions: &["tmx"],
        detect: tiled::detect,
        has_numbered_tiles: true,
        writer: Some(Writer {
            holds_trickiness: true,
            takes: &[Choice::Title, Choice::Tileset],
            is_shared: tiled::is_shared,
            ..Writer::new(Export::Tiled, Layout::Project, tiled::revise, |folder, title, style| {
                tiled::begin(Syntax::Xml, folder, title, style)
            })
        }),
        ..Spec::new(Format::Tiled, "tiled", tiled::open)
    },
    Spec {
        extensions: &["tmj"],
        detect: tiled::detect_json,
        has_numbered_tiles: true,
        writer: Some(Writer {
            stream: Some(tiled::begin_stream),
            holds_trickiness: true,
            takes: &[Choice::Title, Choice::Tileset],
            is_shared: tiled::is_shared,
            ..Writer::new(
                Export::Tmj,
                Layout::EachWithAssets,
                tiled::revise,
                |folder, title, style| tiled::begin(Syntax::Json, folder, title, style),
            )
        }),
        ..Spec::new(Format::Tmj, "tmj", tiled::open)
    },
    Spec {
        extensions: &["map"],
        detect: |head| head.text.starts_with("type octile"),
        ..Spec::new(Format::Movingai, "movingai", benchmarks::open_movingai)
    },
    Spec {
        extensions: &["jsonl"],
        detect: json::tasks::detect,
        writer: Some(Writer {
            stream: Some(|out, _| Box::new(json::tasks::Writer::new(out))),
            holds_rating: false,
            ..Writer::new(Export::Tasks, Layout::OneFile, json::tasks::revise, |folder, _, _| {
                Ok(Box::new(json::tasks::Writer::new(folder.create("tasks.jsonl")?)))
            })
        }),
        ..Spec::new(Format::Tasks, "tasks", json::tasks::open)
    },
    Spec {
        aliases: &["ndjson"],
        extensions: &["jsonl", "ndjson"],
        detect: json::detect_lines,
        writer: Some(Writer {
            holds_trickiness: true,
            stream: Some(|out, _| Box::new(json::Writer::lines(out))),
            ..Writer::new(Export::Jsonl, Layout::OneFile, json::revise_line, |folder, _, _| {
                Ok(Box::new(json::Writer::lines(folder.create("levels.jsonl")?)))
            })
        }),
        ..Spec::new(Format::Jsonl, "jsonl", json::open_lines)
    },
    Spec {
        extensions: &["json"],
        detect: json::detect,
        writer: Some(Writer {
            holds_trickiness: true,
            stream: Some(|out, _| Box::new(json::Writer::document(out))),
            ..Writer::new(Export::Json, Layout::OneFile, json::revise, |folder, _, _| {
                Ok(Box::new(json::Writer::document(folder.create("levels.json")?)))
            })
        }),
        ..Spec::new(Format::Json, "json", json::open)
    },
    Spec { detect: array::detect, ..Spec::new(Format::Array, "array", array::open) },
    Spec { detect: hex::detect, ..Spec::new(Format::Hex, "hex", hex::open) },
    Spec {
        extensions: &["csv", "tsv"],
        detect: sheet::detect,
        writer: Some(Writer {
            stream: Some(|out, style| Box::new(Stream::new(out, sheet::Drawing(style.legend)))),
            holds_rating: false,
            takes: &[Choice::Legend],
            ..Writer::new(Export::Csv, Layout::FilePerLevel, sheet::revise, |folder, _, style| {
                Ok(Box::new(FilePerLevel::new(folder, "csv", sheet::Drawing(style.legend))))
            })
        }),
        ..Spec::new(Format::Csv, "csv", sheet::open)
    },
    Spec {
        extensions: &["txt"],
        detect: text::detect_thin,
        writer: Some(Writer {
            stream: Some(|out, _| Box::new(Stream::new(out, text::ThinDrawing))),
            ..Writer::new(Export::Thin, Layout::OneFileOrEach, text::revise_thin, |folder, _, _| {
                Ok(Box::new(FilePerLevel::new(folder, "txt", text::ThinDrawing)))
            })
        }),
        ..Spec::new(Format::Thin, "thin", |input| text::open_thin(&text::POSTS, input))
    },
    Spec {
        detect: |head| text::BOXES.detect(head),
        ..Spec::new(Format::Box, "box", |input| text::open_thin(&text::BOXES, input))
    },
    Spec {
        detect: |head| text::UNDERSCORES.detect(head),
        ..Spec::new(Format::Underscores, "underscores", |input| {
            text::open_thin(&text::UNDERSCORES, input)
        })
    },
    Spec::new(Format::Gvgai, "gvgai", benchmarks::open_gvgai),
    Spec::new(Format::Mazelib, "mazelib", benchmarks::open_mazelib),
    Spec {
        aliases: &["txt"],
        extensions: &["txt", "text", "lvl", "level", "maze", "maz", "ber", ""],
        detect: |_| true,
        writer: Some(Writer {
            stream: Some(|out, style| Box::new(Stream::new(out, text::Drawing(style.legend)))),
            takes: &[Choice::Legend],
            ..Writer::new(Export::Text, Layout::OneFileOrEach, text::revise, |folder, _, style| {
                Ok(Box::new(FilePerLevel::new(folder, "txt", text::Drawing(style.legend))))
            })
        }),
        ..Spec::new(Format::Text, "text", text::open)
    },
];

impl Format {
    pub(super) fn spec(self) -> &'static Spec {
        FORMATS.iter().find(|spec| spec.format == self).expect("every format has an entry")
    }

    /// Its name, such as `csv`.
    pub fn name(self) -> &'static str {
        self.spec().name
    }

    /// Other names that parse as this format.
    pub(crate) fn aliases(self) -> &'static [&'static str] {
        self.spec().aliases
    }

    /// Whether a file in a folder is worth opening, by its extension.
    pub(crate) fn may_hold_levels(path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_it = |ending: &&str| {
            name.strip_suffix(ending).is_some_and(|stem| stem.is_empty() || stem.ends_with('.'))
        };
        FORMATS.iter().any(|spec| spec.has_extension(path) && !spec.companions.iter().any(is_it))
    }

    /// Whether a file in a folder is read only if no other kind of level file is there.
    pub(crate) fn is_last_resort(path: &Path) -> bool {
        FORMATS.iter().any(|spec| spec.is_last_resort && spec.has_extension(path))
    }

    /// Whether, by its extension, a file's tiles are numbers or ids. A legend for such a file is
    /// no alphabet to write levels in.
    pub(crate) fn has_numbered_tiles(path: &Path) -> bool {
        FORMATS.iter().any(|spec| spec.has_numbered_tiles && spec.has_extension(path))
    }
}

impl Export {
    pub(super) fn spec(self) -> &'static Spec {
        let writes = |spec: &&Spec| spec.writer.as_ref().is_some_and(|it| it.export == self);
        FORMATS.iter().find(writes).expect("every format has an entry")
    }

    pub(super) fn writer(self) -> &'static Writer {
        self.spec().writer.as_ref().expect("its entry has a writer")
    }

    /// Its name, such as `csv`.
    pub fn name(self) -> &'static str {
        self.spec().name
    }

    /// Other names that parse as this format.
    pub(crate) fn aliases(self) -> &'static [&'static str] {
        self.spec().aliases
    }
}

named_choice!(Format, "a format", aliases);
named_choice!(Export, "a format", aliases);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_is_listed_and_parses_by_its_names() {
        for spec in FORMATS {
            for name in spec.aliases.iter().chain([&spec.name]) {
                assert_eq!(name.parse().ok(), Some(spec.format));
                assert_eq!(name.parse().ok(), spec.writer.as_ref().map(|writer| writer.export));
            }
        }
    }
}
