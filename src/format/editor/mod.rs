//! What the files of level editors share: layers of things that a name or a property explains.

mod area;
mod canvas;
mod frame;
mod linked;
mod meaning;
mod property;
mod repaint;
pub(super) mod tileset;

pub(super) use area::Area;
pub(super) use canvas::{Canvas, Placed, SquareBudget};
pub(super) use frame::{Frame, within};
pub(super) use linked::read_linked;
pub(super) use meaning::{Clues, Meaning};
pub(super) use property::{FIELDS, Property, Value, changed_settings, set_fields, settings};
pub(super) use repaint::{Addition, Model, NumberLayer, ObjectChanges, Piece, Scene};
