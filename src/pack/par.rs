//! A level's par under an objective other than the fewest steps.

use crate::level::{Label, Level};
use crate::solve::{Objective, Solver};

/// Records the `objective` and the best figure under it as fields, which every format carries.
pub fn set(level: &mut Level, objective: Objective, solver: Solver) {
    if objective == Objective::Shortest {
        if level.objective() != Objective::Shortest {
            level
                .labels_mut()
                .fields
                .retain(|(name, _)| !["objective", "par"].contains(&name.as_str()));
        }
        return;
    }
    let Ok(best) = solver.solve(level, objective) else { return };
    let labels = level.labels_mut();
    labels.set_field("objective", Label::builtin(objective.name()));
    labels.set_field("par", Label::new(&objective.figure(best.figures).to_string()));
}
