//! What each setting is for and what it takes, for a front end to build its flags or its form from.

use super::{Algorithm, PlaceEnds, PlaceEnemies, PlaceKeys, PlaceTraps, Setting, Symmetry};
use crate::level::ClosedDoor;

/// One setting of a recipe.
///
/// ```
/// use keymaze_engine::generate::{Recipe, SettingInfo};
///
/// let recipe = Recipe::preset("dungeon")?;
/// let size = SettingInfo::all().next().unwrap();
/// assert_eq!((size.name, recipe.value(size.name)), ("size", Some("31x19".into())));
/// # Ok::<(), keymaze_engine::generate::RecipeError>(())
/// ```
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct SettingInfo {
    /// As a config file and a flag write it.
    pub name: &'static str,
    /// The heading that it goes under, with others of its kind.
    pub group: &'static str,
    /// What it does, in a line.
    pub meaning: &'static str,
    /// What its value is.
    pub takes: Takes,
}

/// What kind of value a setting takes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Takes {
    /// A size, an amount, a share or a cost, as text.
    Figure,
    /// `true` or `false`.
    Switch,
    /// One of these words.
    OneOf(Vec<&'static str>),
    /// Some of these words, with commas between.
    SomeOf(Vec<&'static str>),
    /// The path of a drawing, or the drawing itself.
    Drawing,
}

impl SettingInfo {
    /// Every setting, in the order that a recipe is written.
    pub fn all() -> impl Iterator<Item = Self> {
        Setting::ALL.iter().copied().map(Self::of)
    }

    #[rustfmt::skip]
    fn of(setting: Setting) -> Self {
        use Takes::{Drawing, Figure, OneOf, SomeOf, Switch};
        let door_rules = [ClosedDoor::Blocks, ClosedDoor::Passable].map(ClosedDoor::name).into();
        let (group, takes, meaning) = match setting {
            Setting::Size => ("Layout", Figure, "Width and height, such as 20x15"),
            Setting::Algorithm => ("Layout", SomeOf(Algorithm::WORDS.into()), "What lays the walls; a list draws one for each level"),
            Setting::Walls => ("Layout", Figure, "Walls of scatter, caves and drunkard. An amount is 12, 5%, 8..16 or 3%..6%"),
            Setting::Braid => ("Layout", Figure, "The share of a maze's dead ends opened into loops, such as 0, 50% or 20%..80%"),
            Setting::Border => ("Layout", Switch, "A wall all round"),
            Setting::Symmetry => ("Layout", OneOf(Symmetry::WORDS.into()), "Symmetric walls"),
            Setting::Keys => ("Pieces", Figure, "Keys, up to 16"),
            Setting::Gates => ("Pieces", Figure, "Keys that get a colour and a gate, up to 5; every level is then solvable"),
            Setting::Traps => ("Pieces", Figure, "Traps"),
            Setting::Enemies => ("Pieces", Figure, "Enemies"),
            Setting::Terrain => ("Pieces", Figure, "Squares of costly ground, laid in patches"),
            Setting::TerrainCost => ("Pieces", Figure, "What a patch of that ground costs to enter, such as 5 or 2..9"),
            Setting::PlaceEnds => ("Placement", OneOf(PlaceEnds::WORDS.into()), "Where the start and the door go"),
            Setting::PlaceKeys => ("Placement", OneOf(PlaceKeys::WORDS.into()), "Where keys go; of misleading ones, the nearest is not the best"),
            Setting::PlaceTraps => ("Placement", OneOf(PlaceTraps::WORDS.into()), "Where traps go; a detour is forced on the short way"),
            Setting::PlaceEnemies => ("Placement", OneOf(PlaceEnemies::WORDS.into()), "Where enemies go; a guard stands beside a key"),
            Setting::ClosedDoor => ("Rules", OneOf(door_rules), "What the door does while a key is missing"),
            Setting::EnsureSolvable => ("Rules", Switch, "Build every level so that it can be solved"),
            Setting::Tight => ("Rules", Switch, "Make every hazard and gate lengthen the best route, and leave no floor out of reach"),
            Setting::Template => ("Rules", Drawing, "A level in which `?` marks the squares left to the generator"),
        };
        Self { name: setting.name(), group, meaning, takes }
    }
}
