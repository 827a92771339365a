//! The fast path: steps on a grid of up to 32x16, flooded by a vector kernel.

use arrayvec::ArrayVec;

use super::ground::{Ground, Reach};
use super::quest::KeySet;
use super::{Objective, Quest};
use crate::grid::{Board, Descent, Direction, Kernel, Pos, Slope, Way, set_bits};
use crate::level::{Colours, Cost, Level, Tile};

pub(super) struct BoardGround<'a> {
    kernel: Kernel,
    quest: &'a Quest<'a>,
    /// What a leg may pass over when every gate is open.
    open: Board,
    exposed: Option<Board>,
    descent: Descent,
}

impl<'a> BoardGround<'a> {
    #[inline]
    pub fn new(kernel: Kernel, quest: &'a Quest<'a>) -> Self {
        let last_obstacle = if quest.hazards_block { Tile::Enemy } else { Tile::Wall };
        let obstacles = select(kernel, quest.level, Tile::Wall, last_obstacle);
        let door = if quest.door_blocks { Board::only(quest.level.door()) } else { Board::EMPTY };
        let open = Board::full(quest.level.size()) & !(obstacles | door);
        Self { kernel, quest, open, exposed: None, descent: Descent::default() }
    }

    #[inline]
    fn open(&self, shut: Colours) -> Board {
        let gates = |gate| select(self.kernel, self.quest.level, gate, gate);
        shut.iter().fold(self.open, |open, colour| open & !gates(colour.gate()))
    }
}

fn select(kernel: Kernel, level: &Level, first: Tile, last: Tile) -> Board {
    kernel.select(level.size(), level.codes(), first as u8..=last as u8)
}

impl Ground for BoardGround<'_> {
    type Length = i16;

    fn reach(&mut self, shut: Colours) -> Reach {
        let (open, door) = (self.open(shut), self.quest.level.door());
        let reached = self.kernel.fill(&open, self.quest.from());
        let keys = self.quest.keys().iter();
        Reach {
            keys: keys.rfold(0, |set, &key| set << 1 | KeySet::from(reached.contains(key))),
            door: reached.contains(door),
            squares: (reached & open & !Board::only(door)).count().into(),
        }
    }

    #[inline]
    fn measure(
        &mut self,
        shut: Colours,
        keys: KeySet,
        door: bool,
        mut report: impl FnMut(usize, usize, i16),
    ) -> bool {
        let (stops, last) = (self.quest.stops(), self.quest.keys().len());
        // With every stop in reach, as on any level without gates, there is nothing to pick out.
        let mut numbers: [u8; Level::MAX_KEYS] =
            [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        let mut picked = ArrayVec::<Pos, { Level::MAX_KEYS + 2 }>::new();
        let targets = if door && keys == self.quest.all_keys() {
            stops
        } else {
            numbers.iter_mut().zip(set_bits(keys)).for_each(|(number, key)| *number = key as u8);
            picked.extend(
                set_bits(keys)
                    .chain([last])
                    .chain(door.then_some(last + 1))
                    .map(|stop| stops[stop]),
            );
            &picked[..]
        };
        let sources = &targets[..targets.len() - 1 - usize::from(door)];
        self.kernel.flood(
            &self.open(shut),
            sources,
            targets,
            #[inline(always)]
            |source, field| {
                let key = usize::from(numbers[source]);
                for other in numbers[..source].iter().copied().map(usize::from) {
                    let steps = field.steps(stops[other]) as i16;
                    report(other, key, steps);
                    report(key, other, steps);
                }
                report(last, key, field.steps(stops[last]) as i16);
                if door {
                    report(key, last, field.steps(stops[last + 1]) as i16);
                }
            },
        )
    }

    fn length(&mut self, shut: Colours, from: Pos, to: Pos, avoid: &[Pos]) -> Option<i16> {
        let open = avoid.iter().fold(self.open(shut), |open, &pos| open & !Board::only(pos));
        let mut length = None;
        self.kernel.flood(&open, &[from], &[to], |_, field| length = Some(field.steps(to) as i16));
        length
    }

    fn walk(
        &mut self,
        shut: Colours,
        [from, to]: [Pos; 2],
        steps: i16,
        moves: &mut Vec<Direction>,
    ) -> u64 {
        let (kernel, level) = (self.kernel, self.quest.level);
        let open = self.open(shut) | Board::only(to);
        let exposed = self
            .exposed
            .get_or_insert_with(|| select(kernel, level, Tile::Trap, Tile::Enemy).around());
        let way = Way { open: &open, tolled: exposed, from, to, steps: steps as usize };
        if level.costs().is_empty()
            && let Some(exposure) = kernel.walk(&way, moves)
        {
            let toll = |exposed| Objective::Shortest.toll(exposed, Cost::ONE);
            return exposure * toll(true) + (steps as u64 - exposure) * toll(false);
        }
        let mut toll = 0;
        kernel.flood(
            &open,
            &[to],
            &[from],
            #[inline(always)]
            |_, field| {
                let slope =
                    Contours::new(level, exposed, to, field.reached() & open, field.second_bit());
                let top = usize::from(from.y) * Board::WIDTH + usize::from(from.x);
                toll = self.descent.run(&slope, Board::WIDTH * Board::HEIGHT, top, moves);
            },
        );
        toll
    }
}

/// Which moves lead towards a flood's source.
struct Contours<'a> {
    level: &'a Level,
    exposed: &'a Board,
    /// For each direction, the squares from which it leads downhill.
    downhill: [Board; 4],
}

impl<'a> Contours<'a> {
    /// Neighbours differ by exactly one step, so the second bit of their steps tells which is the
    /// nearer: from an odd number it stays the same going down, and from an even number it flips.
    #[inline(always)]
    fn new(
        level: &'a Level,
        exposed: &'a Board,
        source: Pos,
        walked: Board,
        second: Board,
    ) -> Self {
        let first_row =
            if (source.x + source.y).is_multiple_of(2) { 0xaaaa_aaaa } else { 0x5555_5555 };
        let odd = Board::of_rows(|y| if y % 2 == 0 { first_row } else { !first_row });
        let mut downhill = [Board::EMPTY; 4];
        for (squares, way) in downhill.iter_mut().zip(Direction::ALL) {
            *squares = walked.beside(way) & (second ^ second.beside(way) ^ odd);
        }
        Self { level, exposed, downhill }
    }
}

#[inline(always)]
fn pos(square: usize) -> Pos {
    Pos::new((square % Board::WIDTH) as u16, (square / Board::WIDTH) as u16)
}

impl Slope for Contours<'_> {
    #[inline(always)]
    fn stride(&self) -> usize {
        Board::WIDTH
    }

    #[inline(always)]
    fn downhill(&self, square: usize) -> u8 {
        self.downhill
            .iter()
            .rfold(0, |ways, board| ways << 1 | u8::from(board.contains(pos(square))))
    }

    #[inline(always)]
    fn toll(&self, square: usize) -> u64 {
        Objective::Shortest.toll(self.exposed.contains(pos(square)), self.level.cost(pos(square)))
    }
}
