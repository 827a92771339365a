//! The engine of keymaze for JavaScript. Each of the two features is built as a module of its own.

#[cfg(feature = "package")]
pub mod package;
#[cfg(feature = "pages")]
pub mod pages;

use engine::level::Stop;

/// What scripts call the reason that a move was stopped.
fn name_of(stop: Stop) -> &'static str {
    match stop {
        Stop::Hazard(_) => "hazard",
        Stop::Gate(_) => "gate",
        Stop::ClosedDoor => "door",
        Stop::Arrow => "arrow",
        Stop::Lock => "lock",
        Stop::NoWaiting => "wait",
        _ => "wall",
    }
}
