//! What the editor asks about the drawing on its board. `page/assessment.js` describes the answers.

use engine::grid::{Pos, Size};
use engine::level::{Level, Route, Violation};
use engine::measure::Measured;
use engine::solve::{Objective, Solver};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Call;
use super::forms::parsed;
use crate::review::{self, Assessment, Findings, SquareChange};
use crate::search::{self, Improvement, Variant, VariantOptions};
use crate::studio::drawing::{Drawing, Thumbnail, pos_of, squares_of};
use crate::studio::refusal::Refusal;
use crate::view::page::Card;

#[derive(Deserialize)]
pub(super) struct Board {
    drawing: Drawing,
    #[serde(default)]
    objective: String,
}

impl Board {
    fn objective(&self) -> Result<Objective, Refusal> {
        Ok(parsed("objective", &self.objective)?.unwrap_or_default())
    }
}

pub(super) fn assess(call: &Call, board: Board) -> Result<Value, Refusal> {
    let draft = board.drawing.draft()?;
    let objective = board.objective()?;
    let solver = call.context.solver();
    let size = draft.size();
    let squares = |places: &[Pos]| squares_of(places, size);
    let notes = |findings: &Findings| {
        let note =
            |note| json!({"message": findings.message(note), "squares": squares(note.squares())});
        Vec::from_iter(findings.notes.iter().map(note))
    };
    Ok(match Assessment::of(draft, objective, solver) {
        Assessment::Unfinished(invalid) => json!({
            "state": "unfinished",
            "lacks": Vec::from_iter(invalid.violations().iter().map(|it| violation_json(it, size))),
        }),
        Assessment::Undecided(_) => return Err(Refusal::invalid(engine::solve::StateLimit)),
        Assessment::Unsolvable { findings, repair } => {
            let stuck = findings.best.as_ref().err();
            let things =
                |places: &[Pos]| Vec::from_iter(places.iter().map(|&pos| findings.thing_at(pos)));
            json!({
                "state": "unsolvable",
                "card": card(&findings.entry.level, objective, None, solver),
                "reason": stuck.map(|stuck| stuck.reason.to_string()),
                "cutOff": stuck.map(|stuck| squares(&stuck.cut_off)),
                "cutOffThings": stuck.map(|stuck| things(&stuck.cut_off)),
                "blockers": stuck.map(|stuck| squares(&stuck.blockers)),
                "reachable": stuck.map(|stuck| squares(&stuck.reachable)),
                "repair": repair.map(|repair| json!({
                    "squares": squares(&repair.cleared),
                    "things": things(&repair.cleared),
                    "isMinimal": repair.minimal,
                })),
                "notes": notes(&findings),
            })
        }
        Assessment::Solvable { findings, best, par, difficulty, why_difficult } => json!({
            "state": "solvable",
            "card": card(&findings.entry.level, objective, Some(&best.route), solver),
            "par": par,
            "figures": {"steps": best.figures.steps, "cost": best.figures.cost, "exposure": best.figures.exposure},
            "difficulty": {"value": difficulty.value(), "word": difficulty.tier().name(), "reasons": why_difficult},
            "trickiness": findings.trickiness().map(|(trickiness, word)| {
                json!({"value": trickiness.value(), "word": word, "reasons": findings.reasons()})
            }),
            "lures": squares(findings.lures()),
            "idle": squares(&[findings.idle_hazards(), findings.idle_gates()].concat()),
            "notes": notes(&findings),
        }),
    })
}

/// The level as the playable page's modules take it, to be scored by `objective`.
fn card(level: &Level, objective: Objective, best: Option<&Route>, solver: Solver) -> Card {
    Card::under(objective, &Measured::new(level, solver), best, 1)
}

fn violation_json(violation: &Violation, size: Size) -> Value {
    let squares = match violation {
        Violation::Missing(tile) => {
            let message = format!("it has no {tile}");
            return json!({"message": message, "symbol": tile.symbol(), "squares": []});
        }
        Violation::Repeated(_, places) => squares_of(places, size),
        _ => squares_of(violation.place().as_slice(), size),
    };
    json!({"message": violation.to_string(), "squares": squares})
}

pub(super) fn what_if(call: &Call, board: Board) -> Result<Vec<Value>, Refusal> {
    let level = board.drawing.level()?;
    let changes = review::what_if(&level, board.objective()?, &call.context)?;
    let shown = changes.into_iter().map(|SquareChange { pos, opened, steps }| {
        json!({"square": level.size().index(pos), "isOpened": opened, "par": steps})
    });
    Ok(shown.collect())
}

#[derive(Deserialize)]
pub(super) struct VariantRequest {
    #[serde(flatten)]
    board: Board,
    wish: Improvement,
    #[serde(default)]
    locked: Vec<usize>,
}

pub(super) fn variants(call: &Call, request: VariantRequest) -> Result<Vec<Value>, Refusal> {
    let level = request.board.drawing.level()?;
    let solver = call.context.solver();
    let objective = request.board.objective()?;
    let mut options = VariantOptions::new(request.wish);
    options.locked.extend(request.locked.iter().filter_map(|&square| pos_of(square, level.size())));
    let shown = |Variant { level, changed }| {
        Ok(json!({
            "level": Thumbnail::under(objective, &level, solver)?,
            "changed": squares_of(&changed, level.size()),
            "idle": solver.idle_pieces(&level).map(|idle| idle.len()),
        }))
    };
    search::variants(&level, &options, &call.context)?.into_iter().map(shown).collect()
}
