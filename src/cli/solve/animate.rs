//! `solve --animate`: the route, and then the player walking it.

use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use engine::level::Route;
use engine::solve::Objective;

use super::wording::Wording;
use crate::batch::Input;
use crate::cli::exit::{Answer, Ending, Failure};
use crate::cli::screen::{Press, Screen};
use crate::cli::{console, watcher};
use crate::format::Entry;
use crate::review::{SolveOptions, SolveReport, describe};
use crate::view::terminal::scene;
use crate::words::printable;

/// The whole route is shown for this many steps' time, and so is the end.
const PAUSE: u32 = 3;

pub fn run(input: &Input, options: &SolveOptions, wording: Wording, delay: Duration) -> Ending {
    let (context, mut all_pass) = (watcher::plain_context()?, true);
    for entry in input.open(&context)? {
        let entry = entry?;
        let report =
            SolveReport::new(entry.level.clone(), options, input.options.origin, context.solver());
        let best = report.best.as_ref().ok().map(|best| &best[0].1.route);
        let goes_on = match options.route.as_ref().or(best) {
            Some(route) => walk(&entry, route, options.objective, delay)?,
            None => true,
        };
        console::print(wording.of(&report))?;
        all_pass &= report.passes();
        if !goes_on {
            break;
        }
    }
    Ok(Answer::yes_if(all_pass))
}

/// False if the user quit.
fn walk(
    entry: &Entry,
    route: &Route,
    objective: Option<Objective>,
    delay: Duration,
) -> Result<bool, Failure> {
    let (screen, level) = (Screen::take("--animate")?, &entry.level);
    let (mut player, moves) = (level.player(), route.moves());
    let objective = objective.unwrap_or(level.objective());
    let score =
        |steps: usize| objective.figure(level.replay(&moves[..steps].to_vec().into()).figures);
    for step in 0..=moves.len() {
        let picture = scene::picture(level, player, Some(&moves[step..].to_vec().into()));
        let above = [
            screen.ink.bold(printable(&describe(entry))),
            scene::status(
                screen.ink,
                level,
                player,
                objective,
                score(step),
                Some(score(moves.len())),
            ),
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
