//! A level's routes as JSON or as a drawing.

use crate::cli::console;
use crate::review::SolveReport;
use crate::view::terminal::{Ink, layout, solution};

#[derive(Clone, Copy)]
pub enum Wording {
    Json,
    Drawing { ink: Ink, columns: usize },
}

impl Wording {
    pub fn new(json: bool) -> Self {
        if json {
            Self::Json
        } else {
            Self::Drawing { ink: console::stdout_ink(), columns: console::columns() }
        }
    }

    pub fn of(self, report: &SolveReport) -> String {
        match self {
            Self::Json => layout::text(report.objects().map(|object| object.to_string())),
            Self::Drawing { ink, columns } => {
                layout::text(solution::report(ink, report, columns)) + "\n"
            }
        }
    }
}
