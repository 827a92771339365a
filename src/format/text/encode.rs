//! Text turned back into bytes, in the way that its file was saved.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::decode::decoding;

/// A file's encoding, byte order mark and line ends.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Encoder {
    encoding: &'static Encoding,
    mark: &'static str,
    line_end: &'static str,
}

impl Encoder {
    /// The text of `bytes`, and the encoder that gives those again, if one does.
    pub fn of(bytes: &[u8]) -> (String, Option<Self>) {
        let mut reader = decoding(bytes);
        let text = io::read_to_string(reader.by_ref()).expect("a slice decodes to UTF-8");
        let encoding = reader.encoding().unwrap_or(UTF_8);
        let mark = if Encoding::for_bom(bytes).is_some() { "\u{feff}" } else { "" };
        let encoders = ["\n", "\r\n", "\r"].map(|line_end| Self { encoding, mark, line_end });
        let fits = |encoder: &Self| encoder.encode(&text).as_deref() == Some(bytes);
        let encoder = encoders.into_iter().find(fits);
        (text, encoder)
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
