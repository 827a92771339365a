//! A recipe worked out for its grid: every amount as the counts left to place, and known to fit.

use std::sync::OnceLock;

use super::canvas::Canvas;
use super::maze::Lattice;
use super::settings::{
    Algorithm, Amount, Bounds, MechanicAmounts, Placement, RecipeError, Setting, Settings, WHOLE,
    share_of,
};
use crate::level::{ChaserSpeed, ClosedDoor, Label, Level, Mechanic, Mechanics, Tile};
use crate::rng::Rng;
use crate::words::{counted, grouped, list};

/// Amounts here leave out what the canvas has drawn.
#[derive(Debug)]
pub(super) struct Plan {
    pub canvas: Canvas,
    pub lattice: Lattice,
    pub layouts: Vec<Layout>,
    pub braid: Bounds,
    pub keys: Bounds,
    pub gates: Bounds,
    pub traps: Bounds,
    pub enemies: Bounds,
    pub terrain: Bounds,
    pub terrain_cost: Bounds,
    /// Those that a level may have, and how many pieces of each.
    pub mechanics: Mechanics,
    pub mechanic_amounts: MechanicAmounts<Bounds>,
    pub chaser_speed: ChaserSpeed,
    pub placement: Placement,
    pub closed_door: ClosedDoor,
    pub solvable: bool,
    pub tight: bool,
    /// Whether a plain level, once generated, is improved by a search.
    pub is_refined: bool,
}

#[derive(Debug)]
pub(super) struct Layout {
    pub algorithm: Algorithm,
    /// Both ends are whole sets of images. Nothing, if the algorithm does not count its walls.
    pub walls: Bounds,
    /// The open passages that the braid range comes to in a maze, once a mutation has asked.
    pub passages: OnceLock<Bounds>,
}

/// What one level is to have.
#[derive(Debug, Clone, Copy)]
pub(super) struct Quota {
    pub algorithm: Algorithm,
    pub walls: usize,
    pub braid: usize,
    /// The gates' keys among them.
    pub keys: usize,
    pub gates: usize,
    pub traps: usize,
    pub enemies: usize,
    pub terrain: usize,
    pub mechanics: MechanicAmounts<usize>,
}

impl Plan {
    pub fn new(settings: &Settings, canvas: Canvas) -> Result<Self, RecipeError> {
        let to_place = |setting, amount: Amount| {
            let drawn = canvas.drawn.count(setting);
            amount.on(canvas.size.squares()).map(|count| count.saturating_sub(drawn))
        };
        let layout = |&algorithm| {
            let walls = walls(algorithm, settings, &canvas)?;
            Ok(Layout { algorithm, walls, passages: OnceLock::new() })
        };
        let mut plan = Self {
            lattice: Lattice::new(&canvas),
            layouts: settings.algorithms.iter().map(layout).collect::<Result<_, _>>()?,
            braid: settings.braid,
            keys: to_place(Setting::Keys, settings.keys),
            gates: to_place(Setting::Gates, settings.gates),
            traps: to_place(Setting::Traps, settings.traps),
            enemies: to_place(Setting::Enemies, settings.enemies),
            terrain: to_place(Setting::Terrain, settings.terrain),
            terrain_cost: settings.terrain_cost,
            mechanics: settings.mechanics(),
            mechanic_amounts: settings.mechanics.map(|amount| amount.on(canvas.size.squares())),
            chaser_speed: settings.chaser_speed,
            placement: settings.placement,
            closed_door: settings.closed_door,
            solvable: settings.must_be_solvable(),
            tight: settings.tight,
            is_refined: settings.is_refined(),
            canvas,
        };
        plan.check_keys()?;
        plan.check_mechanics()?;
        plan.gates.high = plan.gates.high.min(plan.keys.high);
        for layout in &plan.layouts {
            plan.check_room(&plan.fullest(layout))?;
        }
        Ok(plan)
    }

    /// Draws one level's algorithm and amounts.
    #[inline]
    pub fn quota(&self, rng: &mut Rng) -> Quota {
        let layout = &self.layouts[Bounds { low: 0, high: self.layouts.len() - 1 }.draw(rng)];
        let gates = self.gates.draw(rng);
        let sets = self.canvas.symmetry.copies().ilog2();
        Quota {
            algorithm: layout.algorithm,
            walls: layout.walls.map(|walls| walls >> sets).draw(rng) << sets,
            braid: self.braid.draw(rng),
            keys: self.keys.map(|keys| keys.max(gates)).draw(rng),
            gates,
            traps: self.traps.draw(rng),
            enemies: self.enemies.draw(rng),
            terrain: self.terrain.draw(rng),
            mechanics: self.mechanic_amounts.map(|amount| amount.draw(rng)),
        }
    }

    /// The quota with the most to fit into the least floor.
    pub fn fullest(&self, layout: &Layout) -> Quota {
        Quota {
            algorithm: layout.algorithm,
            walls: layout.walls.high,
            braid: self.braid.low,
            keys: self.keys.high,
            gates: self.gates.high,
            traps: self.traps.high,
            enemies: self.enemies.high,
            terrain: self.terrain.high,
            mechanics: self.mechanic_amounts.map(|amount| amount.high),
        }
    }

    /// The layout of the algorithm that made `level`, if this plan could have.
    pub fn layout_of(&self, level: &Level) -> Option<&Layout> {
        let label = level.labels().algorithm.as_ref().map(Label::as_str);
        let layout = self.layouts.iter().find(|layout| Some(layout.algorithm.name()) == label);
        layout.filter(|_| level.size() == self.canvas.size)
    }

    /// The pieces to place, gates aside, and how many of each.
    #[inline]
    pub fn pieces(&self, quota: &Quota) -> [(Tile, usize); 5] {
        let drawn = &self.canvas.drawn;
        [
            (Tile::Start, drawn.start.is_none().into()),
            (Tile::Door, drawn.door.is_none().into()),
            (Tile::Key, quota.keys),
            (Tile::Trap, quota.traps),
            (Tile::Enemy, quota.enemies),
        ]
    }

    /// The squares of floor that `quota` takes up.
    pub fn floor_needed(&self, quota: &Quota) -> usize {
        let pieces = self.pieces(quota).map(|(_, count)| count);
        let small_keys = quota.mechanics[Mechanic::Locks];
        let others = [quota.gates, quota.terrain, small_keys];
        pieces.into_iter().chain(others).chain(quota.mechanics.0).fold(0, usize::saturating_add)
    }

    /// Every candidate for a level with mechanics takes a search over all its states.
    fn check_mechanics(&self) -> Result<(), RecipeError> {
        const MOST_SQUARES: usize = 1_024;
        const MOST_PIECES: MechanicAmounts<usize> = MechanicAmounts([MOST_SQUARES, 64, 12, 16, 3]);
        let size = self.canvas.size;
        if !self.mechanics.is_empty() && size.squares() > MOST_SQUARES {
            let most = grouped(MOST_SQUARES as u64);
            let problem = format!(
                "{size} is past the limit of {most} squares for generating mechanics; make it smaller"
            );
            return Err(RecipeError::of(Setting::Size, problem));
        }
        let mut asked = self.mechanic_amounts.by_setting().zip(MOST_PIECES.0);
        match asked.find(|&((_, amount), most)| amount.high > most) {
            Some(((setting, Bounds { high, .. }), most)) => {
                let high = grouped(high as u64);
                let problem =
                    format!("{high} is past the limit; a recipe can ask for at most {most}");
                Err(RecipeError::of(setting, problem))
            }
            None => Ok(()),
        }
    }

    fn check_keys(&self) -> Result<(), RecipeError> {
        let drawn = &self.canvas.drawn;
        let keys = self.keys.high + drawn.keys.len();
        let colours = drawn.spare_colours().count();
        let (setting, problem) = if keys > Level::MAX_KEYS {
            (
                Setting::Keys,
                format!("{} is past the limit; a level holds at most 16", grouped(keys as u64)),
            )
        } else if self.gates.high > colours {
            let drawn = drawn.count(Setting::Gates);
            let asked = self.gates.high + drawn;
            let most = colours + drawn;
            (
                Setting::Gates,
                format!("{asked} is past the limit; there are colours for at most {most}"),
            )
        } else if self.gates.low > self.keys.high {
            let gates = counted(self.gates.low, "gate");
            let keys = self.gates.low + drawn.keys.len();
            (
                Setting::Gates,
                format!("every gate has a key of its own; for {gates}, set keys to {keys} or more"),
            )
        } else {
            return Ok(());
        };
        Err(RecipeError::of(setting, problem))
    }

    fn check_room(&self, quota: &Quota) -> Result<(), RecipeError> {
        let (canvas, algorithm) = (&self.canvas, quota.algorithm);
        let floor = if algorithm.is_maze() {
            self.lattice.least_floor(canvas).min(canvas.open_count)
        } else {
            canvas.open_count.saturating_sub(quota.walls)
        };
        let needed = self.floor_needed(quota);
        if needed <= floor {
            return Ok(());
        }
        let amounts = quota.amounts();
        let names: Vec<_> =
            amounts.iter().map(|(setting, count)| format!("{setting} ({count})")).collect();
        let fix = match &names[..] {
            [] => "use a larger size".to_owned(),
            [only] => format!("use a larger size, or lower {only}"),
            several => format!("use a larger size, or lower one of {}", list(several)),
        };
        let problem = format!(
            "a level needs up to {} of floor, its start and door included, and {algorithm} at {} is \
             sure of only {}; {fix}",
            counted(needed, "square"),
            canvas.size,
            grouped(floor as u64),
        );
        Err(RecipeError::of(amounts.first().map_or(Setting::Size, |most| most.0), problem))
    }
}

impl Quota {
    /// The amounts that take up squares, largest first.
    pub fn amounts(&self) -> Vec<(Setting, usize)> {
        let mut amounts = vec![
            (Setting::Walls, self.walls),
            (Setting::Keys, self.keys),
            (Setting::Gates, self.gates),
            (Setting::Traps, self.traps),
            (Setting::Enemies, self.enemies),
            (Setting::Terrain, self.terrain),
        ];
        amounts.extend(self.mechanics.by_setting());
        amounts.retain(|&(_, count)| count > 0);
        amounts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        amounts
    }
}

/// The walls that `algorithm` is to place.
fn walls(
    algorithm: Algorithm,
    settings: &Settings,
    canvas: &Canvas,
) -> Result<Bounds, RecipeError> {
    let usual_percent = match algorithm {
        Algorithm::Bars => 22,
        Algorithm::Scatter => 25,
        Algorithm::Caves => 40,
        Algorithm::Drunkard => 45,
        _ => return Ok(Bounds::exactly(0)),
    };
    let drawn = canvas.drawn.count(Setting::Walls);
    let copies = canvas.symmetry.copies();
    let walls = match settings.walls {
        Some(amount) => amount.on(canvas.size.squares()).map(|count| count.saturating_sub(drawn)),
        None => Bounds::exactly(share_of(canvas.open_count, usual_percent * WHOLE / 100)),
    };
    let low = walls.low.div_ceil(copies).saturating_mul(copies);
    let high = walls.high / copies * copies;
    if algorithm == Algorithm::Bars && (1..2 * copies).contains(&low) {
        // A bar is two walls long at least.
        return Ok(Bounds { low: 2 * copies, high: high.max(2 * copies) });
    }
    match settings.walls {
        _ if low <= high => Ok(Bounds { low, high }),
        Some(Amount::Count(_)) => {
            let fewer = high + drawn;
            let more = low.saturating_add(drawn);
            let problem =
                format!("this symmetry places them {copies} at a time; ask for {fewer} or {more}");
            Err(RecipeError::of(Setting::Walls, problem))
        }
        _ => Ok(Bounds::exactly(high)),
    }
}
