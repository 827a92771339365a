//! Things in a map that are called as a mechanic's pieces are. A game's own `Ice` may be mere
//! scenery, so they count only once the mechanic is declared, and until then are reported.

use engine::level::{Mechanic, Mechanics};

use crate::format::declaring::FieldForm;
use crate::format::{Hint, Legend, Message, say};
use crate::words::{list, quoted};

/// The first word that was passed over for each mechanic.
#[derive(Default)]
pub(crate) struct Undeclared(Vec<(Mechanic, String)>);

impl Undeclared {
    pub fn add(&mut self, mechanic: Mechanic, word: &str) {
        if self.0.iter().all(|&(known, _)| known != mechanic) {
            self.0.push((mechanic, word.to_owned()));
        }
    }

    pub fn add_all(&mut self, other: &Self) {
        for (mechanic, word) in &other.0 {
            self.add(*mechanic, word);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The warning, if there is anything to say.
    pub fn warning(&self, legend: &Legend) -> Option<Message> {
        let entries = Vec::from_iter(self.0.iter().map(|(_, word)| format!("{word}=floor")));
        let otherwise = Hint::legend(entries.join(","));
        Some(self.offer(legend)? + "; for plain floor, pass " + otherwise)
    }

    /// The `error` about things of no known meaning, with the declaration that would explain some.
    pub fn added_to(&self, error: Message, legend: &Legend) -> Message {
        match self.offer(legend) {
            Some(offer) => error + "; also, " + offer,
            None => error,
        }
    }

    fn offer(&self, legend: &Legend) -> Option<Message> {
        if self.is_empty() {
            return None;
        }
        let needed = Mechanics::from_iter(self.0.iter().map(|&(mechanic, _)| mechanic));
        let words = list(self.0.iter().map(|(_, word)| quoted(word)));
        let what = format!("no mechanic is declared for {words}; for keymaze's rules, ");
        Some(say(what) + FieldForm::Any.offer(legend.mechanics().union(needed)))
    }
}
