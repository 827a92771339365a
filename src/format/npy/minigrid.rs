//! MiniGrid's grids: an object, a colour and a state for each square, or the objects alone.

use std::io::{Cursor, Read};

use engine::grid::{Pos, Size};
use engine::level::{Colour, KeysNeeded, Tile};

use super::files::{Header, MAGIC};
use super::read::{Codes, open_in};
use super::written_out;
use crate::format::source::{Input, Opened};
use crate::format::{Legend, ParseError, Place, RawLevel, Square, say};
use crate::words::quoted;

const WALL: i128 = 2;
const DOOR: i128 = 4;
const KEY: i128 = 5;
const LOCKED: i128 = 2;
const GREY: i128 = 5;

/// By code. What a ball or a box is for depends on the mission.
const OBJECTS: [(&str, Option<Tile>); 11] = [
    ("unseen", None),
    ("empty", Some(Tile::Floor)),
    ("wall", Some(Tile::Wall)),
    ("floor", Some(Tile::Floor)),
    ("door", Some(Tile::Floor)),
    ("key", Some(Tile::Floor)),
    ("ball", None),
    ("box", None),
    ("goal", Some(Tile::Door)),
    ("lava", Some(Tile::Trap)),
    ("agent", Some(Tile::Start)),
];

/// By code. Grey follows, which keymaze does not have.
const COLOURS: [Colour; 5] =
    [Colour::Red, Colour::Green, Colour::Blue, Colour::Purple, Colour::Yellow];

/// Reads a NumPy file, or the same numbers as JSON lists or as lines of text.
pub(crate) fn open(mut input: Input) -> Opened {
    let mut bytes = Vec::new();
    let mut start = input.bytes.by_ref().take(MAGIC.len() as u64);
    start.read_to_end(&mut bytes).map_err(ParseError::unreadable)?;
    let is_array = bytes == MAGIC;
    input.bytes = Box::new(Cursor::new(bytes).chain(input.bytes));
    if !is_array {
        input.bytes = Box::new(Cursor::new(written_out::as_array(&input.text()?)?));
    }
    open_in(Codes::MiniGrid, input)
}

/// Whether the last axis of an array is the object, the colour and the state.
pub(super) fn has_triples(header: &Header) -> bool {
    matches!(header.shape[..], [_, _, 3] | [_, _, _, 3])
}

/// Whether a grid of `size` is walled in with MiniGrid's wall, or is the left wall of its triples.
pub(super) fn resembles(size: Size, number: impl Fn(Pos) -> i128) -> bool {
    let (right, bottom) = (size.width() - 1, size.height() - 1);
    let is_border = |pos: &Pos| pos.x == 0 || pos.y == 0 || pos.x == right || pos.y == bottom;
    let is_wall_triple = |pos: Pos| number(pos) == [WALL, GREY, 0][usize::from(pos.x)];
    let is_object = |pos| (1..OBJECTS.len() as i128).contains(&number(pos));
    size.width() == 3 && size.positions().all(is_wall_triple)
        || size.positions().filter(is_border).all(|pos| number(pos) == WALL)
            && size.positions().all(is_object)
}

/// The level whose squares have these codes: an object, and a colour and a state if they are known.
pub(super) fn level(
    size: Size,
    legend: &Legend,
    codes: impl Fn(Pos) -> (i128, Option<(i128, i128)>),
) -> Result<RawLevel, ParseError> {
    let mut raw = RawLevel::blank(size.width().into(), size.height().into(), Place::NOWHERE)?;
    let (mut doors, mut keys) = (Vec::new(), Vec::new());
    let mut digits = itoa::Buffer::new();
    for pos in size.positions() {
        let (object, look) = codes(pos);
        let symbol = digits.format(object);
        let known = usize::try_from(object).ok().and_then(|code| OBJECTS.get(code));
        let given = legend.given(symbol);
        let Some(square) = given.or(known.and_then(|&(_, tile)| tile).map(Square::of)) else {
            let what = match known {
                Some((name, _)) => format!("MiniGrid's `{name}`, for which keymaze has no tile"),
                None => "none of MiniGrid's objects".to_owned(),
            };
            let message = say(format!("{} at {pos} is {what}; ", quoted(symbol)));
            return Err(ParseError::new(message + legend.ask(&[], &[symbol])));
        };
        raw.draw(pos, square, || Place::NOWHERE);
        let colour = look.map(|(colour, _)| colour);
        match object {
            _ if given.is_some() => {}
            DOOR if look.is_none_or(|(_, state)| state == LOCKED) => doors.push((pos, colour)),
            KEY => keys.push((pos, colour)),
            _ => {}
        }
    }
    draw_locks(&mut raw, &doors, &keys)?;
    // The goal can be entered without them.
    if !keys.is_empty() {
        raw.draft.keys_needed = KeysNeeded::Any(0);
    }
    Ok(raw)
}

/// Squares, each with the code of its colour if that is known.
type Coloured = [(Pos, Option<i128>)];

/// Draws the locked `doors` as gates, and the `keys`.
fn draw_locks(raw: &mut RawLevel, doors: &Coloured, keys: &Coloured) -> Result<(), ParseError> {
    let are_alike = doors.first().is_some_and(|(_, colour)| colour.is_none());
    if are_alike && keys.is_empty() {
        raw.warn("the array has no states, so its doors are read as unlocked, since it has no key");
        return Ok(());
    }
    if are_alike && doors.len() + keys.len() > 2 {
        return Err(ParseError::new(
            "the objects alone do not show which doors are locked, or which key opens each; save \
             all three numbers of each square, as `grid.encode()` gives them",
        ));
    }
    let is_used = |code| doors.iter().chain(keys).any(|&(_, colour)| colour == Some(code));
    let spare = (0..COLOURS.len()).rfind(|&code| !is_used(code as i128));
    let as_gate = doors.iter().map(|square| (square, Colour::gate as fn(Colour) -> Tile));
    for (&(pos, code), tile) in as_gate.chain(keys.iter().map(|square| (square, Colour::key as _)))
    {
        let code = code.filter(|&code| code != GREY).map_or(spare, |code| code.try_into().ok());
        let colour = code.and_then(|code| COLOURS.get(code)).ok_or_else(|| {
            ParseError::new(format!("keymaze has five colours, and none is left for {pos}"))
        })?;
        raw.draw(pos, Square::of(tile(*colour)), || Place::NOWHERE);
    }
    Ok(())
}
