//! The tables of `stats` and `sweep`.

use super::chart::{bar, box_plot, heat_map, histogram, sparkline};
use super::layout::{Ink, side_by_side, table};
use crate::run::{SweepReport, SweepRow};
use crate::stats::{
    Comparison, Contrast, Distribution, Groups, Played, PlaytestReport, Share, StatsReport, Summary,
};
use crate::view::axes::{number, percentile, unnamed};
use crate::words::{counted, grouped, optional, percent, printable};

/// All that was found out about a table.
pub fn stats(ink: Ink, report: &StatsReport, columns: usize) -> Vec<String> {
    let mut parts = vec![match &report.playtests {
        Some(findings) => playtests(ink, findings),
        None => summary(ink, &report.summary, columns),
    }];
    if report.repeated_rows > 0 {
        let rows = counted(report.repeated_rows, "repeated row");
        parts.push(vec![format!("Each level counts once, which leaves out {rows}.")]);
    }
    if let Some(found) = &report.groups {
        parts.push(groups(ink, found, &report.summary));
    }
    if let Some(matrix) = &report.correlations {
        parts.push(correlations(ink, matrix));
    }
    if let Some(([x, y], map)) = &report.heatmap {
        parts.push(heat_map(ink, [&printable(x), &printable(y)], map));
    }
    parts.join(&String::new())
}

fn summary(ink: Ink, summary: &Summary, columns: usize) -> Vec<String> {
    let mut lines = vec![ink.bold(word(&summary.selection().describe(summary.rows())))];
    for (name, held) in summary.shares() {
        let [count, of] = [held.count, held.of].map(grouped);
        lines.push(format!(
            "{}: {count} of {of} = {} with 95% confidence",
            word(name),
            share(held)
        ));
    }
    for (name, words) in summary.words() {
        let seen = words.iter().filter(|(_, count)| *count > 0);
        let seen: Vec<_> =
            seen.map(|(text, count)| format!("{} {}", word(text), grouped(*count))).collect();
        lines.push(format!("{}: {}", word(name), seen.join(", ")));
    }
    let row = |(name, numbers): (&str, &Distribution)| {
        let moments = [word(name), moment(numbers.mean()), moment(numbers.deviation())];
        let percentiles = [0, 5, 25, 50, 75, 95, 100].map(|percent| percentile(numbers, percent));
        moments.into_iter().chain(percentiles).chain([sparkline(ink, numbers)]).collect()
    };
    let header =
        ["column", "mean", "dev", "min", "p5", "p25", "p50", "p75", "p95", "max", "histogram"];
    let mut rows = vec![cells(header)];
    rows.extend(summary.numbers().map(row));
    let charts =
        ["steps", "difficulty"].map(|name| Some(histogram(ink, name, summary.numbers_of(name)?)));
    let charts = side_by_side(&charts.into_iter().flatten().collect::<Vec<_>>(), columns);
    let mut numbers = if rows.len() > 1 { table(ink, "<>>>>>>>>><", &rows) } else { Vec::new() };
    if summary.numbers().any(|(_, numbers)| numbers.percentile_digits().is_some()) {
        numbers.push(ink.dim("~ marks an estimate, whose last digits are cut off."));
    }
    let parts = [lines, numbers, charts].into_iter().filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join(&String::new())
}

/// A row for each group, with the means of the columns in `whole`.
fn groups(ink: Ink, Groups { by, summaries }: &Groups, whole: &Summary) -> Vec<String> {
    let names = whole.numbers().map(|(name, _)| name);
    let names = Vec::from_iter(names.filter(|name| by.iter().all(|key| key != name)));
    let has_shares = summaries.iter().any(|(_, summary)| summary.solvable().is_some());
    let mut rows = vec![Vec::from_iter(by.iter().map(|name| word(name)))];
    rows[0].push("levels".into());
    rows[0].extend(has_shares.then(|| "solvable".into()));
    rows[0].extend(names.iter().map(|name| word(name)));
    for (values, summary) in summaries {
        let mut row = Vec::from_iter(values.iter().map(|value| word(value)));
        row.push(grouped(summary.rows()));
        row.extend(has_shares.then(|| summary.solvable().map_or("-".into(), share)));
        row.extend(
            names.iter().map(|name| moment(summary.numbers_of(name).and_then(Distribution::mean))),
        );
        rows.push(row);
    }
    let table = table(ink, &"<".repeat(by.len()), &rows);
    [vec![ink.dim("Means by group; --json has every figure.")], table].concat()
}

/// The lower triangle of a correlation matrix.
fn correlations(ink: Ink, matrix: &[(String, Vec<Option<f64>>)]) -> Vec<String> {
    let header =
        ["Pearson's r".to_owned()].into_iter().chain((1..matrix.len()).map(|n| n.to_string()));
    let mut rows = vec![header.collect()];
    for (place, (name, row)) in matrix.iter().enumerate() {
        let cell = |&r: &Option<f64>| {
            if r.is_some_and(|r| r.abs() >= 0.7) { ink.cyan(rounded(r)) } else { rounded(r) }
        };
        let label = format!("{:>2} {}", place + 1, word(name));
        rows.push([label].into_iter().chain(row[..place].iter().map(cell)).collect());
    }
    table(ink, "<", &rows)
}

fn playtests(ink: Ink, findings: &PlaytestReport) -> Vec<String> {
    let row = |level: &Played| {
        let name = level.name.clone().or(level.index.map(unnamed));
        let mut row = vec![word(name.as_ref().unwrap_or(&level.id)), optional(level.difficulty)];
        row.extend([level.attempts, level.wins, level.deaths].map(grouped));
        row.extend([optional(level.seconds), level.objective.into(), optional(level.excess)]);
        row.extend(level.plays.map(|plays| ink.bad(format!("much {plays} than rated"))));
        row
    };
    let header = cells([
        "level",
        "difficulty",
        "attempts",
        "wins",
        "deaths",
        "median s",
        "objective",
        "median over par",
        "plays",
    ]);
    let levels: Vec<_> = [header].into_iter().chain(findings.levels.iter().map(row)).collect();
    let mut best = vec![cells(["to predict", "column", "rank correlation", "levels"])];
    for predictors in findings.predictors.chunk_by(|a, b| a.of == b.of) {
        for found in predictors.iter().take(3) {
            let correlation = rounded(Some(found.correlation));
            best.push(vec![
                found.of.into(),
                word(&found.column),
                correlation,
                found.levels.to_string(),
            ]);
        }
    }
    let best = if best.len() > 1 {
        table(ink, "<<", &best)
    } else {
        vec!["Too little varies to say what predicts it.".into()]
    };
    let mut levels = table(ink, "<>>>>><><", &levels);
    if findings.repeated_attempts > 0 {
        let repeats = counted(findings.repeated_attempts, "repeat");
        levels.push(ink.dim(format!("Each attempt counts once, which leaves out {repeats}.")));
    }
    [levels, best].join(&String::new())
}

pub fn sweep(ink: Ink, SweepReport { settings, rows: results, .. }: &SweepReport) -> Vec<String> {
    let has_condition = results.iter().any(|row| row.selected.is_some());
    let mut header = Vec::from_iter(settings.iter().map(|name| word(name)));
    header.extend(has_condition.then(|| "selected".into()));
    header.extend(cells(["solvable", "", "difficulty", "0 to 100"]));
    let mut rows = vec![header];
    for SweepRow { values, solvable, difficulty, median_interval, selected, .. } in results {
        let [low, high] = median_interval.map(optional);
        let mut row = Vec::from_iter(values.iter().map(|value| word(value)));
        row.extend(selected.map(|selected| percent(selected.value())));
        row.extend([
            share(*solvable),
            bar(ink, solvable.value(), 12),
            difficulty[2]
                .map_or("-".into(), |_| format!("{} ({low} to {high})", optional(difficulty[2]))),
            box_plot(ink, *difficulty),
        ]);
        rows.push(row);
    }
    let align = "<".repeat(settings.len()) + if has_condition { ">><><" } else { "><><" };
    let which = if has_condition { "selected, solvable" } else { "solvable" };
    let key = [
        format!("Shares are of all levels tried, and difficulty is of the {which} ones:"),
        "| median, = the middle half, - the middle 90%. Brackets hold 95% intervals.".into(),
    ];
    table(ink, &align, &rows).into_iter().chain(key.map(|line| ink.dim(line))).collect()
}

/// How the second of the samples that are called `names` differs from the first.
pub fn comparison(ink: Ink, names: [&str; 2], comparison: &Comparison) -> Vec<String> {
    let row = |contrast: &Contrast| {
        // Shares and other small figures need a digit more.
        let digits = if contrast.mean.iter().all(|mean| mean.abs() <= 1.0) { 3 } else { 2 };
        let signed = |figure: f64| format!("{figure:+.digits$}");
        let is_clear = contrast.interval.is_some_and(|[low, high]| low > 0.0 || high < 0.0);
        let difference = signed(contrast.difference);
        let mut row = vec![word(&contrast.column)];
        row.extend(contrast.count.map(grouped));
        row.extend(comparison.paired_by.map(|_| grouped(contrast.pairs)));
        row.extend(contrast.mean.map(|mean| format!("{mean:.digits$}")));
        row.extend([
            if is_clear { ink.cyan(difference) } else { difference },
            contrast.interval.map_or("-".into(), |ends| ends.map(signed).join(" to ")),
            contrast.effect_size.map_or("-".into(), |size| format!("{size:+.2}")),
            format!("{:.3}", contrast.ks_distance),
        ]);
        row
    };
    let header = ["column", "in A", "in B", "mean A", "mean B", "B - A", "95% interval", "d", "KS"];
    let mut rows = vec![cells(header)];
    if comparison.paired_by.is_some() {
        rows[0].insert(3, "pairs".into());
    }
    rows.extend(comparison.columns.iter().map(row));
    let side = |place: usize| {
        let levels = comparison.selection[place].describe(comparison.rows[place]);
        word(&format!("{} is {}: {levels}", ["A", "B"][place], names[place]))
    };
    let key = "d is the difference in standard deviations. KS is 0 for equal distributions, and 1 for no overlap.";
    let pairing = match comparison.paired_by {
        Some(key) => {
            format!("Levels with the same {key} are paired, and the intervals allow for that.")
        }
        None => "No levels are paired, so the intervals take the two as independent.".into(),
    };
    [vec![side(0), side(1), pairing], table(ink, "<", &rows), vec![ink.dim(key)]].concat()
}

pub(super) fn cells<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(String::from).into()
}

/// A user's word as one cell of a table.
pub(super) fn word(text: &str) -> String {
    printable(text).replace('\n', " ")
}

pub(super) fn share(share: Share) -> String {
    let [low, high] = share.interval().map(percent);
    format!("{} ({low} to {high})", percent(share.value()))
}

fn rounded(figure: Option<f64>) -> String {
    figure.map_or("-".into(), |figure| format!("{figure:.2}"))
}

/// A mean or a deviation, which may be far smaller than a hundredth.
fn moment(figure: Option<f64>) -> String {
    figure.filter(|it| *it != 0.0 && it.abs() < 0.01).map_or_else(|| rounded(figure), number)
}
