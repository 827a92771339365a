//! Mazes of thin walls as a format. Level text reads them, and this tells and writes them.

use engine::grid::{Pos, Size};
use engine::level::text::Rating;
use engine::level::{Draft, Level, Tile, text};

use super::export::{Draw, ExportError, Losses};
use super::revision::{Revised, Spelling, Swap};
use super::source::{Head, Input, Opened};
use crate::format::text::thin::{GOAL, TopLine};
use crate::format::text::{Reader, Syntax};

pub(super) fn recognises(head: &Head) -> bool {
    // A user who gives the bars a meaning wants each character to be a square.
    if head.legend.char('-').is_some() || head.legend.char('|').is_some() {
        return false;
    }
    let mut lines = head.text.lines().take(64).skip_while(|line| TopLine::of(line).is_none());
    let Some(top) = lines.next().and_then(TopLine::of) else { return false };
    // A box drawn round a grid of characters has no posts on its third line.
    lines.nth(1).is_none_or(|third| top.continues_in(third)) && !head.is_level_text()
}

pub(super) fn open(input: Input) -> Opened {
    let syntax =
        Syntax { legend: input.options.legend.clone(), thin_walls: true, ..Syntax::default() };
    Ok(Box::new(Reader::new(input.stream(), syntax)))
}

pub(super) fn revise(swap: &Swap) -> Revised {
    super::text::revise_with(&Drawing, retouch, swap)
}

fn retouch(rows: &mut [Vec<char>], _: Spelling, swap: &Swap) -> Option<()> {
    let (&post, cells) = (rows[0].first()?, usize::from(swap.old.size().width() / 2));
    let period = rows[0].iter().rposition(|&c| c == post)?.checked_div(cells).filter(|&n| n > 1)?;
    let has_letter_d = rows.iter().flatten().any(|&c| c == Tile::Door.symbol());
    for pos in swap.strokes()? {
        let (is_wide, is_between_posts) = (pos.x % 2 == 1, pos.y % 2 == 1);
        let symbol = match swap.new.as_draft().symbol(pos) {
            '#' if !is_wide => {
                if is_between_posts {
                    '|'
                } else {
                    post
                }
            }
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

pub(super) struct Drawing;

impl Draw for Drawing {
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
    (draft.closed_door, draft.labels) = (level.closed_door(), level.labels().clone());
    for pos in old.positions() {
        let moved = Pos::new(pos.x + left, pos.y + top);
        let placed = draft.set(moved, level.tile(pos)).and(draft.set_cost(moved, level.cost(pos)));
        debug_assert!(placed.is_ok());
    }
    Ok(draft)
}
