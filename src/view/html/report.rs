//! A page of statistics and sample levels.

use std::fmt::{self, Display, Formatter};

use super::charts::Chart;
use super::gallery::Card;
use super::page::{Escaped, Page};
use crate::stats::{HeatMap, Share, Summary};
use crate::view::axes::Point;
use crate::words::{grouped, percent};

pub struct Report<'a> {
    pub title: &'a str,
    pub summary: &'a Summary,
    /// Of all candidates, with the reasons of the rest. The rows may be of the kept ones only.
    pub solvable: Option<(Share, Vec<(String, u64)>)>,
    pub heat: Option<([&'a str; 2], HeatMap)>,
    /// A pack's measure, and each slot's target and value.
    pub curve: Option<(&'a str, Vec<Point>)>,
    pub cards: &'a [Card],
    /// How many levels the cards were chosen from.
    pub levels: u64,
}

impl Display for Report<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let body = format!(
            include_str!("templates/report.html"),
            title = Escaped(self.title),
            headline = self.headline(),
            breakdowns = self.breakdowns().iter().map(Breakdown::to_string).collect::<String>(),
            charts = self.charts().iter().map(Chart::to_string).collect::<String>(),
            gallery_note = self.gallery_note(),
        );
        let page = Page {
            title: self.title,
            style: include_str!("templates/report.css"),
            body: &body,
            cards: self.cards,
            scripts: &[include_str!("templates/report.js")],
        };
        page.fmt(out)
    }
}

impl Report<'_> {
    fn headline(&self) -> String {
        let Some((share, _)) = &self.solvable else {
            return format!("{} rows of statistics.", grouped(self.summary.rows()));
        };
        let (count, of) = (grouped(share.count), grouped(share.of));
        if share.count == share.of {
            return format!("All {of} solvable.");
        }
        let (value, [low, high]) = (percent(share.value()), share.interval().map(percent));
        format!("{count} of {of} solvable: {value} (95% interval {low} to {high}).")
    }

    /// The columns of words that vary, after solvability and its reasons.
    fn breakdowns(&self) -> Vec<Breakdown<'_>> {
        let mut breakdowns = Vec::new();
        if let Some((share, reasons)) = &self.solvable {
            let mut outcomes = Breakdown::new("solvable, or blocked by", reasons);
            if share.count > 0 {
                outcomes.counts.insert(0, ("solvable", share.count));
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
        let mut charts = Vec::new();
        if let Some((by, slots)) = &self.curve {
            charts.push(Chart::curve(by, slots));
        }
        if let Some((names, map)) = &self.heat
            && !map.counts.is_empty()
        {
            charts.push(Chart::heat_map(*names, map));
        }
        let mut varying: Vec<_> =
            self.summary.numbers().filter(|(_, n)| n.percentile(0) != n.percentile(100)).collect();
        varying.sort_by_key(|&(name, _)| (name != "difficulty", name != "steps"));
        charts.extend(varying.into_iter().map(|(name, numbers)| Chart::histogram(name, numbers)));
        charts
    }

    fn gallery_note(&self) -> String {
        match self.cards.len() as u64 {
            all if all == self.levels => format!("All {}.", grouped(all)),
            some => {
                format!("{some} of {}, from the whole range of difficulty.", grouped(self.levels))
            }
        }
    }
}

/// How often each word of a column occurs.
struct Breakdown<'a> {
    name: &'a str,
    counts: Vec<(&'a str, u64)>,
}

impl<'a> Breakdown<'a> {
    fn new(name: &'a str, words: &'a [(String, u64)]) -> Self {
        let seen = words.iter().filter(|(_, count)| *count > 0);
        Self { name, counts: seen.map(|(word, count)| (word.as_str(), *count)).collect() }
    }
}

impl Display for Breakdown<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let total: u64 = self.counts.iter().map(|(_, count)| count).sum();
        writeln!(out, "<figure><figcaption>{}</figcaption><table>", Escaped(self.name))?;
        for &(word, count) in &self.counts {
            let share = percent(count as f64 / total as f64);
            let (word, count, share) = (Escaped(word), grouped(count), Escaped(&share));
            write!(out, r#"<tr><td>{word}</td><td class="figure">{count}</td>"#)?;
            write!(out, r#"<td class="figure soft">{share}</td>"#)?;
            writeln!(out, r#"<td class="bar"><div style="width: {share}"></div></td></tr>"#)?;
        }
        writeln!(out, "</table></figure>")
    }
}
