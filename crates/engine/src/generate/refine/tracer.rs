//! One shortest path for each leg of a route. Which one it is decides the levels.

use crate::buffer::Buffer;
use crate::generate::board::Board;
use crate::generate::canvas::Square;
use crate::generate::flood::StepMap;
use crate::grid::{Pos, Wideboard};
use crate::level::{Barriers, Colours, Level, TileSet};

/// Traces the legs of one route, in order.
pub(super) struct Tracer<'a> {
    level: &'a Level,
    board: &'a Board<'a>,
    /// On a grid that it holds: what the last leg could cross, and the gates that were shut then.
    open: Wideboard,
    gates: Buffer<Pos>,
}

impl<'a> Tracer<'a> {
    pub fn new(level: &'a Level, board: &'a Board<'a>) -> Self {
        let blocked = Barriers::new(level.closed_door(), Colours::NONE, true).tiles();
        let is_held = Wideboard::holds(level.size());
        let open = if is_held { board.squares_without(blocked) } else { Wideboard::EMPTY };
        Self { level, board, open, gates: level.find(TileSet::GATES).collect() }
    }

    /// Appends the squares that the path enters, from the last back. At each it turns to the first side
    /// that is nearer to `from`, clockwise from the top.
    pub fn trace_back(&mut self, from: Square, to: Square, blocked: TileSet, path: &mut Vec<Pos>) {
        let (board, canvas) = (self.board, self.board.canvas);
        if !Wideboard::holds(canvas.size) {
            let (flood, mut square) = (StepMap::between(board, from, to, blocked), to);
            while let Some(nearer) = flood.nearer(square).next() {
                path.push(canvas.pos(std::mem::replace(&mut square, nearer)));
            }
            return;
        }
        for gate in self.gates.extract_if(.., |&mut gate| !blocked.has(self.level.tile(gate))) {
            self.open.insert(gate);
        }
        let mut pos = canvas.pos(to);
        let layers = board.layers(&self.open, from, &[pos]);
        let steps = layers.steps_to_last(canvas.pos(from), pos).unwrap_or(0);
        // Neighbours differ by one step, so the second bit of their steps tells the nearer from the further.
        let mut by_second_bit = [[0; Wideboard::SIDE + 2]; 2];
        for y in 0..usize::from(canvas.size.height()).min(Wideboard::SIDE) {
            let walked = layers.reached.0[y] & self.open.0[y];
            by_second_bit[0][y + 1] = walked & !layers.second_bit.0[y];
            by_second_bit[1][y + 1] = walked & layers.second_bit.0[y];
        }
        path.extend((0..steps as usize).rev().map(|steps| {
            let (x, y) =
                (usize::from(pos.x) % Wideboard::SIDE, usize::from(pos.y) % Wideboard::SIDE);
            let nearer = &by_second_bit[steps >> 1 & 1];
            let sides =
                (nearer[y] >> x & 1) | (nearer[y + 1] >> x & 2) | (nearer[y + 2] >> x & 1) << 2;
            let (dx, dy) =
                [(0, -1), (1, 0), (0, 1), (-1, 0)][(sides | 8).trailing_zeros() as usize];
            let next = Pos::new(pos.x.wrapping_add_signed(dx), pos.y.wrapping_add_signed(dy));
            std::mem::replace(&mut pos, next)
        }));
    }
}
