//! Reading a level from an asset: its list of cells or arrays of numbers, then its positions.

use engine::grid::{Pos, Size};
use engine::level::text::{Field, normalized};
use engine::level::{ClosedDoor, Colour, Draft, KeysNeeded, Label, Mechanic, Tile};

use super::asset::{Asset, INTS, Packing, Use, integer, is_colour, per_square, point, vector};
use super::columns::{Column, cell_columns, draw_columns, placed};
use super::direction::{self, NO_DIRECTION};
use super::yaml::{Member, Node};
use crate::format::declaring::FieldForm;
use crate::format::field_roles::{FieldNames, GATES, Role, bare};
use crate::format::source::{Head, Input, Opened, single};
use crate::format::{Hint, Message, Origin, ParseError, Place, RawLevel, ReadOptions, Square, say};
use crate::words::quoted;

pub(crate) fn detect(head: &Head) -> bool {
    head.has_extension || head.text.starts_with("%YAML") || head.text.starts_with("--- !u!")
}

pub(crate) fn open(mut input: Input) -> Opened {
    single(read(&input.text()?, input.options)?)
}

fn read(text: &str, options: &ReadOptions) -> Result<RawLevel, ParseError> {
    let asset = Asset::parse(text, &options.fields)?;
    let (size, fields) = (asset.size()?, asset.fields());
    let mut raw = RawLevel::new(Draft::new(size), Place::NOWHERE);
    raw.field_form = FieldForm::None;
    let (mut columns, mut positions) = (Vec::new(), Vec::new());
    for &(field, used) in &fields {
        let hinted = |error: Message| field.place.error(say(quoted(&field.name)) + ": " + error);
        let in_field = |why: String| hinted(say(why));
        if let Use::Whole(role) = used
            && !matches!(role, Role::Marks(tile) if options.places(tile))
            && let Some(packing) = per_square(&field.value, role, size)
        {
            let numbers = packing.unpack(&field.value).map_err(in_field)?;
            let role = if role == Role::Cells { Role::Kind } else { role };
            let numbers = numbers.into_iter().map(Some).collect();
            columns.push(Column { field, role, numbers, cells: &[] });
            continue;
        }
        match used {
            Use::Whole(Role::Marks(tile)) | Use::Axis(Role::Marks(tile), _)
                if options.places(tile) => {}
            Use::Whole(Role::Cells) if field.value.items().len() == size.squares() => {
                columns.extend(cell_columns(&asset, field, &mut raw)?);
            }
            Use::Whole(Role::Cells | Role::Walkable) => {
                let ignore = Hint::fields(format!("ignore={}", field.name));
                return Err(hinted(
                    say(format!("it does not fill {size}; fix it, or pass ")) + ignore,
                ));
            }
            Use::Whole(role @ Role::Marks(_)) => {
                let marks = marks(&field.value, role, size).map_err(hinted)?;
                positions.extend(marks.into_iter().map(|mark| (field, mark)));
            }
            Use::Axis(role @ Role::Marks(tile), 0) => {
                let other = fields.iter().find(|(_, used)| *used == Use::Axis(role, 1));
                let y = other
                    .ok_or("it has no y beside it; add one".into())
                    .and_then(|(y, _)| integer(&y.value));
                let at = (integer(&field.value).map_err(in_field)?, y.map_err(in_field)?);
                if tile.facing().is_some() {
                    return Err(in_field(NO_DIRECTION.into()));
                }
                positions.push((field, Mark { tile, at }));
            }
            Use::Whole(Role::DoorPassable) if integer(&field.value).map_err(in_field)? != 0 => {
                raw.draft.closed_door = ClosedDoor::Passable;
            }
            Use::Whole(Role::KeysNeeded) => {
                raw.draft.keys_needed = match integer(&field.value).map_err(in_field)? {
                    -1 => KeysNeeded::All,
                    keys => keys.to_string().parse().map_err(|_| in_field(NOT_KEYS.into()))?,
                };
            }
            Use::Whole(Role::ChaserSpeed) => {
                let speed = integer(&field.value).map_err(in_field)?.to_string().parse();
                raw.draft.chaser_speed = speed.map_err(|why| hinted(say(why)))?;
            }
            Use::Unknown | Use::Whole(Role::Cost | Role::DefaultCost) if !asset.is_own() => {
                report_unknown(field, &fields, &mut raw)?;
            }
            _ => {}
        }
    }
    draw_columns(columns, &options.legend, &mut raw)?;
    positions.sort_by_key(|(_, mark)| mark.tile);
    for (field, mark) in positions {
        mark.draw(field, options.origin, &mut raw)?;
    }
    read_labels(&asset, &mut raw)?;
    if asset.has_own_mechanics() && raw.draft.mechanics_drawn().has(Mechanic::Exits) {
        raw.draft.mechanics = raw.draft.mechanics.with(Mechanic::Exits);
    }
    Ok(raw)
}

const NOT_KEYS: &str = "this is not a number of keys; write 0 to 16, or -1 for all";

/// A tile and where it stands, counted from the bottom left.
struct Mark {
    tile: Tile,
    at: (i32, i32),
}

/// The marks of a vector, a cell's index, or a list of either.
fn marks(value: &Node, role: Role, size: Size) -> Result<Vec<Mark>, Message> {
    let Role::Marks(tile) = role else { return Ok(Vec::new()) };
    let width = i32::from(size.width());
    let of_index = |index: i32| Mark { tile, at: (index % width, index / width) };
    let of_item = |item: &Node| {
        let mark = match vector(item) {
            Some(vector) => Mark { tile, at: point(vector)? },
            None if item.text().is_some() => of_index(integer(item)?),
            None => return Err(say("it holds no position; pass ") + Hint::fields("ignore=FIELD")),
        };
        if tile.facing().is_some() {
            let facing = direction::member(item).and_then(direction::read).ok_or(NO_DIRECTION)?;
            return Ok(Mark { tile: tile.towards(facing), ..mark });
        }
        let is_coloured = tile == Tile::Key || role == GATES;
        let colour = item.members().iter().find(|member| is_coloured && is_colour(&member.name));
        match (colour.map(|colour| read_colour(&colour.value)).transpose()?.flatten(), role) {
            (Some(colour), GATES) => Ok(Mark { tile: colour.gate(), ..mark }),
            (None, GATES) => Err("a gate has no colour; give it one".into()),
            (colour, _) => Ok(Mark { tile: colour.map_or(tile, Colour::key), ..mark }),
        }
    };
    match value {
        Node::List(items) => items.iter().map(of_item).collect(),
        Node::Plain(_)
            if Packing::of(value, None) == Some(INTS)
                && role != GATES
                && tile.facing().is_none() =>
        {
            Ok(INTS.unpack(value)?.into_iter().map(of_index).collect())
        }
        _ => of_item(value).map(|mark| vec![mark]),
    }
}

/// An enum's number (0 for none, then red to purple), or a colour's name. A tint is no colour.
fn read_colour(value: &Node) -> Result<Option<Colour>, String> {
    let text = normalized(value.text().unwrap_or_default());
    let is_it = |colour: &Colour| text == colour.name() || text == (*colour as u8 + 1).to_string();
    match Colour::ALL.into_iter().find(is_it) {
        None if !matches!(&*text, "" | "0" | "none") => {
            Err(format!("{} is not a colour; write 1 to 5 for red to purple", quoted(text)))
        }
        colour => Ok(colour),
    }
}

impl Mark {
    fn draw(&self, field: &Member, origin: Origin, raw: &mut RawLevel) -> Result<(), ParseError> {
        let (size, (x, y), name) = (raw.draft.size(), self.at, quoted(&field.name));
        let from_bottom =
            u16::try_from(x).ok().zip(u16::try_from(y).ok()).map(|(x, y)| Pos::new(x, y));
        let Some(from_bottom) = from_bottom.filter(|&pos| size.contains(pos)) else {
            // A game marks a start or a door that is not set with -1.
            if (x == -1 || y == -1) && matches!(self.tile, Tile::Start | Tile::Door) {
                return Ok(());
            }
            let message = format!("{name} has x: {x}, y: {y}, outside the {size} grid; move it in");
            return Err(field.place.error(message));
        };
        let pos = Origin::BottomLeft.convert(size, from_bottom);
        let tile = placed(self.tile, raw.draft.tile(pos)).map_err(|error| {
            field.place.error(format!("{name}, at {}: {error}", origin.convert(size, pos)))
        })?;
        raw.draw(pos, Square { tile, cost: raw.draft.cost(pos) }, || field.place);
        Ok(())
    }
}

/// What an index may be of besides a cell, as in `levelIndex`.
const NOT_OF_CELLS: [&str; 14] = [
    "level", "stage", "world", "chapter", "scene", "build", "sort", "order", "layer", "music",
    "theme", "sprite", "material", "palette",
];

/// Fails on positions that were not understood, since a missed key can make a level look
/// solvable, and warns of other fields that sound as if they matter.
fn report_unknown(
    field: &Member,
    all: &[(&Member, Use)],
    raw: &mut RawLevel,
) -> Result<(), ParseError> {
    let (name, value) = (bare(&field.name), &field.value);
    let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
    let sounds_placed =
        has(&["key", "door", "exit", "goal", "trap", "enem", "gate", "wall", "spawn", "cost"]);
    let is_array = Packing::of(value, None).is_some() && value.text() != Some("");
    let stem = name.strip_suffix('x');
    let is_partner =
        |(other, _): &(&Member, Use)| stem.is_some() && bare(&other.name).strip_suffix('y') == stem;
    let is_geometry = has(&["size", "scale", "offset", "spacing", "origin", "rotation", "pivot"]);
    let is_position =
        holds_vector(value) || all.iter().any(is_partner) || is_array && has(&["pos", "ind"]);
    let shown = quoted(&field.name);
    let own = if all.iter().any(is_partner) {
        field.name.strip_suffix(|_| true).unwrap_or_default()
    } else {
        &field.name
    };
    let undeclared = FieldNames::undeclared(own);
    let is_undeclared = undeclared.is_some();
    let fix = say("say what it is with ")
        + Hint::fields(undeclared.unwrap_or(format!("keys={own}")))
        + " (or start, door, enemies, traps, ignore)";
    if is_position && !is_geometry || is_array && sounds_placed {
        return Err(field
            .place
            .error(say(shown) + " holds positions that are not understood; " + fix));
    }
    let is_set = value.text().map_or(!value.items().is_empty(), |text| !matches!(text, "" | "0"));
    let is_number = value.text().is_some_and(|text| text.parse::<u32>().is_ok());
    let names_a_cell =
        ["index", "idx", "cell", "pos", "position"].iter().any(|end| name.ends_with(end))
            && !has(&NOT_OF_CELLS);
    if is_position
        || is_number && names_a_cell && !is_geometry
        || is_set && (sounds_placed || is_undeclared)
        || is_array && matches!(value, Node::Plain(_))
    {
        raw.warnings.push(field.place.error(say(shown) + " is not read; " + fix));
    }
    Ok(())
}

fn holds_vector(node: &Node) -> bool {
    let members = node.members().iter().map(|member| &member.value);
    vector(node).is_some() || members.chain(node.items()).any(holds_vector)
}

fn read_labels(asset: &Asset, raw: &mut RawLevel) -> Result<(), ParseError> {
    let title = asset.field(Role::Title).map(|title| &title.value);
    let name = title.or(asset.body.get("m_Name")).and_then(Node::text);
    raw.draft.labels.name = name.and_then(Label::unless_empty);
    let is_rated =
        asset.body.get("route").and_then(Node::text).is_some_and(|route| !route.is_empty());
    for Member { name, place, value } in asset.body.members().iter().filter(|_| asset.is_own()) {
        match (&**name, value.text().unwrap_or_default()) {
            ("fields", _) => value.items().iter().enumerate().try_for_each(|(at, field)| {
                let part = |name| field.get(name).and_then(Node::text).unwrap_or_default();
                let (name, text) = (part("name"), part("value"));
                let is_ours = is_rated
                    && at + 1 == value.items().len()
                    && name == "trickiness"
                    && Field::Difficulty.could_have_written(text.as_bytes());
                if is_ours && raw.claim_figure(name, text) {
                    return Ok(());
                }
                raw.set_field(name, text, *place)
            })?,
            (_, "") => {}
            ("index" | "algorithm", text) => raw.set_field(name, text, *place)?,
            ("mechanics", text) if asset.has_own_mechanics() => {
                raw.set_field(name, text, *place)?
            }
            ("difficulty", text) if is_rated && raw.claim_figure(name, text) => {}
            ("difficulty", text) if is_rated => raw.set_field(name, text, *place)?,
            ("route", text) if is_rated => raw.claims.route = Some(text.to_owned()),
            ("par", text) if is_rated => raw.claims.steps = Some(text.to_owned()),
            _ => {}
        }
    }
    Ok(())
}
