//! Reading a map. `element` hides whether it is XML or JSON, `load` turns the elements into a
//! `map`, and `flatten` paints that onto one grid.

mod data;
mod element;
mod flatten;
mod load;
mod map;
mod project;

pub(in crate::format) use flatten::open;
