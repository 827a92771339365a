//! A seed's kept levels, one at a time: what a game needs of a run.

use super::settings::{normalized, switch};
use super::{Layer, Preset, Recipe, RecipeBuilder, RecipeError, Seed};
use crate::expr::{Condition, Rejections, number};
use crate::level::Level;
use crate::measure::{Effort, Measured, variables};
use crate::solve::Solver;
use crate::words::{counted, quoted};

/// Whether a run keeps a level. `rejections` keeps account of what the `condition` turns away.
#[inline]
pub fn is_kept(
    level: &Measured,
    include_unsolvable: bool,
    condition: &Condition,
    rejections: &mut Rejections,
) -> bool {
    (include_unsolvable || level.steps().is_some()) && condition.admits(level, rejections)
}

/// The levels that `keymaze generate --keep N` keeps, in order.
///
/// ```
/// use keymaze_engine::generate::Sequence;
///
/// let options = [("preset", "scatter"), ("seed", "2026-12-25"), ("where", "keys == 3")];
/// let mut levels = Sequence::new(&options)?;
/// let (first, second) = (levels.next_level()?, levels.next_level()?);
/// assert!(first.keys().len() == 3 && first.labels().index < second.labels().index);
/// # Ok::<(), keymaze_engine::generate::RecipeError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Sequence {
    recipe: Recipe,
    seed: u64,
    next_index: u64,
    condition: Condition,
    include_unsolvable: bool,
    /// The most candidates to try for one level.
    tries: u64,
}

impl Sequence {
    /// Takes names and values as the command's flags have them: a `seed`, and any of `preset`, the
    /// [settings of a recipe](Recipe::with), `where`, `include-unsolvable`, `first-index`, and
    /// `count`, which is the most candidates to try for one level.
    pub fn new(options: &[(&str, &str)]) -> Result<Self, RecipeError> {
        let mut layer = Layer::default();
        let mut condition = Condition::default();
        let (mut seed, mut tries, mut next_index, mut include_unsolvable) = (None, None, 0, false);
        for &(name, text) in options {
            let name = name.trim_start_matches("--");
            let about = |problem: &dyn ToString| {
                RecipeError::new(format!("{name}: {}", problem.to_string()))
            };
            match normalized(name).as_str() {
                "seed" => seed = Some(text.parse::<Seed>().map_err(|it| about(&it))?),
                "where" => {
                    condition = Condition::parse(text, &variables()).map_err(|it| about(&it))?;
                }
                "include-unsolvable" => {
                    include_unsolvable = switch(text).map_err(|it| about(&it))?
                }
                "first-index" => next_index = whole(text, 0).map_err(|it| about(&it))?,
                "count" => tries = Some(whole(text, 1).map_err(|it| about(&it))?),
                _ => layer.add(name, text, None)?,
            }
        }
        let no_seed = || RecipeError::new("there is no seed; give a number, a date or a word");
        let Seed(seed) = seed.ok_or_else(no_seed)?;
        let preset = layer.preset.unwrap_or(Preset::DEFAULT);
        let recipe = RecipeBuilder::from_preset(preset)?.push(&layer)?.finish()?;
        let tries = tries.unwrap_or_else(|| default_tries(&recipe, &condition));
        Ok(Self { recipe, seed, next_index, condition, include_unsolvable, tries })
    }

    /// The next level that is kept. If the tries run out, the error tells what became of the
    /// candidates, and another call goes on from there.
    pub fn next_level(&mut self) -> Result<Level, RecipeError> {
        let solver = Solver::new();
        let mut rejections = Rejections::default();
        let mut solvable = 0;
        for _ in 0..self.tries {
            let index = self.next_index;
            self.next_index += 1;
            let level = self.recipe.level_of_run(self.seed, index)?;
            let measured = Measured::new(&level, solver);
            let kept =
                is_kept(&measured, self.include_unsolvable, &self.condition, &mut rejections);
            solvable += u64::from(measured.steps().is_some());
            drop(measured);
            if kept {
                return Ok(level);
            }
        }
        let (cause, fix) = if solvable == 0 && !self.include_unsolvable {
            ("none is solvable".into(), "set ensure-solvable, or ask for fewer walls and hazards")
        } else {
            (self.condition.explain(&rejections).join(", and "), "loosen `where`, or raise count")
        };
        let tried = counted(self.tries, "candidate");
        Err(RecipeError::new(format!("no level was found among {tried}: {cause}; {fix}")))
    }
}

fn whole(text: &str, least: u64) -> Result<u64, String> {
    let most = i64::MAX as u64;
    let number = number::whole(text).filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("{} is not a whole number from {least} to {most}", quoted(text)))
}

/// A player is waiting, and a call cannot be cancelled. So a search gets seconds' worth of
/// candidates, where the command may take hours.
fn default_tries(recipe: &Recipe, condition: &Condition) -> u64 {
    /// Half a million levels of `classic`.
    const SQUARES: u64 = 500_000 * 20 * 15;
    /// A tiny level takes as long as one of this size.
    const LEAST_SQUARES: u64 = 100;
    const LEAST_TRIES: u64 = 10;
    let measuring = match condition.effort() {
        effort if effort >= Effort::Simulation as u8 => 200,
        effort if effort >= Effort::Search as u8 => 20,
        _ => 0,
    };
    let squares = (recipe.size().squares() as u64).max(LEAST_SQUARES);
    (SQUARES / (squares * (recipe.level_cost() + measuring))).max(LEAST_TRIES)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error(options: &[(&str, &str)]) -> String {
        Sequence::new(options).and_then(|mut levels| levels.next_level()).unwrap_err().to_string()
    }

    #[test]
    fn a_search_that_finds_nothing_says_why() {
        let walled = [("seed", "1"), ("preset", "scatter"), ("walls", "90%"), ("count", "20")];
        assert!(error(&walled).contains("among 20 candidates: none is solvable"));
        let picky = [("seed", "1"), ("preset", "caves"), ("where", "keys > 9"), ("count", "20")];
        assert!(error(&picky).contains("`keys > 9` rejected 20 of 20; it saw 1 to 5"));
    }

    #[test]
    fn a_bad_option_is_named() {
        assert!(error(&[]).starts_with("there is no seed"));
        for (name, value) in [("seed", "-1"), ("count", "0"), ("first-index", "x"), ("where", "(")]
        {
            assert!(error(&[("seed", "1"), (name, value)]).starts_with(&format!("{name}: ")));
        }
    }
}
