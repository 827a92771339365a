//! The flags of every command that reads levels.

mod files;
mod stream;

use std::fs;
use std::path::{Path, PathBuf};

pub use stream::Input;

use super::exit::Failure;
use crate::format::{FieldNames, Format, Options, Origin, ReadError};
use crate::grid::Pos;
use crate::level::text::{Legend, Spaces, decode};
use crate::level::{ClosedDoor, Tile};

const HEADING: &str = "Reading levels";

#[derive(Debug, Clone, clap::Args)]
pub struct InputArgs {
    /// Level files, folders of them, a run's or pack's folder, or - for stdin
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Whether the closed door blocks the way, whatever the levels say: blocks or passable
    #[arg(long, value_name = "RULE", help_heading = HEADING)]
    pub closed_door: Option<ClosedDoor>,
    #[command(flatten)]
    pub read: ReadArgs,
}

impl InputArgs {
    pub fn open(&self) -> Result<Input, Failure> {
        self.read.open(&self.files, self.closed_door)
    }
}

// Each flag names its heading, since one set on the struct would spill onto the flags after it.
#[derive(Debug, Clone, Default, clap::Args)]
pub struct ReadArgs {
    /// The files' format, where their extension and content do not tell it
    #[arg(long, value_name = "FORMAT", ignore_case = true, help_heading = HEADING)]
    input_format: Option<Format>,
    /// Your own symbols, such as 'X=wall,T=trap,@=start', or a file that lists them
    #[arg(long, value_name = "LEGEND", allow_hyphen_values = true, help_heading = HEADING)]
    legend: Option<String>,
    /// What a space between tiles means
    #[arg(long, value_name = "MEANING", help_heading = HEADING)]
    spaces: Option<Spaces>,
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
    pub skip_invalid: bool,
    /// What a Unity asset calls its fields, such as start=playerPos,door=exit,keys=keyList
    #[arg(long, value_name = "NAMES", help_heading = HEADING)]
    fields: Option<FieldNames>,
    /// The corner that X,Y counts from in flags and messages [default: top-left]
    #[arg(long, value_name = "CORNER", help_heading = HEADING)]
    origin: Option<Origin>,
}

impl ReadArgs {
    pub fn open(
        &self,
        paths: &[PathBuf],
        closed_door: Option<ClosedDoor>,
    ) -> Result<Input, Failure> {
        let options = Options { closed_door, ..self.options()? };
        Ok(Input::new(files::find(paths)?, options, self.skip_invalid))
    }

    pub fn origin(&self) -> Origin {
        self.origin.unwrap_or_default()
    }

    fn options(&self) -> Result<Options, Failure> {
        let start = self.start_at.map(|pos| (Tile::Start, pos));
        let door = self.door_at.map(|pos| (Tile::Door, pos));
        let keys = self.key_at.iter().map(|&pos| (Tile::Key, pos));
        Ok(Options {
            format: self.input_format,
            legend: self.legend.as_deref().map(read_legend).transpose()?.unwrap_or_default(),
            spaces: self.spaces,
            placed: start.into_iter().chain(door).chain(keys).collect(),
            closed_door: None,
            fields: self.fields.clone().unwrap_or_default(),
            origin: self.origin(),
        })
    }
}

/// The legend that a flag spells out, or whose file it names.
pub fn read_legend(given: &str) -> Result<Legend, Failure> {
    let path = Path::new(given);
    if given.contains('=') && !path.is_file() {
        let legend = given.parse::<Legend>();
        return legend
            .map_err(|fault| Failure::input(format!("--legend: {}", super::hints::fault(&fault))));
    }
    let bytes = fs::read(path).map_err(|error| {
        Failure::reading(path, format!("{error}; --legend takes a file, or entries like 'X=wall'"))
    })?;
    decode(&bytes).parse().map_err(|fault| ReadError::new(&given.into(), fault).into())
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        Self::Input(super::hints::read_error(&error))
    }
}
