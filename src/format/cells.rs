//! Grids that come already cut into symbols.

use engine::grid::Pos;

use crate::format::text::{
    Census, Hint, Legend, Pad, ParseError, Place, Sketch, Square, Symbols, ragged, say,
};

/// A grid for rows of these `lengths`, which begins at `place`. `row_place` tells where a row is.
pub(super) fn blank(
    lengths: &[usize],
    pad: Option<Pad>,
    place: Place,
    row_place: &dyn Fn(usize) -> Place,
) -> Result<Sketch, ParseError> {
    let width = lengths.iter().copied().max().unwrap_or(0);
    if pad.is_none()
        && let Some(odd) = lengths.iter().position(|&length| length != lengths[0])
    {
        let message = say(ragged(lengths[odd], "the first", lengths[0])) + ", or pass " + Hint::Pad;
        return Err(row_place(odd).error(message));
    }
    let mut sketch = Sketch::blank(width, lengths.len(), place)?;
    if let Some(pad) = pad {
        sketch.draft.tiles_mut().fill(pad.tile());
    }
    Ok(sketch)
}

/// Draws the `symbols` on `sketch`.
/// `place` tells where the symbol of a column and a row is written.
pub(super) fn draw(
    sketch: &mut Sketch,
    legend: &Legend,
    symbols: Symbols,
    place: &dyn Fn(usize, usize) -> Place,
) -> Result<(), ParseError> {
    sketch.drawn = true;
    let mut unknown = None;
    symbols(&mut |x, y, symbol| match legend.cell(symbol).or_else(|| named(symbol)) {
        Some(square) => sketch.draw(Pos::new(x as u16, y as u16), square, || place(x, y)),
        None => {
            unknown.get_or_insert_with(|| (place(x, y), symbol.to_owned()));
        }
    });
    let Some((place, symbol)) = unknown else { return Ok(()) };
    let size = sketch.draft.size();
    let census = Census::take((size.width().into(), size.height().into()), legend, symbols);
    Err(place.error(census.explain_unknown().unwrap_or_else(|| legend.unknown(&symbol))))
}

fn named(symbol: &str) -> Option<Square> {
    if symbol == " " { Some(Square::FLOOR) } else { Square::named(symbol) }
}
