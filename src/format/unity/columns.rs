//! What an asset says of every square: the members of its cells, and its arrays of numbers.

use engine::grid::Size;
use engine::level::{Cost, Tile};

use super::asset::{Asset, axis, integer, point, square_at, vector};
use super::direction::NO_DIRECTION;
use super::yaml::{Member, Node};
use crate::format::field_roles::{FieldNames, Role, bare};
use crate::format::{Hint, Legend, Message, ParseError, RawLevel, Square, say};
use crate::words::{quoted, short_list};

/// One number for every square, and what it says of it.
pub(super) struct Column<'a> {
    pub field: &'a Member,
    pub role: Role,
    /// None where a cell has no whole number.
    pub numbers: Vec<Option<i32>>,
    /// The structs that the numbers are from, if they are from any.
    pub cells: &'a [Node],
}

/// The whole number that `cell` has for the member `name`.
fn number_in(cell: &Node, name: &str) -> Result<i32, String> {
    match cell.get(name) {
        Some(value) => integer(value),
        None => Err(format!("a cell has no {}; save the asset again", quoted(name))),
    }
}

/// The columns of a list of structs. Members that are not understood become warnings.
pub(super) fn cell_columns<'a>(
    asset: &Asset,
    list: &'a Member,
    raw: &mut RawLevel,
) -> Result<Vec<Column<'a>>, ParseError> {
    let cells = list.value.items();
    let (mut columns, mut is_understood) = (Vec::new(), false);
    refuse_other_order(list, raw.draft.size())?;
    let mut fields: Vec<&Member> = Vec::new();
    for member in cells.iter().flat_map(|cell| cell.members()) {
        if fields.len() < 256 && fields.iter().all(|field| field.name != member.name) {
            fields.push(member);
        }
    }
    for field in fields {
        let varies = cells.iter().any(|cell| cell.get(&field.name) != Some(&field.value));
        let is_own_place = axis(&field.name).is_some() || vector(&field.value).is_some();
        let example =
            FieldNames::undeclared(&field.name).unwrap_or(format!("traps={}", field.name));
        match asset.names.role(&field.name) {
            Some(Role::Ignored) => {}
            Some(Role::Kind) if !varies => is_understood = true,
            Some(role) if role.describes_a_cell() && field.value.text().is_some() => {
                let numbers = cells.iter().map(|cell| number_in(cell, &field.name).ok()).collect();
                columns.push(Column { field, role, numbers, cells });
            }
            _ if varies && !is_own_place => raw.warnings.push(field.place.error(
                say(format!("the cells differ in {}, which is not read; ", quoted(&field.name)))
                    + "give it a role with "
                    + Hint::Fields(None)
                    + say(format!(", such as {example} or ignore={}", field.name)),
            )),
            _ => {}
        }
    }
    if columns.is_empty() && !is_understood {
        return Err(list.place.error(
            say(format!("no member of {} is understood; name them with ", quoted(&list.name)))
                + Hint::fields("walkable=FIELD,cost=FIELD"),
        ));
    }
    Ok(columns)
}

/// Cells that know their own place show whether the list runs as it is read.
fn refuse_other_order(list: &Member, size: Size) -> Result<(), ParseError> {
    let own_place = |cell: &Node| {
        let is_place =
            |member: &&Member| ["position", "pos", "coords"].contains(&&*bare(&member.name));
        let named = cell.members().iter().find(is_place).map(|member| &member.value);
        point(vector(named.or(cell.get("x").map(|_| cell))?)?).ok()
    };
    let places: Vec<_> = list.value.items().iter().take(2).filter_map(own_place).collect();
    match places[..] {
        [first, second] if first.0 == second.0 && first.1 != second.1 && size.width() > 1 => {
            Err(list.place.error("the cells run column by column; store them at x + y * width"))
        }
        _ => Ok(()),
    }
}

/// Draws the `columns`: kinds, then walls, then what stands on the floor, and costs last.
pub(super) fn draw_columns(
    mut columns: Vec<Column>,
    legend: &Legend,
    raw: &mut RawLevel,
) -> Result<(), ParseError> {
    if columns.iter().any(|column| column.role == Role::DefaultCost) {
        columns.retain(|column| column.role != Role::Cost);
    }
    columns.sort_by_key(|column| match column.role {
        Role::Kind => (0, Tile::Floor),
        Role::Walkable => (1, Tile::Wall),
        Role::Marks(tile) => (1, tile),
        _ => (2, Tile::Floor),
    });
    for column in &columns {
        for (index, number) in column.numbers.iter().enumerate() {
            let number = match *number {
                Some(number) => Ok(number),
                None => number_in(&column.cells[index], &column.field.name),
            };
            let pos = square_at(raw.draft.size(), index);
            let there = Square::at(&raw.draft, pos);
            let square = column.change(there, number, legend).map_err(|error| {
                let Member { name, place, .. } = column.field;
                place.error(say(format!("{} of cell {index}: ", quoted(name))) + error)
            })?;
            raw.draw(pos, square, || column.field.place);
        }
    }
    Ok(())
}

impl Column<'_> {
    /// The square that `there` becomes, given this column's `number` for it.
    fn change(
        &self,
        there: Square,
        number: Result<i32, String>,
        legend: &Legend,
    ) -> Result<Square, Message> {
        let tile = match (self.role, number) {
            (Role::Cost | Role::DefaultCost, number) => {
                let parse = |n: i32| n.to_string().parse::<Cost>().map_err(|why| why.to_string());
                let cost = number.and_then(|n| if n == 0 { Ok(Cost::ONE) } else { parse(n) });
                // Games give a wall any cost, however large or negative.
                let cost = cost.or_else(|error| {
                    if there.tile.is_obstacle() { Ok(Cost::ONE) } else { Err(error) }
                })?;
                return Ok(Square { cost: cost.max(there.cost), ..there });
            }
            (Role::Kind, number) => {
                let given = legend.given(&number?.to_string()).or_else(|| legend.given("other"));
                return given.ok_or_else(|| self.unknown_kinds());
            }
            (_, Err(error)) => return Err(say(error)),
            (Role::Walkable, Ok(0)) | (Role::Marks(Tile::Wall), Ok(1..))
                if matches!(there.tile, Tile::Floor | Tile::Ice) =>
            {
                Tile::Wall
            }
            (Role::Marks(Tile::RedGate), Ok(1..)) => return Err("a gate needs a colour".into()),
            (Role::Marks(tile), Ok(1..)) if tile.facing().is_some() => {
                return Err(NO_DIRECTION.into());
            }
            (Role::Marks(tile), Ok(1..)) if tile != Tile::Wall => placed(tile, there.tile)?,
            _ => there.tile,
        };
        Ok(Square { tile, ..there })
    }

    fn unknown_kinds(&self) -> Message {
        let mut kinds: Vec<i32> = self.numbers.iter().flatten().copied().collect();
        kinds.sort_unstable();
        kinds.dedup();
        let kinds = Vec::from_iter(kinds.iter().map(i32::to_string));
        say(format!("the numbers {} each need a meaning; ", short_list(&kinds, 12)))
            + Legend::default().ask(&[], &kinds)
            + ", or else "
            + Hint::fields(format!("ignore={}", self.field.name))
    }
}

/// What a square is once `tile` is put where `there` was.
pub(super) fn placed(tile: Tile, there: Tile) -> Result<Tile, String> {
    match there {
        _ if there == tile => Ok(tile),
        // Ice is ground, which anything else stands on.
        Tile::Floor | Tile::Ice => Ok(tile),
        _ if tile == Tile::Ice => Ok(there),
        // Games often mark a hazard, a gate, a lock or the closed door as not walkable.
        Tile::Wall
            if tile.is_hazard() || tile.is_gate() || matches!(tile, Tile::Door | Tile::Lock) =>
        {
            Ok(tile)
        }
        _ if there.is_hazard() && tile.is_obstacle() => Ok(there.max(tile)),
        _ => Err(format!("the {tile} shares a square with a {there}; move one of them")),
    }
}
