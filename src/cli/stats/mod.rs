//! `keymaze stats`.

pub mod tables;

use std::path::PathBuf;

use serde_json::{Map, json};
use tables::Tables;

use super::console;
use super::exit::{Answer, Failure, Outcome};
use crate::expr::{Condition, Kind, Rejections, Variable};
use crate::measure::Column;
use crate::stats::playtests::{ENOUGH_LEVELS, Findings, Playtests};
use crate::stats::{Correlations, Field, Groups, Heat, Summary, tidy};
use crate::view::{self, layout};
use crate::words::{counted, printable, suggest};

/// Summarise runs or CSV files
#[derive(clap::Args)]
#[command(before_help = "Examples:
  keymaze stats output/run
  keymaze stats output/shard-* --group-by keys --correlate
  keymaze stats output/run --heatmap steps,difficulty")]
pub struct Args {
    /// Folders of runs or packs, CSV files, or - for stdin; several count as one
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Only the rows that meet this, such as 'keys >= 3'
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    condition: Option<String>,
    /// Also summarise each value of this column
    #[arg(long, value_name = "COLUMN")]
    group_by: Option<String>,
    /// Show how closely each pair of columns moves together
    #[arg(long)]
    correlate: bool,
    /// Draw where the levels fall over two columns
    #[arg(long, value_name = "X,Y")]
    heatmap: Option<String>,
    /// Compare the levels' figures with attempts recorded by `play` or by the HTML page
    #[arg(long, value_name = "FILE", num_args = 1..)]
    playtests: Vec<PathBuf>,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

/// All that was asked for, gathered in one pass.
struct Study {
    fields: Vec<Field>,
    summary: Summary,
    groups: Option<(usize, Groups)>,
    correlations: Option<Correlations>,
    heat: Option<([usize; 2], Heat)>,
    playtests: Option<Playtests>,
}

pub fn run(args: Args) -> Outcome {
    let tables = Tables::open(&args.paths[0], &args.paths[1..])?;
    let mut study = Study::new(&args, tables.fields())?;
    let condition =
        args.condition.as_deref().map(|source| condition(source, &study.fields)).transpose()?;
    let (condition, mut rejections, mut rows) =
        (condition.unwrap_or_default(), Rejections::default(), 0);
    tables.for_each_row(|row| {
        rows += 1;
        if condition.admits(&row, &mut rejections) { study.add(&row) } else { Ok(()) }
    })?;
    if study.summary.rows() * 100 < rows {
        condition.explain(&rejections).iter().for_each(console::note);
    }
    let (lines, object) = study.results();
    console::print(if args.json { format!("{object:#}\n") } else { layout::text(lines) })?;
    Ok(Answer::Yes)
}

fn condition(source: &str, fields: &[Field]) -> Result<Condition, Failure> {
    let variables = fields.iter().map(|f| Variable {
        name: &f.name,
        kind: f.kind,
        choices: f.choices,
        effort: 0,
    });
    Condition::parse(source, &variables.collect::<Vec<_>>())
        .map_err(|error| Failure::Input(format!("--where: {error}")))
}

/// The place of the column that `flag` names.
fn find(fields: &[Field], flag: &str, name: &str) -> Result<usize, Failure> {
    let name = name.trim();
    fields.iter().position(|field| field.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let fix = match Column::named(name) {
            Some(_) => "add it to --columns when you generate or analyze".to_owned(),
            None => suggest(name, fields.iter().map(|field| field.name.as_str())),
        };
        Failure::Input(format!("{flag}: the CSV has no column `{name}`; {fix}"))
    })
}

/// An empty heat map over the two columns that `--heatmap` names, and their places.
pub fn heat(fields: &[Field], names: &str) -> Result<([usize; 2], Heat), Failure> {
    let wrong =
        || Failure::input("--heatmap takes two columns of numbers, such as steps,difficulty");
    let (x, y) = names.split_once(',').ok_or_else(wrong)?;
    let axes = [find(fields, "--heatmap", x)?, find(fields, "--heatmap", y)?];
    axes.iter().all(|&axis| fields[axis].kind == Kind::Number).then_some(()).ok_or_else(wrong)?;
    Ok((axes, Heat::new(axes.map(|axis| fields[axis].decimals))))
}

impl Study {
    fn new(args: &Args, fields: &[Field]) -> Result<Self, Failure> {
        let numeric = |place: &usize| fields[*place].kind == Kind::Number;
        let group_by =
            args.group_by.as_deref().map(|name| find(fields, "--group-by", name)).transpose()?;
        let mut playtests = None;
        for path in &args.playtests {
            find(fields, "--playtests", "id")?;
            playtests
                .get_or_insert_with(Playtests::default)
                .read(&path.to_string_lossy(), tables::open(path)?)?;
        }
        let measures =
            (0..fields.len()).filter(|place| numeric(place) && fields[*place].summarised);
        Ok(Self {
            fields: fields.to_vec(),
            summary: Summary::new(fields),
            groups: group_by.map(|by| (by, Groups::new(fields, by))),
            correlations: args.correlate.then(|| Correlations::new(measures.collect())),
            heat: args.heatmap.as_deref().map(|names| heat(fields, names)).transpose()?,
            playtests,
        })
    }

    fn add(&mut self, row: &[crate::expr::Value]) -> Result<(), Failure> {
        self.summary.add(row);
        if let Some(correlations) = &mut self.correlations {
            correlations.add(row);
        }
        if let Some((axes, heat)) = &mut self.heat {
            heat.add_row(row, *axes);
        }
        if let Some(playtests) = &mut self.playtests {
            playtests.join(&self.fields, row);
        }
        self.groups.as_mut().map_or(Ok(()), |(_, groups)| groups.add(row).map_err(Failure::input))
    }

    /// The findings for eyes and as JSON.
    fn results(self) -> (Vec<String>, serde_json::Value) {
        let (ink, name) = (console::stdout_ink(), |place: usize| self.fields[place].name.as_str());
        let mut parts = vec![view::summary::summary(ink, &self.summary, console::columns())];
        let mut object = json!(self.summary);
        if let Some((by, groups)) = self.groups {
            let groups = groups.finish();
            parts.push(view::summary::groups(ink, name(by), &groups, &self.summary));
            object["groups"] =
                Map::from_iter(groups.into_iter().map(|(value, summary)| (value, json!(summary))))
                    .into();
        }
        if let Some(correlations) = self.correlations {
            let matrix: Vec<_> =
                correlations.matrix().into_iter().map(|(place, row)| (name(place), row)).collect();
            parts.push(view::summary::correlations(ink, &matrix));
            let by_name = |row: &[Option<f64>]| {
                Map::from_iter(
                    matrix
                        .iter()
                        .zip(row)
                        .map(|((other, _), r)| (other.to_string(), json!(r.map(tidy)))),
                )
            };
            object["correlations"] =
                Map::from_iter(matrix.iter().map(|(n, row)| (n.to_string(), by_name(row).into())))
                    .into();
        }
        if let Some((axes, heat)) = self.heat {
            let (map, [x, y]) = (heat.map([34, 24]), axes.map(|axis| printable(name(axis))));
            parts.push(view::chart::heat_map(ink, [&x, &y], &map));
            object["heatmap"] = json!(map);
        }
        if let Some(playtests) = self.playtests {
            let findings = playtests.findings(&self.fields);
            warn_of_gaps(&findings);
            parts[0] = view::summary::playtests(ink, &findings);
            object["playtests"] = json!(findings);
        }
        (parts.join(&String::new()), object)
    }
}

fn warn_of_gaps(findings: &Findings) {
    if findings.unmatched_attempts > 0 {
        let attempts = counted(findings.unmatched_attempts, "attempt");
        console::warn(format!("left out {attempts} at levels whose id is not in these stats"));
    }
    let won = findings.levels.iter().filter(|level| level.wins > 0).count();
    if won < ENOUGH_LEVELS {
        let levels = counted(won, "level");
        console::warn(format!(
            "wins on {levels} are too few to trust a correlation; gather them on {ENOUGH_LEVELS} or more"
        ));
    }
}
