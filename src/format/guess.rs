//! What another program's symbols mean, as far as the grid gives evidence of it.
//!
//! A user pastes whatever legend is offered, so a symbol without evidence is left to them.

use engine::grid::Pos;
use engine::level::Tile;

use super::endpoints::nearest_first;
use super::symbol_counts::{SymbolCount, SymbolCounts};

/// Symbols with their meanings.
pub(super) type Guess<'a> = Vec<(&'a str, Tile)>;

/// The letters that other programs use.
const START_LETTERS: [&str; 7] = ["P", "@", "A", "p", "a", "I", "M"];
const DOOR_LETTERS: [&str; 10] = ["E", "G", "X", "F", "e", "g", "x", "$", ">", "B"];
const WALL_LETTERS: [&str; 9] = ["X", "x", "W", "w", "█", "▓", "■", "⬛", "🧱"];

/// Gymnasium's FrozenLake: start, frozen, hole and goal.
const FROZEN_LAKE: [(&str, Tile); 4] =
    [("S", Tile::Start), ("F", Tile::Floor), ("H", Tile::Trap), ("G", Tile::Door)];

pub(super) fn is_usual_end(symbol: &str) -> bool {
    START_LETTERS.contains(&symbol) || DOOR_LETTERS.contains(&symbol)
}

impl SymbolCounts<'_> {
    /// The meanings that the grid's shape, a known alphabet or the usual letters make plain.
    pub(super) fn guess(&self) -> Guess<'_> {
        if self.is_frozen_lake() {
            let is_news = |&(symbol, _): &(&str, Tile)| {
                symbol != "S" && self.unlisted().any(|tally| tally.symbol == symbol)
            };
            return FROZEN_LAKE.into_iter().filter(is_news).collect();
        }
        let ends = self.guess_ends();
        let mut guess = self.guess_ground(&ends);
        // Letters prove nothing in what may be no grid of tiles at all.
        if guess.is_empty() && !self.has_plain_floor() && !self.holds(Tile::Wall) {
            return guess;
        }
        guess.extend(ends);
        guess.extend(self.guess_route(&guess));
        // The maps of so_long, whose collectibles open the exit.
        let is_so_long = ["0", "1", "P", "E"].into_iter().all(|symbol| self.has(symbol));
        if is_so_long && self.unknown().any(|tally| tally.symbol == "C") {
            guess.push(("C", Tile::Key));
        }
        if self.has(" ") && self.legend.given(" ").is_none() {
            guess.insert(0, (" ", Tile::Floor));
        }
        guess
    }

    pub(super) fn is_frozen_lake(&self) -> bool {
        self.has("F") && self.is_drawn_with("SFHG")
    }

    /// Whether the grid has no symbols but these characters.
    pub(super) fn is_drawn_with(&self, alphabet: &str) -> bool {
        self.tallies.iter().all(|tally| tally.symbol.len() == 1 && alphabet.contains(&tally.symbol))
    }

    /// The symbols that need a meaning. Among 0s and 1s, another digit is no cost.
    pub(super) fn foreign(&self) -> impl Iterator<Item = &SymbolCount> + Clone {
        let has_zeros = self.unknown().any(|tally| tally.symbol == "0");
        let is_foreign = move |tally: &&SymbolCount| {
            tally.square.is_none() || has_zeros && tally.symbol.parse::<u8>().is_ok()
        };
        self.unlisted().filter(is_foreign)
    }

    /// A start and a door that are missing: by the usual letters, or as the only symbols left.
    fn guess_ends(&self) -> Guess<'_> {
        let (mut ends, mut missing) = (Vec::new(), Vec::new());
        let singles = self.unlisted().filter(|tally| tally.count == 1);
        for (tile, letters) in [(Tile::Start, &START_LETTERS[..]), (Tile::Door, &DOOR_LETTERS)] {
            let mut usual = Vec::from_iter(singles.clone().map(|tally| &*tally.symbol));
            usual.retain(|symbol| letters.contains(symbol));
            match usual[..] {
                _ if self.holds(tile) => {}
                [letter] => ends.push((letter, tile)),
                _ => missing.push(tile),
            }
        }
        let is_left = |tally: &&SymbolCount| {
            tally.count == 1 && tally.symbol != "1" && tally.meaning_in(&ends).is_none()
        };
        let mut left = Vec::from_iter(self.foreign().filter(is_left).map(|tally| &*tally.symbol));
        // Which end is which matters once there is a key to fetch.
        let has_keys = self.tallies.iter().any(|it| it.square.is_some_and(|it| it.tile.is_key()));
        if left.len() == missing.len() && !(has_keys && left.len() == 2) {
            left.sort_unstable();
            ends.extend(left.into_iter().zip(missing));
        }
        ends
    }

    /// The floor and the walls, where one reading of them makes a maze and the other does not.
    fn guess_ground<'s>(&'s self, ends: &Guess<'s>) -> Guess<'s> {
        let is_free = |tally: &&SymbolCount| tally.meaning_in(ends).is_none();
        let walls = self.guess_walls(ends);
        let mut guess = Vec::from_iter(walls.iter().map(|wall| (&*wall.symbol, Tile::Wall)));
        if self.has_plain_floor() {
            return guess;
        }
        let is_rest = |tally: &&SymbolCount| tally.count > 1 && tally.meaning_in(&guess).is_none();
        let rest = Vec::from_iter(self.foreign().filter(is_free).filter(is_rest));
        let joins = |floor: &SymbolCount| self.joins(floor, ends);
        let floor = match (&walls[..], &rest[..]) {
            ([], [a, b]) if self.has("0") && [a, b].iter().all(|it| "01".contains(&it.symbol)) => {
                let (floor, wall) = if joins(a) { (a, b) } else { (b, a) };
                // Walls that happen to join the ends are the rarer symbol, and seldom the 0s.
                if !joins(floor) || joins(wall) || floor.symbol == "1" && floor.count < wall.count {
                    return Vec::new();
                }
                guess.push((&wall.symbol, Tile::Wall));
                floor
            }
            ([], [floor, ..]) if self.holds(Tile::Wall) && joins(floor) => floor,
            ([wall, ..], [floor, ..])
                if joins(floor) && (self.is_sealed(&walls) || !joins(wall)) =>
            {
                floor
            }
            ([wall], [floor])
                if wall.on_border == self.border
                    && (&*wall.symbol, &*floor.symbol) == ("1", "0") =>
            {
                floor
            }
            ([wall, ..], _) if self.is_sealed(&walls) && (rest.is_empty() || !joins(wall)) => {
                return guess;
            }
            _ => return Vec::new(),
        };
        guess.insert(0, (&floor.symbol, Tile::Floor));
        guess
    }

    /// What runs round the grid, or else a usual symbol for walls in a grid that has no others.
    fn guess_walls(&self, ends: &Guess) -> Vec<&SymbolCount> {
        let is_free = |tally: &&SymbolCount| tally.meaning_in(ends).is_none();
        let frame = self.frame().filter(|frame| frame.square.is_none() || frame.may_be_wall());
        let is_outline = |tally: &&SymbolCount| tally.on_border == tally.count;
        let outline = self.unknown().filter(is_free).filter(is_outline);
        let walls = frame.map_or_else(|| Vec::from_iter(outline), |frame| vec![frame]);
        if self.is_most_of_border(walls.iter().map(|tally| tally.on_border).sum()) {
            let is_sure =
                !self.holds(Tile::Wall) || self.is_sealed(&walls) && self.has_plain_floor();
            return if is_sure { walls } else { Vec::new() };
        }
        let is_usual = |tally: &&SymbolCount| {
            WALL_LETTERS.contains(&&*tally.symbol)
                && tally.count > 3
                && !self.is_route(&[tally], ends)
        };
        let has_room = !self.holds(Tile::Wall) && self.has_plain_floor();
        self.unknown().find(is_usual).filter(|_| has_room).into_iter().collect()
    }

    /// Whether `walls` are all of the border, but for a way in and a way out.
    fn is_sealed(&self, walls: &[&SymbolCount]) -> bool {
        // Two squares are too much of a small border.
        let gaps = if self.border < 20 { 0 } else { 2 };
        walls.iter().map(|tally| tally.on_border).sum::<usize>() + gaps >= self.border
    }

    /// The marks of a route that is drawn between walls: one symbol, or arrows.
    fn guess_route<'s>(&'s self, guess: &Guess<'s>) -> Guess<'s> {
        let is_free = |tally: &&SymbolCount| tally.meaning_in(guess).is_none();
        let is_arrow = |tally: &&SymbolCount| {
            ["<", ">", "^", "v", "←", "→", "↑", "↓"].contains(&&*tally.symbol)
        };
        let mut arrows = Vec::from_iter(self.unlisted().filter(is_free).filter(is_arrow));
        // Without the others, these are keymaze's own pieces.
        if arrows.iter().all(|arrow| "<>v".contains(&arrow.symbol)) {
            arrows.clear();
        }
        let alone = self
            .unknown()
            .filter(is_free)
            .filter(|it| super::declaring::piece(&it.symbol).is_none());
        let mut routes = alone.map(|tally| vec![tally]).chain([arrows]);
        let has_walls = self.holds(Tile::Wall) || guess.iter().any(|&(_, tile)| tile == Tile::Wall);
        let route = routes.find(|marks| has_walls && self.is_route(marks, guess));
        route.into_iter().flatten().map(|tally| (&*tally.symbol, Tile::Floor)).collect()
    }

    /// Whether the `marks` are a line from the start to the door, which may pass over keys and gates.
    fn is_route(&self, marks: &[&SymbolCount], guess: &Guess) -> bool {
        let (Some(size), Some((start, door))) = (self.size, self.ends(guess)) else { return false };
        let is_mark =
            |pos| marks.iter().any(|mark| self.at(pos).is_some_and(|it| it.symbol == mark.symbol));
        let is_on_it = |pos| {
            let tile = self.at(pos).and_then(|tally| tally.tile_in(guess));
            is_mark(pos) || tile.is_some_and(|tile| tile.is_landmark() || tile.is_gate())
        };
        let line = nearest_first(size, start, &is_on_it);
        let is_thin = |&pos: &Pos| size.neighbours(pos).filter(|&next| is_mark(next)).count() <= 2;
        let count: usize = marks.iter().map(|mark| mark.count).sum();
        count > 1
            && line.contains(&door)
            && line.iter().all(is_thin)
            && line.iter().filter(|&&pos| is_mark(pos)).count() == count
    }

    /// Whether `floor` leads from the start to the door, or in a grid without them is all one region.
    fn joins(&self, floor: &SymbolCount, ends: &Guess) -> bool {
        let Some(size) = self.size else { return false };
        let is_floor = |pos| self.at(pos).is_some_and(|tally| tally.symbol == floor.symbol);
        // A symbol that is seldom there is something to pick up, more likely than not.
        let is_open = |pos| {
            let is_passable = |tally: &SymbolCount| match tally.tile_in(ends) {
                Some(tile) if !tally.may_be_wall() => !tile.is_obstacle(),
                _ => tally.count == 1 || tally.symbol == "C",
            };
            is_floor(pos) || self.at(pos).is_some_and(is_passable)
        };
        if let Some((start, door)) = self.ends(ends) {
            return nearest_first(size, start, &is_open).contains(&door);
        }
        let Some(first) = size.positions().find(|&pos| is_floor(pos)) else { return false };
        nearest_first(size, first, &is_open).into_iter().filter(|&pos| is_floor(pos)).count()
            == floor.count
    }

    fn ends(&self, guess: &Guess) -> Option<(Pos, Pos)> {
        let find = |tile| {
            let is_it = |&pos: &Pos| self.at(pos).and_then(|it| it.tile_in(guess)) == Some(tile);
            self.size?.positions().find(is_it)
        };
        find(Tile::Start).zip(find(Tile::Door))
    }
}

impl SymbolCount {
    pub(super) fn meaning_in(&self, guess: &[(&str, Tile)]) -> Option<Tile> {
        guess.iter().find(|(symbol, _)| *symbol == self.symbol).map(|&(_, tile)| tile)
    }

    /// What it would mean if the `guess` were the legend.
    fn tile_in(&self, guess: &[(&str, Tile)]) -> Option<Tile> {
        self.meaning_in(guess).or(self.square.map(|square| square.tile))
    }
}
