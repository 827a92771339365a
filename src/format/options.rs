//! The options for reading.

use std::num::NonZeroU8;

use engine::grid::Pos;
use engine::level::{ClosedDoor, Mechanic, Mechanics, Tile};

use super::endpoints::{border_gaps, ends_at_gaps, keep_nearest_goal};
use super::field_roles::FieldNames;
use super::spacing::Spacing;
use super::{Format, Hint, Legend, Message, Origin, Pad, ParseError, RawLevel, Spaces, say};
use crate::boundary::Boundary;
use crate::words::counted;

/// How files are to be read. The default reads whatever needs no explaining.
///
/// ```
/// use keymaze::format::{Levels, ReadOptions};
///
/// let mut options = ReadOptions::default();
/// options.legend = "X=wall,@=start".parse()?;
/// let mut levels = Levels::new("@.X\nX.D".as_bytes(), "mine", None, &options);
/// assert_eq!(levels.next().unwrap()?.level.to_string(), "S.#\n#.D\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format, where the extension and the content do not show it.
    pub format: Option<Format>,
    /// The user's own symbols.
    pub legend: Legend,
    /// The mechanics whose pieces are tiles in every level, beside those that it declares itself.
    pub mechanics: Mechanics,
    /// What a space between tiles means.
    pub spaces: Option<Spaces>,
    /// How many characters wide each square is drawn.
    pub tile_width: Option<NonZeroU8>,
    /// The field or column that holds the grid, in JSON or CSV with a record for each maze.
    pub grid_field: Option<String>,
    /// What to fill out short rows with. Without it they are an error.
    pub pad: Option<Pad>,
    /// Whether a missing start and door are the gaps in the border, in reading order.
    pub ends_at_gaps: bool,
    /// A start, a door and keys to put on every level, counted from `origin`.
    pub placed: Vec<(Tile, Pos)>,
    /// A door rule for every level, whatever its file says.
    pub closed_door: Option<ClosedDoor>,
    /// What a Unity asset calls its fields.
    pub fields: FieldNames,
    /// The corner that positions count from, in `placed` and in messages.
    pub origin: Origin,
    /// Where the files that a level file names may lie, such as its tilesets.
    pub boundary: Boundary,
}

impl ReadOptions {
    /// Whether they are the defaults, apart from those that cannot change a level.
    pub(crate) fn is_plain(&self) -> bool {
        *self == Self { origin: self.origin, boundary: self.boundary.clone(), ..Self::default() }
    }

    /// The same as the readers take them: with the mechanics declared in the legend and the fields.
    pub(crate) fn for_readers(&self) -> Self {
        Self {
            legend: self.legend.declaring(self.mechanics).into_owned(),
            fields: self.fields.declaring(self.mechanics),
            ..self.clone()
        }
    }

    /// To ask for level text is to ask for a square to each character.
    pub(super) fn spacing(&self) -> Spacing {
        let single = Spacing::SINGLE.tile_width.filter(|_| self.format == Some(Format::Text));
        Spacing { spaces: self.spaces, tile_width: self.tile_width.or(single) }
    }

    /// Whether the user has said where the start, or the door, is.
    pub(super) fn places(&self, tile: Tile) -> bool {
        !tile.is_key() && self.placed.iter().any(|&(placed, _)| placed == tile)
    }

    /// Makes the changes that the user asked for. A start or door that is there already moves.
    pub(super) fn apply(&self, raw: &mut RawLevel) -> Result<(), ParseError> {
        let draft = &mut raw.draft;
        draft.closed_door = self.closed_door.unwrap_or(draft.closed_door);
        for (moved, _) in self.placed.iter().filter(|(tile, _)| !tile.is_key()) {
            for tile in draft.tiles_mut().iter_mut().filter(|tile| *tile == moved) {
                *tile = Tile::Floor;
            }
        }
        for &(tile, given) in &self.placed {
            let (size, place) = (draft.size(), raw.place);
            let invalid =
                |why| place.error(Message::default() + Hint::Place(tile, Some(given)) + why);
            let pos = self.origin.convert(size, given);
            if !size.contains(pos) {
                let why = format!(" is outside the {size} grid; x and y count from 0");
                return Err(invalid(say(why)));
            }
            match draft.tile(pos) {
                Tile::Floor => draft.tiles_mut()[size.index(pos)] = tile,
                there if there.is_key() && tile.is_key() => {}
                there => {
                    let corner = self.origin.name().replace('-', " ");
                    let why = format!(
                        " is taken by the {there} there; choose a floor square (0,0 is the \
                         {corner}, which "
                    );
                    return Err(invalid(say(why) + Hint::Origin + " changes)"));
                }
            }
        }
        if self.ends_at_gaps {
            let Some(ends) = ends_at_gaps(draft) else {
                let gaps = counted(border_gaps(draft).len(), "gap");
                let message = format!("the border has {gaps}, which will not do for ");
                let fix = say("; leave one for each end that is not drawn, or pass ")
                    + Hint::Place(Tile::Start, None)
                    + " and "
                    + Hint::Place(Tile::Door, None);
                return Err(raw.place.error(say(message) + Hint::EndsAtGaps + fix));
            };
            for (tile, pos) in ends {
                let index = draft.size().index(pos);
                draft.tiles_mut()[index] = tile;
            }
        }
        if self.mechanics.has(Mechanic::Exits) && draft.mechanics_drawn().has(Mechanic::Exits) {
            draft.mechanics = draft.mechanics.with(Mechanic::Exits);
        }
        if raw.has_goal_area && !draft.mechanics.has(Mechanic::Exits) {
            keep_nearest_goal(draft);
        }
        Ok(())
    }
}
