//! Charts for a terminal.

use super::layout::{Ink, table};
use crate::stats::{Bar, Distribution, HeatMap};
use crate::view::axes::{Point, bar_label, extent, number};
use crate::words::{counted, grouped};

/// A bar of `share` of `width` characters. Anything above nothing shows.
pub fn bar(ink: Ink, share: f64, width: usize) -> String {
    let eighths = (share * width as f64 * 8.0).ceil() as usize;
    let rest = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
    ink.cyan(ink.either("#".repeat(eighths.div_ceil(8)), "█".repeat(eighths / 8) + rest))
}

pub fn histogram(ink: Ink, title: &str, numbers: &Distribution) -> Vec<String> {
    let bars = numbers.bars(14);
    let tallest = bars.iter().map(|bar| bar.count).max().unwrap_or(1) as f64;
    let row =
        |b: &Bar| vec![bar_label(b), grouped(b.count), bar(ink, b.count as f64 / tallest, 18)];
    let rows: Vec<_> =
        [vec![title.into(), "levels".into()]].into_iter().chain(bars.iter().map(row)).collect();
    table(ink, ">><", &rows)
}

/// A histogram in one short line.
pub fn sparkline(ink: Ink, numbers: &Distribution) -> String {
    let heights: Vec<_> = ink.either(" .:-=+*#@", " ▁▂▃▄▅▆▇█").chars().collect();
    let bars = numbers.bars(16);
    let tallest = bars.iter().map(|bar| bar.count).max().unwrap_or(1);
    let height = |bar: &Bar| heights[(bar.count * 8).div_ceil(tallest) as usize];
    ink.cyan(String::from_iter(bars.iter().map(height)))
}

pub fn heat_map(ink: Ink, [x_name, y_name]: [&str; 2], map: &HeatMap) -> Vec<String> {
    let shades = ink.either(["  ", "..", "::", "++", "##"], ["  ", "░░", "▒▒", "▓▓", "██"]);
    let (upright, corner, flat) = ink.either(("|", "+", "--"), ("│", "└", "──"));
    let mut rows = vec![vec![y_name.to_owned()]];
    for (counts, &low) in map.counts.iter().zip(&map.y).rev() {
        let cells: String = counts.iter().map(|&count| shades[map.shade(count, 4)]).collect();
        rows.push(vec![number(low), format!("{upright}{}", ink.cyan(cells))]);
    }
    let ticks: String =
        map.x.iter().step_by(5).map(|&edge| format!("{:<10}", number(edge))).collect();
    let axis = flat.repeat(map.x.len().saturating_sub(1));
    rows.push(vec![String::new(), format!("{corner}{axis} {}", ink.bold(x_name))]);
    rows.push(vec![String::new(), format!(" {ticks}")]);
    let most = map.counts.iter().flatten().max().copied().unwrap_or(0);
    rows.push(vec![
        String::new(),
        ink.dim(format!(" {} few  {} up to {}", shades[1], shades[4], counted(most, "level"))),
    ]);
    table(ink, "><", &rows)
}

/// Values from the `first` slot on against their targets: `o` where they agree, else `-` for the target.
pub fn curve(ink: Ink, first: u64, slots: &[Point]) -> Vec<String> {
    const HEIGHT: usize = 12;
    const WIDTH: usize = 64;
    let (low, high) = extent(slots);
    let span = (high - low).max(1e-9);
    let decimals = if (0.01..2.0).contains(&span) { 2 } else { 1 };
    let row_of = |value: f64| ((value - low) / span * (HEIGHT - 1) as f64).round() as usize;
    let shown: Vec<_> = slots.iter().step_by(slots.len().div_ceil(WIDTH).max(1)).collect();
    let gap = if shown.len() * 2 <= WIDTH { " " } else { "" };
    let line = |row: usize| {
        let point = |&&(target, value): &&Point| match value {
            Some(value) if row_of(value) == row => ink.cyan("o") + gap,
            None if row_of(target) == row => ink.bad("x") + gap,
            _ if row_of(target) == row => ink.dim("-") + gap,
            _ => format!(" {gap}"),
        };
        let label = format!("{:.decimals$}", low + span * row as f64 / (HEIGHT - 1) as f64);
        vec![label, ink.either("|", "│").to_owned() + &shown.iter().map(point).collect::<String>()]
    };
    let last = first + slots.len() as u64 - 1;
    let key =
        vec![String::new(), format!(" slots {first} to {last}: o achieved, - target, x missed")];
    let rows: Vec<_> = [key].into_iter().chain((0..=row_of(high)).rev().map(line)).collect();
    table(ink, "><", &rows)
}

/// Five percentiles of a figure from 0 to 100, as a box with whiskers.
pub fn box_plot(ink: Ink, percentiles: [Option<f64>; 5]) -> String {
    const WIDTH: usize = 34;
    let places = percentiles
        .map(|figure| figure.map(|figure| (figure / 100.0 * (WIDTH - 1) as f64).round() as usize));
    let [Some(least), Some(low), Some(median), Some(high), Some(most)] = places else {
        return String::new();
    };
    let mark = |place: usize| match place {
        _ if place == median => '|',
        _ if (low..=high).contains(&place) => '=',
        _ if (least..=most).contains(&place) => '-',
        _ => ' ',
    };
    format!("[{}]", ink.cyan((0..WIDTH).map(mark).collect::<String>()))
}
