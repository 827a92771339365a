//! A pack's `levels.txt` and `stats.csv`, and what the user has added to them.

use std::collections::HashMap;

use engine::expr::{Kind, Value};
use engine::level::text;
use engine::measure::{Column, Columns, Measured, Rated};

use super::manifest::{PackLevel, SlotRecord};
use crate::batch::write_row;
use crate::job::{Context, Error, InputError, parallel};
use crate::stats::{Field, Table};
use crate::store::{Folder, STATS};

/// The text of `levels.txt` and `stats.csv`. The user's own columns, under `headings`, follow keymaze's.
pub fn levels_and_stats(
    members: &[PackLevel],
    columns: &Columns,
    headings: &[String],
    context: &Context,
) -> Result<[Vec<u8>; 2], Error> {
    // The column and the exports share the work.
    let has_trickiness = columns.has("trickiness");
    let write = |members: &[PackLevel]| {
        let (mut levels, mut rows) = (Vec::new(), String::new());
        for member in members.iter().take_while(|_| !context.is_cancelled()) {
            let measured = Measured::new(member.level, context.meter());
            let rated = member.rated.get_or_init(|| measured.rated());
            if has_trickiness {
                member.trickiness.get_or_init(|| measured.trickiness());
            }
            text::write(&mut levels, member.level, rated.as_ref().map(Rated::rating));
            levels.push(b'\n');
            write_row(&mut rows, columns, &measured);
            add_cells(&mut rows, member.cells, headings.len());
        }
        (levels, rows)
    };
    let (mut levels, mut stats) = (Vec::new(), format!("{columns}\n"));
    add_cells(&mut stats, headings, headings.len());
    for (more_levels, more_rows) in parallel::map(members.chunks(64).collect(), write) {
        levels.extend(more_levels);
        stats += &more_rows;
    }
    context.stop_if_cancelled()?;
    Ok([levels, stats.into_bytes()])
}

/// Adds `count` cells to the row that `csv` ends in, as the user typed them.
fn add_cells(csv: &mut String, cells: &[String], count: usize) {
    if count == 0 {
        return;
    }
    let cells = (0..count).map(|place| cells.get(place).map_or("", String::as_str));
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record([""].into_iter().chain(cells)).expect("it is written to memory");
    csv.pop();
    *csv += &String::from_utf8_lossy(&writer.into_inner().unwrap_or_default());
}

/// The columns that the user has added to `stats.csv`.
#[derive(Default)]
pub struct UserColumns {
    pub headings: Vec<String>,
    /// By the slot that the row is of.
    pub cells: HashMap<u64, Vec<String>>,
    /// Whether the file holds more, which a new one could not carry over: a row of no level.
    pub has_more: bool,
}

impl UserColumns {
    /// Those beside `ours`, which the config lists, whatever they are called.
    pub fn read(folder: &Folder, levels: &[SlotRecord], ours: &Columns) -> Self {
        if !folder.holds(STATS) {
            return Self::default();
        }
        Self::read_table(folder, levels, ours).unwrap_or(Self { has_more: true, ..Self::default() })
    }

    /// Whether one of them is called as one of `columns` is.
    pub fn clashes_with(&self, columns: &Columns) -> bool {
        self.headings.iter().any(|heading| columns.has(&heading.trim().to_lowercase()))
    }

    fn read_table(folder: &Folder, levels: &[SlotRecord], ours: &Columns) -> Result<Self, Error> {
        let as_text = |name: &str| Field {
            name: name.into(),
            kind: Kind::Text,
            decimals: 0,
            choices: &[],
            summarised: false,
        };
        let file = folder.source(STATS)?;
        let file = file.open().map_err(InputError::reading(file.name()))?;
        let mut table =
            Table::open(STATS, file, |name| Column::named(name).map(|_| as_text(name)), "")?;
        let (mut own, mut fields) = (Self::default(), Vec::new());
        for (field, heading) in table.fields().iter().zip(table.headings()) {
            if !ours.has(&field.name) {
                own.headings.push(heading.to_owned());
                fields.push(as_text(&field.name));
            }
        }
        // Rows may have been sorted, so they go by the first of these that the table has.
        let key = ["index", "id"]
            .into_iter()
            .find(|key| ours.has(key) && table.fields().iter().any(|field| field.name == *key));
        fields.extend(key.map(as_text));
        table.select(&fields)?;
        let slots: HashMap<_, _> = (levels.iter().enumerate())
            .map(|(place, level)| match key {
                Some("index") => (level.slot.to_string(), level.slot),
                Some(_) => (level.id.clone(), level.slot),
                None => (place.to_string(), level.slot),
            })
            .collect();

        let mut place = 0;
        while let Some(row) = table.row()? {
            let text =
                |cell| if let Value::Text(text) = cell { text.into_owned() } else { String::new() };
            let mut cells: Vec<_> = row.into_iter().map(text).collect();
            let key = cells.drain(own.headings.len()..).next().unwrap_or(place.to_string());
            own.has_more |=
                slots.get(&key).is_none_or(|&slot| own.cells.insert(slot, cells).is_some());
            place += 1;
        }
        Ok(own)
    }
}
