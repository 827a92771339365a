//! What the solver makes of the drawing on the board. `page/assessment.js` describes the answers.
//!
//! With mechanics, the verdict takes a search or a few, the review one for each piece, and the repair
//! up to seconds. So each is a request of its own, in a lane of its own. On a plain level all three
//! are quick, and come with the verdict.

use engine::grid::{Pos, Size};
use engine::level::{Level, Route, Tile, Violation};
use engine::measure::Measured;
use engine::solve::{Objective, Reason, Solver};
use serde_json::{Value, json};

use super::Call;
use super::editor::Board;
use crate::format::Origin;
use crate::review::{CheckOptions, Findings, thing_at, why_difficult};
use crate::studio::drawing::squares_of;
use crate::studio::refusal::Refusal;
use crate::view::page::Card;

pub(super) fn verdict(call: &Call, board: Board) -> Result<Value, Refusal> {
    call.context.stop_if_cancelled()?;
    let draft = board.drawing.draft()?;
    let objective = board.objective()?;
    let size = draft.size();
    let level = match draft.build() {
        Ok(level) => level,
        Err(invalid) => {
            let lacks = invalid.violations().iter().map(|it| violation_json(it, size));
            return Ok(json!({"state": "unfinished", "lacks": Vec::from_iter(lacks)}));
        }
    };
    let solver = call.context.solver();
    let measured = Measured::new(&level, solver);
    let best = best_route(&measured, objective, solver);
    let mut answer = match &best {
        Ok(route) => solvable_json(&measured, route, objective),
        Err(reason) => json!({"state": reason.verdict(), "reason": reason.to_string()}),
    };
    answer["card"] = json!(Card::under(objective, &measured, best.as_ref().ok(), 1));
    answer["isPlain"] = level.is_plain().into();
    if level.is_plain() {
        answer["review"] = review_json(&level, solver)?;
        if best.is_err() {
            answer["repair"] = repair_json(&level, solver);
        }
    }
    Ok(answer)
}

pub(super) fn review(call: &Call, board: Board) -> Result<Value, Refusal> {
    call.context.stop_if_cancelled()?;
    review_json(&board.drawing.level()?, call.context.solver())
}

pub(super) fn repair(call: &Call, board: Board) -> Result<Value, Refusal> {
    call.context.stop_if_cancelled()?;
    Ok(repair_json(&board.drawing.level()?, call.context.solver()))
}

/// Under the level's own objective, the search that rates it finds the route too.
fn best_route(measured: &Measured, objective: Objective, solver: Solver) -> Result<Route, Reason> {
    measured.find_route();
    match measured.reason() {
        Some(reason) => Err(reason),
        None if objective == measured.level.objective() => {
            measured.rated().map(|rated| rated.route).ok_or(Reason::Limit)
        }
        None => solver.solve(measured.level, objective).map(|best| best.route),
    }
}

fn solvable_json(measured: &Measured, route: &Route, objective: Objective) -> Value {
    let figures = measured.level.replay(route).figures;
    let difficulty = measured.workload().map(|work| {
        let difficulty = work.difficulty();
        json!({"value": difficulty.value(), "word": difficulty.tier().name(), "reasons": why_difficult(work)})
    });
    json!({
        "state": "solvable",
        "par": objective.figure(figures),
        "figures": {"steps": figures.steps, "cost": figures.cost, "exposure": figures.exposure},
        "difficulty": difficulty,
    })
}

fn review_json(level: &Level, solver: Solver) -> Result<Value, Refusal> {
    let options = CheckOptions::default();
    let findings = Findings::of(level.clone().into(), &options, Origin::default(), solver)
        .map_err(Refusal::invalid)?;
    let squares = |places: &[Pos]| squares_of(places, level.size());
    let note =
        |note| json!({"message": findings.message(note), "squares": squares(note.squares())});
    Ok(json!({
        "trickiness": findings.trickiness().map(|(trickiness, word)| {
            json!({"value": trickiness.value(), "word": word, "reasons": findings.reasons()})
        }),
        "remarks": findings.remarks(),
        "lures": squares(findings.lures()),
        "idle": squares(&[findings.idle_hazards(), findings.idle_gates()].concat()),
        "notes": Vec::from_iter(findings.notes.iter().map(note)),
        "isCutShort": findings.is_cut_short,
        "counts": findings.counts.map(|counts| {
            json!({"states": counts.states, "doomed": counts.doomed, "bestRoutes": counts.best_routes})
        }),
        "stuck": findings.best.as_ref().err().map(|stuck| json!({
            "explanation": findings.explanation(),
            "cutOff": squares(&stuck.cut_off),
            "cutOffThings": things_at(&stuck.cut_off, level),
            "blockers": squares(&stuck.blockers),
            "reachable": squares(&stuck.reachable),
        })),
    }))
}

fn repair_json(level: &Level, solver: Solver) -> Value {
    json!(solver.smallest_repair(level).map(|repair| json!({
        "squares": squares_of(&repair.cleared, level.size()),
        "things": things_at(&repair.cleared, level),
        "isMinimal": repair.minimal,
    })))
}

fn things_at(places: &[Pos], level: &Level) -> Vec<String> {
    places.iter().map(|&pos| thing_at(level, pos, Origin::default())).collect()
}

/// The engine's own words offer fields, where the editor has brushes and controls.
fn violation_json(violation: &Violation, size: Size) -> Value {
    match violation {
        Violation::Missing(tile) => {
            json!({"message": format!("it has no {tile}"), "symbol": tile.symbol(), "squares": []})
        }
        Violation::Repeated(tile, places) => {
            let or = match tile {
                Tile::Door => ", or set `Doors` to `several`",
                _ if tile.is_key() => ", or set `The door needs` to a number of keys",
                _ => "",
            };
            let message = format!("it has more than one {tile}; keep one{or}");
            json!({"message": message, "squares": squares_of(places, size)})
        }
        _ => json!({
            "message": violation.to_string(),
            "squares": squares_of(violation.place().as_slice(), size),
        }),
    }
}
