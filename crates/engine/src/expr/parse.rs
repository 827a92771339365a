//! Parsing by recursive descent, checking types on the way. From loosest to tightest:
//! `or`, `and`, `not`, comparisons and `in`, `+ -`, `* /`, a minus sign.

use std::cmp::Ordering;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::node::{Arithmetic, Checked, Node};
use super::number::Number;
use super::{Kind, Value, Variable, number};
use crate::words::{nearest, suggest};

/// A mistake in an expression. The message quotes the expression, with carets under the mistake.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}\n  {excerpt}\n  {carets}")]
pub struct ExprError {
    message: String,
    excerpt: String,
    carets: String,
}

impl ExprError {
    /// `span` is a range of bytes in `source`.
    pub(super) fn new(source: &str, span: Range<usize>, message: impl Into<String>) -> Self {
        const CONTEXT: usize = 60;
        let boundary = |at: usize| (0..=at).rfind(|&at| source.is_char_boundary(at)).unwrap_or(0);
        let earliest = span.start.saturating_sub(CONTEXT);
        let from = (earliest..span.start).find(|&at| source.is_char_boundary(at));
        let from = from.unwrap_or(span.start);
        let end = boundary(span.end.min(span.start + CONTEXT));
        let to = boundary(end + CONTEXT);
        let shown = |range: Range<usize>| source[range].replace(char::is_control, " ");
        let (before, under) = (shown(from..span.start).width(), shown(span.start..end).width());
        let carets = " ".repeat(before) + &"^".repeat(under.max(1));
        Self { message: message.into(), excerpt: shown(from..to), carets }
    }
}

const MAX_DEPTH: usize = 64;

type Parsed = Result<Checked, ExprError>;

pub fn parse(source: &str, variables: &[Variable], wanted: Kind) -> Parsed {
    let mut parser = Parser { source, variables, tokens: tokens(source)?, next: 0, depth: 0 };
    let whole = parser.or()?;
    if parser.peek() != Token::End {
        return Err(parser.unexpected("expected the end here, or an operator such as `and`"));
    }
    parser.require(whole, wanted)
}

struct Parser<'a> {
    source: &'a str,
    variables: &'a [Variable<'a>],
    tokens: Vec<(Token<'a>, Range<usize>)>,
    next: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn or(&mut self) -> Parsed {
        self.logic("or", Self::and, Node::Any)
    }

    fn and(&mut self) -> Parsed {
        self.logic("and", Self::not, Node::All)
    }

    fn logic(
        &mut self,
        sign: &'static str,
        operand: fn(&mut Self) -> Parsed,
        join: fn(Vec<Checked>) -> Node,
    ) -> Parsed {
        let first = operand(self)?;
        if self.peek() != Token::Sign(sign) {
            return Ok(first);
        }
        let start = first.span.start;
        let mut parts = vec![self.require(first, Kind::Truth)?];
        while self.eat(sign) {
            let part = operand(self)?;
            parts.push(self.require(part, Kind::Truth)?);
        }
        // Nothing has side effects, so the cheap parts may as well decide first.
        parts.sort_by_key(|part| part.effort);
        let effort = parts[parts.len() - 1].effort;
        Ok(self.finish(start, join(parts), Kind::Truth, effort))
    }

    fn not(&mut self) -> Parsed {
        let start = self.span().start;
        if !self.eat("not") {
            return self.comparison();
        }
        let inner = self.nested(Self::not)?;
        let Checked { node, effort, .. } = self.require(inner, Kind::Truth)?;
        Ok(self.finish(start, Node::Not(Box::new(node)), Kind::Truth, effort))
    }

    fn comparison(&mut self) -> Parsed {
        let left = self.sum()?;
        let start = left.span.start;
        let sign = self.span();
        if self.eat("in") {
            let subject = self.require(left, Kind::Number)?;
            let low = self.number(Self::sum)?;
            self.expect("..", "write a range as LOW..HIGH, such as 40..80")?;
            let parts = [subject, low, self.number(Self::sum)?];
            let effort = parts.iter().fold(0, |most, part| part.effort.max(most));
            let node = Node::Within(Box::new(parts.map(|part| part.node)));
            return Ok(self.finish(start, node, Kind::Truth, effort));
        }
        let Some(accepts) = comparator(self.peek()) else { return Ok(left) };
        self.next += 1;
        let right = self.sum()?;
        let right = self.require(right, left.kind)?;
        if left.kind != Kind::Number && accepts(Ordering::Less) != accepts(Ordering::Greater) {
            return Err(self.error(sign, "only numbers have an order; use == or != here"));
        }
        if comparator(self.peek()).is_some() {
            return Err(self.unexpected("comparisons do not chain; write `steps in 40..80`"));
        }
        self.check_choice(&left, &right).and(self.check_choice(&right, &left))?;
        let effort = left.effort.max(right.effort);
        Ok(self.finish(
            start,
            Node::Compare(Box::new([left.node, right.node]), accepts),
            Kind::Truth,
            effort,
        ))
    }

    /// A misspelt tier would otherwise just match nothing.
    fn check_choice(&self, column: &Checked, text: &Checked) -> Result<(), ExprError> {
        if let (Node::Variable(place), Node::Constant(Value::Text(word))) =
            (&column.node, &text.node)
            && let Variable { name, choices: choices @ [_, ..], .. } = self.variables[*place]
            && !choices.contains(&word.as_ref())
        {
            let fix = suggest(word, choices.iter().copied());
            return Err(self.error(text.span.clone(), format!("`{name}` is never {word:?}; {fix}")));
        }
        Ok(())
    }

    fn sum(&mut self) -> Parsed {
        self.chain([("+", |a, b| a + b), ("-", |a, b| a - b)], Self::product)
    }

    fn product(&mut self) -> Parsed {
        self.chain([("*", |a, b| a * b), ("/", |a, b| a / b)], Self::atom)
    }

    fn chain(
        &mut self,
        operators: [(&'static str, Arithmetic); 2],
        operand: fn(&mut Self) -> Parsed,
    ) -> Parsed {
        let first = operand(self)?;
        let mut rest = Vec::new();
        while let Some(&(_, operator)) = operators.iter().find(|(sign, _)| self.eat(sign)) {
            rest.push((operator, self.number(operand)?));
        }
        if rest.is_empty() { Ok(first) } else { self.fold(first.span.start, first, rest) }
    }

    fn fold(&self, start: usize, first: Checked, rest: Vec<(Arithmetic, Checked)>) -> Parsed {
        let first = self.require(first, Kind::Number)?;
        let effort = rest.iter().fold(first.effort, |most, (_, part)| part.effort.max(most));
        let rest = rest.into_iter().map(|(operator, part)| (operator, part.node)).collect();
        Ok(self.finish(start, Node::Chain(Box::new(first.node), rest), Kind::Number, effort))
    }

    fn atom(&mut self) -> Parsed {
        let (token, span) = (self.peek(), self.span());
        self.next += 1;
        let (value, kind) = match token {
            Token::Number(number) => (Value::Number(number), Kind::Number),
            Token::Text(text) => (Value::Text(text.to_owned().into()), Kind::Text),
            Token::Sign(word @ ("true" | "false")) => (Value::Truth(word == "true"), Kind::Truth),
            Token::Name(name) if self.eat("(") => return self.call(name, span),
            Token::Name(name) => return self.variable(name, span),
            Token::Sign("-") => {
                let zero =
                    self.finish(span.start, Node::Constant(Value::Number(0.0)), Kind::Number, 0);
                let operand = self.nested(|parser| parser.number(Self::atom))?;
                return self.fold(span.start, zero, vec![(|a, b| a - b, operand)]);
            }
            Token::Sign("(") => {
                let Checked { node, kind, effort, .. } = self.nested(Self::or)?;
                self.expect(")", "expected `)` here")?;
                return Ok(self.finish(span.start, node, kind, effort));
            }
            _ => return Err(self.error(span, "expected a column, a number or text in quotes here")),
        };
        Ok(self.finish(span.start, Node::Constant(value), kind, 0))
    }

    fn call(&mut self, name: &str, span: Range<usize>) -> Parsed {
        let argument = |parser: &mut Self| parser.nested(|parser| parser.number(Self::sum));
        let first = argument(self)?;
        let mut rest = Vec::new();
        let operator: Arithmetic = match name.to_lowercase().as_str() {
            "min" => f64::min,
            "max" => f64::max,
            "abs" => {
                let zero =
                    self.finish(span.start, Node::Constant(Value::Number(0.0)), Kind::Number, 0);
                self.expect(")", "`abs` takes one number; expected `)` here")?;
                return self.fold(span.start, first, vec![(|a, b| (a - b).abs(), zero)]);
            }
            _ => {
                let fix = suggest(name, ["abs", "min", "max"]);
                return Err(self.error(span, format!("there is no function `{name}`; {fix}")));
            }
        };
        while self.eat(",") {
            rest.push((operator, argument(self)?));
        }
        self.expect(")", "expected `,` or `)` here")?;
        self.fold(span.start, first, rest)
    }

    fn variable(&self, name: &str, span: Range<usize>) -> Parsed {
        let variables = self.variables.iter();
        if let Some(place) = variables.clone().position(|v| v.name.eq_ignore_ascii_case(name)) {
            let Variable { kind, effort, .. } = self.variables[place];
            return Ok(Checked { node: Node::Variable(place), kind, span, effort });
        }
        let names = variables.clone().map(|variable| variable.name);
        let fix = match nearest(name, names.clone()) {
            Some(column) if !variables.clone().any(|v| v.choices.contains(&name)) => {
                format!("did you mean `{column}`?")
            }
            _ => {
                format!("for text write \"{name}\" in quotes; for a column {}", suggest("", names))
            }
        };
        Err(self.error(span, format!("there is no column `{name}`; {fix}")))
    }

    fn number(&mut self, operand: fn(&mut Self) -> Parsed) -> Parsed {
        let parsed = operand(self)?;
        self.require(parsed, Kind::Number)
    }

    fn nested(&mut self, inner: fn(&mut Self) -> Parsed) -> Parsed {
        if self.depth == MAX_DEPTH {
            return Err(self.unexpected("this nests deeper than the limit of 64; flatten it"));
        }
        self.depth += 1;
        let parsed = inner(self);
        self.depth -= 1;
        parsed
    }

    fn require(&self, parsed: Checked, wanted: Kind) -> Parsed {
        if parsed.kind == wanted {
            return Ok(parsed);
        }
        let fix = match (parsed.kind, wanted) {
            (Kind::Number, Kind::Truth) => "; compare it, as in `steps > 40`",
            _ => "",
        };
        let (found, wanted) = (parsed.kind.name(), wanted.name());
        Err(self.error(parsed.span, format!("this is {found}, where {wanted} is needed{fix}")))
    }

    /// `node`, spanning from `start` to the last token taken.
    fn finish(&self, start: usize, node: Node, kind: Kind, effort: u8) -> Checked {
        Checked { node, kind, span: start..self.tokens[self.next - 1].1.end, effort }
    }

    fn peek(&self) -> Token<'a> {
        self.tokens[self.next].0
    }

    fn span(&self) -> Range<usize> {
        self.tokens[self.next].1.clone()
    }

    fn eat(&mut self, sign: &'static str) -> bool {
        let found = self.peek() == Token::Sign(sign);
        self.next += usize::from(found);
        found
    }

    fn expect(&mut self, sign: &'static str, message: &str) -> Result<(), ExprError> {
        if self.eat(sign) { Ok(()) } else { Err(self.unexpected(message)) }
    }

    fn unexpected(&self, message: &str) -> ExprError {
        self.error(self.span(), message)
    }

    fn error(&self, span: Range<usize>, message: impl Into<String>) -> ExprError {
        ExprError::new(self.source, span, message)
    }
}

fn comparator(token: Token) -> Option<fn(Ordering) -> bool> {
    Some(match token {
        Token::Sign("==") => Ordering::is_eq,
        Token::Sign("!=") => Ordering::is_ne,
        Token::Sign("<") => Ordering::is_lt,
        Token::Sign("<=") => Ordering::is_le,
        Token::Sign(">") => Ordering::is_gt,
        Token::Sign(">=") => Ordering::is_ge,
        _ => return None,
    })
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Token<'a> {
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
fn tokens(source: &str) -> Result<Vec<(Token<'_>, Range<usize>)>, ExprError> {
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
