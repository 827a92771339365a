//! What is shown at the end of `generate` and `pack`.

use engine::level::Level;
use engine::measure::{Rated, rate};
use engine::solve::{Reason, Solver};

use super::chart::{curve, histogram};
use super::layout::{Ink, side_by_side, table, text};
use super::picture::Picture;
use crate::batch::{Bin, Counts};
use crate::pack::{PackReport, SlotReport};
use crate::run::RunReport;
use crate::search::Pair;
use crate::words::{counted, grouped, number, percent, printable};

/// How many levels were solvable, and why the rest were not.
pub fn solvability(ink: Ink, counts: &Counts) -> String {
    let solvable = counts.solvable();
    let share =
        ink.good(format!("{} solvable ({})", grouped(solvable.count), percent(solvable.value())));
    let reasons =
        counts.reasons().filter(|&(reason, count)| count > 0 && reason != Reason::Limit.name());
    let reasons: Vec<_> =
        reasons.map(|(reason, count)| format!("{} by {reason}", grouped(count))).collect();
    let blocked = (!reasons.is_empty()).then(|| format!("blocked: {}", reasons.join(", ")));
    let undecided =
        (counts.undecided > 0).then(|| format!("{} undecided", grouped(counts.undecided)));
    Vec::from_iter([share].into_iter().chain(blocked).chain(undecided)).join("; ")
}

/// A histogram of the kept levels' steps, beside one of them.
pub fn run_overview(ink: Ink, report: &RunReport, columns: usize) -> Vec<String> {
    let counts = &report.counts;
    let mut blocks = Vec::new();
    if counts.steps.count() > 0 {
        blocks.push(histogram(ink, "steps", &counts.steps));
    }
    if let Some(level) = &sample(report)
        && let Some(Rated { route, difficulty, .. }) = &rate(level, Solver::new())
    {
        let index = level.labels().index.unwrap_or(0);
        let steps = counted(route.moves().len(), "step");
        let title = ink.bold(format!("level {index}: {steps}, difficulty {difficulty}"));
        let (width, height) = (level.size().width(), level.size().height());
        let shown_width = width.min((columns / ink.either(1, 2)) as u16);
        let shown_height = height.min(40);
        let picture = Picture::with_route(level, route).with_slides().window(
            ink,
            0..shown_width,
            0..shown_height,
        );
        let cut = ((shown_width, shown_height) != (width, height))
            .then(|| ink.dim("(its top left corner)"));
        blocks.push([title].into_iter().chain(picture).chain(cut).collect());
    }
    side_by_side(&blocks, columns)
}

fn sample(report: &RunReport) -> Option<Level> {
    // Solving a huge level again would hold up the end, and its corner would show little.
    if report.recipe.size().squares() > 1 << 16 || report.rest.is_some() {
        return None;
    }
    report.recipe.level(report.seed, report.counts.first_kept?).ok()
}

/// How the bins of a balanced set were filled.
pub fn bins(ink: Ink, bins: &[Bin]) -> Vec<String> {
    let mut rows = vec![["from", "to", "levels", "searched"].map(String::from).to_vec()];
    for bin in bins {
        let kept = if bin.missing() > 0 { ink.bad(grouped(bin.kept)) } else { grouped(bin.kept) };
        rows.push(vec![bin.low.to_string(), bin.high.to_string(), kept, grouped(bin.searched)]);
    }
    table(ink, "", &rows)
}

/// A pack's curve, and how near it comes to its targets and its levels to each other.
pub fn pack_overview(ink: Ink, pack: &PackReport) -> String {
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
        lines.push(text(curve(ink, slots[0].slot, &points)));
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
