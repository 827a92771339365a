//! Writing a sheet.

use std::borrow::Cow;
use std::{io, iter};

use engine::grid::Pos;
use engine::level::text::Rating;
use engine::level::{Labels, Level, text};

use crate::format::export::{Draw, ExportError, Losses};
use crate::format::text::{Legend, symbol_at};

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
        let size = level.size();
        let symbol = |pos| cell_at(level, pos, &self.0);
        let symbols: Vec<_> = size.positions().map(symbol).collect::<Result<_, _>>()?;
        let mut sheet = csv::Writer::from_writer(Vec::new());
        for heading in headings(level, |pos| symbols[size.index(pos)].1).lines() {
            let cells = [heading].into_iter().chain(iter::repeat("")).take(size.width().into());
            sheet.write_record(cells).map_err(io::Error::from)?;
        }
        for row in symbols.chunks(size.width().into()) {
            sheet.write_record(row.iter().map(|(symbol, _)| symbol)).map_err(io::Error::from)?;
        }
        losses.name(level);
        losses.fields(level);
        let labels = level.labels();
        losses
            .add("an index or an algorithm", labels.index.is_some() || labels.algorithm.is_some());
        Ok(sheet.into_inner().map_err(csv::IntoInnerError::into_error)?)
    }
}

/// The cell for the square at `pos`, and whether it shows the cost.
pub(super) fn cell_at(
    level: &Level,
    pos: Pos,
    legend: &Legend,
) -> Result<(String, bool), ExportError> {
    let fits = |symbol: &str| symbol != " " && (symbol.len() == 1 || sheet_text(symbol) == symbol);
    symbol_at(level, pos, legend, fits)
}

/// A line for each field that bears on the answer. Most levels have none, and are a bare grid.
pub(super) fn headings(level: &Level, shows_cost: impl Fn(Pos) -> bool) -> String {
    let (mut draft, mut lines) = (level.to_draft(), Vec::new());
    draft.labels = Labels::default();
    draft.labels.set_objective(level.objective());
    text::write_header(&mut lines, &draft, None, shows_cost);
    String::from_utf8_lossy(&lines).into_owned()
}

/// Whether `old` is the `new` sheet without its headings, as version 1 wrote every sheet.
pub(in crate::format) fn is_bare_twin(old: &[u8], new: &[u8]) -> bool {
    let rows = new.split_inclusive(|&byte| byte == b'\n').skip_while(|row| row.contains(&b':'));
    rows.flatten().eq(old.iter().filter(|&&byte| byte != b'\r'))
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
