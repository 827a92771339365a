//! A game in progress: its scene, and the lines around that.

use engine::grid::Pos;
use engine::level::{Level, Mechanic, Move, Player, Route, Tile};
use engine::play::{Advice, Game};
use engine::solve::{Objective, StateLimit};

use super::layout::Ink;
use super::picture::{Mark, Picture, VACATED};
use crate::words::counted;

/// A level's par, if it is solvable, unless the search gave up.
pub type Par = Result<Option<u64>, StateLimit>;

/// The level as `player` has left it: what is taken or opened has gone, and the movers have moved.
/// `ahead` is a route on from where they stand.
pub fn scene(level: &Level, player: Player, ahead: Option<&Route>) -> Picture {
    let mut picture = Picture::new(level);
    let is_slippery = slippery_squares(level);
    for pos in level.size().positions().filter(|&pos| level.is_vacated(player, pos)) {
        match is_slippery[level.size().index(pos)] {
            true => picture.set(pos, Tile::Ice, VACATED),
            false => picture.set(pos, Tile::Floor, Tile::Floor.symbol()),
        }
    }
    let route = ahead.into_iter().flat_map(|route| level.replay_from(player, route).squares);
    let mut picture = picture.marked(route, Mark::Route).with_slides();
    for (pos, mover) in level.movers(player) {
        picture.set(pos, mover, mover.symbol());
    }
    let open_doors = if level.is_door_open(player) { level.doors() } else { &[] };
    picture.marked(open_doors.iter().copied(), Mark::OpenDoor).marked([player.pos()], Mark::Player)
}

/// For each square, whether it is ice, or carries on a slide that comes from ice.
fn slippery_squares(level: &Level) -> Vec<bool> {
    let size = level.size();
    let mut is_slippery = vec![false; size.squares()];
    let mut pending: Vec<Pos> = level.squares_of(Mechanic::Ice);
    while let Some(pos) = pending.pop() {
        if !std::mem::replace(&mut is_slippery[size.index(pos)], true) {
            pending.extend(size.neighbours(pos).filter(|&side| level.tile(side).carries_slide()));
        }
    }
    is_slippery
}

/// The `score` under an `objective` against par, the keys held, and the door.
pub fn status(
    ink: Ink,
    level: &Level,
    player: Player,
    objective: Objective,
    score: u64,
    par: Par,
) -> String {
    let par = match par {
        Ok(Some(par)) => format!("/ par {par}"),
        Ok(None) => ink.bad("(unsolvable)"),
        Err(StateLimit) => "(par unknown)".into(),
    };
    let mut parts = vec![format!("{} {score} {par}", objective.figure_name())];
    let held = player.held().count_ones();
    parts.push(match level.keys_needed() {
        needed if needed == level.keys().len() => format!("keys {held}/{needed}"),
        0 => {
            let colours = Vec::from_iter(level.colours_held(player).iter().map(|it| it.name()));
            format!("keys: {}", if colours.is_empty() { "none".into() } else { colours.join(", ") })
        }
        needed => format!("keys {held}/{needed} (any of {})", level.keys().len()),
    });
    if level.mechanics().has(Mechanic::Locks) {
        parts.push(format!("small keys {}", player.small_keys()));
    }
    parts.push(match level.is_door_open(player) {
        true => ink.good("door open (O)"),
        false => "door closed (D)".into(),
    });
    parts.join("   ")
}

/// What the symbols of the level's mechanics mean, if it has any.
pub fn legend(level: &Level) -> Option<String> {
    let entry = |mechanic| match mechanic {
        Mechanic::Ice => Some(format!("~ or {VACATED} ice")),
        Mechanic::Arrows => Some("< > a v one-way".into()),
        Mechanic::Locks => Some("f opens one L".into()),
        Mechanic::Patrols => Some("{ } A V patrol".into()),
        Mechanic::Chasers => Some("M chaser".into()),
        _ => None,
    };
    let entries = Vec::from_iter(level.mechanics().iter().filter_map(entry));
    (!entries.is_empty()).then(|| entries.join("  "))
}

/// A hint in words.
pub fn advice(advice: Advice) -> String {
    match advice {
        Advice::Play(Move::Up) => "Hint: go up.".into(),
        Advice::Play(Move::Down) => "Hint: go down.".into(),
        Advice::Play(Move::Left) => "Hint: go left.".into(),
        Advice::Play(Move::Right) => "Hint: go right.".into(),
        Advice::Play(Move::Wait) => "Hint: wait.".into(),
        Advice::Undo(moves) => {
            format!("This position is lost: undo {} (u).", counted(moves, "move"))
        }
        Advice::Unsolvable => "There is no way to win.".into(),
        Advice::Undecided => "There is no hint: the search reached its limit on states.".into(),
    }
}

/// How the game ended, if it has.
pub fn ending(ink: Ink, game: &Game, par: Par) -> Option<String> {
    if let Some(killer) = game.killer() {
        let cause = match killer.is_mover() {
            true => format!("Caught by a {}", killer.kind().name()),
            false => format!("Killed by the {killer}"),
        };
        return Some(ink.bad(format!("{cause}. u undoes, r restarts.")));
    }
    if !game.is_won() {
        return None;
    }
    let score = match game.level().objective() {
        Objective::Shortest => format!("in {}", counted(game.steps(), "step")),
        other => format!("with {} {}", other.figure_name(), game.score()),
    };
    Some(ink.good(match par.ok().flatten().map(|par| game.score().saturating_sub(par)) {
        None => format!("Won {score}. Enter goes on."),
        Some(0) => format!("Won at par, {score}! Enter goes on."),
        Some(over) => format!("Won {score}, {over} over par. Enter goes on."),
    }))
}
