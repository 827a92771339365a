//! What the search over a level's states counts.

use engine::measure::{CellValue, Column, Measured};

use crate::words::counted;

/// A level's columns of the same names.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct StateCounts {
    /// The states that the player can reach alive, short of a win.
    pub states: u64,
    /// The share of those from which no route wins, 0 to 1.
    pub doomed: f64,
    /// How many strings of moves win in the fewest steps.
    pub best_routes: u64,
}

impl StateCounts {
    /// `None` past the limit on states.
    pub(crate) fn of(measured: &Measured) -> Option<Self> {
        let count = |name| match Column::named(name)?.cell(measured) {
            CellValue::Number(count) => Some(count),
            _ => None,
        };
        Some(Self {
            states: count("states")?,
            doomed: count("doomed")? as f64 / 1_000.0,
            best_routes: count("best_routes")?,
        })
    }

    /// The counts as a sentence.
    pub fn describe(self) -> String {
        let (states, percent) = (counted(self.states, "state"), self.doomed * 100.0);
        let routes = counted(self.best_routes, "shortest route");
        format!("{states}, of which {percent:.1}% are doomed; {routes}")
    }
}
