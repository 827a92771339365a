//! Cutting an expression into tokens.

use std::ops::Range;

use super::ExprError;
use super::number::{self, Number};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Token<'a> {
    Number(f64),
    Text(&'a str),
    Name(&'a str),
    /// An operator, a keyword or a bracket, in its one standard spelling.
    Sign(&'static str),
    End,
}

/// Each spelling with its standard one. A longer spelling stands before any that begins it.
const SIGNS: [(&str, &str); 20] = [
    ("==", "=="),
    ("!=", "!="),
    ("<>", "!="),
    ("<=", "<="),
    (">=", ">="),
    ("&&", "and"),
    ("||", "or"),
    ("..=", ".."),
    ("..", ".."),
    ("=", "=="),
    ("!", "not"),
    ("<", "<"),
    (">", ">"),
    ("+", "+"),
    ("-", "-"),
    ("*", "*"),
    ("/", "/"),
    ("(", "("),
    (")", ")"),
    (",", ","),
];
const KEYWORDS: [&str; 6] = ["and", "or", "not", "in", "true", "false"];
/// Word processors and chat programs curl quotes.
const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

/// The tokens of `source` with their bytes, the last being [`Token::End`].
pub fn tokens(source: &str) -> Result<Vec<(Token<'_>, Range<usize>)>, ExprError> {
    let mut tokens = Vec::new();
    let mut rest = source.trim_start();
    while let Some(first) = rest.chars().next() {
        let at = source.len() - rest.len();
        let (token, length) = token(rest, first)
            .map_err(|message| ExprError::new(source, at..at + first.len_utf8(), message))?;
        tokens.push((token, at..at + length));
        rest = rest[length..].trim_start();
    }
    tokens.push((Token::End, source.len()..source.len()));
    Ok(tokens)
}

/// The token that `text` begins with, and its length.
fn token(text: &str, first: char) -> Result<(Token<'_>, usize), String> {
    if let Some((spelling, sign)) = SIGNS.iter().find(|(spelling, _)| text.starts_with(spelling)) {
        Ok((Token::Sign(sign), spelling.len()))
    } else if let Some(&(open, close)) = QUOTES.iter().find(|(open, _)| *open == first) {
        let inside = text[open.len_utf8()..].split_once(close);
        let (inside, after) =
            inside.ok_or(format!("this text never ends; close it with {close}"))?;
        Ok((Token::Text(inside), text.len() - after.len()))
    } else if first.is_ascii_digit() || first == '.' {
        let digits = number::leading(text);
        let number = Number::parse(digits).ok_or("a point needs digits, as in 0.5")?;
        Ok((Token::Number(number.value()), digits.len()))
    } else if first.is_alphabetic() || first == '_' {
        let end = text.find(|c: char| !c.is_alphanumeric() && c != '_');
        let word = &text[..end.unwrap_or(text.len())];
        let keyword = KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(word));
        Ok((keyword.map_or(Token::Name(word), Token::Sign), word.len()))
    } else {
        Err(match first {
            '&' => "write `and` or `&&`".into(),
            '|' => "write `or` or `||`".into(),
            '%' => "write a share as a fraction, such as 0.05".into(),
            _ => format!("{first:?} means nothing in an expression; remove it"),
        })
    }
}
