//! Making and reading levels, and asking about them.

use engine::expr::Value;
use engine::generate::{self, Preset};
use engine::level::{Level, Move, Rule, Tile, text};
use engine::measure::{Columns, Difficulty, Measured};
use engine::solve::Solver;
use wasm_bindgen::prelude::*;

use super::value::{array, number, object, or_null, square};

/// A seed's kept levels.
#[wasm_bindgen]
pub struct Sequence(generate::Sequence);

#[wasm_bindgen]
impl Sequence {
    /// `options` has names and values in turn.
    #[wasm_bindgen(constructor)]
    pub fn new(options: Vec<String>) -> Result<Sequence, JsError> {
        let (pairs, _) = options.as_chunks();
        let pairs = Vec::from_iter(pairs.iter().map(|[name, value]| (&**name, &**value)));
        Ok(Self(generate::Sequence::new(&pairs)?))
    }

    /// The text of the next level.
    #[wasm_bindgen(js_name = nextLevel)]
    pub fn next_level(&mut self) -> Result<String, JsError> {
        Ok(self.0.next_level()?.to_string())
    }
}

/// The text of each of any number of levels.
#[wasm_bindgen(js_name = parseAll)]
pub fn parse_all(text: &str) -> Result<Vec<String>, JsError> {
    Ok(text::parse_all(text)?.iter().map(Level::to_string).collect())
}

/// All that can be told of one level without a search.
#[wasm_bindgen]
pub fn parse(text: &str) -> Result<JsValue, JsError> {
    let level: Level = text.parse()?;
    let labels = level.labels();
    let rule = |Rule { name, text, .. }| object(&[("name", name.into()), ("text", text.into())]);
    Ok(object(&[
        ("text", level.to_string().into()),
        ("width", level.size().width().into()),
        ("height", level.size().height().into()),
        ("codes", level.codes().to_vec().into()),
        ("costs", Vec::from_iter(level.costs().iter().map(|cost| cost.get())).into()),
        ("name", or_null(level.name())),
        ("index", or_null(labels.index.map(number))),
        ("fields", array(labels.fields().map(|(name, value)| array([name.into(), value.into()])))),
        ("objective", level.objective().name().into()),
        ("mechanics", array(level.mechanics().iter().map(|it| it.name().into()))),
        ("rules", array(level.rules().into_iter().map(rule))),
    ]))
}

/// The best route, or why there is none.
#[wasm_bindgen]
pub fn solve(text: &str, objective: &str) -> Result<JsValue, JsError> {
    let (level, objective): (Level, _) = (text.parse()?, objective.parse()?);
    let solved = Solver::new().solve(&level, objective);
    let (best, reason) = (solved.as_ref().ok(), solved.as_ref().err());
    let figures = best.map(|best| best.figures);
    let difficulty = best.and_then(|_| Difficulty::of(&level, Solver::new()));
    Ok(object(&[
        ("solvable", or_null(reason.map_or(Some(true), |reason| reason.solvable()))),
        ("reason", or_null(reason.map(|reason| reason.name()))),
        ("route", or_null(best.map(|best| best.route.to_string()))),
        ("steps", or_null(figures.map(|it| number(it.steps)))),
        ("exposure", or_null(figures.map(|it| number(it.exposure)))),
        ("cost", or_null(figures.map(|it| number(it.cost)))),
        ("keyOrder", or_null(best.map(|best| array(best.key_order.iter().copied().map(square))))),
        ("difficulty", or_null(difficulty.map(|it| it.value()))),
        ("tier", or_null(difficulty.map(|it| it.tier().name()))),
    ]))
}

/// The level's value in each of the `columns`, which have commas between them.
#[wasm_bindgen]
pub fn measure(text: &str, columns: &str) -> Result<JsValue, JsError> {
    let (level, columns): (Level, Columns) = (text.parse()?, columns.parse()?);
    let measured = Measured::new(&level, Solver::new());
    let cells = columns.iter().map(|column| {
        let value = match column.read(&measured) {
            Value::Empty => JsValue::NULL,
            Value::Number(number) => number.into(),
            Value::Truth(truth) => truth.into(),
            Value::Text(text) => (*text).into(),
        };
        (column.name, value)
    });
    Ok(object(&Vec::from_iter(cells)))
}

/// The names of the presets.
#[wasm_bindgen]
pub fn presets() -> JsValue {
    array(Preset::all().map(|preset| preset.name.into()))
}

/// Every tile, by code.
#[wasm_bindgen]
pub fn tiles() -> JsValue {
    array(Tile::ALL.map(|tile| {
        let facts = tile.facts();
        object(&[
            ("code", (tile as u8).into()),
            ("symbol", tile.symbol().to_string().into()),
            ("name", facts.name.into()),
            ("kind", facts.kind.name().into()),
            ("colour", or_null(facts.colour.map(|colour| colour.name()))),
            ("facing", or_null(facts.facing.map(|it| Move::from(it).letter().to_string()))),
        ])
    }))
}
