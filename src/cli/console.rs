//! Stdout for data, stderr for messages.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;

use crate::view::Ink;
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

/// Colour if stdout is a terminal that wants it.
pub fn stdout_ink() -> Ink {
    Ink::colour_if(AutoStream::choice(&io::stdout()) != ColorChoice::Never)
}

/// Colour if stderr is a terminal that wants it.
pub fn stderr_ink() -> Ink {
    Ink::colour_if(AutoStream::choice(&io::stderr()) != ColorChoice::Never)
}

/// The width to lay text out in. It is fixed once output is piped, so that bytes do not vary.
pub fn columns() -> usize {
    let window = io::stdout().is_terminal().then(crossterm::terminal::size).and_then(Result::ok);
    window.map(|(columns, _)| columns.into()).filter(|&columns| columns > 0).unwrap_or(100)
}

/// Tells the user something, unless `--quiet`.
pub fn note(message: impl Display) {
    show(printable(&message.to_string()));
}

/// Like [`note`], for a drawing of our own that may hold colour.
pub fn show(drawing: impl Display) {
    if !is_quiet() {
        to_stderr(drawing);
    }
}

/// Tells the user something that they must not miss, even under `--quiet`.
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
