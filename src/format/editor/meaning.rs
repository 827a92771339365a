//! What a tile or an object stands for, by its class, its properties, its name or its layer.

use std::collections::HashSet;

use engine::level::text::normalized;
use engine::level::{Colour, Cost, Tile};

use super::property::{Property, Value};
use crate::format::text::{Legend, Square};
use crate::words::quoted;

/// A change to a square: a tile, a cost, or both.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(in crate::format) struct Meaning {
    pub tile: Option<Tile>,
    pub cost: Option<Cost>,
}

impl From<Square> for Meaning {
    fn from(Square { tile, cost }: Square) -> Self {
        Self { tile: Some(tile), cost: if cost == Cost::ONE { None } else { Some(cost) } }
    }
}

impl Meaning {
    pub fn is_known(self) -> bool {
        self != Self::default()
    }

    /// Whether it marks one square, however large it is drawn.
    pub fn is_single(self) -> bool {
        self.tile.is_some_and(Tile::is_landmark)
    }

    /// Floor brings its own cost. Anything else stands on the floor `beneath`, and keeps that cost.
    pub fn painted_on(self, beneath: Square) -> Square {
        let cost = if self.tile == Some(Tile::Floor) { Cost::ONE } else { beneath.cost };
        Square { tile: self.tile.unwrap_or(beneath.tile), cost: self.cost.unwrap_or(cost) }
    }

    /// What an object of this meaning does to a square, unless it cannot share it with what is `there`.
    pub fn as_object_on(self, there: Tile) -> Option<Self> {
        let is_thing = |tile: Tile| tile != Tile::Floor && !tile.is_obstacle();
        match self.tile {
            Some(Tile::Floor) if is_thing(there) || there.is_hazard() => {
                Some(Self { tile: None, ..self })
            }
            // A key under a door would be lost, and a key in a wall would breach it.
            Some(tile)
                if there != Tile::Floor && tile != there && (is_thing(tile) || is_thing(there)) =>
            {
                None
            }
            _ => Some(self),
        }
    }
}

/// What a word names.
#[derive(Debug, Clone, Copy)]
enum Noun {
    Square(Square),
    /// A key or a gate whose colour a property may give.
    Key,
    Gate,
}

impl Noun {
    /// Of two nouns for one thing the greater counts: a trap that is also solid is a trap.
    fn rank(self) -> Tile {
        match self {
            Self::Square(square) => square.tile,
            Self::Key => Tile::Key,
            Self::Gate => Colour::ALL[0].gate(),
        }
    }
}

/// All that is said of one thing. Add the clues from the most particular to the most general:
/// an earlier one overrides a later one.
pub(in crate::format) struct Clues<'a> {
    legend: &'a Legend,
    noun: Option<Noun>,
    cost: Option<Cost>,
    colour: Option<&'a Value>,
    /// The properties that have been set.
    names: HashSet<&'a str>,
    /// Whether a property such as `solid` is turned off, which shows that nothing is meant.
    pub is_cleared: bool,
    /// Properties that name a tile, and do not say that the thing is one.
    pub unread: Vec<&'a str>,
}

impl<'a> Clues<'a> {
    pub fn new(legend: &'a Legend) -> Self {
        let (noun, cost, colour, names, unread) = Default::default();
        Self { legend, noun, cost, colour, names, is_cleared: false, unread }
    }

    /// Adds a class and the lists of properties that go with it.
    pub fn add(&mut self, class: &str, lists: &[&'a [Property]]) -> Result<(), String> {
        let mut nouns = Vec::from_iter(self.noun(class));
        let mut cost = None;
        for property in lists.iter().copied().flatten() {
            if !self.names.insert(&property.name) {
                continue;
            }
            let (name, value) = (normalized(&property.name), &property.value);
            match (name.strip_prefix("is").unwrap_or(&name), value.text()) {
                ("colour" | "color", _) => self.colour = self.colour.or(Some(value)),
                ("type" | "class" | "kind" | "tile", _) => {
                    for word in value.word()?.split(',') {
                        nouns.extend(self.noun(word));
                    }
                }
                ("cost", "0" | "") => {}
                ("cost", _) => {
                    cost = cost
                        .or(Some(value.word()?.parse::<Cost>().map_err(|error| error.to_string())?))
                }
                (_, words) if !matches!(value, Value::Text(_)) => {
                    let matters = |noun: Noun| noun.rank() != Tile::Floor;
                    let names_a_tile =
                        words.split(',').filter_map(|word| self.noun(word)).any(matters);
                    if names_a_tile || value.word().is_err() {
                        self.unread.push(&property.name);
                    }
                }
                ("walkable" | "passable", "false" | "0") => {
                    nouns.push(Noun::Square(Square::of(Tile::Wall)));
                }
                (word, "true" | "1") => nouns.extend(self.noun(word)),
                (word, "false" | "0") => self.is_cleared |= self.noun(word).is_some(),
                _ => {}
            }
        }
        self.cost = self.cost.or(cost);
        self.add_noun(nouns.into_iter().max_by_key(|noun| noun.rank()));
        Ok(())
    }

    /// Adds a name such as `Walls` or `Key 2`.
    pub fn add_name(&mut self, name: &str) {
        let bare = name.trim_end_matches(|c: char| !c.is_alphabetic());
        self.add_noun(self.noun(name).or_else(|| named(bare)));
    }

    /// Adds what the legend says of the first of these `symbols` that it has, and tells if any.
    pub fn add_given(&mut self, symbols: &[&str]) -> bool {
        let given = symbols.iter().find_map(|symbol| self.legend.given(symbol));
        self.add_noun(given.map(Noun::Square));
        given.is_some()
    }

    /// Adds the layer or group that the thing lies in. Its colour is only for what it names itself.
    #[cfg(feature = "tiled")]
    pub fn add_layer(
        &mut self,
        name: &str,
        class: &str,
        lists: &[&'a [Property]],
    ) -> Result<(), String> {
        let (was_named, colour) = (self.noun.is_some(), self.colour);
        self.add(class, lists)?;
        self.add_name(name);
        if was_named {
            self.colour = colour;
        }
        Ok(())
    }

    pub fn meaning(&self) -> Result<Meaning, String> {
        let colour = || self.colour.map_or(Ok(None), Value::colour);
        let tile = match self.noun {
            None => None,
            Some(Noun::Square(square)) => Some(square.tile),
            Some(Noun::Key) => Some(colour()?.map_or(Tile::Key, Colour::key)),
            Some(Noun::Gate) => Some(colour()?.ok_or(COLOURLESS_GATE)?.gate()),
        };
        Ok(Meaning { tile, cost: self.cost })
    }

    /// Whether `property` says something of what a thing is. Any other belongs to the user's game.
    pub fn heeds(legend: &Legend, property: &Property) -> bool {
        let mut clues = Clues::new(legend);
        clues.add("", &[std::slice::from_ref(property)]).is_err()
            || clues.noun.is_some()
            || clues.cost.is_some()
            || clues.colour.is_some()
            || clues.is_cleared
    }

    /// The warning for one of the `unread` properties.
    pub fn unread_warning(name: &str) -> String {
        let fix = "if it says what the thing is, call it `type`";
        format!("the enum property {} is not read; {fix}", quoted(name))
    }

    fn add_noun(&mut self, noun: Option<Noun>) {
        if let Some(Noun::Square(square)) = noun {
            self.cost = self.cost.or(Meaning::from(square).cost);
        }
        self.noun = self.noun.or(noun);
    }

    fn noun(&self, word: &str) -> Option<Noun> {
        self.legend.given(word).map(Noun::Square).or_else(|| named(word))
    }
}

const COLOURLESS_GATE: &str =
    "a gate needs a colour; give it a `colour` of red, green, blue, yellow or purple";

/// Like [`Square::named`], with plurals and the words that map makers use.
fn named(word: &str) -> Option<Noun> {
    let square = match normalized(word).as_str() {
        "key" | "keys" => return Some(Noun::Key),
        "gate" | "gates" => return Some(Noun::Gate),
        "collision" | "collisions" | "collides" | "collider" => Square::of(Tile::Wall),
        "background" | "passable" => Square::FLOOR,
        "enemies" => Square::of(Tile::Enemy),
        word if word.starts_with("cost") => Square::costing(word[4..].parse::<Cost>().ok()?),
        word => Square::named(word).or_else(|| Square::named(word.strip_suffix('s')?))?,
    };
    Some(Noun::Square(square))
}
