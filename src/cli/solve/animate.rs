//! `solve --animate`: the route, and then the player walking it.

use std::time::{Duration, Instant};

use crossterm::event::KeyCode;

use super::answer::Question;
use crate::cli::exit::{Answer, Failure, Outcome};
use crate::cli::input::Input;
use crate::cli::screen::{Press, Screen};
use crate::cli::{console, describe};
use crate::format::Entry;
use crate::level::Route;
use crate::view::scene;
use crate::words::printable;

/// The whole route is shown for this many steps' time, and so is the end.
const PAUSE: u32 = 3;

pub fn run(input: Input, question: &Question, delay: Duration) -> Outcome {
    let mut all_yes = true;
    for entry in input {
        let entry = entry?;
        let route = question.route.clone().or_else(|| {
            Some(question.solver.solve(&entry.level, question.objectives[0]).ok()?.route)
        });
        let goes_on = route.map_or(Ok(true), |route| walk(&entry, &route, delay))?;
        let shown = question.answer(&entry.level);
        console::print(shown.text)?;
        all_yes &= shown.yes;
        if !goes_on {
            break;
        }
    }
    Ok(Answer::yes_if(all_yes))
}

/// False if the user quit.
fn walk(entry: &Entry, route: &Route, delay: Duration) -> Result<bool, Failure> {
    let (screen, level) = (Screen::take("--animate")?, &entry.level);
    let (mut player, moves) = (level.player(), route.moves());
    for step in 0..=moves.len() {
        let picture = scene::picture(level, player, Some(&moves[step..].to_vec().into()));
        let above = [
            screen.ink.bold(printable(&describe(entry))),
            scene::status(screen.ink, level, player, step, Some(moves.len())),
        ];
        let deadline =
            Instant::now() + delay * if step % moves.len().max(1) == 0 { PAUSE } else { 1 };
        loop {
            screen.draw(
                &above,
                &picture,
                level.size(),
                player.pos(),
                &[screen.ink.dim("n next level   q quit")],
            )?;
            match screen.wait(Some(deadline))? {
                None => break,
                Some(Press::Key(KeyCode::Char('q') | KeyCode::Esc)) => return Ok(false),
                Some(Press::Key(KeyCode::Char('n') | KeyCode::Enter)) => return Ok(true),
                Some(_) => {}
            }
        }
        let Some(Ok(next)) = moves.get(step).map(|&way| level.step(player, way)) else { break };
        player = next;
    }
    Ok(true)
}
