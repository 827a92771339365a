//! Recipes as TOML, and the template files that they name.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use engine::generate::{Layer, Preset, Recipe, RecipeBuilder, RecipeError, Setting};
use toml::{Spanned, Table, Value};

use super::game;
use super::section::normal_key;
use super::sizes::{FIXED_AMOUNTS, Sizing};
use crate::boundary::Boundary;
use crate::format::{decode, text, unfenced};

/// The tables that a recipe file may hold for the commands that read it.
const SECTIONS: [&str; 3] = ["run", "pack", "chapter"];

/// Room for a template of the largest grid, in UTF-16 and with a gap after every tile.
const MOST_BYTES: u64 = 80 << 20;

/// The commented file in `configs/` of each preset.
#[cfg(any(feature = "cli", feature = "studio", test))]
const PRESET_FILES: [(&str, &str); 15] = [
    ("classic", include_str!("../../configs/classic.toml")),
    ("scatter", include_str!("../../configs/scatter.toml")),
    ("labyrinth", include_str!("../../configs/labyrinth.toml")),
    ("dungeon", include_str!("../../configs/dungeon.toml")),
    ("caves", include_str!("../../configs/caves.toml")),
    ("swamp", include_str!("../../configs/swamp.toml")),
    ("minefield", include_str!("../../configs/minefield.toml")),
    ("puzzle", include_str!("../../configs/puzzle.toml")),
    ("heist", include_str!("../../configs/heist.toml")),
    ("ice", include_str!("../../configs/ice.toml")),
    ("arrows", include_str!("../../configs/arrows.toml")),
    ("vault", include_str!("../../configs/vault.toml")),
    ("patrol", include_str!("../../configs/patrol.toml")),
    ("chase", include_str!("../../configs/chase.toml")),
    ("gauntlet", include_str!("../../configs/gauntlet.toml")),
];

/// The text of the file that gives `preset`.
#[cfg(any(feature = "cli", feature = "studio", test))]
pub fn preset_file(preset: Preset) -> &'static str {
    let file = PRESET_FILES.iter().find(|(name, _)| *name == preset.name);
    file.expect("every preset has a file").1
}

/// What a preset is for: the comment that opens its `file`.
#[cfg(any(feature = "cli", feature = "studio"))]
pub fn preset_summary(file: &str) -> &str {
    file.lines().next().unwrap_or_default().trim_start_matches("# ")
}

/// Reads the text of a recipe file. What it leaves out comes from the preset that it names, or else
/// from `classic`. A template's path starts from the current folder.
///
/// ```
/// let recipe = keymaze::generate::from_toml("preset = 'caves'\nsize = '40x12'")?;
/// assert_eq!(recipe.size().width(), 40);
/// # Ok::<(), keymaze::generate::RecipeError>(())
/// ```
pub fn from_toml(text: &str) -> Result<Recipe, RecipeError> {
    let boundary = Boundary::default();
    let mut reader = LayerReader::new(&boundary);
    let (layer, _) = reader.toml(text.as_bytes(), None)?;
    reader.take_sizing().check_one_size()?;
    RecipeBuilder::from_preset(layer.preset.unwrap_or(Preset::DEFAULT))?.push(&layer)?.finish()
}

/// The whole recipe, its template included, as TOML that owes nothing to any preset.
pub fn to_toml(recipe: &Recipe) -> String {
    let line = |(name, text): (&str, String)| {
        let value = match name.parse() {
            Ok(Setting::Algorithm) if text.contains(',') => Vec::from_iter(text.split(',')).into(),
            _ if text == "true" || text == "false" => Value::Boolean(text == "true"),
            _ => text.parse().map_or(Value::String(text), Value::Integer),
        };
        format!("{name} = {value}\n")
    };
    recipe.settings().map(line).collect()
}

/// Reads layers of settings, with each template's drawing in place of its path.
pub struct LayerReader<'a> {
    boundary: &'a Boundary,
    /// The template files that were read.
    pub templates: Vec<PathBuf>,
    sizing: Sizing,
}

impl<'a> LayerReader<'a> {
    pub fn new(boundary: &'a Boundary) -> Self {
        Self { boundary, templates: Vec::new(), sizing: Sizing::default() }
    }

    /// What the layer that was last read says of sizes. It is to be taken after each.
    pub fn take_sizing(&mut self) -> Sizing {
        std::mem::take(&mut self.sizing)
    }

    pub fn flags(&mut self, flags: &[(&str, &str)]) -> Result<Layer, RecipeError> {
        let entry =
            |&(name, text): &(&str, &str)| (name.trim_start_matches("--").into(), text.into());
        self.table(flags.iter().map(entry), Path::new(""))
    }

    /// A template's path starts from `folder`.
    pub fn table(
        &mut self,
        table: impl IntoIterator<Item = (String, Value)>,
        folder: &Path,
    ) -> Result<Layer, RecipeError> {
        let mut layer = Layer::default();
        for (name, value) in table {
            self.add(&mut layer, &name, &value, folder, None)?;
        }
        Ok(layer)
    }

    /// Like [`toml`](Self::toml), for the file at `path`.
    pub fn file(&mut self, path: &Path) -> Result<(Layer, Table), RecipeError> {
        self.boundary.admit(path).map_err(RecipeError::new)?;
        self.toml(&read(path).map_err(RecipeError::new)?, Some(path))
    }

    /// A recipe file's settings, and its `[run]`, `[pack]` and `[[chapter]]` as written.
    pub fn toml(
        &mut self,
        bytes: &[u8],
        path: Option<&Path>,
    ) -> Result<(Layer, Table), RecipeError> {
        let file = path.map(|path| path.display().to_string());
        let source = decode(bytes).map_err(|error| RecipeError::new(error).at(file.as_deref()))?;
        let source = unfenced(source);
        let place = |offset: usize| {
            let (line, column) = line_and_column(&source, offset);
            match &file {
                Some(file) => format!("{file}:{line}:{column}"),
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

        let folder = path.and_then(Path::parent).unwrap_or(Path::new(""));
        let (mut layer, mut sections) = (Layer::default(), Table::new());
        for (name, value) in table {
            let section = name.get_ref().trim().to_lowercase();
            if SECTIONS.contains(&section.as_str()) && !sections.contains_key(&section) {
                sections.insert(section, value);
            } else {
                let place = place(name.span().start);
                let added = self.add(&mut layer, name.get_ref(), &value, folder, Some(&place));
                added.map_err(|error| error.at(Some(&place)))?;
            }
        }
        self.admit_templates_of_chapters(&sections, folder)?;
        Ok((layer, sections))
    }

    /// A file that leads out of bounds is refused whole, even by a call that reads no chapter.
    fn admit_templates_of_chapters(
        &self,
        sections: &Table,
        folder: &Path,
    ) -> Result<(), RecipeError> {
        let chapters = sections.get("chapter").and_then(Value::as_array).into_iter().flatten();
        for (name, value) in chapters.filter_map(Value::as_table).flatten() {
            let path = value.as_str().filter(|text| !text.contains('\n'));
            if let (Ok(Setting::Template), Some(path)) = (name.parse(), path) {
                self.boundary.admit(&folder.join(path)).map_err(RecipeError::new)?;
            }
        }
        Ok(())
    }

    fn add(
        &mut self,
        layer: &mut Layer,
        name: &str,
        value: &Value,
        folder: &Path,
        place: Option<&str>,
    ) -> Result<(), RecipeError> {
        if normal_key(name) == FIXED_AMOUNTS {
            return self.sizing.list(value);
        }
        let setting = name.parse().ok();
        let is_table = value.is_table() || value.get(0).is_some_and(Value::is_table);
        let text = match (setting, flag_text(setting, value)) {
            (Some(Setting::Template), Some(text)) => self.template(&text, folder)?,
            (_, Some(text)) => text,
            (Some(setting), None) => {
                let problem = format!("this {} does not fit; write a string", value.type_str());
                return Err(RecipeError::of(setting, problem));
            }
            (None, None) if is_table => {
                return Err(RecipeError::new(format!(
                    "{name:?} is not a table of a recipe; settings stand at the top of the file, \
                     above any [run], [pack] or [[chapter]]"
                )));
            }
            (None, None) => value.to_string(),
        };
        match setting {
            Some(setting) => layer.add(name, &self.sizing.note(setting, text)?, place),
            None if normal_key(name.trim()) == "preset" => {
                layer.preset = Some(game::recipe_preset(&text)?);
                Ok(())
            }
            None => layer.add(name, &text, place),
        }
    }

    /// The strict text of a template. `value` is its drawing if it holds a line break, or else its
    /// path from `folder`.
    fn template(&mut self, value: &str, folder: &Path) -> Result<String, RecipeError> {
        let error = |problem: &dyn Display| RecipeError::of(Setting::Template, problem);
        if value.contains('\n') {
            return Ok(text::read_template(value.as_bytes()).map_err(|e| error(&e))?.to_string());
        }
        let path = folder.join(value);
        self.boundary.admit(&path).map_err(RecipeError::new)?;
        let template = text::read_template(&read(&path).map_err(|e| error(&e))?);
        let template = template.map_err(|e| error(&format_args!("{}: {e}", path.display())))?;
        self.templates.push(path);
        Ok(template.to_string())
    }
}

/// The bytes of a recipe or a template.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let cannot_read =
        |why: &dyn Display| io::Error::other(format!("cannot read {}: {why}", path.display()));
    let mut bytes = Vec::new();
    let count = File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
    if count.map_err(|error| cannot_read(&error))? as u64 > MOST_BYTES {
        return Err(cannot_read(&"the file is past the limit of 80 MiB"));
    }
    Ok(bytes)
}

/// `value` as it would be typed after the flag of `setting`.
fn flag_text(setting: Option<Setting>, value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Integer(_) | Value::Float(_) | Value::Boolean(_) => Some(value.to_string()),
        Value::Array(items) => {
            let items: Option<Vec<_>> = items.iter().map(|item| flag_text(setting, item)).collect();
            items.map(|items| match setting {
                Some(Setting::Algorithm) => items.join(","),
                Some(Setting::Size) => items.join("x"),
                Some(Setting::Template) => items.join("\n") + "\n",
                _ => items.join(".."),
            })
        }
        Value::Datetime(_) | Value::Table(_) => None,
    }
}

/// The TOML parser's `message` about `line`, or the corrected line if it lacks only punctuation.
fn explain(message: &str, line: &str) -> String {
    if line.contains('\u{a0}') && line.replace('\u{a0}', " ").parse::<Table>().is_ok() {
        return "this is not TOML; put a plain space in place of the no-break space".into();
    }
    let fixed = line.split_once(['=', ':']).and_then(|(name, value)| {
        let value = value.split(" #").next()?.trim().trim_matches(['"', '\'', '“', '”', '‘', '’']);
        let fixed = format!("{} = {}", name.trim(), Value::from(value));
        let helps = !value.is_empty() && !value.starts_with('[') && line.parse::<Table>().is_err();
        if helps && fixed.parse::<Table>().is_ok() { Some(fixed) } else { None }
    });
    match fixed {
        Some(fixed) => format!("this is not TOML; write {fixed}"),
        None => format!("this is not TOML: {}", message.trim_end()),
    }
}

/// Both counted from 1.
fn line_and_column(source: &str, offset: usize) -> (usize, usize) {
    let before = (0..=offset).rev().find_map(|end| source.get(..end)).unwrap_or_default();
    let line_start = before.rfind('\n').map_or(0, |end| end + 1);
    (before.matches('\n').count() + 1, before[line_start..].chars().count() + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_preset_has_a_file_that_gives_it() {
        assert_eq!(PRESET_FILES.len(), Preset::all().count());
        for preset in Preset::all() {
            assert_eq!(from_toml(preset_file(preset)), Recipe::preset(preset.name));
        }
    }
}
