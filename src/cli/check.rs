//! `keymaze check`.

use std::io::{self, BufWriter, Seek, Write};

use serde_json::json;
use tempfile::SpooledTempFile;

use super::exit::{Answer, Ending, Failure};
use super::input::InputArgs;
use super::watcher::{ShowBar, Threads};
use super::{console, hints};
use crate::batch;
use crate::job::Receiver;
use crate::review::{CheckOptions, CheckReport};
use crate::view::terminal::{Ink, layout, review};
use crate::words::{counted, printable};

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

pub fn run(args: Args) -> Ending {
    let (input, options) = (args.input.input()?, CheckOptions { what_if: args.what_if });
    let printer = CheckPrinter {
        out: console::stdout(),
        json: args.json,
        ink: console::stdout_ink(),
        columns: console::columns(),
        list: SpooledTempFile::new(1 << 20),
        levels: 0,
    };
    let totals = args
        .threads
        .call(ShowBar::Never, |context| batch::check(&input, &options, printer, context))?;
    if totals.invalid > 0 && !input.skip_invalid {
        let invalid = counted(totals.invalid, "level");
        return Err(Failure::usage(format!("{invalid} could not be read; see above")));
    }
    Ok(Answer::yes_if(totals.failed == 0))
}

struct CheckPrinter {
    out: BufWriter<io::Stdout>,
    json: bool,
    ink: Ink,
    columns: usize,
    /// A line for each level, to end with. On disk once it is long.
    list: SpooledTempFile,
    levels: u64,
}

impl Receiver<CheckReport> for CheckPrinter {
    fn receive(&mut self, report: CheckReport) -> io::Result<()> {
        let ink = self.ink;
        self.levels += 1;
        match &report {
            CheckReport::Valid(findings) if self.json => writeln!(self.out, "{}", json!(findings)),
            CheckReport::Valid(findings) => {
                writeln!(self.list, "{}", review::verdict(ink, findings))?;
                writeln!(
                    self.out,
                    "{}",
                    layout::text(review::findings(ink, findings, self.columns))
                )
            }
            CheckReport::Invalid(error) if self.json => {
                let mut object = json!(report);
                object["error"] = hints::read_error(error).into();
                writeln!(self.out, "{object}")
            }
            CheckReport::Invalid(error) => {
                let message = printable(&hints::read_error(error));
                let first_line = message.lines().next().unwrap_or_default();
                writeln!(self.list, "{}  {first_line}", ink.bad("invalid   "))?;
                writeln!(self.out, "{} {message}\n", ink.bad("invalid:"))
            }
        }
    }

    fn finish(&mut self) -> io::Result<()> {
        if self.levels > 1 {
            self.list.rewind()?;
            io::copy(&mut self.list, &mut self.out)?;
        }
        self.out.flush()
    }
}
