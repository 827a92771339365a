//! The flags that revise a pack.

use std::path::PathBuf;

use engine::expr::number;

use crate::cli::values;

const HEADING: &str = "Revising a pack";
/// More than any pack has.
const MOST_SLOTS: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct EditArgs {
    /// Revise this pack: accept the edits made to its levels.txt, and make those below
    #[arg(long, value_name = "DIR", help_heading = HEADING)]
    #[arg(conflicts_with_all = ["count", "by", "name", "output", "force", "as_given"])]
    pub update: Option<PathBuf>,
    /// Refill these slots, counted from 1, such as 3,7 or 10..12
    #[arg(long, value_name = "SLOTS", value_delimiter = ',', value_parser = slots, help_heading = HEADING)]
    pub replace: Vec<Slots>,
    /// Take these slots out; their levels are kept in avoided.txt
    #[arg(long, value_name = "SLOTS", value_delimiter = ',', value_parser = slots, help_heading = HEADING)]
    pub remove: Vec<Slots>,
    /// Move the level in slot FROM so that it ends up in slot TO
    #[arg(long = "move", value_name = "FROM:TO", value_delimiter = ',', value_parser = journey, help_heading = HEADING)]
    pub moves: Vec<(u64, u64)>,
    /// Put the levels of this file in, the first of them as this slot
    #[arg(long, value_name = "SLOT:FILE", value_parser = insertion, help_heading = HEADING)]
    pub insert: Vec<(u64, PathBuf)>,
    /// Add this many slots at the end; the curve goes on, unless you give --range or --targets
    #[arg(long, value_name = "N", value_parser = values::count, help_heading = HEADING)]
    pub extend: Option<u64>,
}

#[derive(Clone)]
pub struct Slots(pub std::ops::RangeInclusive<u64>);

impl EditArgs {
    /// The first flag given that means nothing without `--update`.
    pub fn first_given(&self) -> Option<&'static str> {
        let given = [
            ("--replace", !self.replace.is_empty()),
            ("--remove", !self.remove.is_empty()),
            ("--move", !self.moves.is_empty()),
            ("--insert", !self.insert.is_empty()),
            ("--extend", self.extend.is_some()),
        ];
        given.into_iter().find(|(_, is_given)| *is_given).map(|(flag, _)| flag)
    }
}

fn slots(text: &str) -> Result<Slots, &'static str> {
    let (first, last) = number::ends(text);
    match (number::whole(first), number::whole(last)) {
        (Some(first), Some(last)) if first <= last && last - first < MOST_SLOTS => {
            Ok(Slots(first..=last))
        }
        _ => Err("write slots such as 3,7 or 10..12"),
    }
}

fn journey(text: &str) -> Result<(u64, u64), &'static str> {
    let slots =
        text.split_once(':').and_then(|(from, to)| number::whole(from).zip(number::whole(to)));
    slots.ok_or("write two slots, such as 7:2")
}

fn insertion(text: &str) -> Result<(u64, PathBuf), &'static str> {
    let parts = text.split_once(':').filter(|(_, file)| !file.is_empty());
    parts
        .and_then(|(slot, file)| Some((number::whole(slot)?, file.into())))
        .ok_or("write a slot and a file, such as 4:boss.txt")
}
