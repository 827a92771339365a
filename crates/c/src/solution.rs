//! A level's best route.

use std::ffi::{CString, c_char};
use std::ptr;

use engine::level::Figures;
use engine::solve::Solver;

use crate::boundary::{c_string, guard, read_text, required};
use crate::level::Level;

/// A best route, or why none was found. Its texts go with it when it is freed.
#[repr(C)]
pub struct Solution {
    /// The moves, such as "RRDL", or NULL if there is no route.
    pub route: *const c_char,
    /// NULL if there is a route. Else what is in the way, such as "walls", or "limit" if the search
    /// gave up.
    pub reason: *const c_char,
    /// The route's moves.
    pub steps: u64,
    /// Those that end beside a hazard or a mover.
    pub exposure: u64,
    /// The costs of the squares that it enters.
    pub cost: u64,
}

impl Drop for Solution {
    fn drop(&mut self) {
        for text in [self.route, self.reason].into_iter().filter(|text| !text.is_null()) {
            // SAFETY: `keymaze_solve` got it from `CString::into_raw`, and C only reads it.
            drop(unsafe { CString::from_raw(text.cast_mut()) });
        }
    }
}

/// Solves a level exactly. An unsolvable level is no error. Free the result, unchanged, with
/// `keymaze_solution_free`.
///
/// `objective` is "shortest", "cheapest" or "safest", or NULL for the level's own.
///
/// # Safety
///
/// The objective must end in '\0'.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keymaze_solve(
    level: Option<&Level>,
    objective: *const c_char,
) -> Option<Box<Solution>> {
    guard(None, || {
        let Level(level) = required(level, "level")?;
        // SAFETY: the header asks for a C string.
        let objective = unsafe { read_text(objective, "objective") }?;
        let objective = objective.map_or(Ok(level.objective()), str::parse)?;
        let owned = |text: &str| c_string(text).into_raw().cast_const();
        let (route, reason, figures) = match Solver::new().solve(level, objective) {
            Ok(best) => (owned(&best.route.to_string()), ptr::null(), best.figures),
            Err(reason) => (ptr::null(), owned(reason.name()), Figures::default()),
        };
        let Figures { steps, exposure, cost } = figures;
        Ok(Some(Box::new(Solution { route, reason, steps, exposure, cost })))
    })
}

/// Frees a solution.
#[unsafe(no_mangle)]
pub extern "C" fn keymaze_solution_free(solution: Option<Box<Solution>>) {
    drop(solution);
}
