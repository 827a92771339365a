//! What `pack` says when it is done.

use std::path::Path;

use crate::cli::exit::Answer;
use crate::cli::{console, summary};
use crate::pack::{Change, PackReport, Remedy, UpdateReport};
use crate::view::terminal;
use crate::words::{counted, printable};

pub fn built(pack: &PackReport, dry_run: bool) -> std::io::Result<Answer> {
    show(pack, dry_run)?;
    if !pack.is_complete() {
        warn_of_misses(pack);
    }
    Ok(Answer::yes_if(pack.is_complete()))
}

pub fn updated(
    report @ UpdateReport { changes, pack, .. }: &UpdateReport,
    path: &Path,
    dry_run: bool,
) -> std::io::Result<Answer> {
    let mut is_spoilt = false;
    for change in changes {
        match change {
            Change::OffTarget { .. } => console::warn(change),
            Change::Spoilt { .. } => {
                console::warn(format!("{change}; mend it, or --replace it"));
                is_spoilt = true;
            }
            _ if pack.written.is_none() => {}
            _ if dry_run => console::print(format_args!("{}\n", printable(&change.to_string())))?,
            _ => console::note(change),
        }
    }
    if pack.written.is_none() {
        if !is_spoilt {
            warn_of_misses(pack);
        }
        console::warn(format!("{} was left as it was", path.display()));
        return Ok(Answer::No);
    }
    show(pack, dry_run)?;
    report.outdated_files().for_each(console::warn);
    let empty: Vec<_> = pack.empty_slots().map(|slot| slot.slot.to_string()).collect();
    if !empty.is_empty() {
        let lacking = counted(empty.len(), "level");
        console::warn(format!(
            "the pack lacks {lacking}; fill them with --replace {}",
            empty.join(",")
        ));
    }
    Ok(Answer::yes_if(empty.is_empty()))
}

fn show(pack: &PackReport, dry_run: bool) -> std::io::Result<()> {
    console::show(terminal::pack::overview(console::stderr_ink(), pack));
    for breach in &pack.breaches {
        console::note(format!("{breach}; config.toml now lists it among the `exceptions`"));
    }
    match &pack.written {
        Some(written) if dry_run => summary::foretell(written)?,
        Some(written) => summary::announce(written),
        None => {}
    }
    Ok(())
}

fn warn_of_misses(pack: &PackReport) {
    let flags = |remedy: &Remedy| match remedy {
        Remedy::NearerTargets => "narrow --range or raise --tolerance",
        Remedy::LessSpacing => "lower --min-layout-distance or --min-route-distance",
        Remedy::LooserCondition => "loosen --where",
        Remedy::MoreLevels => "give more levels to --from",
        Remedy::LongerSearch => {
            "raise --budget, or allow more in the recipe (--size, --keys, --ensure-solvable)"
        }
    };
    let fixes = Vec::from_iter(pack.remedies.iter().map(flags)).join("; or ");
    console::warn(format!("{}\nTo fill them: {fixes}.", pack.misses()));
}
