//! A goal of several cells.

use engine::level::{Draft, Tile};

use super::reach::nearest_first;

/// Where the doors of `draft` are neighbouring cells, as the goal of a micromouse maze is, keeps
/// only the one that is nearest to the start. With keys to fetch, that might not be the best.
pub(crate) fn keep_nearest_goal(draft: &mut Draft) {
    let size = draft.size();
    let doors: Vec<_> = size.positions().filter(|&pos| draft.tile(pos) == Tile::Door).collect();
    if doors.len() < 2 || draft.tiles().iter().any(|tile| tile.is_key() || tile.is_gate()) {
        return;
    }
    let is_door = |pos| draft.tile(pos) == Tile::Door;
    let in_area = |pos| {
        let around = size.neighbours(pos);
        is_door(pos) || around.filter(|&next| is_door(next)).count() > 1
    };
    if nearest_first(draft, doors[0], &in_area).into_iter().filter(|&pos| is_door(pos)).count()
        < doors.len()
    {
        return;
    }
    let start = size.positions().find(|&pos| draft.tile(pos) == Tile::Start).unwrap_or(doors[0]);
    let reached = nearest_first(draft, start, &|pos| !draft.tile(pos).is_obstacle());
    let kept = reached.into_iter().find(|&pos| is_door(pos)).unwrap_or(doors[0]);
    for pos in doors.into_iter().filter(|&pos| pos != kept) {
        draft.tiles_mut()[size.index(pos)] = Tile::Floor;
    }
}
