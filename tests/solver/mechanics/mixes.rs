//! Seeded random mixes of every mechanic, drawn as text.

use std::cell::Cell;
use std::fmt::{self, Write};

use keymaze::Level;
use oracle::mechanics::{Analysis, Model};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::levels::for_all;

/// The oracle is slow, so the few levels with more states than this are passed over.
pub const MOST_STATES: usize = 1_500;

/// What may be strewn over a level, and the most squares of each. A level gets some of these.
const PIECES: [(&str, usize); 9] = [
    ("M", 2),
    ("{}AV", 3),
    ("D", 2),
    ("KKrrgb", 3),
    ("RRGB", 2),
    ("ffL", 5),
    ("<>av", 4),
    ("^E", 2),
    ("~", 25),
];

/// A level that owes nothing to keymaze's own turning and writing.
#[derive(Clone, PartialEq)]
pub struct Mix {
    width: usize,
    /// The symbol and the cost of each square.
    squares: Vec<(char, u16)>,
    fields: String,
}

impl Mix {
    pub fn level(&self) -> Level {
        self.to_string().parse().unwrap()
    }

    pub fn model(&self) -> Model {
        Model::new(&self.to_string())
    }

    pub fn has(&self, symbols: &str) -> bool {
        self.squares.iter().any(|&(symbol, _)| symbols.contains(symbol))
    }

    pub fn is_landscape(&self) -> bool {
        self.width * self.width >= self.squares.len()
    }

    /// Bit 0 of `turn` mirrors left and right, bit 1 top and bottom, and bit 2 then transposes.
    pub fn turned(&self, turn: u8) -> Self {
        let width = self.width;
        let height = self.squares.len() / width;
        let mut turned = Self { width: if turn & 4 == 0 { width } else { height }, ..self.clone() };
        for (square, &(symbol, cost)) in self.squares.iter().enumerate() {
            let x = if turn & 1 == 0 { square % width } else { width - 1 - square % width };
            let y = if turn & 2 == 0 { square / width } else { height - 1 - square / width };
            let to = if turn & 4 == 0 { y * width + x } else { x * height + y };
            let facing = ["<>av", "{}AV"].into_iter().find(|kind| kind.contains(symbol));
            turned.squares[to] =
                (facing.map_or(symbol, |kind| turned_in(kind, symbol, turn)), cost);
        }
        turned
    }
}

/// `symbol` after a [turn](Mix::turned). Its `kind` lists those for left, right, up and down.
pub fn turned_in(kind: &str, symbol: char, turn: u8) -> char {
    let Some(mut place) = kind.find(symbol) else { return symbol };
    if turn & (if place < 2 { 1 } else { 2 }) != 0 {
        place ^= 1;
    }
    if turn & 4 != 0 {
        place ^= 2;
    }
    kind.as_bytes()[place].into()
}

impl fmt::Display for Mix {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "mechanics: all\n{}", self.fields)?;
        let costly = self.squares.iter().enumerate().filter(|(_, (_, cost))| *cost > 1);
        let entry = |(at, (_, cost)): (usize, &(char, u16))| {
            format!("{},{}={cost}", at % self.width, at / self.width)
        };
        let costs = Vec::from_iter(costly.map(entry));
        if !costs.is_empty() {
            writeln!(f, "costs: {}", costs.join(" "))?;
        }
        for row in self.squares.chunks(self.width) {
            row.iter().try_for_each(|&(symbol, _)| f.write_char(symbol))?;
            writeln!(f)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Mix {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

/// Valid levels of up to `side` squares each way.
pub fn mixes(side: usize) -> impl Strategy<Value = Mix> {
    let size = (1..=side, 1..=side).prop_filter("pieces must fit", |(w, h)| w * h >= 5);
    let ground = (select(&[0_u8, 10, 20, 30][..]), select(&[1_u16, 1, 4, 65_535][..]));
    (size, ground).prop_flat_map(|((width, height), (walls, highest_cost))| {
        let squares = prop::collection::vec((0..100_u8, 1..=highest_cost), width * height);
        let pieces = PIECES.map(|(symbols, most)| {
            let piece = (select(Vec::from_iter(symbols.chars())), any::<Index>());
            prop::option::weighted(0.45, prop::collection::vec(piece, 1..=most))
        });
        let rules = (any::<bool>(), any::<bool>(), prop::option::weighted(0.4, any::<Index>()));
        (squares, any::<[Index; 2]>(), pieces, rules).prop_map(
            move |(rolls, ends, pieces, rules)| {
                let ground = |(roll, cost)| (if roll < walls { '#' } else { '.' }, cost);
                let mut squares = Vec::from_iter(rolls.into_iter().map(ground));
                let mut free = Vec::from_iter(0..squares.len());
                let pieces = "SD".chars().zip(ends).chain(pieces.into_iter().flatten().flatten());
                for (symbol, place) in pieces.take(squares.len()) {
                    squares[free.swap_remove(place.index(free.len()))].0 = symbol;
                }
                with_rules(Mix { width, squares, fields: String::new() }, rules)
            },
        )
    })
}

fn with_rules(mut mix: Mix, (is_passable, is_slow, needed): (bool, bool, Option<Index>)) -> Mix {
    let count = |symbols: &str| mix.squares.iter().filter(|(it, _)| symbols.contains(*it)).count();
    let keys = count("Krgb");
    let has_twins = ["r", "g", "b"].into_iter().any(|colour| count(colour) > 1);
    if let Some(needed) = needed.map(|it| it.index(keys + 1)).or(has_twins.then_some(keys)) {
        mix.fields += &format!("keys-needed: {needed}\n");
    }
    if is_passable {
        mix.fields += "closed-door: passable\n";
    }
    if is_slow {
        mix.fields += "chaser-speed: 1\n";
    }
    mix
}

/// Checks `property` on so many mixes, each with some random picks to play by. It fails too unless
/// levels of every mechanic, both solvable and not, are common among them.
pub fn for_all_mixes(cases: u32, property: impl Fn(&Mix, &Analysis, &[Index])) {
    let counts = PIECES.map(|_| [Cell::new(0), Cell::new(0)]);
    let picks = prop::collection::vec(any::<Index>(), 24);
    for_all(cases, (mixes(7), picks), |(mix, picks)| {
        let Some(analysis) = mix.model().analyse(MOST_STATES) else { return };
        property(&mix, &analysis, &picks);
        for (_, count) in PIECES.iter().zip(&counts).filter(|((symbols, _), _)| mix.has(symbols)) {
            count[usize::from(analysis.steps().is_some())].update(|count| count + 1);
        }
    });
    for ((symbols, _), [unsolvable, solvable]) in PIECES.iter().zip(counts) {
        let fewer = unsolvable.get().min(solvable.get());
        assert!(fewer > cases / 12, "{symbols}: {unsolvable:?} unsolvable, {solvable:?} solvable");
    }
}
