//! One turn of the game. Playing, replaying, hints and the search over states all come here, and
//! nothing else knows how the rules fit together.

use std::fmt;

use super::mechanics::{Pieces, arrows, ice};
use super::model::Level;
use super::player::Player;
use super::route::Move;
use super::tile::{Colour, Tile, TileKind};
use crate::grid::{Direction, Pos};

/// What came of a move that could be made.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The state at its end, or at the moment of the player's death.
    pub player: Player,
    /// The costs of the squares that it entered, or of the one that it waited on.
    pub cost: u32,
    /// The hazard or the mover that killed the player, if one did.
    pub killer: Option<Tile>,
}

/// Why a move cannot be made, or survived.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// It leaves the grid.
    Edge,
    /// It meets a wall.
    Wall,
    /// The player dies of this trap, enemy, patrol or chaser.
    Hazard(Tile),
    /// It meets a gate whose key is not held.
    Gate(Colour),
    /// It meets the door while a key is missing.
    ClosedDoor,
    /// The player has left by the door already.
    AlreadyWon,
    /// It enters an arrow from the front, or does not leave one along its direction.
    Arrow,
    /// It meets a lock, and the player has no small key.
    Lock,
    /// It waits, on a level without movers.
    NoWaiting,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Edge => f.write_str("it leaves the grid"),
            Self::Wall => f.write_str("it runs into a wall"),
            Self::Hazard(tile) if tile.is_mover() => {
                write!(f, "a {} catches the player", tile.kind().name())
            }
            Self::Hazard(tile) => write!(f, "it steps on a deadly {tile}"),
            Self::Gate(colour) => write!(f, "the {colour} gate is shut"),
            Self::ClosedDoor => f.write_str("the door is closed while a key is missing"),
            Self::AlreadyWon => f.write_str("the level is already won"),
            Self::Arrow => f.write_str("the arrow points another way"),
            Self::Lock => f.write_str("the lock needs a small key"),
            Self::NoWaiting => f.write_str("only a level with patrols or chasers allows waiting"),
        }
    }
}

impl std::error::Error for Stop {}

impl Level {
    /// The moves that the level has: four, and waiting if it has movers.
    #[inline]
    pub fn moves(&self) -> &'static [Move] {
        if self.has_movers() { &Move::ALL } else { &Move::ALL[..Direction::ALL.len()] }
    }

    /// The state after a move, if the player can make it and survives it.
    ///
    /// ```
    /// use keymaze_engine::grid::Pos;
    /// use keymaze_engine::level::{Level, Move, Stop};
    ///
    /// let level: Level = "mechanics: ice\nS~~K~~.D".parse()?;
    /// let player = level.step(level.player(), Move::Right)?;
    /// assert!(player.pos() == Pos::new(6, 0) && player.holds(0));
    /// assert_eq!(level.step(player, Move::Up), Err(Stop::Edge));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn step(&self, player: Player, action: impl Into<Move>) -> Result<Player, Stop> {
        let turn = self.turn(player, action.into())?;
        turn.killer.map_or(Ok(turn.player), |killer| Err(Stop::Hazard(killer)))
    }

    /// The whole of a turn, which may be deadly. A move that cannot be made takes no turn.
    #[inline(always)]
    pub fn turn(&self, player: Player, action: Move) -> Result<Turn, Stop> {
        self.watch_turn(player, action, |_| {})
    }

    /// The same, and `show` sees every moment of it, to animate: the state after each square that
    /// the player enters, and then after each step of the movers. Throughout a turn, the
    /// [movers](Self::movers) keep the order that they had before it.
    #[inline(always)]
    pub fn watch_turn(
        &self,
        player: Player,
        action: Move,
        mut show: impl FnMut(Player),
    ) -> Result<Turn, Stop> {
        if self.is_won(player) {
            return Err(Stop::AlreadyWon);
        }
        let mut turn = Turn { player, cost: 0, killer: None };
        match action.direction() {
            Some(direction) => self.move_player(&mut turn, direction, &mut show)?,
            None if self.has_movers() => turn.cost = self.cost(player.pos).get().into(),
            None => return Err(Stop::NoWaiting),
        }
        if let Some(pieces) = self.pieces()
            && self.has_movers()
            && !self.ends_game(&turn)
        {
            self.move_movers(&mut turn, pieces, &mut show);
        }
        Ok(turn)
    }

    #[inline(always)]
    fn ends_game(&self, turn: &Turn) -> bool {
        turn.killer.is_some() || self.is_won(turn.player)
    }

    /// Fails if the first square cannot be entered. Any later one just ends the slide.
    #[inline(always)]
    fn move_player(
        &self,
        turn: &mut Turn,
        direction: Direction,
        show: &mut impl FnMut(Player),
    ) -> Result<(), Stop> {
        let origin = self.tile(turn.player.pos);
        if !arrows::can_leave(origin, direction) {
            return Err(Stop::Arrow);
        }
        let mut is_sliding = ice::slides_from(origin, false);
        loop {
            match self.enter(turn, direction) {
                Ok(tile) => is_sliding = ice::slides_from(tile, is_sliding),
                Err(stop) if turn.cost == 0 => return Err(stop),
                Err(_) => return Ok(()),
            }
            show(turn.player);
            if !is_sliding || self.ends_game(turn) {
                return Ok(());
            }
        }
    }

    /// Takes the player one square on, and returns its tile.
    #[inline(always)]
    fn enter(&self, turn: &mut Turn, direction: Direction) -> Result<Tile, Stop> {
        let pos = self.size().neighbour(turn.player.pos, direction).ok_or(Stop::Edge)?;
        let tile = self.tile(pos);
        if !arrows::can_enter(tile, direction) {
            return Err(Stop::Arrow);
        }
        turn.player = self.entering(turn.player, pos)?;
        turn.killer =
            if tile.is_hazard() { Some(tile) } else { self.mover_at_distance(&turn.player, 0) };
        turn.cost += u32::from(self.cost(pos).get());
        Ok(tile)
    }

    /// `player` on `pos`, with what lies there opened or taken, if what they carry lets them on it.
    #[inline(always)]
    pub(crate) fn entering(&self, mut player: Player, pos: Pos) -> Result<Player, Stop> {
        let tile = self.tile(pos);
        match (tile.kind(), self.pieces()) {
            (TileKind::Wall, _) => return Err(Stop::Wall),
            (TileKind::Gate | TileKind::Door, _) if self.barriers(player).tiles().has(tile) => {
                return Err(tile.gate_colour().map_or(Stop::ClosedDoor, Stop::Gate));
            }
            (TileKind::Lock, Some(pieces)) if !pieces.locks.open(&mut player.pocket, pos) => {
                return Err(Stop::Lock);
            }
            _ => player.pos = pos,
        }
        if matches!(tile.kind(), TileKind::Key | TileKind::SmallKey) {
            self.pick_up(&mut player);
        }
        Ok(player)
    }

    #[inline(always)]
    fn move_movers(&self, turn: &mut Turn, pieces: &Pieces, show: &mut impl FnMut(Player)) {
        let player = &mut turn.player;
        let Pieces { patrols, chasers, .. } = pieces;
        player.phase = patrols.after(player.phase);
        let steps = if chasers.count > 0 { self.draft.chaser_speed as u8 } else { 1 };
        for _ in 0..steps {
            chasers.step(&self.draft, &mut player.chasers, player.pos);
            show(*player);
        }
        chasers.sort(&mut player.chasers);
        turn.killer = self.mover_at_distance(player, 0);
    }
}
