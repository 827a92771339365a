//! A summary for each value of one column.

use std::collections::HashMap;

use engine::expr::Value;

use super::distribution::MOST_VALUES;
use super::summary::{Field, Summary};

/// The groups share the room for different values, but each has at least this much.
const LEAST_ROOM: usize = 4_096;

pub struct Groups {
    by: usize,
    fields: Vec<Field>,
    /// With the value's place in the order of groups.
    groups: HashMap<String, (f64, Summary)>,
}

impl Groups {
    /// Groups by `fields[by]`.
    pub fn new(fields: &[Field], by: usize) -> Self {
        Self { by, fields: fields.to_vec(), groups: HashMap::new() }
    }

    /// Counts a row in its group, and tells how many groups there are.
    pub fn add(&mut self, row: &[Value]) -> usize {
        let field = &self.fields[self.by];
        let (label, order) = match &row[self.by] {
            Value::Empty => ("(empty)".to_owned(), f64::INFINITY),
            Value::Number(number) => (number.to_string(), *number),
            Value::Truth(truth) => (truth.to_string(), 0.0),
            Value::Text(text) => {
                (text.to_string(), field.choices.iter().take_while(|c| *c != text).count() as f64)
            }
        };
        let before = self.groups.len();
        self.groups.entry(label).or_insert_with(|| (order, Summary::new(&self.fields))).1.add(row);
        if self.groups.len() > before {
            let room = (MOST_VALUES / self.groups.len()).max(LEAST_ROOM);
            let all = self.groups.values_mut().flat_map(|(_, summary)| summary.distributions());
            all.for_each(|numbers| numbers.limit_to(room));
        }
        self.groups.len()
    }

    /// Each value with its summary, in the values' natural order.
    pub fn finish(self) -> Vec<(String, Summary)> {
        let mut groups: Vec<_> = self.groups.into_iter().collect();
        groups.sort_by(|(a, (x, _)), (b, (y, _))| x.total_cmp(y).then(a.cmp(b)));
        groups.into_iter().map(|(label, (_, summary))| (label, summary)).collect()
    }
}
