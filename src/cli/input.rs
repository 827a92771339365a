//! The flags of every command that reads levels.

use std::fs;
use std::path::{Path, PathBuf};

use clap::builder::PossibleValue;
use engine::grid::Pos;
use engine::level::{ClosedDoor, Tile};

use super::exit::Failure;
use super::{hints, values};
use crate::batch::Input;
use crate::format::text::decode;
use crate::format::{FieldNames, Format, Legend, Origin, Pad, ReadError, ReadOptions, Spaces};

const HEADING: &str = "Reading levels";

#[derive(Debug, Clone, clap::Args)]
pub struct InputArgs {
    /// Level files, folders of them, a run's or pack's folder, or - for stdin
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Whether the closed door blocks the way, whatever the levels say: blocks or passable
    #[arg(long, value_name = "RULE", help_heading = HEADING)]
    closed_door: Option<ClosedDoor>,
    #[command(flatten)]
    read: ReadArgs,
}

impl InputArgs {
    /// The legend as it was given: its entries, or its file.
    pub fn legend(&self) -> Option<&str> {
        self.read.legend.as_deref()
    }

    pub fn input(&self) -> Result<Input, Failure> {
        let mut input = self.read.input()?.with_sources(values::sources(&self.files));
        input.options.closed_door = self.closed_door;
        Ok(input)
    }
}

// Each flag names its heading, since one set on the struct would spill onto the flags after it.
#[derive(Debug, Clone, Default, clap::Args)]
pub struct ReadArgs {
    /// The files' format, where their extension and content do not tell it
    #[arg(long, value_name = "FORMAT", ignore_case = true, help_heading = HEADING)]
    #[arg(value_parser = values::one_of(Format::ALL.to_vec(), |format| PossibleValue::new(format.name())))]
    input_format: Option<Format>,
    /// Your own symbols, such as 'X=wall,T=trap,@=start', or a file that lists them
    #[arg(long, value_name = "LEGEND", allow_hyphen_values = true, help_heading = HEADING)]
    legend: Option<String>,
    /// What a space between tiles means
    #[arg(long, value_name = "MEANING", help_heading = HEADING)]
    #[arg(value_parser = values::one_of(Spaces::ALL.to_vec(), |spaces| PossibleValue::new(spaces.name())))]
    spaces: Option<Spaces>,
    /// Fill out rows that are too short, as when an editor has trimmed their blanks
    #[arg(long, value_name = "TILE", help_heading = HEADING)]
    #[arg(value_parser = values::one_of(Pad::ALL.to_vec(), |pad| PossibleValue::new(pad.name())))]
    pad: Option<Pad>,
    /// Take the two gaps in a maze's border for its start and its door
    #[arg(long, help_heading = HEADING)]
    ends_at_gaps: bool,
    /// Put the start here
    #[arg(long, value_name = "X,Y", help_heading = HEADING)]
    start_at: Option<Pos>,
    /// Put the door here
    #[arg(long, value_name = "X,Y", help_heading = HEADING)]
    door_at: Option<Pos>,
    /// Add a key here; repeat for more
    #[arg(long, value_name = "X,Y", help_heading = HEADING)]
    key_at: Vec<Pos>,
    /// Report a bad level and go on, instead of stopping
    #[arg(long, help_heading = HEADING)]
    skip_invalid: bool,
    /// What a Unity asset calls its fields, such as start=playerPos,door=exit,keys=keyList
    #[arg(long, value_name = "NAMES", help_heading = HEADING)]
    fields: Option<FieldNames>,
    /// The corner that X,Y counts from in flags and messages [default: top-left]
    #[arg(long, value_name = "CORNER", help_heading = HEADING)]
    #[arg(value_parser = values::one_of(Origin::ALL.to_vec(), |corner| PossibleValue::new(corner.name())))]
    origin: Option<Origin>,
}

impl ReadArgs {
    /// An input that reads as the flags say, and has no source yet.
    pub fn input(&self) -> Result<Input, Failure> {
        let start = self.start_at.map(|pos| (Tile::Start, pos));
        let door = self.door_at.map(|pos| (Tile::Door, pos));
        let keys = self.key_at.iter().map(|&pos| (Tile::Key, pos));
        let mut input = Input::default();
        input.skip_invalid = self.skip_invalid;
        input.options = ReadOptions {
            boundary: Default::default(),
            format: self.input_format,
            legend: self.legend.as_deref().map(read_legend).transpose()?.unwrap_or_default(),
            spaces: self.spaces,
            pad: self.pad,
            ends_at_gaps: self.ends_at_gaps,
            placed: start.into_iter().chain(door).chain(keys).collect(),
            closed_door: None,
            fields: self.fields.clone().unwrap_or_default(),
            origin: self.origin.unwrap_or_default(),
        };
        Ok(input)
    }
}

/// The legend that a flag spells out, or whose file it names.
pub fn read_legend(given: &str) -> Result<Legend, Failure> {
    if given.contains('=') && !Path::new(given).is_file() {
        return given
            .parse()
            .map_err(|fault| Failure::usage(format!("--legend: {}", hints::fault(&fault))));
    }
    let bytes = fs::read(given).map_err(|error| {
        Failure::usage(format!(
            "cannot read {given}: {error}; --legend takes a file, or entries like 'X=wall'"
        ))
    })?;
    let in_file = |fault| Failure::usage(hints::read_error(&ReadError::new(&given.into(), fault)));
    decode(&bytes).parse().map_err(in_file)
}
