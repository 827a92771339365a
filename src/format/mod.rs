//! Levels in files: level text, JSON, spreadsheets, Unity assets, Tiled maps and more.
//!
//! [`read_file`] and [`read_str`] tell the format by extension and content, and yield the levels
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

mod benchmarks;
mod error;
mod export;
mod guess;
pub(crate) mod json;
mod npy;
mod options;
mod read;
mod sheet;
mod text;
mod tiled;
mod unity;

pub use crate::level::text::{Claims, ParseError};
pub use error::ReadError;
pub(crate) use export::{Export, ExportError, Exporter, Style};
pub(crate) use guess::Format;
pub(crate) use options::{Options, Origin};
pub use read::{Entry, Levels, read_file, read_str};
pub(crate) use sheet::sheet_text;
pub(crate) use unity::{Class, FieldNames};
