//! A level as a picture that needs no script or style sheet, for a notebook.

use std::fmt::{self, Display, Formatter};

use engine::grid::Pos;
use engine::level::{Cost, Level, Route, Shade, Tile};

use super::page::Escaped;

/// In pixels: a square, and the most that a side of the picture takes.
const SQUARE: u32 = 16;
const LONGEST: u32 = 720;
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

    fn line(&self, out: &mut Formatter) -> fmt::Result {
        let Some(route) = self.route else { return Ok(()) };
        let (start, steps) = (self.level.start(), self.level.replay(route).figures.steps as usize);
        write!(
            out,
            r##"<polyline fill="none" stroke="#5fd7af" stroke-width=".2" stroke-linejoin="round" points=""##
        )?;
        for Pos { x, y } in [start].into_iter().chain(route.squares(start).take(steps)) {
            write!(out, "{x}.5,{y}.5 ")?;
        }
        out.write_str(r#""/>"#)
    }

    fn square(&self, pos @ Pos { x, y }: Pos, out: &mut Formatter) -> fmt::Result {
        let tile = self.level.tile(pos);
        let (ground, ink) = match tile.facts().shade {
            _ if tile == Tile::Floor && self.level.cost(pos) == Cost::ONE => return Ok(()),
            Shade::Solid(colour) => (Some(colour), None),
            Shade::Faint(_) => (None, Some(143)),
            Shade::Bright(colour) => (None, Some(colour)),
            Shade::Block(colour) => (Some(colour), Some(16)),
            Shade::Danger(colour) => (Some(52), Some(colour)),
        };
        if let Some(colour) = ground {
            write!(out, r#"<path d="M{x} {y}h1v1h-1z" fill="{}"/>"#, Rgb(colour))?;
        }
        let Some(colour) = ink else { return Ok(()) };
        let symbol = self.level.symbol(pos).to_string();
        write!(
            out,
            r#"<text x="{x}.5" y="{y}.8" fill="{}">{}</text>"#,
            Rgb(colour),
            Escaped(&symbol)
        )
    }
}

impl Display for Svg<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let size = self.level.size();
        let [width, height] = [size.width(), size.height()].map(|side| side.min(MOST_SIDE));
        let square = (LONGEST / u32::from(width.max(height))).min(SQUARE);
        let is_whole = size.width().max(size.height()) <= MOST_SIDE;
        let part = if is_whole { "" } else { ", top left corner" };
        write!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{}" height="{}" viewBox="0 0 {width} {height}" font-family="monospace" font-weight="bold" font-size=".85" text-anchor="middle" shape-rendering="crispEdges"><title>{}, {size}{part}</title><rect width="{width}" height="{height}" fill="{GROUND}"/>"#,
            square * u32::from(width),
            square * u32::from(height),
            Escaped(self.level.name().unwrap_or("level")),
        )?;
        self.line(out)?;
        for y in 0..height {
            (0..width).try_for_each(|x| self.square(Pos::new(x, y), out))?;
        }
        out.write_str("</svg>")
    }
}

/// One of a terminal's colours from 16 up: a cube of six steps a side, and then greys.
struct Rgb(u8);

impl Display for Rgb {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let cube = self.0.saturating_sub(16);
        let [red, green, blue] = match self.0.checked_sub(232) {
            Some(grey) => [8 + 10 * grey; 3],
            None => [cube / 36, cube / 6 % 6, cube % 6]
                .map(|step| if step == 0 { 0 } else { 55 + 40 * step }),
        };
        write!(out, "#{red:02x}{green:02x}{blue:02x}")
    }
}
