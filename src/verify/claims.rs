//! Holding what files say of a level against what solving it again shows.

use engine::expr::Value;
use engine::level::Route;
use engine::measure::{Columns, Measured, Rated};
use engine::solve::Objective;

use crate::format::Claims;
use crate::stats::Field;

/// What is wrong with the `steps`, `difficulty` and `route` that stood above a level.
pub fn false_claims(measured: &Measured, claims: &Claims) -> Vec<String> {
    let Some(Rated { route: best, difficulty }) = measured.rated() else {
        return match measured.reason() {
            Some(reason) if *claims != Claims::default() => {
                vec![format!("it is unsolvable: {reason}")]
            }
            _ => Vec::new(),
        };
    };
    let (level, objective) = (measured.level, measured.level.objective());
    let par = level.par(&best);
    let mut figures = vec![
        ("steps", &claims.steps, best.moves().len() as f64),
        ("difficulty", &claims.difficulty, difficulty.value()),
    ];
    if objective != Objective::Shortest {
        figures.push(("par", &claims.par, par as f64));
    }
    let wrong_figures = figures.into_iter().filter_map(|(name, claim, actual)| match claim {
        Some(claim) if claim.parse() == Ok(actual) => None,
        Some(claim) => Some(format!("its {name} is {actual}, not {claim}")),
        None => Some(format!("its {name} is not given")),
    });
    let replay = claims
        .route
        .as_ref()
        .and_then(|route| route.parse::<Route>().ok())
        .map(|route| measured.level.replay(&route));
    let wrong_route = match replay {
        Some(replay) if replay.won && objective.figure(replay.figures) == par => None,
        Some(replay) if replay.won => Some(format!("its route is not a {objective} one")),
        _ => Some("its route does not win".into()),
    };
    wrong_figures.chain(wrong_route).collect()
}

/// What is wrong with a level's row of statistics. Only the columns that are `ours` count.
pub fn false_cells(
    measured: &Measured,
    ours: &Columns,
    fields: &[Field],
    row: &[Value],
) -> Vec<String> {
    let shown = |value: &Value| match value {
        Value::Empty => "empty".to_owned(),
        Value::Number(number) => number.to_string(),
        Value::Text(text) => crate::format::sheet_text(text).into_owned(),
        Value::Truth(truth) => truth.to_string(),
    };
    let wrong = |(field, cell): (&Field, &Value)| {
        let actual = ours
            .iter()
            .find(|column| column.name == field.name)
            .filter(|column| !["file", "index"].contains(&column.name))?
            .read(measured);
        (actual != *cell && shown(&actual) != shown(cell))
            .then(|| format!("its {} is {}, not {}", field.name, shown(&actual), shown(cell)))
    };
    fields.iter().zip(row).filter_map(wrong).collect()
}
