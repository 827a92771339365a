//! A report's charts, which share one frame and are written as SVG.

use engine::measure::Column;
use maud::{Markup, Render, html};

use crate::stats::{Bar, Distribution, HeatMap};
use crate::view::axes::{bar_label, extent, number, percentile};
use crate::words::{counted, grouped};

/// The plot's own size. Its labels stand outside it.
const WIDTH: f64 = 300.0;
const HEIGHT: f64 = 150.0;

#[derive(Default)]
pub struct Chart {
    title: String,
    /// Those that it shows.
    columns: Vec<String>,
    /// Its bars or cells.
    boxes: Vec<Markup>,
    dots: Vec<Markup>,
    /// The path of a dashed line.
    line: String,
    /// A sentence to stand under it.
    note: String,
    /// Each label with its place along its axis.
    x_ticks: Vec<(f64, String)>,
    y_ticks: Vec<(f64, String)>,
}

/// A place in a pack.
pub struct Slot<'a> {
    pub number: u64,
    pub chapter: Option<&'a str>,
    /// The measure that its target is of.
    pub by: &'a str,
    pub target: f64,
    /// The name and the value of its level, unless it is empty.
    pub level: Option<(String, f64)>,
}

fn rectangle([x, y]: [f64; 2], [width, height]: [f64; 2], opacity: f64, tip: &str) -> Markup {
    let [x, y, width, height, opacity] = [x, y, width, height, opacity].map(|n| format!("{n:.2}"));
    html! {
        rect x=(x) y=(y) width=(width) height=(height) opacity=(opacity)
            shape-rendering="crispEdges" { title { (tip) } }
    }
}

/// At most six of the `edges`, which are evenly spaced from `from` to `to`.
fn ticks(edges: &[f64], from: f64, to: f64) -> Vec<(f64, String)> {
    let place = |n: usize| from + (to - from) * n as f64 / (edges.len() - 1).max(1) as f64;
    let every =
        [1, 2, 5, 10].into_iter().find(|every| edges.len().div_ceil(*every) <= 6).unwrap_or(20);
    edges.iter().enumerate().step_by(every).map(|(n, &edge)| (place(n), number(edge))).collect()
}

impl Chart {
    pub fn histogram(name: &str, numbers: &Distribution) -> Self {
        let bars = numbers.bars(24);
        let tallest = bars.iter().map(|bar| bar.count).max().unwrap_or(1);
        let width = WIDTH / bars.len() as f64;
        let shape = |(n, bar): (usize, &Bar)| {
            let height = if bar.count == 0 {
                0.0
            } else {
                (HEIGHT * bar.count as f64 / tallest as f64).max(1.0)
            };
            let tip = format!("{}: {}", bar_label(bar), counted(bar.count, "level"));
            rectangle([width * n as f64 + 0.5, HEIGHT - height], [width - 1.0, height], 1.0, &tip)
        };
        // A bar of one value is labelled in its middle, and any other at its lower edge.
        let shift = if bars.iter().all(|bar| bar.low == bar.high) { width / 2.0 } else { 0.0 };
        let edges = Vec::from_iter(bars.iter().map(|bar| bar.low));
        let levels = counted(numbers.count(), "level");
        Self {
            title: format!("{name} ({levels}, median {})", percentile(numbers, 50)),
            columns: vec![name.to_owned()],
            boxes: bars.iter().enumerate().map(shape).collect(),
            x_ticks: ticks(&edges, shift, shift + WIDTH - width),
            y_ticks: vec![(HEIGHT, "0".into()), (0.0, grouped(tallest))],
            ..Self::default()
        }
    }

    pub fn heat_map(title: &str, [x_name, y_name]: [&str; 2], map: &HeatMap) -> Self {
        const SHADES: usize = 20;
        let (width, height) = (WIDTH / (map.x.len() - 1) as f64, HEIGHT / (map.y.len() - 1) as f64);
        let mut boxes = Vec::new();
        for (y, row) in map.counts.iter().enumerate() {
            for (x, &count) in row.iter().enumerate().filter(|&(_, &count)| count > 0) {
                let [x_low, y_low] = [map.x[x], map.y[y]].map(number);
                let levels = counted(count, "level");
                let tip = format!("{x_name} from {x_low}, {y_name} from {y_low}: {levels}");
                let corner = [width * x as f64, HEIGHT - height * (y + 1) as f64];
                let opacity = 0.1 + 0.9 * map.shade(count, SHADES) as f64 / SHADES as f64;
                boxes.push(rectangle(corner, [width, height], opacity, &tip));
            }
        }
        Self {
            title: format!("{title}: {y_name} (up) by {x_name} (across)"),
            columns: vec![y_name.to_owned(), x_name.to_owned()],
            boxes,
            x_ticks: ticks(&map.x, 0.0, WIDTH),
            y_ticks: ticks(&map.y, HEIGHT, 0.0),
            ..Self::default()
        }
    }

    /// One for each measure, since those of two chapters need not share a scale.
    pub fn curves(slots: &[Slot]) -> Vec<Self> {
        let mut measures = Vec::new();
        for slot in slots {
            if !measures.contains(&slot.by) {
                measures.push(slot.by);
            }
        }
        let of = |by| Vec::from_iter(slots.iter().filter(|slot| slot.by == by));
        measures.into_iter().map(|by| Self::curve(by, &of(by))).collect()
    }

    /// There is at least one slot.
    fn curve(by: &str, slots: &[&Slot]) -> Self {
        const MOST_DOTS: usize = 500;
        let point = |slot: &&Slot| (slot.target, slot.level.as_ref().map(|level| level.1));
        let (low, high) = extent(&Vec::from_iter(slots.iter().map(point)));
        let [first, last] = [slots[0], slots[slots.len() - 1]].map(|slot| slot.number);
        let x = |slot: u64| WIDTH * ((slot - first) as f64 + 0.5) / ((last - first) as f64 + 1.0);
        let y = |value: f64| HEIGHT - 4.0 - (HEIGHT - 8.0) * (value - low) / (high - low).max(1e-9);
        let dot = |slot: &&Slot| {
            let (name, value) = slot.level.as_ref()?;
            let [cx, cy] = [x(slot.number), y(*value)].map(|n| format!("{n:.1}"));
            let [value, target] = [*value, slot.target].map(number);
            let tip = format!("{name}, in slot {}: {value}, target {target}", slot.number);
            Some(html! { circle cx=(cx) cy=(cy) r="2.5" { title { (tip) } } })
        };
        let mut chart = Self::default();
        let mut named = Vec::new();
        let every = slots.len().div_ceil(MOST_DOTS);
        for chapter in slots.chunk_by(|a, b| a.chapter == b.chapter && b.number - a.number == 1) {
            let shown = chapter.iter().step_by(every);
            chart.dots.extend(shown.clone().filter_map(dot));
            chart.line.push('M');
            chart.line.extend(shown.map(|it| format!("{:.1},{:.1} ", x(it.number), y(it.target))));
            let (from, to) = (chapter[0].number, chapter[chapter.len() - 1].number);
            let span =
                if from == to { format!("slot {from}") } else { format!("slots {from} to {to}") };
            named.extend(chapter[0].chapter.map(|name| format!("{name}: {span}.")));
        }
        Self {
            title: format!("Curve: {by} by slot (dots) against its target (line)"),
            columns: vec![by.to_owned()],
            note: named.join(" "),
            x_ticks: [first, last].map(|slot| (x(slot), slot.to_string())).into(),
            y_ticks: [low, high].map(|value| (y(value), number(value))).into(),
            ..chart
        }
    }
}

impl Render for Chart {
    fn render(&self) -> Markup {
        html! {
            figure {
                figcaption { (self.title) }
                svg.chart role="img" aria-label=(self.title) viewBox="-52 -8 366 178" {
                    path.frame d=(format!("M0 0V{HEIGHT}H{WIDTH}")) {}
                    @for rectangle in &self.boxes { (rectangle) }
                    path.target d=(self.line) {}
                    @for dot in &self.dots { (dot) }
                    @for (x, label) in &self.x_ticks {
                        text x=(format!("{x:.1}")) y="165" text-anchor="middle" { (label) }
                    }
                    @for (y, label) in &self.y_ticks {
                        text x="-5" y=(format!("{y:.1}")) dy="4" text-anchor="end" { (label) }
                    }
                }
                @if !self.note.is_empty() { p.soft { (self.note) } }
                (meanings(&self.columns))
            }
        }
    }
}

/// What some columns mean, as far as they are keymaze's own.
pub fn meanings(columns: &[String]) -> Markup {
    html! {
        div {
            @for column in columns.iter().filter_map(|name| Column::named(name.trim())) {
                p.soft { b { (column.name) } ": " (meaning(column)) }
            }
        }
    }
}

/// A run or pack may keep an earlier formula for trickiness, so today's is left unsaid.
pub fn meaning(column: &Column) -> &str {
    match column.name {
        "trickiness" => "0 to 100: how easily a player who sees the whole level misses the route.",
        _ => column.meaning,
    }
}
