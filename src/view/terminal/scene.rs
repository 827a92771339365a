//! A level in play.

use engine::level::{Level, Player, Route};
use engine::play::Game;
use engine::solve::Objective;

use super::{Ink, Mark, Picture};
use crate::words::counted;

/// The level as `player` has left it: held keys gone, their gates and perhaps the door open.
/// `ahead` is a route on from where they stand.
pub fn picture(level: &Level, player: Player, ahead: Option<&Route>) -> Picture {
    let held =
        level.keys().iter().enumerate().filter(|&(key, _)| player.holds(key)).map(|(_, &pos)| pos);
    let colours = level.colours_held(player);
    let is_open =
        |&pos: &_| level.tile(pos).gate_colour().is_some_and(|colour| colours.contains(colour));
    Picture::new(level)
        .cleared(held.chain(level.size().positions().filter(is_open)))
        .marked(ahead.into_iter().flat_map(|route| route.squares(player.pos())), Mark::Route)
        .marked(level.is_door_open(player).then_some(level.door()), Mark::OpenDoor)
        .marked([player.pos()], Mark::Player)
}

/// The `score` under an `objective` against par, keys held, and the door.
pub fn status(
    ink: Ink,
    level: &Level,
    player: Player,
    objective: Objective,
    score: u64,
    par: Option<u64>,
) -> String {
    let par = par.map_or(ink.bad("(unsolvable)"), |par| format!("/ par {par}"));
    let (held, keys) =
        ((0..level.keys().len()).filter(|&key| player.holds(key)).count(), level.keys().len());
    let door = if level.is_door_open(player) {
        ink.good("door open (O)")
    } else {
        "door closed (D)".into()
    };
    format!("{} {score} {par}   keys {held}/{keys}   {door}", objective.figure_name())
}

/// How the game ended, if it has.
pub fn ending(ink: Ink, game: &Game) -> Option<String> {
    if let Some(pos) = game.death() {
        return Some(
            ink.bad(format!("Killed by the {}. u undoes, r restarts.", game.level().tile(pos))),
        );
    }
    if !game.is_won() {
        return None;
    }
    let score = match game.level().objective() {
        Objective::Shortest => format!("in {}", counted(game.steps(), "step")),
        other => format!("with {} {}", other.figure_name(), game.score()),
    };
    Some(ink.good(match game.score().saturating_sub(game.par()?) {
        0 => format!("Won at par, {score}! Enter goes on."),
        over => format!("Won {score}, {over} over par. Enter goes on."),
    }))
}
