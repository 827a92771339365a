//! Sets of levels as arrays: made, measured, labelled with their best moves, and played by a model.
//!
//! Every call on a [`Batch`] gives exactly one row for each of its grids, in order.
//!
//! ```
//! use keymaze::dataset::{self, Batch, Outcome};
//! use keymaze::job::Context;
//! use keymaze::run::RunOptions;
//! use keymaze::Objective;
//!
//! let (mut options, context) = (RunOptions::default(), Context::new());
//! options.keep = Some(10);
//! let (set, _) = dataset::generate(&options, &context)?;
//! let batch = Batch::Grids(set.grids.view());
//!
//! let solved = dataset::solve(batch, Objective::Shortest, &context)?;
//! let routes: Vec<_> = solved.into_iter().map(|best| Ok(best.unwrap().route)).collect();
//! let scores = dataset::score(batch, &routes, Objective::Shortest, &context)?;
//! assert!(scores.iter().all(|score| score.ending == Outcome::Won && score.excess == Some(0)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod generate;
mod grids;
mod routes;
mod score;
mod table;
mod tasks;

pub use generate::{Set, generate, generate_in_batches};
pub use grids::{Batch, Grids, GridsView, Rules};
pub use routes::{HeldKeys, Labelled, Unsolved, solve, values};
pub use score::{Outcome, Score, score, score_replies};
pub use table::{Cells, Figures, Table, Words, analyze};
pub use tasks::tasks;
