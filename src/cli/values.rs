//! The values of flags, as the library reads them.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use engine::expr::number;
use engine::generate::{Seed, SeedError};
use engine::measure::{Columns, ColumnsError};

use super::exit::Failure;
use crate::format::Export;
use crate::store::{Folder, Output, Overwrite, Source};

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

pub fn seed(text: &str) -> Result<u64, SeedError> {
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

pub fn export() -> impl TypedValueParser<Value = Export> {
    one_of(Export::ALL.to_vec(), |format| PossibleValue::new(format.name()))
}

/// One of `choices`, which `--help` and completions list as `shown`.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    choices: Vec<T>,
    shown: fn(T) -> PossibleValue,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().copied().map(shown)).try_map(move |typed| {
        let chosen = choices.iter().copied().find(|&choice| shown(choice).matches(&typed, true));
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
