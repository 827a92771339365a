//! The flags that choose levels, and what to say when they choose few.

use std::path::PathBuf;

use super::console;
use super::exit::Failure;
use super::input::ReadArgs;
use crate::batch::Counts;
use crate::expr::{Condition, Formula};
use crate::level::{ClosedDoor, Level, LevelId};
use crate::measure::{Split, variables};
use crate::words::grouped;

const HEADING: &str = "Choosing levels";

#[derive(clap::Args)]
pub struct SelectArgs {
    /// Keep the levels that meet this, such as 'steps in 40..80 and tier == "hard"'
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true, help_heading = HEADING)]
    pub condition: Option<String>,
    /// Keep unsolvable levels too
    #[arg(long, help_heading = HEADING)]
    pub include_unsolvable: bool,
    /// Drop a level that repeats an earlier one, mirrored and rotated ones too
    #[arg(long, help_heading = HEADING)]
    pub unique: bool,
    /// Drop the levels that are in these files
    #[arg(long, value_name = "FILE", num_args = 1.., help_heading = HEADING)]
    pub exclude: Vec<PathBuf>,
    /// Assign each layout to a part of a data set, such as train=80,val=10,test=10
    #[arg(long, value_name = "PARTS", help_heading = HEADING)]
    pub split: Option<Split>,
}

/// What `keep` makes of each level in `paths`, and the files that were read.
pub fn read_all<T>(
    paths: &[PathBuf],
    read: &ReadArgs,
    closed_door: Option<ClosedDoor>,
    keep: impl Fn(Level) -> T,
) -> Result<(Vec<T>, Vec<PathBuf>), Failure> {
    if paths.is_empty() {
        return Ok(Default::default());
    }
    let input = read.open(paths, closed_door)?;
    let files = input.files().to_vec();
    Ok((input.map(|entry| Ok(keep(entry?.level))).collect::<Result<_, Failure>>()?, files))
}

impl SelectArgs {
    pub fn excluded(
        &self,
        read: &ReadArgs,
        door: Option<ClosedDoor>,
    ) -> Result<(Vec<LevelId>, Vec<PathBuf>), Failure> {
        read_all(&self.exclude, read, door, |level| level.id())
    }
}

pub fn condition(source: Option<&str>) -> Result<Condition, Failure> {
    let parsed = source.map(|source| Condition::parse(source, &variables())).transpose();
    Ok(parsed.map_err(|error| Failure::Input(format!("--where: {error}")))?.unwrap_or_default())
}

pub fn formula(flag: &str, source: &str) -> Result<Formula, Failure> {
    Formula::parse(source, &variables()).map_err(|error| Failure::Input(format!("{flag}: {error}")))
}

/// Says where the levels went, if under one in a hundred was kept or the command `fell_short`.
pub fn explain_losses(
    counts: &Counts,
    condition: &Condition,
    include_unsolvable: bool,
    fell_short: bool,
) {
    if !fell_short && counts.kept * 100 >= counts.candidates {
        return;
    }
    let unsolvable =
        if include_unsolvable { 0 } else { counts.candidates - counts.solvable().count };
    let loss = |count, what| (count > 0).then(|| format!("{} {what}", grouped(count)));
    let lines = loss(unsolvable, "were unsolvable")
        .into_iter()
        .chain(condition.explain(&counts.rejections));
    let lines = lines
        .chain(loss(counts.excluded, "were in --exclude"))
        .chain(loss(counts.repeated, "were repeats"));
    let lines: String = lines.map(|line| format!("\n  {line}")).collect();
    console::note(format!(
        "Kept {} of {}:{lines}",
        grouped(counts.kept),
        grouped(counts.candidates)
    ));
}
