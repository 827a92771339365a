//! The figures that a report charts, from its levels or from a stored table.

use super::html::{Entrant, Gallery, LARGEST_SHOWN, MEASURES};
use crate::batch::{Candidate, Entries, Invalid, each_level, field};
use crate::expr::Value;
use crate::format::Entry;
use crate::job::{Context, Error};
use crate::level::Level;
use crate::measure::{Column, Columns, Measured};
use crate::run::{Tables, with_advice};
use crate::stats::{Field, HeatMap, Questions, StatsReport, Study, StudyError};
use crate::store::{Folder, STATS};

/// What is charted of levels that come without statistics.
const COLUMNS: &str =
    "solvable,reason,tier,algorithm,difficulty,trickiness,steps,keys,traps,enemies,exposure,cost";
/// The chart that a report leads with.
pub const LEAD: [&str; 2] = ["steps", "trickiness"];
const HEAT_CELLS: [usize; 2] = [40, 24];
/// With more keys, trickiness takes many times as long as all the rest, and is measured only on request.
const MOST_KEYS_FOR_TRICKINESS: usize = 10;

/// What is known of some rows.
pub struct Survey {
    pub report: StatsReport,
    /// Their map over the [`LEAD`] columns, if any row has both.
    pub lead: Option<HeatMap>,
}

struct Studies {
    main: Study,
    lead: Option<Study>,
}

impl Studies {
    fn new(main: Study, fields: &[Field]) -> Self {
        Self { main, lead: study(fields, LEAD).ok() }
    }

    fn add(&mut self, row: &Vec<Value>) -> Result<(), Error> {
        for study in self.lead.iter_mut().chain([&mut self.main]) {
            study.add(row)?;
        }
        Ok(())
    }

    fn finish(self) -> Survey {
        let lead = self.lead.and_then(|study| study.finish_with_heat_cells(HEAT_CELLS).heatmap);
        let lead = lead.map(|(_, map)| map).filter(|map| !map.counts.is_empty());
        Survey { report: self.main.finish_with_heat_cells(HEAT_CELLS), lead }
    }
}

fn study(fields: &[Field], heatmap: [&str; 2]) -> Result<Study, StudyError> {
    Study::new(fields, Questions { heatmap: Some(heatmap), ..Questions::default() })
        .map_err(with_advice)
}

/// Measures the levels, and chooses among them. With `wants_trickiness`, every level gets that.
pub fn of_levels(
    entries: Option<Entries>,
    heatmap: [&str; 2],
    wants_trickiness: bool,
    context: &Context,
) -> Result<(Survey, Gallery), Error> {
    let names = COLUMNS.split(',').chain(heatmap.map(str::trim));
    let columns = names.fold(Columns::default(), Columns::with);
    let fields = Vec::from_iter(columns.iter().map(field));
    let studies = Studies::new(study(&fields, heatmap)?, &fields);
    let Some(entries) = entries else { return Ok((studies.finish(), Gallery::default())) };

    let places = MEASURES.map(|measure| fields.iter().position(|field| field.name == measure));
    let wants_trickiness =
        wants_trickiness || heatmap.iter().any(|name| name.trim().eq_ignore_ascii_case(LEAD[1]));
    let is_quick = |level: &Level| {
        level.keys().len() <= MOST_KEYS_FOR_TRICKINESS && level.size().squares() <= LARGEST_SHOWN
    };
    let solver = context.solver();
    let work = move |entry: Result<Entry, Invalid>| {
        let entry = entry?;
        let (position, Candidate { level, file }) = (entry.position, entry.into());
        let measured = Measured::new(&level, solver);
        measured.tour();
        let is_passed_over = |name| name == LEAD[1] && !wants_trickiness && !is_quick(&level);
        let cell = |column: &Column| {
            if is_passed_over(column.name) {
                Value::Empty
            } else {
                column.read(&measured).into_owned()
            }
        };
        let (row, reason) = (Vec::from_iter(columns.iter().map(cell)), measured.reason());
        let figures = places.map(|place| row[place?].number());
        drop(measured);
        Ok((row, Entrant { level, position, file, figures, reason }))
    };
    let gather = |(studies, gallery): &mut (Studies, Gallery), (row, entrant)| {
        gallery.add(entrant);
        studies.add(&row)
    };
    let (studies, gallery) =
        each_level(entries, work, (studies, Gallery::default()), gather, context)?;
    Ok((studies.finish(), gallery))
}

/// A table that lacks the heat map's columns is charted without it.
pub fn of_table(home: &Folder, heatmap: [&str; 2], context: &Context) -> Result<Survey, Error> {
    let tables = Tables::open(&home.source(STATS)?, &[], context)?;
    let main = study(tables.fields(), heatmap).unwrap_or_else(|_| Study::of(tables.fields()));
    let mut studies = Studies::new(main, tables.fields());
    tables.for_each_row(|row| studies.add(&row))?;
    Ok(studies.finish())
}
