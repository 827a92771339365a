//! A `ScriptableObject` class as a sample asset shows it: what it can hold, and filling it with a level.

use engine::grid::{Direction, Pos, Size};
use engine::level::text::Rating;
use engine::level::{ChaserSpeed, ClosedDoor, Cost, KeysNeeded, Level, Mechanic, Tile};
use engine::solve::Objective;

use super::asset::{
    Asset, INTS, LEVEL_SCRIPT, MECHANICS_SCRIPT, Packing, Use, asset_text, axis, components,
    is_colour, per_square, square_at, vector, vector_mut,
};
use super::direction;
use super::yaml::{Member, Node, Pool, object_name};
use crate::format::export::Losses;
use crate::format::field_roles::{FieldNames, GATES, Role};
use crate::format::{ExportError, Legend, Origin, ParseError, Square};

/// A game's own `ScriptableObject` class, which levels can be written as.
#[derive(Debug, Clone)]
pub struct UnityClass {
    pub(super) sample: Asset,
    sample_size: Size,
    /// The numbers of the kinds of cell, where the class has those.
    legend: Legend,
    /// The roles of its fields and of its cells' members.
    roles: Vec<Role>,
    /// Whether its positions count rows along z.
    lies_flat: bool,
    /// Where in the project its assets go, if that is known.
    home: String,
    accepts_losses: bool,
}

impl UnityClass {
    /// The class of the asset `text`. The `legend` explains its numbers for the kinds of cell.
    pub fn like(text: &str, names: &FieldNames, legend: &Legend) -> Result<Self, ParseError> {
        let sample = Asset::parse(text, names)?;
        let (mut roles, mut lies_flat) = (Vec::new(), false);
        for (Member { value, .. }, used) in sample.fields() {
            let (Use::Whole(role) | Use::Axis(role, _)) = used else { continue };
            let cell = value.items().first().filter(|_| role == Role::Cells).map(Node::members);
            roles.extend(
                cell.unwrap_or_default()
                    .iter()
                    .filter_map(|member| sample.names.role(&member.name)),
            );
            roles.push(if role == Role::Cells && cell.is_none_or(<[_]>::is_empty) {
                Role::Kind
            } else {
                role
            });
            let mut vectors = [value].into_iter().chain(value.items()).filter_map(vector);
            lies_flat |= vectors.any(|vector| matches!(components(vector), Ok([.., Some(1..)])));
        }
        Ok(Self {
            sample_size: sample.size()?,
            sample,
            legend: legend.clone(),
            roles,
            lies_flat,
            home: String::new(),
            accepts_losses: false,
        })
    }

    /// Lets it take levels that it changes the answer of, such as by having no gates.
    pub fn accept_losses(&mut self) {
        self.accepts_losses = true;
    }

    /// Notes the `folder` that its assets go to, by its path from `Assets` or else by its name.
    pub(crate) fn place_in(&mut self, folder: &std::path::Path) {
        let folder = std::path::absolute(folder).unwrap_or_default();
        let parts: Vec<_> = folder.iter().map(|part| part.to_string_lossy()).collect();
        let first = parts.iter().rposition(|part| part == "Assets");
        self.home = parts[first.unwrap_or(parts.len().saturating_sub(1))..].join("/");
    }

    /// What sets its assets apart from others of the same names.
    pub(super) fn scope(&self) -> String {
        let script = self.sample.body.members().iter().filter(|member| &*member.name == "m_Script");
        let parts =
            script.flat_map(|script| script.value.members()).filter_map(|part| part.value.text());
        format!(" of {} in {}", parts.collect::<String>(), self.home)
    }

    pub(super) fn own() -> Self {
        let text = asset_text(LEVEL_SCRIPT, "") + include_str!("KeymazeLevel.yaml");
        Self::like(&text, &FieldNames::default(), &Legend::default()).expect("the sample is valid")
    }

    /// keymaze's subclass of that, for levels with mechanics.
    pub(super) fn own_with_mechanics() -> Self {
        let text = asset_text(MECHANICS_SCRIPT, "")
            + include_str!("KeymazeLevel.yaml")
            + include_str!("KeymazeMechanicsLevel.yaml");
        Self::like(&text, &FieldNames::default(), &Legend::default()).expect("the sample is valid")
    }

    /// Whether it is keymaze's own class, with no field added to it or to what its lists hold.
    pub(super) fn is_as_exported(&self) -> bool {
        fn has_nothing_beyond(node: &Node, own: &Node) -> bool {
            let item = node.items().first().zip(own.items().first());
            item.is_none_or(|(item, own)| has_nothing_beyond(item, own))
                && node.members().iter().all(|Member { name, value, .. }| {
                    own.get(name).is_some_and(|own| has_nothing_beyond(value, own))
                })
        }
        let own =
            if self.sample.has_own_mechanics() { Self::own_with_mechanics } else { Self::own };
        self.sample.is_own() && has_nothing_beyond(&self.sample.body, &own().sample.body)
    }

    /// Counts what of `level` the class cannot hold, and fails if that bears on the answer.
    pub(super) fn count_losses(
        &self,
        level: &Level,
        losses: &mut Losses,
    ) -> Result<(), ExportError> {
        let lacks =
            |kind: fn(Tile) -> bool| level.tiles().iter().any(|&t| kind(t) && !self.holds(t));
        let loses_colour = |&tile: &Tile| {
            tile.key_colour().or(tile.gate_colour()).is_some()
                && !self.holds_colour(role_of(tile))
                && self.kind(Square::of(tile)).is_none()
        };
        let loses_colours = level.tiles().iter().any(loses_colour);
        let has_gates = level.tiles().iter().any(|tile| tile.is_gate());
        let has_costs = self.has(Role::Cost) || self.has(Role::DefaultCost);
        let loses_cost = |(&tile, &cost): (&Tile, &Cost)| {
            cost != Cost::ONE && self.kind(Square { tile, cost }).is_none()
        };
        let is_passable = level.closed_door() == ClosedDoor::Passable;
        let draft = level.as_draft();
        let lacks_pieces = |mechanic| {
            let is_lost = |&tile: &Tile| Mechanic::of(tile) == Some(mechanic) && !self.holds(tile);
            level.mechanics().has(mechanic) && level.tiles().iter().any(is_lost)
        };
        let splits_door =
            |(_, used): &(&Member, Use)| matches!(used, Use::Axis(Role::Marks(Tile::Door), _));
        let loses_doors = level.doors().len() > 1 && self.sample.fields().iter().any(splits_door);
        let counts_keys = !level.is_plain() && draft.keys_needed != KeysNeeded::All;
        let has_slow_chasers = level.mechanics().has(Mechanic::Chasers)
            && draft.chaser_speed != ChaserSpeed::default();
        let of_the_answer = [
            ("the start", lacks(|tile| tile == Tile::Start)),
            ("the door", lacks(|tile| tile == Tile::Door)),
            ("keys", !self.holds(Tile::Key) && lacks(Tile::is_key)),
            ("walls", lacks(|tile| tile == Tile::Wall)),
            ("traps, which become walls", lacks(|tile| tile == Tile::Trap)),
            ("enemies, which become walls", lacks(|tile| tile == Tile::Enemy)),
            ("gates, which become floor", lacks(|tile| tile.is_gate())),
            ("colours", loses_colours && has_gates),
            ("costs", !has_costs && level.tiles().iter().zip(level.costs()).any(loses_cost)),
            ("`closed-door: passable`", is_passable && !self.has(Role::DoorPassable)),
            ("ice, which becomes floor", lacks_pieces(Mechanic::Ice)),
            ("arrows with their directions", lacks_pieces(Mechanic::Arrows)),
            ("small keys and locks", lacks_pieces(Mechanic::Locks)),
            ("patrols with their directions", lacks_pieces(Mechanic::Patrols)),
            ("chasers", lacks_pieces(Mechanic::Chasers)),
            ("several doors", loses_doors),
            ("`keys-needed`", counts_keys && !self.has(Role::KeysNeeded)),
            ("`chaser-speed`", has_slow_chasers && !self.has(Role::ChaserSpeed)),
            ("the objective", level.objective() != Objective::Shortest && !self.sample.is_own()),
        ];
        let lost =
            Vec::from_iter(of_the_answer.into_iter().filter(|loss| loss.1).map(|loss| loss.0));
        if !lost.is_empty() && !self.accepts_losses {
            return Err(ExportError::ChangesAnswer { level: level.name().map(String::from), lost });
        }
        lost.into_iter().for_each(|what| losses.add(what, true));
        losses.add("colours", loses_colours && !has_gates);
        if !self.has(Role::Title) {
            losses.name(level);
        }
        if !self.sample.is_own() {
            losses.fields_but(&[], level);
            losses.add("the id, the par or the route", true);
        }
        Ok(())
    }

    fn has(&self, role: Role) -> bool {
        self.roles.contains(&role)
    }

    /// The number that stands for `square` among the class's kinds of cell.
    fn kind(&self, square: Square) -> Option<i64> {
        let is_given =
            |symbol: &str| self.legend.given(symbol).is_some() && symbol.parse::<i64>().is_ok();
        self.legend.symbol(square, is_given).filter(|_| self.has(Role::Kind))?.parse().ok()
    }

    fn holds(&self, tile: Tile) -> bool {
        let as_wall = tile == Tile::Wall && self.has(Role::Walkable);
        let role = role_of(tile);
        let has_field = self.has(role) && (tile.facing().is_none() || self.holds_direction(role));
        as_wall || has_field || self.kind(Square::of(tile)).is_some()
    }

    /// Whether the items of the list with this `role` have a vector or a name for a direction.
    fn holds_direction(&self, role: Role) -> bool {
        let item = self.sample.field(role).and_then(|list| list.value.items().first());
        item.and_then(direction::member)
            .is_some_and(|value| vector(value).is_some() || direction::read(value).is_some())
    }

    fn holds_colour(&self, role: Role) -> bool {
        let item = self.sample.field(role).and_then(|list| list.value.items().first());
        item.is_some_and(|item| item.members().iter().any(|member| is_colour(&member.name)))
    }
}

fn role_of(tile: Tile) -> Role {
    match tile {
        _ if tile.is_key() => Role::Marks(Tile::Key),
        _ if tile.is_gate() => GATES,
        _ => Role::Marks(tile.towards(Direction::Up)),
    }
}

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
        "fields" => Node::List(labels.fields_and_comments().map(field).collect()),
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
