//! Settings as one source gives them: a file, a table or the flags.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use toml::{Spanned, Table, Value};

use super::choices::plain;
use super::template::{Template, read_text};
use super::{Preset, RecipeError, Setting};
use crate::level::text;

/// The tables that a recipe file may hold for the commands that read it.
const SECTIONS: [&str; 3] = ["run", "pack", "chapter"];

/// A braid that no chosen algorithm uses. It still decides whether a level draws a number for one.
pub(in crate::generate) const UNUSED_BRAID: &str = "unused-braid";

#[derive(Debug, Default)]
pub(crate) struct Layer {
    /// The preset to start afresh from.
    pub preset: Option<Preset>,
    /// `[run]`, `[pack]` and `[[chapter]]`, as written.
    pub sections: Table,
    pub(in crate::generate) entries: Vec<Entry>,
    /// Where a template's path starts from.
    pub(in crate::generate) folder: PathBuf,
}

#[derive(Debug, Clone)]
pub(in crate::generate) struct Entry {
    pub setting: Setting,
    /// The value, as it would be typed after a flag.
    pub text: String,
    /// Where a file gives it.
    pub place: Option<String>,
    /// Whether it is only handed down, and so need not have an effect.
    pub is_inherited: bool,
}

impl Layer {
    pub fn of_flags(flags: &[(&str, &str)]) -> Result<Self, RecipeError> {
        let mut layer = Self::default();
        for &(name, text) in flags {
            layer.add(name.trim_start_matches("--"), &text.into(), None)?;
        }
        Ok(layer)
    }

    pub(in crate::generate) fn of_table(table: &Table, folder: &Path) -> Result<Self, RecipeError> {
        let mut layer = Self { folder: folder.to_owned(), ..Self::default() };
        for (name, value) in table {
            layer.add(name, value, None)?;
        }
        Ok(layer)
    }

    pub fn of_file(path: &Path) -> Result<Self, RecipeError> {
        let unread = |error| RecipeError::new(format!("cannot read {}: {error}", path.display()));
        Self::of_toml(&read_text(path).map_err(unread)?, Some(path))
    }

    pub fn of_toml(source: &str, path: Option<&Path>) -> Result<Self, RecipeError> {
        let source = text::unfenced(text::decode(source.as_bytes()));
        let place = |offset: usize| {
            let (line, column) = line_and_column(&source, offset);
            match path {
                Some(path) => format!("{}:{line}:{column}", path.display()),
                None => format!("line {line}, column {column}"),
            }
        };
        let table: BTreeMap<Spanned<String>, Value> = toml::from_str(&source).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let line = source.lines().nth(line_and_column(&source, offset).0 - 1);
            RecipeError::new(explain(error.message(), line.unwrap_or(""))).at(Some(&place(offset)))
        })?;
        let mut table = Vec::from_iter(table);
        table.sort_by_key(|(name, _)| name.span().start);

        let folder = path.and_then(Path::parent).unwrap_or(Path::new("")).to_owned();
        let mut layer = Self { folder, ..Self::default() };
        for (name, value) in table {
            let section = plain(name.get_ref());
            if SECTIONS.contains(&section.as_str()) && !layer.sections.contains_key(&section) {
                layer.sections.insert(section, value);
            } else {
                let place = place(name.span().start);
                let added = layer.add(name.get_ref(), &value, Some(&place));
                added.map_err(|error| error.at(Some(&place)))?;
            }
        }
        Ok(layer)
    }

    /// The template files that it names, those of its chapters too.
    pub fn template_paths(&self) -> Vec<PathBuf> {
        let own = self.entries.iter().filter(|entry| entry.setting == Setting::Template);
        let mut values = Vec::from_iter(own.map(|entry| entry.text.clone()));
        let chapters = self.sections.get("chapter").and_then(Value::as_array).into_iter().flatten();
        for (name, value) in chapters.filter_map(Value::as_table).flatten() {
            if name.parse() == Ok(Setting::Template) {
                values.extend(flag_text(Setting::Template, value));
            }
        }
        values.iter().filter_map(|value| Template::path_in(value, &self.folder)).collect()
    }

    fn add(&mut self, name: &str, value: &Value, place: Option<&str>) -> Result<(), RecipeError> {
        if plain(name) == "preset" {
            let name = value.as_str().map_or(value.to_string(), str::to_owned);
            self.preset = Some(Preset::named(&name)?);
            return Ok(());
        }
        let is_inherited = name == UNUSED_BRAID;
        let setting = if is_inherited { Ok(Setting::Braid) } else { name.parse() };
        let setting = setting.map_err(|problem| unknown(name, value, problem))?;
        if self.entries.iter().any(|e| (e.setting, e.is_inherited) == (setting, is_inherited)) {
            return Err(RecipeError::of(setting, "it is set twice; keep one"));
        }
        let text = flag_text(setting, value).ok_or_else(|| {
            RecipeError::of(
                setting,
                format!("this {} does not fit; write a string", value.type_str()),
            )
        })?;
        self.entries.push(Entry { setting, text, place: place.map(str::to_owned), is_inherited });
        Ok(())
    }
}

/// The error for a name that is no setting, with a better hint than `problem` where there is one.
fn unknown(name: &str, value: &Value, problem: String) -> RecipeError {
    let is_table = value.is_table() || value.get(0).is_some_and(Value::is_table);
    RecipeError::new(match plain(name).as_str() {
        _ if is_table => format!(
            "{name:?} is not a table of a recipe; settings stand at the top of the file, above \
             any [run], [pack] or [[chapter]]"
        ),
        "width" | "height" => format!("{name:?} is not a setting; write size = \"20x15\""),
        "seed" | "count" => {
            let problem = format!("{name:?} is not a setting; put it under [run]");
            return RecipeError::new(problem).about_run_option(name);
        }
        _ => problem,
    })
}

/// `value` as it would be typed after the flag of `setting`.
pub(in crate::generate) fn flag_text(setting: Setting, value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Integer(_) | Value::Float(_) | Value::Boolean(_) => Some(value.to_string()),
        Value::Array(items) => {
            let items: Option<Vec<_>> = items.iter().map(|item| flag_text(setting, item)).collect();
            items.map(|items| match setting {
                Setting::Algorithm => items.join(","),
                Setting::Size => items.join("x"),
                Setting::Template => items.join("\n") + "\n",
                _ => items.join(".."),
            })
        }
        Value::Datetime(_) | Value::Table(_) => None,
    }
}

/// The TOML parser's `message` about `line`, or the line put right if it lacks only punctuation.
fn explain(message: &str, line: &str) -> String {
    if line.contains('\u{a0}') && line.replace('\u{a0}', " ").parse::<Table>().is_ok() {
        return "this is not TOML; put a plain space in place of the no-break space".into();
    }
    let mended = line.split_once(['=', ':']).and_then(|(name, value)| {
        let value = value.split(" #").next()?.trim().trim_matches(['"', '\'', '“', '”', '‘', '’']);
        let mended = format!("{} = {}", name.trim(), Value::from(value));
        let helps = !value.is_empty() && !value.starts_with('[') && line.parse::<Table>().is_err();
        if helps && mended.parse::<Table>().is_ok() { Some(mended) } else { None }
    });
    match mended {
        Some(mended) => format!("this is not TOML; write {mended}"),
        None => format!("this is not TOML: {}", message.trim_end()),
    }
}

/// Both counted from 1.
fn line_and_column(source: &str, offset: usize) -> (usize, usize) {
    let before = (0..=offset).rev().find_map(|end| source.get(..end)).unwrap_or_default();
    let line_start = before.rfind('\n').map_or(0, |end| end + 1);
    (before.matches('\n').count() + 1, before[line_start..].chars().count() + 1)
}
