//! Finding the answer in a longer reply.

use super::error::Unreadable;
use super::notation::Notation;
use super::token::{Kind, Token, tokens};

/// A sentence with fewer other words than this is a route with a mistake in it, and no prose.
const FEWEST_WORDS: usize = 3;

pub fn read(reply: &str) -> Result<Notation, Unreadable> {
    // It has the same offsets as the reply.
    let lower = reply.to_ascii_lowercase();
    let mut tags = lower.rmatch_indices("<answer>").map(|(at, tag)| at + tag.len());
    if let Some(start) = tags.next() {
        let closed = |start: usize| Some(&reply[start..start + lower[start..].find("</answer>")?]);
        if let Some(inside) = closed(start) {
            return untagged(inside);
        }
        // A stop sequence cuts the closing tag off. But the last tag may also be a mere mention.
        let earlier = tags.next().map(|at| closed(at).unwrap_or(&reply[at..]));
        return untagged(&reply[start..]).or_else(|error| earlier.map_or(Err(error), untagged));
    }
    match lower.rsplit_once("</think>") {
        Some((_, rest)) => untagged(&reply[reply.len() - rest.len()..]),
        None if lower.contains("<think>") => Err(Unreadable::CutOff),
        None => untagged(reply),
    }
}

fn untagged(text: &str) -> Result<Notation, Unreadable> {
    let tokens = without_remarks(tokens(text));
    if let Some(found) = after_last_label(&tokens).and_then(first_in) {
        return Ok(found);
    }
    let error = match Notation::of(&tokens) {
        Err(error @ Unreadable::SeveralRoutes) => error,
        Err(error) if error != Unreadable::TooLong && tokens.iter().any(is_word) => error,
        whole => return whole,
    };
    let is_route = |found: &Notation| !found.is_single();
    let last = passages(&tokens).rev().find_map(|it| Notation::of(it).ok().filter(is_route));
    last.map(Ok).or_else(|| inline(&tokens)).unwrap_or(Err(match error {
        Unreadable::Unknown(_) if is_prose(&tokens) => Unreadable::NoRoute,
        _ => error,
    }))
}

/// Without prose in brackets, as in `down (past the trap)`.
fn without_remarks(tokens: Vec<Token>) -> Vec<Token> {
    let (mut kept, mut open) = (Vec::<Token>::new(), None);
    for token in tokens {
        kept.push(token);
        match token.text {
            "(" => open = Some(kept.len() - 1),
            "\n" => open = None,
            ")" => {
                let Some(start) = open.take() else { continue };
                let inside = &kept[start..];
                let has_prose = inside.iter().any(|it| it.kind == Kind::Unknown && is_word(it));
                if has_prose && !inside.iter().any(|it| it.kind.is_letter()) {
                    kept.truncate(start);
                }
            }
            _ => {}
        }
    }
    kept
}

/// The route that `tokens` begin with, or else the first that they hold.
fn first_in(tokens: &[Token]) -> Option<Notation> {
    // As in `RRD because the way is clear`.
    let leading_letters = || {
        let sentence = sentences(tokens).next().filter(|sentence| is_prose(sentence))?;
        let start = &sentence[..sentence.iter().position(|it| it.kind == Kind::Unknown)?];
        let has_letters = start.iter().any(|it| it.kind.is_letter());
        Notation::of(start).ok().filter(|found| has_letters && !found.is_single())
    };
    (Notation::of(tokens).ok())
        .or_else(leading_letters)
        .or_else(|| passages(tokens).find_map(|passage| Notation::of(passage).ok()))
        .or_else(|| inline(tokens)?.ok())
}

/// What follows the last `Answer:`, `the answer is`, heading `Answer` or `\boxed{`.
fn after_last_label<'a, 'b>(tokens: &'a [Token<'b>]) -> Option<&'a [Token<'b>]> {
    (0..tokens.len()).rev().find_map(|place| {
        let (label, rest) = (tokens[place].text, &tokens[place + 1..]);
        let is_boxed = label == "boxed";
        if !is_boxed && !label.eq_ignore_ascii_case("answer") {
            return None;
        }
        let next = rest.iter().position(|it| !matches!(it.kind, Kind::Space | Kind::Emphasis))?;
        match rest[next].kind {
            Kind::Open if is_boxed => Some(bracketed(&rest[next..])),
            Kind::Colon | Kind::Newline => Some(&rest[next + 1..]),
            _ => None,
        }
    })
}

/// The tokens up to the bracket that closes the first.
fn bracketed<'a, 'b>(tokens: &'a [Token<'b>]) -> &'a [Token<'b>] {
    let mut depth = 0;
    let end = tokens.iter().position(|token| {
        depth += i64::from(token.kind == Kind::Open) - i64::from(token.kind == Kind::Close);
        depth == 0
    });
    &tokens[..end.unwrap_or(tokens.len())]
}

/// The parts of a reply that are set apart from the rest, in order: a block of lines that reads as
/// one route, and elsewhere each sentence, piece of code or bold text, or what follows a colon.
fn passages<'a, 'b>(tokens: &'a [Token<'b>]) -> impl DoubleEndedIterator<Item = &'a [Token<'b>]> {
    let lines = Vec::from_iter(tokens.split_inclusive(|token| token.kind == Kind::Newline));
    let is_known = |line: &[Token]| line.iter().all(|token| token.kind != Kind::Unknown);
    let (mut passages, mut rest) = (Vec::new(), tokens);
    for lines in lines.chunk_by(|a, b| is_known(a) && is_known(b)) {
        let block;
        (block, rest) = rest.split_at(lines.iter().map(|line| line.len()).sum());
        if Notation::of(block).is_ok() {
            passages.push(block);
        } else {
            passages.extend(clauses(block).map(without_aside));
        }
    }
    passages.into_iter()
}

fn sentences<'a, 'b>(tokens: &'a [Token<'b>]) -> impl Iterator<Item = &'a [Token<'b>]> {
    tokens.split(|it| matches!(it.kind, Kind::Newline | Kind::Stop))
}

fn clauses<'a, 'b>(tokens: &'a [Token<'b>]) -> impl Iterator<Item = &'a [Token<'b>]> {
    sentences(tokens).flat_map(|it| it.split(|it| matches!(it.kind, Kind::Colon | Kind::Emphasis)))
}

/// Without what stands in brackets at its end, unless that is a part of the route.
fn without_aside<'a, 'b>(clause: &'a [Token<'b>]) -> &'a [Token<'b>] {
    match clause.iter().rposition(|token| token.kind == Kind::Open) {
        Some(open) if Notation::of(clause).is_err() => &clause[..open],
        _ => clause,
    }
}

/// The route that the sentences mention, if they mention any and it is always the same.
fn inline(tokens: &[Token]) -> Option<Result<Notation, Unreadable>> {
    let stretches = sentences(tokens)
        .filter(|sentence| is_prose(sentence))
        .flat_map(|sentence| sentence.split(|it| matches!(it.kind, Kind::Unknown | Kind::Colon)));
    let mut mentions = stretches.filter_map(|stretch| {
        let found = Notation::of(stretch).ok()?;
        // A letter or a square alone names a thing on the grid. A word alone may be a piece of the route.
        let is_spelt_out = stretch.iter().any(|it| it.kind.is_move() && it.text.len() > 1);
        (!found.is_single() || is_spelt_out).then_some(found)
    });
    let first = mentions.next()?;
    if mentions.any(|other| other != first) {
        return Some(Err(Unreadable::SeveralRoutes));
    }
    (!first.is_single()).then_some(Ok(first))
}

/// Whether `token` is a word of English, and no move.
fn is_word(token: &Token) -> bool {
    matches!(token.kind, Kind::Filler | Kind::Colon | Kind::Unknown)
        && token.text.contains(char::is_lowercase)
}

fn is_prose(tokens: &[Token]) -> bool {
    tokens.iter().filter(|token| is_word(token)).count() >= FEWEST_WORDS
}
