//! Reading a passage that is a route and nothing else.

use engine::level::{Move, Route};

use super::error::{MOST_MOVES, Unreadable};
use super::token::{Kind, Pair, Spelling, Token};
use crate::words::quoted;

/// What a passage says, as far as that can be told without its level.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Notation {
    Moves(Route),
    /// So many of the letter `W`, with nothing beside them to show whether it is west or wait.
    OnlyW(usize),
    Squares(Vec<Pair>),
    Impossible,
}

/// How far apart two items stand. A count belongs to the nearer of the moves beside it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    None,
    Space,
    Comma,
    Sentence,
}

/// A token that means something, and what parts it from the one before.
#[derive(Clone, Copy)]
struct Item<'a> {
    kind: Kind,
    text: &'a str,
    gap: Gap,
    follows_colon: bool,
}

impl Notation {
    pub fn of(tokens: &[Token]) -> Result<Self, Unreadable> {
        let mut items = items(tokens)?;
        drop_separating_arrows(&mut items)?;
        let has = |wanted: fn(Kind) -> bool| items.iter().any(|item| wanted(item.kind));
        let has_moves = has(Kind::is_move);
        match (has(|kind| kind == Kind::Impossible), squares(&items)) {
            (true, squares) if has_moves || squares.is_some() => Err(Unreadable::Contradicts),
            (true, _) => Ok(Self::Impossible),
            (false, Some(squares)) => Ok(Self::Squares(squares)),
            (false, None) if has_moves => moves(&items),
            (false, None) => Err(Unreadable::NoRoute),
        }
    }

    /// Whether it could be a mere mention of a direction or a square.
    pub fn is_single(&self) -> bool {
        match self {
            Self::Moves(route) => route.moves().len() < 2,
            Self::OnlyW(times) => *times < 2,
            Self::Squares(squares) => squares.len() < 2,
            Self::Impossible => false,
        }
    }
}

fn items<'a>(tokens: &[Token<'a>]) -> Result<Vec<Item<'a>>, Unreadable> {
    let (mut items, mut gap, mut follows_colon) = (Vec::new(), Gap::None, false);
    for &Token { kind, text } in tokens {
        follows_colon |= kind == Kind::Colon;
        gap = gap.max(match kind {
            Kind::Unknown => return Err(Unreadable::Unknown(quoted(text))),
            Kind::Space | Kind::Emphasis | Kind::Filler | Kind::Colon => Gap::Space,
            Kind::Comma => Gap::Comma,
            Kind::Stop | Kind::Newline => Gap::Sentence,
            _ => {
                items.push(Item { kind, text, gap, follows_colon });
                (gap, follows_colon) = (Gap::None, false);
                continue;
            }
        });
    }
    Ok(items)
}

/// In `R → D` and `(0,0) ↓ (0,1)`, the arrows only lead from one item to the next.
fn drop_separating_arrows(items: &mut Vec<Item>) -> Result<(), Unreadable> {
    let is_arrow = |item: &Item| item.kind.is_spelt(Spelling::Arrow);
    let is_named = |item: &Item| matches!(item.kind, Kind::Move(it, _) if it != Move::Wait);
    let has_names = items.iter().any(|item| is_named(item) && !is_arrow(item));
    let mut arrows = items.iter().filter(|item| is_arrow(item));
    let all_lead_on = arrows.all(|item| matches!(item.kind, Kind::Move(Move::Right, _)));
    if has_names && !all_lead_on {
        return Err(Unreadable::Mixes("arrows with named moves"));
    }
    let has_squares = items.iter().any(|item| matches!(item.kind, Kind::Square(_)));
    let has_pair = items.windows(2).any(|two| pair(two).is_some());
    if has_names || has_squares || has_pair {
        for next in 1..items.len() {
            if is_arrow(&items[next - 1]) {
                items[next].gap = items[next].gap.max(Gap::Comma);
            }
        }
        items.retain(|item| !is_arrow(item));
    }
    Ok(())
}

/// Coordinates without brackets: `3,4`.
fn pair(items: &[Item]) -> Option<Pair> {
    match items {
        [Item { kind: Kind::Number(a), .. }, Item { kind: Kind::Number(b), gap, .. }] => {
            (*gap == Gap::Comma).then_some([*a, *b])
        }
        _ => None,
    }
}

/// The squares that the items list. Beside moves they are mere remarks, unless every move has one,
/// as in `right to (3,0), down to (3,2)`.
fn squares(items: &[Item]) -> Option<Vec<Pair>> {
    let is_bracket = |item: &Item| matches!(item.kind, Kind::Open | Kind::Close);
    let items = Vec::from_iter(items.iter().copied().filter(|item| !is_bracket(item)));
    let square = |item: &Item| if let Kind::Square(pair) = item.kind { Some(pair) } else { None };
    let listed = Vec::from_iter(items.iter().filter_map(square));
    if listed.is_empty() {
        let pairs: Vec<_> = items.chunks(2).map(pair).collect::<Option<_>>()?;
        return (!pairs.is_empty()).then_some(pairs);
    }
    let places =
        Vec::from_iter(items.iter().filter(|it| it.kind.is_move() || square(it).is_some()));
    let has_square = |place: usize| places.get(place + 1).is_some_and(|next| !next.kind.is_move());
    (0..places.len())
        .all(|place| !places[place].kind.is_move() || has_square(place))
        .then_some(listed)
}

fn moves(items: &[Item]) -> Result<Notation, Unreadable> {
    let has = |spelling| items.iter().any(|item| item.kind.is_spelt(spelling));
    let w = match (has(Spelling::Letter), has(Spelling::CompassLetter)) {
        (true, true) => return Err(Unreadable::Mixes("the letters UDLR with compass letters")),
        (false, true) => Move::Left,
        (false, false) if has(Spelling::CompassWord) => Move::Left,
        _ => Move::Wait,
    };
    let mut route = Expansion::default();
    for (place, item) in items.iter().enumerate() {
        let (before, after) = (&items[..place], &items[place + 1..]);
        match item.kind {
            _ if restates(before, item) && !route.moves.is_empty() => {
                return Err(Unreadable::SeveralRoutes);
            }
            Kind::Move(action, _) => route.push(action)?,
            Kind::W => route.push(w)?,
            Kind::Open => route.open_group(),
            Kind::Close => route.close_group()?,
            Kind::Length(steps) if is_total(before, item, after, steps == route.len()) => {}
            Kind::Number(times) | Kind::Length(times) => route.count(times, before, item, after)?,
            _ => {}
        }
    }
    let is_only_w = !items.iter().any(|item| matches!(item.kind, Kind::Move(..)));
    Ok(if is_only_w {
        Notation::OnlyW(route.moves.len())
    } else {
        Notation::Moves(route.moves.into())
    })
}

/// Whether `item` begins to say the moves again: `right, down: RD`, or `RD (right, down)`.
fn restates(before: &[Item], item: &Item) -> bool {
    match (before, item.kind) {
        ([.., Item { kind: Kind::Move(_, old), .. }, open], Kind::Move(_, new))
            if open.kind == Kind::Open =>
        {
            *old != new || open.follows_colon
        }
        (_, kind) => kind.is_move() && item.follows_colon,
    }
}

/// Whether the length `item` is of the whole route, as in `RRD (3 moves)`, and so is no count.
fn is_total(before: &[Item], item: &Item, after: &[Item], is_right: bool) -> bool {
    let (before, is_apart) = match before {
        [before @ .., open] if open.kind == Kind::Open => (before, true),
        _ => (before, item.gap >= Gap::Comma),
    };
    let follows_string = matches!(before, [.., a, b] if a.kind.is_letter() && b.kind.is_letter() && b.gap == Gap::None);
    after.iter().all(|it| it.kind == Kind::Close) && (follows_string || is_apart && is_right)
}

/// Moves and bracketed groups of moves, repeated by their counts.
#[derive(Default)]
struct Expansion {
    moves: Vec<Move>,
    /// Where the last move or group begins, unless it has had its count.
    uncounted: Option<usize>,
    /// A count that waits for the next move or group.
    ahead: Option<i64>,
    /// Where each open group begins, and the count before it.
    groups: Vec<(usize, Option<i64>)>,
    /// Whether the last count stood before its move. One that is as near to two moves does the same.
    counts_first: bool,
}

impl Expansion {
    fn len(&self) -> i64 {
        self.moves.len() as i64
    }

    fn push(&mut self, action: Move) -> Result<(), Unreadable> {
        self.moves.push(action);
        let times = self.ahead.take();
        self.complete(self.moves.len() - 1, times)
    }

    fn open_group(&mut self) {
        self.groups.push((self.moves.len(), self.ahead.take()));
    }

    fn close_group(&mut self) -> Result<(), Unreadable> {
        match self.groups.pop() {
            Some((start, times)) if start < self.moves.len() => self.complete(start, times),
            _ => Ok(()),
        }
    }

    fn count(
        &mut self,
        times: i64,
        before: &[Item],
        item: &Item,
        after: &[Item],
    ) -> Result<(), Unreadable> {
        let next = after.first();
        let begins_group = before.last().is_some_and(|it| it.kind == Kind::Open)
            && next.is_some_and(|it| it.kind != Kind::Close);
        let back = if begins_group { Gap::Sentence } else { item.gap };
        let takes_count = |next: &&Item| next.kind.is_move() || next.kind == Kind::Open;
        let on = next.filter(takes_count).map_or(Gap::Sentence, |next| next.gap);
        match self.uncounted {
            Some(start) if back < on || back == on && on < Gap::Sentence && !self.counts_first => {
                self.counts_first = false;
                self.complete(start, Some(times))
            }
            _ if on < Gap::Sentence => {
                (self.ahead, self.counts_first) = (Some(times), true);
                Ok(())
            }
            _ => Err(Unreadable::StrayNumber(quoted(item.text))),
        }
    }

    /// Ends the move or group that begins at `start`, and repeats it if it has a count.
    fn complete(&mut self, start: usize, times: Option<i64>) -> Result<(), Unreadable> {
        self.uncounted = times.is_none().then_some(start);
        let Some(times) = times else { return Ok(()) };
        let once = self.moves.split_off(start);
        let times = usize::try_from(times).unwrap_or(usize::MAX);
        if once.len().saturating_mul(times).saturating_add(start) > MOST_MOVES {
            return Err(Unreadable::TooLong);
        }
        self.moves.extend(once.repeat(times));
        Ok(())
    }
}
