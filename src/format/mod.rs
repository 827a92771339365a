//! Levels in files: level text, JSON, spreadsheets, Unity assets, Tiled maps and more.
//!
//! [`read_file`] and [`read_str`] detect the format by extension and content, and yield the levels
//! one at a time.
//!
//! ```
//! let mut names = Vec::new();
//! for entry in keymaze::format::read_str("Hall\nS.K..D\n\nCellar\nS#\n.D\n") {
//!     names.extend(entry?.level.labels().name.clone());
//! }
//! assert_eq!(names, ["Hall", "Cellar"].map(keymaze::Label::new));
//! # Ok::<(), keymaze::format::ReadError>(())
//! ```
//!
//! [`Levels::open`] takes [`ReadOptions`] too. An [`Export`] writes levels to a stream or to a
//! [`Destination`], which is a folder or memory.
//!
//! ```
//! use keymaze::format::{Export, MemoryFiles, Style};
//!
//! let files = MemoryFiles::new();
//! let mut exporter = Export::Csv.begin_folder(&files, "crypt", Style::default())?;
//! exporter.write(&"S.D".parse()?, 0, None)?;
//! exporter.finish()?;
//! assert_eq!(files.get("001-level.csv").unwrap(), b"S,.,D\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod array;
mod benchmarks;
mod choices;
mod declaring;
mod destination;
mod editor;
mod encoding;
mod endpoints;
mod error;
mod export;
mod field_roles;
pub(crate) mod file_name;
mod foreign;
mod guess;
mod hex;
pub(crate) mod json;
mod ldtk;
mod legend;
mod level_file;
mod npy;
mod options;
mod raw_level;
mod read;
mod records;
mod revision;
mod sheet;
mod source;
mod spacing;
mod symbol_counts;
mod symbols;
mod table;
pub(crate) mod text;
mod tiled;
mod unity;
mod write;

pub use choices::{Export, Format, Origin, Pad, Spaces};
pub use destination::{Destination, MemoryFiles, OutputFile};
pub(crate) use encoding::{decode, decoding};
pub use engine::level::text::Rating;
pub(crate) use error::Place;
pub use error::{Hint, ParseError, ReadError};
use error::{Message, say};
#[cfg(feature = "pages")]
pub(crate) use export::{Draw, Losses, Stream, file_per_level, is_numbered};
pub use export::{ExportError, ExportVersion, Exporter};
pub use field_roles::FieldNames;
pub use legend::Legend;
use legend::Square;
pub use level_file::{Item, LevelFile};
pub use options::ReadOptions;
pub use raw_level::Claims;
pub(crate) use raw_level::RawLevel;
pub(crate) use read::LevelChunk;
pub use read::{Entry, Levels, read_file, read_str};
pub use revision::Revision;
#[cfg(feature = "folders")]
pub(crate) use revision::is_unchanged;
pub(crate) use sheet::sheet_text;
pub(crate) use source::unfenced;
pub use table::Style;
pub use text::parse_level;
pub use tiled::Tileset;
pub use unity::UnityClass;
pub(crate) use unity::{is_meta as is_unity_meta, linked_guid};
#[cfg(feature = "folders")]
pub(crate) use write::Placement;
