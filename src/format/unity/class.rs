//! A `ScriptableObject` class as a sample asset shows it, and what it can hold.

use engine::grid::{Direction, Size};
use engine::level::{ChaserSpeed, ClosedDoor, Cost, KeysNeeded, Level, Mechanic, Tile};
use engine::solve::Objective;

use super::asset::{Asset, Use, asset_text, components, is_colour, vector};
use super::direction;
use super::scripts::{LEVEL, MECHANICS_LEVEL};
use super::yaml::{Member, Node};
use crate::format::export::Losses;
use crate::format::field_roles::{FieldNames, GATES, Role};
use crate::format::{ExportError, Legend, ParseError, Square};

/// A game's own `ScriptableObject` class, which levels can be written as.
#[derive(Debug, Clone)]
pub struct UnityClass {
    pub(super) sample: Asset,
    pub(super) sample_size: Size,
    /// The numbers of the kinds of cell, where the class has those.
    pub(super) legend: Legend,
    /// The roles of its fields and of its cells' members.
    roles: Vec<Role>,
    /// Whether its positions count rows along z.
    pub(super) lies_flat: bool,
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
        let text = asset_text(LEVEL.guid, "") + include_str!("KeymazeLevel.yaml");
        Self::like(&text, &FieldNames::default(), &Legend::default()).expect("the sample is valid")
    }

    /// keymaze's subclass of that, for levels with mechanics.
    pub(super) fn own_with_mechanics() -> Self {
        let text = asset_text(MECHANICS_LEVEL.guid, "")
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
    pub(super) fn kind(&self, square: Square) -> Option<i64> {
        let is_given =
            |symbol: &str| self.legend.given(symbol).is_some() && symbol.parse::<i64>().is_ok();
        self.legend.symbol(square, is_given).filter(|_| self.has(Role::Kind))?.parse().ok()
    }

    pub(super) fn holds(&self, tile: Tile) -> bool {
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

pub(super) fn role_of(tile: Tile) -> Role {
    match tile {
        _ if tile.is_key() => Role::Marks(Tile::Key),
        _ if tile.is_gate() => GATES,
        _ => Role::Marks(tile.towards(Direction::Up)),
    }
}
