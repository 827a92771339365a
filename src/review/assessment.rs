//! What a drawing comes to, for an editor.

use engine::level::{Draft, InvalidLevel, Level};
use engine::measure::{Difficulty, Measured};
use engine::solve::{Objective, Reason, Repair, Solution, Solver};

use super::check::{Depth, Findings};
use super::describe;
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
/// # Ok::<(), keymaze::ParseLevelError>(())
/// ```
#[derive(Debug)]
pub enum Assessment {
    /// It is no level yet.
    Unfinished(InvalidLevel),
    /// The search gave up at its [limit](engine::solve::StateLimit), so it may or may not be winnable.
    Undecided(Box<Level>),
    /// It cannot be won.
    Unsolvable {
        /// Where a player gets stuck.
        findings: Box<Findings>,
        /// The least that repairs it, unless only gates or the closed door are in the way, or
        /// the assessment is [not complete](Self::is_complete).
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
    /// Assesses `draft`, whose par is by `objective`. With mechanics this may take seconds.
    pub fn of(draft: Draft, objective: Objective, solver: Solver) -> Self {
        Self::new(draft, objective, Depth::Full, solver)
    }

    /// The same on a plain level. With mechanics it leaves out what takes many searches: the repair,
    /// the pieces to blame, the notes, the idle pieces, the trickiness and the counts of states.
    pub fn quick(draft: Draft, objective: Objective, solver: Solver) -> Self {
        Self::new(draft, objective, Depth::Verdict, solver)
    }

    /// False if it is [quick](Self::quick), and [`of`](Self::of) has more to say.
    pub fn is_complete(&self) -> bool {
        match self {
            Self::Unfinished(_) | Self::Undecided(_) => true,
            Self::Unsolvable { findings, .. } | Self::Solvable { findings, .. } => {
                findings.depth == Depth::Full
            }
        }
    }

    fn new(draft: Draft, objective: Objective, depth: Depth, solver: Solver) -> Self {
        let level = match draft.build() {
            Ok(level) => level,
            Err(invalid) => return Self::Unfinished(invalid),
        };
        let findings = Box::new(Findings::new(level.into(), depth, Origin::default(), solver));
        let level = &findings.entry.level;
        let best = match &findings.best {
            Ok(best) if objective == level.objective() => Ok(best.clone()),
            Ok(_) => solver.solve(level, objective),
            Err(stuck) => Err(stuck.reason),
        };
        if best.as_ref().is_err_and(|&reason| reason != Reason::Limit) {
            let repair = (findings.depth == Depth::Full).then(|| solver.smallest_repair(level));
            return Self::Unsolvable { repair: repair.flatten().map(Box::new), findings };
        }
        let solved =
            best.ok().and_then(|best| Some((best, Measured::new(level, solver).workload()?)));
        let Some((best, work)) = solved else {
            return Self::Undecided(Box::new(findings.entry.level));
        };
        let par = objective.figure(best.figures);
        let why_difficult = describe::why_difficult(work);
        Self::Solvable { findings, best, par, difficulty: work.difficulty(), why_difficult }
    }
}
