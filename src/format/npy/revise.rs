//! Putting another grid in the place of one in an array, and in the arrays beside it.

use std::fs;
use std::io::Write;
use std::ops::Range;
use std::path::Path;

use engine::grid::Pos;
use engine::level::{Cost, Tile};

use super::array::Array;
use super::header::Header;
use super::write::Writer;
use super::{files, rules};
use crate::format::destination::{MemoryFiles, Subfolder};
use crate::format::export::{ExportError, Exporter, Losses};
use crate::format::revision::{Revised, Revision, Spelling, Swap, lost_track, unrevisable};
use crate::format::text::{Legend, Square};

pub(in crate::format) fn revise(swap: &Swap) -> Revised {
    let name = swap.file_name();
    let beside = |name: &str| {
        let path = swap.path.with_file_name(name);
        swap.options.boundary.admit(&path).ok().filter(|()| path.is_file())?;
        fs::read(path).ok()
    };
    let has_own = |name: String| swap.path.with_file_name(name).is_file();
    let own = Some(Path::new(&name));
    let is_named = name != files::GRIDS
        || has_own(files::indices_file(own))
        || has_own(files::costs_file(own));
    let main = own.filter(|_| is_named);
    let (costs, ids) = (files::costs_file(main), files::companion(main, files::IDS));

    let mut losses = Losses::default();
    losses.name(swap.new);
    let mut losses = losses.notes("a NumPy array");
    let old = Numbers::of(swap.bytes.to_vec())?;
    let (grids, stored_costs) = match swap.strokes() {
        Some(strokes) => (with_tiles(old, &strokes, swap)?, beside(&costs)),
        None => {
            let is_plain = old.header.shape.len() == 3 && old.holds_codes(swap);
            let loss = "the array becomes uint8 in keymaze's tile codes, with the shape (levels, \
                        height, width)";
            losses.extend((!is_plain).then(|| loss.to_owned()));
            (resized(swap)?, None)
        }
    };
    let mut files = Vec::new();
    if has_own(costs.clone()) || swap.new.costs().iter().any(|&cost| cost != Cost::ONE) {
        let stored =
            stored_costs.map_or_else(|| filled("<u2", &grids.header.shape, &[1, 0]), Ok)?;
        files.push((costs, with_costs(Numbers::of(stored)?, swap)?.bytes));
    }
    files.extend(beside(&ids).and_then(|stored| Some((ids, with_id(stored, swap)?))));
    for ((rule, kind), number) in rules::ARRAYS.into_iter().zip(rules::numbers(swap.new)) {
        let name = files::companion(main, rule);
        if has_own(name.clone()) || number > 0 {
            let stored =
                beside(&name).map_or_else(|| filled(kind, &[swap.all.len() as u64], &[0]), Ok);
            let mut list = Numbers::of(stored?)?;
            list.put(swap.place, number.into()).ok_or_else(lost_track)?;
            files.push((name, list.bytes));
        }
    }
    files.insert(0, (name, grids.bytes));
    Ok(Revision::new(files, losses))
}

/// An array with a number for each square of each level, or just for each level.
struct Numbers {
    bytes: Vec<u8>,
    header: Header,
    /// Where the numbers begin.
    start: usize,
}

impl Numbers {
    fn of(bytes: Vec<u8>) -> Result<Self, ExportError> {
        let mut numbers = &bytes[..];
        let header = Header::read(&mut numbers).map_err(|_| lost_track())?;
        let count = header.shape.iter().fold(1, |count: u64, &side| count.saturating_mul(side));
        if count > (numbers.len() / header.number.bytes) as u64 {
            return Err(lost_track());
        }
        Ok(Self { start: bytes.len() - numbers.len(), header, bytes })
    }

    /// The place of the number for a square of the level that is being saved.
    fn place(&self, pos: Pos, swap: &Swap) -> usize {
        let size = swap.new.size();
        if self.header.is_fortran_order {
            let square = usize::from(pos.x) * usize::from(size.height()) + usize::from(pos.y);
            square * swap.all.len() + swap.place
        } else {
            swap.place * size.squares() + size.index(pos)
        }
    }

    fn span(&self, place: usize) -> Range<usize> {
        let start = self.start + place * self.header.number.bytes;
        start..start + self.header.number.bytes
    }

    fn get(&self, pos: Pos, swap: &Swap) -> Option<i128> {
        self.header.number.decode(self.bytes.get(self.span(self.place(pos, swap)))?)
    }

    fn set(&mut self, pos: Pos, number: i128, swap: &Swap) -> Option<()> {
        self.put(self.place(pos, swap), number)
    }

    /// `None` if the array's type cannot hold the `number`.
    fn put(&mut self, place: usize, number: i128) -> Option<()> {
        let (span, bytes) = (self.span(place), self.header.number.encode(number)?);
        self.bytes.get_mut(span).map(|old| old.copy_from_slice(&bytes))
    }

    fn holds_codes(&self, swap: &Swap) -> bool {
        let codes = swap.old.tiles().iter().map(|&tile| tile as u8);
        !self.header.number.is_boolean() && codes.eq(self.bytes[self.start..].iter().copied())
    }
}

/// The `grids` with the numbers that they use already, or else with keymaze's codes.
fn with_tiles(mut grids: Numbers, strokes: &[Pos], swap: &Swap) -> Result<Numbers, ExportError> {
    let legend = Legend::of_codes().with(&swap.options.legend);
    let meaning = |number: i128| legend.cell(&number.to_string());
    let mut usual = swap.usual(Spelling::AsTyped, |pos| grids.get(pos, swap));
    for &pos in strokes {
        let (tile, cost) = (swap.new.tile(pos), swap.new.cost(pos));
        // A legend may give a number a cost. Any other is in the array of costs.
        let fits = |number: &i128| {
            meaning(*number).is_some_and(|is| is == Square::of(tile) || is == Square { tile, cost })
        };
        let given = legend.symbol(Square::of(tile), |symbol| symbol.parse::<i64>().is_ok());
        let numbers = [
            grids.get(pos, swap),
            usual.remove(&pos),
            given.and_then(|symbol| symbol.parse().ok()),
            Some((tile as u8).into()),
        ];
        let number = numbers.into_iter().flatten().find(fits);
        number.and_then(|number| grids.set(pos, number, swap)).ok_or_else(|| no_number(tile))?;
    }
    Ok(grids)
}

fn no_number(tile: Tile) -> ExportError {
    unrevisable(&format!("this array, with its legend, has no number for a {tile}"))
}

fn with_costs(mut costs: Numbers, swap: &Swap) -> Result<Numbers, ExportError> {
    let squares = swap.strokes().unwrap_or_else(|| swap.new.size().positions().collect());
    for pos in squares {
        let cost = swap.new.cost(pos);
        let too_high = || unrevisable(&format!("its array of costs cannot hold {cost}"));
        costs.set(pos, cost.get().into(), swap).ok_or_else(too_high)?;
    }
    Ok(costs)
}

/// The array of `ids`, if it has the old level's, with the new one's.
fn with_id(mut ids: Vec<u8>, swap: &Swap) -> Option<Vec<u8>> {
    let text = |id: String| Vec::from_iter(id.chars().flat_map(|c| u32::from(c).to_le_bytes()));
    let new = text(swap.new.id().to_string());
    let start = ids.len().checked_sub((swap.all.len() - swap.place) * new.len())?;
    let old = &mut ids[start..start + new.len()];
    // Each id begins with the same letter.
    (old[..4] == new[..4]).then(|| old.copy_from_slice(&new))?;
    Some(ids)
}

fn resized(swap: &Swap) -> Result<Numbers, ExportError> {
    if swap.all.len() > 1 {
        return Err(unrevisable(&format!("every level of this array must be {}", swap.old.size())));
    }
    let legend = Legend::of_codes().with(&swap.options.legend);
    let is_misread =
        |&&tile: &&Tile| legend.cell(&(tile as u8).to_string()) != Some(Square::of(tile));
    if let Some(&tile) = swap.new.tiles().iter().find(is_misread) {
        return Err(no_number(tile));
    }
    let files = MemoryFiles::new();
    let mut writer = Box::new(Writer::new(Subfolder::new(files.clone()), None)?);
    writer.write(swap.new, 0, None)?;
    writer.finish()?;
    Numbers::of(files.remove(files::GRIDS).unwrap_or_default())
}

/// An array of this `kind` and `shape` that has one `number` throughout.
fn filled(kind: &str, shape: &[u64], number: &[u8]) -> Result<Vec<u8>, ExportError> {
    let files = MemoryFiles::new();
    let mut array = Array::create(&Subfolder::new(files.clone()), files::GRIDS, kind)?;
    array.write_all(&number.repeat(shape.iter().product::<u64>() as usize))?;
    let sides = Vec::from_iter(shape.iter().map(u64::to_string)).join(", ");
    array.finish(&format!("({sides}{})", if shape.len() == 1 { "," } else { "" }))?;
    Ok(files.remove(files::GRIDS).unwrap_or_default())
}
