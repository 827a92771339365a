//! Holding the statistics of two runs against each other.

use super::tables::Joined;
use crate::job::{Context, Error};
use crate::stats::{Comparison, Sample, Selection, condition_on};
use crate::store::Source;

/// How the second of two CSV files, runs or packs differs from the first, over the rows that meet
/// the `condition`.
pub fn compare(
    [first, second]: [&Source; 2],
    condition: Option<&str>,
    context: &Context,
) -> Result<Comparison, Error> {
    Ok(Comparison::of(&sample(first, condition, context)?, &sample(second, condition, context)?))
}

/// One side of such a comparison.
pub fn sample(
    source: &Source,
    condition: Option<&str>,
    context: &Context,
) -> Result<Sample, Error> {
    let tables = Joined::open(source, &[], context)?;
    let parsed = condition_on(tables.fields(), condition)?;
    let mut sample = Sample::of(tables.fields());
    let reading = tables.read(|row| {
        if parsed.holds(row) {
            sample.add_row(row);
        }
        Ok(())
    })?;
    sample.select(Selection { condition: condition.map(String::from), ..reading.selection });
    Ok(sample)
}
