//! The grid that a map's tiles and objects are painted onto.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use tiled::Map;

use super::guard::MOST_SQUARES;
use super::layers::{Leaf, Placed};
use super::meaning::Meaning;
use super::objects::Area;
use crate::grid::Pos;
use crate::level::text::{Hint, Legend, Message, Place, Sketch, Square, say};
use crate::level::{Cost, Tile};
use crate::words::{grouped, short_list};

pub(super) struct Canvas {
    pub sketch: Sketch,
    extent: Area,
    /// How many squares objects have covered so far.
    covered: u64,
}

impl Canvas {
    pub fn new(extent: Area, legend: &Legend) -> Result<Self, String> {
        let side = |span: &Range<i64>| usize::try_from(span.end - span.start).unwrap_or(0);
        let sketch = Sketch::blank(side(&extent.x), side(&extent.y), Place::NOWHERE);
        let mut sketch = sketch.map_err(|fault| fault.to_string())?;
        if let Some(empty) = legend.given("empty") {
            sketch.draft.size().positions().for_each(|pos| sketch.draw(pos, empty, Place::default));
        }
        Ok(Self { sketch, extent, covered: 0 })
    }

    fn pos(&self, x: i64, y: i64) -> Option<Pos> {
        let Area { x: across, y: down } = &self.extent;
        let inside = across.contains(&x) && down.contains(&y);
        inside.then(|| Pos::new((x - across.start) as u16, (y - down.start) as u16))
    }

    /// Floor brings its own cost. Anything else stands on the floor beneath, and keeps that cost.
    fn paint(&mut self, pos: Pos, Meaning { tile, cost }: Meaning) {
        let draft = &self.sketch.draft;
        let beneath = if tile == Some(Tile::Floor) { Cost::ONE } else { draft.cost(pos) };
        let square =
            Square { tile: tile.unwrap_or(draft.tile(pos)), cost: cost.unwrap_or(beneath) };
        self.sketch.draw(pos, square, Place::default);
    }

    pub fn paint_tiles(
        &mut self,
        map: &Map,
        leaves: &[Leaf],
        legend: &Legend,
    ) -> Result<(), Message> {
        let (mut known, mut unknown) = (HashMap::new(), BTreeSet::new());
        let other = legend.given("other");
        for leaf in leaves {
            leaf.each_tile(|x, y, tile| {
                let (set, id) = (tile.tileset_index(), tile.id());
                let of_tile = || Meaning::of_tile(&map.tilesets()[set], id, legend);
                let own =
                    known.entry((set, id)).or_insert_with(of_tile).clone().unwrap_or_default();
                let meaning = match (own.or(leaf.meaning), other) {
                    (meaning, _) if meaning.is_known() => meaning,
                    // Decoration that is passed off as floor must not erase a wall beneath it.
                    (_, Some(Square::FLOOR)) => return,
                    (_, Some(other)) => other.into(),
                    (_, None) => return unknown.extend([(set, id)]),
                };
                self.pos(x, y).into_iter().for_each(|pos| self.paint(pos, meaning));
            });
        }
        let faults = known.into_iter().filter_map(|((_, id), meaning)| Some((id, meaning.err()?)));
        if let Some((id, fault)) = faults.min() {
            return Err(say(format!("tile {id}: {fault}")));
        }
        let name = |&(set, id): &(usize, u32)| match map.tilesets() {
            [_] => id.to_string(),
            many => format!("{}/{id}", many[set].name),
        };
        unknown.first().map_or(Ok(()), |first| {
            Err(say(format!(
                "nothing says what the tiles with ID {} are; give each a type such as wall in the \
                 tileset, or pass ",
                short_list(unknown.iter().map(name), 12),
            )) + Hint::legend(format!("{}=wall,other=floor", name(first))))
        })
    }

    pub fn place(&mut self, Placed { name, meaning, area }: &Placed) -> Result<(), String> {
        let clip =
            |span: &Range<i64>, to: &Range<i64>| span.start.max(to.start)..span.end.min(to.end);
        let (across, down) = (clip(&area.x, &self.extent.x), clip(&area.y, &self.extent.y));
        if across.is_empty() || down.is_empty() {
            return Err(format!("{name} lies outside the map; move it in"));
        }
        self.covered += ((across.end - across.start) * (down.end - down.start)) as u64;
        if self.covered > MOST_SQUARES {
            let limit = grouped(MOST_SQUARES);
            return Err(format!("objects cover more than the limit of {limit} squares; use fewer"));
        }
        for (x, y) in down.flat_map(|y| across.clone().map(move |x| (x, y))) {
            let Some(pos) = self.pos(x, y) else { continue };
            let there = self.sketch.draft.tile(pos);
            let meaning = match meaning.tile {
                Some(Tile::Floor) if there > Tile::Wall => Meaning { tile: None, ..*meaning },
                // A key under a door would be lost, and a key in a wall would breach it.
                Some(tile)
                    if there != Tile::Floor && tile.max(there) >= Tile::Start && tile != there =>
                {
                    return Err(format!("{name} shares {pos} with a {there}; move one of them"));
                }
                _ => *meaning,
            };
            self.paint(pos, meaning);
        }
        Ok(())
    }
}
