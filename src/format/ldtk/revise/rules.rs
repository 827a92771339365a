//! The tiles that an auto-layer's rules draw on one cell, as LDtk 1.5 works them out.

use super::schema::{LayerDef, Rule, TilesetDef, ValueDef};

/// In a pattern, this asks for any value, and its negative for none.
const ANYTHING: i32 = 1_000_001;
/// From here on, a number of a pattern stands for a group of values.
const GROUPS: i32 = 1000;

/// A layer's values, or for one of tiles a 1 where it has any.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Cells {
    pub width: i64,
    pub values: Vec<u32>,
}

impl Cells {
    pub fn get(&self, x: i64, y: i64) -> Option<u32> {
        let index = ((0..self.width).contains(&x) && y >= 0).then(|| y * self.width + x)?;
        self.values.get(index as usize).copied()
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Drawn {
    pub rule: i64,
    /// In the layer and in the tileset.
    pub px: [i64; 2],
    pub src: [i64; 2],
    pub flips: u8,
    pub tile: u32,
    pub alpha: f64,
}

#[derive(Default, PartialEq)]
pub(super) struct Drawing {
    pub tiles: Vec<Drawn>,
    /// The rules that would have drawn here, had their noise been known to allow it.
    pub undecided: Vec<i64>,
}

pub(super) struct Rules<'a> {
    /// Those that apply to the level, the one that draws on top first.
    pub rules: Vec<&'a Rule>,
    pub layer: &'a LayerDef,
    /// Of the layer that the rules look at.
    pub values: &'a [ValueDef],
    pub tileset: &'a TilesetDef,
    pub seed: i64,
    /// Of a cell, in pixels.
    pub side: i64,
}

impl Rules<'_> {
    /// `is_noisy` tells whether a rule's Perlin noise is known to let it draw on this cell.
    pub fn draw(&self, source: &Cells, at: (i64, i64), is_noisy: impl Fn(i64) -> bool) -> Drawing {
        let mut drawing = Drawing::default();
        for rule in self.rules.iter().filter(|rule| self.may_draw(rule, at)) {
            let allowed =
                |&flips: &u8| (rule.flip_x || flips & 1 == 0) && (rule.flip_y || flips & 2 == 0);
            let ways =
                (0..4).filter(allowed).filter(|&flips| self.matches(rule, source, at, flips));
            let ways = ways.take(if rule.break_on_match { 1 } else { 4 });
            let tiles = Vec::from_iter(ways.flat_map(|flips| self.tiles(rule, at, flips)));
            if tiles.is_empty() {
                continue;
            }
            if rule.perlin_active && !is_noisy(rule.uid) {
                drawing.undecided.push(rule.uid);
                continue;
            }
            let is_last = rule.break_on_match || self.hides_the_rest(rule, &tiles);
            drawing.tiles.extend(tiles);
            if is_last {
                break;
            }
        }
        drawing
    }

    /// Whether the rule's spacing and its chance fall on this cell.
    fn may_draw(&self, rule: &Rule, (x, y): (i64, i64)) -> bool {
        let (across, down) = (i64::from(rule.x_modulo.max(1)), i64::from(rule.y_modulo.max(1)));
        let column = if rule.checker == "Horizontal" {
            x + y / down % 2
        } else {
            x - i64::from(rule.x_offset)
        };
        let row = if rule.checker == "Vertical" {
            y + x / across % 2
        } else {
            y - i64::from(rule.y_offset)
        };
        let roll = self.random(rule, 0, (x, y), 100) as f64;
        column % across == 0 && row % down == 0 && roll < rule.chance.unwrap_or(1.0) * 100.0
    }

    fn matches(&self, rule: &Rule, source: &Cells, (x, y): (i64, i64), flips: u8) -> bool {
        let size = i64::from(rule.size.max(1));
        (0..).zip(&rule.pattern).filter(|&(_, &wanted)| wanted != 0).all(|(place, &wanted)| {
            let (right, down) = (place % size - size / 2, place / size - size / 2);
            let found = source.get(x + right * sign(flips & 1), y + down * sign(flips & 2));
            found.or(rule.out_of_bounds_value).is_some_and(|value| {
                let is_it = match wanted.saturating_abs() {
                    ANYTHING => value != 0,
                    group @ GROUPS.. => self.values.iter().any(|own| {
                        own.value == i64::from(value)
                            && own.group_uid == i64::from(group / GROUPS - 1)
                    }),
                    exactly => i64::from(value) == i64::from(exactly),
                };
                is_it == (wanted > 0)
            })
        })
    }

    fn tiles(&self, rule: &Rule, at: (i64, i64), flips: u8) -> Vec<Drawn> {
        let is_stamp = rule.tile_mode == "Stamp";
        let pick = |count: usize| self.random(rule, flips, at, count as i64) as usize;
        let ids = match &rule.tile_ids {
            Some(ids) if is_stamp => Some(&ids[..]),
            Some(ids) => ids.chunks(1).nth(pick(ids.len())),
            None => rule.tile_rects_ids.get(pick(rule.tile_rects_ids.len())).map(Vec::as_slice),
        };
        let TilesetDef { columns, tile_grid_size, spacing, padding, .. } = *self.tileset;
        let cell = |id: u32| [id % columns.max(1), id / columns.max(1)].map(i64::from);
        let ids = ids.unwrap_or_default();
        let scatter = |salt, low: i32, high: i32| {
            i64::from(low) + self.random(rule, salt, at, i64::from(high) - i64::from(low) + 1)
        };
        let nudges = [
            i64::from(rule.tile_x_offset)
                + scatter(flips, rule.tile_random_x_min, rule.tile_random_x_max),
            i64::from(rule.tile_y_offset)
                + scatter(1, rule.tile_random_y_min, rule.tile_random_y_max),
        ];
        let pivots =
            [(rule.pivot_x, self.layer.tile_pivot_x), (rule.pivot_y, self.layer.tile_pivot_y)];
        let drawn = |&tile: &u32| {
            let px = [0, 1].map(|axis| {
                let places = ids.iter().map(|&id| cell(id)[axis]);
                let (first, last) = (places.clone().min().unwrap_or(0), places.max().unwrap_or(0));
                let (of_rule, of_layer) = pivots[axis];
                let cells =
                    (cell(tile)[axis] - first) as f64 - of_rule * (last - first) as f64 + of_layer;
                let in_stamp =
                    if is_stamp { i64::from((cells * self.side as f64) as i32) } else { 0 };
                [at.0, at.1][axis] * self.side
                    + (in_stamp + nudges[axis]) * sign(flips & (1 << axis))
            });
            let pitch = i64::from(tile_grid_size) + i64::from(spacing);
            let src = cell(tile).map(|place| i64::from(padding) + place * pitch);
            Drawn { rule: rule.uid, px, src, flips, tile, alpha: rule.alpha.unwrap_or(1.0) }
        };
        ids.iter().map(drawn).collect()
    }

    fn hides_the_rest(&self, rule: &Rule, tiles: &[Drawn]) -> bool {
        let opaque = self.tileset.cached_pixel_data["opaqueTiles"].as_str().unwrap_or_default();
        let nudges = [
            [rule.tile_x_offset, rule.tile_random_x_min, rule.tile_random_x_max],
            [rule.tile_y_offset, rule.tile_random_y_min, rule.tile_random_y_max],
        ];
        let hides = |drawn: &Drawn| {
            drawn.alpha >= 1.0 && opaque.as_bytes().get(drawn.tile as usize) == Some(&b'1')
        };
        nudges == [[0; 3]; 2] && tiles.iter().any(hides)
    }

    /// LDtk's number below `bound` for a cell. It runs as JavaScript, where a product is rounded to
    /// a float before it is cut to 32 bits.
    fn random(&self, rule: &Rule, salt: u8, (x, y): (i64, i64), bound: i64) -> i64 {
        let seed = self.seed.wrapping_add(rule.uid).wrapping_add(salt.into());
        let sum = seed.wrapping_add(x * 374_761_393 + y * 668_265_263) as i32;
        let mixed = (f64::from(sum ^ (sum >> 13)) * 1_274_126_177.0) as i64 as i32;
        i64::from(mixed ^ (mixed >> 16)) % bound.max(1)
    }
}

fn sign(flip: u8) -> i64 {
    if flip == 0 { 1 } else { -1 }
}
