//! The library's errors and notices, with the flags and commands that fix them.

use std::path::Path;

use engine::generate::RecipeError;

use crate::format::{ExportError, Hint, ReadError};
use crate::job::{Error, InputError, Notice, OptionError, OutputError, QueryError};
use crate::words::{grouped, printable, shell_word};

pub fn error(error: &Error) -> String {
    match error {
        Error::Read(error) => read_error(error),
        Error::Export(error) => export_error(error),
        Error::Recipe(error) => recipe(error),
        Error::Input(error) => input(error),
        Error::Options(error) => options(error),
        Error::Output(error) => output(error),
        Error::Query(error) => study(error),
        Error::Threads(_) => format!("{error}; ask for fewer with --threads"),
        _ => error.to_string(),
    }
}

pub fn notice(notice: &Notice) -> String {
    match notice {
        Notice::ReadWarning(error) | Notice::Skipped(error) => read_error(error),
        Notice::ChaptersIgnored => {
            "the config's chapters are for `keymaze pack`; this uses only the settings above them"
                .into()
        }
        Notice::IdleSetting(..) => format!("--{notice}"),
        Notice::WantsUnsolvable => format!("{notice}; add --include-unsolvable"),
        Notice::SplitOfFew { by_layout: true, .. } => {
            format!("{notice}; let the walls vary more, or pass --split-by level")
        }
        Notice::NothingToJoinBy => format!("{notice}; add one to --columns"),
        Notice::Decorated(_) => format!("note: {notice}"),
        _ => notice.to_string(),
    }
}

/// `path` as it must be typed in a shell.
pub fn shell_path(path: &Path) -> String {
    shell_word(&path.to_string_lossy())
}

fn recipe(error: &RecipeError) -> String {
    match error.run_option() {
        Some(option) => format!("{error}, or use --{option}"),
        None => error.to_string(),
    }
}

fn input(error: &InputError) -> String {
    match error {
        InputError::StdinTwice => format!("{error}; give `-` once"),
        InputError::UnclearReplies(..) => format!("{error}; name it with --column"),
        InputError::RunWithoutLevels(_) => {
            format!("{error}; generate it again without --no-levels")
        }
        InputError::Unsolvable(_, reason) if reason.solvable().is_some() => {
            format!("{error}; `keymaze check` shows where")
        }
        InputError::NoStats(path) | InputError::NotStats(path, _) => {
            format!(
                "{error}; for levels, run `keymaze analyze {} | keymaze stats -`",
                shell_path(path)
            )
        }
        _ => error.to_string(),
    }
}

fn options(error: &OptionError) -> String {
    match error {
        OptionError::Expression(..) => format!("--{error}"),
        OptionError::Needs(option, other) => {
            format!("--{option} needs --{other}; add that, or drop it")
        }
        OptionError::FilesInStream => {
            "`-o -` prints the levels and writes no file; drop --no-levels and --export".into()
        }
        OptionError::VariedTwice(_) => format!("{error}; list its values in one --vary"),
        OptionError::Combination(settings, error) => format!("with {settings}: {}", recipe(error)),
        OptionError::UnusedSetting(_) => format!("{error}; choose one that does with --algorithm"),
        OptionError::TooManySlots(_) => format!("{error}; make several, with --exclude"),
        OptionError::RecipeBesideLevels => {
            "--from takes existing levels; drop the recipe flags, or use --where".into()
        }
        OptionError::NoSuchSlot { .. } => format!("--{error}"),
        OptionError::TargetsBeyond(_) => {
            format!("{error}; give a --range or --targets within that")
        }
        OptionError::TooSlowForWhatIf { .. } => {
            format!("{error}; drop --what-if, or take keys or gates out")
        }
        OptionError::TooManyStatesForWhatIf { .. } => {
            format!("{error}; drop --what-if, or take movers, keys or locks out")
        }
        OptionError::TooLargeForWhatIf { level, size, most } => {
            format!(
                "{level} is {size}, and --what-if has a limit of {} squares; drop it",
                grouped(*most)
            )
        }
        OptionError::NotForFormat(option, formats) => {
            format!("--{option} goes with --to {formats}; drop it, or change the format")
        }
        _ => error.to_string(),
    }
}

fn output(error: &OutputError) -> String {
    match error {
        OutputError::Busy(_) => format!("{error}; wait for it, or choose another --output"),
        OutputError::Occupied(_) => {
            format!("{error}; choose another --output, or pass --force to replace keymaze's own")
        }
        OutputError::Exists(_) => {
            format!("{error}; choose another --output, or pass --force to replace it")
        }
        OutputError::Foreign(_) => {
            format!("{error}, so --force leaves it alone; move it, or choose another --output")
        }
        OutputError::Edited(_) | OutputError::PerhapsEdited(_) => {
            format!("{error}; move it away first, or pass --discard-edits")
        }
        OutputError::Revised(_) => {
            format!("{error}; choose another --output, or pass --discard-edits")
        }
        OutputError::SameButForCase(..) => format!("{error}; choose another --name or --output"),
        OutputError::AnotherPack(_) => {
            format!("{error}; choose another --name, or delete that pack")
        }
        OutputError::OwnInput(_) | OutputError::PartOfRun(_) => {
            format!("{error}; choose another --output")
        }
        OutputError::Unfit(error) => format!("--export: {}", export_error(error)),
        _ => error.to_string(),
    }
}

fn study(error: &QueryError) -> String {
    match error {
        QueryError::ColumnNotWritten { .. } => {
            format!("--{error}; add it to --columns when you generate or analyze")
        }
        QueryError::TooManyGroups(_) => error.to_string(),
        // These begin with the name of their option.
        _ => format!("--{error}"),
    }
}

/// An error in a file, with its place and the flags that fix it.
pub fn read_error(error: &ReadError) -> String {
    error.message_with(flag)
}

/// Why levels do not fit a format, and the flags that fix it.
fn export_error(error: &ExportError) -> String {
    match error {
        ExportError::NeedsFolder(format) => {
            format!("--to {format} writes several files; {}", flag(&Hint::Folder))
        }
        _ => error.message_with(flag),
    }
}

/// The flag that a hint stands for.
pub fn flag(hint: &Hint) -> String {
    match hint {
        Hint::Format(name) => format!("--input-format {name}"),
        Hint::Legend(Some(entries)) => format!("--legend '{}'", entries.replace('\'', r"'\''")),
        Hint::Legend(None) => "--legend".into(),
        Hint::Mechanics(names) => format!("--mechanics {}", names.to_string().replace(' ', "")),
        Hint::Spaces(Some(spaces)) => format!("--spaces {spaces}"),
        Hint::Spaces(None) => "--spaces floor|separator".into(),
        Hint::Place(tile, Some(pos)) => format!("--{tile}-at {pos}"),
        Hint::Place(tile, None) => format!("--{tile}-at X,Y"),
        Hint::TileWidth(width) => format!("--tile-width {width}"),
        Hint::GridField(Some(name)) => format!("--grid-field {}", shell_word(&printable(name))),
        Hint::GridField(None) => "--grid-field NAME".into(),
        Hint::Pad => "--pad floor|wall".into(),
        Hint::EndsAtGaps => "--ends-at-gaps".into(),
        Hint::Origin => "--origin".into(),
        Hint::Fields(Some(entries)) => format!("--fields {entries}"),
        Hint::Fields(None) => "--fields".into(),
        Hint::Unpack => "unpack it, or pipe it in with `zcat FILE |`".into(),
        Hint::Folder => "name a folder with --output".into(),
        Hint::OneSize(size) => format!(
            "pick one size first, with `filter --where 'width == {} and height == {}'`",
            size.width(),
            size.height()
        ),
        Hint::AcceptLosses => "--accept-losses".into(),
        Hint::FewerLevels => "choose some first, with `pack --from` or `filter --top`".into(),
    }
}
