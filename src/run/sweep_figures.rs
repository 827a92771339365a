//! The figures in a row of a sweep.

use engine::expr::Kind;
use engine::measure::{Column, Columns};

use crate::batch::Counts;
use crate::job::OptionError;
use crate::stats::{Share, tidy};

pub const PERCENTILES: [u64; 5] = [5, 25, 50, 75, 95];

type Reader = dyn Fn(&Counts) -> Option<f64>;

/// A column of a sweep's table.
pub struct Figure {
    pub heading: String,
    read: Box<Reader>,
}

impl Figure {
    fn new(heading: impl Into<String>, read: impl Fn(&Counts) -> Option<f64> + 'static) -> Self {
        Self { heading: heading.into(), read: Box::new(read) }
    }

    pub fn of(&self, counts: &Counts) -> Option<f64> {
        (self.read)(counts).map(tidy)
    }
}

/// The usual figures, then those of a condition, then those of `columns`.
pub fn figures(has_condition: bool, columns: &Columns) -> Result<Vec<Figure>, OptionError> {
    let mut figures = vec![Figure::new("levels", |counts| Some(counts.candidates as f64))];
    figures.extend(share("solvable", |counts| Some(counts.solvable())));
    figures.push(Figure::new("steps_p50", |counts| counts.steps.percentile(50)));
    figures.extend(percentiles("difficulty"));
    if has_condition {
        figures.extend(share("where", |counts| Some(selected(counts))));
    }
    for column in columns.iter() {
        for figure in of_column(column)? {
            if figures.iter().all(|earlier| earlier.heading != figure.heading) {
                figures.push(figure);
            }
        }
    }
    figures.extend(columns.iter().filter(|it| !it.variable().choices.is_empty()).map(with_a_word));
    Ok(figures)
}

/// The levels that meet the condition.
pub fn selected(counts: &Counts) -> Share {
    Share { count: counts.kept, of: counts.candidates }
}

/// How many levels the shares of a column's words are of: only the solvable have a tier.
fn with_a_word(column: &'static Column) -> Figure {
    Figure::new(format!("{}_levels", column.name), |counts| {
        let words = counts.summary.words().filter(|found| found.0 == column.name);
        Some(words.flat_map(|found| found.1).map(|word| word.1).sum::<u64>() as f64)
    })
}

fn of_column(column: &'static Column) -> Result<Vec<Figure>, OptionError> {
    let (name, variable) = (column.name, column.variable());
    Ok(match variable.kind {
        Kind::Number if column.is_summarised() => {
            let mean = Figure::new(format!("{name}_mean"), move |counts| {
                counts.summary.numbers_of(name)?.mean()
            });
            [mean].into_iter().chain(percentiles(name)).collect()
        }
        Kind::Truth => share(name, move |counts| {
            Some(counts.summary.shares().find(|found| found.0 == name)?.1)
        })
        .into(),
        Kind::Text if !variable.choices.is_empty() => {
            let of_word = |(place, word): (usize, &&str)| {
                Figure::new(format!("{name}_{word}_share"), move |counts| {
                    let (_, words) = counts.summary.words().find(|found| found.0 == name)?;
                    Some(
                        words[place].1 as f64 / words.iter().map(|word| word.1).sum::<u64>() as f64,
                    )
                })
            };
            variable.choices.iter().enumerate().map(of_word).collect()
        }
        _ => return Err(OptionError::NotAMeasure(name)),
    })
}

fn percentiles(column: &'static str) -> [Figure; 5] {
    PERCENTILES.map(|percent| {
        let read = move |counts: &Counts| counts.summary.numbers_of(column)?.percentile(percent);
        Figure::new(format!("{column}_p{percent}"), read)
    })
}

/// A share, and the ends of its interval.
fn share(name: &str, read: impl Fn(&Counts) -> Option<Share> + Copy + 'static) -> [Figure; 3] {
    [
        Figure::new(format!("{name}_share"), move |counts| Some(read(counts)?.value())),
        Figure::new(format!("{name}_low"), move |counts| Some(read(counts)?.interval()[0])),
        Figure::new(format!("{name}_high"), move |counts| Some(read(counts)?.interval()[1])),
    ]
}
