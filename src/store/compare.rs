//! Whether two files say the same.

use std::io::{self, BufRead, BufReader};

use super::folder::Folder;
use crate::format::Export;

/// Longer files are compared as they stream past, byte for byte.
const LONGEST_READ_WHOLE: u64 = 1 << 26;

/// Whether the file `name` in `held` does the job of the one in `made`. Git and editors change line
/// ends and add a byte order mark, and Unity adds settings to a `.meta` file: none of that counts.
pub fn stands_for(name: &str, held: &Folder, made: &Folder) -> bool {
    let (Some(held_length), Some(made_length)) = (held.length(name), made.length(name)) else {
        return false;
    };
    if held_length.max(made_length) > LONGEST_READ_WHOLE {
        return held_length == made_length && same_stream(name, held, made).unwrap_or(false);
    }
    let (Ok(held), Ok(made)) = (held.read(name), made.read(name)) else { return false };
    if held == made {
        return true;
    }
    let held = match str::from_utf8(&held) {
        Ok(text) if text.starts_with('\u{feff}') || text.contains('\r') => {
            text.trim_start_matches('\u{feff}').replace("\r\n", "\n").into_bytes()
        }
        _ => held,
    };
    Export::ALL.iter().any(|format| format.stands_for(name, &held, &made))
}

/// Whether the file `name` in `held` is the one in `made`, as this release or an earlier one writes it.
pub fn is_as_written(name: &str, held: &Folder, made: &Folder) -> bool {
    stands_for(name, held, made)
        || held.length(name).is_some_and(|length| length <= LONGEST_READ_WHOLE)
            && (held.read(name).ok().zip(made.read(name).ok()))
                .is_some_and(|(held, made)| Export::any_wrote_earlier(name, &held, &made))
}

fn same_stream(name: &str, held: &Folder, made: &Folder) -> io::Result<bool> {
    let open = |folder: &Folder| folder.source(name).map_err(io::Error::other)?.open();
    let (mut held, mut made) = (BufReader::new(open(held)?), BufReader::new(open(made)?));
    loop {
        let (held_bytes, made_bytes) = (held.fill_buf()?, made.fill_buf()?);
        let length = held_bytes.len().min(made_bytes.len());
        if length == 0 || held_bytes[..length] != made_bytes[..length] {
            return Ok(held_bytes.len() + made_bytes.len() == 0);
        }
        held.consume(length);
        made.consume(length);
    }
}
