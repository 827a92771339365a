//! Changing some items of a list's text, and leaving the rest to the letter.

use std::fmt;

use serde_json::value::RawValue;

/// A list as it is written.
#[derive(Default)]
pub(in crate::format) struct Items {
    /// The text of each item.
    pub values: Vec<String>,
    /// What stands before the first item, between each two, and after the last.
    gaps: Vec<String>,
}

impl Items {
    /// `None` unless `text` is a list.
    pub fn of(text: &str) -> Option<Self> {
        let (text, mut list, mut done) = (text.trim(), Self::default(), 1);
        for item in serde_json::from_str::<Vec<&RawValue>>(text).ok()? {
            let start = item.get().as_ptr().addr() - text.as_ptr().addr();
            list.gaps.push(text[done..start].to_owned());
            list.values.push(item.get().to_owned());
            done = start + item.get().len();
        }
        list.gaps.push(text[done..text.len() - 1].to_owned());
        Some(list)
    }
}

impl fmt::Display for Items {
    /// Items that were added are set apart as the last two were.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (end, gaps) = self.gaps.split_last().map_or(("", &[][..]), |(end, gaps)| (end, gaps));
        let further = match gaps {
            [] => ",".to_owned(),
            [first] => format!(",{first}"),
            [.., last] => last.clone(),
        };
        f.write_str("[")?;
        for (place, value) in self.values.iter().enumerate() {
            let usual = if place == 0 { "" } else { &further };
            write!(f, "{}{value}", gaps.get(place).map_or(usual, String::as_str))?;
        }
        write!(f, "{end}]")
    }
}
