//! What a tile, an object or a layer stands for, by its type, its class or its properties.

use tiled::{Properties, PropertyValue, Tileset};

use crate::level::text::{Legend, Square, parse_cost, squashed};
use crate::level::{Colour, Cost, Tile};

/// A change to a square: a tile, a cost, or both.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct Meaning {
    pub tile: Option<Tile>,
    pub cost: Option<Cost>,
}

impl From<Square> for Meaning {
    fn from(Square { tile, cost }: Square) -> Self {
        Self { tile: Some(tile), cost: (cost != Cost::ONE).then_some(cost) }
    }
}

impl Meaning {
    pub fn is_known(self) -> bool {
        self != Self::default()
    }

    /// This, with whatever it leaves open taken from `other`.
    pub fn or(self, other: Self) -> Self {
        Self { tile: self.tile.or(other.tile), cost: self.cost.or(other.cost) }
    }

    /// The meaning of a thing whose type or class is `class`.
    pub fn of(class: &str, properties: &Properties, legend: &Legend) -> Result<Self, String> {
        let mut properties: Vec<_> = properties
            .iter()
            .filter_map(|(name, value)| Some((squashed(name), text(value)?)))
            .collect();
        properties.sort();
        let value = |names: &[&str]| {
            properties.iter().find(|(name, _)| names.contains(&&**name)).map(|(_, value)| &**value)
        };
        let colour = value(&["colour", "color"]).map(squashed);
        let colour = Colour::ALL.into_iter().find(|known| Some(known.name()) == colour.as_deref());
        let by_word = |word: &str| {
            let coloured = colour.and_then(|colour| Square::named(&format!("{colour} {word}")));
            legend.given(word).or(coloured).or_else(|| named(word))
        };
        let flags = properties.iter().filter_map(|(name, value)| {
            match (name.strip_prefix("is").unwrap_or(name), value.as_str()) {
                ("walkable" | "passable", "false" | "0") => Some(Square::of(Tile::Wall)),
                (word, "true" | "1") => by_word(word),
                _ => None,
            }
        });
        let words = [Some(class), value(&["type", "class", "kind", "tile"])];
        // A trap that is also walkable or solid is a trap.
        let square =
            words.into_iter().flatten().filter_map(by_word).chain(flags).max_by_key(|s| s.tile);
        let cost = value(&["cost"]).filter(|&cost| cost != "0").map(parse_cost).transpose()?;
        Ok(Self { tile: None, cost }.or(square.map(Self::from).unwrap_or_default()))
    }

    /// The meaning of a name such as `Walls` or `Key 2`.
    pub fn of_name(name: &str, legend: &Legend) -> Self {
        let bare = name.trim_end_matches(|c: char| !c.is_alphabetic());
        legend.given(name).or_else(|| named(bare)).map(Self::from).unwrap_or_default()
    }

    /// The meaning of tile `id`. The legend has the first word.
    pub fn of_tile(tileset: &Tileset, id: u32, legend: &Legend) -> Result<Self, String> {
        let given = legend.given(&format!("{}/{id}", tileset.name));
        match (given.or_else(|| legend.given(&id.to_string())), tileset.get_tile(id)) {
            (Some(square), _) => Ok(square.into()),
            (None, None) => Ok(Self::default()),
            (None, Some(tile)) => Self::of(&tile.user_type, &tile.properties, legend),
        }
    }
}

/// Like [`Square::named`], with plurals and the words that map makers use.
fn named(word: &str) -> Option<Square> {
    match squashed(word).as_str() {
        "collision" | "collisions" | "collides" | "collider" => Some(Square::of(Tile::Wall)),
        "background" | "passable" => Some(Square::FLOOR),
        "enemies" => Some(Square::of(Tile::Enemy)),
        word => Square::named(word).or_else(|| Square::named(word.strip_suffix('s')?)),
    }
}

/// A property's value as text, if it is a simple one.
pub(super) fn text(value: &PropertyValue) -> Option<String> {
    match value {
        PropertyValue::BoolValue(value) => Some(value.to_string()),
        PropertyValue::FloatValue(value) => Some(value.to_string()),
        PropertyValue::IntValue(value) => Some(value.to_string()),
        PropertyValue::StringValue(value) | PropertyValue::FileValue(value) => Some(value.clone()),
        _ => None,
    }
}
