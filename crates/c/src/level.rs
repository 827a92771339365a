//! Making and reading levels, and asking about them.

use std::ffi::c_char;

use engine::generate::Sequence;
use engine::level::text::parse_all;
use engine::measure::{Columns, Measured};
use engine::solve::Solver;

use crate::boundary::{guard, guard_text, pos, read_settings, read_text, required, symbol};

/// A valid level. It never changes.
pub struct Level(pub engine::level::Level);

/// Levels in order.
pub struct Levels(Vec<Level>);

/// The level of `keymaze generate --preset PRESET --seed SEED --keep 1`. Free it with
/// `keymaze_level_free`.
///
/// `preset` is NULL for the default. `seed` is a number, a date or a word. `settings` is NULL, or
/// lists names and values as the command's flags have them: `{"size", "24x16", "keys", "3", NULL}`.
///
/// # Safety
///
/// The list must end in NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keymaze_generate(
    preset: *const c_char,
    seed: *const c_char,
    settings: *const *const c_char,
) -> Option<Box<Level>> {
    guard(None, || {
        // SAFETY: the header asks for C strings, and for a list that ends in NULL.
        let (preset, seed, settings) = unsafe {
            (read_text(preset, "preset")?, read_text(seed, "seed")?, read_settings(settings)?)
        };
        let mut options = vec![("seed", required(seed, "seed")?)];
        options.extend(preset.map(|preset| ("preset", preset)));
        options.extend(settings);
        Ok(Some(Box::new(Level(Sequence::new(&options)?.next_level()?))))
    })
}

/// Reads the text of one level. Free the level with `keymaze_level_free`.
///
/// # Safety
///
/// The text must end in '\0'.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keymaze_level_parse(text: *const c_char) -> Option<Box<Level>> {
    guard(None, || {
        // SAFETY: the header asks for a C string.
        let text = required(unsafe { read_text(text, "text") }?, "text")?;
        Ok(Some(Box::new(Level(text.parse()?))))
    })
}

/// Frees a level. Its games and solutions live on.
#[unsafe(no_mangle)]
pub extern "C" fn keymaze_level_free(level: Option<Box<Level>>) {
    drop(level);
}

/// The level's text. Free it with `keymaze_string_free`.
#[unsafe(no_mangle)]
pub extern "C" fn keymaze_level_text(level: Option<&Level>) -> *mut c_char {
    guard_text(|| Ok(required(level, "level")?.0.to_string()))
}

/// The squares in a row.
#[unsafe(no_mangle)]
pub extern "C" fn keymaze_level_width(level: Option<&Level>) -> i32 {
    guard(-1, || Ok(required(level, "level")?.0.size().width().into()))
}

/// The rows.
#[unsafe(no_mangle)]
pub extern "C" fn keymaze_level_height(level: Option<&Level>) -> i32 {
    guard(-1, || Ok(required(level, "level")?.0.size().height().into()))
}

/// The tile on a square before the first move. Floor of any cost is '.'. Beyond the edge all is wall.
#[unsafe(no_mangle)]
pub extern "C" fn keymaze_level_tile(level: Option<&Level>, x: i32, y: i32) -> c_char {
    guard(0, || Ok(symbol(required(level, "level")?.0.tile(pos(x, y)))))
}

/// What it costs to enter a square.
#[unsafe(no_mangle)]
pub extern "C" fn keymaze_level_cost(level: Option<&Level>, x: i32, y: i32) -> i32 {
    guard(-1, || Ok(required(level, "level")?.0.cost(pos(x, y)).get().into()))
}

/// The rules that the level adds to the plain game, for the player: a line for each. Free the text
/// with `keymaze_string_free`.
#[unsafe(no_mangle)]
pub extern "C" fn keymaze_level_rules(level: Option<&Level>) -> *mut c_char {
    guard_text(|| {
        let rules = required(level, "level")?.0.rules();
        Ok(rules.into_iter().map(|rule| rule.text + "\n").collect())
    })
}

/// The level's value in one of the columns of `keymaze columns`, such as "difficulty" or "name". It
/// is empty if the column does not apply. Free the text with `keymaze_string_free`.
///
/// # Safety
///
/// The name must end in '\0'.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keymaze_level_measure(
    level: Option<&Level>,
    column: *const c_char,
) -> *mut c_char {
    guard_text(|| {
        // SAFETY: the header asks for a C string.
        let name = required(unsafe { read_text(column, "column") }?, "column")?;
        let [column] = Vec::from_iter(name.parse::<Columns>()?.iter())[..] else {
            return Err("ask for one column at a time".into());
        };
        let mut cell = String::new();
        column.write(&Measured::new(&required(level, "level")?.0, Solver::new()), &mut cell);
        Ok(cell)
    })
}

/// Reads any number of levels, such as a pack's levels.txt. Free them with `keymaze_levels_free`.
///
/// # Safety
///
/// The text must end in '\0'.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keymaze_levels_parse(text: *const c_char) -> Option<Box<Levels>> {
    guard(None, || {
        // SAFETY: the header asks for a C string.
        let text = required(unsafe { read_text(text, "text") }?, "text")?;
        Ok(Some(Box::new(Levels(parse_all(text)?.into_iter().map(Level).collect()))))
    })
}

/// The level at `index`, from 0. It lasts until `levels` is freed. Past the last level it is NULL,
/// which is no error.
#[unsafe(no_mangle)]
pub extern "C" fn keymaze_levels_get(levels: Option<&Levels>, index: usize) -> Option<&Level> {
    guard(None, || Ok(required(levels, "levels")?.0.get(index)))
}

/// Frees the list, and the levels in it.
#[unsafe(no_mangle)]
pub extern "C" fn keymaze_levels_free(levels: Option<Box<Levels>>) {
    drop(levels);
}
