//! Level packs: solvable levels in playing order, each near a target and unlike the rest.
//!
//! ```
//! use keymaze::format::MemoryFiles;
//! use keymaze::job::Context;
//! use keymaze::pack::{self, PackOptions};
//! use keymaze::store::Folder;
//!
//! let mut options = PackOptions::default();
//! options.by = Some("steps".into());
//! options.course.targets = vec![30.0, 50.0, 70.0];
//! let folder = Folder::Memory(MemoryFiles::new());
//! let report = pack::build(&options, folder, &Context::new())?;
//! assert!(report.is_complete());
//! # Ok::<(), keymaze::job::Error>(())
//! ```

mod build;
mod chapter;
mod course;
mod curve;
mod fill;
mod manifest;
mod options;
mod project;
mod report;
mod settings;
mod slot;
mod update;
mod write;

pub use build::build;
pub use course::Course;
pub use curve::Curve;
pub(crate) use manifest::StoredPack;
pub use options::{PackOptions, SearchOptions, UpdateOptions};
pub use report::{PackReport, Remedy, SlotReport};
pub use slot::Miss;
pub use update::{Edit, UpdateReport, update};
