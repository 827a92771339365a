//! Grids that can be read, but perhaps not as their author meant.

use engine::level::{Cost, Tile};

use super::census::{Census, Symbols};
use super::error::ParseError;
use super::hint::say;
use super::legend::Legend;
use super::reach::nearest_first;
use super::sketch::Sketch;
use super::square::Square;
use crate::words::quoted;

impl Sketch {
    /// Checks a finished sketch against the `symbols` that it was drawn from.
    pub fn check_symbols(&mut self, legend: &Legend, symbols: Symbols) -> Result<(), ParseError> {
        let labels = &self.draft.labels;
        let is_own =
            self.claims.route.is_some() || labels.index.is_some() && labels.algorithm.is_some();
        if is_own {
            return Ok(());
        }
        let (has_walls, has_start) = (self.holds(Tile::Wall), self.holds(Tile::Start));
        if legend.is_standard() && has_walls && has_start {
            return Ok(());
        }
        let size = self.draft.size();
        let census = Census::take((size.width().into(), size.height().into()), legend, symbols);
        if !has_walls {
            self.check_walls(&census, legend, symbols)?;
        }
        if !has_start {
            let guess = census.guess();
            if guess.iter().any(|&(_, tile)| tile == Tile::Start) {
                self.asides.push(say("if the symbols are your own, pass ") + census.hint(&guess));
            }
        }
        if !legend.is_standard() {
            for tally in census.ungiven() {
                let Some(square) = tally.square else { continue };
                if square.cost != Cost::ONE || !matches!(square.tile, Tile::Floor | Tile::Wall) {
                    self.left_out.push((tally.symbol.clone(), square));
                }
            }
        }
        Ok(())
    }

    /// In a grid without walls, stars or digits may be meant for them.
    fn check_walls(
        &mut self,
        census: &Census,
        legend: &Legend,
        symbols: Symbols,
    ) -> Result<(), ParseError> {
        let read_as = |symbol: &str| match symbol {
            "*" => "a route drawn on the floor".to_owned(),
            digit => format!("floor of cost {digit}"),
        };
        if let Some(frame) = census.frame().filter(|frame| frame.may_be_wall()) {
            let (symbol, shown) = (&*frame.symbol, quoted(&frame.symbol));
            let what =
                format!("{shown} runs round the grid like a wall, and means {}", read_as(symbol));
            let message = say(what) + "; if it is a wall, pass " + census.hint(&census.guess());
            // keymaze itself may write a ring of costly floor, but never among spaces or with `1`.
            let is_sure = match symbol {
                "*" => true,
                "1" => census.has_plain_floor(),
                _ => !census.has(".") && (census.has(" ") || !legend.is_standard()),
            };
            if is_sure {
                let word = frame.square.map(Square::word).unwrap_or_default();
                let keep = format!(" (if it is not, say `{symbol}={word}`)");
                return Err(self.place.error(message + say(keep)));
            }
            self.warnings.push(self.place.error(message));
            return Ok(());
        }
        for tally in census.ungiven().filter(|tally| tally.may_be_wall()) {
            let is_doubtful = match &*tally.symbol {
                "*" => !self.could_be_route(symbols),
                "1" => {
                    census.has_plain_floor()
                        && self.draft.costs().iter().all(|&cost| cost == Cost::ONE)
                }
                _ => false,
            };
            if is_doubtful {
                let what =
                    format!("{} is read as {}", quoted(&tally.symbol), read_as(&tally.symbol));
                let wall = census.hint(&[(&tally.symbol, Tile::Wall)]);
                self.warnings.push(self.place.error(say(what) + "; for a wall, pass " + wall));
            }
        }
        Ok(())
    }

    /// Whether the stars hang together with the start, through whatever a route is not drawn over.
    fn could_be_route(&self, symbols: Symbols) -> bool {
        let (draft, size) = (&self.draft, self.draft.size());
        let mut stars = vec![false; size.squares()];
        symbols(&mut |x, y, symbol| stars[y * usize::from(size.width()) + x] = symbol == "*");
        let Some(start) = size.positions().find(|&pos| draft.tile(pos) == Tile::Start) else {
            return false;
        };
        let is_marked = |pos| {
            let (is_star, tile) = (stars[size.index(pos)], draft.tile(pos));
            !tile.is_obstacle() && (is_star || tile != Tile::Floor || draft.cost(pos) != Cost::ONE)
        };
        let reached = nearest_first(draft, start, &is_marked).into_iter();
        reached.filter(|&pos| stars[size.index(pos)]).count()
            == stars.iter().filter(|&&star| star).count()
    }
}
