//! Stdout for data, stderr for messages.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;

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

/// Whether stdout is a terminal that wants colour.
pub fn stdout_has_colour() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// Whether stderr is a terminal that wants colour.
pub fn stderr_has_colour() -> bool {
    AutoStream::choice(&io::stderr()) != ColorChoice::Never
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
