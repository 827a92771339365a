//! A level and its rules in words, exact enough to play by.
//!
//! A prompt depends on the grid, its rules and its objective alone. So it cannot give away the
//! answer, nor whether there is one.

use engine::level::{ChaserSpeed, ClosedDoor, Level, Mechanic, Tile, TileKind};
use engine::solve::Objective;

use super::IMPOSSIBLE;
use crate::words::{counted, list};

/// The level, the rules that it uses and no others, its objective, and how to answer.
pub fn prompt(level: &Level) -> String {
    let tiles = Vec::from_iter(Tile::ALL.into_iter().filter(|tile| level.tiles().contains(tile)));
    let prompt = Prompt { level, tiles };
    let bullets = |lines: Vec<String>| format!("- {}", lines.join("\n- "));
    let sections = [
        prompt.introduction(),
        format!("```\n{}\n```", Vec::from_iter(level.as_draft().rows()).join("\n")),
        format!("Symbols:\n{}", bullets(prompt.symbols())),
        format!("Rules:\n{}", bullets(prompt.rules())),
        prompt.objective(),
        prompt.how_to_answer(),
    ];
    sections.join("\n\n")
}

struct Prompt<'a> {
    level: &'a Level,
    /// Those that the level has.
    tiles: Vec<Tile>,
}

impl Prompt<'_> {
    fn has(&self, kind: TileKind) -> bool {
        self.tiles.iter().any(|tile| tile.kind() == kind)
    }

    /// Those of `kinds` that the level has, as in `a wall, a trap or a lock`.
    fn any_of(&self, kinds: &[TileKind]) -> Option<String> {
        let noun = |tile: &Tile| match tile.kind() {
            TileKind::Hazard => tile.facts().name,
            kind => kind.name(),
        };
        let with_article = |noun: &str| {
            format!("{} {noun}", if noun.starts_with(['a', 'e']) { "an" } else { "a" })
        };
        let tiles = self.tiles.iter().filter(|tile| kinds.contains(&tile.kind()));
        let mut nouns = Vec::from_iter(tiles.map(noun).map(with_article));
        nouns.dedup();
        (!nouns.is_empty()).then(|| list(nouns).replace(" and ", " or "))
    }

    fn dangers(&self) -> Option<String> {
        self.any_of(&[TileKind::Hazard, TileKind::Patrol, TileKind::Chaser])
    }

    fn introduction(&self) -> String {
        let size = self.level.size();
        format!(
            "Solve this maze. It is a grid of {} and {}, with one symbol for each square. A square \
             is written (x,y): x counts from 0 at the left, and y from 0 at the top.",
            counted(size.width(), "column"),
            counted(size.height(), "row"),
        )
    }

    fn symbols(&self) -> Vec<String> {
        let meaning = |tile: Tile| match (tile.kind(), tile.facts().name.split_once(' ')) {
            (TileKind::Start, _) => format!("your start, at ({})", self.level.start()),
            (TileKind::Arrow, Some((way, _))) => format!("arrow that points {way}"),
            (TileKind::Patrol, Some((way, _))) => format!("patrol that faces {way}"),
            _ => tile.to_string(),
        };
        let line = |&tile: &Tile| format!("`{}` {}", tile.symbol(), meaning(tile));
        let mut lines = Vec::from_iter(self.tiles.iter().map(line));
        if self.level.size().positions().any(|pos| self.level.symbol(pos).is_ascii_digit()) {
            lines.push(match self.level.objective() {
                Objective::Cheapest => "`2` to `9` floor that costs that much".into(),
                _ => "`2` to `9` floor with a cost, which does not count in this task".into(),
            });
        }
        lines
    }

    fn rules(&self) -> Vec<String> {
        let mut rules = vec![
            "A move takes you one square up (U), down (D), left (L) or right (R).".to_owned(),
            format!(
                "You cannot leave the grid{}. A route fails if any of its moves cannot be made.",
                if self.has(TileKind::Wall) { " or enter a wall" } else { "" }
            ),
        ];
        rules.extend(self.dangers().map(|it| format!("You die if you enter the square of {it}.")));
        if self.has(TileKind::Key) {
            rules.push("You pick up a key by entering its square, and keep it.".into());
        }
        if self.has(TileKind::Gate) {
            rules.push("You cannot enter a gate until you hold a key of its colour.".into());
        }
        rules.extend(self.door());
        // The rule of the door has told of exits.
        let mechanics = self.level.mechanics().iter().filter(|&it| it != Mechanic::Exits);
        rules.extend(mechanics.map(|it| self.mechanic(it)));
        rules.extend(self.movers());
        rules
    }

    fn door(&self) -> [String; 2] {
        let level = self.level;
        let is_one = level.doors().len() == 1;
        let keys = level.tiles().iter().filter(|tile| tile.is_key()).count();
        let wanted = match level.keys_needed() {
            0 => None,
            1 if keys == 1 => Some("the key".to_owned()),
            needed if needed == keys => Some(format!("all {keys} keys")),
            needed => Some(format!("any {needed} of the {keys} keys")),
        };
        let (door, opens) = if is_one { ("The door", "opens") } else { ("The doors", "all open") };
        let is_coloured = self.tiles.iter().any(|tile| tile.key_colour().is_some());
        let colours = if is_coloured { " Coloured keys count too." } else { "" };
        let until = match level.closed_door() {
            ClosedDoor::Blocks => "You cannot enter a closed door.",
            ClosedDoor::Passable => "You can walk over a closed door.",
        };
        let opening = match wanted {
            Some(keys) => format!("{door} {opens} once you hold {keys}.{colours} {until}"),
            None => format!("{door} {} open from the start.", if is_one { "is" } else { "are" }),
        };
        let which = if is_one { "the" } else { "any" };
        [opening, format!("You win by entering {which} open door, and your route must end there.")]
    }

    /// The engine words each rule for a player who can try it out, and so leaves the corners unsaid.
    fn mechanic(&self, mechanic: Mechanic) -> String {
        match mechanic {
            Mechanic::Ice => self.ice(),
            Mechanic::Arrows => {
                "You cannot enter an arrow against the way that it points, but you \
                                 can from behind or from the side. You can leave it only the way \
                                 that it points."
                    .into()
            }
            Mechanic::Locks => "You pick up a small key by entering its square. Entering a lock \
                                uses up one small key, and that lock then stays open. Without one \
                                you cannot enter it. Small keys do not count towards the door."
                .into(),
            Mechanic::Patrols => {
                "After each of your moves, each patrol takes one step the way that \
                                  it faces. If that way is blocked, it turns round and steps the \
                                  other way. If both ways are blocked, it stays."
                    .into()
            }
            Mechanic::Chasers => format!(
                "After each of your moves, each chaser takes {}. A step goes one square left or \
                 right towards you, if you are in another column and that square is not blocked. \
                 Otherwise it goes one square up or down towards you, if you are in another row \
                 and that square is not blocked. Otherwise the chaser stays.",
                match self.level.as_draft().chaser_speed {
                    ChaserSpeed::One => "one step",
                    ChaserSpeed::Two => "two steps",
                }
            ),
            _ => mechanic.rule().into(),
        }
    }

    fn ice(&self) -> String {
        let is_crossed = |tile: &&Tile| match tile {
            Tile::Ice => false,
            Tile::Door => self.level.closed_door() == ClosedDoor::Passable,
            _ => tile.carries_slide(),
        };
        let crossed = self.tiles.iter().filter(is_crossed).map(|it| format!("`{}`", it.symbol()));
        format!(
            "A move that starts on ice or enters ice is a slide, which carries on in the same \
             direction and is still one move. It ends on the first floor square{} that it enters, \
             in an open door, at the edge, or in front of a square that you cannot enter. Every \
             square that it crosses counts as entered. A square drawn as {} neither starts a slide \
             nor ends one, even after what stood there has gone.",
            if self.has(TileKind::Arrow) { " or arrow" } else { "" },
            list(crossed).replace(" and ", " or "),
        )
    }

    /// What patrols and chasers share.
    fn movers(&self) -> Vec<String> {
        use TileKind::{Chaser, Door, Gate, Hazard, Lock, Patrol, Wall};
        let Some(mover) = self.any_of(&[Patrol, Chaser]) else { return Vec::new() };
        let blocks = self.any_of(&[Wall, Hazard, Door, Gate, Lock]).unwrap_or_default();
        vec![
            format!(
                "The way of {mover} is blocked by the edge of the grid, and by {blocks}, whether \
                 open or shut. Nothing else affects it: it picks nothing up, and may share a \
                 square with another. If it steps on to your square, you die. It does not move \
                 after your winning move."
            ),
            "You may wait (W), which is a move in which you stay where you are.".into(),
        ]
    }

    fn objective(&self) -> String {
        match (self.level.objective(), self.dangers()) {
            (Objective::Shortest, _) => "Find a winning route with the fewest moves.".into(),
            (Objective::Cheapest, _) => {
                let hidden = self.level.as_draft().hidden_costs();
                let hidden =
                    Vec::from_iter(hidden.map(|(pos, cost)| format!("({pos}) costs {cost}")));
                format!(
                    "Find a winning route with the least total cost. You pay the cost of a square \
                     each time that you enter it{}. A square costs 1 unless it shows a digit{}{}.",
                    if self.level.has_movers() { " or wait on it" } else { "" },
                    if hidden.is_empty() { "" } else { " or is listed here: " },
                    hidden.join(", "),
                )
            }
            (Objective::Safest, Some(dangers)) => format!(
                "Find a winning route with the least exposure, which is the number of its moves \
                 that end beside {dangers}{}. Diagonal neighbours do not count.",
                if self.level.has_movers() { ", once everything has moved" } else { "" },
            ),
            (Objective::Safest, None) => "Find any winning route.".into(),
        }
    }

    /// It shows no example, which could be the answer to a small level.
    fn how_to_answer(&self) -> String {
        let letters = if self.level.has_movers() { "U, D, L, R and W" } else { "U, D, L and R" };
        format!(
            "End your reply with your answer between <answer> and </answer>. Write the moves in \
             order, as one string of the letters {letters}. If no route wins, write {IMPOSSIBLE} \
             instead."
        )
    }
}
