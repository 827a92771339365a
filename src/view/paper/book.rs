//! A puzzle book as one page of HTML: the rules, the puzzles by chapter, and then the answers.

use engine::level::{Label, Level};
use engine::measure::Measured;
use engine::solve::Reason;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::figure::Puzzle;
use super::pages::pages;
use super::rules::Rules;
use crate::batch::Entries;
use crate::format::{Entry, ExportError};
use crate::job::{Context, Error, InputError};
use crate::words::{counted, short_list};

/// A browser has to lay them all out at once.
const MOST_PUZZLES: usize = 2_000;
/// The most squares across and down, which are then a little over a millimetre wide.
const LARGEST: (u16, u16) = (160, 200);
/// In millimetres, the smallest squares that are easy to read.
const SMALL: f64 = 2.0;
const LONGEST_TITLE: usize = 120;
const CONTENT_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

pub(crate) struct Book {
    pub puzzles: u64,
    pub html: String,
    /// A sentence for each thing that its maker should know before printing it.
    pub warnings: Vec<String>,
}

pub(crate) fn book(entries: Entries, title: &str, context: &Context) -> Result<Book, Error> {
    let mut puzzles = Vec::new();
    for (number, entry) in (1..).zip(entries) {
        context.stop_if_cancelled()?;
        let Entry { level, .. } = entry?;
        check_fits(number, &level).map_err(Error::Export)?;
        let measured = Measured::new(&level, context.solver());
        let route = measured.rated().map(|rated| rated.route);
        // A level that can be won lacks a route only if the search under its objective gave up.
        let route = route.ok_or_else(|| measured.reason().unwrap_or(Reason::Limit));
        drop(measured);
        puzzles.push(Puzzle { number, level, route });
    }
    if puzzles.is_empty() {
        return Err(InputError::NothingToPlay.into());
    }
    let html = document(&puzzles, title).into_string() + "\n";
    Ok(Book { puzzles: puzzles.len() as u64, html, warnings: warnings(&puzzles) })
}

fn check_fits(number: usize, level: &Level) -> Result<(), ExportError> {
    if number > MOST_PUZZLES {
        return Err(ExportError::TooManyLevels { holder: "a book", limit: MOST_PUZZLES });
    }
    let (size, (width, height)) = (level.size(), LARGEST);
    if size.width() > width || size.height() > height {
        return Err(ExportError::Unfit(format!(
            "level number {number} is {size}, and a page holds at most {width}x{height}; leave it \
             out, or draw it as `svg`"
        )));
    }
    Ok(())
}

fn document(puzzles: &[Puzzle], title: &str) -> Markup {
    let short = |text: &str| String::from_iter(text.chars().take(LONGEST_TITLE));
    let chapter = |puzzle: &Puzzle| puzzle.level.labels().field("chapter").map(short);
    let title = short(Label::new(title).as_str());
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=800";
                meta http-equiv="Content-Security-Policy" content=(CONTENT_POLICY);
                link rel="icon" href="data:,";
                title { (title) }
                style { (PreEscaped(include_str!("../html/styles/book.css"))) }
            }
            body {
                section #rules {
                    h1 { bdi { (title) } }
                    p.count { (counted(puzzles.len(), "puzzle")) }
                    (Rules::of(puzzles).markup())
                }
                div #puzzles {
                    @for part in puzzles.chunk_by(|a, b| chapter(a) == chapter(b)) {
                        @let blocks = Vec::from_iter(part.iter().flat_map(Puzzle::question));
                        (pages(chapter(&part[0]).as_deref(), &blocks))
                    }
                }
                div #answers {
                    (pages(Some("Answers"), &Vec::from_iter(puzzles.iter().flat_map(Puzzle::answer))))
                }
            }
        }
    }
}

fn warnings(puzzles: &[Puzzle]) -> Vec<String> {
    let about = |is_meant: fn(&Puzzle) -> bool, what: &str, fix: &str| {
        let numbers = Vec::from_iter(puzzles.iter().filter(|it| is_meant(it)).map(|it| it.number));
        let noun = if numbers.len() == 1 { "puzzle" } else { "puzzles" };
        (!numbers.is_empty()).then(|| format!("{what} {noun} {}; {fix}", short_list(numbers, 10)))
    };
    let is_small = |puzzle: &Puzzle| puzzle.largest_square() < SMALL;
    let warnings = [
        about(|it| it.route.is_err(), "the book has no answer to", "filter the levels first"),
        about(is_small, "the squares are under 2 mm wide in", "print on larger paper"),
    ];
    warnings.into_iter().flatten().collect()
}
