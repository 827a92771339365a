//! The frame that every page shares, and the escaping of text within it.

use std::fmt::{self, Display, Formatter, Write};

use engine::level::Tile;
use serde::Serialize;

use super::script::script;

pub const PAGE_STYLE: &str = include_str!("templates/page.css");
pub const GAME_STYLE: &str = include_str!("templates/game.css");

/// A whole document: its own parts, inside the shared style and content policy.
pub struct Page<'a> {
    pub title: &'a str,
    pub style: &'a str,
    /// HTML, in which the users' words are [`Escaped`].
    pub body: &'a dyn Display,
    /// From [`script_json`], for the script to find in the element `levels`.
    pub levels: &'a str,
    /// The module that the script begins with.
    pub module: &'a str,
}

impl Display for Page<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(
            out,
            include_str!("templates/frame.html"),
            title = Escaped(self.title),
            shared_style = PAGE_STYLE,
            game_style = GAME_STYLE,
            style = self.style,
            body = self.body,
            tiles = tiles_json(),
            levels = self.levels,
            script = script(self.module),
        )
    }
}

/// JSON that holds no markup, and so cannot end the `<script>` element that it stands in.
pub fn script_json(data: &impl Serialize) -> String {
    serde_json::to_string(data)
        .expect("it is plain data")
        .replace('<', "\\u003c")
        .replace('&', "\\u0026")
}

/// The tile table, by symbol. The scripts know a tile only from this.
pub fn tiles_json() -> serde_json::Value {
    let row = |tile: Tile| {
        let facts = tile.facts();
        let json = serde_json::json!({
            "kind": facts.kind.name(),
            "colour": facts.colour.map(engine::level::Colour::name),
            "name": facts.name,
            "drawing": facts.drawing,
        });
        (tile.symbol().to_string(), json)
    };
    Tile::ALL.map(row).into_iter().collect()
}

/// Text that stays text, in an element or in a quoted attribute.
pub struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        for character in self.0.chars() {
            match character {
                '<' | '>' | '&' | '"' | '\'' => write!(out, "&#{};", u32::from(character))?,
                _ => out.write_char(character)?,
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_is_escaped_and_other_text_is_not() {
        let escaped = Escaped("<a b=\"é\" c='{d}'>&").to_string();
        assert_eq!(escaped, "&#60;a b=&#34;é&#34; c=&#39;{d}&#39;&#62;&#38;");
    }
}
