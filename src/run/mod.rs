//! Runs: a seed's levels made, solved, measured and written, and the statistics of many.
//!
//! ```
//! use keymaze::format::MemoryFiles;
//! use keymaze::job::Context;
//! use keymaze::run::{self, RunOptions};
//! use keymaze::store::Folder;
//!
//! let mut options = RunOptions::default();
//! options.seed = Some(7);
//! options.keep = Some(10);
//! let files = MemoryFiles::new();
//! let report = run::generate(&options, Folder::Memory(files.clone()), &Context::new())?;
//! assert_eq!(report.counts.kept, 10);
//! assert_eq!(files.names(), ["config.toml", "levels.txt", "stats.csv", "summary.json"]);
//! # Ok::<(), keymaze::job::Error>(())
//! ```

mod figures;
mod files;
mod generate;
mod overwrite;
mod preview;
mod resolved;
mod settings;
mod stats;
mod sweep;
mod tables;

pub(crate) use files::{Remake, StoredSummary, stored_run};
pub use generate::{Remainder, RunReport, generate, generate_to_stream};
pub(crate) use overwrite::overwrite_existing;
pub use preview::{Band, Preview, PreviewOptions, preview};
pub(crate) use resolved::Run;
pub use settings::RunOptions;
pub(crate) use settings::RunSettings;
#[cfg(feature = "pages")]
pub(crate) use stats::with_advice;
pub use stats::{StatsOptions, compare, compare_paired, sample, stats};
pub use sweep::{Axis, AxisError, SweepOptions, SweepReport, SweepRow, sweep};
pub(crate) use tables::TableReader;
