//! What every long call shares: the [`Context`] that it runs in, and the [`Error`] that it may end in.
//!
//! The library has no global state, and never prints. A front end shows progress and warnings, and
//! cancels, through a [`Monitor`] of its own.
//!
//! ```
//! use keymaze::job::{Context, Error, Monitor};
//! use keymaze::search::{EvolveOptions, Goal, evolve};
//!
//! struct Impatient;
//!
//! impl Monitor for Impatient {
//!     fn is_cancelled(&self) -> bool {
//!         true
//!     }
//! }
//!
//! let options = EvolveOptions::new(Goal::Maximize("steps".into()));
//! let outcome = evolve(&options, &Context::new().with_monitor(Impatient));
//! assert!(matches!(outcome, Err(Error::Cancelled)));
//! ```

mod context;
mod error;
pub(crate) mod parallel;

pub use context::{Context, Monitor, Notice, Progress, Receiver, Unit};
pub use error::{ConfigError, Error, InputError, OptionError, OutputError, QueryError, TableError};
