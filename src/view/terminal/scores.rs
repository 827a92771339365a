//! The tables of `score`.

use super::layout::{Ink, table};
use super::summary::{cells, share, word};
use crate::benchmark::{Band, ScoreReport, Tally};
use crate::stats::Share;
use crate::words::{counted, grouped, number, quoted};

pub fn scores(ink: Ink, report: &ScoreReport) -> Vec<String> {
    let mut parts = vec![overall(ink, report)];
    if report.splits.len() > 1 {
        let row = |(part, tally): (&String, &Tally)| {
            let shares = [tally.correct, tally.won, tally.at_par].map(share_or_dash);
            [&[word(part), grouped(tally.correct.of)][..], &shares].concat()
        };
        let header = cells(["split", "tasks", "correct", "won", "at par"]);
        parts.push(headed(ink, "<", header, report.splits.iter().map(row)));
    }
    let header = cells(["surprise", "tasks", "won", "at par", "commonest failure"]);
    parts.push(headed(ink, "<>>><", header, report.bands.iter().map(band)));
    let failures = report.all.failures().into_iter();
    let rows = failures.map(|(how, of)| vec![how.name().into(), grouped(of.count), share(of)]);
    parts.push(headed(ink, "<", cells(["failure", "tasks", "share of all"]), rows));
    parts.push(vec![ink.dim("Brackets hold 95% intervals. Surprise is in bits.")]);
    parts.retain(|part| !part.is_empty());
    parts.join(&String::new())
}

fn overall(ink: Ink, ScoreReport { all, column, .. }: &ScoreReport) -> Vec<String> {
    let title =
        format!("{}, answered in the column {}", counted(all.correct.of, "task"), quoted(column));
    let shares = [
        ("correct", all.correct, "tasks"),
        ("won", all.won, "solvable"),
        ("at par", all.at_par, "solvable"),
        ("called impossible", all.impossible, "unsolvable"),
    ];
    let rows = shares.into_iter().filter(|(_, held, _)| held.of > 0).map(|(name, held, which)| {
        vec![
            name.into(),
            share(held),
            grouped(held.count),
            format!("of {} {which}", grouped(held.of)),
        ]
    });
    [vec![ink.bold(title)], table(Ink::Plain, "<>><", &Vec::from_iter(rows))].concat()
}

fn band(Band { low, high, tally }: &Band) -> Vec<String> {
    let range = match high {
        Some(high) => format!("{} to {}", number(*low), number(*high)),
        None => format!("{} or more", number(*low)),
    };
    let commonest =
        tally.failures().first().map(|(how, of)| format!("{} {}", how.name(), grouped(of.count)));
    vec![
        range,
        grouped(tally.won.of),
        share(tally.won),
        share(tally.at_par),
        commonest.unwrap_or("-".into()),
    ]
}

fn share_or_dash(held: Share) -> String {
    if held.of == 0 { "-".into() } else { share(held) }
}

/// A table, unless it has no rows.
fn headed(
    ink: Ink,
    align: &str,
    header: Vec<String>,
    rows: impl Iterator<Item = Vec<String>>,
) -> Vec<String> {
    let rows = Vec::from_iter([header].into_iter().chain(rows));
    if rows.len() > 1 { table(ink, align, &rows) } else { Vec::new() }
}
