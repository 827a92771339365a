//! Summaries of any number of rows in bounded memory. [`run::stats`](crate::run::stats) makes them
//! of files, and a run's [`Counts`](crate::batch::Counts) hold those of its own rows.

pub(crate) mod attempts;
mod comparison;
mod correlation;
mod distribution;
mod groups;
mod heat;
pub(crate) mod playtests;
mod sample;
mod study;
mod summary;
mod table;
mod tidy;

pub use attempts::{Attempt, Outcome};
pub use comparison::{Comparison, Contrast};
pub use distribution::{Bar, Distribution};
pub use heat::HeatMap;
pub use playtests::{Played, PlaytestReport, Predictor};
pub use sample::Sample;
pub(crate) use study::{Questions, Study, condition_on};
pub use study::{StatsReport, StudyError};
pub(crate) use summary::Field;
pub use summary::{Share, Summary};
pub(crate) use table::Table;
pub use table::TableError;
pub(crate) use tidy::tidy;
