//! Level text in a user's own alphabet.

use super::ExportError;
use super::export::{Draw, Losses};
use crate::grid::Pos;
use crate::level::text::{self, Legend, Rating, Reader, Square, Syntax};
use crate::level::{Cost, Level, Tile};

/// The symbol for the square at `pos` among those that `fit`, and whether it shows the cost.
pub(super) fn symbol_at(
    level: &Level,
    pos: Pos,
    legend: &Legend,
    fits: impl Fn(&str) -> bool,
) -> Result<(String, bool), ExportError> {
    let (tile, cost) = (level.tile(pos), level.cost(pos));
    let costly = (tile == Tile::Floor).then(|| legend.symbol(Square::costing(cost), &fits));
    let plain = || Some((legend.symbol(Square::of(tile), &fits)?, cost == Cost::ONE));
    costly.flatten().map(|symbol| (symbol, true)).or_else(plain).ok_or_else(|| {
        ExportError::Unfit(format!(
            "the legend gives `{}` another meaning and has no symbol for a {tile}; add one",
            tile.symbol()
        ))
    })
}

pub(super) struct Drawing(pub Legend);

impl Draw for Drawing {
    const HOLDER: &str = "level text";
    const BETWEEN: Option<&str> = Some("\n");

    fn draw(
        &self,
        level: &Level,
        rating: Option<Rating>,
        _: &mut Losses,
    ) -> Result<Vec<u8>, ExportError> {
        let (legend, size, mut out) = (&self.0, level.size(), Vec::new());
        if legend.is_standard() {
            text::write(&mut out, level, rating);
            return Ok(out);
        }
        let symbol = |pos| symbol_at(level, pos, legend, |symbol| symbol.chars().count() == 1);
        let symbols: Vec<_> = size.positions().map(symbol).collect::<Result<_, _>>()?;
        text::write_header(&mut out, &level.to_draft(), rating, |pos| symbols[size.index(pos)].1);
        for row in symbols.chunks(size.width().into()) {
            out.extend(row.iter().flat_map(|(symbol, _)| symbol.bytes()).chain([b'\n']));
        }
        // With a space for a symbol, a row can vanish or pass for a margin.
        let syntax = Syntax { legend: legend.clone(), ..Syntax::default() };
        if !Reader::new(&out[..], syntax).only().is_ok_and(|read| read.draft == level.to_draft()) {
            return Err(ExportError::Unfit(
                "in this legend the level would not read back the same; use symbols that are \
                 visible and spell no words"
                    .into(),
            ));
        }
        Ok(out)
    }
}
