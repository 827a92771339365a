//! One asset's fields, each with its role.

use engine::grid::Size;
use engine::level::Tile;

use super::scripts::LEVEL_SCRIPT;
use super::values::{Packing, integer, point, vector};
use super::yaml::{self, Member, Node};
use crate::format::field_roles::{FieldNames, Role, bare};
use crate::format::text::{Hint, Message, ParseError, Place, say};
use crate::words::{quoted, short_list};

/// What a field holds, as far as its name and its value tell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    Whole(Role),
    /// One axis of a position that is split over two fields, as in `startX` and `startY`.
    Axis(Role, usize),
    /// A struct, whose own members are the fields.
    Group,
    Unknown,
    /// Unity's bookkeeping, or a reference to another object.
    Engine,
}

impl Use {
    pub fn of(member: &Member, names: &FieldNames) -> Self {
        const ENGINE: [&str; 10] = [
            "m_ObjectHideFlags",
            "m_CorrespondingSourceObject",
            "m_PrefabInstance",
            "m_PrefabAsset",
            "m_GameObject",
            "m_Enabled",
            "m_EditorHideFlags",
            "m_Script",
            "m_Name",
            "m_EditorClassIdentifier",
        ];
        let (name, value) = (bare(&member.name), &member.value);
        if ENGINE.contains(&&*member.name) || value.get("fileID").is_some() {
            return Self::Engine;
        }
        let is_struct = matches!(value, Node::Map(_)) && value.get("x").is_none();
        let by_axis = |(axis, letter)| match names.role(name.strip_suffix(letter)?)? {
            role @ (Role::Marks(_) | Role::Ignored) => Some(Self::Axis(role, axis)),
            _ => None,
        };
        match names.role(&member.name) {
            Some(Role::Cells) if is_struct => Self::Group,
            Some(Role::Kind) => Self::Unknown,
            Some(Role::Marks(_)) if is_struct && vector(value).is_none() => Self::Group,
            Some(Role::Marks(tile)) if is_count(member, tile, names) => Self::Unknown,
            Some(role) => Self::Whole(role),
            None if is_struct => Self::Group,
            None => [(0, 'x'), (1, 'y'), (1, 'z')]
                .into_iter()
                .find_map(by_axis)
                .unwrap_or(Self::Unknown),
        }
    }
}

/// Whether a lone number is more likely a count or a flag (`keys: 3`) than a cell's index.
fn is_count(member: &Member, tile: Tile, names: &FieldNames) -> bool {
    let name = bare(&member.name);
    let is_number = member.value.text().is_some_and(|text| !text.is_empty() && text.len() < 6);
    let is_flag = name.starts_with("is") || name.starts_with("has");
    let says_place = ["index", "cell", "tile"].iter().any(|ending| name.ends_with(ending))
        || matches!(tile, Tile::Start | Tile::Door) && !is_flag
        || names.given().any(|given| bare(given) == name);
    is_number && !says_place
}

/// The `MonoBehaviour` of a file that holds a grid.
#[derive(Debug, Clone)]
pub(super) struct Asset {
    pub body: Node,
    pub names: FieldNames,
}

impl Asset {
    pub fn parse(text: &str, names: &FieldNames) -> Result<Self, ParseError> {
        let bodies = yaml::parse(text)?.into_iter().filter_map(|mut document| {
            let member =
                document.members_mut().first_mut().filter(|m| &*m.name == "MonoBehaviour")?;
            Some(Self {
                body: std::mem::replace(&mut member.value, Node::map([])),
                names: names.clone(),
            })
        });
        let (mut grids, others): (Vec<_>, Vec<_>) =
            bodies.partition(|asset| asset.grid_field().is_some());
        if grids.len() > 1 {
            return Err(
                Place::NOWHERE.error("this file holds several grids; save each as an asset")
            );
        }
        let asset = grids.pop().ok_or_else(|| no_grid(others.first()))?;
        if let Some(missing) = names.given().find(|&given| !has_field(&asset.body, &bare(given))) {
            let own = asset.fields().into_iter().filter(|(_, used)| *used != Use::Engine);
            return Err(Place::NOWHERE.error(
                Message::default()
                    + Hint::Fields(None)
                    + say(format!(
                        " names {}, which this asset lacks; it has {}",
                        quoted(missing),
                        short_list(own.map(|(member, _)| quoted(&member.name)), 12)
                    )),
            ));
        }
        Ok(asset)
    }

    /// Whether its script is keymaze's own.
    pub fn is_own(&self) -> bool {
        let script = self.body.get("m_Script").and_then(|script| script.get("guid"));
        script.and_then(Node::text) == Some(LEVEL_SCRIPT)
    }

    /// Every field, those of inner structs included.
    pub fn fields(&self) -> Vec<(&Member, Use)> {
        let (mut fields, mut waiting) =
            (Vec::new(), Vec::from_iter(self.body.members().iter().rev()));
        while let Some(member) = waiting.pop() {
            match Use::of(member, &self.names) {
                Use::Group => waiting.extend(member.value.members().iter().rev()),
                used => fields.push((member, used)),
            }
        }
        fields
    }

    pub fn field(&self, role: Role) -> Option<&Member> {
        self.fields()
            .into_iter()
            .find(|(_, used)| *used == Use::Whole(role))
            .map(|(member, _)| member)
    }

    /// The field that has an entry for every square.
    fn grid_field(&self) -> Option<(&Member, Role)> {
        let is_array = |member: &&Member| {
            matches!(member.value, Node::List(_))
                || member.value.text().is_some_and(|text| text.len() > 3)
        };
        let roles = [Role::Cells, Role::Walkable, Role::DefaultCost, Role::Cost].into_iter();
        roles.into_iter().find_map(|role| Some((self.field(role).filter(is_array)?, role)))
    }

    /// The size of the grid. Without a height, it follows from the number of cells.
    pub fn size(&self) -> Result<Size, ParseError> {
        let Some((cells, role)) = self.grid_field() else { return Err(no_grid(Some(self))) };
        let side = |role, axis: usize| {
            let sides = || self.field(Role::Size).filter(|_| self.field(Role::Width).is_none());
            let Some(member) = self.field(role).or_else(sides) else { return Ok(None) };
            let number = match vector(&member.value) {
                Some(sides) => point(sides).map(|(width, height)| [width, height][axis]),
                None => integer(&member.value),
            };
            number
                .map(|number| usize::try_from(number).ok().filter(|&side| side > 0))
                .map_err(|fault| member.place.error(fault))
        };
        let (width, height) = (side(Role::Width, 0)?, side(Role::Height, 1)?);
        let declared = width.zip(height).map(|(width, height)| width.saturating_mul(height));
        let digits = cells.value.text().map_or(0, str::len);
        let count = match Packing::of(&cells.value, declared) {
            _ if role == Role::Walkable && declared.is_none() && digits > 0 => digits / 2,
            Some(Packing::Hex(bytes)) => digits / (2 * bytes),
            _ => cells.value.items().len(),
        };
        let name = quoted(&cells.name);
        let (width, height) = match (width, height) {
            (Some(width), height) => (width, height.unwrap_or(count.div_ceil(width))),
            (None, Some(height)) => (count.div_ceil(height), height),
            (None, None) => {
                let message = say(format!("{name} has no width beside it; name one with "))
                    + Hint::fields("width=FIELD");
                return Err(cells.place.error(message));
            }
        };
        if width.checked_mul(height) != Some(count) {
            let message = format!("{name} has {count} cells, which do not fill {width}x{height}");
            return Err(cells.place.error(message + "; mend the width or the list"));
        }
        Size::new(width, height).map_err(|error| cells.place.error(error))
    }
}

fn has_field(node: &Node, name: &str) -> bool {
    let is_it = |member: &Member| {
        let own = bare(&member.name);
        own == name || own.strip_suffix('x') == Some(name) || has_field(&member.value, name)
    };
    node.members().iter().any(is_it)
        || node.items().first().is_some_and(|item| has_field(item, name))
}

fn no_grid(asset: Option<&Asset>) -> ParseError {
    let Some(asset) = asset else {
        return ParseError::foreign(
            "there is no level in it; give the asset of a ScriptableObject",
        );
    };
    if asset.body.get("levels").is_some() {
        return ParseError::foreign(
            "this asset only lists levels; give the folder that holds them",
        );
    }
    let message = say("this asset has no list of cells by a known name; name it with ")
        + Hint::fields("cells=FIELD");
    if asset.field(Role::Width).is_some() {
        Place::NOWHERE.error(message)
    } else {
        ParseError::foreign(message)
    }
}
