//! Levels in and out: level text as people type it, and every other format.

#[path = "../support/mod.rs"]
mod support;

mod answers;
#[cfg(feature = "cli")]
mod arrays;
#[cfg(feature = "cli")]
mod convert;
#[cfg(feature = "cli")]
mod corpus;
mod drawings;
#[cfg(feature = "cli")]
mod foreign;
#[cfg(feature = "cli")]
mod input;
mod json;
#[cfg(feature = "cli")]
mod ldtk;
mod library;
mod mechanics;
#[cfg(feature = "cli")]
mod misread;
mod mutation;
#[cfg(all(feature = "cli", feature = "tiled"))]
mod paper;
#[cfg(all(feature = "cli", feature = "tiled"))]
mod revise;
#[cfg(feature = "cli")]
mod round_trip;
mod sheet;
mod text;
#[cfg(feature = "cli")]
mod thin;
#[cfg(all(feature = "cli", feature = "tiled"))]
mod tiled;
#[cfg(all(feature = "cli", feature = "tiled"))]
mod tileset;
#[cfg(all(feature = "cli", feature = "tiled"))]
mod tmj;
#[cfg(feature = "cli")]
mod unity;
mod workers;

use keymaze::Level;
use keymaze::format::{ReadError, read_str};

fn try_read(text: &str) -> Result<Vec<Level>, ReadError> {
    read_str(text).map(|entry| entry.map(|entry| entry.level)).collect()
}

/// The levels of `text`, as keymaze writes them.
#[track_caller]
fn read(text: &str) -> String {
    let levels = try_read(text).unwrap_or_else(|error| panic!("{error}, in:\n{text}"));
    levels.iter().map(Level::to_string).collect::<Vec<_>>().join("\n")
}

/// Asserts that `text` is refused at `place` (`line:column`) with a message that holds `words`.
#[track_caller]
fn refused(text: &str, place: &str, words: &str) {
    let message = match try_read(text) {
        Ok(levels) => panic!("read {levels:?} from:\n{text}"),
        Err(error) => error.to_string(),
    };
    let is_there = message.starts_with(&format!("<text>:{place}"));
    assert!(is_there && message.contains(words), "no {place} and {words:?} in: {message}");
}

/// The first warning about `text`.
#[track_caller]
fn warning(text: &str) -> String {
    let mut levels = read_str(text);
    levels.next().unwrap().unwrap();
    levels.warnings().first().expect("a warning").to_string()
}

#[cfg(feature = "cli")]
impl support::sandbox::Sandbox {
    /// The levels that `arguments` name, as level text without the solver's fields.
    #[track_caller]
    fn levels(&self, arguments: &str) -> String {
        read(&self.run(&format!("convert {arguments} --to text --write-legend standard")).ok())
    }

    /// A sandbox that holds the file `name` of `tests/formats/cases`, as `case` with its extension.
    fn with_case(name: &str) -> Self {
        let path =
            std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/cases").join(name);
        let (sandbox, extension) = (Self::new(), path.extension().unwrap().to_str().unwrap());
        sandbox.write(&format!("case.{extension}"), std::fs::read(&path).unwrap());
        sandbox
    }

    /// The steps of the one level that `arguments` name, unless it is unsolvable.
    #[track_caller]
    fn steps(&self, arguments: &str) -> Option<u64> {
        keymaze::Solver::new().steps(&self.levels(arguments).parse().unwrap())
    }

    /// Asserts that reading `arguments` is bad input, with a message that holds `words`.
    #[track_caller]
    fn refuses(&self, arguments: &str, words: &str) {
        self.run(&format!("convert {arguments} --to text")).exits(2).says(words);
    }
}
