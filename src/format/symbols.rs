//! Grids of symbols: drawing them, and checking those that are ambiguous.

use engine::grid::Pos;
use engine::level::{Cost, Mechanic, Tile};

use super::declaring::FieldForm;
use super::endpoints::nearest_first;
use super::symbol_counts::SymbolCounts;
use super::{Hint, Legend, Pad, ParseError, Place, RawLevel, Square, say};
use crate::words::{counted, quoted};

/// A grid for rows of these `lengths`, which begins at `place`. `row_place` gives where a row is.
pub(super) fn blank_grid(
    lengths: &[usize],
    pad: Option<Pad>,
    place: Place,
    row_place: &dyn Fn(usize) -> Place,
) -> Result<RawLevel, ParseError> {
    let width = lengths.iter().copied().max().unwrap_or(0);
    if pad.is_none()
        && let Some(odd) = lengths.iter().position(|&length| length != lengths[0])
    {
        let message = say(ragged(lengths[odd], "the first", lengths[0])) + ", or pass " + Hint::Pad;
        return Err(row_place(odd).error(message));
    }
    let mut raw = RawLevel::blank(width, lengths.len(), place)?;
    if let Some(pad) = pad {
        raw.draft.tiles_mut().fill(pad.tile());
    }
    Ok(raw)
}

/// Draws the `symbols` on `raw`.
/// `place` gives where the symbol of a column and a row is written.
pub(super) fn draw_symbols(
    raw: &mut RawLevel,
    legend: &Legend,
    form: FieldForm,
    symbols: Symbols,
    place: &dyn Fn(usize, usize) -> Place,
) -> Result<(), ParseError> {
    raw.drawn = true;
    raw.field_form = form;
    let mut unknown = None;
    symbols(&mut |x, y, symbol| match legend.cell(symbol).or_else(|| named(symbol, legend)) {
        Some(square) => raw.draw(Pos::new(x as u16, y as u16), square, || place(x, y)),
        None => {
            unknown.get_or_insert_with(|| (place(x, y), symbol.to_owned()));
        }
    });
    let Some((place, symbol)) = unknown else { return Ok(()) };
    let size = raw.draft.size();
    let counts = SymbolCounts::of((size.width().into(), size.height().into()), legend, symbols);
    Err(place.error(counts.explain_unknown(form).unwrap_or_else(|| legend.unknown(&symbol))))
}

fn named(symbol: &str, legend: &Legend) -> Option<Square> {
    if symbol == " " { Some(Square::FLOOR) } else { legend.named(symbol) }
}

/// The message for a row of `found` tiles, where the `model` row has `width`.
pub(crate) fn ragged(found: usize, model: impl std::fmt::Display, width: usize) -> String {
    let found = counted(found, "tile");
    format!("this row has {found} and {model} has {width}; make every row the same length")
}

impl RawLevel {
    /// Checks a finished level against the `symbols` that it was drawn from.
    pub fn check_symbols(&mut self, legend: &Legend, symbols: Symbols) -> Result<(), ParseError> {
        if self.is_own() {
            return Ok(());
        }
        let (has_walls, has_start) = (self.holds(Tile::Wall), self.holds(Tile::Start));
        if legend.is_standard() && has_walls && has_start {
            return Ok(());
        }
        let size = self.draft.size();
        let counts = SymbolCounts::of((size.width().into(), size.height().into()), legend, symbols);
        if !has_walls {
            self.check_walls(&counts, legend, symbols)?;
        }
        if !has_start {
            let guess = counts.guess();
            if guess.iter().any(|&(_, tile)| tile == Tile::Start) {
                self.notes.push(say("if the symbols are your own, pass ") + counts.hint(&guess));
            }
        }
        if !legend.is_standard() {
            for tally in counts.unlisted() {
                let Some(square) = tally.square else { continue };
                let is_expected = matches!(square.tile, Tile::Floor | Tile::Wall)
                    || Mechanic::of(square.tile).is_some_and(|it| legend.mechanics().has(it));
                if square.cost != Cost::ONE || !is_expected {
                    self.left_out.push((tally.symbol.clone(), square));
                }
            }
        }
        Ok(())
    }

    /// In a grid without walls, stars or digits may be meant for them.
    fn check_walls(
        &mut self,
        counts: &SymbolCounts,
        legend: &Legend,
        symbols: Symbols,
    ) -> Result<(), ParseError> {
        let read_as = |symbol: &str| match symbol {
            "*" => "a route drawn on the floor".to_owned(),
            digit => format!("floor of cost {digit}"),
        };
        if let Some(frame) = counts.frame().filter(|frame| frame.may_be_wall()) {
            let (symbol, shown) = (&*frame.symbol, quoted(&frame.symbol));
            let what =
                format!("{shown} runs round the grid like a wall, and means {}", read_as(symbol));
            let mut guess = counts.guess();
            if frame.meaning_in(&guess).is_none() {
                guess.push((symbol, Tile::Wall));
            }
            let message = say(what) + "; if it is a wall, pass " + counts.hint(&guess);
            // keymaze itself may write a ring of costly floor, but never among spaces or with `1`.
            let is_sure = match symbol {
                "*" => true,
                "1" => counts.has_plain_floor(),
                _ => !counts.has(".") && (counts.has(" ") || !legend.is_standard()),
            };
            if is_sure {
                let word = frame.square.map(Square::word).unwrap_or_default();
                let keep = format!(" (if it is not, say `{symbol}={word}`)");
                return Err(self.place.error(message + say(keep)));
            }
            self.warnings.push(self.place.error(message));
            return Ok(());
        }
        for tally in counts.unlisted().filter(|tally| tally.may_be_wall()) {
            let is_ambiguous = match &*tally.symbol {
                "*" => !self.could_be_route(symbols),
                "1" => {
                    counts.has_plain_floor()
                        && self.draft.costs().iter().all(|&cost| cost == Cost::ONE)
                }
                _ => false,
            };
            if is_ambiguous {
                let what =
                    format!("{} is read as {}", quoted(&tally.symbol), read_as(&tally.symbol));
                let wall = counts.hint(&[(&tally.symbol, Tile::Wall)]);
                self.warnings.push(self.place.error(say(what) + "; for a wall, pass " + wall));
            }
        }
        Ok(())
    }

    /// Whether the stars hang together with the start, through whatever a route is not drawn over.
    fn could_be_route(&self, symbols: Symbols) -> bool {
        let (draft, size) = (&self.draft, self.draft.size());
        let mut stars = vec![false; size.squares()];
        symbols(&mut |x, y, symbol| stars[y * usize::from(size.width()) + x] = symbol == "*");
        let Some(start) = size.positions().find(|&pos| draft.tile(pos) == Tile::Start) else {
            return false;
        };
        let is_marked = |pos| {
            let (is_star, tile) = (stars[size.index(pos)], draft.tile(pos));
            !tile.is_obstacle() && (is_star || tile != Tile::Floor || draft.cost(pos) != Cost::ONE)
        };
        let reached = nearest_first(size, start, &is_marked).into_iter();
        reached.filter(|&pos| stars[size.index(pos)]).count()
            == stars.iter().filter(|&&star| star).count()
    }
}

/// Calls its argument with the column, the row and the symbol of each square of a grid.
pub(crate) type Symbols<'a> = &'a dyn Fn(&mut dyn FnMut(usize, usize, &str));
