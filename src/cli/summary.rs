//! What several commands say when they are done.

use super::console;
use crate::batch::Counts;
use crate::store::Written;
use crate::words::{grouped, list};

/// Tells what was written where.
pub fn announce(written: &Written) {
    for loss in &written.losses {
        console::warn(loss);
    }
    let mut entries: Vec<_> =
        written.files.iter().filter_map(|file| file.split_inclusive('/').next()).collect();
    entries.dedup();
    let folder = written.folder.clone().unwrap_or_default();
    console::note(format!("Wrote {}: {}", folder.display(), list(entries)));
}

/// Says where the levels went, if under one in a hundred was kept or the command `fell_short`.
pub fn explain_losses(counts: &Counts, fell_short: bool) {
    if !fell_short && counts.kept * 100 >= counts.candidates {
        return;
    }
    let loss = |count, what| (count > 0).then(|| format!("{} {what}", grouped(count)));
    let mut lines =
        vec![format!("Kept {} of {}:", grouped(counts.kept), grouped(counts.candidates))];
    lines.extend(loss(counts.unsolvable, "were unsolvable"));
    lines.extend_from_slice(&counts.rejections);
    lines.extend(loss(counts.excluded, "were in --exclude"));
    lines.extend(loss(counts.repeated, "were repeats"));
    console::note(lines.join("\n  "));
}
