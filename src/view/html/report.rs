//! A page of statistics and levels.

use std::fmt::{self, Display, Formatter};

use engine::measure::Column;
use engine::solve::Objective;
use serde_json::json;

use super::charts::{Chart, Meanings, Slot};
use super::exhibit::par_column;
use super::gallery::{LARGEST_SHOWN, Shown};
use super::page::{Escaped, Page, script_json};
use crate::stats::{HeatMap, Share, Summary, Tried};
use crate::words::{counted, grouped, percent};

pub struct Report<'a> {
    pub title: &'a str,
    pub summary: &'a Summary,
    /// What came of all the levels that were tried, if that is known.
    pub tried: Option<Tried>,
    /// How many of the levels that were read cannot be won.
    pub unsolvable: u64,
    /// Those that the levels are scored by.
    pub objectives: &'a [Objective],
    pub lead: Option<Lead>,
    /// The map that was asked for, with its two columns.
    pub heat: Option<([&'a str; 2], HeatMap)>,
    /// Those of a pack, in order.
    pub slots: Vec<Slot<'a>>,
    pub shown: &'a Shown,
}

/// The chart that comes first: trickiness against par.
pub struct Lead {
    pub columns: [&'static str; 2],
    pub map: HeatMap,
    /// Whether it is of selected levels, and not of all that were tried.
    pub is_selected: bool,
    /// A sentence on the levels whose trickiness was not measured, if there are any.
    pub omission: Option<String>,
}

impl Display for Report<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let body = format!(
            include_str!("templates/report.html"),
            title = Escaped(self.title),
            headline = Escaped(&self.headline()),
            breakdowns = self.breakdowns().iter().map(Breakdown::to_string).collect::<String>(),
            charts = self.charts().iter().map(Chart::to_string).collect::<String>(),
            lead = self.lead(),
            gallery_note = self.gallery_note(),
            measures = String::from_iter(
                self.shown.measures.iter().map(|name| format!("<option>{name}</option>"))
            ),
            about = self.about(),
        );
        let page = Page {
            title: self.title,
            style: include_str!("templates/report.css"),
            body: &body,
            levels: &script_json(&self.shown.exhibits),
            module: "report-page.js",
        };
        page.fmt(out)
    }
}

impl Report<'_> {
    fn headline(&self) -> String {
        let selection = self.summary.selection();
        let levels = selection.describe(self.summary.rows());
        let Some(Tried { solvable, .. }) = &self.tried else {
            return match self.unsolvable {
                0 => format!("{levels}."),
                count => format!("{levels}. {} cannot be won.", grouped(count)),
            };
        };
        let solvable = solvability(*solvable);
        if selection.is_whole() || self.summary.rows() == 0 {
            return solvable;
        }
        format!("{solvable} The other charts are of {levels}.")
    }

    /// The columns of words that vary, after solvability and its reasons.
    fn breakdowns(&self) -> Vec<Breakdown<'_>> {
        let mut breakdowns = Vec::new();
        if let Some(Tried { solvable, reasons, .. }) = &self.tried {
            let mut outcomes =
                Breakdown { title: "solvable, or blocked by", ..Breakdown::new("reason", reasons) };
            if solvable.count > 0 {
                outcomes.counts.insert(0, ("solvable", solvable.count));
            }
            breakdowns.push(outcomes);
        }
        for (name, words) in self.summary.words() {
            if name != "reason" {
                breakdowns.push(Breakdown::new(name, words));
            }
        }
        breakdowns.retain(|breakdown| breakdown.counts.len() > 1);
        breakdowns
    }

    fn charts(&self) -> Vec<Chart> {
        let mut charts = Chart::curves(&self.slots);
        if let Some((names, map)) = &self.heat
            && self.lead.as_ref().is_none_or(|lead| lead.columns != *names)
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

    fn lead(&self) -> String {
        let Some(Lead { columns, map, is_selected, omission }) = &self.lead else {
            return String::new();
        };
        let noun = if *is_selected { "selected level" } else { "level" };
        let levels = counted(map.counts.iter().flatten().sum::<u64>(), noun);
        let question = if columns[0] == "steps" { "Tricky, or only long? " } else { "" };
        let chart = Chart::heat_map(&format!("{question}Of {levels}"), *columns, map);
        let omission =
            String::from_iter(omission.iter().map(|it| format!("<p class=\"soft\">{it}</p>")));
        format!("<div id=\"lead\">{chart}{omission}</div>")
    }

    fn gallery_note(&self) -> String {
        let Shown { exhibits, levels, too_large, ranked, .. } = self.shown;
        let (shown, of) = (grouped(exhibits.len() as u64), grouped(*levels));
        let mut note = match ranked {
            _ if *levels == 0 => return "There are none to show.".into(),
            None if *too_large == 0 && *levels == 1 => "There is one.".into(),
            None if *too_large == 0 => format!("All {of}."),
            None | Some(0) => format!("{shown} of {of}."),
            Some(ranked) => {
                let has_sample = exhibits.iter().any(|exhibit| exhibit.ranks.is_empty());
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
            let (large, squares) = (counted(*too_large, "level"), grouped(LARGEST_SHOWN as u64));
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
    fn about(&self) -> String {
        let columns =
            self.shown.measures.iter().chain(&["reason"]).filter_map(|name| Column::named(name));
        let meanings = serde_json::Map::from_iter(
            columns.map(|column| (column.name.into(), column.meaning.into())),
        );
        let Shown { ranked, partly_ranked, .. } = self.shown;
        script_json(
            &json!({"meanings": meanings, "isSample": ranked.is_some(), "partlyRanked": partly_ranked}),
        )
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

/// How often each word of a column occurs.
struct Breakdown<'a> {
    column: &'a str,
    title: &'a str,
    counts: Vec<(&'a str, u64)>,
}

impl<'a> Breakdown<'a> {
    fn new(column: &'a str, words: &'a [(String, u64)]) -> Self {
        let seen = words.iter().filter(|(_, count)| *count > 0);
        Self {
            column,
            title: column,
            counts: seen.map(|(word, count)| (word.as_str(), *count)).collect(),
        }
    }
}

impl Display for Breakdown<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let total: u64 = self.counts.iter().map(|(_, count)| count).sum();
        let (title, levels) = (Escaped(self.title), counted(total, "level"));
        writeln!(out, "<figure><figcaption>{title} ({levels})</figcaption><table>")?;
        for &(word, count) in &self.counts {
            let share = percent(count as f64 / total as f64);
            let (word, count, share) = (Escaped(word), grouped(count), Escaped(&share));
            write!(out, r#"<tr><td>{word}</td><td class="figure">{count}</td>"#)?;
            write!(out, r#"<td class="figure soft">{share}</td>"#)?;
            writeln!(out, r#"<td class="bar"><div style="width: {share}"></div></td></tr>"#)?;
        }
        writeln!(out, "</table>{}</figure>", Meanings(&[self.column.to_owned()]))
    }
}
