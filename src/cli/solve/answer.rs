//! What `solve` says of one level.

use serde_json::{Value, json};

use crate::format::Origin;
use crate::grid::Pos;
use crate::level::{BadMove, Level, Replay, Route};
use crate::solve::{Objective, Reason, Solution, Solver};
use crate::view::solution::{attempt, compared, drawn, figures, heading};
use crate::view::{Ink, Picture, layout};
use crate::words::counted;

pub struct Question {
    pub solver: Solver,
    /// One, or several to compare.
    pub objectives: Vec<Objective>,
    /// The user's own, to judge.
    pub route: Option<Route>,
    pub json: bool,
    pub origin: Origin,
    pub ink: Ink,
    pub columns: usize,
}

pub struct Shown {
    pub text: String,
    /// Whether the level is solvable, and any route of the user's wins it.
    pub yes: bool,
}

impl Question {
    pub fn answer(&self, level: &Level) -> Shown {
        let solve = |&objective| Ok((objective, self.solver.solve(level, objective)?));
        let best: Result<Vec<_>, Reason> = self.objectives.iter().map(solve).collect();
        let best = best.as_deref().map_err(|&reason| reason);
        let tried = self.route.as_ref().map(|route| (route, level.replay(route)));
        let text = match &tried {
            _ if self.json => self.to_json(level, best, tried.as_ref().map(|(_, replay)| replay)),
            Some((route, replay)) => layout::text(self.judged(level, best, route, replay)) + "\n",
            None => layout::text(self.solved(level, best)) + "\n",
        };
        Shown { text, yes: best.is_ok() && tried.is_none_or(|(_, replay)| replay.won) }
    }

    fn solved(&self, level: &Level, best: Result<&[(Objective, Solution)], Reason>) -> Vec<String> {
        let ink = self.ink;
        let (remarks, picture) = match best {
            Err(reason) => (vec![self.unsolvable(reason)], Picture::new(level).lines(ink)),
            Ok([(objective, solution)]) => {
                let summary = format!("{objective}: {}", ink.good(figures(solution.figures)));
                let cheaper =
                    (*objective == Objective::Shortest).then(|| self.cheaper(level, solution));
                (
                    [summary].into_iter().chain(cheaper.flatten()).collect(),
                    drawn(ink, level, &solution.route),
                )
            }
            Ok(several) => (Vec::new(), compared(ink, level, several, self.columns)),
        };
        [heading(ink, level, remarks), picture].concat()
    }

    fn unsolvable(&self, reason: Reason) -> String {
        format!(
            "{}: {reason}; `keymaze check` shows where",
            self.ink.bad(format!("unsolvable ({})", reason.name()))
        )
    }

    fn cheaper(&self, level: &Level, shortest: &Solution) -> Option<String> {
        level.costs().first()?;
        let cheapest = self.solver.solve(level, Objective::Cheapest).ok()?.figures;
        (cheapest.cost < shortest.figures.cost).then(|| {
            format!("a cheaper route exists: {} (--objective cheapest)", figures(cheapest))
        })
    }

    fn judged(
        &self,
        level: &Level,
        best: Result<&[(Objective, Solution)], Reason>,
        route: &Route,
        replay: &Replay,
    ) -> Vec<String> {
        let here = self.origin.convert(level.size(), replay.player.pos());
        let verdict = match replay.bad_move {
            Some(BadMove { index, stop }) => {
                let letter = route.moves()[index].letter();
                self.ink.bad(format!(
                    "your route is illegal at move {} ({letter} from {here}): {stop}",
                    index + 1
                ))
            }
            None if replay.won => {
                format!("{}: {}", self.ink.good("your route wins"), figures(replay.figures))
            }
            None => {
                let missing = counted(level.keys().len() - replay.key_order.len(), "key");
                self.ink.bad(format!(
                    "your route is legal but does not win: it ends at {here} with {missing} missing"
                ))
            }
        };
        let remarks = match best.map(|best| &best[0]) {
            Err(reason) => vec![verdict, self.unsolvable(reason)],
            Ok((objective, best)) => {
                let over = excess(replay, best).map(|[steps, exposure, cost]| {
                    match [steps, exposure, cost] {
                        [0, 0, 0] => "nothing is better".to_owned(),
                        _ => {
                            format!("excess: {steps:+} steps, {exposure:+} exposure, {cost:+} cost")
                        }
                    }
                });
                [verdict, format!("{objective}: {}", figures(best.figures))]
                    .into_iter()
                    .chain(over)
                    .collect()
            }
        };
        [heading(self.ink, level, remarks), attempt(self.ink, level, route)].concat()
    }

    /// A line for each objective.
    fn to_json(
        &self,
        level: &Level,
        best: Result<&[(Objective, Solution)], Reason>,
        tried: Option<&Replay>,
    ) -> String {
        let pair = |&pos: &Pos| {
            let Pos { x, y } = self.origin.convert(level.size(), pos);
            [x, y]
        };
        let line = |(place, objective): (usize, &Objective)| {
            let solution = best.ok().map(|best| &best[place].1);
            let mut object = json!({
                "name": level.name(),
                "solvable": best.is_ok(),
                "reason": best.err().map(Reason::name),
                "steps": solution.map(|s| s.figures.steps),
                "exposure": solution.map(|s| s.figures.exposure),
                "cost": solution.map(|s| s.figures.cost),
                "route": solution.map(|s| s.route.to_string()),
                "key_order": solution.map(|s| s.key_order.iter().map(pair).collect::<Vec<_>>()),
            });
            if self.objectives.len() > 1 {
                object["objective"] = objective.name().into();
            }
            if let Some(replay) = tried {
                object["attempt"] = attempt_json(replay, solution);
            }
            object.to_string()
        };
        layout::text(self.objectives.iter().enumerate().map(line))
    }
}

/// How far a winning route's steps, exposure and cost are over the best route's.
fn excess(replay: &Replay, best: &Solution) -> Option<[i64; 3]> {
    let (ours, best) = (replay.figures, best.figures);
    let pairs = [(ours.steps, best.steps), (ours.exposure, best.exposure), (ours.cost, best.cost)];
    replay.won.then(|| pairs.map(|(ours, best)| ours as i64 - best as i64))
}

fn attempt_json(replay: &Replay, best: Option<&Solution>) -> Value {
    let over = best.and_then(|best| excess(replay, best));
    json!({
        "legal": replay.bad_move.is_none(),
        "won": replay.won,
        "bad_move": replay.bad_move.map(|bad| bad.index + 1),
        "problem": replay.bad_move.map(|bad| bad.stop.to_string()),
        "steps": replay.figures.steps,
        "exposure": replay.figures.exposure,
        "cost": replay.figures.cost,
        "excess": over.map(|[steps, exposure, cost]| json!({"steps": steps, "exposure": exposure, "cost": cost})),
    })
}
