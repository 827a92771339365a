//! The fast path for text that is just as keymaze writes it. It finds where a level ends, so that
//! another thread can parse it, and leaves anything unusual to the reader that explains errors.

use std::sync::LazyLock;

use engine::level::Tile;
use engine::level::text::{Field, Rows};
use memchr::memmem::Finder;

use crate::format::{Legend, RawLevel};

static BLANK_LINE: LazyLock<Finder> = LazyLock::new(|| Finder::new("\n\n"));

/// How far the first block of `text` runs, its blank line included, if it is sure to be read as
/// exactly one level or one error, whatever stands round it.
///
/// That is so if it ends in two plain rows, and none of its lines could be taken for a blank one.
pub(crate) fn whole_block(text: &[u8], legend: &Legend) -> Option<usize> {
    let start = text.iter().position(|&byte| byte != b'\n')?;
    let block = &text[start..][..BLANK_LINE.find(&text[start..])?];
    let may_begin_a_gap = |byte: u8| !(b'!'..b'~').contains(&byte) | (byte == b'`');
    let has_gap = block
        .iter()
        .zip(&block[1..])
        .fold(false, |any, (&before, &byte)| any | (before == b'\n') & may_begin_a_gap(byte));
    let is_row = |line: &&[u8]| line.iter().all(|&byte| legend.byte(byte).is_some());
    let rows = block.rsplit(|&byte| byte == b'\n').take(2).filter(is_row).count();
    if rows == 2 && !has_gap && !may_begin_a_gap(block[0]) {
        Some(start + block.len() + 2)
    } else {
        None
    }
}

/// The level of a [`whole_block`], without its claims.
pub(crate) fn read_canonical(block: &[u8]) -> Option<RawLevel> {
    let mut rest = block.trim_ascii_start();
    let mut fields = [None; Field::Route as usize + 1];
    let width = loop {
        let (line, after) = rest.split_at(memchr::memchr(b'\n', rest)?);
        let Some(colon) = line.iter().take(16).position(|&byte| byte == b':') else {
            break line.len();
        };
        let known = Field::written_as(&line[..colon])
            .filter(|known| known.could_have_written(line[colon + 1..].trim_ascii()))?;
        let is_repeated = fields[known as usize].replace((known, &line[colon + 1..])).is_some();
        if is_repeated && known != Field::Route || known == Field::Costs {
            return None;
        }
        rest = &after[1..];
    };
    let mut rows = Rows::default();
    for line in rest.strip_suffix(b"\n")?.chunks(width + 1) {
        rows.push(line.strip_suffix(b"\n")?)?;
    }
    let mut raw = RawLevel::of_rows(rows)?;
    for (known, value) in fields.into_iter().flatten() {
        if !matches!(known, Field::Steps | Field::Difficulty | Field::Route) {
            let value = str::from_utf8(value).ok().filter(|value| !value.ends_with('\u{1a}'))?;
            raw.read_field(known, value.trim()).ok()?;
        }
    }
    // Without walls, the digits might be meant for them.
    let has_route = fields[Field::Route as usize].is_some();
    if has_route || raw.holds(Tile::Wall) { Some(raw) } else { None }
}
