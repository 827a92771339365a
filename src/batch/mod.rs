//! Any number of levels at once: measured and filtered on every core, and handed on in order.
//!
//! Each call here streams its [`Input`], so memory does not grow with the number of levels.
//!
//! ```
//! use keymaze::batch::{self, FilterOptions, Input};
//! use keymaze::job::Context;
//!
//! let input = Input::text("mine.txt", "S.K.D\n\nS^KD\n\nSD\n");
//! let mut options = FilterOptions::default();
//! options.selection.condition = Some("keys > 0".into());
//! let counts = batch::filter(&input, &options, std::io::sink(), &Context::new())?;
//! assert_eq!((counts.candidates, counts.unsolvable, counts.kept), (3, 1, 1));
//! # Ok::<(), keymaze::job::Error>(())
//! ```

#[cfg(feature = "studio")]
mod browse;
mod collector;
mod entries;
mod filter;
mod input;
mod per_level;
mod pipeline;
mod quotas;
mod ranking;
mod select;
mod source;

#[cfg(feature = "studio")]
pub(crate) use browse::{Listed, browse, find_packs};
pub use collector::Counts;
pub(crate) use collector::{Discard, Kept, Sink, Stream, collect, collect_in_rounds};
pub use entries::Entries;
pub(crate) use entries::Invalid;
pub use filter::Rows;
pub(crate) use filter::{Filter, field, plain_only_column, write_row};
pub use input::Input;
pub(crate) use per_level::each_level;
pub use per_level::{Totals, check, repair, solve};
pub use quotas::{Bin, Bins, Part};
pub(crate) use quotas::{BinSpec, Binning};
pub use select::{AnalyzeOptions, FilterOptions, Selection, analyze, filter};
pub(crate) use select::{
    excluded_ids, parse_condition, parse_formula, resolve_split, warn_if_only_unsolvable_match,
};
pub(crate) use source::{Candidate, Chunk, Chunks, generated};
