//! The line ends of every system, as line feeds.

use std::iter::repeat_n;

/// Turns CR, CRLF and the CRCRLF of a file converted twice each into one LF.
#[derive(Debug, Default)]
pub(super) struct LineEnds {
    /// Carriage returns held back until it is known whether a line feed follows.
    returns: usize,
}

impl LineEnds {
    /// The next stretch of a text, which may be the `last`.
    pub fn convert(&mut self, text: Vec<u8>, last: bool) -> Vec<u8> {
        if self.returns == 0 && memchr::memchr(b'\r', &text).is_none() {
            return text;
        }
        let mut fed = Vec::with_capacity(text.len());
        for byte in text {
            match byte {
                b'\r' if self.returns == 2 => fed.push(b'\n'),
                b'\r' => self.returns += 1,
                _ => {
                    let returns = std::mem::take(&mut self.returns);
                    if byte != b'\n' {
                        fed.extend(repeat_n(b'\n', returns));
                    }
                    fed.push(byte);
                }
            }
        }
        if last {
            fed.extend(repeat_n(b'\n', std::mem::take(&mut self.returns)));
        }
        fed
    }
}
