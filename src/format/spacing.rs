//! How many characters of a row make one square: a space may follow each tile, each square may be
//! drawn twice, and an emoji may be several characters.

use std::borrow::Cow;
use std::num::NonZeroU8;

use engine::grid::Pos;
use engine::level::{Draft, Tile};

use super::error::span_in;
use super::{Hint, Legend, Message, ParseError, RawLevel, Spaces, Square, say};

/// What the user has said about the width of a square.
#[derive(Clone, Copy, Default)]
pub(crate) struct Spacing {
    pub spaces: Option<Spaces>,
    pub tile_width: Option<NonZeroU8>,
}

impl Spacing {
    /// For text in which no square is drawn twice, however thick its walls are.
    pub const SINGLE: Self = Self { spaces: None, tile_width: NonZeroU8::new(1) };

    /// How many characters each square of `rows` takes up, any gap after it included.
    pub fn step(self, rows: &[&str], legend: &Legend) -> Result<usize, Message> {
        if let Some(width) = self.tile_width.filter(|width| width.get() > 1) {
            return Ok(width.get().into());
        }
        let Some(columns) = FilledColumns::of(rows) else { return Ok(1) };
        let is_obstacle = |c| legend.char(c).is_some_and(|square| square.tile.is_obstacle());
        let has_dots = rows.iter().any(|row| row.contains(|c| legend.is_dot(c)));
        match self.spaces {
            Some(Spaces::Floor) => Ok(1),
            Some(Spaces::Separator) => Ok(columns.step),
            None if columns.are_walled_in(rows, is_obstacle) => Ok(columns.step),
            None if legend.given(" ").is_some() => Ok(1),
            None if has_dots => Ok(columns.step),
            None if rows.len() == 1 || columns.count < 3 => Ok(1),
            None => Err(either_meaning_of_a_space()),
        }
    }

    /// Fails if `raw`, read with a character to a square, has every square two or three times.
    pub fn refuse_repeats(self, raw: &RawLevel) -> Result<(), ParseError> {
        let is_in_doubt = self.tile_width.is_none() && !raw.is_own();
        let Some(width) = is_in_doubt.then(|| repeats_in(&raw.draft)).flatten() else {
            return Ok(());
        };
        let message = say(format!("every square seems to be drawn {width} characters wide; pass "))
            + Hint::TileWidth(width)
            + ", or if its walls are that thick, "
            + Hint::TileWidth(1);
        Err(raw.place.error(message))
    }
}

pub(super) fn either_meaning_of_a_space() -> Message {
    say("a space here could be floor or a gap between tiles; remove the spaces, or say which with ")
        + Hint::Spaces(None)
}

/// The columns of a grid whose tiles all stand a whole number of steps apart.
pub(super) struct FilledColumns {
    first: usize,
    pub step: usize,
    count: usize,
}

impl FilledColumns {
    /// `None` unless every other column is blank, or more of them.
    pub fn of(rows: &[&str]) -> Option<Self> {
        let filled = |row| characters(row).enumerate().filter(|(_, it)| !it.trim().is_empty());
        let mut columns = rows.iter().copied().flat_map(filled).map(|(column, _)| column);
        let (mut first, mut step) = (columns.next()?, 0);
        let mut last = first;
        for column in columns {
            step = gcd(step, column.abs_diff(first));
            if step == 1 {
                return None;
            }
            (first, last) = (first.min(column), last.max(column));
        }
        Some(Self { first, step, count: (last - first).checked_div(step)? + 1 })
    }

    /// Nobody walls in a maze with a hole at every other square, so the holes are gaps.
    fn are_walled_in(&self, rows: &[&str], is_wall: impl Fn(char) -> bool) -> bool {
        let row = |row| Vec::from_iter(str::chars(row).skip(self.first).step_by(self.step));
        let tiles = Vec::from_iter(rows.iter().copied().map(row));
        is_walled_in((self.count, rows.len()), |x, y| tiles[y].get(x).is_some_and(|&c| is_wall(c)))
    }
}

/// Whether the grid has an inside, and more than three quarters of its border is wall.
fn is_walled_in((width, height): (usize, usize), is_wall: impl Fn(usize, usize) -> bool) -> bool {
    if width < 3 || height < 3 {
        return false;
    }
    let ends = (0..width).flat_map(|x| [(x, 0), (x, height - 1)]);
    let border = ends.chain((1..height - 1).flat_map(|y| [(0, y), (width - 1, y)]));
    4 * border.clone().filter(|&(x, y)| is_wall(x, y)).count() > 3 * border.count()
}

/// Like [`repeats`], by the walls of `draft`.
pub(super) fn repeats_in(draft: &Draft) -> Option<u8> {
    let size = (draft.size().width().into(), draft.size().height().into());
    repeats(size, |x, y| draft.tile(Pos::new(x as u16, y as u16)) == Tile::Wall)
}

/// How many times each square of a row is drawn, if the walls show that to be two or three.
///
/// A level that is as coarse from top to bottom just has thick walls.
pub(super) fn repeats(size: (usize, usize), is_wall: impl Fn(usize, usize) -> bool) -> Option<u8> {
    /// So many edges of walls do not all line up by chance.
    const ENOUGH_EDGES: usize = 12;
    let ((width, height), mut edges) = (size, 0);
    let mut across = width;
    for (x, y) in (0..height).flat_map(|y| (1..width).map(move |x| (x, y))) {
        if is_wall(x - 1, y) != is_wall(x, y) {
            (across, edges) = (gcd(across, x), edges + 1);
        }
        if across == 1 {
            return None;
        }
    }
    let times = [2, 3].into_iter().find(|&times| across.is_multiple_of(times))?;
    let has_edge = |&y: &usize| (0..width).any(|x| is_wall(x, y - 1) != is_wall(x, y));
    let down = (1..height).filter(has_edge).fold(height, gcd);
    let is_sure =
        edges >= ENOUGH_EDGES || edges > 0 && width >= 4 * times && is_walled_in(size, &is_wall);
    (is_sure && !down.is_multiple_of(times)).then_some(times as u8)
}

pub(super) fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The symbols of a `row` whose squares are `step` characters wide, as slices of it.
pub(super) fn symbols<'a>(row: &'a str, step: usize, legend: &Legend) -> Vec<&'a str> {
    if step == 1 {
        return characters(row).collect();
    }
    let starts = characters(row).step_by(step).map(|first| span_in(row, first).start);
    let cuts = Vec::from_iter(starts.chain([row.len()]));
    cuts.windows(2).map(|cut| symbol_of(&row[cut[0]..cut[1]], legend)).collect()
}

/// What a wide square such as `##`, `S ` or `S.` holds. All of it, if that is not one thing.
fn symbol_of<'a>(square: &'a str, legend: &Legend) -> &'a str {
    let drawn = || characters(square).filter(|symbol| !symbol.trim().is_empty());
    let meaning = |symbol| legend.cell(symbol);
    let things = || drawn().filter(|&symbol| meaning(symbol) != Some(Square::FLOOR));
    let Some(thing) = things().next() else {
        return drawn().chain(characters(square)).next().unwrap_or(square);
    };
    let is_half_wall =
        meaning(thing) == Some(Square::of(Tile::Wall)) && things().count() < drawn().count();
    let is_one = things().all(|other| meaning(other) == meaning(thing)) && !is_half_wall;
    if is_one { thing } else { square.trim() }
}

/// The characters of `text`, without those that only say how the emoji before them looks.
pub(super) fn characters(text: &str) -> impl Iterator<Item = &str> {
    let mut previous = None;
    text.matches(move |c| match (previous.replace(c), c) {
        // Variation selectors, the joiner and the frame of a keycap.
        (_, '\u{fe0e}' | '\u{fe0f}' | '\u{200d}' | '\u{20e3}') => false,
        // Skin tones and genders.
        (Some(_), '\u{1f3fb}'..='\u{1f3ff}') | (Some('\u{200d}'), '♀' | '♂') => false,
        _ => true,
    })
}

/// `text` with only its [`characters`].
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { characters(text).collect() }
}
