//! What a field of a Unity asset is for, judged by its name.

use std::str::FromStr;

use engine::level::text::normalized;
use engine::level::{Mechanic, Mechanics, Tile};

use super::ParseError;
use crate::words::{quoted, suggest};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Cells,
    Width,
    Height,
    /// Width and height as one vector.
    Size,
    Title,
    DoorPassable,
    KeysNeeded,
    ChaserSpeed,
    /// Where these tiles stand: positions, or a flag for every cell. Any gate is the red one, and
    /// any arrow or patrol the one that faces up.
    Marks(Tile),
    Walkable,
    Cost,
    /// The true cost, beside a `cost` that the game overwrites as it runs.
    DefaultCost,
    /// A number whose meaning a legend gives.
    Kind,
    Ignored,
}

impl Role {
    /// Whether a field has this role by its name alone, in a class with these `mechanics`.
    fn is_declared(self, mechanics: Mechanics) -> bool {
        match self {
            Self::Marks(tile) => Mechanic::of(tile).is_none_or(|mechanic| mechanics.has(mechanic)),
            Self::KeysNeeded => mechanics == Mechanics::ALL,
            Self::ChaserSpeed => mechanics.has(Mechanic::Chasers),
            _ => true,
        }
    }

    /// Whether a member of the cell struct can have this role.
    pub fn describes_a_cell(self) -> bool {
        matches!(
            self,
            Self::Marks(_) | Self::Walkable | Self::Cost | Self::DefaultCost | Self::Kind
        )
    }
}

pub(super) const GATES: Role = Role::Marks(Tile::RedGate);

/// Each role's name in `ROLE=FIELD`, and the names that it is known by.
#[rustfmt::skip]
const ROLES: [(&str, Role, &str); 26] = [
    ("cells", Role::Cells, "cells allcells tiles alltiles grid gridcells nodes map celldata \
                            tiledata griddata mapdata celllist tilelist squares layout"),
    ("width", Role::Width, "width gridwidth mapwidth levelwidth columns cols sizex gridsizex"),
    ("height", Role::Height, "height gridheight mapheight levelheight rows sizey gridsizey"),
    ("size", Role::Size, "size gridsize mapsize levelsize dimensions"),
    ("name", Role::Title, "title levelname displayname"),
    ("passable", Role::DoorPassable, "closeddoorpassable"),
    ("start", Role::Marks(Tile::Start), "start starting player playerstart spawn playerspawn \
                                         entrance entry hero"),
    ("door", Role::Marks(Tile::Door), "door exit goal end finish exitdoor otherdoors"),
    ("keys", Role::Marks(Tile::Key), "key keyspawn"),
    ("enemies", Role::Marks(Tile::Enemy), "enemy enemies enemyspawn monster"),
    ("traps", Role::Marks(Tile::Trap), "trap spike hazard"),
    ("walls", Role::Marks(Tile::Wall), "wall blocked obstacle solid"),
    ("gates", GATES, "gate"),
    ("ice", Role::Marks(Tile::Ice), "ice"),
    ("arrows", Role::Marks(Tile::UpArrow), "arrow"),
    ("small-keys", Role::Marks(Tile::SmallKey), "smallkey"),
    ("locks", Role::Marks(Tile::Lock), "lock"),
    ("patrols", Role::Marks(Tile::UpPatrol), "patrol"),
    ("chasers", Role::Marks(Tile::Chaser), "chaser"),
    ("keys-needed", Role::KeysNeeded, "keysneeded keysrequired requiredkeys"),
    ("chaser-speed", Role::ChaserSpeed, "chaserspeed"),
    ("walkable", Role::Walkable, "walkable passable traversable canwalk"),
    ("cost", Role::Cost, "cost movecost movementcost weight"),
    ("default-cost", Role::DefaultCost, "defaultcost basecost"),
    ("kind", Role::Kind, "type kind tile celltype tiletype terrain"),
    ("ignore", Role::Ignored, ""),
];

/// Endings that say only how a thing's place is given.
const ENDINGS: &str =
    "position pos point cell tile coord coordinate location index indices indexes list";

/// What a user's class calls its fields: `start=playerPos,door=exit`.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct FieldNames {
    given: Vec<(Role, String)>,
    /// The mechanics whose usual names count. A game's own `ice` may follow other rules.
    mechanics: Mechanics,
}

impl FieldNames {
    /// The same, with the usual names of the pieces of `mechanics` known too.
    pub(super) fn declaring(&self, mechanics: Mechanics) -> Self {
        Self { mechanics: self.mechanics.union(mechanics), ..self.clone() }
    }

    /// `ROLE=name`, if the field `name` lacks a role only because its mechanic is not declared.
    pub(super) fn undeclared(name: &str) -> Option<String> {
        let role = Self::default().declaring(Mechanics::ALL).role(name)?;
        let (word, ..) = ROLES.iter().find(|&&(_, listed, _)| listed == role)?;
        (!role.is_declared(Mechanics::NONE)).then(|| format!("{word}={name}"))
    }

    /// The role of the field `name`.
    pub(super) fn role(&self, name: &str) -> Option<Role> {
        let name = bare(name);
        if let Some(&(role, _)) = self.given.iter().find(|(_, given)| bare(given) == name) {
            return Some(role);
        }
        let single = name.strip_suffix('s').unwrap_or(&name);
        let unflagged = name.strip_prefix("is").or(name.strip_prefix("has")).unwrap_or(&name);
        let without = |ending| name.strip_suffix(ending).or(single.strip_suffix(ending));
        let stems = ENDINGS.split(' ').filter_map(without).map(|stem| stem.trim_end_matches('s'));
        let is_mark = |role: &Role| matches!(role, Role::Marks(_));
        let role = [&name, single, unflagged].into_iter().find_map(known);
        let role = role.or_else(|| stems.filter_map(known).find(is_mark));
        // Once the user has named the start, a field that merely sounds like it is not.
        let may_repeat =
            |role| is_mark(&role) && !matches!(role, Role::Marks(Tile::Start | Tile::Door));
        let role = role.filter(|role| role.is_declared(self.mechanics));
        role.filter(|&role| may_repeat(role) || self.given.iter().all(|&(given, _)| given != role))
    }

    /// The fields that the user named.
    pub(super) fn given(&self) -> impl Iterator<Item = &str> {
        self.given.iter().filter(|(role, _)| *role != Role::Ignored).map(|(_, name)| name.as_str())
    }
}

fn known(name: &str) -> Option<Role> {
    let is_called = |names: &str| !name.is_empty() && names.split(' ').any(|known| known == name);
    ROLES.iter().find(|(.., names)| is_called(names)).map(|&(_, role, _)| role)
}

/// A field's name without its case, its `m_` or the wrapping of an auto-property.
pub(super) fn bare(name: &str) -> String {
    let name =
        name.strip_suffix(">k__BackingField").map_or(name, |name| name.trim_start_matches('<'));
    normalized(name.strip_prefix("m_").unwrap_or(name))
}

impl FromStr for FieldNames {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let entry = |entry: &str| {
            let (word, field) = entry.split_once('=').ok_or_else(|| {
                format!("{} is not ROLE=FIELD; write one like keys=keyList", quoted(entry))
            })?;
            let listed = ROLES.iter().find(|(name, ..)| normalized(name) == normalized(word));
            let role = listed.map(|&(_, role, _)| role).or_else(|| known(&normalized(word)));
            let role = role.ok_or_else(|| {
                let fix = suggest(word.trim(), ROLES.map(|(name, ..)| name));
                format!("{} is not a role; {fix}", quoted(word))
            })?;
            Ok((role, field.trim().to_owned()))
        };
        let entries = text.split(',').filter(|entry| !entry.trim().is_empty()).map(entry);
        let given = entries.collect::<Result<_, String>>().map_err(ParseError::new)?;
        Ok(Self { given, mechanics: Mechanics::NONE })
    }
}
