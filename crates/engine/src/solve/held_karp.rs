//! The order of the keys, by Held and Karp's dynamic programming.
//!
//! A leg is flooded as if the keys on its way were not there. That loses nothing: a route that
//! crosses a key early is as long as the order that names that key first.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::Problem;
use super::distances::{Distances, LANES, Legs, Length};
use super::problem::KeySet;
use super::pruned_orders::PrunedOrders;
use crate::buffer::{Buffer, buffered};
use crate::grid::{Kernel, Pos, set_bits};
use crate::level::{Colours, Level};

/// The least length still to go, from every key and with every set of keys held.
///
/// Places are numbered as in [`Legs`].
pub(super) struct OrderTable<L: Length> {
    keys: usize,
    /// Lengths in a row.
    width: usize,
    /// Tables of a row for each goal: the lengths of the legs into it. One table for each set of
    /// shut gates that a player can come to.
    legs: Buffer<L>,
    /// For each set of keys, the gates still shut and the number of their table, unless it plainly
    /// cannot be come by. Empty on a level without gates, where one table serves.
    stages: Buffer<Option<Stage>>,
    /// A row for each set of keys held, unless the orders were `pruned`, or are left to a `narrow` copy.
    to_go: Buffer<L>,
    pruned: Option<Box<PrunedOrders>>,
    narrow: Option<Box<OrderTable<i16>>>,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Stage {
    pub shut: Colours,
    pub table: u8,
}

buffered!(Option<Stage>);

/// Which orders a table must be able to answer for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Orders {
    Best,
    All,
}

impl<L: Length> OrderTable<L> {
    /// Whether a vector holds too few lengths to be of use.
    const IS_WIDE: bool = size_of::<L>() > size_of::<i16>();

    /// `None` if the problem cannot be won.
    #[inline]
    pub fn new(
        distances: &mut impl Distances<Length = L>,
        problem: &Problem,
        wanted: Orders,
    ) -> Option<Self> {
        let keys = problem.keys().len();
        let mut orders = Self {
            keys,
            width: (keys + 1).next_multiple_of(LANES),
            legs: Buffer::new(),
            stages: Buffer::default(),
            to_go: Buffer::default(),
            pruned: None,
            narrow: None,
        };
        if keys == 0 {
            let length =
                distances.length(problem.shut(), problem.from(), problem.level.door(), &[])?;
            orders.legs.resize(LANES, length);
            orders.stages = Buffer::filled(Some(Stage { shut: problem.shut(), table: 0 }), 1);
        } else if problem.shut() == Colours::NONE {
            orders.add_table(distances, Colours::NONE, problem.all_keys(), true)?;
        } else {
            orders.add_stages(distances, problem)?;
        }
        orders.solve(wanted);
        Some(orders)
    }

    /// Of all orders, from `legs` that are known. It knows nothing of gates, and so cannot serve a tour.
    pub fn of_tables(keys: usize, legs: Buffer<L>, stages: Buffer<Option<Stage>>) -> Self {
        let (width, to_go) = ((keys + 1).next_multiple_of(LANES), Buffer::default());
        let mut orders = Self { keys, width, legs, stages, to_go, pruned: None, narrow: None };
        orders.solve(Orders::All);
        orders
    }

    pub fn total(&self) -> u64 {
        match &self.pruned {
            Some(pruned) => pruned.total(),
            None => self.to_go(0, self.keys).widen(),
        }
    }

    /// A number below [`states`](Self::states) for a state that is on a best route.
    pub fn state_number(&self, held: KeySet, from: usize) -> usize {
        match &self.pruned {
            Some(pruned) => pruned.state_number(held, from),
            None => held as usize * (self.keys + 1) + from,
        }
    }

    pub fn states(&self) -> usize {
        self.pruned.as_ref().map_or((self.keys + 1) << self.keys, |pruned| pruned.states())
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

    /// The keys that a best route, which passes through this state, may go for next.
    #[inline]
    pub fn best_next(&self, held: KeySet, from: usize) -> KeySet {
        if let Some(pruned) = &self.pruned {
            return pruned.best_next(held, from);
        }
        let best = self.to_go(held, from);
        let via = |key| self.leg(held, from, key).plus(self.to_go(held | 1 << key, key));
        // Every key is tried, since the CPU could not foresee where a loop over the missing ones ends.
        let ties = (0..self.keys).rfold(0, |set, key| set << 1 | KeySet::from(via(key) == best));
        ties & !held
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

    /// For a table of [all](Orders::All) orders.
    #[inline]
    pub fn to_go(&self, held: KeySet, from: usize) -> L {
        match &self.narrow {
            Some(narrow) if Self::IS_WIDE => L::of_narrow(narrow.to_go(held, from)),
            _ => self.to_go[held as usize * self.width + from],
        }
    }

    #[inline]
    fn add_table(
        &mut self,
        distances: &mut impl Distances<Length = L>,
        shut: Colours,
        keys: KeySet,
        door: bool,
    ) -> Option<()> {
        let first = self.legs.len();
        let width = self.width;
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
        let colour = |&key: &Pos| Colours::of_key(problem.level.tile(key));
        let colours: ArrayVec<_, { Level::MAX_KEYS }> = problem.keys().iter().map(colour).collect();
        let mut is_found = [false; Colours::SETS];
        let mut found = ArrayVec::<_, { Colours::SETS }>::new();
        is_found[usize::from(problem.shut().0)] = true;
        found.push((problem.shut(), distances.stops_in_reach(problem.shut())));
        let mut next = 0;
        while let Some(&(earlier, reach)) = found.get(next) {
            next += 1;
            for shut in set_bits(reach.keys).map(|key| earlier.without(colours[key])) {
                if !std::mem::replace(&mut is_found[usize::from(shut.0)], true) {
                    found.push((shut, distances.stops_in_reach(shut)));
                }
            }
        }
        if !found.iter().any(|(_, reach)| reach.wins(problem)) {
            return None;
        }
        for &(shut, reach) in &found {
            self.add_table(distances, shut, reach.keys, reach.door)?;
        }
        let mut shut_while = Buffer::filled(problem.shut(), 1 << self.keys);
        for (key, &colour) in colours.iter().enumerate() {
            let (without, with) = shut_while.split_at_mut(1 << key);
            for (with, without) in with.iter_mut().zip(without) {
                *with = without.without(colour);
            }
        }
        let mut by_gates = [(None, 0); Colours::SETS];
        for (table, &(shut, reach)) in (0..).zip(&found) {
            by_gates[usize::from(shut.0)] = (Some(Stage { shut, table }), reach.keys);
        }
        self.stages = Buffer::filled(None, shut_while.len());
        for (held, (stage, shut)) in (0..).zip(self.stages.iter_mut().zip(&shut_while)) {
            let (known, in_reach) = by_gates[usize::from(shut.0) % Colours::SETS];
            *stage = select_unpredictable(held & !in_reach == 0, known, None);
        }
        Some(())
    }

    #[inline(never)]
    fn solve(&mut self, wanted: Orders) {
        let keys = self.keys;
        let has_one_table = self.stages.is_empty();
        if wanted == Orders::Best && keys >= PrunedOrders::FEWEST_KEYS && has_one_table {
            self.pruned = PrunedOrders::new(keys, &|from, goal| self.leg(0, from, goal).widen());
            if self.pruned.is_some() {
                return;
            }
        }
        if Self::IS_WIDE
            && keys >= LANES
            && let Some(narrow) = self.narrowed()
        {
            self.narrow = Some(Box::new(narrow));
            return;
        }
        self.to_go = Buffer::filled(L::INFINITE, self.width << keys);
        // The compiler unrolls the loops for each number of keys that is spelt out.
        let (only, staged) = (|_: &Self, _| Some(0), Self::table);
        match keys {
            _ if Self::IS_WIDE => self.fill_one_by_one(),
            3 if has_one_table => self.fill::<LANES>(3, only),
            4 if has_one_table => self.fill::<LANES>(4, only),
            5 if has_one_table => self.fill::<LANES>(5, only),
            5 => self.fill::<LANES>(5, staged),
            6 => self.fill::<LANES>(6, staged),
            ..LANES => self.fill::<LANES>(keys, staged),
            _ => Kernel::best().enabled(
                #[inline(always)]
                || match keys < 2 * LANES {
                    true => self.fill_long_rows::<{ 2 * LANES }>(),
                    false => self.fill_long_rows::<{ 3 * LANES }>(),
                },
            ),
        }
    }

    /// A solved copy, if no order's length needs more than 16 bits.
    fn narrowed(&self) -> Option<OrderTable<i16>> {
        let longest = (i16::INFINITE.widen() - 1) / (self.keys as u64 + 1);
        let narrow = |&leg: &L| match finite(leg) {
            Some(length) => (length <= longest).then_some(length as i16),
            None => Some(i16::INFINITE),
        };
        let legs = self.legs.iter().map(narrow).collect::<Option<_>>()?;
        Some(OrderTable::of_tables(self.keys, legs, self.stages.clone()))
    }

    /// For lengths that are too wide for a vector to compare.
    fn fill_one_by_one(&mut self) {
        let (keys, width) = (self.keys, self.width);
        for held in (0..1 << keys).rev() {
            let Some(table) = self.table(held) else { continue };
            let missing = self.missing(held as KeySet);
            let first = table * (keys + 1);
            let legs_into = |goal: usize| &self.legs[(first + goal) * width..][..=keys];
            let (best, later) = self.to_go[held * width..].split_at_mut(width);
            if missing == 0 {
                best[..=keys].copy_from_slice(legs_into(keys));
            }
            for key in set_bits(missing) {
                let rest = later[((1 << key) - 1) * width + key];
                for (best, leg) in best.iter_mut().zip(legs_into(key)) {
                    *best = leg.plus(rest).min(*best);
                }
            }
        }
    }

    /// The number of the table in force while `held` is held, if that set can be come by.
    #[inline(always)]
    fn table(&self, held: usize) -> Option<usize> {
        self.stages.get(held).map_or(Some(0), |stage| stage.map(|stage| stage.table.into()))
    }

    /// For many keys, where it pays to look only at those that are missing.
    #[inline(always)]
    fn fill_long_rows<const WIDTH: usize>(&mut self) {
        let (keys, all) = (self.keys, (1 << self.keys) - 1);
        let mut rows = std::mem::take(&mut self.to_go);
        let to_go = &mut rows.as_chunks_mut::<WIDTH>().0[..=all];
        let (tables, _) = self.legs.as_chunks::<WIDTH>();
        for held in (0..=all).rev() {
            let Some(table) = self.table(held) else { continue };
            let legs = &tables[table * (keys + 1)..][..=keys];
            let mut best = if held == all { legs[keys] } else { [L::INFINITE; WIDTH] };
            for key in set_bits((all ^ held) as KeySet) {
                L::shorten(&mut best, &legs[key], to_go[held | 1 << key][key]);
            }
            to_go[held] = best;
        }
        self.to_go = rows;
    }

    /// With its width known when compiling, a row takes a few vector operations.
    #[inline(always)]
    fn fill<const WIDTH: usize>(
        &mut self,
        keys: usize,
        table: impl Fn(&Self, usize) -> Option<usize>,
    ) {
        let all = (1 << keys) - 1;
        let mut rows = std::mem::take(&mut self.to_go);
        let to_go = &mut rows.as_chunks_mut::<WIDTH>().0[..=all];
        let (tables, _) = self.legs.as_chunks::<WIDTH>();
        macro_rules! fill_rows {
            ($eight:expr, $($low:literal)*) => {$(
                let held = $eight * 8 + $low;
                if let Some(table) = table(self, held).filter(|_| held <= all) {
                    to_go[held] = row(to_go, &tables[table * (keys + 1)..][..=keys], held);
                }
            )*};
        }
        // Eight sets at a time, so that which of the first three keys are held is known when
        // compiling.
        for eight in (0..=all / 8).rev() {
            fill_rows!(eight, 7 6 5 3 4 2 1 0);
        }
        self.to_go = rows;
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
            L::shorten(&mut best, &legs[key], to_go[(held | 1 << key) & all][key % WIDTH]);
        }
    }
    best
}

/// The steps of every leg, and the fewest still to go from every state.
pub(crate) struct KeyOrders(Table);

enum Table {
    Narrow(OrderTable<i16>),
    Wide(OrderTable<u64>),
}

/// Evaluates `$work` with `$table` bound to the table, whatever its width.
macro_rules! with_table {
    ($orders:expr, $table:ident => $work:expr) => {
        match &$orders.0 {
            Table::Narrow($table) => $work,
            Table::Wide($table) => $work,
        }
    };
}

impl KeyOrders {
    /// The length of a leg while `held` is held, if it has a path.
    #[inline]
    pub fn leg_length(&self, held: KeySet, from: usize, goal: usize) -> Option<u64> {
        with_table!(self, table => finite(table.leg(held, from, goal)))
    }

    /// The keys that a best route, which passes through this state, may go for next.
    #[inline]
    pub fn best_next(&self, held: KeySet, from: usize) -> KeySet {
        with_table!(self, table => table.best_next(held, from))
    }

    /// Whether it answers for `held`, as it does for every set that can be come by.
    #[inline]
    pub fn covers(&self, held: KeySet) -> bool {
        with_table!(self, table => table.table(held as usize).is_some())
    }

    /// The least length still to go.
    #[inline]
    pub fn least_to_go(&self, held: KeySet, from: usize) -> u64 {
        with_table!(self, table => table.to_go(held, from).widen())
    }

    /// Sets of keys that have the same number here open the same gates, and so have the same legs.
    #[inline]
    pub fn stage_number(&self, held: KeySet) -> usize {
        with_table!(self, table => table.stage(held).table.into())
    }

    /// How many such numbers there are.
    pub fn stages(&self) -> usize {
        with_table!(self, table => table.tables())
    }
}

fn finite<L: Length>(length: L) -> Option<u64> {
    if length == L::INFINITE { None } else { Some(length.widen()) }
}

impl From<OrderTable<i16>> for KeyOrders {
    fn from(table: OrderTable<i16>) -> Self {
        Self(Table::Narrow(table))
    }
}

impl From<OrderTable<u64>> for KeyOrders {
    fn from(table: OrderTable<u64>) -> Self {
        Self(Table::Wide(table))
    }
}
