//! A table of all the orders of the keys, for those who only read it.

use super::distances::Length;
use super::held_karp::OrderTable;
use super::problem::KeySet;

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
    /// The length of a leg while `held` is held, if it has a way.
    #[inline]
    pub fn leg_length(&self, held: KeySet, from: usize, goal: usize) -> Option<u64> {
        with_table!(self, table => finite(table.leg(held, from, goal)))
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
