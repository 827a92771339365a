//! The fast path: steps on a grid of up to 32x16, flooded by a vector kernel.

use arrayvec::ArrayVec;

use super::ground::{Ground, Legs, Reach};
use super::quest::KeySet;
use super::{Objective, Quest};
use crate::grid::{
    Board, Descent, Direction, Kernel, Pos, Ripples, Slope, Survey, Targets, Way, set_bits,
};
use crate::level::{Colours, Cost, Level, Tile};

pub(super) struct BoardGround<'a> {
    kernel: Kernel,
    quest: &'a Quest<'a>,
    /// What a leg may pass over while the gates of the `shut` colours are shut.
    open: Board,
    shut: Colours,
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
        Self {
            kernel,
            quest,
            open,
            shut: Colours::NONE,
            exposed: None,
            descent: Descent::default(),
        }
    }

    #[inline]
    fn shut_gates(&mut self, shut: Colours) {
        for colour in Colours(self.shut.0 ^ shut.0).iter() {
            self.open =
                self.open ^ select(self.kernel, self.quest.level, colour.gate(), colour.gate());
        }
        self.shut = shut;
    }
}

fn select(kernel: Kernel, level: &Level, first: Tile, last: Tile) -> Board {
    kernel.select(level.size(), level.codes(), first as u8..=last as u8)
}

impl Ground for BoardGround<'_> {
    type Length = i16;

    fn reach(&mut self, shut: Colours) -> Reach {
        self.shut_gates(shut);
        let (reached, door) =
            (self.kernel.fill(&self.open, self.quest.from()), self.quest.level.door());
        let keys = self.quest.keys().iter();
        Reach {
            keys: keys.rfold(0, |set, &key| set << 1 | KeySet::from(reached.contains(key))),
            door: reached.contains(door),
            squares: (reached & self.open & !Board::only(door)).count().into(),
        }
    }

    #[inline]
    fn measure(&mut self, shut: Colours, keys: KeySet, door: bool, mut legs: Legs<i16>) -> bool {
        self.shut_gates(shut);
        let (stops, last) = (self.quest.stops(), self.quest.keys().len());
        // With every key in reach, as on any level without gates, there is nothing to pick out.
        let picked: ArrayVec<Pos, { Level::MAX_KEYS }>;
        let sources = if keys == self.quest.all_keys() {
            self.quest.keys()
        } else {
            picked = set_bits(keys).map(|key| stops[key]).collect();
            &picked
        };
        let ends = &stops[last..][..1 + usize::from(door)];
        // Only the start and the door of a level with 15 or 16 keys take a second pass.
        (0..stops.len()).step_by(Targets::MOST).all(|first| {
            let (targets, mut goals) = (&Targets::new(&stops[first..]), set_bits(keys));
            self.kernel.distances(
                &Survey { open: &self.open, sources, ends, targets },
                #[inline(always)]
                |steps| {
                    let Some(key) = goals.next() else { return };
                    legs.set_from(first, key, &steps);
                    if let Some(&to_door) = steps.get(last + 1 - first) {
                        legs.set(key, last, to_door);
                    }
                },
            )
        })
    }

    fn length(&mut self, shut: Colours, from: Pos, to: Pos, avoid: &[Pos]) -> Option<i16> {
        self.shut_gates(shut);
        let open = &avoid.iter().fold(self.open, |open, &pos| open & !Board::only(pos));
        let (targets, mut length) = (&Targets::new(&[to]), None);
        let survey = Survey { open, sources: &[from], ends: &[to], targets };
        self.kernel.distances(&survey, |steps| length = Some(steps[0]));
        length
    }

    fn walk(
        &mut self,
        shut: Colours,
        [from, to]: [Pos; 2],
        steps: i16,
        moves: &mut Vec<Direction>,
    ) -> u64 {
        self.shut_gates(shut);
        let (kernel, level) = (self.kernel, self.quest.level);
        let exposed = self
            .exposed
            .get_or_insert_with(|| select(kernel, level, Tile::Trap, Tile::Enemy).around());
        let way = Way { open: &self.open, tolled: exposed, from, to, steps: steps as usize };
        if level.costs().is_empty()
            && let Some(exposure) = kernel.walk(&way, moves)
        {
            let toll = |exposed| Objective::Shortest.toll(exposed, Cost::ONE);
            return exposure * toll(true) + (steps as u64 - exposure) * toll(false);
        }
        let open = self.open | Board::only(to);
        let Ripples { reached, second_bit } = kernel.ripples(&open, to, steps as usize);
        let slope = Contours::new(level, exposed, to, reached & open, second_bit);
        let top = usize::from(from.y) * Board::WIDTH + usize::from(from.x);
        self.descent.run(&slope, Board::WIDTH * Board::HEIGHT, top, moves)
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
        let odd = !Board::coloured_like(source);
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
