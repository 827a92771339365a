//! Reading what an asset says of every square: a list of structs, or arrays of numbers.

use engine::grid::{Pos, Size};
use engine::level::{Cost, Tile};

use super::asset::Asset;
use super::values::{axis, point, small_integer, vector};
use super::yaml::{Member, Node};
use crate::format::field_roles::{Role, bare};
use crate::format::text::{Hint, Legend, Message, ParseError, Sketch, Square, say};
use crate::words::{quoted, short_list};

/// The square at place `index` of a Unity list, whose first row is the bottom one.
pub(super) fn square_at(size: Size, index: usize) -> Pos {
    let pos = size.pos(index);
    Pos::new(pos.x, size.height() - 1 - pos.y)
}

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
        Some(value) => small_integer(value),
        None => Err(format!("a cell has no {}; save the asset again", quoted(name))),
    }
}

/// The columns of a list of structs. Members that are not understood become warnings.
pub(super) fn columns<'a>(
    asset: &Asset,
    list: &'a Member,
    sketch: &mut Sketch,
) -> Result<Vec<Column<'a>>, ParseError> {
    let cells = list.value.items();
    let (mut columns, mut is_understood) = (Vec::new(), false);
    refuse_other_order(list, sketch.draft.size())?;
    let mut fields: Vec<&Member> = Vec::new();
    for member in cells.iter().flat_map(|cell| cell.members()) {
        if fields.len() < 256 && fields.iter().all(|field| field.name != member.name) {
            fields.push(member);
        }
    }
    for field in fields {
        let varies = cells.iter().any(|cell| cell.get(&field.name) != Some(&field.value));
        let is_own_place = axis(&field.name).is_some() || vector(&field.value).is_some();
        match asset.names.role(&field.name) {
            Some(Role::Ignored) => {}
            Some(Role::Kind) if !varies => is_understood = true,
            Some(role) if role.describes_a_cell() && field.value.text().is_some() => {
                let numbers = cells.iter().map(|cell| number_in(cell, &field.name).ok()).collect();
                columns.push(Column { field, role, numbers, cells });
            }
            _ if varies && !is_own_place => sketch.warnings.push(field.place.error(
                say(format!("the cells differ in {}, which is not read; ", quoted(&field.name)))
                    + "give it a role with "
                    + Hint::Fields(None)
                    + say(format!(", such as traps={0} or ignore={0}", field.name)),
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
pub(super) fn draw(
    mut columns: Vec<Column>,
    legend: &Legend,
    sketch: &mut Sketch,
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
            let pos = square_at(sketch.draft.size(), index);
            let there = Square { tile: sketch.draft.tile(pos), cost: sketch.draft.cost(pos) };
            let square = column.change(there, number, legend).map_err(|fault| {
                let Member { name, place, .. } = column.field;
                place.error(say(format!("{} of cell {index}: ", quoted(name))) + fault)
            })?;
            sketch.draw(pos, square, || column.field.place);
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
                let cost = number.and_then(|n| {
                    if n == 0 {
                        Ok(Cost::ONE)
                    } else {
                        n.to_string().parse::<Cost>().map_err(|error| error.to_string())
                    }
                });
                // Games give a wall any cost, however large or negative.
                let cost = cost.or_else(|fault| {
                    if there.tile.is_obstacle() { Ok(Cost::ONE) } else { Err(fault) }
                })?;
                return Ok(Square { cost: cost.max(there.cost), ..there });
            }
            (Role::Kind, number) => {
                let given = legend.given(&number?.to_string()).or_else(|| legend.given("other"));
                return given.ok_or_else(|| self.unknown_kinds());
            }
            (_, Err(fault)) => return Err(say(fault)),
            (Role::Walkable, Ok(0)) | (Role::Marks(Tile::Wall), Ok(1..))
                if there.tile == Tile::Floor =>
            {
                Tile::Wall
            }
            (Role::Marks(Tile::RedGate), Ok(1..)) => return Err("a gate needs a colour".into()),
            (Role::Marks(tile), Ok(1..)) if tile != Tile::Wall => placed(tile, there.tile)?,
            _ => there.tile,
        };
        Ok(Square { tile, ..there })
    }

    fn unknown_kinds(&self) -> Message {
        let mut kinds: Vec<i32> = self.numbers.iter().flatten().copied().collect();
        kinds.sort_unstable();
        kinds.dedup();
        let kinds = short_list(kinds, 12);
        say(format!("the numbers {kinds} each need a meaning; pass one like "))
            + Hint::legend("0=floor,1=wall")
            + ", or else "
            + Hint::fields(format!("ignore={}", self.field.name))
    }
}

/// What a square is once `tile` is put where `there` was.
pub(super) fn placed(tile: Tile, there: Tile) -> Result<Tile, String> {
    match there {
        _ if there == tile => Ok(tile),
        Tile::Floor => Ok(tile),
        // Games often mark a hazard, a gate or the closed door as not walkable.
        Tile::Wall if tile.is_hazard() || tile == Tile::Door || tile.is_gate() => Ok(tile),
        _ if there.is_hazard() && tile.is_obstacle() => Ok(there.max(tile)),
        _ => Err(format!("the {tile} shares a square with a {there}; move one of them")),
    }
}
