//! All that `stats` asks of a table, gathered in one pass.

use engine::expr::{Condition, Kind, Rejections, Value, Variable};
use serde::{Serialize, Serializer};
use serde_json::{Map, json};

use super::bivariate::{Correlations, Heat, HeatMap};
use super::distribution::round_figure;
use super::groups::{Grouping, Groups};
use super::playtests::{PlaytestReport, Playtests};
use super::selection::{Origin, Selection};
use super::summary::{Field, Summary};
use crate::job::QueryError;
use crate::words::suggest;

/// The most columns and rows of a heat map, which fit a terminal.
const HEAT_CELLS: [usize; 2] = [34, 24];

/// What to find out besides the summary.
#[derive(Default)]
pub struct QueryOptions<'a> {
    pub condition: Option<&'a str>,
    pub group_by: Option<&'a str>,
    pub correlate: bool,
    pub heatmap: Option<[&'a str; 2]>,
    pub playtests: Option<Playtests>,
}

/// The answers so far.
pub struct Query {
    fields: Vec<Field>,
    condition: Condition,
    rejections: Rejections,
    rows_read: u64,
    summary: Summary,
    groups: Option<Grouping>,
    correlations: Option<Correlations>,
    heat: Option<([usize; 2], Heat)>,
    playtests: Option<Playtests>,
}

/// What was found out about a table.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct StatsReport {
    /// The rows that were read.
    pub rows_read: u64,
    /// Those besides, whose levels had been counted already, as where shards overlap.
    pub repeated_rows: u64,
    /// For each part of the condition, a sentence on how many rows it rejected and what it saw.
    pub rejections: Vec<String>,
    /// Of the rows that met the condition.
    pub summary: Summary,
    /// A summary for each combination of the columns that were grouped by.
    pub groups: Option<Groups>,
    /// Each column that varies, with its Pearson correlation with each of those.
    pub correlations: Option<Vec<(String, Vec<Option<f64>>)>>,
    /// The heat map and its two columns.
    pub heatmap: Option<([String; 2], HeatMap)>,
    /// What people did, beside what the columns say.
    pub playtests: Option<PlaytestReport>,
}

impl Query {
    /// A summary alone.
    pub fn of(fields: &[Field]) -> Self {
        Self {
            fields: fields.to_vec(),
            condition: Condition::default(),
            rejections: Rejections::default(),
            rows_read: 0,
            summary: Summary::new(fields),
            groups: None,
            correlations: None,
            heat: None,
            playtests: None,
        }
    }

    pub fn new(fields: &[Field], questions: QueryOptions) -> Result<Self, QueryError> {
        let mut query = Self::of(fields);
        if let Some(names) = questions.group_by {
            query.groups = Some(Grouping::by(find_all(fields, "group-by", names)?));
        }
        if questions.playtests.is_some() {
            find(fields, "playtests", "id")?;
            query.playtests = questions.playtests;
        }
        if questions.correlate {
            let is_measure =
                |&place: &usize| fields[place].kind == Kind::Number && fields[place].summarised;
            query.correlations =
                Some(Correlations::new((0..fields.len()).filter(is_measure).collect()));
        }
        query.heat = questions.heatmap.map(|names| heat_map_of(fields, names)).transpose()?;
        query.condition = condition_on(fields, questions.condition)?;
        Ok(query)
    }

    pub fn add(&mut self, row: &Vec<Value>) -> Result<(), QueryError> {
        self.rows_read += 1;
        if !self.condition.admits(row, &mut self.rejections) {
            return Ok(());
        }
        self.summary.add(row);
        if let Some(correlations) = &mut self.correlations {
            correlations.add(row);
        }
        if let Some((axes, heat)) = &mut self.heat {
            heat.add_row(row, *axes);
        }
        if let Some(playtests) = &mut self.playtests {
            playtests.join(&self.fields, row);
        }
        self.groups.as_mut().map_or(Ok(()), |groups| groups.add(&self.fields, row))
    }

    pub fn finish(self) -> StatsReport {
        let name = |place: usize| self.fields[place].name.clone();
        let named = |(place, row)| (name(place), row);
        StatsReport {
            rows_read: self.rows_read,
            repeated_rows: 0,
            rejections: self.condition.explain(&self.rejections),
            summary: self.summary,
            groups: self.groups.map(|groups| groups.finish(&self.fields)),
            correlations: self
                .correlations
                .map(|all| all.matrix().into_iter().map(named).collect()),
            heatmap: self.heat.map(|(axes, heat)| (axes.map(name), heat.map(HEAT_CELLS))),
            playtests: self.playtests.map(|playtests| playtests.report(&self.fields)),
        }
    }
}

impl StatsReport {
    /// Says how the rows were chosen.
    pub(crate) fn select(&mut self, selection: Selection) {
        // Nobody knows which group a level without a row was in.
        if !matches!(selection.origin, Origin::All) {
            let groups = self.groups.iter_mut().flat_map(|groups| &mut groups.summaries);
            groups.for_each(|(_, summary)| summary.forget_solvability());
        }
        self.summary.select(selection);
    }
}

/// An empty map over two of the `fields`, with their places.
pub fn heat_map_of(fields: &[Field], [x, y]: [&str; 2]) -> Result<([usize; 2], Heat), QueryError> {
    let axes = [find(fields, "heatmap", x)?, find(fields, "heatmap", y)?];
    if axes.iter().any(|&axis| fields[axis].kind != Kind::Number) {
        return Err(QueryError::HeatOfWords);
    }
    Ok((axes, Heat::new(axes.map(|axis| fields[axis].decimals))))
}

/// A condition on rows of `fields`. Without a source it always holds.
pub fn condition_on(fields: &[Field], source: Option<&str>) -> Result<Condition, QueryError> {
    let Some(source) = source else { return Ok(Condition::default()) };
    let variables = Vec::from_iter(fields.iter().map(variable));
    Condition::parse(source, &variables).map_err(QueryError::Condition)
}

fn variable(field: &Field) -> Variable<'_> {
    Variable { name: &field.name, kind: field.kind, choices: field.choices, effort: 0 }
}

/// The place of the column that `option` names.
fn find(fields: &[Field], option: &'static str, name: &str) -> Result<usize, QueryError> {
    let name = name.trim();
    fields.iter().position(|field| field.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let fix = suggest(name, fields.iter().map(|field| field.name.as_str()));
        QueryError::NoColumn { option, name: name.to_owned(), fix }
    })
}

/// The places of the columns that `option` lists, each once. A user's own may have a comma in its name.
fn find_all(fields: &[Field], option: &'static str, names: &str) -> Result<Vec<usize>, QueryError> {
    if let Ok(only) = find(fields, option, names) {
        return Ok(vec![only]);
    }
    let mut places = Vec::new();
    for name in names.split(',') {
        let place = find(fields, option, name)?;
        if !places.contains(&place) {
            places.push(place);
        }
    }
    Ok(places)
}

impl Serialize for StatsReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = json!(self.summary);
        if self.repeated_rows > 0 {
            object["repeated_rows"] = self.repeated_rows.into();
        }
        if let Some(groups) = &self.groups {
            object["group_by"] = json!(groups.by);
            object["groups"] = groups.nested();
        }
        if let Some(matrix) = &self.correlations {
            let by_name = |row: &[Option<f64>]| {
                let cells = matrix.iter().zip(row);
                Map::from_iter(
                    cells.map(|((other, _), r)| (other.clone(), json!(r.map(round_figure)))),
                )
            };
            let rows = matrix.iter().map(|(name, row)| (name.clone(), by_name(row).into()));
            object["correlations"] = Map::from_iter(rows).into();
        }
        if let Some((_, map)) = &self.heatmap {
            object["heatmap"] = json!(map);
        }
        if let Some(playtests) = &self.playtests {
            object["playtests"] = json!(playtests);
        }
        object.serialize(serializer)
    }
}
