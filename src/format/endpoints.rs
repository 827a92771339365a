//! A start and a door that a file only implies: gaps in the border, or a goal of several cells.

use std::collections::VecDeque;

use engine::grid::{Pos, Size};
use engine::level::{Draft, Mechanic, Tile};

/// The runs of open squares along the border, in reading order.
pub(crate) fn border_gaps(draft: &Draft) -> Vec<Vec<Pos>> {
    let mut ring = border(draft.size());
    let is_open = |pos: &Pos| !draft.tile(*pos).is_obstacle();
    // No gap may span the two ends of the list.
    let Some(closed) = ring.iter().position(|pos| !is_open(pos)) else { return Vec::new() };
    if draft.size().width() > 1 && draft.size().height() > 1 {
        ring.rotate_left(closed);
    }
    let runs = ring.split(|pos| !is_open(pos)).filter(|run| !run.is_empty());
    let mut gaps: Vec<_> = runs.map(<[_]>::to_vec).collect();
    gaps.sort_by_key(|gap| draft.size().index(middle(gap)));
    gaps
}

/// The start and the door that `draft` lacks, each in the middle of a gap, if it has exactly as
/// many empty gaps as that takes.
pub(crate) fn ends_at_gaps(draft: &Draft) -> Option<Vec<(Tile, Pos)>> {
    let is_end = |pos: &Pos| matches!(draft.tile(*pos), Tile::Start | Tile::Door);
    let mut missing = vec![Tile::Start, Tile::Door];
    missing.retain(|tile| !draft.tiles().contains(tile));
    let mut gaps = border_gaps(draft);
    gaps.retain(|gap| !gap.iter().any(is_end));
    if !missing.is_empty() && gaps.len() != missing.len() {
        return None;
    }
    let ends: Vec<_> = missing.into_iter().zip(gaps.iter().map(|gap| middle(gap))).collect();
    if ends.iter().all(|&(_, pos)| draft.tile(pos) == Tile::Floor) { Some(ends) } else { None }
}

/// Whether `draft` is walled in but for gaps that would give it the ends that it lacks.
pub(super) fn suggest_ends(draft: &Draft) -> bool {
    let open: usize = border_gaps(draft).iter().map(Vec::len).sum();
    4 * open <= border(draft.size()).len() && ends_at_gaps(draft).is_some()
}

fn middle(gap: &[Pos]) -> Pos {
    gap[gap.len() / 2]
}

/// Each square of the border once, clockwise.
fn border(size: Size) -> Vec<Pos> {
    let (right, bottom) = (size.width() - 1, size.height() - 1);
    if right == 0 || bottom == 0 {
        return size.positions().collect();
    }
    let mut ring = Vec::new();
    ring.extend((0..right).map(|x| Pos::new(x, 0)));
    ring.extend((0..bottom).map(|y| Pos::new(right, y)));
    ring.extend((0..right).map(|x| Pos::new(right - x, bottom)));
    ring.extend((0..bottom).map(|y| Pos::new(0, bottom - y)));
    ring
}

/// Where the doors of `draft` are neighbouring cells, as the goal of a micromouse maze is, keeps
/// only the one that is nearest to the start. With keys or mechanics, that might not be the best.
pub(crate) fn keep_nearest_goal(draft: &mut Draft) {
    let size = draft.size();
    let doors: Vec<_> = size.positions().filter(|&pos| draft.tile(pos) == Tile::Door).collect();
    let is_piece = |&tile: &Tile| tile.is_key() || tile.is_gate() || Mechanic::of(tile).is_some();
    if doors.len() < 2 || draft.tiles().iter().any(is_piece) {
        return;
    }
    let is_door = |pos| draft.tile(pos) == Tile::Door;
    let in_area = |pos| {
        let around = size.neighbours(pos);
        is_door(pos) || around.filter(|&next| is_door(next)).count() > 1
    };
    if nearest_first(size, doors[0], &in_area).into_iter().filter(|&pos| is_door(pos)).count()
        < doors.len()
    {
        return;
    }
    let start = size.positions().find(|&pos| draft.tile(pos) == Tile::Start).unwrap_or(doors[0]);
    let reached = nearest_first(size, start, &|pos| !draft.tile(pos).is_obstacle());
    let kept = reached.into_iter().find(|&pos| is_door(pos)).unwrap_or(doors[0]);
    for pos in doors.into_iter().filter(|&pos| pos != kept) {
        draft.tiles_mut()[size.index(pos)] = Tile::Floor;
    }
}

/// The squares that can be reached `from` one over those that are `allowed`.
pub(super) fn nearest_first(size: Size, from: Pos, allowed: &dyn Fn(Pos) -> bool) -> Vec<Pos> {
    let (mut seen, mut reached) = (vec![false; size.squares()], Vec::new());
    seen[size.index(from)] = true;
    let mut waiting = VecDeque::from([from]);
    while let Some(pos) = waiting.pop_front() {
        reached.push(pos);
        for next in size.neighbours(pos) {
            if allowed(next) && !std::mem::replace(&mut seen[size.index(next)], true) {
                waiting.push_back(next);
            }
        }
    }
    reached
}
