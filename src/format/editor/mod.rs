//! What the files of level editors share: layers of things that a name or a property explains.

mod canvas;
mod meaning;
mod property;
mod repaint;
pub(super) mod tileset;
mod undeclared;

pub(super) use canvas::{Area, Canvas, Placed, SquareBudget};
pub(super) use meaning::{Classifier, Meaning};
#[cfg(feature = "tiled")]
pub(super) use property::FIGURES;
pub(super) use property::{
    FIELDS, Property, Value, changed_settings, declared_by_map, set_fields, settings,
};
pub(super) use repaint::{
    Addition, Frame, NumberLayer, ObjectChanges, Piece, Prototype, Scene, within,
};
pub(super) use undeclared::Undeclared;
