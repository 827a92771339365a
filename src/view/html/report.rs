//! The page of `keymaze report`.

use askama::Template;

use super::Card;
use super::charts::Chart;
use crate::stats::{HeatMap, Share, Summary};
use crate::view::chart::Point;
use crate::view::layout::percent;
use crate::words::grouped;

#[derive(Template)]
#[template(path = "report.html", config = "src/view/html/askama.toml")]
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

/// A word with its count and its share.
struct Part<'a> {
    word: &'a str,
    count: String,
    share: String,
}

fn parts<'a>(words: impl Iterator<Item = (&'a str, u64)> + Clone) -> Vec<Part<'a>> {
    let total = words.clone().map(|(_, count)| count).sum::<u64>().max(1);
    let part = |(word, count)| Part {
        word,
        count: grouped(count),
        share: percent(count as f64 / total as f64),
    };
    words.filter(|&(_, count)| count > 0).map(part).collect()
}

impl Report<'_> {
    fn headline(&self) -> String {
        let rows = format!("{} rows of statistics.", grouped(self.summary.rows()));
        self.solvable.as_ref().map_or(rows, |(share, _)| {
            let (count, of, [low, high]) =
                (grouped(share.count), grouped(share.of), share.interval().map(percent));
            match share.count == share.of {
                true => format!("All {of} solvable."),
                false => format!(
                    "{count} of {of} solvable: {} (95% interval {low} to {high}).",
                    percent(share.value())
                ),
            }
        })
    }

    /// The columns of words that vary, after solvability and its reasons.
    fn breakdowns(&self) -> Vec<(&str, Vec<Part<'_>>)> {
        fn borrowed(words: &[(String, u64)]) -> impl Iterator<Item = (&str, u64)> + Clone {
            words.iter().map(|(word, count)| (word.as_str(), *count))
        }
        let outcomes = self.solvable.iter().map(|(share, reasons)| {
            (
                "solvable, or blocked by",
                parts([("solvable", share.count)].into_iter().chain(borrowed(reasons))),
            )
        });
        let words = self.summary.words().filter(|(name, _)| *name != "reason");
        outcomes
            .chain(words.map(|(name, words)| (name, parts(borrowed(words)))))
            .filter(|(_, parts)| parts.len() > 1)
            .collect()
    }

    fn charts(&self) -> Vec<Chart> {
        let curve = self.curve.iter().map(|(by, slots)| Chart::curve(by, slots));
        let heat = self
            .heat
            .iter()
            .filter(|(_, map)| !map.counts.is_empty())
            .map(|(names, map)| Chart::heat_map(*names, map));
        let mut varying: Vec<_> =
            self.summary.numbers().filter(|(_, n)| n.percentile(0) != n.percentile(100)).collect();
        varying.sort_by_key(|&(name, _)| (name != "difficulty", name != "steps"));
        curve
            .chain(heat)
            .chain(varying.into_iter().map(|(name, numbers)| Chart::histogram(name, numbers)))
            .collect()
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
