//! What is in a pack.

use super::ink::Ink;
use super::{chart, layout};
use crate::pack::{PackReport, SlotReport};
use crate::search::Pair;
use crate::words::{counted, number, percent, printable};

/// Its curve, and how near it comes to its targets and its levels to each other.
pub fn overview(ink: Ink, pack: &PackReport) -> String {
    let point = |slot: &SlotReport| (slot.target, slot.found.as_ref().map(|found| found.value));
    let gaps =
        pack.slots.iter().map(point).filter_map(|(target, value)| Some((value? - target).abs()));
    let stretches: Vec<_> = pack.slots.chunk_by(|a, b| a.by == b.by).collect();
    let by = if let [only] = stretches[..] { format!(" by {}", only[0].by) } else { String::new() };
    let levels = counted(gaps.clone().count(), "level");
    let mut lines =
        vec![printable(&format!("Pack {}: {levels}{by}, seed {}\n", pack.name, pack.seed))];
    for slots in &stretches {
        if stretches.len() > 1 {
            lines.push(printable(&format!("By {}:", slots[0].by)));
        }
        let points: Vec<_> = slots.iter().map(point).collect();
        lines.push(layout::text(chart::curve(ink, slots[0].slot, &points)));
    }
    if let Some(gap) = gaps.reduce(f64::max) {
        lines.push(format!("Furthest from its target: {}", number(gap)));
    }
    for Pair { aspect, first, second, distance, of_every_pair } in &pack.closest {
        let (aspect, distance) = (aspect.name(), percent(*distance));
        let among = if *of_every_pair { "" } else { " of those compared" };
        lines.push(format!(
            "Closest {aspect}s{among}: slots {first} and {second}, {distance} apart"
        ));
    }
    lines.join("\n")
}
