//! A level's own objective and its par under that, which it holds as fields so that every format
//! carries them. Authors use the same names, as in `objective: Rescue the cat`, and theirs stay.

use super::{Objective, Solver};
use crate::level::{Label, Labels, Level, Route};

const OBJECTIVE: &str = "objective";
const PAR: &str = "par";

fn is_objective(value: &str) -> bool {
    value.parse::<Objective>().is_ok()
}

fn is_figure(value: &str) -> bool {
    value.bytes().all(|byte| byte.is_ascii_digit())
}

impl Labels {
    /// Names the `objective`, unless it is the fewest steps.
    pub fn set_objective(&mut self, objective: Objective) {
        if objective == Objective::Shortest {
            self.fields.retain(|(name, value)| {
                name.as_str() != OBJECTIVE || !is_objective(value.as_str())
            });
        } else {
            self.share_field(OBJECTIVE, Label::builtin(objective.name()), is_objective);
        }
    }
}

impl Level {
    /// What its par is set by: what its field `objective` names, or else the fewest steps.
    pub fn objective(&self) -> Objective {
        let mut named = self.labels().fields().filter(|&(name, _)| name == OBJECTIVE);
        named.find_map(|(_, value)| value.parse().ok()).unwrap_or_default()
    }

    /// Its par, if `best` is its best route under its [objective](Self::objective).
    pub fn par(&self, best: &Route) -> u64 {
        self.objective().figure(self.replay(best).figures)
    }

    /// Gives it an `objective`, and the par under that if it can be won. The fewest steps take no
    /// fields.
    pub fn set_objective(&mut self, objective: Objective, solver: Solver) {
        let stated = self.stated_par();
        if objective == Objective::Shortest && self.objective() == objective {
            return;
        }
        let best = (objective != Objective::Shortest).then(|| solver.solve(self, objective));
        let par = best
            .and_then(Result::ok)
            .map(|best| Label::new(&objective.figure(best.figures).to_string()));
        let labels = self.labels_mut();
        if let (Some(place), None) = (stated, &par) {
            labels.fields.remove(place);
        }
        labels.set_objective(objective);
        if let Some(par) = par {
            labels.share_field(PAR, par, |value| stated.is_some() && is_figure(value));
        }
    }

    /// Works its par out again, after a change to its grid.
    pub fn refresh_par(&mut self, solver: Solver) {
        self.set_objective(self.objective(), solver);
    }

    /// The par that its fields state, which may be out of date.
    pub fn claimed_par(&self) -> Option<String> {
        Some(self.labels().fields[self.stated_par()?].1.to_string())
    }

    /// Its fields but for its objective and its par.
    pub fn other_fields(&self) -> impl Iterator<Item = (&str, &str)> {
        let ours = [self.stated_par(), self.labels().find_field(OBJECTIVE, is_objective)];
        let fields = self.labels().fields().enumerate();
        fields.filter(move |&(place, _)| !ours.contains(&Some(place))).map(|(_, field)| field)
    }

    /// Which of its fields is a par that keymaze could have written.
    fn stated_par(&self) -> Option<usize> {
        self.labels().find_field(PAR, is_figure).filter(|_| self.objective() != Objective::Shortest)
    }
}
