//! Putting another grid in the place of one in an array, and in the arrays beside it.

use std::fs;
use std::ops::Range;
use std::path::Path;

use engine::grid::Pos;
use engine::level::{Cost, Tile};

use super::files;
use super::files::{Header, header_bytes, text_bytes};
use crate::format::export::Losses;
use crate::format::revision::{
    Edit, Revised, Revision, SymbolChoice, cannot_save, unsupported_layout,
};
use crate::format::{ExportError, Legend, Square};

pub(crate) fn revise(edit: &Edit) -> Revised {
    let name = edit.file_name.to_owned();
    let beside = |name: &str| {
        let path = edit.path.with_file_name(name);
        edit.options.boundary.admit(&path).ok().filter(|()| path.is_file())?;
        fs::read(path).ok()
    };
    let has_own = |name: String| edit.path.with_file_name(name).is_file();
    let own = Some(Path::new(&name));
    let is_named = name != files::GRIDS
        || [files::INDICES, files::COSTS]
            .iter()
            .any(|name| has_own(files::companion_name(own, name)));
    let main = own.filter(|_| is_named);
    let costs = files::companion_name(main, files::COSTS);
    let ids = files::companion_name(main, files::IDS);

    let mut losses = Losses::default();
    losses.name(edit.new);
    let mut losses = losses.notes("a NumPy array");
    let old = Numbers::of(edit.bytes.to_vec())?;
    let (grids, stored_costs) = match edit.changed() {
        Some(changed) => (with_tiles(old, &changed, edit)?, beside(&costs)),
        None => {
            let is_plain = old.header.shape.len() == 3 && old.holds_codes(edit);
            let loss = "the array becomes uint8 in keymaze's tile codes, with the shape (levels, \
                        height, width)";
            losses.extend((!is_plain).then(|| loss.to_owned()));
            (resized(edit)?, None)
        }
    };
    let mut files = Vec::new();
    if has_own(costs.clone()) || edit.new.costs().iter().any(|&cost| cost != Cost::ONE) {
        let stored = stored_costs.unwrap_or_else(|| filled("<u2", &grids.header.shape, &[1, 0]));
        files.push((costs, with_costs(Numbers::of(stored)?, edit)?.bytes));
    }
    files.extend(beside(&ids).and_then(|stored| Some((ids, with_id(stored, edit)?))));
    for (array, number) in files::RULE_ARRAYS.into_iter().zip(files::rule_numbers(edit.new)) {
        let name = files::companion_name(main, array.name);
        if has_own(name.clone()) || number != array.usual {
            let usual =
                || filled(array.dtype, &[edit.all.len() as u64], &array.usual.to_le_bytes());
            let stored = beside(&name).unwrap_or_else(usual);
            let mut list = Numbers::of(stored)?;
            list.put(edit.place, number.into()).ok_or_else(unsupported_layout)?;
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
        let header = Header::read(&mut numbers).map_err(|_| unsupported_layout())?;
        let count = header.shape.iter().fold(1, |count: u64, &side| count.saturating_mul(side));
        if count > (numbers.len() / header.number.bytes) as u64 {
            return Err(unsupported_layout());
        }
        if numbers[count as usize * header.number.bytes..].starts_with(files::MAGIC) {
            return Err(cannot_save("the file holds several arrays"));
        }
        Ok(Self { start: bytes.len() - numbers.len(), header, bytes })
    }

    /// The place of the number for a square of the level that is being saved.
    fn place(&self, pos: Pos, edit: &Edit) -> usize {
        let size = edit.new.size();
        if self.header.is_fortran_order {
            let square = usize::from(pos.x) * usize::from(size.height()) + usize::from(pos.y);
            square * edit.all.len() + edit.place
        } else {
            edit.place * size.squares() + size.index(pos)
        }
    }

    fn span(&self, place: usize) -> Range<usize> {
        let start = self.start + place * self.header.number.bytes;
        start..start + self.header.number.bytes
    }

    fn get(&self, pos: Pos, edit: &Edit) -> Option<i128> {
        self.header.number.decode(self.bytes.get(self.span(self.place(pos, edit)))?)
    }

    fn set(&mut self, pos: Pos, number: i128, edit: &Edit) -> Option<()> {
        self.put(self.place(pos, edit), number)
    }

    /// `None` if the array's type cannot hold the `number`.
    fn put(&mut self, place: usize, number: i128) -> Option<()> {
        let span = self.span(place);
        let bytes = self.header.number.encode(number)?;
        self.bytes.get_mut(span).map(|old| old.copy_from_slice(&bytes))
    }

    fn holds_codes(&self, edit: &Edit) -> bool {
        let codes = edit.old.tiles().iter().map(|&tile| tile as u8);
        !self.header.number.is_boolean() && codes.eq(self.bytes[self.start..].iter().copied())
    }
}

/// The `grids` with the numbers that they use already, or else with keymaze's codes.
fn with_tiles(mut grids: Numbers, changed: &[Pos], edit: &Edit) -> Result<Numbers, ExportError> {
    let legend = Legend::of_codes().with(&edit.options.legend);
    let meaning = |number: i128| legend.cell(&number.to_string());
    let mut usual = edit.usual(SymbolChoice::FromFile, |pos| grids.get(pos, edit));
    for &pos in changed {
        let (tile, cost) = (edit.new.tile(pos), edit.new.cost(pos));
        // A legend may give a number a cost. Any other is in the array of costs.
        let fits = |number: &i128| {
            meaning(*number).is_some_and(|is| is == Square::of(tile) || is == Square { tile, cost })
        };
        let given = legend.symbol(Square::of(tile), |symbol| symbol.parse::<i64>().is_ok());
        let numbers = [
            grids.get(pos, edit),
            usual.remove(&pos),
            given.and_then(|symbol| symbol.parse().ok()),
            Some((tile as u8).into()),
        ];
        let number = numbers.into_iter().flatten().find(fits);
        number.and_then(|number| grids.set(pos, number, edit)).ok_or_else(|| no_number(tile))?;
    }
    Ok(grids)
}

fn no_number(tile: Tile) -> ExportError {
    cannot_save(format!("this array, with its legend, has no number for a {tile}"))
}

fn with_costs(mut costs: Numbers, edit: &Edit) -> Result<Numbers, ExportError> {
    let squares = edit.changed().unwrap_or_else(|| edit.new.size().positions().collect());
    for pos in squares {
        let cost = edit.new.cost(pos);
        let too_high = || cannot_save(format!("its array of costs cannot hold {cost}"));
        costs.set(pos, cost.get().into(), edit).ok_or_else(too_high)?;
    }
    Ok(costs)
}

/// The array of `ids`, if it has the old level's, with the new one's.
fn with_id(mut ids: Vec<u8>, edit: &Edit) -> Option<Vec<u8>> {
    let id = edit.new.id().to_string();
    let new = text_bytes(&id, id.len());
    let start = ids.len().checked_sub((edit.all.len() - edit.place) * new.len())?;
    let old = &mut ids[start..start + new.len()];
    // Each id begins with the same letter.
    (old[..4] == new[..4]).then(|| old.copy_from_slice(&new))?;
    Some(ids)
}

fn resized(edit: &Edit) -> Result<Numbers, ExportError> {
    if edit.all.len() > 1 {
        return Err(cannot_save(format!("every level of this array must be {}", edit.old.size())));
    }
    let legend = Legend::of_codes().with(&edit.options.legend);
    let is_misread =
        |&&tile: &&Tile| legend.cell(&(tile as u8).to_string()) != Some(Square::of(tile));
    if let Some(&tile) = edit.new.tiles().iter().find(is_misread) {
        return Err(no_number(tile));
    }
    let size = edit.new.size();
    let header = header_bytes("|u1", &[1, size.height().into(), size.width().into()]);
    Numbers::of([&header, edit.new.codes()].concat())
}

/// An array of this `dtype` and `shape` that has one `number` throughout.
fn filled(dtype: &str, shape: &[u64], number: &[u8]) -> Vec<u8> {
    [header_bytes(dtype, shape), number.repeat(shape.iter().product::<u64>() as usize)].concat()
}
