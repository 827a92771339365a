//! The order of the keys, by Held and Karp's dynamic programme.
//!
//! A leg is flooded as if the keys on its way were not there. That loses nothing: a route that
//! crosses a key early is as long as the order that names that key first.

use super::Quest;
use super::ground::{Ground, Length, explore};
use super::quest::KeySet;
use crate::grid::set_bits;
use crate::level::Colours;

/// A row holds a length for each place to stand, in blocks that fill a vector.
const LANES: usize = 8;
type Block<L> = [L; LANES];

/// The least length still to go, from every key and with every set of keys held.
///
/// Places are numbered as a quest's keys are. The next number stands for the player's first square
/// where a leg begins, and for the door where it ends.
pub(super) struct Plan<L> {
    keys: usize,
    /// Blocks in a row.
    width: usize,
    /// Tables of a row for each goal: the lengths of the legs into it. One table for each set of
    /// shut gates that a player can come to.
    legs: Vec<Block<L>>,
    /// For each set of keys held, the gates still shut and the number of their table. Empty on a
    /// level without gates, where one table serves.
    stages: Vec<Option<Stage>>,
    /// A row for each set of keys held.
    to_go: Vec<Block<L>>,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Stage {
    pub shut: Colours,
    pub table: u8,
}

impl<L: Length> Plan<L> {
    /// `None` if the quest cannot be won.
    #[inline]
    pub fn new(ground: &mut impl Ground<Length = L>, quest: &Quest) -> Option<Self> {
        let keys = quest.keys().len();
        let (legs, stages, to_go) = Default::default();
        let mut plan = Self { keys, width: keys / LANES + 1, legs, stages, to_go };
        if keys == 0 {
            let length = ground.length(quest.shut(), quest.from(), quest.level.door(), &[])?;
            plan.legs.push([length; LANES]);
            plan.stages.push(Some(Stage { shut: quest.shut(), table: 0 }));
        } else if quest.shut() == Colours::NONE {
            plan.add_table(ground, Colours::NONE, quest.all_keys(), true)?;
        } else {
            plan.add_stages(ground, quest)?;
        }
        // With the width known to be 1, a row is a single vector operation.
        if plan.width == 1 {
            plan.fill(1)
        } else {
            plan.fill(plan.width)
        }
        Some(plan)
    }

    pub fn total(&self) -> u64 {
        self.to_go(0, self.keys).widen()
    }

    pub fn tables(&self) -> usize {
        self.legs.len() / (self.width * (self.keys + 1))
    }

    /// The gates that are shut while `held` is held, for a set that can be come by.
    #[inline]
    pub fn stage(&self, held: KeySet) -> Stage {
        self.stages.get(held as usize).copied().flatten().unwrap_or_default()
    }

    #[inline]
    pub fn leg(&self, held: KeySet, from: usize, goal: usize) -> L {
        let row = usize::from(self.stage(held).table) * (self.keys + 1) + goal;
        self.legs[row * self.width + from / LANES][from % LANES]
    }

    #[inline]
    pub fn missing(&self, held: KeySet) -> KeySet {
        !held & ((1 << self.keys) - 1)
    }

    /// The keys that a best route from here may go for next.
    #[inline]
    pub fn best_next(&self, held: KeySet, from: usize) -> KeySet {
        let best = self.to_go(held, from);
        let via = |key| self.leg(held, from, key).plus(self.to_go(held | 1 << key, key));
        set_bits(self.missing(held)).fold(0, |set, key| set | KeySet::from(via(key) == best) << key)
    }

    /// The length of always going for the nearest key, the first in reading order if several are.
    pub fn greedy_total(&self) -> u64 {
        let (mut held, mut from, mut total) = (0, self.keys, 0);
        let nearest = |held, from| {
            set_bits(self.missing(held)).map(|key| (self.leg(held, from, key), key)).min()
        };
        while let Some((length, key)) = nearest(held, from) {
            (held, from, total) = (held | 1 << key, key, total + length.widen());
        }
        total + self.leg(held, from, self.keys).widen()
    }

    #[inline]
    fn to_go(&self, held: KeySet, from: usize) -> L {
        self.to_go[held as usize * self.width + from / LANES][from % LANES]
    }

    #[inline]
    fn add_table(
        &mut self,
        ground: &mut impl Ground<Length = L>,
        shut: Colours,
        keys: KeySet,
        door: bool,
    ) -> Option<()> {
        let (first, width) = (self.legs.len(), self.width);
        self.legs.resize(first + width * (self.keys + 1), [L::INFINITE; LANES]);
        let table = self.legs[first..].as_flattened_mut();
        let record = |from, goal, length| table[goal * width * LANES + from] = length;
        ground.measure(shut, keys, door, record).then_some(())
    }

    /// Floods only for the sets of shut gates that some order of pickup leads to.
    fn add_stages(&mut self, ground: &mut impl Ground<Length = L>, quest: &Quest) -> Option<()> {
        explore(ground, quest).wins(quest).then_some(())?;
        let mut table_of = [None; Colours::ALL.0 as usize + 1];
        let mut pending = vec![quest.shut()];
        while let Some(shut) = pending.pop() {
            if table_of[usize::from(shut.0)].is_none() {
                table_of[usize::from(shut.0)] = Some(self.tables() as u8);
                let reach = ground.reach(shut);
                self.add_table(ground, shut, reach.keys, reach.door)?;
                pending.extend(
                    set_bits(reach.keys).map(|key| shut.within(quest.shut_after(1 << key))),
                );
            }
        }
        let stage = |shut: Colours| Some(Stage { shut, table: table_of[usize::from(shut.0)]? });
        self.stages = (0..=quest.all_keys()).map(|held| stage(quest.shut_after(held))).collect();
        Some(())
    }

    #[inline(always)]
    fn fill(&mut self, width: usize) {
        let (all, table_size) = ((1 << self.keys) - 1, width * (self.keys + 1));
        let mut to_go = vec![[L::INFINITE; LANES]; (all + 1) * width];
        for held in (0..=all).rev() {
            let Some(stage) = self.stages.get(held).copied().unwrap_or(Some(Stage::default()))
            else {
                continue;
            };
            let legs = &self.legs[usize::from(stage.table) * table_size..][..table_size];
            for block in 0..width {
                let to_door = legs[self.keys * width + block];
                let mut best = if held == all { to_door } else { [L::INFINITE; LANES] };
                for key in set_bits((all & !held) as KeySet) {
                    let rest = to_go[(held | 1 << key) * width + key / LANES][key % LANES];
                    let leg = legs[key * width + block];
                    best = std::array::from_fn(|from| best[from].min(leg[from].plus(rest)));
                }
                to_go[held * width + block] = best;
            }
        }
        self.to_go = to_go;
    }
}
