//! Things in a level that do nothing, or not what they seem to.

use std::collections::HashSet;

use engine::grid::Pos;
use engine::level::{ClosedDoor, Colour, KeysNeeded, Level, Mechanic, Tile};
use engine::measure::Measured;
use engine::solve::{Budget, Objective, Region, Solution, Solver, StateLimit};

use super::state_counts::StateCounts;
use super::what_if::work_to_solve;
use crate::words::{counted, short_list};

/// The most work to spend on trying gates one by one.
const GATE_BUDGET: u64 = 400_000_000;

/// The most states to search for the notes on a level with mechanics: a second or two.
const STATE_BUDGET: usize = 4 * StateLimit::STATES;

/// Something in a level that does nothing, or not what it seems to.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// These gates can never open.
    GateWithoutKey(Colour, Vec<Pos>),
    /// These gates could be walls without a step lost.
    GateAvoidable(Colour, Vec<Pos>),
    /// Nobody can get to this floor.
    UnreachableFloor(Vec<Pos>),
    /// Without this key and its gates, the level would take as many steps.
    KeyOnTheWay(Pos),
    /// The route that ignores costs is the cheapest anyway.
    IdleCosts,
    /// The other door rule gives another answer: that rule, and the steps under it.
    DoorRuleMatters(ClosedDoor, Option<u64>),
    /// With floor for these pieces, par would be the same and no smaller a share of states doomed.
    /// For exits, these are the doors that never win, which are all but one.
    IdleMechanic(Mechanic, Vec<Pos>),
}

impl Note {
    /// Its name in JSON.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::GateWithoutKey(..) => "gate_without_key",
            Self::GateAvoidable(..) => "gate_avoidable",
            Self::UnreachableFloor(_) => "unreachable_floor",
            Self::KeyOnTheWay(_) => "key_on_the_way",
            Self::IdleCosts => "idle_costs",
            Self::DoorRuleMatters(..) => "door_rule_matters",
            Self::IdleMechanic(..) => "idle_mechanic",
        }
    }

    /// The squares that it is about.
    pub fn squares(&self) -> &[Pos] {
        match self {
            Self::GateWithoutKey(_, at)
            | Self::GateAvoidable(_, at)
            | Self::UnreachableFloor(at)
            | Self::IdleMechanic(_, at) => at,
            Self::KeyOnTheWay(key) => std::slice::from_ref(key),
            Self::IdleCosts | Self::DoorRuleMatters(..) => &[],
        }
    }

    /// The note in words, with each position as `shown`.
    pub(super) fn describe(&self, shown: impl Fn(Pos) -> Pos) -> String {
        let at = short_list(self.squares().iter().map(|&pos| format!("({})", shown(pos))), 4);
        match self {
            Self::GateWithoutKey(colour, _) => {
                format!("there is no {colour} key, so the gate at {at} never opens")
            }
            Self::GateAvoidable(colour, _) => {
                format!("the {colour} gate at {at} can be walked around at no loss")
            }
            Self::UnreachableFloor(all) => {
                format!("nobody can reach {} of floor, at {at}", counted(all.len(), "square"))
            }
            Self::KeyOnTheWay(_) => format!("the key at {at} costs no detour"),
            Self::IdleCosts => {
                "costly ground changes no decision: the route that ignores it is the cheapest"
                    .into()
            }
            Self::DoorRuleMatters(rule, steps) => {
                let answer = steps.map_or("is unsolvable".into(), |steps| {
                    format!("takes {}", counted(steps, "step"))
                });
                format!("the door rule matters: with `closed-door: {rule}` the level {answer}")
            }
            Self::IdleMechanic(Mechanic::Exits, _) => {
                format!("`exits` changes nothing: only one door can win, and none at {at}")
            }
            Self::IdleMechanic(mechanic, _) => format!(
                "`{mechanic}` changes nothing: with floor at {at}, par is the same and \
                 `doomed` is no lower"
            ),
        }
    }
}

/// The notes on one level.
pub struct Notes<'a> {
    pub found: Vec<Note>,
    /// Whether some may be missing, because there were too many states to search.
    pub is_cut_short: bool,
    level: &'a Level,
    solver: Solver,
    budget: Budget,
}

impl<'a> Notes<'a> {
    /// `best` is the level's shortest route, if it has one.
    pub fn of(
        level: &'a Level,
        best: Option<&Solution>,
        region: Option<&Region>,
        solver: Solver,
    ) -> Self {
        let budget = Budget(STATE_BUDGET);
        let is_cut_short = region.is_none();
        let mut notes = Self { found: Vec::new(), is_cut_short, level, solver, budget };
        let steps = best.map(|best| best.figures.steps);
        notes.add_gates(best);
        // Floor that the player cannot reach may be there for a mover.
        if let Some(region) = region.filter(|_| !level.has_movers()) {
            let mut stranded = notes.squares_of(Tile::Floor);
            stranded.retain(|&pos| !region.contains(pos));
            if !stranded.is_empty() {
                notes.found.push(Note::UnreachableFloor(stranded));
            }
        }
        if let Some(steps) = steps {
            notes.add_keys_on_the_way(steps);
            if !level.costs().is_empty() && costs_are_idle(level, solver) == Some(true) {
                notes.found.push(Note::IdleCosts);
            }
        }
        notes.add_door_rule(steps);
        notes
    }

    /// For a solvable level with mechanics.
    pub fn add_idle_mechanics(&mut self, par: u64, counts: StateCounts) {
        let level = self.level;
        for mechanic in level.mechanics().iter() {
            let idle = match mechanic {
                Mechanic::Exits => spare_doors(level),
                _ => Some(level.squares_of(mechanic)).filter(|it| self.are_idle(it, par, counts)),
            };
            self.found.extend(idle.map(|pieces| Note::IdleMechanic(mechanic, pieces)));
        }
    }

    fn are_idle(&mut self, pieces: &[Pos], par: u64, counts: StateCounts) -> bool {
        let Some(without) = self.level.with_tiles(pieces, Tile::Floor) else { return false };
        let Ok(par_without) = self.solver.least_figure(&without, self.level.objective()) else {
            self.is_cut_short = true;
            return false;
        };
        if par_without != Some(par) {
            return false;
        }
        let counts_without = StateCounts::of(&Measured::new(&without, self.solver));
        self.is_cut_short |= counts_without.is_none();
        counts_without.is_some_and(|without| without.doomed >= counts.doomed)
    }

    fn squares_of(&self, tile: Tile) -> Vec<Pos> {
        self.level.as_draft().squares(|other| other == tile).collect()
    }

    /// The fewest steps of a changed level.
    fn steps(&mut self, changed: &Level) -> Result<Option<u64>, StateLimit> {
        if self.level.is_plain() {
            return Ok(self.solver.steps(changed));
        }
        self.budget.steps(changed).inspect_err(|_| self.is_cut_short = true)
    }

    fn add_gates(&mut self, best: Option<&Solution>) {
        let level = self.level;
        for colour in level.gate_colours().iter() {
            let gates = self.squares_of(colour.gate());
            if !level.keys().iter().any(|&key| level.tile(key) == colour.key()) {
                self.found.push(Note::GateWithoutKey(colour, gates));
            } else if let Some(best) = best {
                let avoidable = self.avoidable(best, gates);
                if !avoidable.is_empty() {
                    self.found.push(Note::GateAvoidable(colour, avoidable));
                }
            }
        }
    }

    /// The `gates` that could be walls without a step lost. Gate squares side by side count as one.
    fn avoidable(&mut self, best: &Solution, gates: Vec<Pos>) -> Vec<Pos> {
        let level = self.level;
        let walked: HashSet<_> = level.replay(&best.route).squares.into_iter().collect();
        let mut ungrouped: HashSet<_> = gates.iter().copied().collect();
        let colours = level.gate_colours().iter().count() as u64;
        let mut tries = GATE_BUDGET / work_to_solve(level) / colours;
        let mut avoidable = Vec::new();
        for first in gates {
            let (mut gate, mut grown) = (Vec::from_iter(ungrouped.take(&first)), 0);
            while let Some(&pos) = gate.get(grown) {
                gate.extend(level.size().neighbours(pos).filter_map(|next| ungrouped.take(&next)));
                grown += 1;
            }
            let mut walling_is_free = || {
                tries = tries.checked_sub(1)?;
                let walled = level.with_tiles(&gate, Tile::Wall)?;
                Some(self.steps(&walled).ok()?? <= best.figures.steps)
            };
            if !gate.iter().any(|pos| walked.contains(pos)) || walling_is_free() == Some(true) {
                avoidable.extend(gate);
            }
        }
        avoidable
    }

    fn add_keys_on_the_way(&mut self, steps: u64) {
        let level = self.level;
        // Another key may stand in for this one, and floor in its place would end a slide.
        let has_spare_keys = level.keys_needed() < level.as_draft().squares(Tile::is_key).count();
        if has_spare_keys || level.mechanics().has(Mechanic::Ice) {
            return;
        }
        for &key in level.keys() {
            let gates = level.tile(key).key_colour().map(|colour| self.squares_of(colour.gate()));
            let mut draft = level.to_draft();
            draft.keys_needed = KeysNeeded::All;
            for pos in gates.into_iter().flatten().chain([key]) {
                draft.tiles_mut()[level.size().index(pos)] = Tile::Floor;
            }
            if draft.build().is_ok_and(|without| self.steps(&without) == Ok(Some(steps))) {
                self.found.push(Note::KeyOnTheWay(key));
            }
        }
    }

    fn add_door_rule(&mut self, steps: Option<u64>) {
        let other = match self.level.closed_door() {
            ClosedDoor::Blocks => ClosedDoor::Passable,
            _ => ClosedDoor::Blocks,
        };
        if let Ok(other_steps) = self.steps(&self.level.clone().with_closed_door(other))
            && other_steps != steps
        {
            self.found.push(Note::DoorRuleMatters(other, other_steps));
        }
    }
}

/// The doors that never win, if only one can. The level's states must be within the limit.
fn spare_doors(level: &Level) -> Option<Vec<Pos>> {
    let mut pending = vec![level.player()];
    let mut seen = HashSet::from([level.player()]);
    let mut winning = None;
    while let Some(player) = pending.pop() {
        for next in level.moves().iter().filter_map(|&action| level.step(player, action).ok()) {
            if !level.is_won(next) {
                pending.extend(seen.insert(next).then_some(next));
            } else if *winning.get_or_insert(next.pos()) != next.pos() {
                return None;
            }
        }
    }
    Some(level.doors().iter().copied().filter(|&door| Some(door) != winning).collect())
}

fn costs_are_idle(level: &Level, solver: Solver) -> Option<bool> {
    let mut flat = level.to_draft();
    flat.set_costs([]);
    let ignoring_costs = solver.solve(&flat.build().ok()?, Objective::Shortest).ok()?;
    let cheapest = solver.solve(level, Objective::Cheapest).ok()?;
    Some(level.replay(&ignoring_costs.route).figures.cost == cheapest.figures.cost)
}
