//! What the files of level editors share: layers of things that a name or a property explains.

mod area;
mod canvas;
mod linked;
mod meaning;
mod property;
pub(super) mod tileset;

pub(super) use area::Area;
pub(super) use canvas::{Canvas, Placed, SquareBudget};
pub(super) use linked::read_linked;
pub(super) use meaning::{Clues, Meaning};
pub(super) use property::{FIELDS, Property, Value, field_lines, set_fields};
