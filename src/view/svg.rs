//! A level as a picture that needs no script or style sheet, for a notebook.

use std::fmt::{self, Display, Formatter};

use engine::grid::Pos;
use engine::level::{Cost, Level, Route, Shade, Tile, TileKind};
use maud::{Markup, html};

/// In pixels: a square, and the most that a side of the picture takes.
const SQUARE: u16 = 16;
const LONGEST: u16 = 720;
/// Of a larger level, only the top left corner is drawn.
const MOST_SIDE: u16 = 256;
const GROUND: &str = "#1c1c1c";

/// A level as SVG, in a terminal's colours and symbols.
///
/// ```
/// let level: keymaze::Level = "S.KD".parse()?;
/// assert!(keymaze::view::Svg::new(&level, None).to_string().starts_with("<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Svg<'a> {
    level: &'a Level,
    route: Option<&'a Route>,
}

impl<'a> Svg<'a> {
    /// With any `route` drawn as far as it is legal.
    pub fn new(level: &'a Level, route: Option<&'a Route>) -> Self {
        Self { level, route }
    }

    fn line(&self, route: &Route) -> Markup {
        let start = self.level.start();
        let squares = [start].into_iter().chain(self.level.replay(route).squares);
        let points = String::from_iter(squares.map(|Pos { x, y }| format!("{x}.5,{y}.5 ")));
        html! {
            polyline fill="none" stroke="#5fd7af" stroke-width=".2" stroke-linejoin="round"
                points=(points) {}
        }
    }

    fn square(&self, pos @ Pos { x, y }: Pos) -> Markup {
        let tile = self.level.tile(pos);
        let symbol = match (tile.kind(), tile.facing()) {
            (TileKind::Arrow, Some(facing)) => ['↓', '←', '→', '↑'][facing as usize],
            (_, Some(facing)) => ['▼', '◀', '▶', '▲'][facing as usize],
            (_, None) => self.level.symbol(pos),
        };
        let (ground, ink) = match tile.facts().shade {
            _ if tile == Tile::Floor && self.level.cost(pos) == Cost::ONE => (None, None),
            // Dark enough for the route to show on it.
            _ if tile == Tile::Ice => (Some(24), Some(153)),
            Shade::Solid(colour) => (Some(colour), None),
            Shade::Faint(_) => (None, Some(143)),
            Shade::Bright(colour) => (None, Some(colour)),
            Shade::Block(colour) => (Some(colour), Some(16)),
            Shade::Danger(colour) => (Some(52), Some(colour)),
        };
        html! {
            @if let Some(colour) = ground {
                path d={ "M" (x) " " (y) "h1v1h-1z" } fill=(rgb(colour)) {}
            }
            @if let Some(colour) = ink {
                text x={ (x) ".5" } y={ (y) ".8" } fill=(rgb(colour)) { (symbol) }
            }
        }
    }
}

impl Display for Svg<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let size = self.level.size();
        let [width, height] = [size.width(), size.height()].map(|side| side.min(MOST_SIDE));
        let square = (LONGEST / width.max(height)).min(SQUARE);
        let squares = || (0..height).flat_map(|y| (0..width).map(move |x| Pos::new(x, y)));
        let is_ice = |&pos: &Pos| self.level.tile(pos) == Tile::Ice;
        let svg = html! {
            svg xmlns="http://www.w3.org/2000/svg" role="img"
                width=(square * width) height=(square * height)
                viewBox={ "0 0 " (width) " " (height) }
                font-family="monospace" font-weight="bold" font-size=".85" text-anchor="middle"
                shape-rendering="crispEdges"
            {
                title {
                    (self.level.name().unwrap_or("level")) ", " (size.to_string())
                    @if size.width().max(size.height()) > MOST_SIDE { ", top left corner" }
                }
                rect width=(width) height=(height) fill=(GROUND) {}
                // The route lies over the ice, and under all else.
                @for pos in squares().filter(is_ice) { (self.square(pos)) }
                @if let Some(route) = self.route { (self.line(route)) }
                @for pos in squares().filter(|pos| !is_ice(pos)) { (self.square(pos)) }
            }
        };
        out.write_str(&svg.into_string())
    }
}

/// One of a terminal's colours from 16 up: a cube of six steps a side, and then greys.
fn rgb(colour: u8) -> String {
    let cube = colour.saturating_sub(16);
    let [red, green, blue] = match colour.checked_sub(232) {
        Some(grey) => [8 + 10 * grey; 3],
        None => [cube / 36, cube / 6 % 6, cube % 6]
            .map(|step| if step == 0 { 0 } else { 55 + 40 * step }),
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}

#[cfg(all(test, feature = "tiled"))]
mod tests {
    use super::*;

    #[test]
    fn a_picture_is_well_formed_xml() {
        let level: Level = "name: <b>&'\nS^K\n.#.\n..D".parse().unwrap();
        let svg = Svg::new(&level, Some(&"DDU".parse().unwrap())).to_string();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let parts = || document.root_element().children();
        let texts = Vec::from_iter(parts().filter_map(|part| part.text()));
        assert_eq!(texts, ["<b>&', 3x3", "S", "^", "K", "D"]);
        let points = parts().find_map(|part| part.attribute("points"));
        assert_eq!(points, Some("0.5,0.5 0.5,1.5 0.5,2.5 0.5,1.5 "));
    }

    #[test]
    fn a_slide_is_drawn_over_its_ice_and_pieces_show_where_they_face() {
        let level: Level = "mechanics: all\nS~~D\na#}M".parse().unwrap();
        let svg = Svg::new(&level, Some(&"R".parse().unwrap())).to_string();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let parts = document.root_element().children().skip(1);
        let drawn = Vec::from_iter(parts.filter_map(|it| it.text().or(it.attribute("points"))));
        let slide = "0.5,0.5 1.5,0.5 2.5,0.5 3.5,0.5 ";
        assert_eq!(drawn, ["~", "~", slide, "S", "D", "↑", "▶", "M"]);
    }
}
