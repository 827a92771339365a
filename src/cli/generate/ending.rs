//! What `generate` says when a run is over.

use std::path::Path;

use super::plan::Run;
use crate::batch::Counts;
use crate::cli::exit::{Answer, Failure, Outcome};
use crate::cli::{console, folder, interrupt, select};
use crate::measure::rate;
use crate::run::config;
use crate::view;
use crate::words::{counted, grouped};

impl Run {
    pub fn report(&self, counts: &Counts, with_pictures: bool) {
        if console::is_quiet() {
            return;
        }
        let (ink, seconds) = (console::stderr_ink(), self.started.elapsed().as_secs_f64());
        let made = counted(counts.candidates, "level");
        console::note(format!(
            "Made {made} from {} with seed {} in {seconds:.2} s",
            self.name, self.seed
        ));
        console::show(view::batch::solvability(ink, counts));
        if counts.kept != counts.solvable().count {
            console::note(format!("Kept {}", grouped(counts.kept)));
        }
        if !with_pictures {
            return;
        }
        // Solving a huge level again would hold up the end, and its corner would show little.
        let is_small = self.recipe.size().squares() <= 1 << 16 && !interrupt::requested();
        let sample = counts
            .first_kept
            .filter(|_| is_small)
            .and_then(|index| self.recipe.level(self.seed, index).ok());
        let rated = sample.as_ref().and_then(|level| rate(level, Default::default()));
        let overview = view::batch::overview(
            ink,
            counts,
            sample.as_ref().zip(rated.as_ref()),
            console::columns(),
        );
        if !overview.is_empty() {
            console::show(format!("\n{}", view::layout::text(overview)));
        }
    }

    pub fn conclude(&self, counts: &Counts, path: Option<&Path>) -> Outcome {
        let (settings, next) = (&self.settings, self.indices.start + counts.candidates);
        if !self.is_complete(counts) {
            let same = path.map_or(format!("the same flags and --seed {}", self.seed), |path| {
                format!("keymaze generate --config {}", folder::quoted(&path.join(config::CONFIG)))
            });
            let keep = settings
                .keep
                .map_or(String::new(), |keep| format!(" --keep {}", keep - counts.kept));
            let left = self.indices.end - next;
            console::warn(format!(
                "interrupted; to carry on: {same} --first-index {next} -n {left}{keep}"
            ));
            return Err(Failure::Interrupted);
        }
        let missed = settings.keep.filter(|&keep| counts.kept < keep);
        let condition = select::condition(settings.condition.as_deref())?;
        select::explain_losses(counts, &condition, settings.include_unsolvable, missed.is_some());
        if let Some(keep) = missed {
            let (kept, fix) =
                (grouped(counts.kept), "raise --count, or loosen --where or the recipe");
            console::warn(format!(
                "only {kept} of the {} asked for were found; {fix}",
                counted(keep, "level")
            ));
        } else if settings.keep.is_none() && path.is_some() {
            console::note("For exactly N solvable levels, add --keep N.");
        }
        Ok(Answer::yes_if(missed.is_none()))
    }
}
