//! Mazes drawn with posts and bars.
//!
//! ```text
//! +---+---+    #####
//! | S     |    #S..#
//! +---+   +    ###.#
//! | G     |    #D..#
//! +---+---+    #####
//! ```

use engine::grid::{Pos, Size};
use engine::level::text::Rating;
use engine::level::{Draft, Level, Tile, text};

use super::boxes::{is_across, is_upright};
use super::lattice::{GOAL, Squares, WALL, WallStyle};
use super::line::Line;
use crate::format::export::{Draw, Losses};
use crate::format::revision::{Edit, SymbolChoice};
use crate::format::source::Head;
use crate::format::{ExportError, Legend, ParseError};

pub(crate) static POSTS: WallStyle =
    WallStyle { begins: |line, _| TopLine::of(line).is_some(), is_stroke: is_upright_bar, cut };

/// What the top line of a drawing says about the rest.
#[derive(Clone, Copy)]
struct TopLine {
    post: char,
    indent: usize,
    /// In characters, from the first post to the last.
    length: usize,
}

impl TopLine {
    /// `text` as a line of posts with bars, gaps or single symbols between them.
    pub fn of(text: &str) -> Option<Self> {
        let line = text.trim();
        let post = line.chars().next().filter(|c| matches!(c, '+' | 'o' | 'O'))?;
        let between = line.strip_prefix(post)?.strip_suffix(post)?;
        let is_side =
            |side: &str| !side.is_empty() && (is_bar(side) || side.trim().chars().count() <= 1);
        if !between.split(post).all(is_side) {
            return None;
        }
        let indent = text.chars().take_while(|c| c.is_whitespace()).count();
        Some(Self { post, indent, length: line.chars().count() - 1 })
    }

    /// Whether `text` could be a later line of posts.
    pub fn continues_in(self, text: &str) -> bool {
        !text.contains(is_upright_bar) || text.contains(self.post)
    }
}

fn is_bar(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c == '-' || is_across(c))
}

fn is_upright_bar(c: char) -> bool {
    c == '|' || is_upright(c)
}

/// Where a drawing's posts stand.
struct Spacing {
    top: TopLine,
    period: usize,
}

fn cut<'a>(rows: &'a [Line<'a>], _: &Legend) -> Result<Squares<'a>, ParseError> {
    let top =
        TopLine::of(rows[0].text).ok_or_else(|| rows[0].place().error("no posts are here"))?;
    let spacing = Spacing::measure(rows, top)?;
    let width = 2 * top.length / spacing.period + 1;
    let row = move |y: usize| {
        let symbol = |part: &'a str| if spacing.is_wall(part) { WALL } else { part.trim() };
        spacing.parts(&rows[y]).into_iter().map(symbol).collect()
    };
    Ok(Squares { width, height: rows.len(), row: Box::new(row), warnings: Vec::new() })
}

impl Spacing {
    fn measure(rows: &[Line], top: TopLine) -> Result<Self, ParseError> {
        let last = &rows[rows.len() - 1];
        if rows.len() < 3 || rows.len().is_multiple_of(2) {
            return Err(last.place().error(
                "the maze ends without its bottom line of posts; draw lines of posts and of cells in turn",
            ));
        }
        // A post in the middle of a long wall may be left out, so the nearest two set the period.
        let mut period = top.length;
        for row in rows.iter().step_by(2) {
            let posts = row.text.chars().enumerate().filter(|&(_, c)| c == top.post);
            let columns: Vec<_> = posts.map(|(column, _)| column).collect();
            period = columns.windows(2).map(|pair| pair[1] - pair[0]).fold(period, usize::min);
        }
        let period = period.max(2);
        for (y, row) in rows.iter().enumerate() {
            for (column, (at, c)) in row.text.char_indices().enumerate() {
                let within = column.checked_sub(top.indent).filter(|&column| column <= top.length);
                let is_on_post = within.is_some_and(|column| column % period == 0);
                let fits = match c {
                    _ if c.is_whitespace() => c != '\t' || within.is_none(),
                    _ if c == top.post && y % 2 == 0 => is_on_post,
                    _ if is_upright_bar(c) => is_on_post,
                    _ if c == '-' || is_across(c) => within.is_some() && y % 2 == 0,
                    _ => within.is_some(),
                };
                if !fits {
                    return Err(row.place_of(&row.text[at..]).error(format!(
                        "this does not line up with the posts, which stand {period} columns apart on \
                         every other line; fix the drawing, using spaces and no tabs"
                    )));
                }
            }
        }
        Ok(Self { top, period })
    }

    /// The text of each square of a row, as far as the row goes.
    fn parts<'a>(&self, row: &Line<'a>) -> Vec<&'a str> {
        let TopLine { indent, length, .. } = self.top;
        let offsets = row.text.char_indices().map(|(at, _)| at).chain([row.text.len()]);
        let mut cuts = Vec::new();
        for (column, at) in offsets.skip(indent).take(length + 2).enumerate() {
            if column % self.period <= 1 || at == row.text.len() {
                cuts.push(at);
            }
        }
        cuts.windows(2).map(|pair| &row.text[pair[0]..pair[1]]).collect()
    }

    fn is_wall(&self, part: &str) -> bool {
        is_bar(part) || part.parse().is_ok_and(|c| is_upright_bar(c) || c == self.top.post)
    }
}

pub(crate) fn detect_thin(head: &Head) -> bool {
    // A user who gives the bars a meaning wants each character to be a square.
    if "-|─│".chars().any(|bar| head.legend.char(bar).is_some()) {
        return false;
    }
    let lines = head.text.lines().take(64).skip_while(|line| TopLine::of(line).is_none());
    let lines = Vec::from_iter(lines.take_while(|line| !line.trim().is_empty()));
    let Some(top) = lines.first().and_then(|line| TopLine::of(line)) else { return false };
    // Without bars, posts are tiles with gaps between them, unless they stand as keymaze draws them.
    let mut sides = lines[0].trim().split('+').filter(|side| !side.is_empty());
    let is_own = sides.all(|side| side.len() == 3) && head.legend.given("+").is_none();
    let has_bars =
        lines.iter().any(|line| line.contains(is_upright_bar) || line.split(top.post).any(is_bar));
    // A box drawn round a grid of characters has no posts on its third line.
    let has_posts = lines.get(2).is_none_or(|third| top.continues_in(third));
    (has_bars || is_own && top.post == '+') && has_posts && !head.is_level_text()
}

/// Changes the squares that differ in the typed rows of a drawing.
pub(super) fn patch(rows: &mut [Vec<char>], _: SymbolChoice, edit: &Edit) -> Option<()> {
    let (&post, cells) = (rows[0].first()?, usize::from(edit.old.size().width() / 2));
    let period = rows[0].iter().rposition(|&c| c == post)?.checked_div(cells).filter(|&n| n > 1)?;
    let has_letter_d = rows.iter().flatten().any(|&c| c == Tile::Door.symbol());
    for pos in edit.changed()? {
        let (is_wide, is_between_posts) = (pos.x % 2 == 1, pos.y % 2 == 1);
        let symbol = match edit.new.as_draft().symbol(pos) {
            '#' if !is_wide && is_between_posts => '|',
            '#' if !is_wide => post,
            '#' if !is_between_posts => '-',
            'D' if !has_letter_d => char::from(GOAL),
            '.' => ' ',
            symbol => symbol,
        };
        let row = &mut rows[usize::from(pos.y)];
        let start = usize::from(pos.x / 2) * period + usize::from(is_wide);
        let length = if is_wide { period - 1 } else { 1 };
        row.resize(row.len().max(start + length), ' ');
        row[start..start + length].fill(if symbol == '-' { '-' } else { ' ' });
        row[start + (length - 1) / 2] = symbol;
    }
    Some(())
}

pub(crate) struct ThinDrawing;

impl Draw for ThinDrawing {
    const HOLDER: &str = "a drawing of thin walls";
    const BETWEEN: Option<&str> = Some("\n");

    fn draw(
        &self,
        level: &Level,
        rating: Option<Rating>,
        losses: &mut Losses,
    ) -> Result<Vec<u8>, ExportError> {
        let draft = on_posts(level)?;
        let size = draft.size();
        losses.add(
            "the size, as walls are added round it to line it up with the posts",
            size != level.size(),
        );
        let mut out = Vec::new();
        text::write_header(&mut out, &draft, rating, |pos| draft.symbol(pos).is_ascii_digit());
        let has_goal_letter = draft.tiles().iter().any(|tile| tile.symbol() == char::from(GOAL));
        for y in 0..size.height() {
            let start = out.len();
            for x in 0..size.width() {
                let (pos, is_wide) = (Pos::new(x, y), x % 2 == 1);
                let symbol = match draft.symbol(pos) as u8 {
                    _ if draft.tile(pos) == Tile::Door && !has_goal_letter => GOAL,
                    b'.' => b' ',
                    symbol => symbol,
                };
                match (draft.tile(pos), is_wide, y % 2 == 1) {
                    (Tile::Wall, false, false) => out.push(b'+'),
                    (Tile::Wall, true, false) => out.extend(b"---"),
                    (Tile::Wall, false, true) => out.push(b'|'),
                    (_, true, _) => out.extend([b' ', symbol, b' ']),
                    (_, false, _) => out.push(symbol),
                }
            }
            // A blank line would end the maze.
            if out[start..].trim_ascii().is_empty() {
                out[start] = b'.';
            }
            out.truncate(out.trim_ascii_end().len());
            out.push(b'\n');
        }
        Ok(out)
    }
}

/// The level with as few walls round it as give it odd sides, walls on most of its posts, and a
/// post at every place on its top line.
fn on_posts(level: &Level) -> Result<Draft, ExportError> {
    let old = level.size();
    let open_posts = |&(left, top): &(u16, u16)| {
        let is_post =
            |pos: &Pos| (pos.x + left).is_multiple_of(2) && (pos.y + top).is_multiple_of(2);
        old.positions().filter(is_post).filter(|&pos| level.tile(pos) != Tile::Wall).count()
    };
    let (left, mut top) =
        [(0, 0), (1, 1), (1, 0), (0, 1)].into_iter().min_by_key(open_posts).unwrap_or_default();
    let mut top_posts = (0..old.width()).filter(|x| (x + left) % 2 == 0);
    if top == 0 && top_posts.any(|x| level.tile(Pos::new(x, 0)) != Tile::Wall) {
        top = 2;
    }
    let odd = |side: u16| usize::from(side | 1).max(3);
    let size = Size::new(odd(old.width() + left), odd(old.height() + top));
    let size = size.map_err(|error| ExportError::Unfit(format!("with walls round it, {error}")))?;
    let mut draft = Draft::new(size);
    draft.tiles_mut().fill(Tile::Wall);
    let rules = level.as_draft();
    draft.closed_door = rules.closed_door;
    draft.mechanics = rules.mechanics;
    draft.keys_needed = rules.keys_needed;
    draft.chaser_speed = rules.chaser_speed;
    draft.labels = rules.labels.clone();
    for pos in old.positions() {
        let moved = Pos::new(pos.x + left, pos.y + top);
        let placed = draft.set(moved, level.tile(pos)).and(draft.set_cost(moved, level.cost(pos)));
        debug_assert!(placed.is_ok());
    }
    Ok(draft)
}
