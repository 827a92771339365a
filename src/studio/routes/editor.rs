//! What the editor asks for beside an assessment: a what-if map, variants, and another orientation.

use engine::level::Orientation;
use engine::solve::Objective;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Call;
use super::forms::parsed;
use crate::review::{self, SquareChange};
use crate::search::{self, Improvement, Variant, VariantOptions};
use crate::studio::drawing::{Drawing, Thumbnail, pos_of, squares_of};
use crate::studio::refusal::Refusal;

#[derive(Deserialize)]
pub(super) struct Board {
    pub drawing: Drawing,
    #[serde(default)]
    objective: String,
}

impl Board {
    pub fn objective(&self) -> Result<Objective, Refusal> {
        Ok(parsed("objective", &self.objective)?.unwrap_or_default())
    }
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

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Turn {
    Mirror,
    Flip,
    Rotate,
}

#[derive(Deserialize)]
pub(super) struct TurnRequest {
    drawing: Drawing,
    turn: Turn,
    #[serde(default)]
    locked: Vec<usize>,
}

pub(super) fn turn(_: &Call, request: TurnRequest) -> Result<Value, Refusal> {
    let turn = match request.turn {
        Turn::Mirror => Orientation::MIRRORED,
        Turn::Flip => Orientation::UPSIDE_DOWN,
        Turn::Rotate => Orientation::QUARTER_TURN,
    };
    let size = request.drawing.draft()?.size();
    let drawing = request.drawing.turned(turn)?;
    let locked = request.locked.iter().filter_map(|&square| pos_of(square, size));
    let locked = Vec::from_iter(locked.map(|pos| turn.pos(size, pos)));
    Ok(json!({"locked": squares_of(&locked, drawing.draft()?.size()), "drawing": drawing}))
}
