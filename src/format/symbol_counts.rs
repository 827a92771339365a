//! How often a grid holds each symbol, and the message about those that have no meaning.

use std::cmp::Reverse;

use engine::grid::{Pos, Size};
use engine::level::{Mechanic, Mechanics, Tile};

use super::declaring::{FieldForm, piece};
use super::guess::is_usual_end;
use super::symbols::Symbols;
use super::{Hint, Legend, Message, Square, say};
use crate::words::{grouped, list, quoted, short_list};

/// More kinds of symbol than this are no alphabet.
const MOST_KINDS: usize = 64;

pub(super) struct SymbolCount {
    pub symbol: String,
    pub count: usize,
    pub on_border: usize,
    /// What it means as things stand.
    pub square: Option<Square>,
}

pub(crate) struct SymbolCounts<'a> {
    pub(super) legend: &'a Legend,
    /// The commonest first.
    pub(super) tallies: Vec<SymbolCount>,
    /// Unless it is past the limit.
    pub(super) size: Option<Size>,
    /// Which of the tallies each square has.
    squares: Vec<u8>,
    /// How many squares lie on the border and inside it. A grid without an inside has neither.
    pub(super) border: usize,
    inside: usize,
}

impl<'a> SymbolCounts<'a> {
    pub fn of((width, height): (usize, usize), legend: &'a Legend, symbols: Symbols) -> Self {
        let mut tallies: Vec<SymbolCount> = Vec::new();
        let mut by_byte = [None; 256];
        let size = Size::new(width, height).ok();
        let mut squares = vec![u8::MAX; size.map_or(0, |size| size.squares())];
        symbols(&mut |x, y, symbol| {
            let byte = if let &[byte] = symbol.as_bytes() { Some(usize::from(byte)) } else { None };
            let known = match byte {
                Some(byte) => by_byte[byte],
                None => tallies.iter().position(|tally| tally.symbol == symbol),
            };
            let place = known.unwrap_or(tallies.len());
            if known.is_none() && place < MOST_KINDS {
                let is_blank = symbol.trim().is_empty();
                let otherwise = if is_blank { Some(Square::FLOOR) } else { legend.named(symbol) };
                let square = legend.cell(symbol).or(otherwise);
                tallies.push(SymbolCount {
                    symbol: symbol.to_owned(),
                    count: 0,
                    on_border: 0,
                    square,
                });
                if let Some(byte) = byte {
                    by_byte[byte] = Some(place);
                }
            }
            if let Some(tally) = tallies.get_mut(place) {
                if let Some(square) = squares.get_mut(y * width + x) {
                    *square = place as u8;
                }
                tally.count += 1;
                tally.on_border +=
                    usize::from(x == 0 || y == 0 || x + 1 == width || y + 1 == height);
            }
        });
        let mut order = Vec::from_iter(0..tallies.len());
        order.sort_by_key(|&place| Reverse(tallies[place].count));
        tallies.sort_by_key(|tally| Reverse(tally.count));
        let mut sorted = [u8::MAX; 256];
        (0..).zip(order).for_each(|(new, old)| sorted[old] = new);
        squares.iter_mut().for_each(|square| *square = sorted[usize::from(*square)]);
        let inside = width.saturating_sub(2) * height.saturating_sub(2);
        let border = if inside == 0 { 0 } else { width * height - inside };
        Self { legend, tallies, size, squares, border, inside }
    }

    /// The symbol of a square, unless its row is too short.
    pub(super) fn at(&self, pos: Pos) -> Option<&SymbolCount> {
        self.tallies.get(usize::from(self.squares[self.size?.index(pos)]))
    }

    pub(super) fn has(&self, symbol: &str) -> bool {
        self.tallies.iter().any(|tally| tally.symbol == symbol)
    }

    /// The symbols whose meaning the user has not given.
    pub(super) fn unlisted(&self) -> impl Iterator<Item = &SymbolCount> + Clone {
        self.tallies.iter().filter(|tally| self.legend.given(&tally.symbol).is_none())
    }

    pub(super) fn unknown(&self) -> impl Iterator<Item = &SymbolCount> + Clone {
        self.tallies.iter().filter(|tally| tally.square.is_none())
    }

    pub(super) fn holds(&self, tile: Tile) -> bool {
        self.tallies.iter().any(|tally| tally.square.is_some_and(|square| square.tile == tile))
    }

    /// Whether some symbol is floor and could be nothing else.
    pub(super) fn has_plain_floor(&self) -> bool {
        let is_plain = |tally: &SymbolCount| {
            !tally.may_be_wall() || self.legend.given(&tally.symbol).is_some()
        };
        self.tallies.iter().any(|tally| tally.square == Some(Square::FLOOR) && is_plain(tally))
    }

    /// The symbol that runs round the grid as a wall does, and does not fill it as floor does.
    pub(super) fn frame(&self) -> Option<&SymbolCount> {
        self.unlisted().find(|tally| {
            let fills = self.inside > 3 && 4 * (tally.count - tally.on_border) >= 3 * self.inside;
            self.is_most_of_border(tally.on_border) && !fills
        })
    }

    pub(super) fn is_most_of_border(&self, squares: usize) -> bool {
        self.border > 0 && 4 * squares >= 3 * self.border
    }

    /// A legend with the user's entries and the `guess`.
    pub(super) fn hint(&self, guess: &[(&str, Tile)]) -> Hint {
        Hint::legend(self.legend.text_with(guess))
    }

    /// One message for all the symbols that have no meaning, unless there is just one typo.
    /// `form` is how the file would declare mechanics.
    pub fn explain_unknown(&self, form: FieldForm) -> Option<Message> {
        let Some(needed) = self.mechanics_needed() else { return self.explain_foreign() };
        let guess = self.guess();
        let is_route = |&(symbol, _): &(&str, Tile)| symbol == "^";
        let is_guessed =
            |&(symbol, tile): &(&str, Tile)| piece(symbol).is_some() && tile != Tile::Floor;
        let is_foreign = guess.iter().any(|entry| is_guessed(entry) || is_route(entry))
            || self.unknown().any(|tally| piece(&tally.symbol).is_none());
        if is_foreign && let Some(message) = self.explain_foreign() {
            return Some(message + "; for keymaze's own pieces, " + form.offer(needed));
        }
        let names = list(self.unknown().map(|tally| quoted(&tally.symbol)));
        let what = match self.unknown().count() {
            1 => "is not a tile unless its mechanic is declared",
            _ => "are not tiles unless their mechanics are declared",
        };
        let open = Vec::from_iter(self.unknown().map(|tally| &*tally.symbol));
        Some(
            say(format!("{names} {what}; "))
                + form.offer(needed)
                + "; or else "
                + self.legend.ask(&[], &open),
        )
    }

    /// The mechanics to declare, if the grid has their letters and may be in keymaze's alphabet.
    fn mechanics_needed(&self) -> Option<Mechanics> {
        let is_door = |tally: &&SymbolCount| tally.square == Some(Square::of(Tile::Door));
        let doors: usize = self.tallies.iter().filter(is_door).map(|tally| tally.count).sum();
        let pieces = self.unknown().filter_map(|tally| piece(&tally.symbol));
        let drawn: Mechanics = pieces.filter_map(Mechanic::of).collect();
        let has_ends = doors > 0 && self.holds(Tile::Start);
        if drawn.is_empty()
            || !has_ends
                && (!self.guess().is_empty()
                    || self.unknown().any(|it| piece(&it.symbol).is_none()))
        {
            return None;
        }
        let needed = drawn.union(self.legend.mechanics());
        Some(if doors > 1 { needed.with(Mechanic::Exits) } else { needed })
    }

    /// The message for symbols that are of another alphabet.
    fn explain_foreign(&self) -> Option<Message> {
        let unknown: Vec<_> = self.unknown().collect();
        let is_end = |one: &SymbolCount| {
            is_usual_end(&one.symbol) && one.meaning_in(&self.guess()).is_some()
        };
        let verb = match unknown[..] {
            [] => return None,
            [one] if one.count == 1 && !is_end(one) => return None,
            [_] => "is not a tile",
            _ => "are not tiles",
        };
        let names = short_list(unknown.iter().map(|tally| quoted(&tally.symbol)), 16);
        Some(say(format!("{names} {verb} ({}); ", self.contents())) + self.advice())
    }

    /// Each symbol with its count.
    pub(super) fn contents(&self) -> String {
        let counts = self.tallies.iter().map(|tally| {
            let symbol =
                if tally.symbol.trim().is_empty() { "blank".into() } else { quoted(&tally.symbol) };
            format!("{} {symbol}", grouped(tally.count as u64))
        });
        format!("the grid holds {}", list(counts))
    }

    /// The legend that there is evidence for, which asks about the other symbols.
    pub(super) fn advice(&self) -> Message {
        if self.has("w") && self.has("A") && self.is_drawn_with("w.A+gxt123 ") {
            return say("for a GVGAI level, pass ") + Hint::Format("gvgai");
        }
        let is_sokoban = self.has("#") && self.has(" ") && self.has("$") && self.has(".");
        if is_sokoban && self.is_drawn_with("#@$.*+ ") {
            return say("this seems to be Sokoban, and keymaze has no boxes to push; if not, ")
                + self.legend.ask(&[], &Vec::from_iter(self.unknown().map(|it| &*it.symbol)));
        }
        let guess = self.guess();
        let open = self.foreign().filter(|tally| tally.meaning_in(&guess).is_none());
        let open = Vec::from_iter(open.map(|tally| &*tally.symbol));
        if !open.is_empty() {
            return self.legend.ask(&guess, &open);
        }
        let is_unusual = |&&(symbol, tile): &&(&str, Tile)| {
            matches!(tile, Tile::Start | Tile::Door) && !is_usual_end(symbol)
        };
        let may_swap = guess.iter().filter(is_unusual).count() == 2;
        let swap = if may_swap { ", or the same with the start and the door swapped" } else { "" };
        let evidence =
            if self.is_frozen_lake() { "for a FrozenLake map" } else { "going by its shape" };
        say(evidence) + ", pass " + self.hint(&guess) + swap
    }
}

impl SymbolCount {
    /// Whether it is floor here, and what many files draw their walls with.
    pub(super) fn may_be_wall(&self) -> bool {
        matches!(self.symbol.as_bytes(), [b'*' | b'1'..=b'9'])
            && self.square.is_some_and(|square| square.tile == Tile::Floor)
    }
}
