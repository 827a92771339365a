//! Reading a map. `element` hides whether it is XML or JSON, `load` turns the elements into a
//! `map`, and `flatten` paints that onto one grid.

mod data;
mod element;
mod flatten;
mod load;
pub(super) mod map;
mod project;

pub(super) use element::parse_xml;
pub(super) use flatten::Flattener;
pub(in crate::format) use flatten::open;
pub(super) use load::load;
pub(super) use project::Project;
