//! Summaries of any number of rows in bounded memory. [`run::stats`](crate::run::stats) makes them
//! of files, and a run's [`Counts`](crate::batch::Counts) hold those of its own rows.

pub(crate) mod attempts;
mod comparison;
mod correlation;
mod distribution;
mod groups;
mod heat;
pub(crate) mod playtests;
mod precision;
#[cfg(feature = "folders")]
mod record;
mod repeats;
mod sample;
mod selection;
mod share;
mod study;
mod summary;
mod table;
mod tidy;

pub use attempts::{Attempt, Outcome};
pub use comparison::{Comparison, Contrast};
pub use distribution::{Bar, Distribution};
#[cfg(feature = "pages")]
pub(crate) use heat::Heat;
pub use heat::HeatMap;
pub use playtests::{Played, PlaytestReport, Predictor};
#[cfg(feature = "folders")]
pub use record::Record;
pub(crate) use repeats::{Repeats, Sighting};
pub use sample::Sample;
pub use selection::{Origin, Selection, Tried};
pub use share::Share;
#[cfg(feature = "pages")]
pub(crate) use study::heat_over;
pub(crate) use study::{Questions, Study, condition_on};
pub use study::{StatsReport, StudyError};
pub(crate) use summary::Field;
pub use summary::Summary;
pub(crate) use table::Table;
pub use table::TableError;
#[cfg(feature = "folders")]
pub(crate) use table::column_name;
pub(crate) use tidy::tidy;
