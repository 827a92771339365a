//! A level's text, and what one turn does on it.

use std::collections::{BTreeMap, BTreeSet};

/// `(x, y)`, from the top left.
pub type Square = (i32, i32);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Patrol {
    pub square: Square,
    /// `D`, `L`, `R` or `U`.
    pub heading: char,
}

/// All that changes in play: what the rules call a state.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Position {
    pub player: Square,
    /// The keys taken. With `keys-needed: 0` it stays empty, as only `colours` matters.
    pub keys: BTreeSet<Square>,
    pub colours: BTreeSet<char>,
    pub small_keys: BTreeSet<Square>,
    pub opened_locks: BTreeSet<Square>,
    /// In the reading order of their first squares.
    pub patrols: Vec<Patrol>,
    /// Sorted, as chasers are not told apart.
    pub chasers: Vec<Square>,
}

impl Position {
    pub fn has_mover_on(&self, square: Square) -> bool {
        self.chasers.contains(&square) || self.patrols.iter().any(|patrol| patrol.square == square)
    }

    pub fn small_keys_held(&self) -> usize {
        self.small_keys.len() - self.opened_locks.len()
    }
}

/// A turn that the player survives.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Turn {
    pub after: Position,
    pub won: bool,
    /// Its steps, exposure and cost.
    pub figures: [u64; 3],
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Outcome {
    NoMove,
    Killed,
    Survived(Turn),
}

#[derive(Debug, Clone)]
pub struct Model {
    pub tiles: BTreeMap<Square, char>,
    pub costs: BTreeMap<Square, u64>,
    pub door_passable: bool,
    /// `None` is all of them.
    pub keys_needed: Option<usize>,
    pub chaser_speed: usize,
}

const KEYS: &str = "Krgbyp";

fn beside((x, y): Square, direction: char) -> Square {
    match direction {
        'D' => (x, y + 1),
        'L' => (x - 1, y),
        'R' => (x + 1, y),
        'U' => (x, y - 1),
        _ => panic!("{direction} is no direction"),
    }
}

fn opposite(direction: char) -> char {
    translate(direction, "DLRU", "URLD").unwrap()
}

fn arrow_direction(tile: char) -> Option<char> {
    translate(tile, "v<>a", "DLRU")
}

fn patrol_heading(tile: char) -> Option<char> {
    translate(tile, "V{}A", "DLRU")
}

fn translate(symbol: char, from: &str, to: &str) -> Option<char> {
    to.chars().nth(from.find(symbol)?)
}

impl Model {
    /// Reads one level as keymaze writes it.
    pub fn new(text: &str) -> Self {
        let fields = |name: &'static str| {
            text.lines().filter_map(move |line| line.strip_prefix(name)?.strip_prefix(": "))
        };
        let field = |name| fields(name).next();
        let rows = text.lines().filter(|line| !line.is_empty() && !line.contains(':'));
        let mut tiles = BTreeMap::new();
        let mut costs = BTreeMap::new();
        for (y, row) in (0..).zip(rows) {
            for (x, tile) in (0..).zip(row.chars()) {
                let digit = tile.to_digit(10);
                tiles.insert((x, y), if digit.is_some() { '.' } else { tile });
                costs.insert((x, y), digit.map_or(1, u64::from));
            }
        }
        for entry in fields("costs").flat_map(str::split_whitespace) {
            let parts: Vec<i32> = entry.split([',', '=']).map(|n| n.parse().unwrap()).collect();
            costs.insert((parts[0], parts[1]), parts[2] as u64);
        }
        Self {
            tiles,
            costs,
            door_passable: field("closed-door") == Some("passable"),
            keys_needed: field("keys-needed").and_then(|count| count.parse().ok()),
            chaser_speed: field("chaser-speed").map_or(2, |speed| speed.parse().unwrap()),
        }
    }

    /// The edge of the grid is as good as a wall.
    pub fn tile(&self, square: Square) -> char {
        self.tiles.get(&square).copied().unwrap_or('#')
    }

    /// The squares that show one of `symbols`, in reading order.
    pub fn find(&self, symbols: &str) -> Vec<Square> {
        let showing = self.tiles.iter().filter(|&(_, &tile)| symbols.contains(tile));
        let mut squares: Vec<Square> = showing.map(|(&square, _)| square).collect();
        squares.sort_by_key(|&(x, y)| (y, x));
        squares
    }

    /// The letters of the moves, in the alphabet's order.
    pub fn moves(&self) -> &'static str {
        if self.find("{}AVM").is_empty() { "DLRU" } else { "DLRUW" }
    }

    pub fn start(&self) -> Position {
        let patrol = |square| {
            let heading = patrol_heading(self.tile(square)).unwrap();
            self.facing_its_next_step(Patrol { square, heading })
        };
        let mut chasers = self.find("M");
        chasers.sort_unstable();
        Position {
            player: self.find("S")[0],
            keys: BTreeSet::new(),
            colours: BTreeSet::new(),
            small_keys: BTreeSet::new(),
            opened_locks: BTreeSet::new(),
            patrols: self.find("{}AV").into_iter().map(patrol).collect(),
            chasers,
        }
    }

    pub fn is_door_open(&self, position: &Position) -> bool {
        position.keys.len() >= self.keys_needed.unwrap_or_else(|| self.find(KEYS).len())
    }

    /// What a naive walker makes for: the doors if they are open, or else the missing keys.
    pub fn goals(&self, position: &Position) -> Vec<Square> {
        if self.is_door_open(position) {
            return self.find("D");
        }
        self.find(KEYS).into_iter().filter(|key| !position.keys.contains(key)).collect()
    }

    pub fn turn(&self, before: &Position, letter: char) -> Outcome {
        let mut now = before.clone();
        let mut cost = 0;
        let mut won = false;
        if letter == 'W' {
            if !self.moves().contains('W') {
                return Outcome::NoMove;
            }
            cost = self.costs[&now.player];
        } else {
            if !self.can_step(&now, letter) {
                return Outcome::NoMove;
            }
            let mut sliding = self.tile(now.player) == '~';
            loop {
                now.player = beside(now.player, letter);
                let tile = self.tile(now.player);
                if "^E".contains(tile) || now.has_mover_on(now.player) {
                    return Outcome::Killed;
                }
                cost += self.costs[&now.player];
                self.take_what_lies_here(&mut now);
                won = tile == 'D' && self.is_door_open(&now);
                if tile == '~' {
                    sliding = true;
                } else if won || tile == '.' || arrow_direction(tile).is_some() {
                    sliding = false;
                }
                if !sliding || !self.can_step(&now, letter) {
                    break;
                }
            }
        }
        if !won {
            self.move_movers(&mut now);
            if now.has_mover_on(now.player) {
                return Outcome::Killed;
            }
        }
        let is_deadly = |square| "^E".contains(self.tile(square)) || now.has_mover_on(square);
        let exposed = "DLRU".chars().any(|side| is_deadly(beside(now.player, side)));
        Outcome::Survived(Turn { after: now, won, figures: [1, exposed.into(), cost] })
    }

    /// Whether the player can leave its square and enter the next, alive or not.
    fn can_step(&self, position: &Position, direction: char) -> bool {
        if arrow_direction(self.tile(position.player)).is_some_and(|along| along != direction) {
            return false;
        }
        let next = beside(position.player, direction);
        match self.tile(next) {
            '#' => false,
            'D' => self.door_passable || self.is_door_open(position),
            'L' => position.opened_locks.contains(&next) || position.small_keys_held() > 0,
            gate @ ('R' | 'G' | 'B' | 'Y' | 'P') => {
                position.colours.contains(&gate.to_ascii_lowercase())
            }
            tile => arrow_direction(tile) != Some(opposite(direction)),
        }
    }

    fn take_what_lies_here(&self, position: &mut Position) {
        let here = position.player;
        let tile = self.tile(here);
        if KEYS.contains(tile) && self.keys_needed != Some(0) {
            position.keys.insert(here);
        }
        if "rgbyp".contains(tile) {
            position.colours.insert(tile);
        }
        if tile == 'f' {
            position.small_keys.insert(here);
        }
        if tile == 'L' {
            position.opened_locks.insert(here);
        }
    }

    fn admits_movers(&self, square: Square) -> bool {
        !"#^EDRGBYPL".contains(self.tile(square))
    }

    fn facing_its_next_step(&self, patrol: Patrol) -> Patrol {
        let back = opposite(patrol.heading);
        let can_go_on = self.admits_movers(beside(patrol.square, patrol.heading));
        let can_go_back = self.admits_movers(beside(patrol.square, back));
        if !can_go_on && can_go_back { Patrol { heading: back, ..patrol } } else { patrol }
    }

    pub(super) fn move_movers(&self, position: &mut Position) {
        for patrol in &mut position.patrols {
            let ahead = beside(patrol.square, patrol.heading);
            if self.admits_movers(ahead) {
                *patrol = self.facing_its_next_step(Patrol { square: ahead, ..*patrol });
            }
        }
        let (player_x, player_y) = position.player;
        for chaser in &mut position.chasers {
            for _ in 0..self.chaser_speed {
                let (x, y) = *chaser;
                let sideways = (x + (player_x - x).signum(), y);
                let up_or_down = (x, y + (player_y - y).signum());
                if x != player_x && self.admits_movers(sideways) {
                    *chaser = sideways;
                } else if y != player_y && self.admits_movers(up_or_down) {
                    *chaser = up_or_down;
                }
            }
        }
        position.chasers.sort_unstable();
    }

    /// The steps, exposure and cost of `route`, if it is legal and its last move wins.
    pub fn replay(&self, route: &str) -> Option<[u64; 3]> {
        let mut last = Turn { after: self.start(), won: false, figures: [0; 3] };
        let mut total = [0; 3];
        for letter in route.chars() {
            match self.turn(&last.after, letter) {
                Outcome::Survived(turn) if !last.won => last = turn,
                _ => return None,
            }
            total = [0, 1, 2].map(|figure| total[figure] + last.figures[figure]);
        }
        last.won.then_some(total)
    }

    /// The same level with some tiles changed.
    #[must_use]
    pub fn changed(&self, change: impl Fn(Square, char) -> char) -> Self {
        let tiles = self.tiles.iter().map(|(&square, &tile)| (square, change(square, tile)));
        Self { tiles: tiles.collect(), ..self.clone() }
    }
}
