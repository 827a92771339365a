//! Thin walls of underscores and bars, in which one line holds both a row of cells and the walls
//! below them.
//!
//! ```text
//!  _____     #####
//! |S__  |    #S..#
//! |G____|    ###.#
//!            #D..#
//!            #####
//! ```

use super::lattice::{Picture, Spot, Squares, WALL, WallStyle};
use super::line::Line;
use crate::format::{Legend, ParseError};
use crate::words::quoted;

pub(crate) static UNDERSCORES: WallStyle = WallStyle {
    begins: |line, next| {
        let others = line.chars().filter(|&c| !c.is_whitespace() && !matches!(c, '_' | '.' | ','));
        let next = next.trim();
        line.contains('_')
            && !line.contains('|')
            && others.count() <= 1
            && (next.starts_with('|') || next.ends_with('|'))
    },
    is_stroke,
    cut,
};

fn is_stroke(c: char) -> bool {
    matches!(c, '_' | '|')
}

fn cut<'a>(lines: &'a [Line<'a>], legend: &'a Legend) -> Result<Squares<'a>, ParseError> {
    let picture = Picture::new(lines, legend, is_stroke, |c| c == '|')?;
    let bottom = lines.len() - 1;
    if bottom == 0 || !lines[bottom].text.contains('_') {
        return Err(lines[bottom].place().error("the maze ends without its bottom wall; draw it"));
    }
    let wide = picture.period(|spot, wide| fits(&picture, spot, wide))?;
    // A wide cell may have a line of its own, above the one with its bottom wall.
    let is_upper_half = |y: usize| {
        let has_same_bar = |x| (picture.at(x, y) == '|') == (picture.at(x, y + 1) == '|');
        !lines[y].text.contains('_') && (wide..picture.right).step_by(wide).all(has_same_bar)
    };
    let is_tall = wide > 2 && bottom.is_multiple_of(2) && (1..bottom).step_by(2).all(is_upper_half);
    let tall = if is_tall { 2 } else { 1 };

    let mut warnings = Vec::new();
    let narrow_cells = (1..bottom).filter(|_| wide == 2);
    let mut marks = narrow_cells.flat_map(|y| picture.marks(1..picture.right, y..y + 1).zip([y]));
    if let Some((mark, y)) = marks.next() {
        warnings.push(lines[y].place_of(mark).error(format!(
            "{} stands where the wall below it would be, and is read as having none",
            quoted(mark)
        )));
    }
    drop(marks);

    let size = (2 * picture.right / wide + 1, 2 * bottom / tall + 1);
    let squares = picture.into_squares(size, move |picture, x, y| {
        let (left, last) = (x / 2 * wide, y.div_ceil(2) * tall);
        let columns = if x % 2 == 1 { left + 1..left + wide } else { left..left + 1 };
        let text = picture.text(columns.clone(), last);
        match (x % 2 == 1, y % 2 == 1) {
            (false, false) => WALL,
            (true, false) if text.contains('_') => WALL,
            (true, false) if y == 0 => picture.mark(columns, 0..1),
            (true, false) if last == bottom && !text.trim().is_empty() => WALL,
            (true, false) => "",
            (false, true) if text == "|" => WALL,
            (false, true) if text == "," => "",
            (_, true) => picture.mark(columns, last + 1 - tall..last + 1),
        }
    })?;
    Ok(Squares { warnings, ..squares })
}

/// Whether a whole wall or an opening follows a post.
fn fits(picture: &Picture, (x, y): Spot, wide: usize) -> bool {
    let side = x + 1..x + wide;
    let has = |c| side.clone().any(|x| picture.at(x, y) == c);
    let is_border = x == 0 || x == picture.right;
    let is_post_clear = is_border || "|_., ".contains(picture.at(x, y));
    let is_whole = !(has('|') || has('_') && (has(' ') || has('.')));
    is_post_clear && is_whole && picture.marks(side, y..y + 1).nth(1).is_none()
}
