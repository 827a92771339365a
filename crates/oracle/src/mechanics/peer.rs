//! The benchmarks' peer for levels with mechanics: an 8-byte state, and successors that allocate nothing.
//!
//! It knows plain keys, ice, locks, patrols and one chaser of double speed.

use pathfinding::prelude::bfs;

use super::rules::{Model, Square};

/// The patrols' squares are listed for at most so many turns, which is longer than any route here.
const MOST_TURNS: usize = 1_000;

/// Squares are numbered in reading order, on a grid with a border of wall.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    player: u16,
    /// 0 if there is none.
    chaser: u16,
    turn: u16,
    /// A bit for each key and small key that is taken, and for each lock that is open.
    gone: u16,
}

pub struct Peer {
    width: u16,
    tiles: Vec<u8>,
    bits: Vec<u16>,
    keys: u16,
    small_keys: u16,
    locks: u16,
    /// Their squares at each turn, until that repeats.
    patrols: Vec<Vec<u16>>,
    moves: Vec<i16>,
    start: State,
}

impl Peer {
    pub fn new(model: &Model) -> Self {
        let (width, height) = model.tiles.keys().last().map(|&(x, y)| (x + 3, y + 3)).unwrap();
        let number = |(x, y): Square| ((y + 1) * width + x + 1) as u16;
        let tile = |at| model.tile((at % width - 1, at / width - 1)) as u8;
        let tiles = Vec::from_iter((0..width * height).map(tile));
        let mut bits = vec![0; tiles.len()];
        for (bit, square) in model.find("KfL").into_iter().enumerate() {
            bits[usize::from(number(square))] = 1 << bit;
        }
        let all = |symbol| model.find(symbol).iter().map(|&at| bits[usize::from(number(at))]).sum();
        let (start, mut now, mut patrols) = (model.start(), model.start(), Vec::new());
        while patrols.is_empty() || now.patrols != start.patrols && patrols.len() < MOST_TURNS {
            patrols.push(Vec::from_iter(now.patrols.iter().map(|patrol| number(patrol.square))));
            model.move_movers(&mut now);
        }
        let moves = [width as i16, -1, 1, -width as i16, 0][..model.moves().len()].to_vec();
        let chaser = start.chasers.first().map_or(0, |&square| number(square));
        let start = State { player: number(start.player), chaser, turn: 0, gone: 0 };
        let (keys, small_keys, locks) = (all("K"), all("f"), all("L"));
        Self { width: width as u16, tiles, bits, keys, small_keys, locks, patrols, moves, start }
    }

    pub fn steps(&self) -> Option<u64> {
        let onward = |&state: &State| self.moves.iter().filter_map(move |&by| self.turn(state, by));
        Some(bfs(&self.start, onward, |state| self.tile(state.player) == b'D')?.len() as u64 - 1)
    }

    fn tile(&self, square: u16) -> u8 {
        self.tiles[usize::from(square)]
    }

    fn turn(&self, mut state: State, by: i16) -> Option<State> {
        let (mut is_first, mut is_sliding) = (true, self.tile(state.player) == b'~');
        while by != 0 && (is_first || is_sliding) {
            let next = state.player.wrapping_add_signed(by);
            if !self.can_enter(state, next) {
                if is_first {
                    return None;
                }
                break;
            }
            (state.player, is_first) = (next, false);
            state.gone |= self.bits[usize::from(next)];
            match self.tile(next) {
                b'^' | b'E' => return None,
                b'D' => return Some(state),
                _ if self.is_caught(state) => return None,
                b'~' => is_sliding = true,
                b'.' => is_sliding = false,
                _ => {}
            }
        }
        state.turn =
            if usize::from(state.turn) + 1 < self.patrols.len() { state.turn + 1 } else { 0 };
        if state.chaser != 0 {
            state.chaser = self.chase(self.chase(state.chaser, state.player), state.player);
        }
        (!self.is_caught(state)).then_some(state)
    }

    fn can_enter(&self, State { gone, .. }: State, square: u16) -> bool {
        match self.tile(square) {
            b'#' => false,
            b'D' => gone & self.keys == self.keys,
            b'L' => {
                let opened = gone & self.locks | self.bits[usize::from(square)];
                opened.count_ones() <= (gone & self.small_keys).count_ones()
            }
            _ => true,
        }
    }

    fn is_caught(&self, state: State) -> bool {
        state.chaser == state.player
            || self.patrols[usize::from(state.turn)].contains(&state.player)
    }

    fn chase(&self, chaser: u16, player: u16) -> u16 {
        let across = (player % self.width).cmp(&(chaser % self.width)) as i16;
        let down = (player / self.width).cmp(&(chaser / self.width)) as i16 * self.width as i16;
        let steps = [across, down].into_iter().filter(|&by| by != 0);
        let mut squares = steps.map(|by| chaser.wrapping_add_signed(by));
        squares
            .find(|&to| !matches!(self.tile(to), b'#' | b'^' | b'E' | b'D' | b'L'))
            .unwrap_or(chaser)
    }
}
