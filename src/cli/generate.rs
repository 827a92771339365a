//! `keymaze generate`.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::exit::{Answer, Failure, Outcome};
use super::input::ReadArgs;
use super::recipe::{Loaded, RecipeArgs};
use super::select::{self, SelectArgs};
use super::work::{self, Printer, Threads};
use super::{console, folder, interrupt, values};
use crate::batch::{self, Counts, Ledger, Outlet, Rows, Sieve};
use crate::format::Export;
use crate::generate::Recipe;
use crate::measure::{Columns, Source, rate};
use crate::run::{Replace, RunSettings, RunSummary, RunWriter, SUMMARY, StagedFolder, config};
use crate::view;
use crate::words::{counted, grouped};

const COUNT: u64 = 10_000;
const COUNT_WITH_KEEP: u64 = 10_000_000;

/// Make a batch of levels, solve and measure them, and write the stats and the solvable ones
#[derive(clap::Args)]
#[command(before_help = "Examples:
  keymaze generate
  keymaze generate -n 1e6 --seed 7 --preset dungeon
  keymaze generate --keep 50 --where 'difficulty > 60' -o output/hard")]
pub struct Args {
    /// Candidates to make [default: 10,000; with --keep, the most to try: 10,000,000]
    #[arg(short = 'n', long, value_name = "N", value_parser = values::count)]
    count: Option<u64>,
    /// Stop once this many levels are kept
    #[arg(long, value_name = "K", value_parser = values::count)]
    keep: Option<u64>,
    /// The seed [default: chosen at random, and shown]
    #[arg(long, value_name = "S", value_parser = values::whole)]
    seed: Option<u64>,
    /// Begin at this place in the seed's sequence, for a shard or to carry on [default: 0]
    #[arg(long, value_name = "I", value_parser = values::whole)]
    first_index: Option<u64>,
    /// The columns of stats.csv, or `all`; `keymaze columns` explains them
    #[arg(long, value_name = "A,B,...")]
    columns: Option<Columns>,
    /// Which levels get a row in stats.csv [default: all; with --keep, kept]
    #[arg(long, value_name = "ROWS")]
    stats: Option<Rows>,
    /// Write no levels.txt
    #[arg(long)]
    no_levels: bool,
    /// Also write the kept levels in these formats
    #[arg(long, value_name = "FORMAT", value_delimiter = ',')]
    export: Vec<Export>,
    /// The run's folder, or - for just the levels on stdout [default: output/RECIPE-SEED]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Replace an earlier run in that folder; other files in it are left alone
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    select: SelectArgs,
    #[command(flatten)]
    recipe: RecipeArgs,
}

/// A run with nothing left open.
struct Run {
    recipe: Recipe,
    /// All of it again, for `config.toml`.
    settings: RunSettings,
    name: String,
    seed: u64,
    indices: Range<u64>,
    inputs: Vec<PathBuf>,
    started: Instant,
}

pub fn run(args: Args) -> Outcome {
    let run = Run::resolve(&args)?;
    let sieve = run.sieve()?;
    let (counts, path) = match args.output {
        Some(dash) if dash == Path::new("-") => (run.print(sieve, args.threads)?, None),
        output => {
            let shard = if run.indices.start > 0 {
                format!("-from-{}", run.indices.start)
            } else {
                String::new()
            };
            let path = output.unwrap_or_else(|| {
                folder::default_path(&run.name, &format!("{}{shard}", run.seed))
            });
            (run.write(sieve, args.threads, &path, args.force)?, Some(path))
        }
    };
    run.conclude(&counts, path.as_deref())
}

impl Run {
    /// The flags over the config file's `[run]` over the defaults.
    fn resolve(args: &Args) -> Result<Self, Failure> {
        let Loaded { recipe, name, sections, mut inputs } = args.recipe.resolve()?;
        let file = RunSettings::from_sections(&sections)
            .map_err(|error| Failure::in_config(&inputs, error))?;
        let (mut exclude_ids, excluded_files) =
            args.select.excluded(&ReadArgs::default(), args.recipe.closed_door())?;
        inputs.extend(excluded_files);
        exclude_ids.extend(file.exclude_ids);
        exclude_ids.sort_unstable();
        exclude_ids.dedup();

        // A stored count was meant for a run without `--keep`, and would cut this one short.
        let stored_count = file.count.filter(|_| args.keep.is_none() || file.keep.is_some());
        let keep = args.keep.or(file.keep);
        let count = args
            .count
            .or(stored_count)
            .unwrap_or(keep.map_or(COUNT, |keep| keep.max(COUNT_WITH_KEEP)));
        let first = args.first_index.or(file.first_index).unwrap_or(0);
        if count == 0 || keep == Some(0) || first.saturating_add(count) > i64::MAX as u64 {
            return Err(Failure::input(
                "count and keep must be 1 or more, and indices stay under 2^63",
            ));
        }
        let seed = args.seed.or(file.seed).unwrap_or_else(values::fresh_seed);
        let split = args.select.split.clone().or(file.split);
        let columns = args
            .columns
            .clone()
            .or(file.columns)
            .unwrap_or(Columns::default_for(Source::Generated));
        let name = file.name.unwrap_or(name);
        let settings = RunSettings {
            name: Some(name.clone()),
            seed: Some(seed),
            first_index: Some(first),
            count: Some(count),
            keep,
            condition: args.select.condition.clone().or(file.condition),
            include_unsolvable: args.select.include_unsolvable || file.include_unsolvable,
            unique: args.select.unique || file.unique,
            columns: Some(if split.is_some() { columns.with("split") } else { columns }),
            split,
            stats: args.stats.or(file.stats).or(Some(if keep.is_some() {
                Rows::Kept
            } else {
                Rows::All
            })),
            no_levels: args.no_levels || file.no_levels,
            export: folder::exports(&args.export, file.export),
            exclude_ids,
            versions: file.versions,
        };
        Ok(Self {
            recipe,
            settings,
            name,
            seed,
            indices: first..first + count,
            inputs,
            started: Instant::now(),
        })
    }

    fn sieve(&self) -> Result<Sieve, Failure> {
        let settings = &self.settings;
        Ok(Sieve {
            columns: settings.columns.clone().unwrap_or_default(),
            rows: settings.stats.unwrap_or(Rows::All),
            summarise: true,
            condition: select::condition(settings.condition.as_deref())?,
            include_unsolvable: settings.include_unsolvable,
            exclude: settings.exclude_ids.iter().copied().collect(),
            unique: settings.unique,
            keep: settings.keep,
            split: settings.split.clone(),
            dump: !settings.no_levels,
            export: !settings.export.is_empty(),
            ..Sieve::new(super::solver()?)
        })
    }

    fn print(&self, sieve: Sieve, threads: Threads) -> Result<Counts, Failure> {
        if !sieve.dump || sieve.export {
            return Err(Failure::input(
                "`-o -` prints the levels and writes no file; drop --no-levels and --export",
            ));
        }
        let bar = work::progress_beside_stdout(Some(self.total()), "levels");
        let mut ledger =
            self.sift(Sieve { rows: Rows::None, ..sieve }, Printer::new(), threads, bar)?;
        ledger.outlet.flush()?;
        self.report(&ledger.counts, false);
        Ok(ledger.counts)
    }

    fn write(
        &self,
        sieve: Sieve,
        threads: Threads,
        path: &Path,
        force: bool,
    ) -> Result<Counts, Failure> {
        interrupt::defer();
        let staged = StagedFolder::open(path, Replace::earlier_run_if(force), &self.inputs)?;
        staged.reserve(&[config::CONFIG, SUMMARY])?;
        let writer = RunWriter::new(
            staged,
            &sieve,
            &self.settings.export,
            &format!("{}-{}", self.name, self.seed),
        )?;
        let Ledger { counts, outlet, .. } =
            self.sift(sieve, writer, threads, work::progress(Some(self.total()), "levels"))?;

        let comment = "`keymaze generate --config` on this file makes the same run again.";
        let config = config::text(
            comment,
            &self.recipe,
            &std::collections::BTreeMap::from([("run", &self.settings)]),
        );
        let written = outlet.commit(
            &config,
            SUMMARY,
            &RunSummary::new(&self.settings, &counts, self.is_complete(&counts)),
        )?;
        self.report(&counts, true);
        folder::announce(path, written);
        Ok(counts)
    }

    fn sift<O: Outlet<Error = Failure>>(
        &self,
        sieve: Sieve,
        outlet: O,
        threads: Threads,
        bar: indicatif::ProgressBar,
    ) -> Result<Ledger<O>, Failure> {
        let source = batch::generated(self.recipe.clone(), self.seed, self.indices.clone());
        work::sift(source, sieve, outlet, threads, bar)?.unless_failed()
    }

    fn total(&self) -> u64 {
        self.settings.keep.unwrap_or(self.indices.end - self.indices.start)
    }

    fn is_complete(&self, counts: &Counts) -> bool {
        self.indices.start + counts.candidates == self.indices.end
            || self.settings.keep == Some(counts.kept)
    }

    fn report(&self, counts: &Counts, with_pictures: bool) {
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
        if with_pictures && !overview.is_empty() {
            console::show(format!("\n{}", view::layout::text(overview)));
        }
    }

    fn conclude(&self, counts: &Counts, path: Option<&Path>) -> Outcome {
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
