//! The statistics of grids in memory.

use engine::measure::{Columns, Datum, Effort, Measured, Shape};

use super::batch::{Batch, each_row};
use super::table::Table;
use crate::job::{Context, Error};

/// A row of `columns`, `valid` and `error` for each grid. One that is no level has only its `index`,
/// which is its place, and its error.
pub fn analyze(batch: Batch, columns: &Columns, context: &Context) -> Result<Table, Error> {
    let needs_route = columns.iter().any(|column| column.effort == Effort::Route);
    let row = |place: usize| -> Vec<Datum> {
        match batch.level(place) {
            Ok(mut level) => {
                level.labels_mut().index.get_or_insert(place as u64);
                let measured = Measured::new(&level, context.solver());
                if needs_route {
                    measured.tour();
                }
                let data = columns.iter().map(|column| column.datum(&measured));
                data.chain([Datum::Truth(true), Datum::Empty]).collect()
            }
            Err(fault) => {
                let datum =
                    |name| if name == "index" { Datum::Number(place as u64) } else { Datum::Empty };
                let data = columns.iter().map(|column| datum(column.name));
                data.chain([Datum::Truth(false), Datum::Text(fault.into())]).collect()
            }
        }
    };
    let mut table = Table::new(columns, &[("valid", Shape::Truth), ("error", Shape::Text)]);
    let gather = |row: Vec<Datum>| {
        table.push(&row);
        Ok(())
    };
    each_row(batch.count(), row, gather, context)?;
    Ok(table)
}
