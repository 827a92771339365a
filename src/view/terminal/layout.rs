//! Colouring text, and lining up text that may hold colour and wide characters.

use std::fmt::Display;

use anstream::adapter::strip_str;
use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

/// Colour where a terminal wants it, and plain ASCII everywhere else.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    Plain,
    Colour,
}

impl Ink {
    pub fn colour_if(colour: bool) -> Self {
        if colour { Self::Colour } else { Self::Plain }
    }

    pub fn paint(self, style: Style, text: impl Display) -> String {
        match self {
            Self::Plain => text.to_string(),
            Self::Colour => format!("{style}{text}{style:#}"),
        }
    }

    pub fn bold(self, text: impl Display) -> String {
        self.paint(Style::new().bold(), text)
    }

    pub fn dim(self, text: impl Display) -> String {
        self.paint(Style::new().dimmed(), text)
    }

    pub fn cyan(self, text: impl Display) -> String {
        self.paint(AnsiColor::Cyan.on_default(), text)
    }

    pub fn good(self, text: impl Display) -> String {
        self.paint(AnsiColor::Green.on_default(), text)
    }

    pub fn bad(self, text: impl Display) -> String {
        self.paint(AnsiColor::Red.on_default(), text)
    }

    /// `plain` where output is piped, and `fancy` on a terminal.
    pub fn either<T>(self, plain: T, fancy: T) -> T {
        if self == Self::Plain { plain } else { fancy }
    }
}

/// The columns that `text` takes on a terminal.
pub fn width(text: &str) -> usize {
    strip_str(text).map(str::width).sum()
}

fn gap(text: &str, wanted: usize) -> String {
    " ".repeat(wanted.saturating_sub(width(text)))
}

/// Blocks of lines beside each other, or one below the other if they do not fit in `columns`.
pub fn side_by_side(blocks: &[Vec<String>], columns: usize) -> Vec<String> {
    const GUTTER: usize = 3;
    let widths: Vec<_> = blocks
        .iter()
        .map(|b| b.iter().map(|line| width(line)).max().unwrap_or(0) + GUTTER)
        .collect();
    if widths.iter().sum::<usize>() > columns + GUTTER {
        return blocks.join(&String::new());
    }
    let line = |row: usize| {
        let parts = blocks.iter().map(|block| block.get(row).map_or("", String::as_str));
        let padded: String =
            parts.zip(&widths).map(|(part, &width)| part.to_owned() + &gap(part, width)).collect();
        padded.trim_end().to_owned()
    };
    (0..blocks.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect()
}

/// Rows of cells under the first as a header. `align` has `<` or `>` for each column; any further
/// columns are set to the right.
pub fn table(ink: Ink, align: &str, rows: &[Vec<String>]) -> Vec<String> {
    let widest =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| width(cell)).max();
    let widths: Vec<_> = (0..).map_while(widest).collect();
    let line = |(number, row): (usize, &Vec<String>)| {
        let cells = row.iter().zip(&widths).zip(align.chars().chain(std::iter::repeat('>')));
        let padded = cells.map(|((cell, &width), side)| match side {
            '<' => format!("{cell}{}", gap(cell, width)),
            _ => format!("{}{cell}", gap(cell, width)),
        });
        let line = padded.collect::<Vec<_>>().join("  ").trim_end().to_owned();
        if number == 0 { ink.bold(line) } else { line }
    };
    rows.iter().enumerate().map(line).collect()
}

/// The lines as one text, each ending in a line feed.
pub fn text(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| line + "\n").collect()
}

/// `text` in lines of at most `columns`, broken between words.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if width(line) + 1 + width(word) <= columns => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
