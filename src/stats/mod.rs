//! Summaries of any number of rows in bounded memory. [`run::stats`](crate::run::stats) makes them
//! of files, and a run's [`Counts`](crate::batch::Counts) hold those of its own rows.

pub(crate) mod attempts;
mod bivariate;
mod cell;
mod comparison;
mod distribution;
pub(crate) mod playtests;
mod query;
#[cfg(feature = "folders")]
mod record;
mod repeats;
mod selection;
mod summary;
mod table;

pub use attempts::{Attempt, Outcome};
#[cfg(feature = "pages")]
pub(crate) use bivariate::Heat;
pub use bivariate::HeatMap;
pub use comparison::{Comparison, Contrast, Sample};
pub(crate) use distribution::tidy;
pub use distribution::{Bar, Distribution};
pub use playtests::{Played, PlaytestReport, Predictor};
pub use query::StatsReport;
#[cfg(feature = "pages")]
pub(crate) use query::heat_over;
pub(crate) use query::{Questions, Study, condition_on};
#[cfg(feature = "folders")]
pub use record::Record;
pub(crate) use repeats::{Repeats, Sighting};
pub use selection::{Origin, Selection, Share, Tried};
pub(crate) use summary::Field;
pub use summary::Summary;
pub(crate) use table::Table;

pub(crate) use crate::job::{StudyError, TableError};
