//! Opening one level of a file or a pack, and saving it back without losing anything unawares.
//!
//! ```
//! use keymaze::edit::{self, Bookmark, SaveOptions, Saved};
//! use keymaze::job::Context;
//!
//! let (folder, context) = (tempfile::tempdir()?, Context::new());
//! let path = folder.path().join("mine.txt");
//! std::fs::write(&path, "; mine\nS.D\n\nS#D\n")?;
//!
//! let options = SaveOptions::default();
//! let second = Bookmark::in_file(&edit::open(&path, &options.reading, &context)?, 1).unwrap();
//! let saved = edit::save(&path, second, &"SKD".parse()?, &options, &context)?;
//! assert!(matches!(saved, Saved::Done { .. }));
//! assert_eq!(std::fs::read_to_string(&path)?, "; mine\nS.D\n\nSKD\n");
//!
//! // The bookmark is of the file as it was.
//! let again = edit::save(&path, second, &"SD".parse()?, &options, &context)?;
//! assert!(matches!(again, Saved::Overtaken { .. }));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bookmark;
mod file;
mod pack;
#[cfg(feature = "pages")]
mod page;
mod saving;

pub use bookmark::{Bookmark, ContentHash};
pub use file::{open, save, save_as, save_beside};
pub use pack::save_in_pack;
#[cfg(feature = "pages")]
pub use page::{build_pack, update_pack};
pub use saving::{SaveOptions, Saved};
#[cfg(feature = "studio")]
pub(crate) use {pack::files_to_overwrite, page::PAGE};
