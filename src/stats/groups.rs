//! A summary for each combination of the values of some columns.

use std::collections::HashMap;

use engine::expr::Value;
use serde_json::json;

use super::distribution::MOST_VALUES;
use super::summary::{Field, Summary};
use crate::job::QueryError;

/// The groups share the room for different values, but each has at least this much.
const LEAST_ROOM: usize = 4_096;

/// A table's rows in groups.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Groups {
    /// The columns that were grouped by.
    pub by: Vec<String>,
    /// Each group's value in each of those, and its summary. They are in the values' natural order.
    pub summaries: Vec<(Vec<String>, Summary)>,
}

impl Groups {
    /// The summaries as JSON, with a level of objects for each column.
    pub(super) fn nested(&self) -> serde_json::Value {
        let mut root = json!({});
        for (values, summary) in &self.summaries {
            *values.iter().fold(&mut root, |object, value| &mut object[value]) = json!(summary);
        }
        root
    }
}

/// The groups so far.
pub struct Grouping {
    /// The places of the columns.
    by: Vec<usize>,
    /// With each value's place in its column's order.
    groups: HashMap<Vec<String>, (Vec<f64>, Summary)>,
}

impl Grouping {
    pub fn by(by: Vec<usize>) -> Self {
        Self { by, groups: HashMap::new() }
    }

    pub fn add(&mut self, fields: &[Field], row: &[Value]) -> Result<(), QueryError> {
        let labels = self.by.iter().map(|&place| label(&row[place])).collect();
        let new = || {
            let order = self.by.iter().map(|&place| order(&row[place], &fields[place]));
            (order.collect(), Summary::new(fields))
        };
        let before = self.groups.len();
        self.groups.entry(labels).or_insert_with(new).1.add(row);
        if self.groups.len() > before {
            let room = (MOST_VALUES / self.groups.len()).max(LEAST_ROOM);
            let all = self.groups.values_mut().flat_map(|(_, summary)| summary.distributions());
            all.for_each(|numbers| numbers.limit_to(room));
        }
        if self.groups.len() > QueryError::MOST_GROUPS {
            return Err(QueryError::TooManyGroups(self.names(fields).join(",")));
        }
        Ok(())
    }

    fn names(&self, fields: &[Field]) -> Vec<String> {
        self.by.iter().map(|&place| fields[place].name.clone()).collect()
    }

    pub fn finish(self, fields: &[Field]) -> Groups {
        let by = self.names(fields);
        let mut groups = Vec::from_iter(self.groups);
        groups.sort_by(|(a, (x, _)), (b, (y, _))| {
            let column = |it: usize| x[it].total_cmp(&y[it]).then_with(|| a[it].cmp(&b[it]));
            (0..by.len()).map(column).fold(std::cmp::Ordering::Equal, std::cmp::Ordering::then)
        });
        let summaries = groups.into_iter().map(|(labels, (_, summary))| (labels, summary));
        Groups { summaries: summaries.collect(), by }
    }
}

fn label(value: &Value) -> String {
    match value {
        Value::Empty => "(empty)".into(),
        Value::Number(number) => number.to_string(),
        Value::Truth(truth) => truth.to_string(),
        Value::Text(text) => text.to_string(),
    }
}

/// Values that are equal in this go by their labels.
fn order(value: &Value, field: &Field) -> f64 {
    match value {
        Value::Empty => f64::INFINITY,
        Value::Number(number) => *number,
        Value::Truth(_) => 0.0,
        Value::Text(text) => field.choices.iter().take_while(|it| *it != text).count() as f64,
    }
}
