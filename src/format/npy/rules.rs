//! Each level's door rule and objective, which bear on its answer, as arrays beside the grids.

use std::io::{self, Write};
use std::path::Path;

use engine::level::{ClosedDoor, Draft, Level};
use engine::solve::Objective;

use super::array::Array;
use super::files;
use crate::format::destination::Subfolder;

/// The name and the type of each array.
pub(super) const ARRAYS: [(&str, &str); 2] = [(files::PASSABLE, "|b1"), (files::OBJECTIVES, "|u1")];

/// What `level` has in each of the [`ARRAYS`].
pub(super) fn numbers(level: &Level) -> [u8; 2] {
    let objective = Objective::ALL.iter().position(|&goal| goal == level.objective());
    [u8::from(level.closed_door() == ClosedDoor::Passable), objective.unwrap_or(0) as u8]
}

/// A number for each level. The usual rule is 0.
#[derive(Default)]
pub(super) struct Rules {
    passable: Vec<u8>,
    objectives: Vec<u8>,
}

impl Rules {
    pub fn add(&mut self, level: &Level) {
        let [passable, objective] = numbers(level);
        self.passable.push(passable);
        self.objectives.push(objective);
    }

    /// Writes each array that has anything to say.
    pub fn write(self, folder: &Subfolder, grids: Option<&Path>) -> io::Result<()> {
        for ((name, kind), numbers) in ARRAYS.into_iter().zip([self.passable, self.objectives]) {
            let name = files::companion(grids, name);
            if numbers.iter().any(|&number| number > 0) {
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
