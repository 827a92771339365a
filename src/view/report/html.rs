//! A report as HTML.

use engine::measure::Column;
use engine::solve::{Objective, Reason};
use maud::{Markup, html};
use serde_json::{Value, json};

use super::charts::{Chart, Slot, meaning, meanings};
use super::gallery::{LARGEST_SHOWN, Shown, par_column};
use super::survey::MainChart;
use crate::stats::{Candidates, HeatMap, Share, Summary};
use crate::view::page::{Page, script_json};
use crate::words::{counted, grouped, percent};

pub struct Report<'a> {
    pub title: &'a str,
    pub summary: &'a Summary,
    /// What came of all the levels that were tried, if that is known.
    pub tried: Option<Candidates>,
    /// How many of the levels that were read cannot be won.
    pub unsolvable: u64,
    /// On how many of them the search gave up.
    pub undecided: u64,
    /// Those that the levels are scored by.
    pub objectives: &'a [Objective],
    pub main_chart: Option<MainChart>,
    /// The map that was asked for, with its two columns.
    pub heat: Option<([&'a str; 2], HeatMap)>,
    /// Those of a pack, in order.
    pub slots: Vec<Slot<'a>>,
    pub shown: &'a Shown,
    /// Whether it is of a run or pack that keeps version 1 of trickiness.
    pub has_old_trickiness: bool,
}

const OLD_TRICKINESS: &str = "Trickiness is version 1 here, as it was when these levels were made. \
    It comes from order_miss, fork_turns and lure, and not from surprise, and is empty with mechanics.";

impl Report<'_> {
    pub fn to_html(&self) -> String {
        let body = html! {
            main {
                h1 { (self.title) }
                p #headline { (self.headline()) }
                @if self.has_old_trickiness { p.soft { (OLD_TRICKINESS) } }
                @if let Some(chart) = &self.main_chart { (main_chart(chart)) }
                div.grid { (self.breakdowns()) }
                div.grid { @for chart in self.charts() { (chart) } }
                (self.gallery())
            }
            (viewer())
            script type="application/json" id="about" { (script_json(&self.about())) }
        };
        let page = Page {
            title: self.title,
            style: include_str!("../html/styles/report.css"),
            body,
            levels: script_json(&self.shown.items),
            module: "report-page.js",
        };
        page.into_html()
    }

    fn headline(&self) -> String {
        let selection = self.summary.selection();
        let levels = selection.describe(self.summary.rows());
        let Some(tried) = &self.tried else {
            let undecided = undecided(self.undecided);
            return match self.unsolvable {
                0 => format!("{levels}.{undecided}"),
                count => format!("{levels}. {} cannot be won.{undecided}", grouped(count)),
            };
        };
        let solvable = match tried.undecided {
            count if count > 0 && tried.solvable.of == 0 => undecided(count).trim().to_owned(),
            count => solvability(tried.solvable) + &undecided(count),
        };
        if selection.is_whole() || self.summary.rows() == 0 {
            return solvable;
        }
        format!("{solvable} The other charts are of {levels}.")
    }

    /// The columns of words that vary, after solvability and its reasons.
    fn breakdowns(&self) -> Markup {
        let outcomes = self.tried.as_ref().map(|Candidates { solvable, reasons, .. }| {
            let reasons = reasons.iter().map(|(reason, count)| {
                let is_limit = reason == Reason::Limit.name();
                (if is_limit { "(undecided)" } else { reason }.to_owned(), *count)
            });
            Vec::from_iter([("solvable".to_owned(), solvable.count)].into_iter().chain(reasons))
        });
        html! {
            @if let Some(outcomes) = outcomes {
                (breakdown("solvable, or blocked by", "reason", &outcomes))
            }
            @for (column, words) in self.summary.words() {
                @if column != "reason" { (breakdown(column, column, words)) }
            }
        }
    }

    fn charts(&self) -> Vec<Chart> {
        let mut charts = Chart::curves(&self.slots);
        if let Some((names, map)) = &self.heat
            && self.main_chart.as_ref().is_none_or(|main| main.columns != *names)
        {
            charts.push(Chart::heat_map("Expressive range", *names, map));
        }
        let mut varying: Vec<_> =
            self.summary.numbers().filter(|(_, n)| n.percentile(0) != n.percentile(100)).collect();
        let is_par = |name| self.objectives.iter().any(|&objective| par_column(objective) == name);
        varying
            .sort_by_key(|&(name, _)| (name != "trickiness", name != "difficulty", !is_par(name)));
        charts.extend(varying.into_iter().map(|(name, numbers)| Chart::histogram(name, numbers)));
        charts
    }

    /// The script fills it.
    fn gallery(&self) -> Markup {
        html! {
            h2 { "Levels" }
            p #note { (self.gallery_note()) }
            div.controls {
                label {
                    "Sort by "
                    select #sort autocomplete="off" {
                        option { "order" }
                        @for measure in &self.shown.measures { option { (measure) } }
                    }
                }
                label { input #descending type="checkbox" autocomplete="off"; " Greatest first" }
                @for (layer, label) in [("routes", "Routes"), ("lures", "Lures"), ("idle", "Idle pieces")] {
                    label {
                        input id=(layer) type="checkbox" autocomplete="off" data-shows=(layer)
                            checked[layer == "routes"];
                        " " (label)
                    }
                }
            }
            p #meaning .soft {}
            div #legend .legend.soft {}
            noscript { "The levels are drawn by a script. Allow it to see them." }
            div #gallery .grid {}
            div #choice .row hidden { button #save .primary {} button #untick { "Untick all" } }
        }
    }

    fn gallery_note(&self) -> String {
        let Shown { items, levels, too_large, ranked, .. } = self.shown;
        let [shown, of] = [items.len() as u64, *levels].map(grouped);
        let mut note = match ranked {
            _ if *levels == 0 => return "There are none to show.".into(),
            None if *too_large == 0 && *levels == 1 => "There is one.".into(),
            None if *too_large == 0 => format!("All {of}."),
            None | Some(0) => format!("{shown} of {of}."),
            Some(ranked) => {
                let has_sample = items.iter().any(|item| item.ranks.is_empty());
                let sample = if has_sample {
                    ", and a sample from the whole range of difficulty"
                } else {
                    ""
                };
                format!(
                    "{shown} of {of}: the {ranked} least and the {ranked} greatest by each measure, which \
                     are numbered once you sort by it{sample}."
                )
            }
        };
        if *too_large > 0 {
            let large = counted(*too_large, "level");
            let squares = grouped(LARGEST_SHOWN as u64);
            note += &format!(
                " The gallery and its numbers leave out {large} of over {squares} squares."
            );
        }
        for objective in self.objectives.iter().filter(|&&it| it != Objective::Shortest) {
            note += &format!(
                " A {objective} level is drawn with its {objective} route, and its par is {}; its other \
                 columns describe its shortest route.",
                par_column(*objective)
            );
        }
        note + " Click a level to enlarge it or play it, and tick some to download them. The arrow keys \
                move between them."
    }

    /// What the script needs besides the levels.
    fn about(&self) -> Value {
        let Shown { measures, ranked, partly_ranked, .. } = self.shown;
        let columns = measures.iter().chain(&["reason"]).filter_map(|name| Column::named(name));
        let meanings = Value::from_iter(columns.map(|column| (column.name, meaning(column))));
        json!({"meanings": meanings, "isSample": ranked.is_some(), "partlyRanked": partly_ranked})
    }
}

fn solvability(share: Share) -> String {
    let (count, of) = (grouped(share.count), grouped(share.of));
    if share.count == share.of {
        return format!("{count} of {of} solvable.");
    }
    let (value, [low, high]) = (percent(share.value()), share.interval().map(percent));
    format!("{count} of {of} solvable: {value} (95% interval {low} to {high}).")
}

/// A further sentence, if the search gave up on any levels.
fn undecided(count: u64) -> String {
    if count == 0 {
        return String::new();
    }
    format!(" Undecided, with too many states to search: {}.", counted(count, "level"))
}

fn main_chart(MainChart { columns, map, is_selected, omission }: &MainChart) -> Markup {
    let noun = if *is_selected { "selected level" } else { "level" };
    let levels = counted(map.counts.iter().flatten().sum::<u64>(), noun);
    let question = if columns[0] == "steps" { "Tricky, or only long? " } else { "" };
    html! {
        div #lead {
            (Chart::heat_map(&format!("{question}Of {levels}"), *columns, map))
            @if let Some(omission) = omission { p.soft { (omission) } }
        }
    }
}

/// How often each word of a column occurs. Nothing, unless two of them do.
fn breakdown(title: &str, column: &str, words: &[(String, u64)]) -> Markup {
    let seen = Vec::from_iter(words.iter().filter(|(_, count)| *count > 0));
    if seen.len() < 2 {
        return Markup::default();
    }
    let total: u64 = seen.iter().map(|(_, count)| count).sum();
    html! {
        figure {
            figcaption { (title) " (" (counted(total, "level")) ")" }
            table {
                @for (word, count) in seen {
                    @let share = percent(*count as f64 / total as f64);
                    tr {
                        td { (word) }
                        td.figure { (grouped(*count)) }
                        td.figure.soft { (share) }
                        td.bar { div style={ "width: " (share) } {} }
                    }
                }
            }
            (meanings(&[column.to_owned()]))
        }
    }
}

/// The dialog in which the script shows one level, enlarged.
fn viewer() -> Markup {
    let facts = html! {
        div.controls {
            @for (layer, label) in [("routes", "Route"), ("lures", "Lures"), ("idle", "Idle pieces")] {
                label { input type="checkbox" autocomplete="off" data-shows=(layer); " " (label) }
            }
        }
        p.unmarked {}
        div.controls {
            button #copy {}
            label { input #chosen type="checkbox" autocomplete="off"; " Choose for download" }
        }
        div.legend.soft {}
        ul.rules.soft {}
        dl {}
        p #command { span.soft {} " " code {} }
        textarea readonly rows="4" wrap="off" aria-label="Level text" {}
    };
    html! {
        dialog #viewer aria-labelledby="viewed" {
            div {
                div.row {
                    div.naming { h2 #viewed {} div #chapter {} }
                    button #earlier aria-label="Previous level" { "‹" }
                    button #later aria-label="Next level" { "›" }
                    button #play .primary {}
                    button.close { "Close" }
                }
                div #game {}
                div #study { div #picture {} div #facts { (facts) } }
            }
        }
    }
}
