//! The order of the keys, by Held and Karp's dynamic programme.
//!
//! A leg is flooded as if the keys on its way were not there. That loses nothing: a route that
//! crosses a key early is as long as the order that names that key first.

use super::Problem;
use super::distances::{Distances, LANES, Legs, Length, explore};
use super::problem::KeySet;
use crate::grid::set_bits;
use crate::level::Colours;

/// The least length still to go, from every key and with every set of keys held.
///
/// Places are numbered as in [`Legs`].
pub(super) struct OrderTable<L> {
    keys: usize,
    /// Lengths in a row.
    width: usize,
    /// Tables of a row for each goal: the lengths of the legs into it. One table for each set of
    /// shut gates that a player can come to.
    legs: Vec<L>,
    /// For each set of keys held, the gates still shut and the number of their table. Empty on a
    /// level without gates, where one table serves.
    stages: Vec<Option<Stage>>,
    /// A row for each set of keys held.
    to_go: Vec<L>,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Stage {
    pub shut: Colours,
    pub table: u8,
}

impl<L: Length> OrderTable<L> {
    /// `None` if the problem cannot be won.
    #[inline]
    pub fn new(distances: &mut impl Distances<Length = L>, problem: &Problem) -> Option<Self> {
        let keys = problem.keys().len();
        let (legs, stages, to_go) = Default::default();
        let mut orders =
            Self { keys, width: (keys + 1).next_multiple_of(LANES), legs, stages, to_go };
        if keys == 0 {
            let length =
                distances.length(problem.shut(), problem.from(), problem.level.door(), &[])?;
            orders.legs = vec![length; LANES];
            orders.stages.push(Some(Stage { shut: problem.shut(), table: 0 }));
        } else if problem.shut() == Colours::NONE {
            orders.add_table(distances, Colours::NONE, problem.all_keys(), true)?;
        } else {
            orders.add_stages(distances, problem)?;
        }
        // The compiler unrolls the loops for each number of keys that is spelt out.
        let (only, staged) = (|_: &Self, _| Some(0), Self::table);
        match keys {
            3 if orders.stages.is_empty() => orders.fill::<LANES>(3, only),
            4 if orders.stages.is_empty() => orders.fill::<LANES>(4, only),
            5 if orders.stages.is_empty() => orders.fill::<LANES>(5, only),
            ..LANES => orders.fill::<LANES>(keys, staged),
            _ if keys < 2 * LANES => orders.fill::<{ 2 * LANES }>(keys, staged),
            _ => orders.fill::<{ 3 * LANES }>(keys, staged),
        }
        Some(orders)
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
        self.legs[row * self.width + from]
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
        self.to_go[held as usize * self.width + from]
    }

    #[inline]
    fn add_table(
        &mut self,
        distances: &mut impl Distances<Length = L>,
        shut: Colours,
        keys: KeySet,
        door: bool,
    ) -> Option<()> {
        let (first, width) = (self.legs.len(), self.width);
        self.legs.resize(first + width * (self.keys + 1), L::INFINITE);
        let legs = Legs { lengths: &mut self.legs[first..], width };
        if distances.measure(shut, keys, door, legs) { Some(()) } else { None }
    }

    /// Floods only for the sets of shut gates that some order of pickup leads to.
    fn add_stages(
        &mut self,
        distances: &mut impl Distances<Length = L>,
        problem: &Problem,
    ) -> Option<()> {
        if !explore(distances, problem).wins(problem) {
            return None;
        }
        let mut table_of = [None; Colours::ALL.0 as usize + 1];
        let mut pending = vec![problem.shut()];
        while let Some(shut) = pending.pop() {
            if table_of[usize::from(shut.0)].is_none() {
                table_of[usize::from(shut.0)] = Some(self.tables() as u8);
                let reach = distances.reach(shut);
                self.add_table(distances, shut, reach.keys, reach.door)?;
                pending.extend(
                    set_bits(reach.keys).map(|key| shut.within(problem.shut_after(1 << key))),
                );
            }
        }
        let stage = |shut: Colours| Some(Stage { shut, table: table_of[usize::from(shut.0)]? });
        self.stages =
            (0..=problem.all_keys()).map(|held| stage(problem.shut_after(held))).collect();
        Some(())
    }

    /// The number of the table in force while `held` is held, if that set can be come by.
    #[inline(always)]
    fn table(&self, held: usize) -> Option<usize> {
        self.stages.get(held).map_or(Some(0), |stage| stage.map(|stage| stage.table.into()))
    }

    /// With its width known when compiling, a row takes a few vector operations.
    #[inline(always)]
    fn fill<const WIDTH: usize>(
        &mut self,
        keys: usize,
        table: impl Fn(&Self, usize) -> Option<usize>,
    ) {
        let all = (1 << keys) - 1;
        let mut rows = vec![[L::INFINITE; WIDTH]; all + 1];
        let (to_go, (tables, _)) = (&mut rows[..=all], self.legs.as_chunks::<WIDTH>());
        macro_rules! fill_rows {
            ($eight:expr, $($low:literal)*) => {$(
                let held = $eight * 8 + $low;
                if let Some(table) = table(self, held).filter(|_| held <= all) {
                    to_go[held] = row(to_go, &tables[table * (keys + 1)..][..=keys], held);
                }
            )*};
        }
        // Eight sets at a time, so that which of the first three keys are held is known when compiling.
        for eight in (0..=all / 8).rev() {
            fill_rows!(eight, 7 6 5 3 4 2 1 0);
        }
        self.to_go = rows.into_flattened();
    }
}

/// An [`OrderTable`] of any width, for those who only read it.
pub(crate) trait KeyOrders {
    /// The length of a leg while `held` is held, if it has a way.
    fn leg_length(&self, held: KeySet, from: usize, goal: usize) -> Option<u64>;

    /// The least length still to go.
    fn least_to_go(&self, held: KeySet, from: usize) -> u64;

    /// Sets of keys that have the same number here open the same gates, and so have the same legs.
    fn stage_number(&self, held: KeySet) -> usize;
}

impl<L: Length> KeyOrders for OrderTable<L> {
    fn leg_length(&self, held: KeySet, from: usize, goal: usize) -> Option<u64> {
        let length = self.leg(held, from, goal);
        if length == L::INFINITE { None } else { Some(length.widen()) }
    }

    fn least_to_go(&self, held: KeySet, from: usize) -> u64 {
        self.to_go(held, from).widen()
    }

    fn stage_number(&self, held: KeySet) -> usize {
        self.stage(held).table.into()
    }
}

/// The least length to go from each place with `held`, given that for every larger set.
#[inline(always)]
fn row<L: Length, const WIDTH: usize>(
    to_go: &[[L; WIDTH]],
    legs: &[[L; WIDTH]],
    held: usize,
) -> [L; WIDTH] {
    let (keys, all) = (legs.len() - 1, to_go.len() - 1);
    let mut best = if held == all { legs[keys] } else { [L::INFINITE; WIDTH] };
    for key in (0..keys).rev() {
        if held >> key & 1 == 0 {
            let rest = to_go[(held | 1 << key) & all][key % WIDTH];
            // Across codegen units, `zip` is inlined too late for the outer loops to be unrolled.
            #[allow(clippy::needless_range_loop)]
            for place in 0..WIDTH {
                best[place] = legs[key][place].plus(rest).min(best[place]);
            }
        }
    }
    best
}
