//! Writing a sheet.

use std::borrow::Cow;

use crate::format::export::{Draw, ExportError, Losses};
use crate::format::text::symbol_at;
use crate::grid::Pos;
use crate::level::Level;
use crate::level::text::{Legend, Rating};

/// A user's text as a CSV cell that no spreadsheet takes for a formula.
pub(crate) fn sheet_text(text: &str) -> Cow<'_, str> {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula || text.starts_with(['\t', '\r']) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

pub(in crate::format) struct Drawing(pub Legend);

impl Draw for Drawing {
    const HOLDER: &str = "a CSV grid";

    fn draw(
        &self,
        level: &Level,
        _: Option<Rating>,
        losses: &mut Losses,
    ) -> Result<Vec<u8>, ExportError> {
        let mut sheet = csv::Writer::from_writer(Vec::new());
        let fits =
            |symbol: &str| symbol != " " && (symbol.len() == 1 || sheet_text(symbol) == symbol);
        let mut shows_every_cost = true;
        for y in 0..level.size().height() {
            let mut row = Vec::new();
            for x in 0..level.size().width() {
                let (symbol, shows_cost) = symbol_at(level, Pos::new(x, y), &self.0, fits)?;
                shows_every_cost &= shows_cost;
                row.push(symbol);
            }
            sheet.write_record(row).map_err(std::io::Error::from)?;
        }
        losses.add("the cost of a square that is not floor", !shows_every_cost);
        losses.door_rule(level);
        losses.name(level);
        losses.fields(level);
        let labels = level.labels();
        losses
            .add("an index or an algorithm", labels.index.is_some() || labels.algorithm.is_some());
        Ok(sheet.into_inner().map_err(csv::IntoInnerError::into_error)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_could_be_a_formula_is_marked_as_text() {
        for formula in ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t1"] {
            assert_eq!(sheet_text(formula), format!("'{formula}"));
        }
        assert_eq!(sheet_text("a=1"), "a=1");
    }
}
