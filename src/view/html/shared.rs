//! What the studio's page has in common with the others.

pub use super::page::{GAME_STYLE, PAGE_STYLE, tiles_json};
pub use super::script::MODULES;
