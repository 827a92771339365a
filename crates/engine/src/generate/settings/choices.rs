//! The names of the settings and of their choices, and what each setting is for.

use std::str::FromStr;

use crate::display_name;
use crate::level::ClosedDoor;
use crate::words::suggest;

/// `text` in the spelling that names use: `Closed_Door` becomes `closed-door`.
pub(crate) fn normalized(text: &str) -> String {
    text.trim().to_lowercase().replace(['_', ' '], "-")
}

/// Declares an enum whose variants are read and written by name.
macro_rules! choices {
    (
        $(#[$about:meta])*
        $vis:vis $name:ident($noun:literal) { $($variant:ident = $word:literal,)+ }
    ) => {
        $(#[$about])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        $vis enum $name { $(#[doc = concat!("`", $word, "`.")] $variant,)+ }

        impl $name {
            /// Every choice.
            pub const ALL: &[Self] = &[$(Self::$variant,)+];

            /// The name of each.
            pub const NAMES: &[&str] = &[$($word,)+];

            /// Its name in a recipe.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $word,)+ }
            }
        }

        display_name!($name);

        impl FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                let word = normalized(text);
                let found = Self::ALL.iter().copied().find(|choice| choice.name() == word);
                found.ok_or_else(|| {
                    format!("{text:?} is not {}; {}", $noun, suggest(&word, Self::NAMES.iter().copied()))
                })
            }
        }
    };
}

choices! {
    /// The settings, in the order that a recipe is written.
    pub Setting("a setting") {
        Size = "size",
        Algorithm = "algorithm",
        Walls = "walls",
        Braid = "braid",
        Border = "border",
        Symmetry = "symmetry",
        Keys = "keys",
        Gates = "gates",
        Traps = "traps",
        Enemies = "enemies",
        Terrain = "terrain",
        TerrainCost = "terrain-cost",
        Ice = "ice",
        Arrows = "arrows",
        Locks = "locks",
        Patrols = "patrols",
        Chasers = "chasers",
        ChaserSpeed = "chaser-speed",
        PlaceEnds = "place-ends",
        PlaceKeys = "place-keys",
        PlaceTraps = "place-traps",
        PlaceEnemies = "place-enemies",
        ClosedDoor = "closed-door",
        EnsureSolvable = "ensure-solvable",
        Tight = "tight",
        Template = "template",
    }
}

choices! {
    /// What places the walls.
    pub(crate) Algorithm("an algorithm") {
        Scatter = "scatter",
        Backtracker = "backtracker",
        Kruskal = "kruskal",
        Prim = "prim",
        Wilson = "wilson",
        AldousBroder = "aldous-broder",
        HuntAndKill = "hunt-and-kill",
        GrowingTree = "growing-tree",
        Eller = "eller",
        Sidewinder = "sidewinder",
        BinaryTree = "binary-tree",
        Division = "division",
        Caves = "caves",
        Rooms = "rooms",
        Drunkard = "drunkard",
        Chambers = "chambers",
        Bars = "bars",
        Halls = "halls",
    }
}

impl Algorithm {
    /// Whether it places as many walls as it is told to.
    pub fn counts_walls(self) -> bool {
        matches!(self, Self::Scatter | Self::Caves | Self::Drunkard | Self::Bars)
    }

    pub fn is_maze(self) -> bool {
        !self.counts_walls() && !matches!(self, Self::Rooms | Self::Chambers | Self::Halls)
    }

    pub fn uses(self, setting: Setting) -> bool {
        match setting {
            Setting::Walls => self.counts_walls(),
            Setting::Braid => self.is_maze(),
            _ => true,
        }
    }
}

choices! {
    /// What leaves the walls unchanged.
    pub(crate) Symmetry("a symmetry") {
        None = "none",
        LeftRight = "left-right",
        TopBottom = "top-bottom",
        Both = "both",
        HalfTurn = "half-turn",
    }
}

impl Symmetry {
    /// How many times a square off the axes appears.
    pub fn copies(self) -> usize {
        match self {
            Self::None => 1,
            Self::LeftRight | Self::TopBottom | Self::HalfTurn => 2,
            Self::Both => 4,
        }
    }

    /// Whether one copy takes half of the width, and whether it takes half of the height.
    pub fn halves(self) -> (bool, bool) {
        match self {
            Self::None => (false, false),
            Self::LeftRight | Self::HalfTurn => (true, false),
            Self::TopBottom => (false, true),
            Self::Both => (true, true),
        }
    }
}

choices! {
    pub(crate) PlaceEnds("a way to place the start and the door") {
        Random = "random",
        Far = "far",
        Edge = "edge",
    }
}

choices! {
    pub(crate) PlaceKeys("a way to place keys") {
        Random = "random",
        Spread = "spread",
        DeadEnds = "dead-ends",
        Misleading = "misleading",
    }
}

choices! {
    pub(crate) PlaceTraps("a way to place traps") {
        Random = "random",
        Detour = "detour",
    }
}

choices! {
    pub(crate) PlaceEnemies("a way to place enemies") {
        Random = "random",
        Guard = "guard",
    }
}

/// Where pieces go.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Placement {
    pub ends: PlaceEnds,
    pub keys: PlaceKeys,
    pub traps: PlaceTraps,
    pub enemies: PlaceEnemies,
}

impl Placement {
    pub const RANDOM: Self = Self {
        ends: PlaceEnds::Random,
        keys: PlaceKeys::Random,
        traps: PlaceTraps::Random,
        enemies: PlaceEnemies::Random,
    };
}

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
    pub kind: ValueKind,
}

/// What kind of value a setting takes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ValueKind {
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
        use ValueKind::{Drawing, Figure, OneOf, SomeOf, Switch};
        let door_rules = ClosedDoor::ALL.map(ClosedDoor::name).into();
        let (group, kind, meaning) = match setting {
            Setting::Size => ("Layout", Figure, "Width and height, such as 20x15"),
            Setting::Algorithm => ("Layout", SomeOf(Algorithm::NAMES.into()), "What places the walls; a list draws one for each level"),
            Setting::Walls => ("Layout", Figure, "Walls of scatter, caves, drunkard and bars. An amount is 12, 5%, 8..16 or 3%..6%"),
            Setting::Braid => ("Layout", Figure, "The share of a maze's dead ends opened into loops, such as 0, 50% or 20%..80%"),
            Setting::Border => ("Layout", Switch, "A wall all round"),
            Setting::Symmetry => ("Layout", OneOf(Symmetry::NAMES.into()), "Symmetric walls"),
            Setting::Keys => ("Pieces", Figure, "Keys, up to 16"),
            Setting::Gates => ("Pieces", Figure, "Keys that get a colour and a gate, up to 5; every level is then solvable"),
            Setting::Traps => ("Pieces", Figure, "Traps"),
            Setting::Enemies => ("Pieces", Figure, "Enemies"),
            Setting::Terrain => ("Pieces", Figure, "Squares of costly ground, in patches"),
            Setting::TerrainCost => ("Pieces", Figure, "What a patch of that ground costs to enter, such as 5 or 2..9"),
            Setting::Ice => ("Mechanics", Figure, "Squares of ice, on which the player slides"),
            Setting::Arrows => ("Mechanics", Figure, "One-way squares"),
            Setting::Locks => ("Mechanics", Figure, "Locks in doorways, with small keys that may not open them all"),
            Setting::Patrols => ("Mechanics", Figure, "Enemies that walk to and fro"),
            Setting::Chasers => ("Mechanics", Figure, "Enemies that make for the player"),
            Setting::ChaserSpeed => ("Mechanics", OneOf(vec!["1", "2"]), "A chaser's steps in a turn"),
            Setting::PlaceEnds => ("Placement", OneOf(PlaceEnds::NAMES.into()), "Where the start and the door go"),
            Setting::PlaceKeys => ("Placement", OneOf(PlaceKeys::NAMES.into()), "Where keys go; of misleading ones, the nearest is not the best"),
            Setting::PlaceTraps => ("Placement", OneOf(PlaceTraps::NAMES.into()), "Where traps go; a detour is forced on the short way"),
            Setting::PlaceEnemies => ("Placement", OneOf(PlaceEnemies::NAMES.into()), "Where enemies go; a guard stands beside a key"),
            Setting::ClosedDoor => ("Rules", OneOf(door_rules), "What the door does while a key is missing"),
            Setting::EnsureSolvable => ("Rules", Switch, "Build every level so that it can be solved"),
            Setting::Tight => ("Rules", Switch, "Make every hazard, gate, arrow, lock and mover matter, and leave no floor out of reach"),
            Setting::Template => ("Rules", Drawing, "A level in which `?` marks the squares left to the generator"),
        };
        Self { name: setting.name(), group, meaning, kind }
    }
}
