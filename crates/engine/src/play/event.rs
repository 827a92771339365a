//! A turn as a list of events, for a game to animate.

use crate::grid::Pos;
use crate::level::{Level, Player, Tile};

/// One thing that happens in a turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// What happens.
    pub kind: EventKind,
    /// When, from 0: a beat for each square that the player enters, and then for each step of the
    /// movers. The events of one beat happen together.
    pub beat: usize,
    /// What it happens to or with, as each kind tells.
    pub tile: Tile,
    /// Where it begins.
    pub from: Pos,
    /// Where it ends. That is the same square, unless something moves.
    pub to: Pos,
}

/// What happens in an [`Event`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EventKind {
    /// The player enters the next square, which has the tile.
    Player,
    /// The mover at this place among the [movers](Level::movers) of the game's
    /// [scene](super::Game::scene) takes a step. The tile shows where a patrol then faces.
    Mover(usize),
    /// The key or small key is picked up.
    Take,
    /// The gate, lock or door opens.
    Open,
    /// The hazard or mover kills the player.
    Die,
    /// The player leaves by the door.
    Win,
}

impl EventKind {
    /// In lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Player => "player",
            Self::Mover(_) => "mover",
            Self::Take => "take",
            Self::Open => "open",
            Self::Die => "die",
            Self::Win => "win",
        }
    }
}

/// Finds a turn's events by comparing each of its moments with the last, and so needs no rule.
pub(super) struct Recorder<'a> {
    level: &'a Level,
    last: Player,
    beat: usize,
    events: Vec<Event>,
}

impl<'a> Recorder<'a> {
    /// The events that lead from the state `before` through the `moments`.
    pub fn record(
        level: &'a Level,
        before: Player,
        moments: &[Player],
        killer: Option<Tile>,
    ) -> Vec<Event> {
        let mut recorder = Self { level, last: before, beat: 0, events: Vec::new() };
        for (beat, &moment) in moments.iter().enumerate() {
            recorder.beat = beat;
            recorder.note_moves(moment);
            recorder.note_pieces(moment);
            recorder.last = moment;
        }
        let end = recorder.last.pos();
        if let Some(killer) = killer {
            recorder.add(EventKind::Die, killer, end, end);
        } else if level.is_won(recorder.last) {
            recorder.add(EventKind::Win, Tile::Door, end, end);
        }
        recorder.events
    }

    fn add(&mut self, kind: EventKind, tile: Tile, from: Pos, to: Pos) {
        self.events.push(Event { kind, beat: self.beat, tile, from, to });
    }

    fn note_moves(&mut self, now: Player) {
        let Self { level, last, .. } = *self;
        if now.pos() != last.pos() {
            self.add(EventKind::Player, level.tile_now(last, now.pos()), last.pos(), now.pos());
        }
        for (mover, ((from, _), (to, tile))) in
            level.movers(last).zip(level.movers(now)).enumerate()
        {
            if from != to {
                self.add(EventKind::Mover(mover), tile, from, to);
            }
        }
    }

    fn note_pieces(&mut self, now: Player) {
        let Self { level, last, .. } = *self;
        // Most moments change nothing, and need no look at the grid.
        if (now.held(), now.small_keys()) == (last.held(), last.small_keys()) {
            return;
        }
        let is_taken = |tile: Tile| tile.is_key() || tile == Tile::SmallKey;
        let has_gone = |&pos: &Pos| level.is_vacated(now, pos) && !level.is_vacated(last, pos);
        for pos in level.as_draft().squares(is_taken).filter(has_gone) {
            self.add(EventKind::Take, level.tile(pos), pos, pos);
        }
        for pos in level.as_draft().squares(|tile| !is_taken(tile)).filter(has_gone) {
            self.add(EventKind::Open, level.tile(pos), pos, pos);
        }
        if level.is_door_open(now) && !level.is_door_open(last) {
            for &door in level.doors() {
                self.add(EventKind::Open, Tile::Door, door, door);
            }
        }
    }
}

impl Level {
    /// The tile at `pos` in the state `player`: floor if its piece [has gone](Self::is_vacated).
    pub fn tile_now(&self, player: Player, pos: Pos) -> Tile {
        if self.is_vacated(player, pos) { Tile::Floor } else { self.tile(pos) }
    }
}

#[cfg(test)]
mod tests {
    use crate::level::{Move, Route, Stop, Tile};
    use crate::play::Game;
    use crate::solve::Solver;

    fn game(text: &str) -> Game {
        Game::new(format!("mechanics: all\n{text}").parse().unwrap(), Solver::new())
    }

    /// The events of the route's last move.
    fn events(game: &mut Game, route: &str) -> Vec<String> {
        let route: Route = route.parse().unwrap();
        let turns = Vec::from_iter(route.moves().iter().map(|&action| game.play(action).unwrap()));
        let last = turns.last().unwrap().iter();
        last.map(|it| format!("{} {:?} {} {}>{}", it.beat, it.kind, it.tile, it.from, it.to))
            .collect()
    }

    #[test]
    fn a_slide_takes_and_opens_on_its_way() {
        let expected = [
            "0 Player ice 0,0>1,0",
            "1 Player small key 1,0>2,0",
            "1 Take small key 2,0>2,0",
            "2 Player lock 2,0>3,0",
            "2 Open lock 3,0>3,0",
            "3 Player red key 3,0>4,0",
            "3 Take red key 4,0>4,0",
            "3 Open red gate 5,0>5,0",
            "3 Open door 6,0>6,0",
            "4 Player floor 4,0>5,0",
            "5 Player door 5,0>6,0",
            "5 Win door 6,0>6,0",
        ];
        assert_eq!(events(&mut game("S~fLrRD"), "R"), expected);
    }

    #[test]
    fn the_movers_follow_the_player() {
        let mut game = game("D.S..M\n######\n}.####");
        let expected = [
            "0 Player floor 2,0>3,0",
            "1 Mover(0) left patrol 0,2>1,2",
            "1 Mover(1) chaser 5,0>4,0",
            "2 Mover(1) chaser 4,0>3,0",
            "2 Die chaser 3,0>3,0",
        ];
        assert_eq!(events(&mut game, "R"), expected);
        assert_eq!(game.play(Move::Left), Err(Stop::Hazard(Tile::Chaser)));
    }

    #[test]
    fn a_chaser_keeps_its_number_when_it_passes_another() {
        // The first chaser walks down past the second, which is walled in.
        let mut game = game("chaser-speed: 1\nM#M\n.##\n.##\n.##\nS.D");
        assert_eq!(events(&mut game, "WW"), ["0 Mover(0) chaser 0,1>0,2"]);
        game.undo();
        assert_eq!(events(&mut game, "W"), ["0 Mover(0) chaser 0,1>0,2"]);
    }

    #[test]
    fn doom_follows_moves_and_undos() {
        let mut game = game("DS>.^");
        let mut doomed = vec![game.is_doomed()];
        for _ in 0..3 {
            game.play(Move::Right).unwrap();
            doomed.push(game.is_doomed());
        }
        for _ in 0..3 {
            game.undo();
            doomed.push(game.is_doomed());
        }
        assert_eq!(doomed, [false, true, true, true, true, true, false]);
        assert_eq!(game.play(Move::Up), Err(Stop::Edge));
        game.play(Move::Left).unwrap();
        assert!(!game.is_doomed());
        assert_eq!(game.play(Move::Right), Err(Stop::AlreadyWon));
    }
}
