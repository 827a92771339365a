//! The flags that several commands share, and their values as the library reads them.

use std::fs;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgMatches, Command};
use engine::expr::number;
use engine::generate::{Seed, SettingInfo, ValueKind};
use engine::grid::Pos;
use engine::level::{ClosedDoor, Mechanics, Tile};
use engine::measure::{Columns, ColumnsError, Split, SplitBy};

use super::advice;
use super::exit::Failure;
use crate::batch::{Input, Selection};
use crate::config::RecipeOptions;
use crate::format::{
    FieldNames, Format, Legend, Origin, Pad, ParseError, ReadError, ReadOptions, Spaces, decode,
};
use crate::search::{Distance, Spacing};
use crate::store::{Folder, Output, Overwrite, Source};
use crate::words::ValueError;

const READING: &str = "Reading levels";
const CHOOSING: &str = "Choosing levels";

#[derive(clap::Args)]
pub struct InputArgs {
    /// Level files, folders of them, a run's or pack's folder, or - for stdin
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Whether the closed door blocks the way, whatever the levels say: blocks or passable
    #[arg(long, value_name = "RULE", help_heading = READING)]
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
        let mut input = self.read.input()?.with_sources(sources(&self.files));
        input.options.closed_door = self.closed_door;
        Ok(input)
    }
}

// Each flag names its heading, since one set on the struct would spill onto the flags after it.
#[derive(clap::Args)]
pub struct ReadArgs {
    /// The files' format, where their extension and content do not show it
    #[arg(long, value_name = "FORMAT", ignore_case = true, help_heading = READING)]
    #[arg(value_parser = one_of(&Format::ALL, Format::name))]
    input_format: Option<Format>,
    /// Your own symbols, such as 'X=wall,T=trap,@=start', or a file that lists them
    #[arg(long, value_name = "LEGEND", allow_hyphen_values = true, help_heading = READING)]
    legend: Option<String>,
    /// Read the pieces of these mechanics in every level: ice, arrows, locks, patrols, chasers, exits, or all
    #[arg(long, value_name = "NAME,...", help_heading = READING)]
    mechanics: Vec<Mechanics>,
    /// What a space between tiles means
    #[arg(long, value_name = "MEANING", help_heading = READING)]
    #[arg(value_parser = one_of(&Spaces::ALL, Spaces::name))]
    spaces: Option<Spaces>,
    /// How many characters wide each square is drawn, such as 2 for walls of ██
    #[arg(long, value_name = "N", help_heading = READING)]
    tile_width: Option<std::num::NonZeroU8>,
    /// The field or column that holds each grid, in JSON Lines, JSON or CSV
    #[arg(long, value_name = "NAME", help_heading = READING)]
    grid_field: Option<String>,
    /// Fill out rows that are too short, as when an editor has trimmed their blanks
    #[arg(long, value_name = "TILE", help_heading = READING)]
    #[arg(value_parser = one_of(&Pad::ALL, Pad::name))]
    pad: Option<Pad>,
    /// Take the two gaps in a maze's border for its start and its door
    #[arg(long, help_heading = READING)]
    ends_at_gaps: bool,
    /// Put the start here
    #[arg(long, value_name = "X,Y", help_heading = READING)]
    start_at: Option<Pos>,
    /// Put the door here
    #[arg(long, value_name = "X,Y", help_heading = READING)]
    door_at: Option<Pos>,
    /// Add a key here; repeat for more
    #[arg(long, value_name = "X,Y", help_heading = READING)]
    key_at: Vec<Pos>,
    /// Report a bad level and go on, instead of stopping
    #[arg(long, help_heading = READING)]
    skip_invalid: bool,
    /// What a Unity asset calls its fields, such as start=playerPos,door=exit,keys=keyList
    #[arg(long, value_name = "NAMES", help_heading = READING)]
    fields: Option<FieldNames>,
    /// The corner that X,Y counts from in flags and messages [default: top-left]
    #[arg(long, value_name = "CORNER", help_heading = READING)]
    #[arg(value_parser = one_of(&Origin::ALL, Origin::name))]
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
            mechanics: self.mechanics.iter().copied().fold(Mechanics::NONE, Mechanics::union),
            spaces: self.spaces,
            tile_width: self.tile_width,
            grid_field: self.grid_field.clone(),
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
        let in_flag = |error: ParseError| format!("--legend: {}", error.message_with(advice::flag));
        return given.parse().map_err(|error| Failure::usage(in_flag(error)));
    }
    let text = fs::read(given).and_then(|bytes| decode(&bytes)).map_err(|error| {
        Failure::usage(format!(
            "cannot read {given}: {error}; --legend takes a file, or entries like 'X=wall'"
        ))
    })?;
    let in_file = |error| Failure::usage(advice::read_error(&ReadError::new(&given.into(), error)));
    text.parse().map_err(in_file)
}

#[derive(clap::Args)]
pub struct SelectArgs {
    /// Keep the levels that meet this, such as 'steps in 40..80 and tier == "hard"'
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true, help_heading = CHOOSING)]
    condition: Option<String>,
    /// Keep unsolvable levels too
    #[arg(long, help_heading = CHOOSING)]
    include_unsolvable: bool,
    /// Drop a level that repeats an earlier one, mirrored and rotated ones too
    #[arg(long, help_heading = CHOOSING)]
    unique: bool,
    /// Drop the levels that are in these files
    #[arg(long, value_name = "FILE", num_args = 1.., help_heading = CHOOSING)]
    exclude: Vec<PathBuf>,
    /// Assign each layout to a part of a data set, such as train=80,val=10,test=10
    #[arg(long, value_name = "PARTS", help_heading = CHOOSING)]
    split: Option<Split>,
    /// What decides a level's part: its layout, or for levels with the same walls all of the level [default: layout]
    #[arg(long, value_name = "WHAT", help_heading = CHOOSING)]
    #[arg(value_parser = one_of(&SplitBy::ALL, SplitBy::name))]
    split_by: Option<SplitBy>,
}

impl SelectArgs {
    /// The excluded files are read in the same way as `like`.
    pub fn selection(self, like: &Input) -> Selection {
        let Self { condition, include_unsolvable, unique, exclude, split, split_by } = self;
        let exclude = like.clone().with_sources(sources(&exclude));
        Selection { condition, include_unsolvable, unique, exclude, split, split_by }
    }
}

// These keep levels unlike each other.
#[derive(clap::Args)]
pub struct SpacingArgs {
    /// The least share of two levels' walls and hazards that must differ [default: 5%]
    #[arg(long, value_name = "SHARE")]
    min_layout_distance: Option<Distance>,
    /// The least share of the squares on two levels' routes that must differ [default: 10%]
    #[arg(long, value_name = "SHARE")]
    min_route_distance: Option<Distance>,
}

impl SpacingArgs {
    pub fn spacing(&self) -> Spacing {
        Spacing { layout: self.min_layout_distance, route: self.min_route_distance }
    }
}

/// Each setting of a recipe in the order of the help, and what the help calls its value.
const SETTINGS: [(&str, &str); 26] = [
    ("size", "WxH"),
    ("algorithm", "NAME,..."),
    ("walls", "AMOUNT"),
    ("braid", "SHARE"),
    ("border", "BOOL"),
    ("symmetry", "KIND"),
    ("keys", "AMOUNT"),
    ("gates", "AMOUNT"),
    ("traps", "AMOUNT"),
    ("enemies", "AMOUNT"),
    ("terrain", "AMOUNT"),
    ("terrain-cost", "COST"),
    ("ice", "AMOUNT"),
    ("arrows", "AMOUNT"),
    ("locks", "AMOUNT"),
    ("patrols", "AMOUNT"),
    ("chasers", "AMOUNT"),
    ("chaser-speed", "STEPS"),
    ("place-ends", "HOW"),
    ("place-keys", "HOW"),
    ("place-traps", "HOW"),
    ("place-enemies", "HOW"),
    ("closed-door", "RULE"),
    ("ensure-solvable", "BOOL"),
    ("tight", "BOOL"),
    ("template", "FILE"),
];

/// A flag for each setting. Values stay text, so that a flag and a file are read by the same code.
pub struct RecipeArgs(pub RecipeOptions);

impl clap::Args for RecipeArgs {
    fn augment_args(command: Command) -> Command {
        let config = flag("config", "FILE")
            .value_parser(clap::value_parser!(PathBuf))
            .help("Read the recipe from a TOML file; flags win over it");
        let preset = flag("preset", "NAME").help(
            "Start from classic (the default), puzzle, heist, scatter, labyrinth, dungeon, caves, \
             swamp or minefield; or with mechanics, ice, arrows, vault, patrol, chase or gauntlet. \
             For a pack, adventure is a whole game",
        );
        command.next_help_heading("Recipe").args([config, preset]).args(SETTINGS.map(setting_flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for RecipeArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |name: &str| Some((name.to_owned(), matches.get_one::<String>(name)?.clone()));
        let names = ["preset"].into_iter().chain(SETTINGS.map(|(name, _)| name));
        Ok(Self(RecipeOptions {
            config: matches.get_one("config").cloned().map(Source::Path),
            settings: names.filter_map(given).collect(),
        }))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|parsed| *self = parsed)
    }
}

fn flag(name: &'static str, value: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value)
}

/// Its help comes from the table of settings.
fn setting_flag((name, value): (&'static str, &'static str)) -> Arg {
    let setting = SettingInfo::all().find(|setting| setting.name == name).expect("it is a setting");
    let flag = flag(name, value).help(match setting.kind {
        ValueKind::OneOf(words) | ValueKind::SomeOf(words) => {
            format!("{} [{}]", setting.meaning, words.join(", "))
        }
        _ if name == "size" => format!("{}; in a pack, 7x7..15x11 grows", setting.meaning),
        _ => setting.meaning.to_owned(),
    });
    match value {
        "AMOUNT" | "SHARE" | "COST" => flag.allow_negative_numbers(true),
        "BOOL" => flag.num_args(0..=1).default_missing_value("true"),
        "RULE" => flag
            .value_parser(|text: &str| text.parse().map(|rule: ClosedDoor| rule.name().to_owned())),
        _ => flag,
    }
}

/// The most that TOML can hold.
const MOST: u64 = i64::MAX as u64;

pub fn whole(text: &str) -> Result<u64, String> {
    let number = number::whole(text).filter(|&number| number <= MOST);
    number.ok_or(format!("write a whole number from 0 to {MOST}"))
}

/// Like [`whole`], from 1.
pub fn count(text: &str) -> Result<u64, &'static str> {
    whole(text)
        .ok()
        .filter(|&count| count > 0)
        .ok_or("write a whole number from 1 up, such as 1000")
}

pub fn seed(text: &str) -> Result<u64, ValueError> {
    text.parse().map(|Seed(seed)| seed)
}

pub fn overwrite(force: bool, discard_edits: bool) -> Result<Overwrite, Failure> {
    match (force, discard_edits) {
        (false, false) => Ok(Overwrite::Nothing),
        (true, false) => Ok(Overwrite::Unedited),
        (true, true) => Ok(Overwrite::Edited),
        (false, true) => {
            Err(Failure::usage("--discard-edits is about an earlier output; add --force"))
        }
    }
}

pub fn real(text: &str) -> Result<f64, &'static str> {
    number::real(text).ok_or("write a number, such as 2 or 0.5")
}

pub fn columns(text: &str) -> Result<Columns, String> {
    text.parse().map_err(|error| match error {
        ColumnsError::Unknown(_) => format!("{error}; `keymaze columns` lists them"),
        _ => error.to_string(),
    })
}

/// `X,Y`.
pub fn two_columns(text: &str) -> Result<[String; 2], &'static str> {
    let names = text.split_once(',').map(|(x, y)| [x.into(), y.into()]);
    names.ok_or("--heatmap takes two columns of numbers, such as steps,difficulty")
}

/// One of `choices`, which `--help` and completions list as `shown`.
pub fn one_of<T: Copy + Send + Sync + 'static, Shown: Into<PossibleValue> + 'static>(
    choices: &[T],
    shown: fn(T) -> Shown,
) -> impl TypedValueParser<Value = T> + use<T, Shown> {
    let choices = choices.to_vec();
    PossibleValuesParser::new(choices.iter().copied().map(shown)).try_map(move |typed| {
        let chosen =
            choices.iter().copied().find(|&choice| shown(choice).into().matches(&typed, true));
        chosen.ok_or("it is none of the choices")
    })
}

pub fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

/// The folder of `--output`, or else a new one under `output`.
pub fn output(path: Option<PathBuf>) -> Output {
    path.map_or(Output::Below("output".into()), |path| Folder::Disk(path).into())
}

/// Files and folders, with `-` for stdin.
pub fn sources(paths: &[PathBuf]) -> Vec<Source> {
    paths
        .iter()
        .map(|path| if is_dash(path) { Source::Stdin } else { Source::Path(path.clone()) })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_numbers_may_be_written_readably() {
        for text in ["2000000", "2_000_000", "2,000,000", "2e6"] {
            assert_eq!(whole(text), Ok(2_000_000));
        }
        for text in ["1,5", "-1", "1e30", "9223372036854775808", ""] {
            assert!(whole(text).is_err(), "{text}");
        }
    }
}
