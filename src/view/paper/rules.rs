//! The rules as the book tells them: only those that its levels use.

use engine::level::{ChaserSpeed, ClosedDoor, Colour, Cost, Level, Mechanic, Move, Tile, TileKind};
use engine::solve::Objective;
use maud::{Markup, html};

use super::figure::Puzzle;
use super::glyphs::initial;
use super::picture::{sample, shows_cost};
use crate::words::{counted, list};

/// What a puzzle's caption has to say, because other puzzles may differ in it.
pub fn notes_on(level: &Level) -> Vec<String> {
    let mut notes = Vec::new();
    if has_spare_keys(level) {
        notes.push(match level.keys_needed() {
            0 => "the door needs no key".into(),
            keys => format!("the door needs any {}", counted(keys, "key")),
        });
    }
    if can_cross_door(level) {
        notes.push("you may cross the shut door".into());
    }
    if level.mechanics().has(Mechanic::Chasers) {
        let is_slow = level.as_draft().chaser_speed == ChaserSpeed::One;
        notes.push(format!("chasers take {}", if is_slow { "1 step" } else { "2 steps" }));
    }
    notes
}

fn has_spare_keys(level: &Level) -> bool {
    level.keys_needed() < level.tiles().iter().filter(|tile| tile.is_key()).count()
}

fn can_cross_door(level: &Level) -> bool {
    level.closed_door() == ClosedDoor::Passable && level.keys_needed() > 0
}

/// What the levels of a book use.
pub struct Rules<'a> {
    puzzles: &'a [Puzzle],
    /// By code.
    tiles: Vec<Tile>,
}

impl<'a> Rules<'a> {
    pub fn of(puzzles: &'a [Puzzle]) -> Self {
        let is_used = |tile: &Tile| puzzles.iter().any(|it| it.level.tiles().contains(tile));
        Self { puzzles, tiles: Tile::ALL.into_iter().filter(is_used).collect() }
    }

    fn any(&self, holds: impl Fn(&Level) -> bool) -> bool {
        self.puzzles.iter().any(|puzzle| holds(&puzzle.level))
    }

    fn has(&self, kind: TileKind) -> bool {
        self.tiles.iter().any(|tile| tile.kind() == kind)
    }

    fn uses(&self, mechanic: Mechanic) -> bool {
        self.any(|level| level.mechanics().has(mechanic))
    }

    pub fn markup(&self) -> Markup {
        html! {
            h2 { "How to play" }
            p { (self.goals()) }
            dl {
                @for (tiles, cost, text) in self.symbols() {
                    div {
                        dt { @for tile in tiles { (sample(tile, cost)) } }
                        dd { (text) }
                    }
                }
            }
            @if let Some(movers) = self.movers() { p { (movers) } }
            h2 { "The answers" }
            p { (self.answers()) }
        }
    }

    fn goals(&self) -> String {
        let mut text = String::from(
            "Find a way from the start to the door. A move takes you one square up, down, left or \
             right, and you may cross your own path. Any way that gets there wins, but try to \
             match the best, which stands under each puzzle.",
        );
        let aims_for = |objective| self.any(|level| level.objective() == objective);
        if aims_for(Objective::Cheapest) {
            text += " Where that is a cost, add up every square that you enter: each costs 1, \
                     unless it shows a number.";
            if self.any(|level| level.objective() == Objective::Cheapest && level.has_movers()) {
                text += " A wait costs the square that you stand on.";
            }
        }
        if aims_for(Objective::Safest) {
            text += " A close call is a move that leaves you beside something deadly; corners do \
                     not count.";
        }
        text
    }

    /// Each row of the key: its pictures, the cost that they show, and what they mean.
    fn symbols(&self) -> Vec<(Vec<Tile>, Cost, String)> {
        use TileKind::*;
        let mut rows = Vec::new();
        let mut explain = |is_meant: &dyn Fn(Tile) -> bool, most: usize, text: &str| {
            let tiles = self.tiles.iter().copied().filter(|&tile| is_meant(tile)).take(most);
            let tiles = Vec::from_iter(tiles);
            if !tiles.is_empty() {
                rows.push((tiles, Cost::ONE, text.to_owned()));
            }
        };
        let of = |kind| move |tile: Tile| tile.kind() == kind;
        explain(&of(Start), 1, "You start here.");
        explain(&of(Door), 1, &self.door());
        explain(&of(Wall), 1, "A wall. You cannot enter it, or leave the grid.");
        explain(&of(Key), 2, &self.keys());
        explain(&of(Gate), 2, "A gate. It blocks you until you hold a key with the same letter.");
        explain(&of(Hazard), 2, "Deadly. It never moves, and you must never enter its square.");
        explain(&of(Ice), 1, &self.ice());
        explain(&of(Arrow), 2, Mechanic::Arrows.rule());
        explain(
            &|tile| matches!(tile.kind(), SmallKey | Lock),
            2,
            &format!("{} {LOCKS}", Mechanic::Locks.rule()),
        );
        explain(
            &of(Patrol),
            2,
            &format!("{} Its point shows the way it faces.", Mechanic::Patrols.rule()),
        );
        explain(&of(Chaser), 1, &format!("{} {CHASERS}", Mechanic::Chasers.rule()));

        let shown = |level: &Level| {
            let mut costs = level.size().positions().map(|pos| (level.tile(pos), level.cost(pos)));
            costs.find(|&(tile, cost)| shows_cost(tile, cost))
        };
        if let Some((_, cost)) = self.puzzles.iter().find_map(|puzzle| shown(&puzzle.level)) {
            let text = match self.any(|level| level.objective() == Objective::Cheapest) {
                true => "What the square costs, each time that you enter it.",
                false => "Rough ground. Its number makes no difference in these puzzles.",
            };
            let on_ice = if self.has(Ice) {
                " White floor ends a slide, with a number or without."
            } else {
                ""
            };
            rows.push((vec![Tile::Floor], cost, format!("{text}{on_ice}")));
        }
        rows
    }

    fn door(&self) -> String {
        let mut text = String::from("The door.");
        if self.any(|level| level.keys_needed() > 0) {
            text += " It opens once you hold every key";
            text += if self.any(has_spare_keys) { ", or as many as the puzzle says." } else { "." };
            text += " Until then it blocks you like a wall";
            text += if self.any(can_cross_door) {
                ", unless the puzzle lets you cross it."
            } else {
                "."
            };
        }
        if self.uses(Mechanic::Exits) {
            text += " Where there are several, any open one wins.";
        }
        text
    }

    fn keys(&self) -> String {
        let mut text = String::from("A key. You pick it up by entering its square, and keep it.");
        let colours = Colour::ALL.into_iter().filter(|colour| self.tiles.contains(&colour.key()));
        let letters = Vec::from_iter(colours.map(|colour| initial(Some(colour))));
        if !letters.is_empty() {
            text += &format!(" Those marked {} count towards the door too.", list(letters));
        }
        text
    }

    fn ice(&self) -> String {
        let stops = if self.has(TileKind::Arrow) { "on an arrow or " } else { "" };
        let is_deadly = self.has(TileKind::Hazard) || self.any(Level::has_movers);
        let kills = if is_deadly { ", and kills you if it meets something deadly" } else { "" };
        format!(
            "{} A slide is one move, however far it goes. It also ends {stops}in an open \
             door{kills}. The square of any other symbol, even once that has gone, neither starts \
             a slide nor stops one.",
            Mechanic::Ice.rule()
        )
    }

    fn movers(&self) -> Option<String> {
        let named = |names: &[(TileKind, &'static str)]| {
            Vec::from_iter(names.iter().filter(|(kind, _)| self.has(*kind)).map(|(_, name)| *name))
        };
        let movers = named(&[(TileKind::Patrol, "patrols"), (TileKind::Chaser, "chasers")]);
        let barriers = named(&[
            (TileKind::Wall, "walls"),
            (TileKind::Hazard, "deadly squares"),
            (TileKind::Door, "doors"),
            (TileKind::Gate, "gates"),
            (TileKind::Lock, "locks"),
        ]);
        (!movers.is_empty()).then(|| {
            format!(
                "The {} are drawn where they begin; coins make good markers for them. You move \
                 first, and win as soon as you enter an open door. They are blocked by the edge and \
                 by {}, open or shut, and by nothing else. A wait counts as a move, and is allowed \
                 only in their puzzles.",
                list(movers),
                list(barriers),
            )
        })
    }

    fn answers(&self) -> String {
        let mut text = String::from(
            "They are at the back, and each shows one best way as a line with arrowheads. Below it \
             are the moves: U is up, D down, L left and R right, and R3 is R three times.",
        );
        if self.has(TileKind::Ice) {
            text += " Among slides, a dot marks where each move ends.";
        }
        let waits =
            |it: &Puzzle| it.route.as_ref().is_ok_and(|it| it.moves().contains(&Move::Wait));
        if self.puzzles.iter().any(waits) {
            text += " W is a wait, and a tag marks its square.";
        }
        text
    }
}

const LOCKS: &str = "Without one, a lock blocks you like a wall. Once open, it stays open.";
const CHASERS: &str = "Each puzzle says how many steps it takes for one move of yours.";
