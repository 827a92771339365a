//! Bytes to UTF-8 text with line feeds, and back.
//!
//! A byte order mark decides the encoding. Without one, `chardetng` does.

use std::io::{self, BufRead, Read};
use std::iter::repeat_n;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE};

const CHUNK: usize = 1 << 16;
/// The fewest bytes by which an encoding is detected, if the text is that long.
const SAMPLE: u64 = 1 << 12;
const HAS_NUL: &str = "it has NUL bytes, so it is binary, or UTF-16 without a byte order mark; \
                       if it is text, save it as UTF-8";

/// All of `bytes` as text, by the rules of [`decoding`].
pub(crate) fn decode(bytes: &[u8]) -> io::Result<String> {
    io::read_to_string(decoding(bytes))
}

/// Reads text in any encoding as UTF-8, without a byte order mark and with LF line ends.
/// Reading fails at a NUL.
pub(crate) fn decoding<R: Read>(reader: R) -> Decoding<R> {
    let line_ends = LineEnds::default();
    Decoding {
        reader,
        decoder: None,
        line_ends,
        text: Vec::new(),
        taken: 0,
        begun: false,
        ended: false,
    }
}

pub(crate) struct Decoding<R> {
    reader: R,
    /// None for as long as the text is ASCII, which says nothing about what is to come.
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
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, is_all);
    detector.guess(None, Utf8Detection::Allow)
}

impl<R: Read> Decoding<R> {
    fn refill(&mut self) -> io::Result<()> {
        let mut bytes = std::mem::take(&mut self.text);
        self.taken = 0;
        if self.begun {
            // Without optimisation, `resize` is far slower than this copy.
            bytes.truncate(CHUNK);
            bytes.extend_from_slice(&[0; CHUNK][bytes.len()..]);
            let count = self.reader.read(&mut bytes)?;
            bytes.truncate(count);
            self.ended = count == 0;
        } else {
            self.begun = true;
            self.read_sample(&mut bytes)?;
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
        if memchr::memchr(0, &bytes).is_some() {
            return Err(io::Error::new(io::ErrorKind::InvalidData, HAS_NUL));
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

/// Turns CR, CRLF and the CRCRLF of a file converted twice each into one LF.
#[derive(Default)]
struct LineEnds {
    /// Carriage returns held back until it is known whether a line feed follows.
    returns: usize,
}

impl LineEnds {
    /// The next stretch of a text, which may be the `last`.
    fn convert(&mut self, text: Vec<u8>, last: bool) -> Vec<u8> {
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

/// A file's encoding, byte order mark and line ends.
#[derive(Clone, Copy)]
pub(crate) struct Encoder {
    encoding: &'static Encoding,
    mark: &'static str,
    line_end: &'static str,
}

impl Encoder {
    /// The text of `bytes`, and the encoder that gives those again, if one does.
    pub fn of(bytes: &[u8]) -> io::Result<(String, Option<Self>)> {
        let mut reader = decoding(bytes);
        let text = io::read_to_string(reader.by_ref())?;
        let encoding = reader.decoder.as_ref().map_or(UTF_8, Decoder::encoding);
        let mark = if Encoding::for_bom(bytes).is_some() { "\u{feff}" } else { "" };
        let encoders = ["\n", "\r\n", "\r"].map(|line_end| Self { encoding, mark, line_end });
        let fits = |encoder: &Self| encoder.encode(&text).as_deref() == Some(bytes);
        let encoder = encoders.into_iter().find(fits);
        Ok((text, encoder))
    }

    /// `None` if the encoding lacks one of the characters.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let text = [self.mark, &text.replace('\n', self.line_end)].concat();
        // `encoding_rs` reads UTF-16, and does not write it.
        let units = text.encode_utf16();
        if self.encoding == UTF_16LE {
            return Some(units.flat_map(u16::to_le_bytes).collect());
        }
        if self.encoding == UTF_16BE {
            return Some(units.flat_map(u16::to_be_bytes).collect());
        }
        let (bytes, _, lacks_some) = self.encoding.encode(&text);
        (!lacks_some).then(|| bytes.into_owned())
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
            saved.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
            saved.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
            saved.extend([text.into_bytes(), marked.into_bytes()]);
            for bytes in saved {
                assert_eq!(decode(&bytes).unwrap(), clean);
                assert_eq!(io::read_to_string(decoding(Trickle(&bytes))).unwrap(), clean);
            }
        }
    }

    #[test]
    fn nul_bytes_are_refused_wherever_they_are() {
        let units = || "name: Café\nS.D\n".encode_utf16();
        for bytes in [
            Vec::from_iter(units().flat_map(u16::to_le_bytes)),
            Vec::from_iter(units().flat_map(u16::to_be_bytes)),
            ("S.D\n\n".repeat(CHUNK) + "S\0D").into_bytes(),
        ] {
            assert_eq!(decode(&bytes).unwrap_err().to_string(), HAS_NUL);
        }
    }

    #[test]
    fn a_code_page_is_detected_however_late_it_shows() {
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
                assert!(decode(&encoding.encode(&text).0).unwrap() == text, "{name}");
            }
        }
    }
}
