//! A level in the book, as a puzzle and as an answer, each in the least part of a page that keeps it
//! easy to read.

use engine::level::{Level, Move, Route};
use engine::solve::{Objective, Reason};
use maud::html;

use super::pages::{Block, Cell, SMALL_LINE, TITLE_LINE};
use super::picture::{extent, picture};
use super::rules::notes_on;
use super::trail::Trail;
use crate::words::{counted, grouped};

/// The width of a character of `book.css`'s small print, which is monospaced, with a little to spare.
const CHARACTER: f64 = 1.65;
const LONGEST_NAME: usize = 120;

pub struct Puzzle {
    /// From 1.
    pub number: usize,
    pub level: Level,
    /// The best by its own objective, or why it has none.
    pub route: Result<Route, Reason>,
}

/// The parts of a page that a figure may take, from the smallest, and the side of its squares.
struct Sizes {
    cells: &'static [Cell],
    /// On a plain level, and on one with mechanics, whose symbols take more telling apart.
    least: [f64; 2],
    most: f64,
}

/// A pencil has to fit in these.
const PUZZLES: Sizes = Sizes {
    cells: &[Cell::new(2, 3), Cell::new(2, 2), Cell::new(1, 3), Cell::new(1, 2), Cell::new(2, 1)],
    least: [4.0, 5.5],
    most: 12.0,
};
const ANSWERS: Sizes = Sizes {
    cells: &[
        Cell::new(3, 4),
        Cell::new(3, 3),
        Cell::new(2, 3),
        Cell::new(2, 2),
        Cell::new(1, 2),
        Cell::new(2, 1),
    ],
    least: [2.8, 4.5],
    most: 8.0,
};

impl Puzzle {
    pub fn question(&self) -> Vec<Block> {
        let mut notes = vec![self.goal()];
        notes.extend(notes_on(&self.level));
        let last = notes.len() - 1;
        notes[..last].iter_mut().for_each(|note| note.push_str(" ·"));
        self.figure(&PUZZLES, None, &notes)
    }

    pub fn answer(&self) -> Vec<Block> {
        let Ok(route) = &self.route else { return self.figure(&ANSWERS, None, &[self.goal()]) };
        let trail = Trail::new(&self.level, route);
        self.figure(&ANSWERS, Some(&trail), &moves_in_words(route, trail.has_slides()))
    }

    /// The side of its squares when it has a page to itself.
    pub fn largest_square(&self) -> f64 {
        self.square_in(Cell::WHOLE, 2)
    }

    fn goal(&self) -> String {
        let route = match &self.route {
            Ok(route) => route,
            Err(Reason::Limit) => return "No answer is known".into(),
            Err(_) => return "This cannot be won".into(),
        };
        let par = self.level.par(route);
        match self.level.objective() {
            Objective::Cheapest => format!("Best: a cost of {}", grouped(par)),
            Objective::Safest => format!("Best: {}", counted(par, "close call")),
            _ => format!("Best: {}", counted(par, "move")),
        }
    }

    /// The largest squares with which it fits in `cell`, above so many `lines` of small print.
    fn square_in(&self, cell: Cell, lines: usize) -> f64 {
        let (width, height) = extent(&self.level);
        (cell.width() / width).min((cell.height() - text_height(lines)) / height)
    }

    /// The picture with `words` below it. Those that no page has room for follow in blocks of their own.
    fn figure(&self, sizes: &Sizes, trail: Option<&Trail>, words: &[String]) -> Vec<Block> {
        const LINES_IN_A_BLOCK: usize = 4;
        let least = sizes.least[usize::from(!self.level.is_plain())];
        let fits = |cell: &Cell| self.square_in(*cell, lines_in(*cell, words).len()) >= least;
        let cell = sizes.cells.iter().copied().find(fits).unwrap_or(Cell::WHOLE);
        let mut lines = lines_in(cell, words);
        let kept =
            if cell == Cell::WHOLE { lines.len().min(LINES_IN_A_BLOCK) } else { lines.len() };
        let more = lines.split_off(kept);
        let square = self.square_in(cell, kept).min(sizes.most);

        let name = self.level.name().map(|name| String::from_iter(name.chars().take(LONGEST_NAME)));
        let markup = html! {
            figure {
                figcaption { b { (self.number) } @if let Some(name) = name { " " bdi { (name) } } }
                (picture(&self.level, trail, Some(square)))
                pre { (lines.join("\n")) }
            }
        };
        let height = square * extent(&self.level).1 + text_height(kept);
        let mut blocks = vec![Block { columns: cell.columns, height, markup }];
        blocks.extend(more.chunks(3 * LINES_IN_A_BLOCK).map(|lines| Block {
            columns: 1,
            height: text_height(lines.len()),
            markup: html! {
                figure { figcaption { b { (self.number) } " continued" } pre { (lines.join("\n")) } }
            },
        }));
        blocks
    }
}

fn text_height(lines: usize) -> f64 {
    TITLE_LINE + SMALL_LINE * lines as f64
}

/// The `words` in lines that fit across `cell`.
fn lines_in(cell: Cell, words: &[String]) -> Vec<String> {
    let longest = (cell.width() / CHARACTER) as usize;
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < longest => {
                *line += &format!(" {word}");
            }
            _ => lines.push(word.clone()),
        }
    }
    lines
}

/// `R3 D W2`. Among slides each move stands alone, since `R3` could be taken for three squares.
fn moves_in_words(route: &Route, has_slides: bool) -> Vec<String> {
    let runs = route.moves().chunk_by(|a, b| a == b && !has_slides);
    let word = |run: &[Move]| match run.len() {
        1 => run[0].letter().to_string(),
        times => format!("{}{times}", run[0].letter()),
    };
    runs.map(word).collect()
}
