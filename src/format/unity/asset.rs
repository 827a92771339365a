//! One asset's fields, each with its role, and how Unity writes numbers, arrays and positions.

use engine::grid::{Pos, Size};
use engine::level::{Mechanics, Tile};

use super::scripts::{LEVEL, MECHANICS_LEVEL};
use super::yaml::{Member, Node};
use super::{direction, yaml};
use crate::format::field_roles::{FieldNames, Role, bare};
use crate::format::{Hint, Message, ParseError, say};
use crate::words::{quoted, short_list};

/// What a field holds, as far as its name and its value show.
#[derive(Clone, Copy, PartialEq, Eq)]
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
            let body = std::mem::replace(&mut member.value, Node::map([]));
            Some(Self { body, names: names.clone() })
        });
        let (mut grids, others): (Vec<_>, Vec<_>) =
            bodies.partition(|asset| asset.grid_field().is_some());
        if grids.len() > 1 {
            return Err(ParseError::new("this file holds several grids; save each as an asset"));
        }
        let mut asset = grids.pop().ok_or_else(|| no_grid(others.first()))?;
        if asset.has_own_mechanics() {
            asset.names = names.declaring(Mechanics::ALL);
        }
        if let Some(missing) = names.given().find(|&given| !has_field(&asset.body, &bare(given))) {
            let own = asset.fields().into_iter().filter(|(_, used)| *used != Use::Engine);
            let own = short_list(own.map(|(member, _)| quoted(&member.name)), 12);
            let lack = format!(" names {}, which this asset lacks; it has {own}", quoted(missing));
            return Err(ParseError::new(Message::default() + Hint::Fields(None) + say(lack)));
        }
        Ok(asset)
    }

    /// Whether its script is keymaze's own.
    pub fn is_own(&self) -> bool {
        self.script() == Some(LEVEL.guid) || self.has_own_mechanics()
    }

    /// Whether its script is keymaze's own for levels with mechanics.
    pub fn has_own_mechanics(&self) -> bool {
        self.script() == Some(MECHANICS_LEVEL.guid)
    }

    fn script(&self) -> Option<&str> {
        self.body.get("m_Script")?.get("guid")?.text()
    }

    /// Every field, those of inner structs included.
    pub fn fields(&self) -> Vec<(&Member, Use)> {
        let mut fields = Vec::new();
        let mut waiting = Vec::from_iter(self.body.members().iter().rev());
        while let Some(member) = waiting.pop() {
            match Use::of(member, &self.names) {
                Use::Group => waiting.extend(member.value.members().iter().rev()),
                used => fields.push((member, used)),
            }
        }
        fields
    }

    pub fn field(&self, role: Role) -> Option<&Member> {
        let mut fields = self.fields().into_iter();
        fields.find(|(_, used)| *used == Use::Whole(role)).map(|(member, _)| member)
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
                .map_err(|error| member.place.error(error))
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
            return Err(cells.place.error(message + "; fix the width or the list"));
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
        ParseError::new(message)
    } else {
        ParseError::foreign(message)
    }
}

/// A whole number, which may be written as a float or a boolean.
pub(super) fn integer(node: &Node) -> Result<i32, String> {
    let text = node.text().unwrap_or("…");
    let number = match text {
        "true" | "True" => Some(1.0),
        "false" | "False" => Some(0.0),
        _ => text.parse::<f64>().ok().filter(|number| number.fract() == 0.0),
    };
    let not_whole = || format!("{} is not a whole number; round it", quoted(text));
    number.map(|number| number as i32).ok_or_else(not_whole)
}

/// How an array of numbers is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Packing {
    /// One hex string, this many bytes to a number, little-endian.
    Hex(usize),
    List,
}

/// The bytes of an `int`.
pub(super) const INTS: Packing = Packing::Hex(4);

impl Packing {
    /// How `node` is written if it holds one number for each of `squares`, where that is known.
    pub fn of(node: &Node, squares: Option<usize>) -> Option<Self> {
        let Node::Plain(text) = node else {
            let is_numbers = node.items().first().is_some_and(|first| first.text().is_some());
            return is_numbers.then_some(Self::List);
        };
        let bytes = text.len() / 2;
        let is_hex = text.len().is_multiple_of(2) && text.bytes().all(|b| b.is_ascii_hexdigit());
        let fits = |size: &usize| Some(bytes) == squares.and_then(|n| n.checked_mul(*size));
        let fitting = [1, 2, 4].into_iter().find(fits);
        fitting.map(Self::Hex).or(bytes.is_multiple_of(4).then_some(INTS)).filter(|_| is_hex)
    }

    pub fn unpack(self, node: &Node) -> Result<Vec<i32>, String> {
        let Self::Hex(size) = self else { return node.items().iter().map(integer).collect() };
        let digit = |digit: u8| char::from(digit).to_digit(16).unwrap_or(0);
        let number = |digits: &[u8]| {
            let bytes =
                digits.chunks(2).rev().map(|pair| pair.iter().fold(0, |n, &d| n << 4 | digit(d)));
            bytes.fold(0, |number, byte| number << 8 | byte) as i32
        };
        Ok(node.text().unwrap_or_default().as_bytes().chunks(2 * size).map(number).collect())
    }

    /// `numbers` written this way. One that is too large becomes the largest that fits.
    pub fn pack(self, numbers: impl Iterator<Item = i64>) -> Node {
        let Self::Hex(size) = self else { return Node::List(numbers.map(Node::plain).collect()) };
        let largest = (1 << (8 * size)) - 1;
        let bytes =
            numbers.flat_map(|number| number.min(largest).to_le_bytes().into_iter().take(size));
        Node::plain(String::from_iter(bytes.map(|byte| format!("{byte:02x}"))))
    }
}

/// Which axis a member of a vector is: 0, 1 or 2 for x, y or z.
pub(super) fn axis(name: &str) -> Option<usize> {
    match bare(name).as_str() {
        "x" | "col" | "column" => Some(0),
        "y" | "row" => Some(1),
        "z" => Some(2),
        _ => None,
    }
}

fn is_vector(node: &Node) -> bool {
    let has = |wanted| node.members().iter().any(|member| axis(&member.name) == Some(wanted));
    has(0) && (has(1) || has(2))
}

/// The vector that `node` is, or that one of its members is.
pub(super) fn vector(node: &Node) -> Option<&Node> {
    let members = node.members().iter().filter(|member| !direction::is_member(member));
    [node].into_iter().chain(members.map(|member| &member.value)).find(|node| is_vector(node))
}

pub(super) fn vector_mut(node: &mut Node) -> Option<&mut Node> {
    if is_vector(node) {
        return Some(node);
    }
    let members = node.members_mut().iter_mut().filter(|member| !direction::is_member(member));
    members.map(|member| &mut member.value).find(|node| is_vector(node))
}

/// A vector's components by axis, where it has them.
pub(super) fn components(vector: &Node) -> Result<[Option<i32>; 3], String> {
    let mut components = [None; 3];
    for member in vector.members() {
        if let Some(axis) = axis(&member.name) {
            components[axis] = Some(integer(&member.value)?);
        }
    }
    Ok(components)
}

/// The square that a vector names. A game on the ground plane counts rows along z.
pub(super) fn point(vector: &Node) -> Result<(i32, i32), String> {
    let [x, y, z] = components(vector)?.map(Option::unwrap_or_default);
    if y != 0 && z != 0 {
        return Err("either y or z could be the row; set the other to 0".into());
    }
    Ok((x, y + z))
}

pub(super) fn is_colour(name: &str) -> bool {
    matches!(bare(name).as_str(), "colour" | "color")
}

/// How `value` is written, if it is an array with a number for every square.
pub(super) fn per_square(value: &Node, role: Role, size: Size) -> Option<Packing> {
    let packing = Packing::of(value, Some(size.squares()))?;
    let numbers = packing.unpack(value).unwrap_or_default();
    let fills = numbers.len() == size.squares();
    let is_per_square = match role {
        Role::Cells | Role::Walkable | Role::Cost | Role::DefaultCost => fills,
        // Anything but flags is a list of indices that happens to be as long.
        Role::Marks(_) => fills && numbers.iter().all(|number| (0..=1).contains(number)),
        _ => false,
    };
    if is_per_square { Some(packing) } else { None }
}

/// The square at place `index` of a Unity list, whose first row is the bottom one.
pub(super) fn square_at(size: Size, index: usize) -> Pos {
    let pos = size.pos(index);
    Pos::new(pos.x, size.height() - 1 - pos.y)
}

/// The GUIDs of keymaze's scripts. Assets refer to them, so they never change.
pub(super) const PREAMBLE: &str =
    "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &11400000\nMonoBehaviour:\n";

/// An asset of the class `script`, up to the class's own fields.
pub(super) fn asset_text(script: &str, name: &str) -> String {
    format!(
        "{PREAMBLE}  m_ObjectHideFlags: 0
  m_CorrespondingSourceObject: {{fileID: 0}}
  m_PrefabInstance: {{fileID: 0}}
  m_PrefabAsset: {{fileID: 0}}
  m_GameObject: {{fileID: 0}}
  m_Enabled: 1
  m_EditorHideFlags: 0
  m_Script: {{fileID: 11500000, guid: {script}, type: 3}}
  m_Name: {name}
  m_EditorClassIdentifier:
"
    )
}
