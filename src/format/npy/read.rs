//! Reading grids, with the costs, rules and indices that keymaze writes beside them.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use engine::grid::{Pos, Size};
use engine::level::Cost;

use super::files;
use super::files::{Header, read_exactly};
use crate::boundary::Boundary;
use crate::format::declaring::FieldForm;
use crate::format::raw_level::in_part;
use crate::format::source::{Input, LevelSource, Opened};
use crate::format::symbols::draw_symbols;
use crate::format::{Legend, ParseError, Place, RawLevel};

pub(crate) fn open(input: Input) -> Opened {
    let (path, boundary) = (input.path, &input.options.boundary);
    let mut file: Box<dyn Read + Send> = Box::new(BufReader::new(input.bytes));
    let header = Header::read(&mut file).map_err(ParseError::new)?;
    let (count, height, width) = match header.shape[..] {
        [height, width] => (1, height, width),
        [count, height, width] | [count, 1, height, width] | [count, height, width, 1] => {
            (count, height, width)
        }
        _ => {
            return Err(ParseError::foreign(format!(
                "the array has the shape {:?}; give one grid or a stack of them, with a number for \
                 each square (`argmax` makes that of one-hot planes)",
                header.shape
            )));
        }
    };
    let side = |side| usize::try_from(side).unwrap_or(usize::MAX);
    let size = if count == 0 { Size::new(1, 1) } else { Size::new(side(width), side(height)) };
    let size = size.map_err(ParseError::new)?;
    let costs = companion(path, boundary, files::COSTS, &header.shape, count, size)
        .map_err(ParseError::new)?;
    let one = Size::new(1, 1).map_err(ParseError::new)?;
    let list =
        |name| companion(path, boundary, name, &[count], count, one).map_err(ParseError::new);
    let indices = list(files::INDICES)?;
    let mut rules = files::RULE_ARRAYS.map(|_| None);
    for (rule, array) in rules.iter_mut().zip(files::RULE_ARRAYS) {
        *rule = list(array.name)?;
    }
    let legend = Legend::of_codes().with(&input.options.legend);
    let grids = Stack::new(file, header, count, size).map_err(ParseError::new)?;
    Ok(Box::new(Grids { grids, costs, indices, rules, legend, has_failed: false }))
}

/// The array `name` beside the `grids`, if it is there. It must have this `shape`.
fn companion(
    grids: Option<&Path>,
    boundary: &Boundary,
    name: &str,
    shape: &[u64],
    count: u64,
    size: Size,
) -> Result<Option<Stack>, String> {
    let Some(grids) = grids else { return Ok(None) };
    let own = grids.file_name().map(Path::new);
    let mut path = grids.with_file_name(files::companion_name(own, name));
    if own == Some(Path::new(files::GRIDS)) && !path.is_file() {
        path = grids.with_file_name(name);
    }
    if !path.is_file() {
        return Ok(None);
    }
    boundary.admit(&path).map_err(|outside| outside.to_string())?;
    let in_file = |why: String| format!("{} lies beside it, and {why}", path.display());
    let file = File::open(&path).map_err(|error| in_file(format!("cannot be read: {error}")))?;
    let mut file = Box::new(BufReader::new(file));
    let header = Header::read(&mut file).map_err(in_file)?;
    if header.shape != shape {
        let found = &header.shape;
        return Err(in_file(format!(
            "has the shape {found:?} in place of {shape:?}; move it away"
        )));
    }
    Stack::new(file, header, count, size).map(Some).map_err(in_file)
}

/// The grids of one array, in turn.
struct Stack {
    file: Box<dyn Read + Send>,
    header: Header,
    /// In Fortran's order the grids are interleaved, so all are held. Otherwise, just the last.
    bytes: Vec<u8>,
    count: u64,
    taken: u64,
    size: Size,
}

const CUT_SHORT: &str = "the array is cut short; save it again";

impl Stack {
    fn new(
        mut file: Box<dyn Read + Send>,
        header: Header,
        count: u64,
        size: Size,
    ) -> Result<Self, String> {
        let mut bytes = Vec::new();
        if header.is_fortran_order {
            let length = count.saturating_mul((size.squares() * header.number.bytes) as u64);
            bytes = read_exactly(&mut file, length).map_err(|_| CUT_SHORT)?;
        }
        Ok(Self { file, header, bytes, count, taken: 0, size })
    }

    fn advance(&mut self) -> Result<(), ParseError> {
        self.taken += 1;
        if !self.header.is_fortran_order {
            let length = (self.size.squares() * self.header.number.bytes) as u64;
            self.bytes =
                read_exactly(&mut self.file, length).map_err(|_| ParseError::new(CUT_SHORT))?;
        }
        Ok(())
    }

    /// A number of the last grid, unless it is a fraction.
    fn number(&self, x: usize, y: usize) -> Option<i128> {
        let (width, height) = (usize::from(self.size.width()), usize::from(self.size.height()));
        let place = if self.header.is_fortran_order {
            (x * height + y) * self.count as usize + (self.taken - 1) as usize
        } else {
            y * width + x
        };
        let length = self.header.number.bytes;
        self.header.number.decode(&self.bytes[place * length..][..length])
    }
}

struct Grids {
    grids: Stack,
    costs: Option<Stack>,
    indices: Option<Stack>,
    /// Those of the [`files::RULE_ARRAYS`] that are there.
    rules: [Option<Stack>; 5],
    legend: Legend,
    /// A file has ended early, so nothing more can be read.
    has_failed: bool,
}

impl Grids {
    fn advance(&mut self) -> Result<(), ParseError> {
        let lists = self.indices.iter_mut().chain(self.rules.iter_mut().flatten());
        [&mut self.grids]
            .into_iter()
            .chain(&mut self.costs)
            .chain(lists)
            .try_for_each(Stack::advance)
    }

    fn level(&self) -> Result<RawLevel, ParseError> {
        let size = self.grids.size;
        let (width, height) = (usize::from(size.width()), usize::from(size.height()));
        let number = |stack: &Stack, pos: Pos| stack.number(pos.x.into(), pos.y.into());
        if let Some(pos) = size.positions().find(|&pos| number(&self.grids, pos).is_none()) {
            return Err(ParseError::new(format!("{pos} holds no whole number; round the array")));
        }
        let symbols = |visit: &mut dyn FnMut(usize, usize, &str)| {
            let mut digits = itoa::Buffer::new();
            for y in 0..height {
                for x in 0..width {
                    let number = self.grids.number(x, y).unwrap_or_default();
                    match u8::try_from(number) {
                        Ok(small) => visit(x, y, digits.format(small)),
                        Err(_) => visit(x, y, &number.to_string()),
                    }
                }
            }
        };
        let mut raw = RawLevel::blank(width, height, Place::NOWHERE)?;
        draw_symbols(&mut raw, &self.legend, FieldForm::None, &symbols, &|_, _| Place::NOWHERE)?;
        raw.drawn = false;
        match &self.indices {
            Some(indices) => {
                raw.draft.labels.index = indices.number(0, 0).and_then(|n| n.try_into().ok())
            }
            None => raw.check_symbols(&self.legend, &symbols)?,
        }
        let rules = std::array::from_fn(|place| match &self.rules[place] {
            Some(list) => list.number(0, 0),
            None => Some(files::RULE_ARRAYS[place].usual.into()),
        });
        files::apply_rules(&mut raw.draft, rules).map_err(ParseError::new)?;
        let Some(costs) = &self.costs else { return Ok(raw) };
        for pos in size.positions() {
            let cost = number(costs, pos).and_then(|cost| Cost::new(cost.try_into().ok()?));
            let out_of_range =
                || ParseError::new(format!("the cost at {pos} is not 1 to 65,535; fix it"));
            let cost = cost.ok_or_else(out_of_range)?;
            if cost != Cost::ONE {
                raw.draft.list_cost(pos, cost).map_err(ParseError::new)?;
            }
        }
        Ok(raw)
    }
}

impl LevelSource for Grids {
    fn next_level(&mut self) -> Option<Result<RawLevel, ParseError>> {
        if self.has_failed || self.grids.taken == self.grids.count {
            return None;
        }
        let part = format!("grid {}", self.grids.taken);
        let level =
            self.advance().inspect_err(|_| self.has_failed = true).and_then(|()| self.level());
        Some(in_part(level, part))
    }
}
