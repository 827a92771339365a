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
mod edits;
mod exports;
mod files;
mod fill;
mod load;
mod manifest;
mod progression;
mod project;
mod report;
mod resolve;
mod rules;
mod settings;
mod stretch;
#[cfg(all(test, feature = "folders"))]
mod tests;
mod update;
mod write;

pub use build::build;
pub(crate) use exports::{ExportJob, Exports, is_only_decorated};
pub use load::{Contents, candidates, contents};
pub(crate) use manifest::StoredPack;
pub use progression::{Curve, Progression};
pub use project::Miss;
pub use report::{Change, PackReport, SlotReport, Suggestion, UpdateReport};
pub use rules::RuleViolation;
pub(crate) use rules::broken_rules;
pub use settings::{PackOptions, SearchOptions, UpdateOptions};
pub use update::update;
