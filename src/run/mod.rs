//! Runs: a seed's levels made, solved, measured and written, and the statistics of many.
//!
//! ```
//! use keymaze::format::MemoryFiles;
//! use keymaze::job::Context;
//! use keymaze::run::{self, RunOptions};
//! use keymaze::store::Folder;
//!
//! let mut options = RunOptions::default();
//! (options.seed, options.keep) = (Some(7), Some(10));
//! let files = MemoryFiles::new();
//! let report = run::generate(&options, Folder::Memory(files.clone()), &Context::new())?;
//! assert_eq!(report.counts.kept, 10);
//! assert_eq!(files.names(), ["config.toml", "levels.txt", "stats.csv", "summary.json"]);
//! # Ok::<(), keymaze::job::Error>(())
//! ```

mod axis;
mod balanced;
mod compare;
mod earlier;
mod generate;
mod options;
mod preview;
mod resolved;
mod settings;
mod summary;
mod sweep;
mod sweep_figures;
mod tables;
mod writer;

pub use axis::{Axis, AxisError};
pub use compare::{compare, sample};
pub(crate) use earlier::{stored_run, take_place_of_earlier};
pub use generate::{Rest, RunReport, generate, generate_to_stream};
pub use options::RunOptions;
pub use preview::{Band, Preview, PreviewOptions, preview};
pub(crate) use resolved::Run;
pub(crate) use summary::StoredSummary;
pub use sweep::{SweepOptions, SweepReport, SweepRow, sweep};
pub(crate) use tables::Tables;
#[cfg(feature = "pages")]
pub(crate) use tables::with_advice;
pub use tables::{StatsOptions, stats};
