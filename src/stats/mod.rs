//! Summaries of any number of rows in bounded memory. [`run::stats`](crate::run::stats) makes them
//! of files, and a run's [`Counts`](crate::batch::Counts) hold those of its own rows.

pub(crate) mod attempts;
mod bivariate;
mod cell;
mod comparison;
mod distribution;
mod groups;
mod interval;
mod pairs;
pub(crate) mod playtests;
mod query;
mod repeats;
mod sample;
mod selection;
mod summary;
mod table;

pub use attempts::{Attempt, Outcome};
#[cfg(feature = "pages")]
pub(crate) use bivariate::Heat;
pub use bivariate::HeatMap;
pub use comparison::{Comparison, Contrast};
pub(crate) use distribution::round_figure;
pub use distribution::{Bar, Distribution};
pub use groups::Groups;
pub use pairs::Pairing;
pub use playtests::{Played, PlaytestReport, Predictor};
pub use query::StatsReport;
#[cfg(feature = "pages")]
pub(crate) use query::heat_map_of;
pub(crate) use query::{Query, QueryOptions, condition_on};
pub(crate) use repeats::{Occurrence, Repeats};
pub use sample::Sample;
pub use selection::{Candidates, Origin, Selection, Share};
pub use summary::Summary;
pub(crate) use summary::{Field, usual_words};
pub(crate) use table::{Table, column_name};
