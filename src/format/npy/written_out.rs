//! An array of small codes as text: JSON, a Python list, or what NumPy prints or saves.

use super::files::header_bytes;
use crate::format::{ParseError, Place};
use crate::words::quoted;

const MOST_AXES: usize = 4;

/// The NumPy file with the numbers of `text`. Brackets nest them, or else each line is a row.
pub(super) fn as_array(text: &str) -> Result<Vec<u8>, ParseError> {
    let mut lists = Lists { text, codes: Vec::new() };
    let shape = if text.contains('[') {
        let shape = lists.list(&mut words(text), None, 0)?;
        shape.strip_prefix(&[1]).filter(|inner| inner.len() > 1).unwrap_or(&shape).to_vec()
    } else {
        let rows = text.split(['\n', '\r']).filter(|line| words(line).next().is_some());
        let mut shape = vec![0];
        for row in rows {
            let item = lists.list(&mut words(row), None, 0)?;
            lists.add(&mut shape, &item, row)?;
        }
        shape
    };
    if lists.codes.is_empty() {
        return Err(ParseError::foreign("there are no numbers; give lists or rows of codes"));
    }
    Ok([header_bytes("|u1", &shape), lists.codes].concat())
}

/// The brackets, and what stands between them and the separators.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let chunks = text.split(|c: char| c.is_whitespace() || ",;\"\u{1a}".contains(c));
    let pieces = chunks.flat_map(|chunk| chunk.split_inclusive(['[', ']']));
    let parted = pieces.map(|piece| piece.split_at(piece.trim_end_matches(['[', ']']).len()));
    parted.flat_map(<[_; 2]>::from).filter(|word| !word.is_empty())
}

struct Lists<'a> {
    text: &'a str,
    codes: Vec<u8>,
}

impl<'a> Lists<'a> {
    /// Reads up to the bracket that closes the one `opened`, or to the end, and returns the shape.
    fn list(
        &mut self,
        words: &mut impl Iterator<Item = &'a str>,
        opened: Option<&str>,
        depth: usize,
    ) -> Result<Vec<u64>, ParseError> {
        let mut shape = vec![0];
        while let Some(word) = words.next() {
            let item = match word {
                "[" if depth < MOST_AXES => self.list(words, Some(word), depth + 1)?,
                "]" if opened.is_some() => return Ok(shape),
                _ => {
                    let number = word.parse::<f64>().ok().filter(|&it| it == f64::from(it as u8));
                    let problem = || format!("{} is no code; give a whole number", quoted(word));
                    self.codes.push(number.ok_or_else(|| self.error(word, &problem()))? as u8);
                    Vec::new()
                }
            };
            self.add(&mut shape, &item, word)?;
        }
        opened
            .map_or(Ok(shape), |bracket| Err(self.error(bracket, "this list has no `]`; close it")))
    }

    /// Counts an `item`, which begins at `word`, in the `shape` of its list.
    fn add(&self, shape: &mut Vec<u64>, item: &[u64], word: &str) -> Result<(), ParseError> {
        if shape[0] == 0 {
            shape.extend(item);
        }
        shape[0] += 1;
        let problem = "this differs in size from the first of its list; make all rows one length";
        if shape[1..] == *item { Ok(()) } else { Err(self.error(word, problem)) }
    }

    fn error(&self, word: &str, problem: &str) -> ParseError {
        Place::START.within(self.text, word).error(problem)
    }
}
