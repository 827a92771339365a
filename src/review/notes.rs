//! Things in a level that do nothing, or not what they seem to.

use std::collections::HashSet;

use engine::grid::Pos;
use engine::level::{ClosedDoor, Colour, Level, Tile};
use engine::solve::{Objective, Region, Solution, Solver};

use super::what_if::work_to_solve;
use crate::words::{counted, short_list};

/// The most work to spend on trying gates one by one.
const GATE_BUDGET: u64 = 400_000_000;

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
        }
    }

    /// The squares that it is about.
    pub fn squares(&self) -> &[Pos] {
        match self {
            Self::GateWithoutKey(_, at)
            | Self::GateAvoidable(_, at)
            | Self::UnreachableFloor(at) => at,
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
        }
    }
}

/// `best` is the level's shortest route, if it has one.
pub fn notes(level: &Level, solver: Solver, best: Option<&Solution>, region: &Region) -> Vec<Note> {
    let squares_of =
        |tile| level.size().positions().filter(|&pos| level.tile(pos) == tile).collect::<Vec<_>>();
    let steps = best.map(|best| best.figures.steps);
    let mut notes = Vec::new();

    for colour in level.gate_colours().iter() {
        let gates = squares_of(colour.gate());
        if !level.keys().iter().any(|&key| level.tile(key) == colour.key()) {
            notes.push(Note::GateWithoutKey(colour, gates));
        } else if let Some(best) = best {
            let avoidable = avoidable(level, solver, best, gates);
            if !avoidable.is_empty() {
                notes.push(Note::GateAvoidable(colour, avoidable));
            }
        }
    }

    let stranded: Vec<_> =
        squares_of(Tile::Floor).into_iter().filter(|&pos| !region.contains(pos)).collect();
    if !stranded.is_empty() {
        notes.push(Note::UnreachableFloor(stranded));
    }

    let keys = if best.is_some() { level.keys() } else { &[] };
    for &key in keys {
        let mut needless =
            level.tile(key).key_colour().map_or(Vec::new(), |c| squares_of(c.gate()));
        needless.push(key);
        let without =
            level.with_tiles(&needless, Tile::Floor).and_then(|level| solver.steps(&level));
        if without == steps {
            notes.push(Note::KeyOnTheWay(key));
        }
    }

    if !level.costs().is_empty() && costs_are_idle(level, solver) == Some(true) {
        notes.push(Note::IdleCosts);
    }

    let other = match level.closed_door() {
        ClosedDoor::Blocks => ClosedDoor::Passable,
        _ => ClosedDoor::Blocks,
    };
    let other_steps = solver.steps(&level.clone().with_closed_door(other));
    if other_steps != steps {
        notes.push(Note::DoorRuleMatters(other, other_steps));
    }
    notes
}

/// The `gates` that could be walls without a step lost. Gate squares side by side count as one gate.
fn avoidable(level: &Level, solver: Solver, best: &Solution, gates: Vec<Pos>) -> Vec<Pos> {
    let walked: HashSet<_> = level.replay(&best.route).squares.into_iter().collect();
    let mut ungrouped: HashSet<_> = gates.iter().copied().collect();
    let mut tries = GATE_BUDGET / work_to_solve(level) / level.gate_colours().iter().count() as u64;
    let mut avoidable = Vec::new();
    for first in gates {
        let (mut gate, mut grown) = (Vec::from_iter(ungrouped.take(&first)), 0);
        while let Some(&pos) = gate.get(grown) {
            gate.extend(level.size().neighbours(pos).filter_map(|next| ungrouped.take(&next)));
            grown += 1;
        }
        let mut walling_is_free = || {
            tries = tries.checked_sub(1)?;
            Some(solver.steps(&level.with_tiles(&gate, Tile::Wall)?)? == best.figures.steps)
        };
        if !gate.iter().any(|pos| walked.contains(pos)) || walling_is_free() == Some(true) {
            avoidable.extend(gate);
        }
    }
    avoidable
}

fn costs_are_idle(level: &Level, solver: Solver) -> Option<bool> {
    let mut flat = level.to_draft();
    flat.set_costs([]);
    let ignoring_costs = solver.solve(&flat.build().ok()?, Objective::Shortest).ok()?;
    let cheapest = solver.solve(level, Objective::Cheapest).ok()?;
    Some(level.replay(&ignoring_costs.route).figures.cost == cheapest.figures.cost)
}
