//! The value of every setting, read from text and written as text.

use std::fmt::Display;
use std::str::FromStr;
use std::sync::Arc;

use super::choices::normalized;
use super::{Algorithm, Amount, Bounds, MechanicAmounts, PlaceKeys, Placement, Setting, Symmetry};
use crate::grid::Size;
use crate::level::text::Template;
use crate::level::{ChaserSpeed, ClosedDoor, Mechanic, Mechanics};

/// Settings that each make sense, but have not been checked against each other.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Settings {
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
    pub mechanics: MechanicAmounts<Amount>,
    pub chaser_speed: ChaserSpeed,
    pub placement: Placement,
    pub closed_door: ClosedDoor,
    pub ensure_solvable: bool,
    pub tight: bool,
    pub template: Option<Arc<Template>>,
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
            mechanics: MechanicAmounts([Amount::NONE; 5]),
            chaser_speed: ChaserSpeed::default(),
            placement: Placement::RANDOM,
            closed_door: ClosedDoor::default(),
            ensure_solvable: false,
            tight: false,
            template: None,
        }
    }
}

impl Settings {
    /// Reads `text` as the value of `setting`.
    pub fn set(&mut self, setting: Setting, text: &str) -> Result<(), String> {
        match setting {
            Setting::Size => self.size = parse(text)?,
            Setting::Algorithm => self.algorithms = algorithms(text)?,
            Setting::Walls if normalized(text) == "auto" => self.walls = None,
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
            Setting::Ice
            | Setting::Arrows
            | Setting::Locks
            | Setting::Patrols
            | Setting::Chasers => {
                let amount = parse(text)?;
                self.mechanics.of_setting(setting).into_iter().for_each(|old| *old = amount);
            }
            Setting::ChaserSpeed => self.chaser_speed = parse(text)?,
            Setting::PlaceEnds => self.placement.ends = parse(text)?,
            Setting::PlaceKeys => self.placement.keys = parse(text)?,
            Setting::PlaceTraps => self.placement.traps = parse(text)?,
            Setting::PlaceEnemies => self.placement.enemies = parse(text)?,
            Setting::ClosedDoor => self.closed_door = parse(text)?,
            Setting::EnsureSolvable => self.ensure_solvable = switch(text)?,
            Setting::Tight => self.tight = switch(text)?,
            Setting::Template => {
                let template = template(text)?;
                self.size = template.draft.size;
                if template.draft.closed_door != ClosedDoor::default() {
                    self.closed_door = template.draft.closed_door;
                }
                self.template = Some(Arc::new(template));
            }
        }
        Ok(())
    }

    /// The value of `setting`, unless it has no bearing on the levels.
    pub fn get(&self, setting: Setting) -> Option<String> {
        let value = match setting {
            Setting::Size => self.size.to_string(),
            Setting::Algorithm => {
                Vec::from_iter(self.algorithms.iter().map(|it| it.name())).join(",")
            }
            Setting::Walls => self.walls.map_or("auto".into(), |walls| walls.to_string()),
            Setting::Braid => Amount::Share(self.braid).to_string(),
            Setting::Border => self.border.to_string(),
            Setting::Symmetry => self.symmetry.to_string(),
            Setting::Keys => self.keys.to_string(),
            Setting::Gates => self.gates.to_string(),
            Setting::Traps => self.traps.to_string(),
            Setting::Enemies => self.enemies.to_string(),
            Setting::Terrain => self.terrain.to_string(),
            Setting::TerrainCost => self.terrain_cost.to_string(),
            Setting::Ice
            | Setting::Arrows
            | Setting::Locks
            | Setting::Patrols
            | Setting::Chasers => self.mechanics.clone().of_setting(setting)?.to_string(),
            Setting::ChaserSpeed => self.chaser_speed.to_string(),
            Setting::PlaceEnds => self.placement.ends.to_string(),
            Setting::PlaceKeys => self.placement.keys.to_string(),
            Setting::PlaceTraps => self.placement.traps.to_string(),
            Setting::PlaceEnemies => self.placement.enemies.to_string(),
            Setting::ClosedDoor => self.closed_door.to_string(),
            Setting::EnsureSolvable => self.must_be_solvable().to_string(),
            // Version 1 of `config.toml` names this only where it is on.
            Setting::Tight => self.tight.then_some(true)?.to_string(),
            Setting::Template => self.template.as_ref()?.to_string(),
        };
        if self.uses(setting) { Some(value) } else { None }
    }

    /// Whether a stored recipe names `setting`. That of plain levels says nothing of mechanics.
    pub fn is_stored(&self, setting: Setting) -> bool {
        let is_of_mechanics = MechanicAmounts::<Amount>::SETTINGS.contains(&setting);
        !is_of_mechanics || !self.mechanics().is_empty()
    }

    /// The mechanics that a level may have.
    pub fn mechanics(&self) -> Mechanics {
        let amounts = self.mechanics.iter();
        amounts
            .filter(|(_, amount)| amount.on(self.size.squares()).high > 0)
            .map(|(it, _)| it)
            .collect()
    }

    pub fn uses(&self, setting: Setting) -> bool {
        if setting == Setting::ChaserSpeed {
            return self.mechanics().has(Mechanic::Chasers);
        }
        self.algorithms.iter().any(|algorithm| algorithm.uses(setting))
    }

    /// The braid, if it is unused and fixed. A level then draws no number for it, as it
    /// would for the range that a whole recipe inherits.
    pub fn unused_braid(&self) -> Option<Amount> {
        let is_fixed = self.braid.low == self.braid.high;
        (is_fixed && !self.uses(Setting::Braid)).then_some(Amount::Share(self.braid))
    }

    pub fn must_be_solvable(&self) -> bool {
        let has_gates = self.gates.on(self.size.squares()).high > 0;
        self.ensure_solvable || self.is_refined() || has_gates || !self.mechanics().is_empty()
    }

    /// Whether a plain level, once generated, is improved by a search.
    pub fn is_refined(&self) -> bool {
        (self.tight || self.placement.keys == PlaceKeys::Misleading) && self.mechanics().is_empty()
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
            _ => self.mechanics.of_setting(setting),
        }
    }
}

fn template(text: &str) -> Result<Template, String> {
    if !text.contains('?') {
        return Err("nothing is left to the generator; give the drawing itself, and mark its \
                    squares with `?`"
            .into());
    }
    parse(text)
}

fn parse<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: T::Err| error.to_string())
}

fn algorithms(text: &str) -> Result<Vec<Algorithm>, String> {
    let names = text.trim().trim_end_matches(',').split(',');
    names.map(|name| name.trim().parse()).collect()
}

pub(crate) fn switch(text: &str) -> Result<bool, String> {
    match normalized(text).as_str() {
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
