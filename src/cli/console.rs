//! Stdout for data, stderr for messages.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;

use crate::job::Receiver;
use crate::view::terminal::Ink;
use crate::words::printable;

static QUIET: AtomicBool = AtomicBool::new(false);

pub fn set_quiet(quiet: bool) {
    QUIET.store(quiet, Ordering::Relaxed);
}

pub fn is_quiet() -> bool {
    QUIET.load(Ordering::Relaxed)
}

/// Buffered stdout. Flush it before returning, or a failed write goes unnoticed.
pub fn stdout() -> BufWriter<io::Stdout> {
    BufWriter::with_capacity(1 << 16, io::stdout())
}

/// Writes `text` to stdout at once.
pub fn print(text: impl Display) -> io::Result<()> {
    let mut out = stdout();
    write!(out, "{text}")?;
    out.flush()
}

/// Prints each report as a function formats it.
pub struct Printer<F> {
    out: BufWriter<io::Stdout>,
    format: F,
}

impl<F> Printer<F> {
    pub fn new(format: F) -> Self {
        Self { out: stdout(), format }
    }
}

impl<Report, F: FnMut(Report) -> String + Send + 'static> Receiver<Report> for Printer<F> {
    fn receive(&mut self, report: Report) -> io::Result<()> {
        self.out.write_all((self.format)(report).as_bytes())
    }

    fn finish(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Colour if stdout is a terminal that wants it. Asking also switches a Windows console to colour.
pub fn stdout_ink() -> Ink {
    Ink::colour_if(AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi)
}

/// Colour if stderr is a terminal that wants it.
pub fn stderr_ink() -> Ink {
    Ink::colour_if(AutoStream::auto(io::stderr()).current_choice() == ColorChoice::AlwaysAnsi)
}

/// The width to lay text out in. It is fixed once output is piped, so that bytes do not vary.
pub fn columns() -> usize {
    if io::stdout().is_terminal()
        && let Ok((columns @ 1.., _)) = crossterm::terminal::size()
    {
        return columns.into();
    }
    100
}

/// Shows the user something, unless `--quiet`.
pub fn note(message: impl Display) {
    show(printable(&message.to_string()));
}

/// Like [`note`], for a drawing of our own that may hold colour.
pub fn show(drawing: impl Display) {
    if !is_quiet() {
        to_stderr(drawing);
    }
}

/// Shows the user something that they must not miss, even under `--quiet`.
pub fn warn(message: impl Display) {
    flagged("warning", AnsiColor::Yellow, message);
}

pub fn error(message: impl Display) {
    flagged("error", AnsiColor::Red, message);
}

fn flagged(word: &str, colour: AnsiColor, message: impl Display) {
    let style = colour.on_default().bold();
    to_stderr(format_args!("{style}{word}:{style:#} {}", printable(&message.to_string())));
}

fn to_stderr(line: impl Display) {
    // If stderr is gone there is nowhere left to say so.
    let _ = anstream::stderr().write_all(format!("{line}\n").as_bytes());
}
