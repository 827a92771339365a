//! The fast path for text that is just as keymaze writes it. It finds where a level ends, so that
//! another thread can parse it, and leaves anything unusual to the reader that explains errors.

use std::sync::LazyLock;

use engine::level::text::{Field, Rows};
use engine::level::{Mechanics, Tile};
use memchr::memmem::Finder;

use super::pieces::spells_title;
use crate::format::spacing::repeats_in;
use crate::format::{Legend, RawLevel};

static BLANK_LINE: LazyLock<Finder> = LazyLock::new(|| Finder::new("\n\n"));

/// How far the first block of `text` runs, its blank line included, if it is sure to be read as
/// exactly one level or one error, whatever stands round it.
///
/// That is so if it ends in two plain rows, and none of its lines could be taken for a blank one.
pub(crate) fn whole_block(text: &[u8], legend: &Legend) -> Option<usize> {
    let start = text.iter().position(|&byte| byte != b'\n')?;
    let block = &text[start..][..BLANK_LINE.find(&text[start..])?];
    let is_whole = last_rows(block, legend).take(2).count() == 2 && !may_have_gap(block)
        || is_whole_with_mechanics(block, legend);
    is_whole.then_some(start + block.len() + 2)
}

/// The plain rows that `block` ends in, from the bottom up.
fn last_rows<'a>(block: &'a [u8], legend: &'a Legend) -> impl Iterator<Item = &'a [u8]> {
    let is_row = |line: &&[u8]| line.iter().all(|&byte| legend.byte(byte).is_some());
    block.rsplit(|&byte| byte == b'\n').take_while(is_row)
}

/// Whether a line of `block`, which is not empty, begins as a blank line or a fence does.
fn may_have_gap(block: &[u8]) -> bool {
    let may_begin_a_gap = |byte: u8| !(b'!'..b'~').contains(&byte) | (byte == b'`');
    let pairs = block.iter().zip(&block[1..]);
    pairs.fold(may_begin_a_gap(block[0]), |any, (&before, &byte)| {
        any | (before == b'\n') & may_begin_a_gap(byte)
    })
}

/// Whether `block` ends in two rows or more of the mechanics that it declares, with no gap above.
fn is_whole_with_mechanics(block: &[u8], legend: &Legend) -> bool {
    let mut lines = block.split(|&byte| byte == b'\n');
    let Some(declared) = lines.find_map(|line| mechanics(line.strip_prefix(b"mechanics:")?)) else {
        return false;
    };
    let legend = legend.declaring(declared);
    let grid: usize = last_rows(block, &legend).map(|row| row.len() + 1).sum();
    last_rows(block, &legend).nth(1).is_some() && !may_have_gap(&block[..block.len() - grid])
}

fn mechanics(names: &[u8]) -> Option<Mechanics> {
    str::from_utf8(names).ok()?.parse().ok()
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
    if let Some((_, names)) = fields[Field::Mechanics as usize] {
        if str::from_utf8(&rest[..width]).is_ok_and(spells_title) {
            return None;
        }
        rows = rows.with_mechanics(mechanics(names)?);
    }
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
    // Without walls, the digits might be meant for them. Thick ones might be drawn twice.
    let has_route = fields[Field::Route as usize].is_some();
    let is_beyond_doubt = has_route || raw.holds(Tile::Wall) && repeats_in(&raw.draft).is_none();
    if raw.draft.is_valid() && is_beyond_doubt { Some(raw) } else { None }
}
