//! What every page shares: its frame, and the data that its script reads.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use engine::level::{ChaserSpeed, ClosedDoor, Colour, KeysNeeded, Route, Tile};
use engine::measure::Measured;
use engine::solve::{Objective, Reason};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde::Serialize;
use serde_json::{Value, json};

use super::axes::unnamed;
use super::script::bundle;

pub const PAGE_STYLE: &str = include_str!("html/styles/page.css");
pub const GAME_STYLE: &str = include_str!("html/styles/game.css");
/// `crates/wasm`, as `.ci/wasm.sh` builds it.
const ENGINE: &[u8] = include_bytes!("html/modules/bindings_bg.wasm");
const CONTENT_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; \
                              script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:";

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
                    (engine_elements())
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

/// The elements from which the scripts take the engine: its WebAssembly, and the script of the
/// worker that finds hints. The page's content policy must allow `script-src 'wasm-unsafe-eval'`
/// and `worker-src blob:`.
pub fn engine_elements() -> Markup {
    let module = script_json(&BASE64_STANDARD.encode(ENGINE));
    let worker = script_json(&bundle("hint-worker.js"));
    html! {
        script type="application/json" id="engine-module" { (module) }
        script type="application/json" id="hint-worker" { (worker) }
    }
}

/// The element that holds each tile's facts by its symbol. The scripts know a tile only from this.
pub fn tile_table() -> Markup {
    let row = |tile: Tile| {
        let facts = tile.facts();
        let json = json!({
            "kind": facts.kind.name(),
            "colour": facts.colour.map(Colour::name),
            "facing": facts.facing.map(|direction| direction.letter()),
            "carriesSlide": tile.carries_slide(),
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
    #[serde(skip_serializing_if = "Option::is_none")]
    keys_needed: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chaser_speed: Option<u8>,
    objective: &'static str,
    route: Option<String>,
    par: Option<u64>,
    reason: Option<&'static str>,
    verdict: Option<&'static str>,
    /// The names of those of its rules that no level before it on the page has.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) new_rules: Vec<&'static str>,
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
        let level = measured.level;
        let size = level.size();
        let short = |name: &str| name.chars().take(LONGEST_NAME).collect();
        let draft = level.as_draft();
        let hidden_costs = draft.hidden_costs();
        // A level that can be won lacks a route only if the search under `objective` gave up.
        let reason = measured.reason().or(best.is_none().then_some(Reason::Limit));
        Self {
            name: level.name().map_or_else(|| unnamed(index), short),
            chapter: level.labels().field("chapter").map(short),
            id: measured.id().to_string(),
            rows: draft.rows().collect(),
            hidden_costs: hidden_costs.map(|(pos, cost)| (size.index(pos), cost.get())).collect(),
            door_blocks: level.closed_door() == ClosedDoor::Blocks,
            keys_needed: match draft.keys_needed {
                KeysNeeded::All => None,
                KeysNeeded::Any(keys) => Some(keys),
            },
            chaser_speed: (draft.chaser_speed != ChaserSpeed::default())
                .then_some(draft.chaser_speed as u8),
            objective: objective.name(),
            route: best.map(Route::to_string),
            par: best.map(|route| objective.figure(level.replay(route).figures)),
            reason: reason.map(Reason::name),
            verdict: reason.map(Reason::verdict),
            new_rules: Vec::new(),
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
