//! A naive walker who sees no further than one move, and its chance to win in the fewest steps.
//!
//! The chance is an exact sum over the shortest routes, which are followed a step at a time, all at
//! once. Only `+`, `*` and `/` go into it, in an order that no orientation of the level changes.

use arrayvec::ArrayVec;

use crate::buffer::{Buffer, buffered};
use crate::grid::{Pos, set_bits};
use crate::level::{Level, Move, PlainLevel, Player};
use crate::solve::{Guide, Node, Objective, ShortestRoutes, StateGraph};

/// How much likelier a move is if it ends nearer to a goal, and if it repeats the last one.
const NEARER: u32 = 3;
const REPEATED: u32 = 7;

/// Open ground has more best routes than any integer type holds. This stands for so many or more.
const MOST_ROUTES: u64 = 10_u64.pow(18);

/// What comes of following every shortest route of a solvable level.
#[derive(Debug, Clone, Copy)]
pub struct Walk {
    /// How many there are.
    pub routes: u64,
    /// -log2 of the chance that the walker takes one of them, in hundredths of a bit.
    pub surprise: u64,
}

impl Walk {
    /// Of a canonical level. Its floods lead the way, so no other state is ever looked at.
    pub fn of_plain(level: PlainLevel) -> Self {
        let guide = Guide::new(level.get().clone(), Objective::Shortest);
        walk(&level, PlainStates::name(level.player()), PlainStates { guide })
    }

    pub fn of_graph(graph: &StateGraph, routes: &ShortestRoutes) -> Self {
        walk(graph.level(), routes.start().index() as Name, GraphStates { graph, routes })
    }
}

/// A number that tells a state from every other of its level.
type Name = u64;

/// A move that the player can make and survives.
#[derive(Clone, Copy)]
struct Exit {
    action: Move,
    to: Name,
    pos: Pos,
    is_shortest: bool,
}

type Exits = ArrayVec<Exit, { Move::ALL.len() }>;

/// A level's states, and the shortest routes through them.
trait States {
    /// The state called `name`, and the moves from it. There are none once the level is won.
    fn at(&mut self, name: Name) -> (Player, Exits);
}

struct PlainStates {
    guide: Guide,
}

impl PlainStates {
    fn name(Player { pos, held, .. }: Player) -> Name {
        Name::from(held) << 32 | Name::from(pos.y) << 16 | Name::from(pos.x)
    }
}

impl States for PlainStates {
    fn at(&mut self, name: Name) -> (Player, Exits) {
        let pos = Pos::new(name as u16, (name >> 16) as u16);
        let player = Player { pos, held: (name >> 32) as u16, ..Player::default() };
        let best = self.guide.best_moves(player);
        let level = self.guide.level();
        let exit = |&action: &Move| {
            let next = level.step(player, action).ok()?;
            Some(Exit {
                action,
                to: Self::name(next),
                pos: next.pos,
                is_shortest: best[action as usize],
            })
        };
        (player, level.moves().iter().filter_map(exit).collect())
    }
}

struct GraphStates<'a> {
    graph: &'a StateGraph<'a>,
    routes: &'a ShortestRoutes,
}

impl States for GraphStates<'_> {
    fn at(&mut self, name: Name) -> (Player, Exits) {
        let (graph, node) = (self.graph, Node::at(name as usize));
        let exits = graph.edges(node).map(|edge| Exit {
            action: edge.action,
            to: edge.to.index() as Name,
            pos: graph.end(edge),
            is_shortest: self.routes.has(edge),
        });
        (graph.player(node), exits.collect())
    }
}

/// The shortest routes so far that end in one and the same move.
#[derive(Clone, Copy)]
struct Arrival {
    at: Name,
    from: Name,
    action: Option<Move>,
    routes: u64,
    chance: Chance,
}

buffered!(Arrival);

fn walk(level: &Level, start: Name, mut states: impl States) -> Walk {
    let first = Arrival { at: start, from: start, action: None, routes: 1, chance: Chance::ONE };
    let mut arrivals = Buffer::filled(first, 1);
    let mut onward = Buffer::new();
    loop {
        for together in arrivals.chunk_by(|a, b| a.at == b.at) {
            let (player, exits) = states.at(together[0].at);
            go_on(level, player, &exits, together, &mut onward);
        }
        if onward.is_empty() {
            let chance = arrivals.iter().fold(Chance::ZERO, |sum, last| sum.plus(last.chance));
            return Walk { routes: routes(&arrivals), surprise: chance.hundredths_of_a_bit() };
        }
        onward.sort_unstable_by_key(|arrival| (arrival.at, arrival.from));
        std::mem::swap(&mut arrivals, &mut onward);
        onward.clear();
    }
}

/// Takes the routes that have come `together` in one state along each of its shortest exits.
fn go_on(
    level: &Level,
    player: Player,
    exits: &Exits,
    together: &[Arrival],
    onward: &mut Vec<Arrival>,
) {
    let here = together[0].at;
    let distance = distance_to_goal(level, player, player.pos);
    let is_nearer = |exit: &Exit| distance_to_goal(level, player, exit.pos) < distance;
    let pulls: ArrayVec<_, { Move::ALL.len() }> =
        exits.iter().map(|exit| if is_nearer(exit) { NEARER } else { 1 }).collect();
    let weight = |arrival: &Arrival, place: usize| match exits[place] {
        Exit { to, .. } if to == here || to == arrival.from => 0,
        Exit { action, .. } if Some(action) == arrival.action => pulls[place] * REPEATED,
        _ => pulls[place],
    };
    for (place, exit) in exits.iter().enumerate().filter(|(_, exit)| exit.is_shortest) {
        let chance = together.iter().fold(Chance::ZERO, |sum, arrival| {
            let total: u32 = (0..exits.len()).map(|other| weight(arrival, other)).sum();
            sum.plus(arrival.chance.times(f64::from(weight(arrival, place)) / f64::from(total)))
        });
        let action = Some(exit.action);
        onward.push(Arrival { at: exit.to, from: here, action, routes: routes(together), chance });
    }
}

fn routes(arrivals: &[Arrival]) -> u64 {
    arrivals.iter().fold(0, |sum, arrival| (sum + arrival.routes).min(MOST_ROUTES))
}

/// From `pos` to the nearest key that `player` lacks, or to the nearest door once those are open.
fn distance_to_goal(level: &Level, player: Player, pos: Pos) -> Option<u32> {
    if level.is_door_open(player) {
        return level.doors().iter().map(|door| door.manhattan(pos)).min();
    }
    let missing = set_bits(!player.held).map_while(|key| level.keys().get(key));
    missing.map(|key| key.manhattan(pos)).min()
}

/// `fraction / 2^halvings`, since the chance of a long route is far too small for a float.
#[derive(Clone, Copy)]
struct Chance {
    fraction: f64,
    halvings: i32,
}

impl Chance {
    const ZERO: Self = Self { fraction: 0.0, halvings: i32::MAX };
    const ONE: Self = Self { fraction: 1.0, halvings: 0 };
    const RESCALE: i32 = 64;

    fn times(self, factor: f64) -> Self {
        let scale = (1_u128 << Self::RESCALE) as f64;
        let fraction = self.fraction * factor;
        if fraction * scale < 1.0 {
            Self { fraction: fraction * scale, halvings: self.halvings + Self::RESCALE }
        } else {
            Self { fraction, ..self }
        }
    }

    fn plus(self, other: Self) -> Self {
        let [larger, smaller] =
            if self.halvings <= other.halvings { [self, other] } else { [other, self] };
        let added = match larger.halvings - smaller.halvings {
            0 => smaller.fraction,
            _ if smaller.fraction == 0.0 => 0.0,
            shift => libm::scalbn(smaller.fraction, shift),
        };
        Self { fraction: larger.fraction + added, ..larger }
    }

    fn hundredths_of_a_bit(self) -> u64 {
        (100.0 * (f64::from(self.halvings) - libm::log2(self.fraction)) + 0.5) as u64
    }
}
