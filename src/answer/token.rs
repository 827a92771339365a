//! A reply, cut into the words and signs that a route can be made of.

use engine::level::Move;

/// Two whole numbers, which may be a square's coordinates in either order.
pub type Pair = [i64; 2];

#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Move(Move, Spelling),
    /// The letter that is both west and wait.
    W,
    Number(i64),
    /// A number of "steps" or "moves": a count, or else the length of the whole route.
    Length(i64),
    Square(Pair),
    Impossible,
    Open,
    Close,
    Space,
    Comma,
    Colon,
    /// The end of a sentence.
    Stop,
    Newline,
    /// The marks around code and bold text, a heading's, or a tag.
    Emphasis,
    /// A word that may stand in a route and adds nothing to it, such as "go".
    Filler,
    Unknown,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    Letter,
    CompassLetter,
    Word,
    CompassWord,
    Arrow,
}

impl Kind {
    pub fn is_move(self) -> bool {
        matches!(self, Self::Move(..) | Self::W)
    }

    pub fn is_letter(self) -> bool {
        matches!(self, Self::W | Self::Move(_, Spelling::Letter | Spelling::CompassLetter))
    }

    pub fn is_spelt(self, spelling: Spelling) -> bool {
        matches!(self, Self::Move(_, own) if own == spelling)
    }
}

const FILLERS: &str = "a across along answer at boxed by can cell cells collect continue \
    coordinates direction directions door exists exit final first for from get go goes head i it \
    it's just key keys last level mathbf mathrm mathtt maze more move moves my of once path puzzle \
    reach route sequence shortest slide so solution space spaces square squares start step steps \
    take text textbf texttt the there therefore this tile tiles time times to walk will win wins \
    would you";
const CONJUNCTIONS: &str = "and finally next then";
/// English words that are spelt with the letters of moves alone.
const LOOKALIKES: &str = "dud dull lull new news see seen sees sense url we";
const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve";

/// Words that mean something else together than apart.
const PHRASES: &[(&str, Kind)] = &[
    ("no solution", Kind::Impossible),
    ("no route", Kind::Impossible),
    ("no path", Kind::Impossible),
    ("no valid path", Kind::Impossible),
    ("no valid route", Kind::Impossible),
    ("no winning route", Kind::Impossible),
    ("not possible", Kind::Impossible),
    ("not solvable", Kind::Impossible),
    ("cannot be solved", Kind::Impossible),
    ("cannot be won", Kind::Impossible),
    ("not impossible", Kind::Unknown),
    ("not unsolvable", Kind::Unknown),
    ("isn't impossible", Kind::Unknown),
    ("n/a", Kind::Unknown),
    ("no,", Kind::Filler),
    ("pick up", Kind::Filler),
    ("right answer", Kind::Filler),
    ("right path", Kind::Filler),
    ("right route", Kind::Filler),
    ("all right", Kind::Unknown),
];

/// After one of these, `S` is the start and `D` the door.
const BEFORE_A_TILE: &str = "at door from reach start to";

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut lexer = Lexer { text, rest: text, tokens: Vec::new(), last_label: None };
    while let Some(first) = lexer.rest.chars().next() {
        if first.is_alphabetic() {
            lexer.word();
        } else if let Some((number, length)) = lexer.number() {
            lexer.count(number, length);
        } else {
            lexer.sign(first);
        }
    }
    lexer.tokens
}

struct Lexer<'a> {
    text: &'a str,
    rest: &'a str,
    tokens: Vec<Token<'a>>,
    /// The number of the last item of a numbered list, and the mark after it.
    last_label: Option<(i64, char)>,
}

impl Lexer<'_> {
    fn take(&mut self, length: usize, kind: Kind) {
        let (text, rest) = self.rest.split_at(length);
        self.tokens.push(Token { kind, text });
        self.rest = rest;
    }

    /// The last token that is not a space.
    fn previous(&self) -> Option<&Token<'_>> {
        self.tokens.iter().rfind(|token| token.kind != Kind::Space)
    }

    fn follows_number(&self) -> bool {
        self.previous().is_some_and(|token| matches!(token.kind, Kind::Number(_)))
    }

    fn word(&mut self) {
        if let Some(&(phrase, kind)) = PHRASES.iter().find(|it| starts_with_word(self.rest, it.0)) {
            return self.take(phrase.len(), kind);
        }
        let mut word = first_word(self.rest);
        // The `x` of `3xR` and of `Rx3`.
        let precedes_number = self.rest[word.len()..].trim_start().starts_with(is_digit);
        if word.starts_with(['x', 'X']) && self.follows_number()
            || precedes_number && word.eq_ignore_ascii_case("x")
        {
            return self.take(1, Kind::Filler);
        } else if precedes_number && word == "in" {
            return self.take(word.len(), Kind::Comma);
        } else if precedes_number {
            word = word.strip_suffix(['x', 'X']).unwrap_or(word);
        }
        let names_tile = matches!(word, "S" | "D")
            && self.previous().is_some_and(|token| is_among(BEFORE_A_TILE, token.text));
        let is_english = is_among(LOOKALIKES, word)
            && word.contains(char::is_lowercase)
            && word != self.text.trim();
        if names_tile || is_english {
            return self.take(word.len(), if names_tile { Kind::Filler } else { Kind::Unknown });
        }
        match (meaning(word), letters(word)) {
            (Some(kind), _) => self.take(word.len(), kind),
            (None, Some(letters)) => letters.into_iter().for_each(|kind| self.take(1, kind)),
            (None, None) => self.take(word.len(), Kind::Unknown),
        }
    }

    /// The number that comes next, and its length. One that is too large is the largest there is.
    fn number(&self) -> Option<(i64, usize)> {
        let length = self.rest.find(|c| !is_digit(c)).unwrap_or(self.rest.len());
        (length > 0).then(|| (self.rest[..length].parse().unwrap_or(i64::MAX), length))
    }

    fn count(&mut self, number: i64, length: usize) {
        let after = &self.rest[length..];
        if let Some(mark) = self.label_mark(number, after) {
            self.last_label = Some((number, mark));
            return self.take(length + 1, Kind::Comma);
        }
        let is_length = is_among("steps moves", first_word(after.trim_start_matches(' ')));
        self.take(length, if is_length { Kind::Length(number) } else { Kind::Number(number) });
    }

    /// The mark after `number`, if that numbers an item of a list: `1. right`, `Step 2: down`.
    fn label_mark(&self, number: i64, after: &str) -> Option<char> {
        let mark = after.chars().next().filter(|mark| ".):".contains(*mark))?;
        let has_item = after[1..].trim_start_matches(' ').starts_with(|c: char| !c.is_whitespace());
        let mut before = self.tokens.iter().rev().map(|token| token.kind);
        let is_first = number == 1
            && !before
                .find(|it| !matches!(it, Kind::Space | Kind::Open))
                .is_some_and(Kind::is_move);
        let is_next = self.last_label == Some((number - 1, mark))
            && !self.tokens.last().is_some_and(|token| token.kind.is_move());
        (has_item && (is_first || is_next)).then_some(mark)
    }

    fn sign(&mut self, sign: char) {
        let arrow = |action| Kind::Move(action, Spelling::Arrow);
        let long_signs = [
            ("->", arrow(Move::Right)),
            ("=>", arrow(Move::Right)),
            ("<-", arrow(Move::Left)),
            ("**", Kind::Emphasis),
            ("\\n", Kind::Newline),
            // An ellipsis leaves moves out, and a row of the grid is no route.
            ("..", Kind::Unknown),
        ];
        if let Some((sign, kind)) = long_signs.into_iter().find(|it| self.rest.starts_with(it.0)) {
            return self.take(sign.len(), kind);
        }
        if let Some(length) = markup(self.rest, self.tokens.last()) {
            return self.take(length, Kind::Emphasis);
        }
        if let Some((pair, length)) = bracketed_pair(self.rest) {
            return self.take(length, Kind::Square(pair));
        }
        let kind = match sign {
            '↓' | '⬇' | '⇓' | '▼' | '🡓' => arrow(Move::Down),
            '←' | '⬅' | '⇐' | '◀' | '🡐' | '<' => arrow(Move::Left),
            '→' | '➡' | '⮕' | '⇒' | '▶' | '🡒' | '⟶' | '>' => arrow(Move::Right),
            '↑' | '⬆' | '⇑' | '▲' | '🡑' | '^' => arrow(Move::Up),
            '(' | '[' | '{' => Kind::Open,
            ')' | ']' | '}' => Kind::Close,
            ',' | ';' | '/' | '|' | '，' | '、' | '•' | '–' | '—' => Kind::Comma,
            ':' | '=' | '：' => Kind::Colon,
            '.' | '!' | '。' => Kind::Stop,
            '\n' => Kind::Newline,
            '`' => Kind::Emphasis,
            '-' | '*' | '×' | '_' | '$' | '\\' | '"' | '\'' | '“' | '”' | '‘' | '’' => {
                Kind::Space
            }
            // Emoji come with a selector, and copied text with marks of no width.
            '\u{fe0e}' | '\u{fe0f}' | '\u{200b}' | '\u{feff}' => Kind::Space,
            _ if sign.is_whitespace() => Kind::Space,
            _ => Kind::Unknown,
        };
        self.take(sign.len_utf8(), kind);
    }
}

fn meaning(word: &str) -> Option<Kind> {
    use Spelling::{Arrow, CompassWord, Word};
    let lower = word.to_ascii_lowercase();
    let way = lower.strip_suffix("wards").or(lower.strip_suffix("ward"));
    Some(match way.unwrap_or(&lower) {
        "down" => Kind::Move(Move::Down, Word),
        "left" => Kind::Move(Move::Left, Word),
        "right" => Kind::Move(Move::Right, Word),
        "up" => Kind::Move(Move::Up, Word),
        "wait" | "stay" => Kind::Move(Move::Wait, Word),
        "south" => Kind::Move(Move::Down, CompassWord),
        "west" => Kind::Move(Move::Left, CompassWord),
        "east" => Kind::Move(Move::Right, CompassWord),
        "north" => Kind::Move(Move::Up, CompassWord),
        "downarrow" => Kind::Move(Move::Down, Arrow),
        "leftarrow" => Kind::Move(Move::Left, Arrow),
        "rightarrow" => Kind::Move(Move::Right, Arrow),
        "uparrow" => Kind::Move(Move::Up, Arrow),
        "impossible" | "unsolvable" | "unwinnable" => Kind::Impossible,
        "twice" => Kind::Number(2),
        "thrice" => Kind::Number(3),
        "is" | "are" => Kind::Colon,
        _ if is_among(CONJUNCTIONS, word) => Kind::Comma,
        _ if is_among(FILLERS, word) => Kind::Filler,
        _ => Kind::Number(NUMBERS.split(' ').position(|number| number == lower)? as i64),
    })
}

/// A move for each letter of `word`, if all are of one alphabet.
fn letters(word: &str) -> Option<Vec<Kind>> {
    let spelt = |alphabet: &str, spelling| {
        let kind = |letter: char| match letter.to_ascii_uppercase() {
            'W' if spelling != Spelling::Arrow => Some(Kind::W),
            letter => Some(Kind::Move(Move::ALL[alphabet.find(letter)?], spelling)),
        };
        word.chars().map(kind).collect::<Option<Vec<_>>>()
    };
    spelt("DLRU", Spelling::Letter)
        .or_else(|| spelt("SWEN", Spelling::CompassLetter))
        .or_else(|| spelt("V", Spelling::Arrow))
}

/// The length of the tag, or the mark of a heading, that `text` begins with.
fn markup(text: &str, previous: Option<&Token>) -> Option<usize> {
    if let Some(tag) = text.strip_prefix('<') {
        let name = tag.trim_start_matches(['/', ' ']);
        let rest = name.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '_');
        let is_named = letters(&name[..name.len() - rest.len()]).is_none();
        return Some(text.len() - rest.trim_start_matches(' ').strip_prefix('>')?.len())
            .filter(|_| is_named);
    }
    let begins_line = previous.is_none_or(|token| token.kind == Kind::Newline);
    let rest = text.strip_prefix('#').filter(|_| begins_line)?.trim_start_matches('#');
    rest.starts_with(' ').then_some(text.len() - rest.len())
}

/// The `(3, 4)`, `[3, 4]` or `(row 3, col 4)` that `text` begins with, and its length.
fn bracketed_pair(text: &str) -> Option<(Pair, usize)> {
    const LONGEST: usize = 64;
    let inner = text.strip_prefix(['(', '['])?;
    let (end, _) = inner.char_indices().take(LONGEST).find(|(_, c)| matches!(c, ')' | ']'))?;
    let (first, second) = inner[..end].split_once(',')?;
    let coordinate = |part: &str| {
        let part = part.trim();
        let name = first_word(part);
        let is_named = name.is_empty() || is_among("x y row col column", name);
        part[name.len()..].trim_start_matches([' ', '=', ':']).parse().ok().filter(|_| is_named)
    };
    Some(([coordinate(first)?, coordinate(second)?], end + 2))
}

/// The letters that `text` begins with. An apostrophe between two of them is part of the word.
fn first_word(text: &str) -> &str {
    let is_inside = |at: usize, c: char| {
        let joins = || at > 0 && text[at + c.len_utf8()..].starts_with(char::is_alphabetic);
        c.is_alphabetic() || matches!(c, '\'' | '’') && joins()
    };
    let end = text.char_indices().find(|&(at, c)| !is_inside(at, c));
    &text[..end.map_or(text.len(), |(at, _)| at)]
}

fn starts_with_word(text: &str, word: &str) -> bool {
    text.split_at_checked(word.len()).is_some_and(|(head, rest)| {
        head.eq_ignore_ascii_case(word) && !rest.starts_with(char::is_alphabetic)
    })
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}
