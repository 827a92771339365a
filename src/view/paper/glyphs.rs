//! The shape of each tile, on a square of [`SIDE`] units whose middle is at 0,0.

use engine::grid::Direction;
use engine::level::{Colour, Tile, TileKind};
use maud::{Markup, html};

pub const SIDE: u32 = 24;
pub const INK: &str = "#111";
pub const PAPER: &str = "#fff";
/// Light enough for black symbols to stand out beside it.
pub const WALL: &str = "#707070";
const NUMBER: &str = "#444";
pub const ICE: &str = "#dcecf7";

/// Two glints, from a square's top left corner. They tell ice from floor where its tint is lost.
pub const GLINTS: &str = "m3 9l6-6m6 18l6-6";

/// Whether a tile has a shape. The others are the ground.
pub fn has_glyph(tile: Tile) -> bool {
    !matches!(tile, Tile::Floor | Tile::Wall | Tile::Ice)
}

/// It takes a stroke of [`INK`] from what holds it.
pub fn glyph(tile: Tile) -> Markup {
    let colour = tile.facts().colour;
    let turn = tile.facing().map(|facing| format!("rotate({})", degrees(facing)));
    html! {
        @match tile.kind() {
            TileKind::Floor | TileKind::Wall | TileKind::Ice => {}
            TileKind::Start => {
                circle r="9" fill=(PAPER) stroke-width="2" {}
                (lettering("S", 13, (0, 0), INK))
            }
            TileKind::Door => {
                path d="M-8 10V-2a8 8 0 0 1 16 0V10z" fill=(INK) {}
                (lettering("D", 12, (0, 2), PAPER))
            }
            TileKind::Key => (key(colour)),
            TileKind::Gate => {
                path d="M-10.5-10.5h21v21h-21z" fill=(tint(colour)) {}
                path d="M-7-10.5v21M7-10.5v21M0-10.5v3M0 10.5v-3" {}
                (lettering(&initial(colour), 13, (0, 0), INK))
            }
            TileKind::Hazard if tile == Tile::Trap => {
                path d="M-9 7l3-13l3 13l3-13l3 13l3-13l3 13z" fill=(INK) stroke-width="1" {}
            }
            TileKind::Hazard => {
                path d="M-7.5 9V-1a7.5 7.5 0 0 1 15 0V9l-3.75-3l-3.75 3l-3.75-3z" fill=(PAPER) {}
                path d="M-4.5-4l3 3m0-3l-3 3M1.5-4l3 3m0-3l-3 3" stroke-width="1.2" {}
            }
            TileKind::Arrow => {
                path transform=[turn] d="M-8-2.5H0V-7L9 0L0 7V2.5H-8z" fill=(PAPER) {}
            }
            TileKind::SmallKey => {
                path d="M0-2V9M0 8h4M0 4.5h3" stroke-width="2" {}
                circle cy="-5" r="3.2" fill=(INK) {}
            }
            TileKind::Lock => {
                path d="M-4.5-2V-5a4.5 4.5 0 0 1 9 0V-2" stroke-width="2" {}
                path d="M-7.5-2h15v11h-15z" fill=(INK) {}
                path d="M0 1.5v4" stroke=(PAPER) stroke-width="2.4" {}
            }
            TileKind::Patrol => {
                g transform=[turn] {
                    path d="M-8-7.5H1L10 0L1 7.5H-8z" fill=(INK) {}
                    path d="M0-3h.1M0 3h.1" stroke=(PAPER) stroke-width="3.6" {}
                }
            }
            TileKind::Chaser => {
                path d="M-8-2L-9-10L-3-6.5H3L9-10L8-2A8.3 8.3 0 1 1-8-2z" fill=(INK) {}
                path d="M-5-2l3 1.5M5-2L2-.5M-4 5l2-1.5l2 1.5l2-1.5l2 1.5" stroke=(PAPER) {}
            }
        }
    }
}

/// A coloured key has its initial in its bow, as its gates have between their bars.
fn key(colour: Option<Colour>) -> Markup {
    html! {
        @if colour.is_some() {
            path d="M2 0H10.5v4.5M7 0v3.5" stroke-width="2" {}
            circle cx="-4" r="7" fill=(tint(colour)) {}
            (lettering(&initial(colour), 11, (-4, 0), INK))
        } @else {
            path d="M-1 0H10v5M6 0v4" stroke-width="2.2" {}
            circle cx="-5" r="4.5" fill=(tint(None)) stroke-width="2.2" {}
        }
    }
}

/// Bold `text` of this `size`, about a point.
pub fn lettering(text: &str, size: u32, (x, y): (i32, i32), colour: &str) -> Markup {
    // Not every program that opens SVG knows `dominant-baseline`.
    let baseline = f64::from(y * 100 + size as i32 * 36) / 100.0;
    html! { text x=(x) y=(baseline) font-size=(size) fill=(colour) stroke="none" { (text) } }
}

/// A square's cost: in its middle, or in a corner if the square `is_taken` by something else.
pub fn cost(cost: u16, is_taken: bool) -> Markup {
    let text = cost.to_string();
    let digits = text.len() as u32;
    if !is_taken {
        return lettering(&text, (38 / digits).min(13), (0, 0), NUMBER);
    }
    let width = 3 + 4 * digits as i32;
    html! {
        rect x=(12 - width) y="4" width=(width) height="8" fill=(PAPER) stroke-width=".5" {}
        (lettering(&text, 7, (12 - width / 2, 8), INK))
    }
}

pub fn initial(colour: Option<Colour>) -> String {
    colour.map_or(String::new(), |colour| colour.name()[..1].to_uppercase())
}

/// Light enough for black to show on it.
fn tint(colour: Option<Colour>) -> &'static str {
    match colour {
        None => PAPER,
        Some(Colour::Red) => "#ffb3ad",
        Some(Colour::Green) => "#b2e8b0",
        Some(Colour::Blue) => "#b0d0ff",
        Some(Colour::Yellow) => "#fff099",
        Some(Colour::Purple) => "#e0bdff",
    }
}

/// Clockwise, from pointing right.
fn degrees(direction: Direction) -> u16 {
    match direction {
        Direction::Right => 0,
        Direction::Down => 90,
        Direction::Left => 180,
        Direction::Up => 270,
    }
}
