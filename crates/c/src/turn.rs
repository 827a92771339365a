//! What comes of a move, as C sees it.

use std::ffi::c_char;

use engine::level::Stop;
use engine::play;

use crate::boundary::symbol;

/// Whether a move took a turn, or why not.
#[repr(C)]
pub enum Outcome {
    /// The call failed.
    Error = -1,
    /// A turn passed. It may have been deadly.
    Moved,
    /// A wall or the edge is in the way.
    Wall,
    /// A gate is shut.
    Gate,
    /// The door is closed.
    Door,
    /// An arrow points another way.
    Arrow,
    /// A lock needs a small key.
    Lock,
    /// Only a level with movers allows waiting.
    Wait,
    /// The player has won or died already.
    Over,
}

impl From<Stop> for Outcome {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Gate(_) => Self::Gate,
            Stop::ClosedDoor => Self::Door,
            Stop::Arrow => Self::Arrow,
            Stop::Lock => Self::Lock,
            Stop::NoWaiting => Self::Wait,
            Stop::AlreadyWon | Stop::Hazard(_) => Self::Over,
            _ => Self::Wall,
        }
    }
}

/// What happens in an event.
#[repr(C)]
pub enum EventKind {
    /// The player enters the next square, which has the tile.
    Player,
    /// A patrol or a chaser takes a step. The tile shows where a patrol then faces.
    Mover,
    /// The key or small key is picked up.
    Take,
    /// The gate, lock or door opens.
    Open,
    /// The hazard or mover kills the player.
    Die,
    /// The player leaves by the door.
    Win,
}

/// One thing that happens in a turn.
#[repr(C)]
pub struct Event {
    /// What happens.
    pub kind: EventKind,
    /// When, from 0: a beat for each square that the player enters, and then for each step of the
    /// movers. The events of one beat happen together.
    pub beat: i32,
    /// The mover's index for `keymaze_game_mover`, or -1 if no mover steps.
    pub mover: i32,
    /// The column that it begins in.
    pub from_x: i32,
    /// The row that it begins in.
    pub from_y: i32,
    /// The column that it ends in.
    pub x: i32,
    /// The row that it ends in.
    pub y: i32,
    /// What it happens to or with.
    pub tile: c_char,
}

impl From<play::Event> for Event {
    fn from(event: play::Event) -> Self {
        let (kind, mover) = match event.kind {
            play::EventKind::Player => (EventKind::Player, -1),
            play::EventKind::Mover(mover) => (EventKind::Mover, mover as i32),
            play::EventKind::Take => (EventKind::Take, -1),
            play::EventKind::Open => (EventKind::Open, -1),
            play::EventKind::Die => (EventKind::Die, -1),
            play::EventKind::Win => (EventKind::Win, -1),
        };
        Self {
            kind,
            beat: event.beat as i32,
            mover,
            from_x: event.from.x.into(),
            from_y: event.from.y.into(),
            x: event.to.x.into(),
            y: event.to.y.into(),
            tile: symbol(event.tile),
        }
    }
}
