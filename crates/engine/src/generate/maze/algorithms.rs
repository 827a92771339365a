//! The classic maze algorithms: first those that walk, then those that merge, then those that go
//! row by row.

use super::cells::{Cells, State, roll_for_a_side, side_for_roll};
use crate::buffer::Buffer;
use crate::generate::union_find::UnionFind;
use crate::grid::{Steps, set_bits};
use crate::rng::Rng;

/// Depth-first search: long winding corridors and few dead ends.
pub(super) fn backtracker(cells: &mut Cells, rng: &mut Rng) {
    // Each step waits on the last, so its roll and every cell's choices are made ready beforehand.
    let mut fresh_sides = cells.sides_in(State::Fresh);
    let mut cell = cells.seed(rng);
    let mut trail = Buffer::filled(0, cells.count());
    let rolls: Buffer<u32> = (1..cells.count()).map(|_| roll_for_a_side(rng)).collect();
    let (fresh_sides, trail) = (&mut fresh_sides[..], &mut trail[..]);
    let links = &mut cells.links[..fresh_sides.len()];
    let stride = cells.stride;
    let mut depth = 0;
    let steps = Steps::new([-(stride as i16), 1, stride as i16, -1]);
    for &roll in &rolls {
        let mut choices = fresh_sides[cell];
        let around = &mut fresh_sides[cell - stride..=cell + stride];
        around[0] &= !0b0100;
        around[stride + 1] &= !0b1000;
        around[2 * stride] &= !0b0001;
        around[stride - 1] &= !0b0010;
        while choices == 0 {
            depth -= 1;
            cell = trail[depth] as usize;
            choices = fresh_sides[cell];
        }
        let side = side_for_roll(choices.into(), roll);
        let next = steps.after(cell, side);
        links[cell.min(next)] |= Cells::SOUTH >> (side % 2);
        trail[depth] = cell as u32;
        (cell, depth) = (next, depth + 1);
    }
}

/// Hunt-and-kill: walks until it is stuck, then starts again at the first cell not yet reached.
pub(super) fn hunt_and_kill(cells: &mut Cells, rng: &mut Rng) {
    // All that precedes a cell is carved by its turn, so one pass does for every hunt.
    for mut cell in cells.all() {
        if cells.states[cell] != State::Fresh {
            continue;
        }
        match cells.pick(cell, State::Carved, rng) {
            Some(old) => cells.carve(old, cell),
            None => cells.states[cell] = State::Carved,
        }
        while let Some(next) = cells.pick(cell, State::Fresh, rng) {
            cells.carve(cell, next);
            cell = next;
        }
    }
}

/// Growing tree: extends the newest cell three times out of four, and otherwise any living one.
pub(super) fn growing_tree(cells: &mut Cells, rng: &mut Rng) {
    let mut living = Buffer::new();
    living.push(cells.seed(rng) as u32);
    let mut fresh = cells.count() - 1;
    while fresh > 0 {
        let (newest, any) = (living.len() - 1, rng.below(living.len()));
        let chosen = std::hint::select_unpredictable(rng.chance(3, 4), newest, any);
        let cell = living[chosen] as usize;
        if let Some(next) = cells.pick(cell, State::Fresh, rng) {
            cells.carve(cell, next);
            living.push(next as u32);
            fresh -= 1;
        } else {
            living.swap_remove(chosen);
        }
    }
}

/// The Aldous-Broder algorithm: one random walk, which links each cell on first entering it. Every
/// maze is equally likely.
pub(super) fn aldous_broder(cells: &mut Cells, rng: &mut Rng) {
    let mut cell = cells.seed(rng);
    let mut fresh = cells.count() - 1;
    while fresh > 0 {
        let bits = rng.bits();
        for step in 0..32 {
            let next = cells.wander(cell, bits >> (2 * step));
            if cells.states[next] == State::Fresh {
                cells.carve(cell, next);
                fresh -= 1;
            }
            cell = next;
        }
    }
}

/// Wilson's algorithm: loop-erased random walks. Every maze is equally likely.
pub(super) fn wilson(cells: &mut Cells, rng: &mut Rng) {
    cells.seed(rng);
    // Only the last exit from each cell is kept, which is what erases a walk's loops.
    let mut exits = Buffer::filled(0_u8, cells.states.len());
    for first in cells.all() {
        let mut cell = first;
        while cells.states[cell] == State::Fresh {
            let direction = rng.bits() & 3;
            exits[cell] = direction as u8;
            cell = cells.wander(cell, direction);
        }
        cell = first;
        while cells.states[cell] == State::Fresh {
            let next = cells.wander(cell, exits[cell].into());
            cells.carve(next, cell);
            cell = next;
        }
    }
}

/// Prim's algorithm: grows outwards from one cell, a random cell of the frontier at a time.
pub(super) fn prim(cells: &mut Cells, rng: &mut Rng) {
    let (mut frontier, mut waiting) = (Buffer::filled(0_u32, cells.count()), 0);
    let mut cell = cells.seed(rng);
    loop {
        for side in cells.sides(cell) {
            let fresh = cells.states[side] == State::Fresh;
            frontier[waiting] = side as u32;
            waiting += usize::from(fresh);
            cells.states[side] = if fresh { State::Frontier } else { cells.states[side] };
        }
        if waiting == 0 {
            return;
        }
        let chosen = rng.below(waiting);
        waiting -= 1;
        cell = frontier[chosen] as usize;
        frontier[chosen] = frontier[waiting];
        if let Some(old) = cells.pick(cell, State::Carved, rng) {
            cells.carve(old, cell);
        }
    }
}

/// Kruskal's algorithm: opens walls in random order wherever they separate two regions.
pub(super) fn kruskal(cells: &mut Cells, rng: &mut Rng) {
    let mut walls = Buffer::new();
    walls.reserve(2 * cells.count());
    for row in 0..cells.rows {
        let (first, down) = (cells.cell(0, row) as u32, cells.stride as u32);
        let all = first..first + cells.columns as u32;
        walls.extend(all.clone().skip(1).map(|cell| [cell - 1, cell]));
        if row > 0 {
            walls.extend(all.map(|cell| [cell - down, cell]));
        }
    }
    rng.shuffle(&mut walls);
    let mut regions = UnionFind::new(cells.states.len());
    for &[a, b] in &walls {
        cells.link_if(regions.join(a as usize, b as usize), a as usize, b as usize);
    }
}

/// Binary tree: every cell opens upwards or to the left.
pub(super) fn binary_tree(cells: &mut Cells, rng: &mut Rng) {
    for row in 0..cells.rows {
        for column in usize::from(row == 0)..cells.columns {
            let cell = cells.cell(column, row);
            let upwards = (column == 0) | ((row > 0) & rng.chance(1, 2));
            cells.link(cell - std::hint::select_unpredictable(upwards, cells.stride, 1), cell);
        }
    }
}

/// Sidewinder: cuts each row into runs, and opens each run upwards once.
///
/// Every row starts as one corridor, and each set bit of a draw ends a run. A draw goes on from one
/// row into the next: the margin between them is a run of its own, which is never drawn.
pub(super) fn sidewinder(cells: &mut Cells, rng: &mut Rng) {
    let stride = cells.stride;
    let first = cells.cell(0, 1);
    let past = cells.cell(0, cells.rows);
    let links = &mut cells.links[..];
    links.fill(Cells::EAST);
    links[first - 2] = 0;
    let mut run = first;
    let mut margin = first + stride - 1;
    for base in (first..past).step_by(64) {
        let mut ends = rng.bits();
        while margin < base + 64 {
            ends |= 0b11 << 62 >> (base + 63 - margin);
            margin += stride;
        }
        ends |= u64::from(margin == base + 64) << 63;
        ends &= u64::MAX >> (base + 64).saturating_sub(past);
        // However 64 cells are cut, the product of the lengths is under 2^35.
        let mut draw = rng.split_draw();
        for end in set_bits(ends).map(|bit| base + bit) {
            links[end] = 0;
            links[run + draw.below(end - run + 1) - stride] |= Cells::SOUTH;
            run = end + 1;
        }
    }
}

/// Eller's algorithm: a row at a time, remembering only which of its cells are connected.
pub(super) fn eller(cells: &mut Cells, rng: &mut Rng) {
    // Connected columns form a ring, in order. Rings cannot cross, so two neighbours are connected
    // exactly when one follows the other.
    let mut after: Buffer<usize> = (0..cells.columns).collect();
    let mut before = after.clone();
    for row in 0..cells.rows {
        let last_row = row + 1 == cells.rows;
        for column in 0..cells.columns {
            let cell = cells.cell(column, row);
            let right = column + 1;
            let coins = rng.bits();
            if (right < cells.columns) & (after[column] != right) & (last_row | (coins & 1 == 0)) {
                let next = after[column];
                let previous = before[right];
                (after[previous], before[next]) = (next, previous);
                (after[column], before[right]) = (right, column);
                cells.link(cell, cell + 1);
            }
            // The last member of a ring must go down, or its region would be cut off.
            if (after[column] != column) & (last_row | (coins & 2 == 0)) {
                let (next, previous) = (after[column], before[column]);
                (after[previous], before[next]) = (next, previous);
                (after[column], before[column]) = (column, column);
            } else {
                cells.link_if(!last_row, cell, cell + cells.stride);
            }
        }
    }
}
