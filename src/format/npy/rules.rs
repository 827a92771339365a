//! Each level's door rule and objective, which bear on its answer, as arrays beside the grids.

use std::io::{self, Write};
use std::path::Path;

use super::array::Array;
use super::files;
use crate::format::destination::Subfolder;
use crate::level::{ClosedDoor, Draft, Level};
use crate::solve::Objective;

/// A number for each level. The usual rule is 0.
#[derive(Default)]
pub(super) struct Rules {
    passable: Vec<u8>,
    objectives: Vec<u8>,
}

impl Rules {
    pub fn add(&mut self, level: &Level) {
        let objective = Objective::ALL.iter().position(|&goal| goal == level.objective());
        self.passable.push(u8::from(level.closed_door() == ClosedDoor::Passable));
        self.objectives.push(objective.unwrap_or(0) as u8);
    }

    /// Writes each array that has anything to say, or that `is_wanted` by its name.
    pub fn write(
        self,
        folder: &Subfolder,
        grids: Option<&Path>,
        is_wanted: impl Fn(&str) -> bool,
    ) -> io::Result<()> {
        let arrays =
            [(files::PASSABLE, "|b1", self.passable), (files::OBJECTIVES, "|u1", self.objectives)];
        for (name, kind, numbers) in arrays {
            let name = files::companion(grids, name);
            if is_wanted(&name) || numbers.iter().any(|&number| number > 0) {
                let mut array = Array::create(folder, &name, kind)?;
                array.write_all(&numbers)?;
                array.finish(&format!("({},)", numbers.len()))?;
            }
        }
        Ok(())
    }
}

/// Gives `draft` the rules that its numbers stand for.
pub(super) fn apply(
    draft: &mut Draft,
    passable: Option<i128>,
    objective: Option<i128>,
) -> Result<(), String> {
    fn choice<T: Copy>(all: &[T], number: Option<i128>, file: &str) -> Result<T, String> {
        let chosen = number.and_then(|number| all.get(usize::try_from(number).ok()?));
        chosen
            .copied()
            .ok_or_else(|| format!("its number in {file} is not 0 to {}; mend it", all.len() - 1))
    }
    draft.closed_door = choice(&ClosedDoor::ALL, passable, files::PASSABLE)?;
    draft.labels.set_objective(choice(&Objective::ALL, objective, files::OBJECTIVES)?);
    Ok(())
}
