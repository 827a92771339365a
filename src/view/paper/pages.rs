//! Sharing figures out among pages. It is done here and not by the browser, so that every browser
//! breaks the pages alike, on A4 and on Letter. Lengths are millimetres.

use maud::{Markup, html};

/// What A4 and Letter have in common inside margins of 12 mm, less a little for rounding.
pub const WIDTH: f64 = 184.0;
pub const HEIGHT: f64 = 252.0;
/// Between two figures, across and down.
pub const GAP: f64 = 5.0;
/// `book.css` gives these the same heights.
pub const HEADING: f64 = 12.0;
pub const TITLE_LINE: f64 = 5.0;
pub const SMALL_LINE: f64 = 3.6;

/// A part of a page: one of so many `columns`, in one of so many `rows`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cell {
    pub columns: u8,
    pub rows: u8,
}

impl Cell {
    pub const WHOLE: Self = Self::new(1, 1);

    pub const fn new(columns: u8, rows: u8) -> Self {
        Self { columns, rows }
    }

    pub fn width(self) -> f64 {
        (WIDTH + GAP) / f64::from(self.columns) - GAP
    }

    /// There is room for a heading above the rows.
    pub fn height(self) -> f64 {
        (HEIGHT - HEADING + GAP) / f64::from(self.rows) - GAP
    }
}

/// Something that is not split between pages.
pub struct Block {
    /// How many like it stand in a row.
    pub columns: u8,
    pub height: f64,
    pub markup: Markup,
}

/// The `blocks` in order, on as many pages as they take. The first of those has the `heading`.
pub fn pages(heading: Option<&str>, blocks: &[Block]) -> Markup {
    let mut pages: Vec<Vec<&[Block]>> = Vec::new();
    let mut room = 0.0;
    for alike in blocks.chunk_by(|a, b| a.columns == b.columns) {
        for row in alike.chunks(alike[0].columns.into()) {
            let height = row.iter().map(|block| block.height).fold(0.0, f64::max);
            // Rows that were made to fill a page exactly must not be parted by rounding.
            if height > room + 0.01 {
                room =
                    if pages.is_empty() && heading.is_some() { HEIGHT - HEADING } else { HEIGHT };
                pages.push(Vec::new());
            }
            room -= height + GAP;
            pages.last_mut().into_iter().for_each(|page| page.push(row));
        }
    }
    html! {
        @for (place, rows) in pages.iter().enumerate() {
            section.page {
                @if let Some(heading) = heading.filter(|_| place == 0) { h2 { bdi { (heading) } } }
                div.rows {
                    @for row in rows {
                        div.row style={ "--columns:" (row[0].columns) } {
                            @for block in *row { (block.markup) }
                        }
                    }
                }
            }
        }
    }
}
