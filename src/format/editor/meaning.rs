//! What a tile or an object stands for, by its class, its properties, its name or its layer.

use std::collections::HashSet;

use engine::level::text::normalized;
use engine::level::{Colour, Cost, Tile};

use super::property::{Property, Value};
use crate::format::{Legend, Square};
use crate::words::quoted;

/// A change to a square: a tile, a cost, or both.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Meaning {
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
            // A key under a door would be lost, and a key in a wall would open it.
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
#[derive(Clone, Copy)]
enum Kind {
    Square(Square),
    /// A key or a gate whose colour a property may give.
    Key,
    Gate,
}

impl Kind {
    /// Of two kinds for one thing the greater counts: a trap that is also solid is a trap.
    fn rank(self) -> Tile {
        match self {
            Self::Square(square) => square.tile,
            Self::Key => Tile::Key,
            Self::Gate => Colour::ALL[0].gate(),
        }
    }
}

/// Works out what one thing is. Add the evidence from the most particular to the most general:
/// what comes earlier overrides what comes later.
pub(crate) struct Classifier<'a> {
    legend: &'a Legend,
    kind: Option<Kind>,
    cost: Option<Cost>,
    colour: Option<&'a Value>,
    /// The properties that have been set.
    names: HashSet<&'a str>,
    /// Whether a property such as `solid` is turned off, which shows that nothing is meant.
    pub is_cleared: bool,
    /// Properties that name a tile, and do not say that the thing is one.
    pub unread: Vec<&'a str>,
}

impl<'a> Classifier<'a> {
    pub fn new(legend: &'a Legend) -> Self {
        let (names, unread) = (HashSet::new(), Vec::new());
        Self { legend, kind: None, cost: None, colour: None, names, is_cleared: false, unread }
    }

    /// Adds a class and the lists of properties that go with it.
    pub fn add(&mut self, class: &str, lists: &[&'a [Property]]) -> Result<(), String> {
        let mut kinds = Vec::from_iter(self.kind(class));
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
                        kinds.extend(self.kind(word));
                    }
                }
                ("cost", "0" | "") => {}
                ("cost", _) => {
                    cost = cost
                        .or(Some(value.word()?.parse::<Cost>().map_err(|error| error.to_string())?))
                }
                (_, words) if !matches!(value, Value::Text(_)) => {
                    let matters = |kind: Kind| kind.rank() != Tile::Floor;
                    let names_a_tile =
                        words.split(',').filter_map(|word| self.kind(word)).any(matters);
                    if names_a_tile || value.word().is_err() {
                        self.unread.push(&property.name);
                    }
                }
                ("walkable" | "passable", "false" | "0") => {
                    kinds.push(Kind::Square(Square::of(Tile::Wall)));
                }
                (word, "true" | "1") => kinds.extend(self.kind(word)),
                (word, "false" | "0") => self.is_cleared |= self.kind(word).is_some(),
                _ => {}
            }
        }
        self.cost = self.cost.or(cost);
        self.add_kind(kinds.into_iter().max_by_key(|kind| kind.rank()));
        Ok(())
    }

    /// Adds a name such as `Walls` or `Key 2`.
    pub fn add_name(&mut self, name: &str) {
        let bare = name.trim_end_matches(|c: char| !c.is_alphabetic());
        self.add_kind(self.kind(name).or_else(|| named(bare)));
    }

    /// Adds what the legend says of the first of these `symbols` that it has, if it has any.
    pub fn add_given(&mut self, symbols: &[&str]) -> bool {
        let given = symbols.iter().find_map(|symbol| self.legend.given(symbol));
        self.add_kind(given.map(Kind::Square));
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
        let (was_named, colour) = (self.kind.is_some(), self.colour);
        self.add(class, lists)?;
        self.add_name(name);
        if was_named {
            self.colour = colour;
        }
        Ok(())
    }

    pub fn meaning(&self) -> Result<Meaning, String> {
        let colour = || self.colour.map_or(Ok(None), Value::colour);
        let tile = match self.kind {
            None => None,
            Some(Kind::Square(square)) => Some(square.tile),
            Some(Kind::Key) => Some(colour()?.map_or(Tile::Key, Colour::key)),
            Some(Kind::Gate) => Some(colour()?.ok_or(COLOURLESS_GATE)?.gate()),
        };
        Ok(Meaning { tile, cost: self.cost })
    }

    /// Whether `property` says something of what a thing is. Any other belongs to the user's game.
    pub fn is_meaningful(legend: &Legend, property: &Property) -> bool {
        let mut classifier = Classifier::new(legend);
        classifier.add("", &[std::slice::from_ref(property)]).is_err()
            || classifier.kind.is_some()
            || classifier.cost.is_some()
            || classifier.colour.is_some()
            || classifier.is_cleared
    }

    /// The warning for one of the `unread` properties.
    pub fn unread_warning(name: &str) -> String {
        let fix = "if it says what the thing is, call it `type`";
        format!("the enum property {} is not read; {fix}", quoted(name))
    }

    fn add_kind(&mut self, kind: Option<Kind>) {
        if let Some(Kind::Square(square)) = kind {
            self.cost = self.cost.or(Meaning::from(square).cost);
        }
        self.kind = self.kind.or(kind);
    }

    fn kind(&self, word: &str) -> Option<Kind> {
        self.legend.given(word).map(Kind::Square).or_else(|| named(word))
    }
}

const COLOURLESS_GATE: &str =
    "a gate needs a colour; give it a `colour` of red, green, blue, yellow or purple";

/// Like [`Square::named`], with plurals and the words that map makers use.
fn named(word: &str) -> Option<Kind> {
    let square = match normalized(word).as_str() {
        "key" | "keys" => return Some(Kind::Key),
        "gate" | "gates" => return Some(Kind::Gate),
        "collision" | "collisions" | "collides" | "collider" => Square::of(Tile::Wall),
        "background" | "passable" => Square::FLOOR,
        "enemies" => Square::of(Tile::Enemy),
        word if word.starts_with("cost") => Square::costing(word[4..].parse::<Cost>().ok()?),
        word => Square::named(word).or_else(|| Square::named(word.strip_suffix('s')?))?,
    };
    Some(Kind::Square(square))
}
