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

mod bins;
mod collector;
mod counts;
mod each;
mod every_row;
mod filter;
mod input;
mod parts;
mod pipeline;
mod ranking;
mod reviews;
mod row;
mod select;
mod sink;
mod sorted_runs;
mod source;

pub use bins::{Bin, Bins, BinsError};
pub(crate) use bins::{Binning, Cut};
pub(crate) use collector::{collect, collect_in_rounds};
pub use counts::Counts;
pub(crate) use each::each_level;
pub(crate) use filter::Filter;
pub(crate) use input::Invalid;
pub use input::{Entries, Input, Listed, ListedKind, browse, find_packs};
pub use parts::Part;
pub use reviews::{Totals, check, repair, solve};
pub use row::Rows;
pub(crate) use row::{field, write_row};
pub use select::{AnalyzeOptions, FilterOptions, Selection, analyze, filter};
pub(crate) use select::{
    excluded_ids, notice_vain_condition, parse_condition, parse_formula, settled_split,
};
pub(crate) use sink::{Discard, Kept, Sink, Stream};
pub(crate) use source::{Candidate, Chunk, Chunks, generated};
