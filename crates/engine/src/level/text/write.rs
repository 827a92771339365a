//! Writing level text. A batch spends much of its time here, so it appends bytes directly.

use std::fmt;

use crate::grid::Pos;
use crate::level::{ChaserSpeed, ClosedDoor, Cost, Draft, KeysNeeded, Level, Route, Tile};

/// The most characters of a `costs` or `route` value on one line.
const WRAP: usize = 80;

/// What a file records of a solvable level. Readers work it out afresh.
#[derive(Debug, Clone, Copy)]
pub struct Rating<'a> {
    /// The shortest route, whose length is the level's par.
    pub route: &'a Route,
    /// 0 to 100, in whole tenths.
    pub difficulty: f64,
    /// Its trickiness, if that was measured. Level text leaves it out.
    pub trickiness: Option<f64>,
}

/// Appends the level's fields and rows, each ending in a line feed.
pub fn write(out: &mut Vec<u8>, level: &Level, rating: Option<Rating>) {
    let draft = &level.draft;
    write_fields(out, level, rating);
    let width = usize::from(draft.size.width());
    let first = out.len();
    out.resize(first + draft.tiles.len() + usize::from(draft.size.height()), b'\n');
    let lines = &mut out[first..];
    for (line, tiles) in lines.chunks_exact_mut(width + 1).zip(draft.tiles.chunks_exact(width)) {
        for (symbol, tile) in line.iter_mut().zip(tiles) {
            *symbol = tile.symbol() as u8;
        }
    }
    for (line, costs) in lines.chunks_exact_mut(width + 1).zip(draft.costs.chunks_exact(width)) {
        for (symbol, &cost) in line.iter_mut().zip(costs) {
            *symbol = with_cost(*symbol, cost);
        }
    }
}

/// A digit for floor that costs 2 to 9, and otherwise the tile's `symbol`.
#[inline]
fn with_cost(symbol: u8, cost: Cost) -> u8 {
    let is_digit = (symbol == Tile::Floor.symbol() as u8) & (2..=9).contains(&cost.get());
    if is_digit { b'0' | cost.get() as u8 } else { symbol }
}

/// Like [`write()`], with the ASCII `symbol` of each square given.
pub(super) fn write_drawn(
    out: &mut Vec<u8>,
    draft: &Draft,
    rating: Option<Rating>,
    symbol: impl Fn(Pos) -> char,
) {
    write_header(out, draft, rating, |pos| symbol(pos).is_ascii_digit());
    for y in 0..draft.size.height() {
        out.extend((0..draft.size.width()).map(|x| symbol(Pos::new(x, y)) as u8));
        out.push(b'\n');
    }
}

/// Appends the lines that stand above the level's grid.
pub fn write_fields(out: &mut Vec<u8>, level: &Level, rating: Option<Rating>) {
    let draft = &level.draft;
    let is_hidden = |(&tile, &cost): (&Tile, &Cost)| {
        (cost != Cost::ONE) & ((tile != Tile::Floor) | (cost.get() > 9))
    };
    if draft.tiles.iter().zip(&draft.costs).fold(false, |any, square| any | is_hidden(square)) {
        write_header(out, draft, rating, |pos| level.symbol(pos).is_ascii_digit());
    } else {
        write_lines(out, draft, rating, &|_| {});
    }
}

/// Like [`write_fields`], above a grid that shows the cost of the squares where `shows_cost`.
pub fn write_header(
    out: &mut Vec<u8>,
    draft: &Draft,
    rating: Option<Rating>,
    shows_cost: impl Fn(Pos) -> bool,
) {
    write_lines(out, draft, rating, &|out| write_hidden_costs(out, draft, &shows_cost));
}

fn write_lines(
    out: &mut Vec<u8>,
    draft: &Draft,
    rating: Option<Rating>,
    write_costs: &dyn Fn(&mut Vec<u8>),
) {
    let labels = &draft.labels;
    for comment in labels.comments() {
        out.extend_from_slice(comment.as_bytes());
        out.push(b'\n');
    }
    if let Some(name) = &labels.name {
        field(out, "name", name.as_str().bytes());
    }
    if let Some(index) = labels.index {
        field(out, "index", itoa::Buffer::new().format(index).bytes());
    }
    if let Some(algorithm) = &labels.algorithm {
        field(out, "algorithm", algorithm.as_str().bytes());
    }
    if draft.closed_door != ClosedDoor::default() {
        field(out, "closed-door", draft.closed_door.name().bytes());
    }
    if !draft.mechanics.is_empty() {
        field(out, "mechanics", draft.mechanics.to_string().bytes());
    }
    if draft.keys_needed != KeysNeeded::default() {
        field(out, "keys-needed", draft.keys_needed.to_string().bytes());
    }
    if draft.chaser_speed != ChaserSpeed::default() {
        field(out, "chaser-speed", draft.chaser_speed.name().bytes());
    }
    write_costs(out);
    for (name, value) in labels.fields() {
        field(out, name, value.bytes());
    }
    if let Some(Rating { route, difficulty, .. }) = rating {
        let mut digits = itoa::Buffer::new();
        field(out, "steps", digits.format(route.moves().len()).bytes());
        let tenths = (difficulty * 10.0 + 0.5) as u32;
        let fraction = [b'.', b'0' + (tenths % 10) as u8];
        field(out, "difficulty", digits.format(tenths / 10).bytes().chain(fraction));
        for moves in route.moves().chunks(WRAP) {
            field(out, "route", moves.iter().map(|action| action.letter() as u8));
        }
    }
}

/// Lists the costs that the grid cannot show.
fn write_hidden_costs(out: &mut Vec<u8>, draft: &Draft, shows_cost: &dyn Fn(Pos) -> bool) {
    let mut line = String::new();
    for (pos, &cost) in draft.size.positions().zip(&draft.costs) {
        if cost == Cost::ONE || shows_cost(pos) {
            continue;
        }
        let entry = format!("{pos}={cost} ");
        if line.len() + entry.len() > WRAP {
            field(out, "costs", std::mem::take(&mut line).trim_end().bytes());
        }
        line += &entry;
    }
    if !line.is_empty() {
        field(out, "costs", line.trim_end().bytes());
    }
}

#[inline]
fn field(out: &mut Vec<u8>, name: &str, value: impl Iterator<Item = u8>) {
    out.extend_from_slice(name.as_bytes());
    out.extend_from_slice(b": ");
    out.extend(value);
    out.push(b'\n');
}

impl Draft {
    /// The character that level text shows at `pos`: a digit for floor that costs 2 to 9.
    #[inline]
    pub fn symbol(&self, pos: Pos) -> char {
        with_cost(self.tile(pos).symbol() as u8, self.cost(pos)).into()
    }

    /// The rows of its text.
    pub fn rows(&self) -> impl Iterator<Item = String> {
        let width = usize::from(self.size.width());
        self.tiles.chunks_exact(width).zip((0..).step_by(width)).map(|(tiles, first)| {
            let mut row = Vec::from_iter(tiles.iter().map(|tile| tile.symbol() as u8));
            for (symbol, &cost) in row.iter_mut().zip(self.costs.iter().skip(first)) {
                *symbol = with_cost(*symbol, cost);
            }
            String::from_utf8(row).expect("symbols are ASCII")
        })
    }

    /// The costs that those do not show.
    pub fn hidden_costs(&self) -> impl Iterator<Item = (Pos, Cost)> {
        let costs = self.size.positions().zip(self.costs.iter().copied());
        costs.filter(|&(pos, cost)| cost != Cost::ONE && !self.symbol(pos).is_ascii_digit())
    }
}

impl Level {
    /// The character that level text shows at `pos`.
    #[inline]
    pub fn symbol(&self, pos: Pos) -> char {
        self.draft.symbol(pos)
    }
}

/// The level's text, which parses back as the same level.
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = Vec::new();
        write(&mut text, self, None);
        f.write_str(&String::from_utf8_lossy(&text))
    }
}
