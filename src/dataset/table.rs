//! The statistics of grids in memory, a column at a time and in few bytes.

use engine::level::LevelId;
use engine::measure::{CellType, CellValue, Column, Columns, Effort, Measured};
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::grids::{Batch, each_row};
use crate::job::{Context, Error};

/// A row of `columns`, `valid` and `error` for each grid. One that is no level has only its `index`,
/// which is its place, and its error.
pub fn analyze(batch: Batch, columns: &Columns, context: &Context) -> Result<Table, Error> {
    let needs_route = columns.iter().any(|column| column.effort == Effort::Route);
    let row = |place: usize| -> Vec<CellValue> {
        match batch.level(place) {
            Ok(mut level) => {
                level.labels_mut().index.get_or_insert(place as u64);
                let measured = Measured::new(&level, context.solver());
                if needs_route {
                    measured.find_route();
                }
                let data = columns.iter().map(|column| column.cell(&measured));
                data.chain([CellValue::Truth(true), CellValue::Empty]).collect()
            }
            Err(error) => {
                let datum = |column: &Column| match column.cell_type() {
                    _ if column.name == "index" => CellValue::Number(place as u64),
                    CellType::Truth => CellValue::Truth(false),
                    _ => CellValue::Empty,
                };
                let data = columns.iter().map(datum);
                data.chain([CellValue::Truth(false), CellValue::Text(error.into())]).collect()
            }
        }
    };
    let mut table = Table::new(columns, &[("valid", CellType::Truth), ("error", CellType::Text)]);
    let gather = |row: Vec<CellValue>| {
        table.push(&row);
        Ok(())
    };
    each_row(batch.count(), row, gather, context)?;
    Ok(table)
}

/// Some columns, each with a cell for every level.
#[derive(Debug, Clone)]
pub struct Table(Vec<(&'static str, Cells)>);

/// The cells of one column.
#[derive(Debug, Clone)]
pub enum Cells {
    /// Measures.
    Figures(Figures),
    /// Numbers that name a level.
    Serials(Vec<u64>),
    /// True and false. The list holds the rows that are neither, as `solvable` is past the search's
    /// limit. A grid that is no level has false.
    Truths(Vec<bool>, Vec<usize>),
    /// Ids. The list holds the rows that have none.
    Ids(Vec<LevelId>, Vec<usize>),
    /// Text.
    Words(Words),
}

/// A column of measures, at four bytes each.
#[derive(Debug, Clone)]
pub struct Figures {
    decimals: u8,
    /// In units of the last digit.
    units: Vec<u32>,
    /// In order, those that are [`Self::LARGE`].
    large: Vec<u64>,
}

impl Figures {
    const EMPTY: u32 = u32::MAX;
    const LARGE: u32 = u32::MAX - 1;

    /// Whether every cell holds a whole number.
    pub fn are_whole(&self) -> bool {
        self.decimals == 0 && !self.units.contains(&Self::EMPTY)
    }

    /// The cells, with NaN for an empty one.
    pub fn iter(&self) -> impl Iterator<Item = f64> {
        let scale = f64::from(10_u32.pow(self.decimals.into()));
        self.exact().map(move |units| units.map_or(f64::NAN, |units| units as f64 / scale))
    }

    /// The cells in units of the last digit. A count of routes can be too large for a float to hold.
    pub fn exact(&self) -> impl Iterator<Item = Option<u64>> {
        let mut large = self.large.iter().copied();
        self.units.iter().map(move |&units| match units {
            Self::EMPTY => None,
            Self::LARGE => large.next(),
            _ => Some(units.into()),
        })
    }

    fn push(&mut self, units: Option<u64>) {
        let Some(units) = units else { return self.units.push(Self::EMPTY) };
        self.units.push(units.min(Self::LARGE.into()) as u32);
        if units >= Self::LARGE.into() {
            self.large.push(units);
        }
    }
}

/// A column of text, in which each different text is held once.
#[derive(Debug, Clone, Default)]
pub struct Words {
    numbers: FxHashMap<SmolStr, u32>,
    cells: Vec<u32>,
}

impl Words {
    /// The different texts, by number. Number 0 stands for an empty cell.
    pub fn texts(&self) -> Vec<&str> {
        let mut texts = vec![""; self.numbers.len() + 1];
        for (text, &number) in &self.numbers {
            texts[number as usize] = text;
        }
        texts
    }

    /// The number of each cell's text.
    pub fn cells(&self) -> &[u32] {
        &self.cells
    }

    fn push(&mut self, text: Option<&SmolStr>) {
        let Some(text) = text else { return self.cells.push(0) };
        let next = self.numbers.len() as u32 + 1;
        self.cells.push(*self.numbers.entry(text.clone()).or_insert(next));
    }
}

impl Cells {
    fn new(shape: CellType) -> Self {
        match shape {
            CellType::Figure { decimals } => {
                Self::Figures(Figures { decimals, units: Vec::new(), large: Vec::new() })
            }
            CellType::Serial => Self::Serials(Vec::new()),
            CellType::Truth => Self::Truths(Vec::new(), Vec::new()),
            CellType::Id => Self::Ids(Vec::new(), Vec::new()),
            CellType::Text => Self::Words(Words::default()),
        }
    }

    fn push(&mut self, datum: &CellValue) {
        let number = if let CellValue::Number(number) = *datum { Some(number) } else { None };
        match (self, datum) {
            (Self::Figures(figures), _) => figures.push(number),
            (Self::Serials(serials), _) => serials.push(number.unwrap_or(0)),
            (Self::Truths(truths, _), &CellValue::Truth(truth)) => truths.push(truth),
            (Self::Truths(truths, empty_rows), _) => {
                empty_rows.push(truths.len());
                truths.push(false);
            }
            (Self::Ids(ids, _), &CellValue::Id(id)) => ids.push(id),
            (Self::Ids(ids, empty_rows), _) => {
                empty_rows.push(ids.len());
                ids.push(LevelId::default());
            }
            (Self::Words(words), CellValue::Text(text)) => words.push(Some(text)),
            (Self::Words(words), _) => words.push(None),
        }
    }
}

impl Table {
    /// An empty one with `columns`, and then `more`.
    pub(super) fn new(columns: &Columns, more: &[(&'static str, CellType)]) -> Self {
        let shapes = columns
            .iter()
            .map(|column| (column.name, column.cell_type()))
            .chain(more.iter().copied());
        Self(shapes.map(|(name, shape)| (name, Cells::new(shape))).collect())
    }

    /// Takes a datum for each column.
    pub(super) fn push(&mut self, row: &[CellValue]) {
        for ((_, cells), datum) in self.0.iter_mut().zip(row) {
            cells.push(datum);
        }
    }

    /// Each column's name and cells, in order.
    pub fn columns(&self) -> impl Iterator<Item = (&'static str, &Cells)> {
        self.0.iter().map(|(name, cells)| (*name, cells))
    }
}

#[cfg(test)]
mod tests {

    use super::*;

    #[test]
    fn figures_of_any_size_come_back() {
        let mut figures = Figures { decimals: 1, units: Vec::new(), large: Vec::new() };
        let units = [7, u64::from(u32::MAX) - 1, u64::from(u32::MAX), 1 << 40, 0];
        for units in units {
            figures.push(Some(units));
        }
        assert_eq!(Vec::from_iter(figures.iter()), units.map(|units| units as f64 / 10.0));
    }
}
