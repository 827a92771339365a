//! Finding a quote that is never closed. The csv crate would take the rows after it for one cell.

use std::io::{self, Read};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum State {
    StartOfCell,
    InCell,
    InQuotes,
    /// The quote may end the cell, or be the first of two that stand for one.
    AfterQuote,
}

/// Passes CSV through, and fails once a quote proves to have swallowed lines.
pub struct QuoteCheck<R> {
    source: R,
    delimiter: u8,
    state: State,
    line: u64,
    /// The line of the last opening quote.
    opened: u64,
    has_failed: bool,
}

impl<R> QuoteCheck<R> {
    pub fn new(source: R, delimiter: u8) -> Self {
        Self { source, delimiter, state: State::StartOfCell, line: 1, opened: 0, has_failed: false }
    }

    /// The line of the quote that reading failed at.
    pub fn unclosed(&self) -> Option<u64> {
        if self.has_failed { Some(self.opened) } else { None }
    }

    /// Whether `byte` may come next.
    fn admits(&mut self, byte: u8) -> bool {
        let ends_cell = byte == self.delimiter || byte == b'\n';
        self.state = match (self.state, byte) {
            (State::StartOfCell, b'"') => {
                self.opened = self.line;
                State::InQuotes
            }
            (State::InQuotes, b'"') => State::AfterQuote,
            (State::InQuotes, _) | (State::AfterQuote, b'"') => State::InQuotes,
            _ if ends_cell => State::StartOfCell,
            // This is the opening quote of a later row.
            (State::AfterQuote, _) if self.line > self.opened => return false,
            _ => State::InCell,
        };
        self.line += u64::from(byte == b'\n');
        true
    }
}

impl<R: Read> Read for QuoteCheck<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(out)?;
        let bytes = &out[..count];
        let is_outside = matches!(self.state, State::StartOfCell | State::InCell);
        // Most tables have no quote at all, and then only the last byte bears on what follows.
        let skipped = if is_outside && memchr::memchr(b'"', bytes).is_none() {
            count.saturating_sub(1)
        } else {
            0
        };
        self.line += memchr::memchr_iter(b'\n', &bytes[..skipped]).count() as u64;
        self.has_failed = !bytes[skipped..].iter().all(|&byte| self.admits(byte))
            || count == 0 && !out.is_empty() && self.state == State::InQuotes;
        if self.has_failed { Err(io::ErrorKind::InvalidData.into()) } else { Ok(count) }
    }
}
