//! The figures that a report charts, from its levels or from a stored table.

use engine::expr::Value;
use engine::measure::{Column, Columns, Measured};
use engine::solve::Objective;

use super::gallery::{Gallery, MEASURES, Surveyed, par_column};
use crate::batch::{Candidate, Entries, Invalid, each_level, field};
use crate::format::Entry;
use crate::job::{Context, Error};
use crate::run::{TableReader, with_advice};
use crate::stats::{Field, Heat, HeatMap, Summary, heat_map_of};
use crate::store::{Folder, STATS};
use crate::words::counted;

/// What is charted of levels that come without statistics.
const COLUMNS: &str = "solvable,reason,tier,algorithm,difficulty,trickiness,surprise,\
                       cheapest_cost,safest_exposure,steps,keys,traps,enemies,exposure,cost,\
                       mechanics,states,doomed";
const TRICKINESS: &str = "trickiness";
const SURPRISE: &str = "surprise";
const HEAT_CELLS: [usize; 2] = [40, 24];
/// The time that surprise takes more than doubles with each key, to a tenth of a second at 16. With
/// more than so many, it and trickiness are measured only on request, or for the first few levels.
const MOST_KEYS_FOR_TRICKINESS: usize = 12;
const FIRST_FEW: u64 = 100;

/// What is known of some rows.
pub struct Survey {
    pub summary: Summary,
    /// Those that the levels are scored by. A table does not say.
    pub objectives: Vec<Objective>,
    fields: Vec<Field>,
    /// The map that was asked for, and then one of trickiness against the par of each objective.
    maps: [Option<([usize; 2], Heat)>; 1 + Objective::ALL.len()],
    /// The solvable levels whose trickiness was not measured.
    unmeasured: u64,
}

/// The chart that comes first: trickiness against par.
pub struct MainChart {
    pub columns: [&'static str; 2],
    pub map: HeatMap,
    /// Whether it is of selected levels, and not of all that were tried.
    pub is_selected: bool,
    /// A sentence on the levels whose trickiness was not measured, if there are any.
    pub omission: Option<String>,
}

impl Survey {
    /// A map whose columns are not among the `fields` is left out.
    fn new(fields: Vec<Field>, heatmap: [&str; 2]) -> Self {
        let [a, b, c] = Objective::ALL.map(|objective| [par_column(objective), TRICKINESS]);
        let maps = [heatmap, a, b, c].map(|columns| heat_map_of(&fields, columns).ok());
        Self { summary: Summary::new(&fields), objectives: Vec::new(), fields, maps, unmeasured: 0 }
    }

    fn add(&mut self, row: &[Value]) {
        self.summary.add(row);
        for (axes, heat) in self.maps.iter_mut().flatten() {
            heat.add_row(row, *axes);
        }
    }

    /// The map that was asked for with its two columns, unless no row has both.
    pub fn heat(&self) -> Option<([&str; 2], HeatMap)> {
        self.map(0)
    }

    /// Trickiness against par, or against steps if the levels differ in their `objectives`.
    pub fn main_chart(&self, objectives: &[Objective]) -> Option<MainChart> {
        let objective = if let [only] = objectives { *only } else { Objective::Shortest };
        let omission = (self.unmeasured > 0).then(|| {
            format!(
                "Trickiness leaves out {} of over {MOST_KEYS_FOR_TRICKINESS} keys, after the first {FIRST_FEW}.",
                counted(self.unmeasured, "level"),
            )
        });
        Some(MainChart {
            columns: [par_column(objective), TRICKINESS],
            map: self.map(1 + objective as usize)?.1,
            is_selected: !self.summary.selection().is_whole(),
            omission,
        })
    }

    fn map(&self, which: usize) -> Option<([&str; 2], HeatMap)> {
        let (axes, heat) = self.maps[which].as_ref()?;
        let map = Some(heat.map(HEAT_CELLS)).filter(|map| !map.counts.is_empty())?;
        Some((axes.map(|axis| self.fields[axis].name.as_str()), map))
    }
}

/// Measures the levels, and chooses among them. With `wants_trickiness`, every level gets that.
pub fn of_levels(
    entries: Option<Entries>,
    heatmap: [&str; 2],
    wants_trickiness: bool,
    context: &Context,
) -> Result<(Survey, Gallery), Error> {
    let heatmap = heatmap.map(str::trim);
    let columns = COLUMNS.split(',').chain(heatmap).fold(Columns::default(), Columns::with);
    let fields = Vec::from_iter(columns.iter().map(field));
    heat_map_of(&fields, heatmap).map_err(with_advice)?;
    let places = MEASURES.map(|measure| fields.iter().position(|field| field.name == measure));
    let place_of_surprise = fields.iter().position(|field| field.name == SURPRISE);
    let found = (Survey::new(fields, heatmap), Gallery::default());
    let Some(entries) = entries else { return Ok(found) };

    let mut asked =
        Vec::from_iter(heatmap.into_iter().filter_map(|it| Some(Column::named(it)?.name)));
    if wants_trickiness || asked.iter().any(|name| [TRICKINESS, SURPRISE].contains(name)) {
        asked.extend([TRICKINESS, SURPRISE]);
    }
    let meter = context.meter();
    let work = move |entry: Result<Entry, Invalid>| {
        let entry = entry?;
        let position = entry.position;
        let Candidate { level, file } = entry.into();
        let measured = Measured::new(&level, meter);
        measured.find_route();
        let is_measured = |name| asked.contains(&name) || is_usual(name, position, &measured);
        let cell = |column: &Column| {
            if is_measured(column.name) {
                column.read(&measured).into_owned()
            } else {
                Value::Empty
            }
        };
        let row = Vec::from_iter(columns.iter().map(cell));
        let reason = measured.reason();
        let figures = places.map(|place| row[place?].number());
        let surprise = place_of_surprise.and_then(|place| row[place].number());
        let is_unmeasured = reason.is_none() && !is_measured(TRICKINESS);
        drop(measured);
        Ok((row, is_unmeasured, Surveyed { level, position, file, figures, surprise, reason }))
    };
    let gather = |(survey, gallery): &mut (Survey, Gallery), made: (Vec<Value>, bool, Surveyed)| {
        let (row, is_unmeasured, surveyed) = made;
        survey.add(&row);
        survey.unmeasured += u64::from(is_unmeasured);
        let objective = surveyed.level.objective();
        if !survey.objectives.contains(&objective) {
            survey.objectives.push(objective);
        }
        gallery.add(surveyed);
        Ok(())
    };
    each_level(entries, work, found, gather, context)
}

/// Whether the level at `position` gets a cell in `column` without being asked.
fn is_usual(column: &str, position: u64, measured: &Measured) -> bool {
    let level = measured.level;
    match column {
        TRICKINESS | SURPRISE => {
            level.keys().len() <= MOST_KEYS_FOR_TRICKINESS || position < FIRST_FEW
        }
        "cheapest_cost" | "safest_exposure" => column == par_column(level.objective()),
        "states" | "doomed" => !level.is_plain() && measured.solvable() == Some(true),
        _ => true,
    }
}

pub fn of_table(folder: &Folder, heatmap: [&str; 2], context: &Context) -> Result<Survey, Error> {
    let tables = TableReader::open(&folder.source(STATS)?, context)?;
    let mut survey = Survey::new(tables.fields().to_vec(), heatmap);
    tables.for_each_row(|row| {
        survey.add(&row);
        Ok(())
    })?;
    Ok(survey)
}
