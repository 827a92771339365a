//! The value of every setting, read from text and written as TOML.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use super::choices::plain;
use super::{Algorithm, Amount, Bounds, PlaceKeys, Placement, Setting, Symmetry, Template};
use crate::grid::Size;
use crate::level::ClosedDoor;

/// Settings that each make sense, but have not been checked against each other.
#[derive(Debug, Clone)]
pub(in crate::generate) struct Settings {
    pub size: Size,
    /// Never empty. One that is listed twice is drawn twice as often.
    pub algorithms: Vec<Algorithm>,
    /// `None` leaves it to each algorithm.
    pub walls: Option<Amount>,
    /// Millionths of the dead ends.
    pub braid: Bounds,
    pub border: bool,
    pub symmetry: Symmetry,
    pub keys: Amount,
    pub gates: Amount,
    pub traps: Amount,
    pub enemies: Amount,
    pub terrain: Amount,
    pub terrain_cost: Bounds,
    pub placement: Placement,
    pub closed_door: ClosedDoor,
    pub ensure_solvable: bool,
    pub tight: bool,
    pub template: Option<Arc<Template>>,
    /// The folder of the recipe's file, where its chapters' templates are looked for.
    pub home: PathBuf,
}

/// What lies beneath the default preset: an empty perfect maze.
impl Default for Settings {
    fn default() -> Self {
        Self {
            size: Size::default(),
            algorithms: vec![Algorithm::Backtracker],
            walls: None,
            braid: Bounds::exactly(0),
            border: false,
            symmetry: Symmetry::None,
            keys: Amount::NONE,
            gates: Amount::NONE,
            traps: Amount::NONE,
            enemies: Amount::NONE,
            terrain: Amount::NONE,
            terrain_cost: Bounds { low: 2, high: 9 },
            placement: Placement::RANDOM,
            closed_door: ClosedDoor::default(),
            ensure_solvable: false,
            tight: false,
            template: None,
            home: PathBuf::new(),
        }
    }
}

impl Settings {
    /// Reads `text` as the value of `setting`. A template's path starts from `folder`.
    pub fn set(&mut self, setting: Setting, text: &str, folder: &Path) -> Result<(), String> {
        match setting {
            Setting::Size => self.size = parse(text)?,
            Setting::Algorithm => self.algorithms = algorithms(text)?,
            Setting::Walls if plain(text) == "auto" => self.walls = None,
            Setting::Walls => self.walls = Some(parse(text)?),
            Setting::Braid => self.braid = Amount::parse_share(text)?,
            Setting::Border => self.border = switch(text)?,
            Setting::Symmetry => self.symmetry = parse(text)?,
            Setting::Keys => self.keys = parse(text)?,
            Setting::Gates => self.gates = parse(text)?,
            Setting::Traps => self.traps = parse(text)?,
            Setting::Enemies => self.enemies = parse(text)?,
            Setting::Terrain => self.terrain = parse(text)?,
            Setting::TerrainCost => self.terrain_cost = costs(text)?,
            Setting::PlaceEnds => self.placement.ends = parse(text)?,
            Setting::PlaceKeys => self.placement.keys = parse(text)?,
            Setting::PlaceTraps => self.placement.traps = parse(text)?,
            Setting::PlaceEnemies => self.placement.enemies = parse(text)?,
            Setting::ClosedDoor => self.closed_door = parse(text)?,
            Setting::EnsureSolvable => self.ensure_solvable = switch(text)?,
            Setting::Tight => self.tight = switch(text)?,
            Setting::Template => {
                let template = Template::load(text, folder)?;
                self.size = template.drawing.draft.size;
                if template.drawing.draft.closed_door != ClosedDoor::default() {
                    self.closed_door = template.drawing.draft.closed_door;
                }
                self.template = Some(Arc::new(template));
            }
        }
        Ok(())
    }

    /// The value of `setting`, unless it has no bearing on the levels.
    pub fn get(&self, setting: Setting) -> Option<toml::Value> {
        let value = match setting {
            Setting::Size => value(self.size),
            Setting::Algorithm => match &self.algorithms[..] {
                [only] => value(only),
                several => toml::Value::Array(several.iter().map(value).collect()),
            },
            Setting::Walls => self.walls.map_or(value("auto"), value),
            Setting::Braid => value(Amount::Share(self.braid)),
            Setting::Border => self.border.into(),
            Setting::Symmetry => value(self.symmetry),
            Setting::Keys => value(self.keys),
            Setting::Gates => value(self.gates),
            Setting::Traps => value(self.traps),
            Setting::Enemies => value(self.enemies),
            Setting::Terrain => value(self.terrain),
            Setting::TerrainCost => value(self.terrain_cost),
            Setting::PlaceEnds => value(self.placement.ends),
            Setting::PlaceKeys => value(self.placement.keys),
            Setting::PlaceTraps => value(self.placement.traps),
            Setting::PlaceEnemies => value(self.placement.enemies),
            Setting::ClosedDoor => value(self.closed_door),
            Setting::EnsureSolvable => self.must_be_solvable().into(),
            // Left out, so that a recipe that does not use it is written as it always was.
            Setting::Tight if !self.tight => return None,
            Setting::Tight => true.into(),
            Setting::Template => value(&self.template.as_ref()?.drawing),
        };
        if self.uses(setting) { Some(value) } else { None }
    }

    pub fn uses(&self, setting: Setting) -> bool {
        self.algorithms.iter().any(|algorithm| algorithm.uses(setting))
    }

    pub fn must_be_solvable(&self) -> bool {
        self.ensure_solvable || self.is_refined() || self.gates.on(self.size.squares()).high > 0
    }

    /// Whether a level, once laid, is improved by a search.
    pub fn is_refined(&self) -> bool {
        self.tight || self.placement.keys == PlaceKeys::Misleading
    }

    /// The amount that `setting` holds, if it holds one.
    pub fn amount_mut(&mut self, setting: Setting) -> Option<&mut Amount> {
        match setting {
            Setting::Walls if self.uses(setting) => self.walls.as_mut(),
            Setting::Keys => Some(&mut self.keys),
            Setting::Gates => Some(&mut self.gates),
            Setting::Traps => Some(&mut self.traps),
            Setting::Enemies => Some(&mut self.enemies),
            Setting::Terrain => Some(&mut self.terrain),
            _ => None,
        }
    }
}

/// A whole number as a number, and all else as a string.
fn value(value: impl Display) -> toml::Value {
    let text = value.to_string();
    text.parse().map_or(toml::Value::String(text), toml::Value::Integer)
}

fn parse<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: T::Err| error.to_string())
}

fn algorithms(text: &str) -> Result<Vec<Algorithm>, String> {
    let names = text.trim().trim_end_matches(',').split(',');
    names.map(|name| name.trim().parse()).collect()
}

fn switch(text: &str) -> Result<bool, String> {
    match plain(text).as_str() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        _ => Err(format!("{text:?} is neither `true` nor `false`")),
    }
}

fn costs(text: &str) -> Result<Bounds, String> {
    match text.parse() {
        Ok(Amount::Count(costs)) if costs.low >= 2 && costs.high <= u16::MAX.into() => Ok(costs),
        _ => Err(format!("{text:?} is not a cost; write 2 to 65535, or a range such as 3..9")),
    }
}
