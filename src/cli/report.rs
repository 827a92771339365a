//! `keymaze report`.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::exit::{Answer, Failure, Outcome};
use super::input::InputArgs;
use super::stats::tables::Tables;
use super::work::{self, Threads};
use super::{console, folder, interrupt, stats};
use crate::batch::{Candidate, field};
use crate::expr::Value;
use crate::format::Entry;
use crate::measure::{Columns, Measured};
use crate::run::{LEVELS, PACK, STATS, SUMMARY, StagedFile};
use crate::stats::{Field, Heat, Share, Summary};
use crate::view::html::{Card, Gallery, Report};

/// What is charted of levels that come without statistics.
const COLUMNS: &str =
    "solvable,reason,tier,algorithm,difficulty,steps,keys,traps,enemies,exposure,cost";
const HEAT_AXES: &str = "steps,difficulty";

/// Write an HTML page of charts and levels for a run, a pack or level files
#[derive(clap::Args)]
#[command(before_help = "Example:\n  keymaze report output/world-1 -o report.html")]
pub struct Args {
    /// The page to write, or - for stdout
    #[arg(short, long, value_name = "FILE", default_value = "report.html")]
    output: PathBuf,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
    /// The two columns of the expressive-range map [default: steps,difficulty]
    #[arg(long, value_name = "X,Y")]
    heatmap: Option<String>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    input: InputArgs,
}

/// What is charted of one table.
struct Figures {
    fields: Vec<Field>,
    summary: Summary,
    heat: Result<([usize; 2], Heat), Failure>,
}

impl Figures {
    fn new(fields: Vec<Field>, axes: &str) -> Self {
        Self { summary: Summary::new(&fields), heat: stats::heat(&fields, axes), fields }
    }

    fn add(&mut self, row: &[Value]) {
        self.summary.add(row);
        if let Ok((axes, heat)) = &mut self.heat {
            heat.add_row(row, *axes);
        }
    }
}

pub fn run(args: Args) -> Outcome {
    let axes = args.heatmap.as_deref().unwrap_or(HEAT_AXES);
    // A run's own figures hold only as long as its levels are read as they are.
    let home = Some(&args.input.files[0])
        .filter(|_| args.input.files.len() == 1 && args.input.closed_door.is_none());
    let own = |name| home.map(|home| home.join(name)).filter(|path| path.is_file());
    let has_levels = own(SUMMARY).is_none() || own(LEVELS).is_some();
    let input = has_levels.then(|| args.input.open()).transpose()?;
    let mut inputs: Vec<_> = [STATS, SUMMARY, PACK].into_iter().filter_map(own).collect();
    inputs.extend(input.iter().flat_map(|input| input.files().to_vec()));
    interrupt::defer();
    let file = (args.output != Path::new("-"))
        .then(|| StagedFile::create(&args.output, args.force, &inputs))
        .transpose()?;

    let (measured, gallery) = measure(input.into_iter().flatten(), axes, args.threads)?;
    let stored = own(STATS)
        .filter(|_| own(SUMMARY).or(own(PACK)).is_some())
        .map(|path| read(&path, axes))
        .transpose()?;
    let charted = stored.as_ref().unwrap_or(&measured);
    let mut heat = [charted, &measured].into_iter().filter_map(|figures| {
        let (axes, heat) = figures.heat.as_ref().ok()?;
        Some((axes.map(|axis| figures.fields[axis].name.as_str()), heat.map([40, 24])))
    });
    let pack =
        home.filter(|_| own(PACK).is_some()).map(|home| folder::stored_pack(home)).transpose()?;
    let (levels, cards) = (gallery.seen, gallery.finish());
    let page = Report {
        title: &folder::title(&args.input.files[0]),
        summary: &charted.summary,
        solvable: own(SUMMARY)
            .and_then(|path| recorded_solvability(&path))
            .or_else(|| solvability(&charted.summary)),
        heat: heat.next(),
        curve: pack.as_ref().map(|pack| {
            (
                pack.by.as_str(),
                pack.slots().iter().map(|(place, value)| (place.target, *value)).collect(),
            )
        }),
        cards: &cards,
        levels,
    };
    match file {
        None => console::print(page)?,
        Some(mut file) => {
            write!(file, "{page}").map_err(|error| Failure::writing(&args.output, error))?;
            file.commit()?;
            console::note(format!("Wrote {}", args.output.display()));
        }
    }
    Ok(Answer::Yes)
}

fn measure(
    entries: impl Iterator<Item = Result<Entry, Failure>> + Send + 'static,
    axes: &str,
    threads: Threads,
) -> Result<(Figures, Gallery), Failure> {
    let columns =
        axes.split(',').fold(COLUMNS.parse::<Columns>().map_err(Failure::input)?, |all, axis| {
            all.with(axis.trim())
        });
    let mut figures = Figures::new(columns.iter().map(field).collect(), axes);
    figures.heat = Ok(figures.heat?);
    let solver = super::solver()?;
    let work = move |entry: Result<Entry, Failure>| {
        let Candidate { level, .. } = entry?.into();
        let measured = Measured::new(&level, solver);
        let card = Card::for_gallery(&measured);
        Ok((
            columns.iter().map(|column| column.read(&measured).into_owned()).collect::<Vec<_>>(),
            card,
        ))
    };
    work::each_level(
        entries,
        threads,
        work,
        (figures, Gallery::default()),
        |(figures, gallery), (row, card)| {
            figures.add(&row);
            gallery.add(card);
            Ok(())
        },
    )
}

fn read(path: &Path, axes: &str) -> Result<Figures, Failure> {
    let tables = Tables::open(path, &[])?;
    let mut figures = Figures::new(tables.fields().to_vec(), axes);
    tables.for_each_row(|row| {
        figures.add(&row);
        interrupt::check()
    })?;
    Ok(figures)
}

fn solvability(summary: &Summary) -> Option<(Share, Vec<(String, u64)>)> {
    let reasons =
        summary.words().filter(|(name, _)| *name == "reason").flat_map(|(_, words)| words.to_vec());
    Some((summary.solvable()?, reasons.collect()))
}

/// What `summary.json` says of all the candidates, kept or not.
fn recorded_solvability(path: &Path) -> Option<(Share, Vec<(String, u64)>)> {
    let summary: serde_json::Value = serde_json::from_str(&folder::read_text(path).ok()?).ok()?;
    let share = Share {
        count: summary["solvable"]["count"].as_u64()?,
        of: summary["candidates"].as_u64()?,
    };
    let reasons = summary["reasons"]
        .as_object()?
        .iter()
        .map(|(reason, count)| Some((reason.clone(), count.as_u64()?)));
    Some((share, reasons.collect::<Option<_>>()?))
}
