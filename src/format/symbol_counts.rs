//! How often a grid holds each symbol, and what its shape says that the unknown ones mean.

use engine::level::{Level, Mechanic, Mechanics, Tile};

use super::declaring::{FieldForm, piece};
use super::symbols::Symbols;
use super::{Hint, Legend, Message, Square, say};
use crate::words::{grouped, list, quoted, short_list};

/// More kinds of symbol than this are no alphabet.
const MOST_KINDS: usize = 64;
/// The letters that other programs use, the likeliest first.
const START_LETTERS: [&str; 7] = ["P", "@", "A", "p", "a", "I", "M"];
const DOOR_LETTERS: [&str; 10] = ["E", "G", "X", "F", "e", "g", "x", "$", ">", "B"];
const KEY_LETTERS: [&str; 4] = ["C", "c", "+", "$"];

pub(super) struct SymbolCount {
    pub symbol: String,
    count: usize,
    on_border: usize,
    /// What it means as things stand.
    pub square: Option<Square>,
}

pub(crate) struct SymbolCounts<'a> {
    legend: &'a Legend,
    /// The commonest first.
    tallies: Vec<SymbolCount>,
    /// How many squares lie on the border and inside it. A grid without an inside has neither.
    border: usize,
    inside: usize,
}

impl<'a> SymbolCounts<'a> {
    pub fn of((width, height): (usize, usize), legend: &'a Legend, symbols: Symbols) -> Self {
        let mut tallies: Vec<SymbolCount> = Vec::new();
        let mut by_byte = [None; 256];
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
                tally.count += 1;
                tally.on_border +=
                    usize::from(x == 0 || y == 0 || x + 1 == width || y + 1 == height);
            }
        });
        tallies.sort_by_key(|tally| std::cmp::Reverse(tally.count));
        let inside = width.saturating_sub(2) * height.saturating_sub(2);
        let border = if inside == 0 { 0 } else { width * height - inside };
        Self { legend, tallies, border, inside }
    }

    pub(super) fn has(&self, symbol: &str) -> bool {
        self.tallies.iter().any(|tally| tally.symbol == symbol)
    }

    /// The symbols whose meaning the user has not given.
    pub(super) fn unlisted(&self) -> impl Iterator<Item = &SymbolCount> + Clone {
        self.tallies.iter().filter(|tally| self.legend.given(&tally.symbol).is_none())
    }

    fn unknown(&self) -> impl Iterator<Item = &SymbolCount> + Clone {
        self.tallies.iter().filter(|tally| tally.square.is_none())
    }

    fn holds(&self, tile: Tile) -> bool {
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

    fn is_most_of_border(&self, squares: usize) -> bool {
        self.border > 0 && 4 * squares >= 3 * self.border
    }

    /// The meanings that the grid's shape and the usual letters make plain.
    pub(super) fn guess(&self) -> Vec<(&str, Tile)> {
        let mut guess = Vec::new();
        self.guess_walls(&mut guess);
        let is_free = |guess: &[(&str, Tile)], tally: &SymbolCount| {
            guess.iter().all(|(symbol, _)| *symbol != tally.symbol)
        };
        if self.has(" ") && self.legend.given(" ").is_none() {
            guess.insert(0, (" ", Tile::Floor));
        } else if !self.has_plain_floor()
            && let Some(floor) =
                self.unknown().find(|tally| tally.count > 1 && is_free(&guess, tally))
        {
            guess.insert(0, (&floor.symbol, Tile::Floor));
        }
        let mut missing = Vec::new();
        for (tile, letters) in [(Tile::Start, &START_LETTERS[..]), (Tile::Door, &DOOR_LETTERS)] {
            let is_single = |letter: &&&str| {
                self.unlisted().any(|t| t.symbol == **letter && t.count == 1 && is_free(&guess, t))
            };
            match letters.iter().find(is_single) {
                _ if self.holds(tile) => {}
                Some(letter) => guess.push((letter, tile)),
                None => missing.push(tile),
            }
        }
        for tally in self.unknown() {
            let is_key = KEY_LETTERS.contains(&&*tally.symbol) && tally.count <= Level::MAX_KEYS;
            if is_key && is_free(&guess, tally) {
                guess.push((&tally.symbol, Tile::Key));
            }
        }
        // Among 0s and 1s, another digit is no cost.
        let is_foreign = |t: &&SymbolCount| {
            t.square.is_none() || self.has("0") && t.symbol.parse::<u8>().is_ok_and(|n| n > 1)
        };
        let singles =
            self.unlisted().filter(is_foreign).filter(|t| t.count == 1 && is_free(&guess, t));
        let mut singles: Vec<&str> = singles.map(|tally| tally.symbol.as_str()).collect();
        if singles.len() == missing.len() {
            singles.sort_unstable();
            guess.extend(singles.into_iter().zip(missing));
        }
        guess
    }

    fn guess_walls<'s>(&'s self, guess: &mut Vec<(&'s str, Tile)>) {
        let has_walls = self.holds(Tile::Wall);
        let outline =
            self.unknown().filter(|tally| tally.count > 1 && tally.on_border == tally.count);
        if let Some(frame) =
            self.frame().filter(|frame| frame.square.is_none() || frame.may_be_wall())
        {
            guess.push((&frame.symbol, Tile::Wall));
        } else if self.is_most_of_border(outline.clone().map(|tally| tally.count).sum()) {
            guess.extend(outline.map(|tally| (tally.symbol.as_str(), Tile::Wall)));
        } else if !has_walls && self.has("0") && self.unlisted().any(|tally| tally.symbol == "1") {
            guess.push(("1", Tile::Wall));
        } else if !has_walls
            && self.has_plain_floor()
            && let Some(common) = self.unknown().find(|tally| tally.count > 3)
        {
            guess.push((&common.symbol, Tile::Wall));
        }
    }

    /// A legend with the user's entries and the `guess`.
    pub(super) fn hint(&self, guess: &[(&str, Tile)]) -> Hint {
        Hint::legend(self.legend.text_with(guess))
    }

    /// One message for all the symbols that have no meaning, unless there is just one typo.
    /// `form` is how the file would declare mechanics.
    pub fn explain_unknown(&self, form: FieldForm) -> Option<Message> {
        let Some(needed) = self.mechanics_needed() else { return self.explain_foreign() };
        let is_guessed =
            |&(symbol, tile): &(&str, Tile)| piece(symbol).is_some() && tile != Tile::Floor;
        let is_foreign = self.guess().iter().any(is_guessed)
            || self.unknown().any(|tally| piece(&tally.symbol).is_none());
        if is_foreign && let Some(message) = self.explain_foreign() {
            return Some(message + "; for keymaze's own pieces, " + form.offer(needed));
        }
        let names = list(self.unknown().map(|tally| quoted(&tally.symbol)));
        let (what, subject) = match self.unknown().count() {
            1 => ("is not a tile unless its mechanic is declared", "it"),
            _ => ("are not tiles unless their mechanics are declared", "each"),
        };
        let example = self.hint(&[(&self.unknown().next()?.symbol, Tile::Wall)]);
        let otherwise = format!("; or else give {subject} a meaning, as in ");
        Some(say(format!("{names} {what}; ")) + form.offer(needed) + say(otherwise) + example)
    }

    /// The mechanics to declare, if the grid has their letters and may be in keymaze's alphabet.
    fn mechanics_needed(&self) -> Option<Mechanics> {
        let is_door = |tally: &&SymbolCount| tally.square == Some(Square::of(Tile::Door));
        let doors: usize = self.tallies.iter().filter(is_door).map(|tally| tally.count).sum();
        let pieces = self.unknown().filter_map(|tally| piece(&tally.symbol));
        let drawn: Mechanics = pieces.filter_map(Mechanic::of).collect();
        let has_ends = doors > 0 && self.holds(Tile::Start);
        if drawn.is_empty() || !has_ends && !self.guess().is_empty() {
            return None;
        }
        let needed = drawn.union(self.legend.mechanics());
        Some(if doors > 1 { needed.with(Mechanic::Exits) } else { needed })
    }

    /// The message for symbols that are of another alphabet.
    fn explain_foreign(&self) -> Option<Message> {
        let guess = self.guess();
        let is_guessed =
            |tally: &&SymbolCount| guess.iter().any(|(symbol, _)| *symbol == tally.symbol);
        let unknown: Vec<_> = self.unknown().collect();
        let is_usual = |symbol| START_LETTERS.contains(&symbol) || DOOR_LETTERS.contains(&symbol);
        match unknown[..] {
            [] => return None,
            [one] if one.count == 1 && !(is_guessed(&one) && is_usual(&one.symbol)) => return None,
            _ => {}
        }
        let names =
            |tallies: &[&SymbolCount]| short_list(tallies.iter().map(|t| quoted(&t.symbol)), 16);
        let verb = if unknown.len() == 1 { "is not a tile" } else { "are not tiles" };
        let counts = self.tallies.iter().map(|tally| {
            let symbol =
                if tally.symbol.trim().is_empty() { "blank".into() } else { quoted(&tally.symbol) };
            format!("{} {symbol}", grouped(tally.count as u64))
        });
        let message =
            say(format!("{} {verb} (the grid holds {}); ", names(&unknown), list(counts)));
        if self.has("w") && self.tallies.iter().all(|tally| "w.A+gxt123 ".contains(&tally.symbol)) {
            return Some(message + "for a GVGAI level, pass " + Hint::Format("gvgai"));
        }
        let open: Vec<_> = unknown.into_iter().filter(|tally| !is_guessed(tally)).collect();
        let Some(first) = open.first() else {
            let is_walled_with_ones = self.frame().is_some_and(|frame| frame.symbol == "1");
            let may_swap = self.has("0") && self.has("1") && !is_walled_with_ones;
            let swap = if may_swap { ", or the same with 0 and 1 swapped" } else { "" };
            return Some(message + "going by its shape, pass " + self.hint(&guess) + swap);
        };
        if guess.iter().all(|&(symbol, _)| symbol == " ") {
            let example = self.hint(&[(&first.symbol, Tile::Wall)]);
            return Some(message + "fix the grid, or give each a meaning, as in " + example);
        }
        let rest = format!(
            " with an entry added for {}, such as `{}=trap`",
            names(&open),
            quoted(&first.symbol).trim_matches('`')
        );
        Some(message + "going by its shape, pass " + self.hint(&guess) + say(rest))
    }
}

impl SymbolCount {
    /// Whether it is floor here, and what many files draw their walls with.
    pub(super) fn may_be_wall(&self) -> bool {
        matches!(self.symbol.as_bytes(), [b'*' | b'1'..=b'9'])
            && self.square.is_some_and(|square| square.tile == Tile::Floor)
    }
}
