//! The table of formats: all that the rest of keymaze knows of each.
//!
//! To add one, name it in `names`, give it a file, and add its entry here.

use std::io::{self, Write};
use std::path::Path;

use engine::named_choice;

use super::destination::Subfolder;
use super::export::{Exporter, FilePerLevel, Stream, is_numbered};
use super::names::{Export, Format};
use super::revision::{Revised, Swap};
use super::source::{Head, Input, Opened};
use super::style::Style;
use super::{array, benchmarks, json, ldtk, npy, sheet, text, thin, tiled, unity};

pub(super) struct Spec {
    name: &'static str,
    aliases: &'static [&'static str],
    /// In lower case. The first is the one that is written.
    pub extensions: &'static [&'static str],
    pub reader: Option<Reader>,
    writer: Option<Writer>,
}

pub(super) struct Reader {
    pub format: Format,
    /// Whether a file that no earlier entry claims is of this format.
    pub recognises: fn(&Head) -> bool,
    /// The bytes that its files begin with, if they are not text.
    pub magic: Option<&'static [u8]>,
    pub open: fn(Input) -> Opened,
    /// The endings of the files that go with one of its own, and hold no levels.
    companions: &'static [&'static str],
    /// Whether such a file, in a folder with other level files, is more likely a copy of those or
    /// some other data.
    is_last_resort: bool,
    /// Whether a legend names its tiles by number or id, and so is no alphabet to draw in.
    pub has_numbered_tiles: bool,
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
    pub revise: fn(&Swap) -> Revised,
    pub holds_rating: bool,
    pub takes: &'static [Choice],
    /// Whether every export writes the file of this name alike.
    pub is_shared: fn(&str) -> bool,
    /// Whether a file holds the identity that a game links to.
    pub identifies: fn(&str) -> bool,
    /// Whether an old shared file of this name does the job of a new one.
    pub stands_for: fn(&str, &[u8], &[u8]) -> bool,
    /// Whether an earlier export may have written the file of this name.
    pub may_have_written: fn(&str, &Style) -> bool,
    /// Whether an export by an earlier release is whole without the file of this name.
    pub is_addition: fn(&str) -> bool,
}

/// The files that a writer makes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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
    /// Many, which only make sense together.
    Project,
}

/// What a user can choose about an export.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Choice {
    Legend,
    Class,
    Title,
}

impl Reader {
    /// One that is used only when it is asked for.
    const fn new(format: Format, open: fn(Input) -> Opened) -> Self {
        Self {
            format,
            recognises: |_| false,
            magic: None,
            open,
            companions: &[],
            is_last_resort: false,
            has_numbered_tiles: false,
        }
    }
}

impl Writer {
    const fn new(
        export: Export,
        layout: Layout,
        revise: fn(&Swap) -> Revised,
        folder: fn(Subfolder, &str, Style) -> Begun,
    ) -> Self {
        Self {
            export,
            layout,
            folder,
            stream: None,
            revise,
            holds_rating: true,
            takes: &[],
            is_shared: |_| false,
            identifies: |_| false,
            stands_for: |_, old, new| old == new,
            may_have_written: |name, _| is_numbered(name),
            is_addition: |_| false,
        }
    }
}

/// In the order in which they are asked whether they recognise a file.
pub(super) static FORMATS: &[Spec] = &[
    Spec {
        name: "npy",
        aliases: &["numpy"],
        extensions: &["npy"],
        reader: Some(Reader {
            magic: Some(npy::MAGIC),
            companions: npy::COMPANIONS,
            is_last_resort: true,
            has_numbered_tiles: true,
            ..Reader::new(Format::Npy, npy::open)
        }),
        writer: Some(Writer {
            holds_rating: false,
            may_have_written: |_, _| false,
            is_addition: npy::is_addition,
            ..Writer::new(Export::Npy, Layout::WithCompanions, npy::revise, |folder, _, style| {
                Ok(Box::new(npy::Writer::new(folder, style.main_file.as_deref())?))
            })
        }),
    },
    Spec {
        name: "unity",
        aliases: &["asset"],
        extensions: &["asset"],
        reader: Some(Reader {
            recognises: unity::recognises,
            has_numbered_tiles: true,
            ..Reader::new(Format::Unity, unity::open)
        }),
        writer: Some(Writer {
            takes: &[Choice::Class, Choice::Title],
            is_shared: unity::is_shared,
            identifies: unity::identifies,
            stands_for: unity::stands_for,
            ..Writer::new(Export::Unity, Layout::Project, unity::revise, |folder, title, style| {
                Ok(Box::new(unity::Writer::new(folder, title, style.class)?))
            })
        }),
    },
    Spec {
        name: "ldtk",
        aliases: &[],
        extensions: &["ldtk", "ldtkl"],
        reader: Some(Reader {
            recognises: ldtk::recognises,
            has_numbered_tiles: true,
            ..Reader::new(Format::Ldtk, ldtk::open)
        }),
        writer: Some(Writer {
            is_shared: ldtk::is_shared,
            may_have_written: |_, _| false,
            ..Writer::new(Export::Ldtk, Layout::WithAssets, ldtk::revise, |folder, _, style| {
                Ok(Box::new(ldtk::Writer::new(&folder, style.main_file.as_deref())?))
            })
        }),
    },
    Spec {
        name: "tiled",
        aliases: &["tmx"],
        extensions: &["tmx", "tmj"],
        reader: Some(Reader {
            recognises: tiled::recognises,
            has_numbered_tiles: true,
            ..Reader::new(Format::Tiled, tiled::open)
        }),
        writer: Some(Writer {
            is_shared: tiled::is_shared,
            ..Writer::new(Export::Tiled, Layout::Project, tiled::revise, |folder, _, _| {
                Ok(Box::new(tiled::begin(folder)?))
            })
        }),
    },
    Spec {
        name: "movingai",
        aliases: &[],
        extensions: &["map"],
        reader: Some(Reader {
            recognises: |head| head.text.starts_with("type octile"),
            ..Reader::new(Format::Movingai, benchmarks::open_movingai)
        }),
        writer: None,
    },
    Spec {
        name: "jsonl",
        aliases: &["ndjson"],
        extensions: &["jsonl", "ndjson"],
        reader: Some(Reader {
            recognises: json::recognises_lines,
            ..Reader::new(Format::Jsonl, json::open_lines)
        }),
        writer: Some(Writer {
            stream: Some(|out, _| Box::new(json::Writer::lines(out))),
            ..Writer::new(Export::Jsonl, Layout::OneFile, json::revise_line, |folder, _, _| {
                Ok(Box::new(json::Writer::lines(folder.create("levels.jsonl")?)))
            })
        }),
    },
    Spec {
        name: "json",
        aliases: &[],
        extensions: &["json"],
        reader: Some(Reader {
            recognises: json::recognises,
            ..Reader::new(Format::Json, json::open)
        }),
        writer: Some(Writer {
            stream: Some(|out, _| Box::new(json::Writer::document(out))),
            ..Writer::new(Export::Json, Layout::OneFile, json::revise, |folder, _, _| {
                Ok(Box::new(json::Writer::document(folder.create("levels.json")?)))
            })
        }),
    },
    Spec {
        name: "array",
        aliases: &[],
        extensions: &[],
        reader: Some(Reader {
            recognises: array::recognises,
            ..Reader::new(Format::Array, array::open)
        }),
        writer: None,
    },
    Spec {
        name: "csv",
        aliases: &[],
        extensions: &["csv", "tsv"],
        reader: Some(Reader {
            recognises: sheet::recognises,
            ..Reader::new(Format::Csv, sheet::open)
        }),
        writer: Some(Writer {
            stream: Some(|out, style| Box::new(Stream::new(out, sheet::Drawing(style.legend)))),
            holds_rating: false,
            takes: &[Choice::Legend],
            ..Writer::new(Export::Csv, Layout::FilePerLevel, sheet::revise, |folder, _, style| {
                Ok(Box::new(FilePerLevel::new(folder, "csv", sheet::Drawing(style.legend))))
            })
        }),
    },
    Spec {
        name: "thin",
        aliases: &[],
        extensions: &["txt"],
        reader: Some(Reader {
            recognises: thin::recognises,
            ..Reader::new(Format::Thin, thin::open)
        }),
        writer: Some(Writer {
            stream: Some(|out, _| Box::new(Stream::new(out, thin::Drawing))),
            ..Writer::new(Export::Thin, Layout::OneFileOrEach, thin::revise, |folder, _, _| {
                Ok(Box::new(FilePerLevel::new(folder, "txt", thin::Drawing)))
            })
        }),
    },
    Spec {
        name: "gvgai",
        aliases: &[],
        extensions: &[],
        reader: Some(Reader::new(Format::Gvgai, benchmarks::open_gvgai)),
        writer: None,
    },
    Spec {
        name: "mazelib",
        aliases: &[],
        extensions: &[],
        reader: Some(Reader::new(Format::Mazelib, benchmarks::open_mazelib)),
        writer: None,
    },
    Spec {
        name: "text",
        aliases: &["txt"],
        extensions: &["txt", "text", "lvl", "level", "maze", "maz", "ber", ""],
        reader: Some(Reader { recognises: |_| true, ..Reader::new(Format::Text, text::open) }),
        writer: Some(Writer {
            stream: Some(|out, style| Box::new(Stream::new(out, text::Drawing(style.legend)))),
            takes: &[Choice::Legend],
            ..Writer::new(Export::Text, Layout::OneFileOrEach, text::revise, |folder, _, style| {
                Ok(Box::new(FilePerLevel::new(folder, "txt", text::Drawing(style.legend))))
            })
        }),
    },
];

impl Spec {
    /// Whether `path` ends in one of the extensions.
    pub fn names(&self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        self.extensions.iter().any(|own| extension.eq_ignore_ascii_case(own))
    }
}

/// The formats that can be read, each with its reader.
pub(super) fn readers() -> impl Iterator<Item = (&'static Spec, &'static Reader)> {
    FORMATS.iter().filter_map(|spec| Some((spec, spec.reader.as_ref()?)))
}

impl Format {
    pub(super) fn entry(self) -> (&'static Spec, &'static Reader) {
        readers().find(|(_, reader)| reader.format == self).expect("every format has an entry")
    }

    /// Its name, such as `csv`.
    pub fn name(self) -> &'static str {
        self.entry().0.name
    }

    /// Other names that parse as this format.
    pub fn aliases(self) -> &'static [&'static str] {
        self.entry().0.aliases
    }

    /// Whether a file in a folder is worth opening, by its extension.
    pub fn may_hold_levels(path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_it = |ending: &&str| {
            name.strip_suffix(ending).is_some_and(|stem| stem.is_empty() || stem.ends_with('.'))
        };
        readers().any(|(spec, reader)| spec.names(path) && !reader.companions.iter().any(is_it))
    }

    /// Whether a file in a folder is read only if no other kind of level file is there.
    pub(crate) fn is_last_resort(path: &Path) -> bool {
        readers().any(|(spec, reader)| reader.is_last_resort && spec.names(path))
    }

    /// Whether, by its extension, a file's tiles are numbers or ids. A legend for such a file is
    /// no alphabet to write levels in.
    pub fn has_numbered_tiles(path: &Path) -> bool {
        readers().any(|(spec, reader)| reader.has_numbered_tiles && spec.names(path))
    }
}

impl Export {
    pub(super) fn entry(self) -> (&'static Spec, &'static Writer) {
        let mut writers = FORMATS.iter().filter_map(|spec| Some((spec, spec.writer.as_ref()?)));
        writers.find(|(_, writer)| writer.export == self).expect("every format has an entry")
    }

    /// Its name, such as `csv`.
    pub fn name(self) -> &'static str {
        self.entry().0.name
    }

    /// Other names that parse as this format.
    pub fn aliases(self) -> &'static [&'static str] {
        self.entry().0.aliases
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
                assert_eq!(name.parse().ok(), spec.reader.as_ref().map(|reader| reader.format));
                assert_eq!(name.parse().ok(), spec.writer.as_ref().map(|writer| writer.export));
            }
        }
    }
}
