//! What several commands say when they are done.

use super::console;
use crate::batch::Counts;
use crate::store::{PACK, SUMMARY, Written};
use crate::words::{grouped, list, printable, short_list};

/// Says what was written where.
pub fn written(written: &Written) {
    warn_of_leftovers(written);
    let folder = written.folder.clone().unwrap_or_default();
    let mut entries: Vec<_> =
        written.files.iter().filter_map(|file| file.split_inclusive('/').next()).collect();
    entries.dedup();
    entries.sort_by_key(|entry| [SUMMARY, PACK].contains(entry));
    if entries.is_empty() {
        console::note(format!("No file of {} had to change.", folder.display()));
    } else {
        console::note(format!("Wrote {}: {}", folder.display(), list(entries)));
    }
}

/// Prints what a dry run would have done.
pub fn dry_run(written: &Written) -> std::io::Result<()> {
    warn_of_leftovers(written);
    let folder = written.folder.clone().unwrap_or_default();
    let mut text = String::new();
    for (verb, files) in [("write", &written.files), ("delete", &written.deleted)] {
        for file in files {
            text += &format!("would {verb} {}\n", folder.join(file).display());
        }
    }
    console::print(printable(&text))?;
    console::note("This was a dry run: nothing has changed.");
    Ok(())
}

fn warn_of_leftovers(written: &Written) {
    for loss in &written.losses {
        console::warn(loss);
    }
    if !written.spared.is_empty() {
        let files = short_list(&written.spared, 5);
        console::warn(format!(
            "kept {files}, which may have been edited; delete what you no longer need"
        ));
    }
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
    lines.extend(loss(counts.undecided, "were undecided"));
    lines.extend_from_slice(&counts.rejections);
    lines.extend(loss(counts.excluded, "were in --exclude"));
    lines.extend(loss(counts.repeated, "were repeats"));
    lines.extend(loss(counts.surplus, "fell in no bin that had room"));
    console::note(lines.join("\n  "));
}
