//! Filling the sample asset of a class with a level.

use engine::grid::Pos;
use engine::level::text::Rating;
use engine::level::{ClosedDoor, KeysNeeded, Level, Mechanic, Tile};

use super::asset::{
    INTS, Packing, Use, axis, is_colour, per_square, square_at, vector, vector_mut,
};
use super::class::{UnityClass, role_of};
use super::direction;
use super::yaml::{Member, Node, Pool, object_name};
use crate::format::field_roles::Role;
use crate::format::{ExportError, Origin, Square};

/// The fields of an asset of `class` that is called `name` and holds `level`.
pub(super) fn fill(
    class: &UnityClass,
    name: &str,
    level: &Level,
    rating: Option<Rating>,
) -> Result<Node, ExportError> {
    let mut body = class.sample.body.clone();
    Filling { class, level }.members(body.members_mut())?;
    for Member { name: field, value, .. } in body.members_mut() {
        if &**field == "m_Name" {
            *value = Node::plain(object_name(name));
        } else if class.sample.is_own()
            && let Some(own) = own_field(field, class, level, rating)
        {
            *value = own;
        }
    }
    Ok(body)
}

/// The fields that only keymaze's own class has.
fn own_field(
    name: &str,
    class: &UnityClass,
    level: &Level,
    rating: Option<Rating>,
) -> Option<Node> {
    let has_mechanics = class.sample.has_own_mechanics();
    let labels = level.labels();
    let text = |text: Option<String>| Node::Quoted(text.unwrap_or_default().into());
    let field = |(name, value): (&str, &str)| {
        Node::map([("name", Node::Quoted(name.into())), ("value", Node::Quoted(value.into()))])
    };
    Some(match name {
        "id" => Node::plain(level.id()),
        "index" => text(labels.index.map(|index| index.to_string())),
        "algorithm" => text(labels.algorithm.as_ref().map(ToString::to_string)),
        "par" => Node::plain(rating.map_or(0, |rating| level.par(rating.route))),
        "difficulty" => {
            Node::plain(format!("{:.1}", rating.map_or(0.0, |rating| rating.difficulty)))
        }
        "route" => text(rating.map(|rating| rating.route.to_string())),
        "mechanics" if has_mechanics => text(Some(level.as_draft().mechanics.to_string())),
        "routeStops" if has_mechanics => {
            Node::List(rating.map(|rating| route_stops(level, rating)).unwrap_or_default())
        }
        "fields" => {
            // The script is in users' projects already, so trickiness can have no field of its own.
            let trickiness =
                rating.and_then(|rating| rating.trickiness).map(|it| format!("{it:.1}"));
            let last = trickiness.as_deref().map(|value| ("trickiness", value));
            Node::List(labels.fields_and_comments().chain(last).map(field).collect())
        }
        _ => return None,
    })
}

/// The square that each move of the route ends on.
fn route_stops(level: &Level, rating: Rating) -> Vec<Node> {
    let stops = rating.route.moves().iter().scan(level.player(), |player, &action| {
        *player = level.step(*player, action).ok()?;
        Some(Origin::BottomLeft.convert(level.size(), player.pos()))
    });
    stops.map(|Pos { x, y }| Node::map([("x", Node::plain(x)), ("y", Node::plain(y))])).collect()
}

struct Filling<'a> {
    class: &'a UnityClass,
    level: &'a Level,
}

impl Filling<'_> {
    fn members(&self, members: &mut [Member]) -> Result<(), ExportError> {
        for member in members {
            match Use::of(member, &self.class.sample.names) {
                Use::Group => self.members(member.value.members_mut())?,
                Use::Whole(role) => member.value = self.value(&member.name, &member.value, role)?,
                Use::Axis(role @ Role::Marks(_), axis) => {
                    let at = self.marked(role).next().map(|pos| self.upward(pos));
                    member.value = Node::plain(at.map_or(-1, |at| i32::from([at.x, at.y][axis])));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The value of the field `name`, shaped like its `sample`.
    fn value(&self, name: &str, sample: &Node, role: Role) -> Result<Node, ExportError> {
        let size = self.level.size();
        if let Some(packing) = per_square(sample, role, self.class.sample_size) {
            let role = if role == Role::Cells { Role::Kind } else { role };
            let numbers: Result<Vec<_>, _> =
                self.squares().map(|pos| self.number(role, pos)).collect();
            return Ok(packing.pack(numbers?.into_iter()));
        }
        Ok(match (role, sample.items().first()) {
            (Role::Cells, Some(cell)) => {
                let roles: Vec<_> =
                    cell.members().iter().map(|m| self.class.sample.names.role(&m.name)).collect();
                let (mut cells, mut pool) = (Vec::new(), Pool::new());
                for pos in self.squares() {
                    cells.push(pool.share(self.cell(cell, &roles, pos)?));
                }
                Node::List(cells)
            }
            (Role::Size, _) if vector(sample).is_some() => {
                self.located(sample, Pos::new(size.width(), size.height()))
            }
            (Role::Size, _) if size.width() != size.height() => {
                return Err(ExportError::Unfit(format!(
                    "the class holds only square grids, and a level is {size}"
                )));
            }
            (Role::Width | Role::Size, _) => Node::plain(size.width()),
            (Role::Height, _) => Node::plain(size.height()),
            (Role::Title, _) => Node::Quoted(self.level.name().unwrap_or_default().into()),
            (Role::DoorPassable, _) => {
                Node::plain(u8::from(self.level.closed_door() == ClosedDoor::Passable))
            }
            (Role::KeysNeeded, _) => match self.level.as_draft().keys_needed {
                KeysNeeded::All if self.class.sample.is_own() => Node::plain(-1),
                _ => Node::plain(self.level.keys_needed()),
            },
            (Role::ChaserSpeed, _) => Node::plain(self.level.as_draft().chaser_speed),
            (Role::Marks(_), _) => self.marks(name, sample, role)?,
            _ => sample.clone(),
        })
    }

    /// Every square, in the order of a Unity list.
    fn squares(&self) -> impl Iterator<Item = Pos> {
        let size = self.level.size();
        (0..size.squares()).map(move |index| square_at(size, index))
    }

    fn upward(&self, pos: Pos) -> Pos {
        Origin::BottomLeft.convert(self.level.size(), pos)
    }

    /// The tile as the class will have it. A hazard that it cannot hold still blocks the way.
    fn tile(&self, pos: Pos) -> Tile {
        let tile = self.level.tile(pos);
        match tile {
            _ if tile.is_hazard() && !self.class.holds(tile) => Tile::Wall,
            _ if Mechanic::of(tile).is_some() && !self.class.holds(tile) => Tile::Floor,
            _ => tile,
        }
    }

    fn marked(&self, role: Role) -> impl Iterator<Item = Pos> {
        self.squares().filter(move |&pos| role_of(self.tile(pos)) == role)
    }

    fn number(&self, role: Role, pos: Pos) -> Result<i64, ExportError> {
        let (tile, cost) = (self.tile(pos), self.level.cost(pos));
        Ok(match role {
            Role::Cost | Role::DefaultCost => cost.get().into(),
            Role::Walkable => (tile != Tile::Wall).into(),
            Role::Kind => {
                let uncoloured = if tile.is_key() { Tile::Key } else { tile };
                let ground = if tile == Tile::Wall { tile } else { Tile::Floor };
                let choices = [
                    Square { tile, cost },
                    Square::of(tile),
                    Square::of(uncoloured),
                    Square::of(ground),
                ];
                let number = choices.into_iter().find_map(|square| self.class.kind(square));
                number.ok_or(ExportError::NoNumberFor(ground))?
            }
            _ => (role_of(tile) == role).into(),
        })
    }

    fn cell(&self, sample: &Node, roles: &[Option<Role>], pos: Pos) -> Result<Node, ExportError> {
        let mut cell = self.located(sample, self.upward(pos));
        for (member, role) in cell.members_mut().iter_mut().zip(roles) {
            match *role {
                Some(Role::Kind)
                    if self.class.legend.is_standard() && roles.contains(&Some(Role::Walkable)) => {
                }
                Some(role) if role.describes_a_cell() && member.value.text().is_some() => {
                    member.value = Node::plain(self.number(role, pos)?);
                }
                _ => {}
            }
        }
        Ok(cell)
    }

    /// `sample` with the vector in it, if any, set to `at`.
    fn located(&self, sample: &Node, at: Pos) -> Node {
        self.with_vector(sample, (at.x.into(), at.y.into()))
    }

    fn with_vector(&self, sample: &Node, (x, y): (i32, i32)) -> Node {
        let mut node = sample.clone();
        let members = vector_mut(&mut node).map_or(&mut [][..], Node::members_mut);
        let has = |wanted| members.iter().any(|member| axis(&member.name) == Some(wanted));
        let along_z = has(2) && (self.class.lies_flat || !has(1));
        let components = if along_z { [x, 0, y] } else { [x, y, 0] };
        for member in members {
            if let Some(axis) = axis(&member.name) {
                member.value = Node::plain(components[axis]);
            }
        }
        node
    }

    fn marks(&self, name: &str, sample: &Node, role: Role) -> Result<Node, ExportError> {
        let index = |pos| self.level.size().index(self.upward(pos)) as i64;
        let plain_vector = Node::map([("x", Node::plain(0)), ("y", Node::plain(0))]);
        let item = |sample: &Node, pos: Pos| {
            if sample.text().is_some() {
                return Node::plain(index(pos));
            }
            let (mut item, tile) = (self.located(sample, self.upward(pos)), self.tile(pos));
            let colour =
                tile.key_colour().or(tile.gate_colour()).map_or(0, |colour| colour as u8 + 1);
            let is_enum =
                |member: &&mut Member| is_colour(&member.name) && member.value.text().is_some();
            for member in item.members_mut().iter_mut().filter(is_enum) {
                member.value = Node::plain(colour);
            }
            if let Some(facing) = tile.facing() {
                for member in item.members_mut().iter_mut().filter(|it| direction::is_member(it)) {
                    member.value = match member.value.text() {
                        Some(sample) => direction::name_like(facing, sample),
                        None => self.with_vector(&member.value, direction::step(facing)),
                    };
                }
            }
            item
        };
        let mut marked: Vec<Pos> = self.marked(role).collect();
        if role == Role::Marks(Tile::Door) && self.class.sample.has_own_mechanics() {
            // The first is `door`, and the rest are in the list `otherDoors`.
            let is_list = matches!(sample, Node::List(_));
            marked.retain(|&pos| (pos != self.level.door()) == is_list);
        }
        match (sample, &marked[..]) {
            (Node::List(items), _) => {
                let sample = items.first().unwrap_or(&plain_vector);
                Ok(Node::List(marked.iter().map(|&pos| item(sample, pos)).collect()))
            }
            _ if Packing::of(sample, None) == Some(INTS) => {
                Ok(INTS.pack(marked.into_iter().map(index)))
            }
            (_, &[pos]) => Ok(item(sample, pos)),
            _ => Err(ExportError::NotOnePosition { field: name.to_owned(), found: marked.len() }),
        }
    }
}
