//! A fast path for the fewest steps, on a grid that one bitboard holds, without ice or chasers.
//!
//! A move is then one square, and the patrols are where they are whatever the player does. So the
//! states that are first reached in the same turn and with the same *inventory* (keys held, small keys
//! taken and locks opened) differ only in their squares, and move on together as one board.

use std::iter::successors;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::graph::StateLimit;
use super::shortest::StepCount;
use crate::buffer::{Buffer, buffered};
use crate::grid::Direction::{Down, Left, Right, Up};
use crate::grid::{Bitboard, Direction, Kernel, Pos};
use crate::level::mechanics::{Phase, Pocket, arrows};
use crate::level::{Level, Mechanic, Player, Tile, TileKind, TileSet};

/// Past this, the boards hold so few states each that the graph takes less memory.
const MOST_BOARDS: usize = 1 << 18;

type Carried = (u16, Pocket);

fn carried(player: Player) -> Carried {
    (player.held, player.pocket)
}

/// What is known of the squares to a player who carries certain things.
#[derive(Clone, Copy)]
struct Inventory {
    carried: Carried,
    /// Those that can be entered with no effect, and those that win.
    free: Bitboard,
    exits: Bitboard,
    /// The pieces that may stand in the way or change the inventory, until they are tried; and then those
    /// that do change it, which are also a linked list of [`Pickup`]s.
    pieces: Bitboard,
    last_pickup: Option<u32>,
    /// The squares reached in the turn that is being worked out.
    arrivals: Bitboard,
    is_busy: bool,
}

#[derive(Clone, Copy)]
struct Pickup {
    pos: Pos,
    /// The number of the inventory that it leads to.
    leads_to: u32,
    earlier: Option<u32>,
}

buffered!(Inventory, Pickup);

/// What a search keeps of the turns that are over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    Count,
    Layers,
}

/// A breadth-first search that has come to its first win, or to its end.
pub struct Floods<'a> {
    pub count: StepCount,
    level: &'a Level,
    /// For each direction, the squares from which no arrow forbids a move that way.
    can_go: [Bitboard; Direction::ALL.len()],
    pieces: Bitboard,
    doors: Bitboard,
    /// Where the patrols stand after each turn, until that repeats.
    patrols: Buffer<Bitboard>,
    cycle: usize,
    inventories: Buffer<Inventory>,
    pickups: Buffer<Pickup>,
    /// For each phase and then each inventory, the squares reached so far.
    seen: Vec<Buffer<Bitboard>>,
    numbers: FxHashMap<Carried, usize>,
    /// The inventories that have arrivals.
    busy: Buffer<usize>,
    /// A *layer* is the squares first reached in one turn with one inventory, and the number of that.
    layers: Buffer<Bitboard>,
    owners: Buffer<usize>,
    /// Where the layers of each turn begin, and those of the last end.
    turns: Buffer<usize>,
    boards: usize,
}

impl<'a> Floods<'a> {
    /// Searches from a player who has not won. `None` if the level does not suit floods.
    pub fn spread(
        level: &'a Level,
        from: Player,
        most_states: usize,
        keep: Keep,
    ) -> Option<Result<Self, StateLimit>> {
        let has = |mechanic| level.mechanics().has(mechanic);
        let suits = Bitboard::holds(level.size()) && !has(Mechanic::Ice) && !has(Mechanic::Chasers);
        if !suits || !StateLimit::counts_states_once(level) {
            return None;
        }
        let kernel = Kernel::best();
        let mut floods = Self::new(level, from, kernel);
        let ended = kernel.enabled(
            #[inline(always)]
            || floods.run(from.phase, most_states, keep),
        );
        Some(ended?.map(|()| floods))
    }

    fn new(level: &'a Level, from: Player, kernel: Kernel) -> Self {
        let select = |tiles| level.squares_with(tiles, kernel);
        let mut can_go = [!Bitboard::EMPTY; Direction::ALL.len()];
        if level.mechanics().has(Mechanic::Arrows) {
            for arrow in Tile::ALL.into_iter().filter(|tile| tile.kind() == TileKind::Arrow) {
                let squares = select(TileSet::NONE.with(arrow));
                for (can_go, direction) in can_go.iter_mut().zip(Direction::ALL) {
                    if !arrows::can_leave(arrow, direction) {
                        *can_go = *can_go & !squares;
                    }
                    if !arrows::can_enter(arrow, direction) {
                        *can_go = *can_go & !squares.beside(direction);
                    }
                }
            }
        }
        let pieces = select(TileSet::INVENTORY);
        let mut floods = Self {
            count: StepCount { steps: None, nearer: 0, met: 1 },
            level,
            can_go,
            pieces,
            doors: select(TileSet::NONE.with(Tile::Door)),
            patrols: Buffer::new(),
            cycle: level.pieces().map_or(1, |pieces| pieces.patrols.cycle as usize),
            inventories: Buffer::new(),
            pickups: Buffer::new(),
            seen: Vec::new(),
            numbers: FxHashMap::with_capacity_and_hasher(32, Default::default()),
            busy: Buffer::new(),
            layers: Buffer::new(),
            owners: Buffer::new(),
            turns: Buffer::filled(0, 1),
            boards: 0,
        };
        let floor = Bitboard::full(level.size()) & !(select(TileSet::OBSTACLES) | pieces);
        let first = floods.inventory(carried(from), floor | Bitboard::only(from.pos));
        floods.arrive(first, Bitboard::only(from.pos));
        floods
    }

    /// `None` if it gives up for the number of boards.
    #[inline(always)]
    fn run(
        &mut self,
        mut phase: Phase,
        most_states: usize,
        keep: Keep,
    ) -> Option<Result<(), StateLimit>> {
        self.place_patrols(&mut phase);
        let mut wins = false;
        for turn in 0.. {
            if keep == Keep::Count {
                self.layers.clear();
                self.owners.clear();
            }
            let layers = self.settle(turn);
            if self.count.met - 1 > most_states {
                return Some(Err(StateLimit));
            } else if self.boards > MOST_BOARDS {
                return None;
            } else if wins {
                self.count.steps = Some(turn as u64);
                break;
            }
            self.count.nearer = self.count.met - 1;
            if layers.is_empty() {
                break;
            }
            self.place_patrols(&mut phase);
            let [now, next] = [self.clear_of_patrols(turn), self.clear_of_patrols(turn + 1)];
            for layer in layers {
                wins |= self.go_on(layer, now, next);
            }
        }
        Some(Ok(()))
    }

    /// Adds the board of the patrols in `phase`, and moves that on.
    #[inline(always)]
    fn place_patrols(&mut self, phase: &mut Phase) {
        if self.patrols.len() < self.cycle {
            let mut squares = Bitboard::EMPTY;
            if let Some(pieces) = self.level.pieces() {
                pieces.patrols.all(*phase).for_each(|(pos, _)| squares.insert(pos));
                *phase = pieces.patrols.after(*phase);
            }
            self.patrols.push(squares);
        }
    }

    #[inline(always)]
    fn clear_of_patrols(&self, turn: usize) -> Bitboard {
        !self.patrols[within_cycle(turn, self.cycle)]
    }

    /// Makes a layer of each inventory's arrivals, as far as they are new, and returns those layers.
    #[inline(always)]
    fn settle(&mut self, turn: usize) -> Range<usize> {
        let (first, phase) = (self.layers.len(), within_cycle(turn, self.cycle));
        if phase == self.seen.len() {
            self.seen.push(Buffer::new());
        }
        let seen = &mut self.seen[phase];
        self.boards += self.inventories.len() - seen.len();
        seen.resize(self.inventories.len(), Bitboard::EMPTY);
        for &number in &self.busy {
            let inventory = &mut self.inventories[number];
            let new = inventory.arrivals & !seen[number];
            (inventory.arrivals, inventory.is_busy) = (Bitboard::EMPTY, false);
            if new != Bitboard::EMPTY {
                seen[number] = seen[number] | new;
                self.layers.push(new);
                self.owners.push(number);
                self.count.met += new.count() as usize;
            }
        }
        self.busy.clear();
        self.boards += self.layers.len() - first;
        self.turns.push(self.layers.len());
        first..self.layers.len()
    }

    /// Makes every move from one layer, and returns whether one wins. The player must keep to the
    /// squares that are clear of patrols `now`, and unless they win, `next`.
    #[inline(always)]
    fn go_on(&mut self, layer: usize, now: Bitboard, next: Bitboard) -> bool {
        let (squares, number) = (self.layers[layer], self.owners[layer]);
        let [down, left, right, up] = self.can_go;
        let moved = (squares & down).beside(Up)
            | (squares & left).beside(Right)
            | (squares & right).beside(Left)
            | (squares & up).beside(Down);
        let entered = now & if self.level.has_movers() { moved | squares } else { moved };
        let pieces = entered & self.inventories[number].pieces;
        if pieces != Bitboard::EMPTY {
            for pos in pieces.squares() {
                if let Some(leads_to) = self.enter_piece(number, pos) {
                    self.arrive(leads_to, next & Bitboard::only(pos));
                }
            }
        }
        let Inventory { free, exits, .. } = self.inventories[number];
        self.arrive(number, entered & next & free);
        entered & exits != Bitboard::EMPTY
    }

    #[inline(always)]
    fn arrive(&mut self, number: usize, squares: Bitboard) {
        let inventory = &mut self.inventories[number];
        inventory.arrivals = inventory.arrivals | squares;
        if !std::mem::replace(&mut inventory.is_busy, true) {
            self.busy.push(number);
        }
    }

    #[inline(always)]
    fn pickups(&self, number: usize) -> impl Iterator<Item = Pickup> {
        let pickup = |at: Option<u32>| Some(self.pickups[at? as usize]);
        successors(pickup(self.inventories[number].last_pickup), move |last| pickup(last.earlier))
    }

    /// The inventory that the piece at `pos` leads to, if it changes this one. The first time, that is
    /// for the rules to say.
    #[inline(always)]
    fn enter_piece(&mut self, number: usize, pos: Pos) -> Option<usize> {
        if let Some(known) = self.pickups(number).find(|pickup| pickup.pos == pos) {
            return Some(known.leads_to as usize);
        }
        let (inventory, piece) = (&mut self.inventories[number], Bitboard::only(pos));
        let (held, pocket) = inventory.carried;
        match self.level.entering(Player { held, pocket, ..Player::default() }, pos) {
            Err(_) => {}
            Ok(next) if self.level.is_won(next) => inventory.exits = inventory.exits | piece,
            Ok(next) if carried(next) == (held, pocket) => inventory.free = inventory.free | piece,
            Ok(next) => {
                // Nothing that is open shuts again, but a door may come to be an exit.
                let free = inventory.free & !self.doors | piece;
                let earlier = inventory.last_pickup.replace(self.pickups.len() as u32);
                let leads_to = self.inventory(carried(next), free);
                self.pickups.push(Pickup { pos, leads_to: leads_to as u32, earlier });
                return Some(leads_to);
            }
        }
        inventory.pieces = inventory.pieces & !piece;
        None
    }

    /// The number of an inventory. If it is new, these squares are known to be `free`.
    #[inline(always)]
    fn inventory(&mut self, carried: Carried, free: Bitboard) -> usize {
        let number = *self.numbers.entry(carried).or_insert(self.inventories.len());
        if number == self.inventories.len() {
            self.boards += size_of::<Inventory>() / size_of::<Bitboard>();
            self.inventories.push(Inventory {
                carried,
                free,
                exits: Bitboard::EMPTY,
                pieces: self.pieces & !free,
                last_pickup: None,
                arrivals: Bitboard::EMPTY,
                is_busy: false,
            });
        }
        number
    }

    /// How many squares the player can stand on in fewer steps than it takes to win. This needs the
    /// layers, as does what follows.
    pub fn ground(&self) -> u64 {
        let nearer = &self.layers[..self.turns[self.turns.len() - 2]];
        nearer.iter().fold(Bitboard::EMPTY, |ground, &layer| ground | layer).count().into()
    }

    /// Goes back from the win, and keeps of each layer the squares that lead to it.
    pub fn into_routes(mut self) -> OnRoute {
        let mut on_route = FxHashMap::default();
        let steps = self.turns.len() - 2;
        for turn in (0..steps).rev() {
            let layers = self.turns[turn]..self.turns[turn + 1];
            let clear = self.clear_of_patrols(turn);
            // The arrivals are now those of the next turn that were kept.
            for layer in layers.clone() {
                let Inventory { arrivals, exits, .. } = self.inventories[self.owners[layer]];
                let mut goals = arrivals | exits;
                for Pickup { pos, leads_to, .. } in self.pickups(self.owners[layer]) {
                    if self.inventories[leads_to as usize].arrivals.contains(pos) {
                        goals.insert(pos);
                    }
                }
                self.layers[layer] = self.layers[layer] & self.leading_to(goals & clear);
            }
            for &number in &self.owners[layers.end..self.turns[turn + 2]] {
                self.inventories[number].arrivals = Bitboard::EMPTY;
            }
            for layer in layers.filter(|&layer| self.layers[layer] != Bitboard::EMPTY) {
                let inventory = &mut self.inventories[self.owners[layer]];
                inventory.arrivals = self.layers[layer];
                let key = (inventory.carried, (steps - turn) as u32);
                on_route.insert(key, inventory.arrivals);
            }
        }
        OnRoute(on_route)
    }

    /// The squares from which one move enters one of `goals`.
    fn leading_to(&self, goals: Bitboard) -> Bitboard {
        let [down, left, right, up] = self.can_go;
        let moving = goals.beside(Down) & down
            | goals.beside(Left) & left
            | goals.beside(Right) & right
            | goals.beside(Up) & up;
        if self.level.has_movers() { moving | goals } else { moving }
    }
}

/// Most searches end within one cycle, or have a cycle of one, and so need no division.
#[inline(always)]
fn within_cycle(turn: usize, cycle: usize) -> usize {
    match cycle {
        1 => 0,
        _ if turn < cycle => turn,
        _ => turn % cycle,
    }
}

/// The states of the shortest routes: their squares, by inventory and steps to go.
pub struct OnRoute(FxHashMap<(Carried, u32), Bitboard>);

impl OnRoute {
    /// Whether `player`, in the phase that suits so many steps `to_go`, is on a route with that many.
    pub fn has(&self, player: Player, to_go: u32) -> bool {
        self.0.get(&(carried(player), to_go)).is_some_and(|squares| squares.contains(player.pos))
    }
}
