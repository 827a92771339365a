//! One cell, as a spreadsheet in any language may have written it.

use engine::expr::{Kind, Value};

use crate::stats::summary::Field;

const MISSING: [&str; 7] = ["", "na", "n/a", "#n/a", "nan", "null", "-"];
const TRUE: [&str; 9] =
    ["true", "1", "yes", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"];
const FALSE: [&str; 7] = ["false", "0", "no", "falsch", "faux", "falso", "onwaar"];

/// White space, and the marks that copying and joining files leave behind.
pub fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

pub fn parse<'a>(text: &'a str, field: &Field) -> Option<Value<'a>> {
    let text = text.trim_matches(is_padding);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_column_tells_thousands_from_fractions() {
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
