//! One level as SVG. It is plain shapes, with no style sheet or links, so that any program opens it.

use std::fmt::Write;

use engine::grid::Pos;
use engine::level::text::Rating;
use engine::level::{Cost, Level, Tile};
use maud::{Markup, html};

use super::glyphs::{self, GLINTS, ICE, INK, PAPER, SIDE, WALL, glyph, has_glyph};
use super::trail::Trail;
use crate::format::{Draw, ExportError, Losses};

/// Round the level, for its border.
const MARGIN: u32 = 2;
/// Beside a route, which has to stand out from them in black and white.
const FAINT_WALL: &str = "#b4b4b4";

/// Draws each level as a file of its own, with its route if it comes with one.
pub(crate) struct Pictures {
    pub are_with_routes: bool,
}

impl Draw for Pictures {
    const HOLDER: &str = "a picture";

    fn draw(
        &self,
        level: &Level,
        rating: Option<Rating>,
        losses: &mut Losses,
    ) -> Result<Vec<u8>, ExportError> {
        losses.add("a route if none was found", self.are_with_routes && rating.is_none());
        let trail = rating.map(|rating| Trail::new(level, rating.route));
        Ok((picture(level, trail.as_ref(), None).into_string() + "\n").into_bytes())
    }
}

/// A `square` of so many millimetres makes it for print. Otherwise a unit is a pixel.
pub fn picture(level: &Level, trail: Option<&Trail>, square: Option<f64>) -> Markup {
    let size = level.size();
    let [width, height] = [size.width(), size.height()].map(|side| u32::from(side) * SIDE);
    let shown = |units: u32| match square {
        Some(square) => format!("{:.2}mm", square * f64::from(units) / f64::from(SIDE)),
        None => units.to_string(),
    };
    let (outer_width, outer_height) = (width + 2 * MARGIN, height + 2 * MARGIN);
    let columns = (SIDE..width).step_by(SIDE as usize).map(|x| format!("M{x} 0v{height}"));
    let rows = (SIDE..height).step_by(SIDE as usize).map(|y| format!("M0 {y}h{width}"));
    let wall = if trail.is_some() { FAINT_WALL } else { WALL };
    // XML has no way to write these two.
    let name = level.name().unwrap_or("level").replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    html! {
        svg xmlns="http://www.w3.org/2000/svg" role="img"
            width=(shown(outer_width)) height=(shown(outer_height))
            viewBox={ "-" (MARGIN) " -" (MARGIN) " " (outer_width) " " (outer_height) }
        {
            title { (name) ", " (size.to_string()) }
            (with_pen(html! {
                rect width=(width) height=(height) fill=(PAPER) stroke="none" {}
                (ice(level))
                path.grid d=(String::from_iter(columns.chain(rows))) stroke="#aaa" stroke-width=".6" {}
                path.walls d=(area(level, Tile::Wall)) fill=(wall) stroke="none" {}
                rect width=(width) height=(height) stroke=(WALL) stroke-width="2" {}
                @if let Some(trail) = trail { (trail.line()) }
                (pieces(level))
                @if let Some(trail) = trail { (trail.waits()) }
            }))
        }
    }
}

/// The width and the height of a level's picture, in squares.
pub fn extent(level: &Level) -> (f64, f64) {
    let with_margins = |side: u16| f64::from(side) + f64::from(2 * MARGIN) / f64::from(SIDE);
    (with_margins(level.size().width()), with_margins(level.size().height()))
}

/// One square as a picture of its own, for a key to the symbols.
pub fn sample(tile: Tile, cost: Cost) -> Markup {
    let half = SIDE / 2;
    let ground = match tile {
        Tile::Wall => WALL,
        Tile::Ice => ICE,
        _ => PAPER,
    };
    html! {
        svg viewBox={ "-1 -1 " (SIDE + 2) " " (SIDE + 2) } aria-hidden="true" {
            (with_pen(html! {
                rect width=(SIDE) height=(SIDE) fill=(ground) stroke="#aaa" stroke-width=".6" {}
                @if tile == Tile::Ice { (glints(&format!("M0 0{GLINTS}"))) }
                g transform={ "translate(" (half) " " (half) ")" } { (contents(tile, cost)) }
            }))
        }
    }
}

fn with_pen(shapes: Markup) -> Markup {
    html! {
        g fill="none" stroke=(INK) stroke-width="1.5" stroke-linecap="round" stroke-linejoin="round"
            font-family="Helvetica, Arial, sans-serif" font-weight="bold" text-anchor="middle"
        { (shapes) }
    }
}

/// The outline of all the squares of one `tile`. As one shape they have no seams between them.
fn area(level: &Level, tile: Tile) -> String {
    let mut outline = String::new();
    for (y, row) in
        (0..).step_by(SIDE as usize).zip(level.tiles().chunks(level.size().width().into()))
    {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            let length = run.len() as u32 * SIDE;
            if run[0] == tile {
                let _ = write!(outline, "M{x} {y}h{length}v{SIDE}h-{length}z");
            }
            x += length;
        }
    }
    outline
}

fn ice(level: &Level) -> Markup {
    let squares = level.size().positions().filter(|&pos| level.tile(pos) == Tile::Ice);
    let corner = |Pos { x, y }| format!("M{} {}{GLINTS}", u32::from(x) * SIDE, u32::from(y) * SIDE);
    let all_glints = String::from_iter(squares.map(corner));
    html! {
        @if !all_glints.is_empty() {
            path.ice d=(area(level, Tile::Ice)) fill=(ICE) stroke="none" {}
            (glints(&all_glints))
        }
    }
}

fn glints(outline: &str) -> Markup {
    html! { path d=(outline) stroke="#567" stroke-width="1" {} }
}

fn pieces(level: &Level) -> Markup {
    // A patrol that is drawn facing a wall turns round before the first move.
    let movers = Vec::from_iter(level.movers(level.player()));
    let shown = |pos| match level.tile(pos) {
        tile if tile.is_mover() => movers.iter().find(|it| it.0 == pos).map_or(tile, |it| it.1),
        tile => tile,
    };
    let middle = |square: u16| u32::from(square) * SIDE + SIDE / 2;
    html! {
        @for pos in level.size().positions() {
            @let (tile, cost) = (shown(pos), level.cost(pos));
            @if has_glyph(tile) || shows_cost(tile, cost) {
                g class=(tile.to_string().replace(' ', "-"))
                    transform={ "translate(" (middle(pos.x)) " " (middle(pos.y)) ")" }
                { (contents(tile, cost)) }
            }
        }
    }
}

/// The cost of a square that no route enters means nothing.
pub fn shows_cost(tile: Tile, cost: Cost) -> bool {
    cost != Cost::ONE && !tile.is_obstacle()
}

fn contents(tile: Tile, cost: Cost) -> Markup {
    html! {
        (glyph(tile))
        @if shows_cost(tile, cost) { (glyphs::cost(cost.get(), has_glyph(tile))) }
    }
}
