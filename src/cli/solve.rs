//! `solve`, with its `--animate` and `--watch`.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use crossterm::event::KeyCode;
use crossterm::terminal::{Clear, ClearType};
use crossterm::{cursor, execute};
use engine::expr::number;
use engine::level::{Figures, Player, Route};
use engine::solve::Objective;

use super::call::{self, ShowBar, Threads};
use super::exit::{Failure, Outcome, outcome_of};
use super::flags::{self, InputArgs};
use super::screen::{Press, Screen};
use super::{advice, console};
use crate::answer::Answer;
use crate::batch::{self, Input, Totals};
use crate::format::Entry;
use crate::job::Context;
use crate::review::{Attempt, SolveOptions, SolveReport, describe};
use crate::view::terminal::{self, Ink, Mark};
use crate::words::printable;

/// The whole route is shown for this many steps' time, and so is the end.
const PAUSE: u32 = 3;
/// Polling by name, unlike a subscription, survives editors that save by replacing the file.
const POLL: Duration = Duration::from_millis(100);

/// Show each level's best route
#[derive(clap::Args)]
#[command(before_help = "Examples:
  keymaze solve crypt.txt
  keymaze solve crypt.txt --compare
  keymaze solve --watch crypt.txt")]
pub struct SolveArgs {
    /// What best means: shortest (fewest steps), cheapest (least cost) or safest (least exposure)
    /// [default: the level's own, or shortest]
    #[arg(long, value_name = "GOAL")]
    objective: Option<Objective>,
    /// Show the routes of all three objectives side by side
    #[arg(long, conflicts_with_all = ["objective", "route"])]
    compare: bool,
    /// Judge this route of your own, such as RRDL, "R2 D", "east, south", "(1,0) (1,1)" or impossible
    #[arg(long, value_name = "MOVES")]
    route: Option<Answer>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// Show the route, then walk the player along it
    #[arg(long, conflicts_with_all = ["compare", "json", "watch"])]
    animate: bool,
    /// Seconds for each step of --animate
    #[arg(long, value_name = "SECONDS", default_value = "0.5", value_parser = seconds, requires = "animate")]
    delay: Duration,
    /// Solve again whenever a file is saved
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    input: InputArgs,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = number::real(text.trim_end_matches('s'))
        .filter(|seconds| (0.0..=3_600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("write seconds from 0 to 3600, such as 0.1")
}

pub fn solve(args: SolveArgs) -> Outcome {
    let options = SolveOptions {
        seek_cheaper: !args.json && args.route.is_none(),
        objective: args.objective,
        compare: args.compare,
        route: args.route,
    };
    let printout = Printout::new(args.json);
    if args.watch {
        return watch(&args.input, &options, printout);
    }
    let input = args.input.input()?;
    if args.animate {
        return animate(&input, &options, printout, args.delay);
    }
    let printer = console::Printer::new(move |report| printout.of(&report));
    let solve = |context: &_| batch::solve(&input, &options, printer, context);
    outcome_of(args.threads.call(ShowBar::Never, solve)?)
}

/// Whether routes are printed as JSON or as a drawing.
#[derive(Clone, Copy)]
enum Printout {
    Json,
    Drawing { ink: Ink, columns: usize },
}

impl Printout {
    fn new(json: bool) -> Self {
        if json {
            Self::Json
        } else {
            Self::Drawing { ink: console::stdout_ink(), columns: console::columns() }
        }
    }

    fn of(self, report: &SolveReport) -> String {
        match self {
            Self::Json => terminal::text(report.objects().map(|object| object.to_string())),
            Self::Drawing { ink, columns } => {
                terminal::text(terminal::solution(ink, report, columns)) + "\n"
            }
        }
    }
}

/// `--animate`: the route, and then the player walking it.
fn animate(input: &Input, options: &SolveOptions, printout: Printout, delay: Duration) -> Outcome {
    let context = call::plain_context()?;
    let mut totals = Totals::default();
    for entry in input.open(&context)? {
        let entry = entry?;
        let report =
            SolveReport::new(entry.level.clone(), options, input.options.origin, context.solver());
        let route = match &report.attempt {
            Some(Attempt::Played(route, _)) => Some(route),
            Some(_) => None,
            None => report.best.as_ref().ok().map(|best| &best[0].1.route),
        };
        let goes_on = match route {
            Some(route) => walk(&entry, route, options.objective, delay)?,
            None => true,
        };
        console::print(printout.of(&report))?;
        match report.solvable() {
            Some(_) => totals.failed += u64::from(!report.passes()),
            None => totals.undecided += 1,
        }
        if !goes_on {
            break;
        }
    }
    outcome_of(totals)
}

/// False if the user quit.
fn walk(
    entry: &Entry,
    route: &Route,
    objective: Option<Objective>,
    delay: Duration,
) -> Result<bool, Failure> {
    let screen = Screen::take("--animate")?;
    let ink = screen.ink;
    let level = &entry.level;
    let objective = objective.unwrap_or(level.objective());
    let par = Ok(Some(objective.figure(level.replay(route).figures)));
    let draw = |player: Player, figures, ahead: Option<&Route>, is_dead: bool| {
        let picture = terminal::scene(level, player, ahead);
        let picture = picture.marked(is_dead.then_some(player.pos()), Mark::Dead);
        let status =
            terminal::status(ink, level, player, objective, objective.figure(figures), par);
        let above = [ink.bold(printable(&describe(entry))), status];
        screen.draw(&above, &picture, player.pos(), &[ink.dim("n next level   q quit")])
    };

    let mut player = level.player();
    let mut figures = Figures::default();
    let mut is_dead = false;
    let mut typed_ahead = None;
    let mut ahead = route.moves();
    loop {
        let is_at_an_end = figures.steps == 0 || ahead.is_empty();
        let deadline = Instant::now() + delay * if is_at_an_end { PAUSE } else { 1 };
        loop {
            draw(player, figures, Some(&ahead.to_vec().into()), is_dead)?;
            let press = match typed_ahead.take() {
                Some(key) => Some(Press::Key(key)),
                None => screen.wait(Some(deadline))?,
            };
            match press {
                None => break,
                Some(Press::Key(KeyCode::Char('q') | KeyCode::Esc)) => return Ok(false),
                Some(Press::Key(KeyCode::Char('n') | KeyCode::Enter)) => return Ok(true),
                Some(_) => {}
            }
        }
        let Some((&action, rest)) = ahead.split_first() else { return Ok(true) };
        let mut moments = Vec::new();
        let Ok(turn) = level.watch_turn(player, action, |moment| moments.push(moment)) else {
            return Ok(true);
        };
        if !delay.is_zero() {
            typed_ahead = screen.animate(moments, |moment| draw(moment, figures, None, false))?;
        }
        player = turn.player;
        figures = figures.after(level, &turn);
        is_dead = turn.killer.is_some();
        ahead = if is_dead { &[] } else { rest };
    }
}

/// `--watch`: solves again on each save. Only Ctrl-C or a failed write ends it.
fn watch(input: &InputArgs, options: &SolveOptions, printout: Printout) -> Outcome {
    if input.files.iter().any(|path| flags::is_dash(path)) {
        return Err(Failure::usage("--watch cannot watch stdin; name a file"));
    }
    let context = call::plain_context()?;
    let mut shown = None;
    loop {
        let now = Some(stamps(&input.files));
        if now != shown {
            if io::stdout().is_terminal() {
                execute!(io::stdout(), Clear(ClearType::All), cursor::MoveTo(0, 0))?;
            }
            // A file that is half typed, or gone for the moment, shows its error and no more.
            match solve_once(input, options, printout, &context) {
                Err(Failure::Input(message)) => console::error(message),
                shown => shown?,
            }
            console::note("Watching for changes; Ctrl-C ends.");
            shown = now;
        }
        std::thread::sleep(POLL);
    }
}

fn solve_once(
    input: &InputArgs,
    options: &SolveOptions,
    printout: Printout,
    context: &Context,
) -> Result<(), Failure> {
    let input = input.input()?;
    for entry in input.open(context)?.with_invalid() {
        match entry {
            Ok(entry) => {
                let report =
                    SolveReport::new(entry.level, options, input.options.origin, context.solver());
                console::print(printout.of(&report))?;
            }
            Err(error) => console::error(advice::read_error(&error)),
        }
    }
    Ok(())
}

/// When each of the files, and each entry of the folders, last changed, and its length.
fn stamps(paths: &[PathBuf]) -> Vec<Option<(SystemTime, u64)>> {
    let within = paths.iter().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
    let stamp =
        |path: PathBuf| path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok();
    paths.iter().cloned().chain(within).map(stamp).collect()
}
