//! Alphabets: which symbol stands for which square.

use std::borrow::Cow;
use std::str::FromStr;
use std::sync::LazyLock;

use engine::grid::Pos;
use engine::level::text::normalized;
use engine::level::{Colour, Cost, Draft, Mechanic, Mechanics, Tile};

use super::declaring::piece;
use super::spacing::plain;
use super::{Hint, Message, ParseError, Place, say};
use crate::words::{nearest, printable, quoted};

/// What one symbol stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Square {
    pub tile: Tile,
    pub cost: Cost,
}

impl Square {
    pub const FLOOR: Self = Self::of(Tile::Floor);

    pub const fn of(tile: Tile) -> Self {
        Self { tile, cost: Cost::ONE }
    }

    pub const fn costing(cost: Cost) -> Self {
        Self { tile: Tile::Floor, cost }
    }

    pub fn at(draft: &Draft, pos: Pos) -> Self {
        Self { tile: draft.tile(pos), cost: draft.cost(pos) }
    }

    /// What a legend calls it: `wall`, `red-key`, or a cost.
    pub fn word(self) -> String {
        match self.cost {
            Cost::ONE => self.tile.facts().name.replace(' ', "-"),
            cost => cost.to_string(),
        }
    }

    /// The square that a word such as `wall`, `Red Key` or `exit` names.
    pub fn named(word: &str) -> Option<Self> {
        Tile::named(&normalized(word)).map(Self::of)
    }
}

/// An alphabet. A symbol is one character, or a whole cell or tile id in formats that have those.
///
/// The default is keymaze's own. Parse entries such as `X=wall,@=start` to lay them over it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Legend {
    /// By byte, for speed. Only ASCII is filled in.
    bytes: [Option<Square>; 256],
    /// What the user gave, in order.
    entries: Vec<(String, Square)>,
    /// Whether a number is the code of a tile, as opposed to a cost.
    numbers_are_codes: bool,
    /// The mechanics whose letters and names are tiles.
    mechanics: Mechanics,
}

pub(super) static STANDARD: LazyLock<Legend> = LazyLock::new(|| {
    let mut legend = Legend::of(&[("*", Tile::Floor)]);
    let plain = || Tile::ALL.into_iter().filter(|&tile| Mechanic::of(tile).is_none());
    for tile in plain() {
        legend.bytes[tile.symbol() as usize] = Some(Square::of(tile));
    }
    for tile in plain() {
        legend.bytes[tile.symbol().to_ascii_lowercase() as usize].get_or_insert(Square::of(tile));
    }
    for digit in 1..=9 {
        legend.bytes[usize::from(b'0' + digit)] = Cost::new(digit.into()).map(Square::costing);
    }
    legend
});

/// The standard alphabet with the letters of every mechanic.
pub(super) static FULL: LazyLock<Legend> =
    LazyLock::new(|| STANDARD.declaring(Mechanics::ALL).into_owned());

impl Default for Legend {
    fn default() -> Self {
        STANDARD.clone()
    }
}

impl Legend {
    /// An alphabet of only these ASCII characters, each group standing for one tile.
    pub(crate) fn of(groups: &[(&str, Tile)]) -> Self {
        let mut bytes = [None; 256];
        for &(symbols, tile) in groups {
            for byte in symbols.bytes() {
                bytes[usize::from(byte)] = Some(Square::of(tile));
            }
        }
        Self { bytes, entries: Vec::new(), numbers_are_codes: false, mechanics: Mechanics::NONE }
    }

    /// The alphabet of arrays, in which each tile is its code.
    pub(crate) fn of_codes() -> Self {
        let mut legend = Self { numbers_are_codes: true, ..Self::of(&[]) };
        for (digit, tile) in (b'0'..=b'9').zip(Tile::ALL) {
            legend.bytes[usize::from(digit)] = Some(Square::of(tile));
        }
        legend
    }

    /// This alphabet, in which `symbol` is `tile` unless the user has said otherwise.
    pub(crate) fn with_default(mut self, symbol: u8, tile: Tile) -> Self {
        if self.given(char::from(symbol).encode_utf8(&mut [0; 4])).is_none() {
            self.bytes[usize::from(symbol)] = Some(Square::of(tile));
        }
        self
    }

    /// This alphabet with the letters of `mechanics` too, where they mean nothing else.
    pub(crate) fn declaring(&self, mechanics: Mechanics) -> Cow<'_, Self> {
        if mechanics.without(self.mechanics).is_empty() {
            return Cow::Borrowed(self);
        }
        let mut legend = Self { mechanics: self.mechanics.union(mechanics), ..self.clone() };
        for tile in Tile::ALL {
            if Mechanic::of(tile).is_some_and(|mechanic| mechanics.has(mechanic)) {
                legend.bytes[tile.symbol() as usize].get_or_insert(Square::of(tile));
            }
        }
        Cow::Owned(legend)
    }

    /// The mechanics that have been declared.
    pub(crate) fn mechanics(&self) -> Mechanics {
        self.mechanics
    }

    /// Whether `tile` is of the plain game or of a declared mechanic.
    pub(crate) fn allows(&self, tile: Tile) -> bool {
        Mechanic::of(tile).is_none_or(|mechanic| self.mechanics.has(mechanic))
    }

    /// Like [`Square::named`], among the tiles that it [allows](Self::allows).
    pub(crate) fn named(&self, word: &str) -> Option<Square> {
        Square::named(word).filter(|square| self.allows(square.tile))
    }

    /// The text of a legend that has the user's entries and then these.
    pub(crate) fn text_with(&self, more: &[(&str, Tile)]) -> String {
        let given = self.entries.iter().map(|(symbol, square)| entry(symbol, &square.word()));
        let more = more.iter().map(|&(symbol, tile)| entry(symbol, &Square::of(tile).word()));
        Vec::from_iter(given.chain(more)).join(",")
    }

    /// The end of a message that asks what the `open` symbols mean, beside those that are `known`.
    pub(crate) fn ask(&self, known: &[(&str, Tile)], open: &[impl AsRef<str>]) -> Message {
        const MOST_ASKED: usize = 16;
        let known = Some(self.text_with(known)).filter(|known| !known.is_empty());
        let asked = open.iter().take(MOST_ASKED).map(|symbol| entry(symbol.as_ref(), "?"));
        let each = if open.len() == 1 { "the" } else { "each" };
        say("pass ")
            + Hint::legend(Vec::from_iter(known.into_iter().chain(asked)).join(","))
            + say(format!(
                " with a meaning for {each} `?`, such as floor, wall, start, door, key or trap"
            ))
    }

    /// This alphabet with the entries of `other` laid over it.
    pub(crate) fn with(mut self, other: &Self) -> Self {
        for (symbol, square) in &other.entries {
            self.insert(symbol, *square);
        }
        self.declaring(other.mechanics).into_owned()
    }

    /// Whether the user gave no symbol a meaning.
    pub(crate) fn is_standard(&self) -> bool {
        self.entries.is_empty()
    }

    /// Whether it is keymaze's own, and not another program's.
    pub(crate) fn is_built_in(&self) -> bool {
        *self == *STANDARD.declaring(self.mechanics)
    }

    /// The symbol to write for `square`: the user's first that `fits`, or else the standard one.
    pub(crate) fn symbol(&self, square: Square, fits: impl Fn(&str) -> bool) -> Option<String> {
        let given = self.entries.iter().find(|(symbol, means)| *means == square && fits(symbol));
        if let Some((symbol, _)) = given {
            return Some(symbol.clone());
        }
        let standard = match square.cost {
            Cost::ONE => square.tile.symbol().to_string(),
            cost => cost.to_string(),
        };
        // A writer declares the mechanics that it draws.
        let meaning = self.cell(&standard).or_else(|| piece(&standard).map(Square::of));
        let still_means_it = fits(&standard) && meaning == Some(square);
        if still_means_it { Some(standard) } else { None }
    }

    /// What the user said that `symbol` means.
    pub(crate) fn given(&self, symbol: &str) -> Option<Square> {
        self.entries.iter().find(|(given, _)| given == symbol).map(|&(_, square)| square)
    }

    /// Whether `c` is floor that can be seen, and neither a route nor the lowest of some costs.
    pub(crate) fn is_dot(&self, c: char) -> bool {
        let is_floor = self.char(c) == Some(Square::FLOOR);
        is_floor && !matches!(c, ' ' | '*') && (c != '1' || self.given("1").is_some())
    }

    #[inline]
    pub(crate) fn byte(&self, byte: u8) -> Option<Square> {
        self.bytes[usize::from(byte)]
    }

    pub(crate) fn char(&self, c: char) -> Option<Square> {
        if c.is_ascii() { self.byte(c as u8) } else { self.given(c.encode_utf8(&mut [0; 4])) }
    }

    /// The meaning of a whole cell: a symbol, or a number that is a cost.
    pub(crate) fn cell(&self, cell: &str) -> Option<Square> {
        match cell.as_bytes() {
            &[byte] => self.byte(byte),
            _ if !cell.is_ascii() => {
                self.given(cell).or_else(|| self.char(plain(cell).parse().ok()?))
            }
            _ if self.numbers_are_codes => self
                .given(cell)
                .or_else(|| Tile::ALL.get(cell.parse::<usize>().ok()?).copied().map(Square::of)),
            _ => self.given(cell).or_else(|| cell.parse::<Cost>().ok().map(Square::costing)),
        }
    }

    /// The message for a `symbol` that has no meaning.
    pub(crate) fn unknown(&self, symbol: &str) -> Message {
        let ask = self.ask(&[], &[symbol]);
        let fix = match symbol {
            "w" => say("for a GVGAI level pass ") + Hint::Format("gvgai") + ", or else " + ask,
            "?" => say("it belongs in a template; here draw a tile such as `.`"),
            "…" => say("an editor has joined three dots into one character, so type `...` again"),
            "," => say("for cells with commas between them, pass ") + Hint::Format("csv"),
            _ if self.bytes != STANDARD.declaring(self.mechanics).bytes
                || symbol.chars().count() > 1 =>
            {
                say("fix it, or ") + ask
            }
            _ => {
                let symbols = self.standard_symbols();
                say(format!("draw with {symbols}, or ")) + ask
            }
        };
        say(format!("{} is not a tile; ", quoted(symbol))) + fix
    }

    /// `. # ^ E S D K 1-9 rgbyp RGBYP`, with the letters of the declared mechanics.
    fn standard_symbols(&self) -> String {
        let mut symbols = String::new();
        for tile in Tile::ALL {
            if tile.facts().colour.is_none() && self.allows(tile) {
                symbols.extend([tile.symbol(), ' ']);
            }
        }
        let coloured =
            |tile: fn(Colour) -> Tile| String::from_iter(Colour::ALL.map(|c| tile(c).symbol()));
        format!("{symbols}1-9 {} {}", coloured(Colour::key), coloured(Colour::gate))
    }

    fn insert(&mut self, symbol: &str, square: Square) {
        if let &[byte] = symbol.as_bytes() {
            self.bytes[usize::from(byte)] = Some(square);
        }
        self.entries.push((symbol.to_owned(), square));
    }

    /// Takes the first `SYMBOL=MEANING` off `entries`, and returns the rest.
    fn read_entry<'a>(&mut self, entries: &'a str) -> Result<&'a str, String> {
        // The symbol comes first, and may itself be `=`, `:` or `,`.
        let first = entries.chars().next().map_or(0, char::len_utf8);
        let sign = entries[first..].find(['=', ':', ',']).map(|sign| first + sign);
        let Some(sign) = sign.filter(|&sign| !entries[sign..].starts_with(',')) else {
            return Err(format!(
                "{} is not SYMBOL=MEANING; write one like X=wall",
                quoted(entries)
            ));
        };
        let after = &entries[sign + 1..];
        let (meaning, rest) = after.split_once([',', ';']).unwrap_or((after, ""));
        let symbol = match unquoted(&entries[..sign]) {
            "" | "space" => " ",
            "comma" => ",",
            symbol => symbol,
        };
        // An emoji is the same symbol with and without its variation selector.
        let bare = plain(symbol);
        let symbol = if bare.chars().count() == 1 { &bare } else { symbol };
        let meaning = unquoted(meaning);
        // In `>=arrow` the symbol shows the direction.
        let square = match piece(symbol) {
            Some(tile) if normalized(meaning) == tile.kind().name() => Square::of(tile),
            _ => read_meaning(meaning)?,
        };
        if self.given(symbol).is_some_and(|earlier| earlier != square) {
            return Err(format!("{} has two meanings; keep one", quoted(symbol)));
        }
        self.insert(symbol, square);
        Ok(rest)
    }
}

/// Whether `c` is a tile in lower case, which may be typed and which keymaze never writes.
pub(super) fn is_lower_case_alias(c: char) -> bool {
    c.is_ascii_lowercase() && STANDARD.char(c).is_some_and(|square| square.tile.symbol() != c)
}

fn entry(symbol: &str, meaning: &str) -> String {
    match symbol {
        " " => format!("space={meaning}"),
        "," => format!("comma={meaning}"),
        _ => format!("{}={meaning}", printable(symbol)),
    }
}

fn unquoted(text: &str) -> &str {
    let text = text.trim();
    let within = |mark| text.strip_prefix(mark)?.strip_suffix(mark);
    within('"').or_else(|| within('\'')).unwrap_or(text)
}

fn read_meaning(word: &str) -> Result<Square, String> {
    let number = word.trim_start_matches("cost").trim_start_matches([' ', '-', ':']);
    if number.starts_with(|c: char| c.is_ascii_digit()) {
        return number.parse::<Cost>().map(Square::costing).map_err(|error| error.to_string());
    }
    Square::named(word).or_else(|| FULL.cell(word)).ok_or_else(|| {
        let names = Tile::ALL.map(|tile| Square::of(tile).word());
        let fix = match nearest(word, names.iter().map(String::as_str)) {
            Some(name) => format!("did you mean `{name}`?"),
            None => {
                let plain = Tile::ALL.into_iter().filter(|tile| tile.facts().colour.is_none());
                let plain: Vec<_> = plain.map(|tile| tile.facts().name).collect();
                format!("write {}, red-key, red-gate or a cost", plain.join(", "))
            }
        };
        format!("{} is not a kind of tile; {fix}", quoted(word))
    })
}

/// `X=wall,T=trap`, on one line or many, laid over the standard alphabet.
impl FromStr for Legend {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut legend = Self::default();
        for (number, line) in (1..).zip(text.lines()) {
            let after_mark = line.trim_start().strip_prefix(['#', ';']);
            if after_mark.is_some_and(|rest| !rest.trim_start().starts_with(['=', ':'])) {
                continue;
            }
            let mut rest = line;
            while !rest.trim().is_empty() {
                // In `X=wall, =floor` the space is the symbol, and in `X=wall, ==door` it is not.
                let bare = rest.trim_start();
                let is_space = bare.starts_with('=') && !bare[1..].trim_start().starts_with('=');
                let entries = if is_space && bare != rest { rest } else { bare };
                rest = legend.read_entry(entries).map_err(|e| Place::new(number, 0).error(e))?;
            }
        }
        if legend.entries.is_empty() {
            return Err(ParseError::new("the legend is empty; write entries like X=wall"));
        }
        Ok(legend)
    }
}
