//! Telling where a level ends without reading it, so that another thread can.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::legend::Legend;

static BLANK_LINE: LazyLock<Finder> = LazyLock::new(|| Finder::new("\n\n"));

/// How far the first block of `text` runs, its blank line included, if it is sure to be read as
/// exactly one level or one fault, whatever stands round it.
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
