//! A pack's `levels.txt`, `stats.csv` and exports, and what the user has added to them.

use std::collections::HashMap;

use engine::expr::{Kind, Value};
use engine::level::text;
use engine::measure::{Column, Columns, Measured, Rated};

use super::manifest::{PackLevel, SlotRecord};
use crate::batch::{Input, write_row};
use crate::format::{Entry, Export};
use crate::job::{Context, Error, InputError, OutputError, parallel};
use crate::stats::{Field, Table};
use crate::store::{Folder, STATS};

/// The text of `levels.txt` and `stats.csv`. The user's own columns, under `headings`, follow keymaze's.
pub fn levels_and_stats(
    members: &[PackLevel],
    columns: &Columns,
    headings: &[String],
    context: &Context,
) -> Result<[Vec<u8>; 2], Error> {
    let write = |members: &[PackLevel]| {
        let (mut levels, mut rows) = (Vec::new(), String::new());
        for member in members.iter().take_while(|_| !context.is_cancelled()) {
            let measured = Measured::new(member.level, context.meter());
            let rated = member.rated.get_or_init(|| measured.rated());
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

/// The formats that a pack is exported in.
pub struct Exports<'a> {
    pub formats: &'a [Export],
    pub title: &'a str,
    /// The folder that the files are bound for, which errors name.
    pub home: &'a Folder,
}

#[derive(Default)]
pub struct Exported {
    /// The files that were not needed, and so not written.
    pub skipped: Vec<String>,
    pub losses: Vec<String>,
}

impl Exports<'_> {
    /// Writes `members` to the folder `new`. A level's own files are written only if it `is_needed`,
    /// which is asked with their names.
    pub fn write(
        &self,
        members: &[PackLevel],
        is_needed: &dyn Fn(&PackLevel, &[String]) -> bool,
        new: &Folder,
        context: &Context,
    ) -> Result<Exported, Error> {
        let mut exported = Exported::default();
        let path = self.home.path();
        for format in self.formats {
            let mut exporter = format
                .begin_in(&new.destination(), self.title)
                .map_err(OutputError::writing(&path))?;
            for member in members {
                context.stop_if_cancelled()?;
                let files = exporter.files_of(member.file_id.number, member.level);
                exporter.number_next(member.file_id.number);
                if !files.is_empty() && !is_needed(member, &files) {
                    exporter.prepare_for(member.level).map_err(OutputError::writing(&path))?;
                    exporter.skip_next();
                    exported.skipped.extend(files);
                    continue;
                }
                // A level's own files say nothing of its slot, so that they can stay when it moves.
                // Nor do they hold its comments, so that those can change without them.
                let mut level = member.level.without_comments();
                if !files.is_empty() && level.labels().index != Some(member.file_id.index) {
                    level.to_mut().labels_mut().index = Some(member.file_id.index);
                }
                let rated =
                    if format.holds_rating() { member.rated(context.solver()) } else { None };
                let written = exporter.write(
                    &level,
                    level.labels().index.unwrap_or(0),
                    rated.map(Rated::rating),
                );
                written.map_err(OutputError::exporting(&path))?;
            }
            exported.losses.extend(exporter.finish().map_err(OutputError::exporting(&path))?);
        }
        Ok(exported)
    }
}

/// Whether the file holds the same levels, or is one that holds none and is the user's to restyle.
pub fn is_only_decorated(
    name: &str,
    folder: &Folder,
    originals: &Folder,
    context: &Context,
) -> bool {
    let read = |folder: &Folder| -> Option<Vec<Entry>> {
        let quiet = Context::new().with_solver(context.solver());
        Input::new([folder.source(name).ok()?]).open(&quiet).ok()?.map(Result::ok).collect()
    };
    let same = |(held, made): (&Entry, &Entry)| {
        let (a, b) = (&held.level, &made.level);
        (a.size(), a.tiles(), a.costs(), a.closed_door(), a.name(), &held.claims)
            == (b.size(), b.tiles(), b.costs(), b.closed_door(), b.name(), &made.claims)
            && a.rules() == b.rules()
    };
    match (read(folder), read(originals)) {
        (Some(held), Some(made)) => held.len() == made.len() && held.iter().zip(&made).all(same),
        (_, None) => Export::any_shares(name),
        (None, Some(_)) => false,
    }
}
