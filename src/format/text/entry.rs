//! Level text as a format, in any alphabet.

use std::io::BufRead;

use engine::grid::Pos;
use engine::level::text::Rating;
use engine::level::{Cost, Level, Tile, text};

use crate::format::export::{Draw, ExportError, Losses};
use crate::format::options::ReadOptions;
use crate::format::revision::{Revised, Spelling, Swap, lost_track};
use crate::format::source::{Input, Opened, Request, Sketches, Unread};
use crate::format::text::{
    Amendment, Legend, ParseError, Passage, Reader, Square, Syntax, read_own, whole_block,
};

pub(in crate::format) fn open(input: Input) -> Opened {
    let legend = input.options.legend.clone();
    open_in(legend, input)
}

/// Reads level text that is drawn in `legend`.
pub(in crate::format) fn open_in(legend: Legend, input: Input) -> Opened {
    let ReadOptions { spaces, pad, .. } = *input.options;
    let syntax = Syntax { legend, spaces, pad, ..Syntax::default() };
    Ok(Box::new(Reader::new(input.stream(), syntax)))
}

impl<R: BufRead + Send> Sketches for Reader<R> {
    fn last_warnings(&mut self) -> Vec<ParseError> {
        std::mem::take(&mut self.warnings)
    }

    fn split_off(&mut self, request: Request) -> Option<Unread> {
        let (lines, syntax) = self.between_levels()?;
        let own_syntax = syntax.clone();
        let read = move |block: &[u8], lines_before| {
            if request.is_bare
                && let Some(sketch) = read_own(block)
            {
                return Ok(sketch);
            }
            Reader::new(block, own_syntax.clone()).after(lines_before).only()
        };
        let length = |text: &[u8]| whole_block(text, &syntax.legend);
        Unread::take(lines, request.most_levels, length, Box::new(read))
    }
}

pub(in crate::format) fn revise(swap: &Swap) -> Revised {
    revise_with(&Drawing(swap.options.legend.clone()), retouch, swap)
}

/// Changes the squares that differ in the typed rows of a grid, which come without their indent.
pub(in crate::format) type Retouch = fn(&mut [Vec<char>], Spelling, &Swap) -> Option<()>;

fn retouch(rows: &mut [Vec<char>], spelling: Spelling, swap: &Swap) -> Option<()> {
    let width = usize::from(swap.old.size().width());
    // Spaces lie between the squares, unless there are too few squares without them.
    let columns = |row: &Vec<char>| {
        let marked = Vec::from_iter((0..row.len()).filter(|&at| !row[at].is_whitespace()));
        if marked.len() == width { marked } else { (0..width).collect() }
    };
    let columns = Vec::from_iter(rows.iter().map(columns));
    let place = |pos: Pos| (usize::from(pos.y), columns[usize::from(pos.y)][usize::from(pos.x)]);
    let mut usual = swap.usual(spelling, |pos| rows[place(pos).0].get(place(pos).1).copied());
    for pos in swap.strokes()? {
        let plain = || {
            let fits = |symbol: &str| symbol.chars().count() == 1;
            symbol_at(swap.new, pos, &swap.options.legend, fits).ok()?.0.chars().next()
        };
        let (y, column) = place(pos);
        rows[y].resize(rows[y].len().max(column + 1), ' ');
        rows[y][column] = usual.remove(&pos).or_else(plain)?;
    }
    Some(())
}

/// Puts the new level among the lines of the file: in place if it can, or else as `drawing` draws it.
pub(in crate::format) fn revise_with(
    drawing: &impl Draw,
    retouch: Retouch,
    swap: &Swap,
) -> Revised {
    let passage = Passage::find(swap.text, swap.begins.line, swap.old, &swap.options.legend);
    let passage = passage.ok_or_else(lost_track)?;
    let drawn = |level: &Level, rating| {
        // The comments stay where they stand in the file.
        let bytes = drawing.draw(&level.without_comments(), rating, &mut Losses::default())?;
        Ok::<_, ExportError>(String::from_utf8_lossy(&bytes).into_owned())
    };
    let new = drawn(swap.new, swap.rating.filter(|_| swap.was_rated))?;
    let again = swap.old_level().and_then(|level| drawn(&level, None).ok());
    let again = again.unwrap_or_else(|| {
        let mut header = Vec::new();
        text::write_header(&mut header, swap.old, None, |pos| {
            swap.old.symbol(pos).is_ascii_digit()
        });
        String::from_utf8_lossy(&header).into_owned() + &Vec::from_iter(swap.old.rows()).join("\n")
    });
    let edit = Amendment { before: &again, after: &new, name: swap.new.labels().name.as_ref() };

    let in_place = |spelling| {
        let mut rows = Vec::from_iter(passage.rows().map(|row| Vec::from_iter(row.chars())));
        retouch(&mut rows, spelling, swap)?;
        Some(passage.retouched(&edit, rows.into_iter().map(String::from_iter)))
    };
    if let Some(revision) = swap.in_place(in_place) {
        return Ok(revision);
    }
    let typed = Vec::from_iter(passage.rows());
    let is_plain = typed.iter().rev().zip(again.lines().rev()).all(|(a, b)| a.trim() == b.trim());
    let loss = "the grid is written plainly, without the spacing, route or other symbols that it was \
                typed with";
    Ok((swap.finish)(&passage.redrawn(&edit))?.losing_if(!is_plain, loss))
}

/// The symbol for the square at `pos` among those that `fit`, and whether it shows the cost.
pub(in crate::format) fn symbol_at(
    level: &Level,
    pos: Pos,
    legend: &Legend,
    fits: impl Fn(&str) -> bool,
) -> Result<(String, bool), ExportError> {
    let (tile, cost) = (level.tile(pos), level.cost(pos));
    if tile == Tile::Floor
        && let Some(symbol) = legend.symbol(Square::costing(cost), &fits)
    {
        return Ok((symbol, true));
    }
    match legend.symbol(Square::of(tile), &fits) {
        Some(symbol) => Ok((symbol, cost == Cost::ONE)),
        None => Err(ExportError::Unfit(format!(
            "the legend gives `{}` another meaning and has no symbol for a {tile}; add one",
            tile.symbol()
        ))),
    }
}

pub(in crate::format) struct Drawing(pub Legend);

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
