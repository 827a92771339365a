//! All that an editor shows of a level after each stroke.

use engine::level::{Draft, InvalidLevel, Level};
use engine::measure::{Difficulty, Measured};
use engine::solve::{Objective, Repair, Solution, Solver};

use super::check::{CheckOptions, Findings};
use super::why;
use crate::format::Origin;

/// What a drawing comes to.
///
/// ```
/// use keymaze::review::Assessment;
/// use keymaze::{Level, Objective, Solver};
///
/// let draft = "S^D".parse::<Level>()?.to_draft();
/// let assessment = Assessment::of(draft, Objective::Shortest, Solver::new());
/// let Assessment::Unsolvable { repair, .. } = assessment else { panic!() };
/// assert_eq!(repair.unwrap().level.to_string(), "S.D\n");
/// # Ok::<(), keymaze::format::ParseError>(())
/// ```
#[derive(Debug)]
pub enum Assessment {
    /// It is no level yet.
    Unfinished(InvalidLevel),
    /// It cannot be won.
    Unsolvable {
        /// Where a player gets stuck.
        findings: Box<Findings>,
        /// The least that mends it, unless only gates or the closed door are in the way.
        repair: Option<Box<Repair>>,
    },
    /// It can be won.
    Solvable {
        /// Its trickiness, its lures and its idle pieces.
        findings: Box<Findings>,
        /// Its best route under the objective.
        best: Solution,
        /// The objective's figure on that route.
        par: u64,
        /// Its difficulty.
        difficulty: Difficulty,
        /// A sentence for each thing that goes into that.
        why_difficult: Vec<String>,
    },
}

impl Assessment {
    /// Assesses `draft`, whose par is by `objective`.
    pub fn of(draft: Draft, objective: Objective, solver: Solver) -> Self {
        match draft.build() {
            Ok(level) => Self::of_level(level, objective, solver),
            Err(invalid) => Self::Unfinished(invalid),
        }
    }

    fn of_level(level: Level, objective: Objective, solver: Solver) -> Self {
        let options = CheckOptions::default();
        let findings = Box::new(Findings::new(level.into(), &options, Origin::default(), solver));
        let level = &findings.entry.level;
        let (Ok(best), Some(work)) =
            (solver.solve(level, objective), Measured::new(level, solver).workload())
        else {
            return Self::Unsolvable {
                repair: solver.smallest_repair(level).map(Box::new),
                findings,
            };
        };
        let (par, why_difficult) = (objective.figure(best.figures), why::difficult(work));
        Self::Solvable { findings, best, par, difficulty: work.difficulty(), why_difficult }
    }
}
