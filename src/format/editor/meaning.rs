//! What a tile or an object stands for, by its class, its properties, its name or its layer.

use std::collections::HashSet;

#[cfg(feature = "tiled")]
use engine::grid::Direction;
use engine::level::text::normalized;
use engine::level::{Colour, Cost, Mechanic, Tile};

use super::property::{Property, Value};
use super::undeclared::Undeclared;
use crate::format::declaring::{direction_named, is_direction};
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
        self.tile
            .is_some_and(|tile| tile.is_landmark() || tile.is_mover() || tile == Tile::SmallKey)
    }

    /// The same with any arrow or patrol facing as `turn` says.
    #[cfg(feature = "tiled")]
    pub fn turned(self, turn: impl Fn(Direction) -> Direction) -> Self {
        let turned = |tile: Tile| tile.facing().map_or(tile, |facing| tile.towards(turn(facing)));
        Self { tile: self.tile.map(turned), ..self }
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
            // Ice is ground, which anything else stands on.
            Some(Tile::Ice) if there != Tile::Floor => Some(Self { tile: None, ..self }),
            _ if there == Tile::Ice => Some(self),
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
    /// An arrow or a patrol whose direction a property gives.
    Directed(Tile),
}

impl Kind {
    /// Of two kinds for one thing the greater counts: a trap that is also solid is a trap.
    fn rank(self) -> (bool, Tile) {
        let tile = self.tile();
        (!matches!(tile, Tile::Floor | Tile::Ice), tile)
    }

    fn is_wall(self) -> bool {
        self.tile() == Tile::Wall
    }

    /// The tile, or the first that it could be.
    fn tile(self) -> Tile {
        match self {
            Self::Square(square) => square.tile,
            Self::Directed(tile) => tile,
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
    direction: Option<&'a Value>,
    /// The properties that have been set.
    names: HashSet<&'a str>,
    /// Whether a property such as `solid` is turned off, which shows that nothing is meant.
    pub is_cleared: bool,
    /// Whether that property is a wall's, so that no class or layer makes the thing a wall.
    pub is_no_wall: bool,
    /// Properties that name a tile, and do not say that the thing is one.
    pub unread: Vec<&'a str>,
    /// The words that would have said what it is, had their mechanics been declared.
    pub undeclared: Undeclared,
}

impl<'a> Classifier<'a> {
    pub fn new(legend: &'a Legend) -> Self {
        Self {
            legend,
            kind: None,
            cost: None,
            colour: None,
            direction: None,
            names: HashSet::new(),
            is_cleared: false,
            is_no_wall: false,
            unread: Vec::new(),
            undeclared: Undeclared::default(),
        }
    }

    /// Adds the class of one of keymaze's own tiles, which needs no declaring.
    #[cfg(feature = "tiled")]
    pub fn add_own(&mut self, class: &str) {
        self.add_kind(self.legend.given(class).map(Kind::Square).or_else(|| named(class)));
    }

    /// Whether what has been added says what kind of thing it is.
    #[cfg(feature = "tiled")]
    pub fn has_kind(&self) -> bool {
        self.kind.is_some()
    }

    /// Whether what has been added gives a direction.
    #[cfg(feature = "tiled")]
    pub fn has_direction(&self) -> bool {
        self.direction.is_some()
            || matches!(self.kind, Some(Kind::Square(square)) if square.tile.facing().is_some())
    }

    /// Adds a class and the lists of properties that go with it.
    pub fn add(&mut self, class: &str, lists: &[&'a [Property]]) -> Result<(), String> {
        let mut kinds = Vec::from_iter(self.read(class));
        let (mut cost, mut is_solid, mut is_open) = (None, false, false);
        for property in lists.iter().copied().flatten() {
            if !self.names.insert(&property.name) {
                continue;
            }
            let (name, value) = (normalized(&property.name), &property.value);
            match (name.strip_prefix("is").unwrap_or(&name), value.text()) {
                ("colour" | "color", _) => self.colour = self.colour.or(Some(value)),
                (name, _) if is_direction(name) => self.direction = self.direction.or(Some(value)),
                ("type" | "class" | "kind" | "tile", _) => {
                    for word in value.word()?.split(',') {
                        kinds.extend(self.read(word));
                    }
                }
                ("cost", "0" | "") => {}
                ("cost", _) => {
                    cost = cost
                        .or(Some(value.word()?.parse::<Cost>().map_err(|error| error.to_string())?))
                }
                (_, words) if !matches!(value, Value::Text(_)) => {
                    let matters = |kind: Kind| kind.tile() != Tile::Floor;
                    let names_a_tile =
                        words.split(',').filter_map(|word| self.kind(word)).any(matters);
                    if names_a_tile || value.word().is_err() {
                        self.unread.push(&property.name);
                    }
                }
                ("walkable" | "passable", "false" | "0") => {
                    kinds.push(Kind::Square(Square::of(Tile::Wall)));
                    is_solid = true;
                }
                (word, "true" | "1") => {
                    kinds.extend(self.read(word).inspect(|kind| is_solid |= kind.is_wall()));
                }
                (word, "false" | "0") => {
                    let cleared = self.kind(word);
                    self.is_cleared |= cleared.is_some();
                    is_open |= cleared.is_some_and(Kind::is_wall);
                }
                _ => {}
            }
        }
        self.cost = self.cost.or(cost);
        self.is_no_wall |= is_open && !is_solid;
        // The user's legend outranks what the map says.
        let is_given = self.legend.given(class).is_some();
        kinds.retain(|&kind| is_given || self.may_be(kind));
        self.add_kind(kinds.into_iter().max_by_key(|kind| kind.rank()));
        Ok(())
    }

    /// Adds a name such as `Walls` or `Key 2`.
    pub fn add_name(&mut self, name: &str) {
        let bare = name.trim_end_matches(|c: char| !c.is_alphabetic());
        let kind = self.read(name).or_else(|| self.if_declared(name, named(bare)?));
        self.add_kind(kind.filter(|&kind| self.may_be(kind)));
    }

    fn may_be(&self, kind: Kind) -> bool {
        !(self.is_no_wall && kind.is_wall())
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
        let direction = || direction_named(self.direction?.text());
        let tile = match self.kind {
            None => None,
            Some(Kind::Square(square)) => Some(square.tile),
            Some(Kind::Key) => Some(colour()?.map_or(Tile::Key, Colour::key)),
            Some(Kind::Gate) => Some(colour()?.ok_or(COLOURLESS_GATE)?.gate()),
            Some(Kind::Directed(tile)) => Some(tile.towards(direction().ok_or(NO_DIRECTION)?)),
        };
        Ok(Meaning { tile, cost: self.cost })
    }

    /// Whether `property` says something of what a thing is. Any other belongs to the user's game.
    pub fn is_meaningful(legend: &Legend, property: &Property) -> bool {
        let mut classifier = Classifier::new(legend);
        let has_directed_pieces = legend.allows(Tile::UpArrow) || legend.allows(Tile::UpPatrol);
        classifier.add("", &[std::slice::from_ref(property)]).is_err()
            || classifier.kind.is_some()
            || classifier.cost.is_some()
            || classifier.colour.is_some()
            || classifier.direction.is_some() && has_directed_pieces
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
        let declared = || named(word).filter(|kind| self.legend.allows(kind.tile()));
        self.legend.given(word).map(Kind::Square).or_else(declared)
    }

    /// Like [`kind`](Self::kind), for a word that says what the thing is.
    fn read(&mut self, word: &str) -> Option<Kind> {
        self.kind(word).or_else(|| self.if_declared(word, named(word)?))
    }

    /// The `kind` that `word` names, unless its mechanic is not declared.
    fn if_declared(&mut self, word: &str, kind: Kind) -> Option<Kind> {
        if self.legend.allows(kind.tile()) {
            return Some(kind);
        }
        if self.kind.is_none() {
            self.undeclared.add(Mechanic::of(kind.tile())?, word.trim());
        }
        None
    }
}

const COLOURLESS_GATE: &str =
    "a gate needs a colour; give it a `colour` of red, green, blue, yellow or purple";

const NO_DIRECTION: &str =
    "an arrow or a patrol needs a direction; give it a `direction` of up, down, left or right";

/// Like [`Square::named`], with plurals and the words that map makers use.
fn named(word: &str) -> Option<Kind> {
    let square = match normalized(word).as_str() {
        "key" | "keys" => return Some(Kind::Key),
        "gate" | "gates" => return Some(Kind::Gate),
        "arrow" | "arrows" => return Some(Kind::Directed(Tile::UpArrow)),
        "patrol" | "patrols" => return Some(Kind::Directed(Tile::UpPatrol)),
        "collision" | "collisions" | "collides" | "collider" => Square::of(Tile::Wall),
        "background" | "passable" => Square::FLOOR,
        "enemies" => Square::of(Tile::Enemy),
        word if word.starts_with("cost") => Square::costing(word[4..].parse::<Cost>().ok()?),
        word => Square::named(word).or_else(|| Square::named(word.strip_suffix('s')?))?,
    };
    Some(Kind::Square(square))
}
