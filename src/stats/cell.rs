//! One cell, as a spreadsheet in any language may have written it.

use std::borrow::Cow;

use engine::expr::{Kind, Value};

use super::summary::Field;

const MISSING: [&str; 7] = ["", "na", "n/a", "#n/a", "nan", "null", "-"];
const TRUE: [&str; 9] =
    ["true", "1", "yes", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"];
const FALSE: [&str; 7] = ["false", "0", "no", "falsch", "faux", "falso", "onwaar"];

/// Without white space, and the marks that copying and joining files leave behind.
pub fn trimmed(text: &str) -> &str {
    let is_bare = |end: Option<&u8>| end.is_none_or(u8::is_ascii_graphic);
    if is_bare(text.as_bytes().first()) && is_bare(text.as_bytes().last()) {
        return text;
    }
    text.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
    })
}

pub fn parse<'a>(text: &'a str, field: &Field) -> Option<Value<'a>> {
    let text = trimmed(text);
    let among =
        |words: &[&'static str]| words.iter().copied().find(|word| word.eq_ignore_ascii_case(text));
    let value = match field.kind {
        Kind::Text if text.is_empty() => Some(Value::Empty),
        Kind::Text if field.choices.is_empty() => Some(Value::Text(text.into())),
        Kind::Text => among(field.choices).map(|word| Value::Text(word.into())),
        Kind::Number => number(text, field.decimals).map(Value::Number),
        Kind::Truth if among(&TRUE).is_some() => Some(Value::Truth(true)),
        Kind::Truth if among(&FALSE).is_some() => Some(Value::Truth(false)),
        Kind::Truth => None,
    };
    value.or_else(|| among(&MISSING).map(|_| Value::Empty))
}

/// What a cell of `field` should have been.
pub fn wanted(field: &Field) -> String {
    match field.kind {
        Kind::Number if field.decimals == 0 => "a whole number".into(),
        Kind::Number => "a plain number".into(),
        Kind::Truth => "true or false".into(),
        Kind::Text => format!("one of {}", field.choices.join(", ")),
    }
}

/// `1.234` and `1,234` are thousands in a column of whole numbers, and fractions in any other.
pub fn number(text: &str, decimals: u8) -> Option<f64> {
    if let Ok(whole) = text.parse::<i64>() {
        return Some(whole as f64);
    }
    if decimals > 0
        && let Ok(plain) = text.parse::<f64>()
    {
        return plain.is_finite().then_some(plain);
    }
    let bare = text.replace(|c: char| c.is_whitespace() || c == '\'', "").replace('−', "-");
    let (whole, fraction) = match bare.rsplit_once(['.', ',']) {
        Some((_, last)) if decimals == 0 && last.len() == 3 => (bare.as_str(), "0"),
        Some(parts) => parts,
        None => (bare.as_str(), ""),
    };
    let in_thousands = whole.split(['.', ',']).skip(1).all(|group| group.len() == 3);
    let point = if fraction.is_empty() { "" } else { "." };
    let number: f64 = format!("{}{point}{fraction}", whole.replace(['.', ','], "")).parse().ok()?;
    let fits = in_thousands && number.is_finite() && (decimals > 0 || number.fract() == 0.0);
    if fits { Some(number) } else { None }
}

/// Which mark stands before a fraction, as far as a table's own cells show. It decides what `1,234`
/// and `1.234` are in a column that keymaze does not know.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DecimalMark {
    Point,
    Comma,
    Unknown,
}

impl DecimalMark {
    /// A file whose `delimiter` is the comma is from a land of decimal points.
    pub fn usual_with(delimiter: u8) -> Self {
        if delimiter == b',' { Self::Point } else { Self::Unknown }
    }

    /// By the first of the `cells` that can be read in one way only.
    pub fn shown_by<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Self> {
        for cell in cells.map(trimmed) {
            let Some((whole, fraction)) = cell.trim_start_matches('-').rsplit_once(['.', ','])
            else {
                continue;
            };
            let is_number = is_digits(fraction) && whole.split(['.', ',']).all(is_digits);
            if is_number && !is_grouped(cell, ',') && !is_grouped(cell, '.') {
                let is_comma = cell[..cell.len() - fraction.len()].ends_with(',');
                return Some(if is_comma { Self::Comma } else { Self::Point });
            }
        }
        None
    }

    /// `cell` without the marks between its thousands, unless they are ambiguous.
    pub fn ungrouped(self, cell: &str) -> Option<Cow<'_, str>> {
        let number = trimmed(cell);
        for (mark, groups_with) in [(',', Self::Point), ('.', Self::Comma)] {
            if !is_grouped(number, mark) {
                continue;
            }
            if self == groups_with || number.matches(mark).count() > 1 {
                return Some(number.replace(mark, "").into());
            }
            if self == Self::Unknown && mark == ',' {
                return None;
            }
        }
        Some(cell.into())
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `number` could be a whole one with `mark` between its thousands.
fn is_grouped(number: &str, mark: char) -> bool {
    let Some((first, rest)) = number.trim_start_matches('-').split_once(mark) else { return false };
    is_digits(first)
        && first.len() <= 3
        && !first.starts_with('0')
        && rest.split(mark).all(|group| group.len() == 3 && is_digits(group))
}

#[cfg(test)]
mod tests {

    use super::*;

    #[test]
    fn the_column_decides_between_thousands_and_fractions() {
        for text in ["1234", "1,234", "1.234", "1 234", "1234.0", "1.234,00", "1.234E+03"] {
            assert_eq!(number(text, 0), Some(1234.0), "{text}");
        }
        for text in ["0.125", "0,125", "1,25E-1"] {
            assert_eq!(number(text, 3), Some(0.125), "{text}");
        }
        for text in ["12,5", "1,2,3", "inf", "12%", ""] {
            assert_eq!(number(text, 0), None, "{text}");
        }
    }
}
