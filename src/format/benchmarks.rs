//! Other projects' levels: GVGAI, mazelib and the Moving AI maps. Each is mostly an alphabet.

use engine::grid::Pos;
use engine::level::Tile;

use super::source::{Input, Opened, single};
use super::{Legend, ParseError, Place, RawLevel, ReadOptions, text};
use crate::words::{counted, quoted};

/// The Zelda and labyrinth games.
pub(super) fn open_gvgai(input: Input) -> Opened {
    use Tile::*;
    let tiles = [(". ", Floor), ("w", Wall), ("t", Trap), ("123", Enemy)];
    let things = [("A", Start), ("+", Key), ("gx", Door)];
    text::open_in(Legend::of(&[&tiles[..], &things].concat()).with(&input.options.legend), input)
}

pub(super) fn open_mazelib(input: Input) -> Opened {
    use Tile::*;
    let legend = Legend::of(&[(" *+", Floor), ("#", Wall), ("S", Start), ("E", Door)]);
    text::open_in(legend.with(&input.options.legend), input)
}

pub(super) fn open_movingai(mut input: Input) -> Opened {
    single(read_movingai(&input.text()?, input.options)?)
}

/// A `.map`: the lines `type`, `height`, `width` and `map`, then the rows. It has no start or door.
fn read_movingai(text: &str, options: &ReadOptions) -> Result<RawLevel, ParseError> {
    let legend = Legend::of(&[(".GS", Tile::Floor), ("@OTW", Tile::Wall)]).with(&options.legend);
    let place = |part: &str| Place::START.within(text, part);
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let (mut width, mut height) = (None, None);
    for line in lines.by_ref().take_while(|&line| line != "map") {
        match line.split_once(char::is_whitespace).map(|(name, n)| (name, n.trim().parse())) {
            Some(("type", _)) => {}
            Some(("width", Ok(number))) => width = Some(number),
            Some(("height", Ok(number))) => height = Some(number),
            _ => return Err(place(line).error(format!("{} is not {HEADER}", quoted(line)))),
        }
    }
    let sides = width.zip(height);
    let (width, height) =
        sides.ok_or_else(|| Place::START.error(format!("no size is in {HEADER}")))?;
    let rows: Vec<&str> = lines.collect();
    if let Some(row) = rows.iter().find(|row| row.chars().count() != width) {
        let found = counted(row.chars().count(), "tile");
        let message = format!("this row has {found} and the header says {width}; make them agree");
        return Err(place(row).error(message));
    }
    if rows.len() != height {
        let found = counted(rows.len(), "row");
        let message = format!("the map has {found} and the header says {height}; make them agree");
        return Err(Place::START.error(message));
    }
    let mut raw = RawLevel::blank(width, height, Place::NOWHERE)?;
    for (y, row) in (0..).zip(rows) {
        for (x, symbol) in (0..).zip(row.matches(|_| true)) {
            let square =
                legend.cell(symbol).ok_or_else(|| place(symbol).error(legend.unknown(symbol)))?;
            raw.draw(Pos::new(x, y), square, || place(symbol));
        }
    }
    Ok(raw)
}

const HEADER: &str =
    "a Moving AI header; write the lines `type octile`, `height H`, `width W`, `map`";
