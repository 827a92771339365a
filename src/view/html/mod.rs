//! Pages in one file each, which work offline and ask nothing of any server.

mod charts;
mod gallery;
mod page;
mod play;
mod report;

pub use gallery::{Card, Gallery};
pub(super) use play::play_page;
pub use report::Report;

/// JSON that cannot end the `<script>` element that it stands in.
fn script_json(cards: &[Card]) -> String {
    serde_json::to_string(cards).expect("cards are plain data").replace('<', "\\u003c")
}
