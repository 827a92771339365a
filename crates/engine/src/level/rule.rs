//! A level's rules, told to a player.

use super::model::Level;
use super::ruleset::{ChaserSpeed, KeysNeeded, Mechanic};
use super::tile::Tile;
use crate::words::counted;

/// One way in which a level departs from the plain game. Two levels have an equal rule exactly if a
/// player who knows it from one needs no telling on the other.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rule {
    /// The name of a mechanic, or `chaser-speed` or `keys-needed`.
    pub name: &'static str,
    /// A sentence or two for the player.
    pub text: String,
}

impl Level {
    /// The rules that it adds to the plain game.
    ///
    /// ```
    /// use keymaze_engine::level::Level;
    ///
    /// let level: Level = "mechanics: ice\nkeys-needed: 1\nKS~K.D".parse()?;
    /// let [ice, keys] = &level.rules()[..] else { panic!() };
    /// assert_eq!((ice.name, &*keys.text), ("ice", "The door opens with any 1 key."));
    /// assert!("S.KD".parse::<Level>()?.rules().is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rules(&self) -> Vec<Rule> {
        let mut rules = Vec::new();
        for mechanic in self.mechanics().iter() {
            rules.push(Rule { name: mechanic.name(), text: mechanic.rule().into() });
            if mechanic == Mechanic::Chasers {
                let steps = match self.draft.chaser_speed {
                    ChaserSpeed::One => "one step",
                    ChaserSpeed::Two => "two steps",
                };
                let text = format!("A chaser takes {steps} for each of your moves.");
                rules.push(Rule { name: "chaser-speed", text });
            }
        }
        if let KeysNeeded::Any(needed) = self.draft.keys_needed
            && usize::from(needed) < self.count(Tile::is_key)
        {
            let text = match needed {
                0 => "The door is open from the start. Keys only open gates.".into(),
                _ => format!("The door opens with any {}.", counted(needed, "key")),
            };
            rules.push(Rule { name: "keys-needed", text });
        }
        rules
    }
}
