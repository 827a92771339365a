//! Thin walls in box-drawing characters, of any weight. The lines of cells may be left out, since
//! the arms of the posts show the walls between them.
//!
//! ```text
//! ┌───────┐    ┌───┐    #####
//! │ S     │    ├─╴ │    #S..#
//! ├───╴   │    └───┘    ###.#
//! │ G     │             #D..#
//! └───────┘             #####
//! ```

use super::header::has_word;
use super::lattice::{Picture, Spot, Squares, WALL, WallStyle};
use super::line::Line;
use crate::format::spacing::gcd;
use crate::format::{Legend, ParseError};

pub(crate) static BOXES: WallStyle = WallStyle {
    begins: |line, next| line.contains(is_across) && next.contains(goes_up) && !has_word(line),
    is_stroke,
    cut,
};

fn is_stroke(c: char) -> bool {
    matches!(c, '─'..='╰' | '╴'..='╿')
}

/// Whether `c` runs from left to right and nowhere else.
pub(super) fn is_across(c: char) -> bool {
    "─━═┄┅┈┉╌╍╼╾".contains(c)
}

pub(super) fn is_upright(c: char) -> bool {
    "│┃║┆┇┊┋╎╏╽╿".contains(c)
}

fn goes_up(c: char) -> bool {
    is_upright(c)
        || matches!(c, '└'..='┫' | '┴'..='╋' | '╘'..='╣' | '╧'..='╬' | '╯' | '╰' | '╵' | '╹')
}

fn goes_down(c: char) -> bool {
    is_upright(c)
        || matches!(c, '┌'..='┓' | '├'..='┳' | '┼'..='╋' | '╒'..='╗' | '╞'..='╦' | '╪'..='╮' | '╷' | '╻')
}

fn cut<'a>(lines: &'a [Line<'a>], legend: &'a Legend) -> Result<Squares<'a>, ParseError> {
    let picture = Picture::new(lines, legend, is_stroke, is_stroke)?;
    let has_posts = |&y: &usize| lines[y].text.contains(|c| is_stroke(c) && !is_upright(c));
    let bottom = lines.len() - 1;
    if bottom == 0 || !has_posts(&bottom) {
        return Err(lines[bottom].place().error("the maze ends without its bottom wall; draw it"));
    }
    let apart = (0..lines.len()).filter(has_posts).fold(0, gcd);
    let wide = picture.period(|spot, wide| fits(&picture, spot, wide, apart))?;
    // Lines of posts may hold nothing but upright walls, and only a wide cell is a tall one.
    let tall = if apart.is_multiple_of(2) && wide < 5 { 2 } else { apart };
    let has_stubs = lines.iter().any(|line| line.text.contains(|c| ('╴'..='╻').contains(&c)));
    if tall == 1 && wide > 2 && !has_stubs || tall > 2 && wide < 5 {
        return Err(picture.misfit((0, 1)));
    }
    let size = (2 * picture.right / wide + 1, 2 * bottom / tall + 1);
    picture.into_squares(size, move |picture, x, y| {
        let (left, top) = (x / 2 * wide, y / 2 * tall);
        let columns = if x % 2 == 1 { left + 1..left + wide } else { left..left + 1 };
        let lines = if y % 2 == 1 { top + 1..top + tall } else { top..top + 1 };
        let is_wall = match (x % 2 == 1, y % 2 == 1) {
            (false, false) => true,
            (true, false) => is_across(picture.at(left + 1, top)),
            (false, true) if tall > 1 => is_stroke(picture.at(left, top + 1)),
            (false, true) => goes_down(picture.at(left, top)) && goes_up(picture.at(left, top + 1)),
            (true, true) => false,
        };
        if is_wall { WALL } else { picture.mark(columns, lines) }
    })
}

/// Whether a whole wall or an opening follows a post. Lines of posts are so many lines `apart`.
fn fits(picture: &Picture, (x, y): Spot, wide: usize, apart: usize) -> bool {
    let side = x + 1..x + wide;
    let strokes = side.clone().filter(|&x| is_stroke(picture.at(x, y))).count();
    let is_wall = side.clone().all(|x| is_across(picture.at(x, y)));
    let has_room = picture.marks(side, y..y + 1).nth(1).is_none();
    let is_post_clear = !y.is_multiple_of(apart) || picture.mark(x..x + 1, y..y + 1).is_empty();
    is_post_clear && (is_wall || strokes == 0 && has_room)
}
