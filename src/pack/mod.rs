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

mod aim;
mod breach;
mod build;
mod change;
mod chapter;
mod course;
mod curve;
mod fill;
mod find;
mod inspect;
mod options;
mod project;
mod read_back;
mod rearrange;
mod rehearse;
mod report;
mod resolve;
mod rules;
mod settings;
mod slot;
pub(crate) mod stored;
#[cfg(all(test, feature = "folders"))]
mod tests;
mod update;
mod write;

pub use breach::Breach;
pub use build::build;
pub use change::Change;
pub use course::Course;
pub use curve::Curve;
pub use inspect::{Contents, candidates, contents};
pub use options::{PackOptions, SearchOptions, UpdateOptions};
pub use report::{PackReport, Remedy, SlotReport};
pub(crate) use rules::broken_rules;
pub use slot::Miss;
pub use update::{UpdateReport, update};
