//! Text as editors save it, turned into UTF-8 with line feeds.

use std::io::{self, BufRead, Read};

use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

const CHUNK: usize = 1 << 16;
/// How many bytes are looked at to tell the encoding.
const SAMPLE: u64 = 64;

/// `bytes` as text, by the rules of [`decoding`].
pub(crate) fn decode(bytes: &[u8]) -> String {
    let mut text = String::new();
    decoding(bytes).read_to_string(&mut text).expect("a slice decodes to UTF-8");
    text
}

/// Reads UTF-8 or UTF-16, with a BOM or without, as UTF-8 without one and with LF line ends.
/// A byte that is not UTF-8 is taken for Windows-1252.
pub(crate) fn decoding<R: Read>(reader: R) -> Decoding<R> {
    Decoding {
        reader,
        scheme: None,
        raw: Vec::new(),
        text: Vec::new(),
        taken: 0,
        returns: 0,
        ended: false,
    }
}

pub(crate) struct Decoding<R> {
    reader: R,
    scheme: Option<Scheme>,
    /// Bytes read and not yet decoded.
    raw: Vec<u8>,
    text: Vec<u8>,
    /// How much of `text` the caller has had.
    taken: usize,
    /// Carriage returns held back until it is known whether a line feed follows.
    returns: usize,
    ended: bool,
}

enum Scheme {
    Bytes,
    Utf16(Box<Decoder>),
}

impl Scheme {
    /// Tells the scheme from the first bytes, and takes any BOM off them.
    fn sniff(head: &mut Vec<u8>) -> Self {
        let zeros = |first| head.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
        let (even, odd, units) = (zeros(0), zeros(1), head.len() / 2);
        let (encoding, bom) = match Encoding::for_bom(head) {
            Some(marked) => marked,
            None if odd > 2 * even && 4 * odd > units => (UTF_16LE, 0),
            None if even > 2 * odd && 4 * even > units => (UTF_16BE, 0),
            None => (UTF_8, 0),
        };
        head.drain(..bom);
        if encoding == UTF_8 {
            return Self::Bytes;
        }
        Self::Utf16(Box::new(encoding.new_decoder_without_bom_handling()))
    }

    /// Decodes `raw`, leaving in it the start of a character that more bytes may complete.
    fn decode(&mut self, raw: &mut Vec<u8>, last: bool) -> String {
        let mut text = String::with_capacity(raw.len());
        let mut unfinished = 0;
        match self {
            Self::Utf16(decoder) => {
                text.reserve(2 * raw.len() + 16);
                let _ = decoder.decode_to_string(raw, &mut text, last);
            }
            Self::Bytes if let Ok(valid) = str::from_utf8(raw) => text.push_str(valid),
            Self::Bytes => {
                let mut chunks = raw.utf8_chunks().peekable();
                while let Some(chunk) = chunks.next() {
                    text.push_str(chunk.valid());
                    if last || chunks.peek().is_some() {
                        text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
                    } else {
                        unfinished = chunk.invalid().len();
                    }
                }
            }
        }
        raw.drain(..raw.len() - unfinished);
        text
    }
}

impl<R: Read> Decoding<R> {
    fn refill(&mut self) -> io::Result<()> {
        let scheme = if let Some(scheme) = &mut self.scheme {
            let held = self.raw.len();
            self.raw.resize(held + CHUNK, 0);
            let read = self.reader.read(&mut self.raw[held..]);
            self.raw.truncate(held + read.as_ref().map_or(0, |&count| count));
            self.ended = read? == 0;
            scheme
        } else {
            self.ended = self.reader.by_ref().take(SAMPLE).read_to_end(&mut self.raw)? == 0;
            self.scheme.insert(Scheme::sniff(&mut self.raw))
        };
        let text = scheme.decode(&mut self.raw, self.ended).into_bytes();
        self.taken = 0;
        self.text = self.with_line_feeds(text);
        Ok(())
    }

    /// CR, CRLF and the CRCRLF of a file converted twice each become one LF.
    fn with_line_feeds(&mut self, text: Vec<u8>) -> Vec<u8> {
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
                    fed.extend(std::iter::repeat_n(b'\n', if byte == b'\n' { 0 } else { returns }));
                    fed.push(byte);
                }
            }
        }
        if self.ended {
            fed.extend(std::iter::repeat_n(b'\n', std::mem::take(&mut self.returns)));
        }
        fed
    }
}

impl<R: Read> BufRead for Decoding<R> {
    #[inline]
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.taken == self.text.len() && !self.ended {
            match self.refill() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                refilled => refilled?,
            }
        }
        Ok(&self.text[self.taken..])
    }

    #[inline]
    fn consume(&mut self, amount: usize) {
        self.taken += amount;
    }
}

impl<R: Read> Read for Decoding<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(out)?;
        self.consume(count);
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Hands over one byte a read, so that every character and line end is split.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut out[..1])
        }
    }

    #[test]
    fn every_encoding_and_line_end_reads_alike_however_it_is_split() {
        let clean = "name: Café €\n\nS.D\n".repeat(9);
        for end in ["\n", "\r\n", "\r", "\r\r\n"] {
            let text = clean.replace('\n', end);
            let marked = format!("\u{feff}{text}");
            let mut saved = vec![WINDOWS_1252.encode(&text).0.into_owned()];
            for text in [&text, &marked] {
                saved.push(text.clone().into_bytes());
                saved.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
                saved.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
            }
            for bytes in saved {
                assert_eq!(decode(&bytes), clean);
                assert_eq!(io::read_to_string(decoding(Trickle(&bytes))).unwrap(), clean);
            }
        }
    }
}
