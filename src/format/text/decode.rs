//! Text as editors save it, turned into UTF-8 with line feeds.

use std::io::{self, BufRead, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::line_ends::LineEnds;

const CHUNK: usize = 1 << 16;
/// The fewest bytes by which an encoding is told, if the text is that long.
const SAMPLE: u64 = 1 << 12;

/// `bytes` as text, by the rules of [`decoding`].
pub(crate) fn decode(bytes: &[u8]) -> String {
    io::read_to_string(decoding(bytes)).expect("a slice decodes to UTF-8")
}

/// Reads text in any encoding as UTF-8, without a byte order mark and with LF line ends.
pub(crate) fn decoding<R: Read>(reader: R) -> Decoding<R> {
    let (decoder, line_ends, text) = Default::default();
    Decoding { reader, decoder, line_ends, text, taken: 0, begun: false, ended: false }
}

pub(crate) struct Decoding<R> {
    reader: R,
    /// None for as long as the text is ASCII, which tells nothing of what is to come.
    decoder: Option<Decoder>,
    line_ends: LineEnds,
    text: Vec<u8>,
    /// How much of `text` the caller has had.
    taken: usize,
    begun: bool,
    ended: bool,
}

/// The encoding of a `sample` that has no byte order mark.
fn encoding_of(sample: &[u8], is_all: bool) -> &'static Encoding {
    // The detector would say the same, a hundred times more slowly.
    if str::from_utf8(sample).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, is_all);
    detector.guess(None, Utf8Detection::Allow)
}

/// The detector knows no UTF-16, in which every other byte of a grid is zero.
fn unmarked_utf16(start: &[u8]) -> Option<&'static Encoding> {
    let start = &start[..start.len().min(64)];
    let zeros = |first| start.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd, units) = (zeros(0), zeros(1), start.len() / 2);
    if odd > 2 * even && 4 * odd > units {
        Some(UTF_16LE)
    } else if even > 2 * odd && 4 * even > units {
        Some(UTF_16BE)
    } else {
        None
    }
}

impl<R: Read> Decoding<R> {
    /// That of the text so far, unless it is all ASCII.
    pub fn encoding(&self) -> Option<&'static Encoding> {
        self.decoder.as_ref().map(Decoder::encoding)
    }

    fn refill(&mut self) -> io::Result<()> {
        let mut bytes = std::mem::take(&mut self.text);
        self.taken = 0;
        if self.begun {
            bytes.resize(CHUNK, 0);
            let count = self.reader.read(&mut bytes)?;
            bytes.truncate(count);
            self.ended = count == 0;
        } else {
            self.begun = true;
            self.read_sample(&mut bytes)?;
            self.decoder = unmarked_utf16(&bytes).map(Encoding::new_decoder);
        }
        if self.decoder.is_none() && !bytes.is_ascii() {
            self.read_sample(&mut bytes)?;
            // A byte order mark overrules the encoding that a decoder is made for.
            self.decoder = Some(encoding_of(&bytes, self.ended).new_decoder());
        }
        if let Some(decoder) = &mut self.decoder {
            let room = decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default();
            let mut text = String::with_capacity(room);
            let _ = decoder.decode_to_string(&bytes, &mut text, self.ended);
            bytes = text.into_bytes();
        }
        self.text = self.line_ends.convert(bytes, self.ended);
        Ok(())
    }

    fn read_sample(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        if !self.ended {
            self.ended = self.reader.by_ref().take(SAMPLE).read_to_end(bytes)? < SAMPLE as usize;
        }
        Ok(())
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
    use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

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
        let clean = "name: Café €\n\nS.D\n".repeat(999);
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

    #[test]
    fn a_code_page_is_told_however_late_it_shows() {
        let plain = "S.D\n\n".repeat(CHUNK);
        for (encoding, name) in [
            (WINDOWS_1252, "Forêt hantée"),
            (WINDOWS_1252, "Höhle"),
            (WINDOWS_1252, "Niño"),
            (WINDOWS_1251, "Подземелье"),
            (SHIFT_JIS, "はじめての迷路"),
            (UTF_8, "Подземелье"),
        ] {
            for before in ["", &plain] {
                let text = format!("{before}name: {name}\nS.D\n");
                assert!(decode(&encoding.encode(&text).0) == text, "{name}");
            }
        }
    }
}
