//! What every page shares: its frame, and the data that its script reads.

use engine::grid::Direction;
use engine::level::{ClosedDoor, Colour, Route, Tile};
use engine::measure::Measured;
use engine::solve::Objective;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde::Serialize;
use serde_json::{Value, json};

use super::axes::unnamed;
use super::script::bundle;

pub const PAGE_STYLE: &str = include_str!("html/styles/page.css");
pub const GAME_STYLE: &str = include_str!("html/styles/game.css");
const CONTENT_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/// A whole document: its own parts, inside the shared style and content policy.
pub struct Page<'a> {
    pub title: &'a str,
    pub style: &'static str,
    pub body: Markup,
    /// From [`script_json`], for the script to find in the element `levels`.
    pub levels: Markup,
    /// The module that the script begins with.
    pub module: &'static str,
}

impl Page<'_> {
    pub fn into_html(self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(CONTENT_POLICY);
                    link rel="icon" href="data:,";
                    title { (self.title) }
                    style { (PreEscaped([PAGE_STYLE, GAME_STYLE, self.style].join("\n"))) }
                }
                body {
                    (self.body)
                    (tile_table())
                    script type="application/json" id="levels" { (self.levels) }
                    script type="module" { (PreEscaped(bundle(self.module))) }
                }
            }
        };
        page.into_string() + "\n"
    }
}

/// JSON that holds no markup, and so cannot end the `<script>` element that it stands in.
pub fn script_json(data: &impl Serialize) -> Markup {
    let json = serde_json::to_string(data).expect("it is plain data");
    PreEscaped(json.replace('<', "\\u003c").replace('&', "\\u0026"))
}

/// The element that holds each tile's facts by its symbol. The scripts know a tile only from this.
pub fn tile_table() -> Markup {
    let row = |tile: Tile| {
        let facts = tile.facts();
        let json = json!({
            "kind": facts.kind.name(),
            "colour": facts.colour.map(Colour::name),
            "name": facts.name,
            "drawing": facts.drawing,
        });
        (tile.symbol().to_string(), json)
    };
    let tiles = Value::from_iter(Tile::ALL.map(row));
    html! { script type="application/json" id="tiles" { (script_json(&tiles)) } }
}

const LONGEST_NAME: usize = 120;

/// A level as the scripts take it. `html/modules/grid.js` describes its fields.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Card {
    name: String,
    chapter: Option<String>,
    id: String,
    rows: Vec<String>,
    hidden_costs: Vec<(usize, u16)>,
    door_blocks: bool,
    objective: &'static str,
    route: Option<String>,
    par: Option<u64>,
    reason: Option<&'static str>,
    move_order: String,
}

impl Card {
    /// `best` is the level's best route under its own objective. Without a name it goes by its `index`.
    pub fn new(measured: &Measured, best: Option<&Route>, index: u64) -> Self {
        Self::under(measured.level.objective(), measured, best, index)
    }

    /// The same under another `objective`.
    pub fn under(
        objective: Objective,
        measured: &Measured,
        best: Option<&Route>,
        index: u64,
    ) -> Self {
        let (level, size) = (measured.level, measured.level.size());
        let short = |name: &str| name.chars().take(LONGEST_NAME).collect();
        let hidden_costs = level.as_draft().hidden_costs();
        let orientation = level.canonical().orientation;
        let moves =
            Direction::ALL.map(|direction| orientation.original_direction(direction).letter());
        Self {
            name: level.name().map_or_else(|| unnamed(index), short),
            chapter: level.labels().field("chapter").map(short),
            id: measured.id().to_string(),
            rows: level.as_draft().rows().collect(),
            hidden_costs: hidden_costs.map(|(pos, cost)| (size.index(pos), cost.get())).collect(),
            door_blocks: level.closed_door() == ClosedDoor::Blocks,
            objective: objective.name(),
            route: best.map(Route::to_string),
            par: best.map(|route| objective.figure(level.replay(route).figures)),
            reason: measured.reason().map(|reason| reason.name()),
            move_order: moves.iter().collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_is_escaped_and_other_text_is_not() {
        let title = "<a b=\"é\" c='{d}'>&";
        let levels = script_json(&title);
        let page = Page { title, style: "", body: html! {}, levels, module: "dom.js" }.into_html();
        assert!(page.contains("<title>&lt;a b=&quot;é&quot; c='{d}'&gt;&amp;</title>"));
        assert!(page.contains(r#""\u003ca b=\"é\" c='{d}'>\u0026"</script>"#));
    }
}
