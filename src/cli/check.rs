//! `keymaze check`.

use std::io::{self, Seek, Write};

use serde_json::json;
use tempfile::SpooledTempFile;

use super::exit::{Answer, Failure, Outcome};
use super::input::InputArgs;
use super::work::{self, Threads};
use super::{console, describe};
use crate::format::{Entry, Origin, ReadError};
use crate::grid::Pos;
use crate::level::Level;
use crate::review::{Change, Diagnosis, Note, WHAT_IF_SQUARES, notes, what_if};
use crate::solve::{Objective, Region, Solution, Solver};
use crate::view::{self, Ink, layout};
use crate::words::{counted, grouped, list, printable};

/// The longest list of squares in JSON. A large level may have millions that nobody can reach.
const MOST_SQUARES: usize = 1_000;

/// Tell what is wrong with each level, and what in it is pointless
#[derive(clap::Args)]
#[command(before_help = "Examples:
  keymaze check my-levels/
  keymaze check crypt.txt --what-if")]
pub struct Args {
    /// Map how the steps change when each square is blocked or opened (up to 16,384 squares)
    #[arg(long)]
    what_if: bool,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(Debug, Clone, Copy)]
enum Standing {
    Solvable,
    Unsolvable,
    Invalid,
}

struct Report {
    standing: Standing,
    text: String,
    /// For the list at the end.
    line: String,
}

struct Tally {
    out: io::BufWriter<io::Stdout>,
    /// On disk once it is long, since there may be any number of levels.
    lines: SpooledTempFile,
    counts: [u64; 3],
}

pub fn run(args: Args) -> Outcome {
    let checker = Checker {
        solver: super::solver()?,
        what_if: args.what_if,
        json: args.json,
        origin: args.input.read.origin(),
        ink: console::stdout_ink(),
        columns: console::columns(),
    };
    let tally =
        Tally { out: console::stdout(), lines: SpooledTempFile::new(1 << 20), counts: [0; 3] };
    let gather = |tally: &mut Tally, report: Report| {
        tally.counts[report.standing as usize] += 1;
        tally.lines.write_all(report.line.as_bytes())?;
        Ok(tally.out.write_all(report.text.as_bytes())?)
    };
    let check = move |entry: Result<Entry, ReadError>| match entry {
        Ok(entry) => checker.valid(&entry),
        Err(error) => Ok(checker.invalid(&error)),
    };
    let mut tally =
        work::each_level(args.input.open()?.with_invalid(), args.threads, check, tally, gather)?;
    let [solvable, unsolvable, invalid] = tally.counts;
    if !args.json && solvable + unsolvable + invalid > 1 {
        tally.lines.rewind()?;
        io::copy(&mut tally.lines, &mut tally.out)?;
    }
    tally.out.flush()?;
    if invalid > 0 && !args.input.read.skip_invalid {
        return Err(Failure::Input(format!(
            "{} could not be read; see above",
            counted(invalid, "level")
        )));
    }
    Ok(Answer::yes_if(unsolvable == 0))
}

struct Checker {
    solver: Solver,
    what_if: bool,
    json: bool,
    origin: Origin,
    ink: Ink,
    columns: usize,
}

struct Findings {
    best: Result<Solution, Diagnosis>,
    region: Region,
    notes: Vec<Note>,
    changes: Option<Vec<Change>>,
}

impl Checker {
    fn invalid(&self, error: &ReadError) -> Report {
        let message = printable(&super::hints::read_error(error));
        let text = match self.json {
            true => json!({"file": error.file(), "valid": false, "error": super::hints::read_error(error)})
                .to_string(),
            false => format!("{} {message}\n", self.ink.bad("invalid:")),
        };
        let line = format!(
            "{}  {}\n",
            self.ink.bad("invalid   "),
            message.lines().next().unwrap_or_default()
        );
        Report { standing: Standing::Invalid, text: text + "\n", line }
    }

    fn valid(&self, entry: &Entry) -> Result<Report, Failure> {
        let (level, solver, title) = (&entry.level, self.solver, printable(&describe(entry)));
        if self.what_if && level.size().squares() > WHAT_IF_SQUARES {
            let (size, limit) = (level.size(), grouped(WHAT_IF_SQUARES as u64));
            return Err(Failure::Input(format!(
                "{title} is {size}, and --what-if has a limit of {limit} squares; drop it"
            )));
        }
        let region = Region::of(level);
        let best = solver
            .solve(level, Objective::Shortest)
            .map_err(|reason| Diagnosis::new(level, reason, &region));
        let notes = notes(level, solver, best.as_ref().ok(), &region);
        let changes = self.what_if.then(|| what_if(level, solver, best.as_ref().ok()));
        let (standing, word, detail) = match &best {
            Ok(best) => (
                Standing::Solvable,
                self.ink.good("solvable  "),
                counted(best.figures.steps, "step"),
            ),
            Err(stuck) => {
                (Standing::Unsolvable, self.ink.bad("unsolvable"), stuck.reason.name().to_owned())
            }
        };
        let line = format!("{word}  {title}: {detail}, {}\n", counted(notes.len(), "note"));
        let findings = Findings { best, region, notes, changes };
        let text = if self.json {
            self.to_json(entry, &findings)
        } else {
            self.to_text(level, &title, &findings)
        };
        Ok(Report { standing, text: text + "\n", line })
    }

    fn to_text(&self, level: &Level, title: &str, findings: &Findings) -> String {
        let (ink, shown) = (self.ink, |pos| self.origin.convert(level.size(), pos));
        let mut lines = vec![ink.bold(title)];
        match &findings.best {
            Ok(best) => lines.push(format!(
                "{} {}",
                ink.good("solvable:"),
                view::solution::figures(best.figures)
            )),
            Err(stuck) => {
                let thing = |&pos: &Pos| format!("the {} at ({})", level.tile(pos), shown(pos));
                lines.push(format!(
                    "{} {}",
                    ink.bad(format!("unsolvable ({}):", stuck.reason.name())),
                    stuck.reason
                ));
                lines.push(format!("cut off: {}", list(stuck.cut_off.iter().map(thing))));
                lines.extend(view::review::stuck(
                    ink,
                    level,
                    &findings.region,
                    stuck,
                    self.columns,
                ));
            }
        }
        lines.extend(
            findings
                .notes
                .iter()
                .map(|note| format!("{} {}", ink.cyan("note:"), note.describe(shown))),
        );
        if let Some(changes) = &findings.changes {
            let steps = findings.best.as_ref().ok().map(|best| best.figures.steps);
            lines.extend(view::review::what_if(ink, level, steps, changes));
        }
        layout::text(lines)
    }

    fn to_json(&self, entry: &Entry, findings: &Findings) -> String {
        let shown = |pos| self.origin.convert(entry.level.size(), pos);
        let pair = |pos| [shown(pos).x, shown(pos).y];
        let pairs = |squares: &[Pos]| {
            squares.iter().take(MOST_SQUARES).copied().map(pair).collect::<Vec<_>>()
        };
        let note = |note: &Note| json!({"kind": note.kind(), "message": note.describe(shown), "count": note.squares().len(), "squares": pairs(note.squares())});
        let change = |c: &Change| json!({"square": pair(c.pos), "change": if c.opened { "opened" } else { "blocked" }, "steps": c.steps});
        let stuck = findings.best.as_ref().err();
        let object = json!({
            "file": &*entry.file,
            "valid": true,
            "index": entry.level.labels().index.unwrap_or(entry.position),
            "name": entry.level.name(),
            "solvable": stuck.is_none(),
            "reason": stuck.map(|stuck| stuck.reason.name()),
            "steps": findings.best.as_ref().ok().map(|best| best.figures.steps),
            "cut_off": stuck.map(|stuck| pairs(&stuck.cut_off)),
            "blockers": stuck.map(|stuck| pairs(&stuck.blockers)),
            "notes": findings.notes.iter().map(note).collect::<Vec<_>>(),
            "what_if": findings.changes.as_ref().map(|changes| changes.iter().map(change).collect::<Vec<_>>()),
        });
        object.to_string()
    }
}
