//! A plain search of a draft, for the few readers that must judge a drawing by its paths.

use std::collections::VecDeque;

use engine::grid::Pos;
use engine::level::Draft;

/// The squares that can be reached `from` one over those that are `allowed`.
pub(super) fn nearest_first(draft: &Draft, from: Pos, allowed: &dyn Fn(Pos) -> bool) -> Vec<Pos> {
    let size = draft.size();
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
