//! The words of a recipe: the names of its settings, and the values that are one of a few.

use std::fmt;
use std::str::FromStr;

use crate::words::suggest;

/// `text` in the spelling that the words use: `Closed_Door` becomes `closed-door`.
pub(super) fn plain(text: &str) -> String {
    text.trim().to_lowercase().replace(['_', ' '], "-")
}

/// An enum whose variants are read and written as words.
macro_rules! words {
    (
        $(#[$about:meta])*
        $name:ident($noun:literal) { $($(#[$doc:meta])* $variant:ident = $word:literal,)+ }
    ) => {
        $(#[$about])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        #[allow(missing_docs)]
        pub enum $name { $($(#[$doc])* $variant,)+ }

        #[allow(missing_docs)]
        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)+];

            pub const WORDS: &[&str] = &[$($word,)+];

            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $word,)+ }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(self.name())
            }
        }

        impl FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                let word = plain(text);
                let found = Self::ALL.iter().copied().find(|choice| choice.name() == word);
                found.ok_or_else(|| {
                    format!("{text:?} is not {}; {}", $noun, suggest(&word, Self::WORDS.iter().copied()))
                })
            }
        }
    };
}

words! {
    /// The settings, in the order that a recipe is written.
    Setting("a setting") {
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

words! {
    /// What lays the walls.
    Algorithm("an algorithm") {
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
    }
}

impl Algorithm {
    /// Whether it lays as many walls as it is told to.
    pub fn counts_walls(self) -> bool {
        matches!(self, Self::Scatter | Self::Caves | Self::Drunkard)
    }

    pub fn is_maze(self) -> bool {
        !self.counts_walls() && !matches!(self, Self::Rooms | Self::Chambers)
    }

    pub fn uses(self, setting: Setting) -> bool {
        match setting {
            Setting::Walls => self.counts_walls(),
            Setting::Braid => self.is_maze(),
            _ => true,
        }
    }
}

words! {
    /// What leaves the walls unchanged.
    Symmetry("a symmetry") {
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

words! {
    PlaceEnds("a way to place the start and the door") {
        Random = "random",
        Far = "far",
        Edge = "edge",
    }
}

words! {
    PlaceKeys("a way to place keys") {
        Random = "random",
        Spread = "spread",
        DeadEnds = "dead-ends",
        Misleading = "misleading",
    }
}

words! {
    PlaceTraps("a way to place traps") {
        Random = "random",
        Detour = "detour",
    }
}

words! {
    PlaceEnemies("a way to place enemies") {
        Random = "random",
        Guard = "guard",
    }
}

/// Where things go.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::generate) struct Placement {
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
