//! The columns of a sweep's table: estimates, and the ends of their 95% intervals.

use engine::expr::Kind;
use engine::measure::{Column, Columns};

use crate::batch::Counts;
use crate::job::OptionError;
use crate::stats::{Distribution, Share, round_figure, usual_words};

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
        (self.read)(counts).map(round_figure)
    }
}

/// The usual figures, then those of a condition, then those of `columns`, and last the intervals that
/// do not stand beside their share.
pub fn figures(has_condition: bool, columns: &Columns) -> Result<Vec<Figure>, OptionError> {
    let mut table = Layout::default();
    table.figures.push(Figure::new("levels", |counts| Some(counts.candidates as f64)));
    table.share("solvable", |counts| Some(counts.solvable()));
    table.percentile("steps", 50);
    PERCENTILES.into_iter().for_each(|percent| table.percentile("difficulty", percent));
    if has_condition {
        table.share("where", |counts| Some(selected(counts)));
    }
    for column in columns.iter() {
        table.column(column)?;
    }
    let of_words = columns.iter().filter(|it| !it.variable().choices.is_empty());
    table.figures.extend(of_words.map(levels_with_a_word));

    let mut figures = Vec::<Figure>::new();
    for figure in table.figures.into_iter().chain(table.intervals) {
        if figures.iter().all(|earlier| earlier.heading != figure.heading) {
            figures.push(figure);
        }
    }
    Ok(figures)
}

/// The levels that meet the condition.
pub fn selected(counts: &Counts) -> Share {
    Share { count: counts.kept, of: counts.candidates }
}

#[derive(Default)]
struct Layout {
    figures: Vec<Figure>,
    intervals: Vec<Figure>,
}

impl Layout {
    fn column(&mut self, column: &'static Column) -> Result<(), OptionError> {
        let (name, variable) = (column.name, column.variable());
        match variable.kind {
            Kind::Number if column.is_summarised() => {
                self.mean(name);
                PERCENTILES.into_iter().for_each(|percent| self.percentile(name, percent));
            }
            Kind::Truth => self.share(name, move |counts| {
                Some(counts.summary.shares().find(|found| found.0 == name)?.1)
            }),
            Kind::Text if !variable.choices.is_empty() => {
                usual_words(variable.choices).iter().for_each(|word| self.word(name, word));
            }
            _ => return Err(OptionError::NotAMeasure(name)),
        }
        Ok(())
    }

    fn mean(&mut self, column: &'static str) {
        let name = format!("{column}_mean");
        self.intervals.extend(ends(&name, move |counts, end| {
            Some(numbers(counts, column)?.mean_interval()?[end])
        }));
        self.figures.push(Figure::new(name, move |counts| numbers(counts, column)?.mean()));
    }

    fn percentile(&mut self, column: &'static str, percent: u64) {
        let name = format!("{column}_p{percent}");
        self.intervals.extend(ends(&name, move |counts, end| {
            numbers(counts, column)?.percentile_interval(percent)[end]
        }));
        let read = move |counts: &Counts| numbers(counts, column)?.percentile(percent);
        self.figures.push(Figure::new(name, read));
    }

    fn share(&mut self, name: &str, read: impl Fn(&Counts) -> Option<Share> + Copy + 'static) {
        self.figures.extend(with_interval(name, read));
    }

    fn word(&mut self, column: &'static str, word: &'static str) {
        let [share, low, high] = with_interval(&format!("{column}_{word}"), move |counts| {
            let (_, words) = counts.summary.words().find(|found| found.0 == column)?;
            let count = words.iter().find(|found| found.0 == word).map_or(0, |found| found.1);
            Some(Share { count, of: words.iter().map(|found| found.1).sum() })
        });
        self.figures.push(share);
        self.intervals.extend([low, high]);
    }
}

/// A run counts the steps whether or not they are among its columns.
fn numbers<'a>(counts: &'a Counts, column: &str) -> Option<&'a Distribution> {
    if column == "steps" { Some(&counts.steps) } else { counts.summary.numbers_of(column) }
}

fn with_interval(
    name: &str,
    read: impl Fn(&Counts) -> Option<Share> + Copy + 'static,
) -> [Figure; 3] {
    let [low, high] = ends(name, move |counts, end| Some(read(counts)?.interval()[end]));
    [Figure::new(format!("{name}_share"), move |counts| Some(read(counts)?.value())), low, high]
}

/// `read` is given 0 for the low end, and 1 for the high one.
fn ends(name: &str, read: impl Fn(&Counts, usize) -> Option<f64> + Copy + 'static) -> [Figure; 2] {
    [(0, "low"), (1, "high")]
        .map(|(end, word)| Figure::new(format!("{name}_{word}"), move |counts| read(counts, end)))
}

/// How many levels the shares of a column's words are of: only the solvable have a tier.
fn levels_with_a_word(column: &'static Column) -> Figure {
    Figure::new(format!("{}_levels", column.name), |counts| {
        let words = counts.summary.words().filter(|found| found.0 == column.name);
        Some(words.flat_map(|found| found.1).map(|word| word.1).sum::<u64>() as f64)
    })
}
