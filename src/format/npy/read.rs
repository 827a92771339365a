//! Reading grids, with the costs, rules, indices and parts that keymaze writes beside them.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use engine::grid::{Pos, Size};
use engine::level::{Cost, Label, Tile};

use super::files::{Header, MAGIC, read_exactly};
use super::{files, minigrid};
use crate::boundary::Boundary;
use crate::format::declaring::FieldForm;
use crate::format::raw_level::in_part;
use crate::format::source::{Input, LevelSource, Opened};
use crate::format::symbol_counts::SymbolCounts;
use crate::format::symbols::{Symbols, draw_symbols};
use crate::format::{Format, Hint, Legend, ParseError, Place, RawLevel, say};

/// Whose codes the numbers of an array are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Codes {
    Own,
    /// keymaze's, unless the grid shows otherwise.
    Unstated,
    MiniGrid,
}

pub(crate) fn open(input: Input) -> Opened {
    let is_stated =
        input.options.format == Some(Format::Npy) || !input.options.legend.is_standard();
    open_in(if is_stated { Codes::Own } else { Codes::Unstated }, input)
}

pub(super) fn open_in(codes: Codes, input: Input) -> Opened {
    let path = input.path.filter(|_| codes != Codes::MiniGrid);
    let boundary = &input.options.boundary;
    let grids = Stack::of_grids(Box::new(BufReader::new(input.bytes)), codes)?;
    let (count, size) = (grids.count, grids.size);
    let costs = companion(path, boundary, files::COSTS, &grids.header.shape, count, size)
        .map_err(ParseError::new)?;
    let one = Size::new(1, 1).map_err(ParseError::new)?;
    let list =
        |name| companion(path, boundary, name, &[count], count, one).map_err(ParseError::new);
    let indices = list(files::INDICES)?;
    let splits = list(files::SPLITS)?;
    let mut rules = files::RULE_ARRAYS.map(|_| None);
    for (rule, array) in rules.iter_mut().zip(files::RULE_ARRAYS) {
        *rule = list(array.name)?;
    }
    let legend = Legend::of_codes().with(&input.options.legend);
    let (arrays, warnings) = (1, Vec::new());
    Ok(Box::new(Grids {
        grids,
        costs,
        indices,
        splits,
        rules,
        legend,
        codes,
        arrays,
        warnings,
        has_ended: false,
    }))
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
    let read = if name == files::SPLITS { Header::read_text } else { Header::read };
    let header = read(&mut file).map_err(in_file)?;
    if header.shape != shape {
        let found = &header.shape;
        return Err(in_file(format!(
            "has the shape {found:?} in place of {shape:?}; move it away"
        )));
    }
    Stack::new(file, header, count, size, 1).map(Some).map_err(in_file)
}

/// The grids of one array, in turn.
struct Stack {
    file: Box<dyn Read + Send>,
    header: Header,
    /// In Fortran's order the grids are interleaved, so all are held. Otherwise, just the last.
    bytes: Vec<u8>,
    count: u64,
    taken: u64,
    /// Its last two axes, but for that of the channels.
    size: Size,
    /// How many numbers each square has.
    channels: usize,
}

const CUT_SHORT: &str = "the array is cut short; save it again";

impl Stack {
    /// The array of grids that comes next in `file`.
    fn of_grids(mut file: Box<dyn Read + Send>, codes: Codes) -> Result<Self, ParseError> {
        let header = Header::read(&mut file).map_err(ParseError::new)?;
        let has_triples = minigrid::has_triples(&header);
        let channels = if has_triples && codes == Codes::MiniGrid { 3 } else { 1 };
        let (count, height, width) = match header.shape[..header.shape.len() - channels / 3] {
            [height, width] => (1, height, width),
            [count, height, width] | [count, 1, height, width] | [count, height, width, 1] => {
                (count, height, width)
            }
            _ => {
                let message = say(format!(
                    "the array has the shape {:?}; give one grid or a stack of them, with a number \
                     for each square (`argmax` makes that of one-hot planes)",
                    header.shape
                ));
                let or_minigrid = say(", or if it is MiniGrid's, pass ") + Hint::Format("minigrid");
                return Err(ParseError::foreign(if has_triples {
                    message + or_minigrid
                } else {
                    message
                }));
            }
        };
        let side = |side| usize::try_from(side).unwrap_or(usize::MAX);
        let size = if count == 0 { Size::new(1, 1) } else { Size::new(side(width), side(height)) };
        Self::new(file, header, count, size.map_err(ParseError::new)?, channels)
            .map_err(ParseError::new)
    }

    fn new(
        mut file: Box<dyn Read + Send>,
        header: Header,
        count: u64,
        size: Size,
        channels: usize,
    ) -> Result<Self, String> {
        let mut bytes = Vec::new();
        if header.is_fortran_order {
            let length =
                count.saturating_mul((size.squares() * channels * header.number.bytes) as u64);
            bytes = read_exactly(&mut file, length).map_err(|_| CUT_SHORT)?;
        }
        Ok(Self { file, header, bytes, count, taken: 0, size, channels })
    }

    fn advance(&mut self) -> Result<(), ParseError> {
        self.taken += 1;
        if !self.header.is_fortran_order {
            let length = (self.size.squares() * self.channels * self.header.number.bytes) as u64;
            self.bytes =
                read_exactly(&mut self.file, length).map_err(|_| ParseError::new(CUT_SHORT))?;
        }
        Ok(())
    }

    /// A number of the last grid, unless it is a fraction.
    fn number(&self, x: usize, y: usize) -> Option<i128> {
        self.channel(x, y, 0)
    }

    fn channel(&self, x: usize, y: usize, channel: usize) -> Option<i128> {
        self.header.number.decode(self.item(x, y, channel))
    }

    fn item(&self, x: usize, y: usize, channel: usize) -> &[u8] {
        let (width, height) = (usize::from(self.size.width()), usize::from(self.size.height()));
        let place = if self.header.is_fortran_order {
            ((channel * width + x) * height + y) * self.count as usize + (self.taken - 1) as usize
        } else {
            (y * width + x) * self.channels + channel
        };
        let length = self.header.number.bytes;
        &self.bytes[place * length..][..length]
    }
}

struct Grids {
    grids: Stack,
    costs: Option<Stack>,
    indices: Option<Stack>,
    splits: Option<Stack>,
    /// Those of the [`files::RULE_ARRAYS`] that are there.
    rules: [Option<Stack>; 5],
    legend: Legend,
    codes: Codes,
    /// How many arrays of the file have been begun.
    arrays: u64,
    warnings: Vec<ParseError>,
    /// Nothing more can be read.
    has_ended: bool,
}

impl Grids {
    fn advance(&mut self) -> Result<(), ParseError> {
        let lists =
            [&mut self.indices, &mut self.splits].into_iter().chain(&mut self.rules).flatten();
        [&mut self.grids]
            .into_iter()
            .chain(&mut self.costs)
            .chain(lists)
            .try_for_each(Stack::advance)
    }

    /// Goes on to the array that another `np.save` has added to the file, if there is one.
    fn next_array(&mut self) -> Result<bool, ParseError> {
        let mut file = std::mem::replace(&mut self.grids.file, Box::new(io::empty()));
        let mut start = Vec::new();
        file.by_ref()
            .take(MAGIC.len() as u64)
            .read_to_end(&mut start)
            .map_err(ParseError::unreadable)?;
        if start != MAGIC {
            let ignored = ParseError::new("what follows the array is no array, and is ignored");
            self.warnings.extend((!start.is_empty()).then_some(ignored));
            return Ok(false);
        }
        self.arrays += 1;
        self.grids = Stack::of_grids(Box::new(MAGIC.chain(file)), self.codes)?;
        (self.costs, self.indices, self.splits, self.rules) = Default::default();
        Ok(true)
    }

    fn minigrid_level(&self) -> Result<RawLevel, ParseError> {
        let Stack { size, channels, .. } = self.grids;
        let number =
            |x: u16, y: u16, channel| self.grids.channel(x.into(), y.into(), channel).unwrap_or(-1);
        if channels == 1 {
            return minigrid::level(size, &self.legend, |pos| (number(pos.x, pos.y, 0), None));
        }
        // MiniGrid's first axis is x.
        let turned =
            Size::new(size.height().into(), size.width().into()).map_err(ParseError::new)?;
        minigrid::level(turned, &self.legend, |pos| {
            let [object, colour, state] = [0, 1, 2].map(|channel| number(pos.y, pos.x, channel));
            (object, Some((colour, state)))
        })
    }

    /// Fails if the last grid would be an odd level in keymaze's codes.
    fn refuse_other_codes(&self, symbols: Symbols) -> Result<(), ParseError> {
        let size = self.grids.size;
        let number = |pos: Pos| self.grids.number(pos.x.into(), pos.y.into()).unwrap_or_default();
        if minigrid::resembles(size, number) {
            let message = "these seem to be MiniGrid's codes, in which 2 is a wall; pass ";
            return Err(ParseError::new(say(message) + Hint::Format("minigrid")));
        }
        let sides = (size.width().into(), size.height().into());
        let counts = SymbolCounts::of(sides, &self.legend, symbols);
        let has_floor = counts.holds(Tile::Floor) || counts.holds(Tile::Ice);
        let is_odd_frame = |tile: Tile| match tile {
            Tile::Floor | Tile::Wall | Tile::Ice => false,
            _ => !tile.is_obstacle() || !has_floor,
        };
        let has_ends = counts.holds(Tile::Start) || counts.holds(Tile::Door);
        let sign = if counts
            .frame()
            .and_then(|frame| frame.square)
            .is_some_and(|it| is_odd_frame(it.tile))
        {
            "no walls round it"
        } else if !has_floor
            && counts.tallies.iter().any(|it| it.symbol == "1" && it.count > it.on_border + 2)
        {
            "no floor"
        } else if !has_ends && !counts.is_drawn_with("01") {
            "no start and no door"
        } else {
            return Ok(());
        };
        let blank = Legend::of(&[]);
        let counts = SymbolCounts::of(sides, &blank, symbols);
        let message = format!(
            "in keymaze's codes this has {sign}, so they seem to be others ({}); ",
            counts.contents()
        );
        Err(ParseError::new(
            say(message) + counts.advice() + "; if they are keymaze's, pass " + Hint::Format("npy"),
        ))
    }

    fn level(&self) -> Result<RawLevel, ParseError> {
        let size = self.grids.size;
        let (width, height) = (usize::from(size.width()), usize::from(size.height()));
        let number = |stack: &Stack, pos: Pos| stack.number(pos.x.into(), pos.y.into());
        if let Some(pos) = size.positions().find(|&pos| number(&self.grids, pos).is_none()) {
            return Err(ParseError::new(format!("{pos} holds no whole number; round the array")));
        }
        if self.codes == Codes::MiniGrid {
            return self.minigrid_level();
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
        if self.codes == Codes::Unstated && self.indices.is_none() {
            self.refuse_other_codes(&symbols)?;
        }
        let mut raw = RawLevel::blank(width, height, Place::NOWHERE)?;
        draw_symbols(&mut raw, &self.legend, FieldForm::None, &symbols, &|_, _| Place::NOWHERE)?;
        raw.drawn = false;
        match &self.indices {
            Some(indices) => {
                raw.draft.labels.index = indices.number(0, 0).and_then(|n| n.try_into().ok())
            }
            None => raw.check_symbols(&self.legend, &symbols)?,
        }
        let part = self.splits.as_ref().map(|splits| files::text_of(splits.item(0, 0, 0)));
        if let Some(part) = part.filter(|part| !part.is_empty()) {
            raw.draft.labels.set_part(Label::new(&part));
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
        while !self.has_ended && self.grids.taken == self.grids.count {
            let found = self.next_array();
            self.has_ended = found != Ok(true);
            if let Err(error) = found {
                return Some(Err(error.in_part(&format!("array {}", self.arrays))));
            }
        }
        if self.has_ended {
            return None;
        }
        let array =
            if self.arrays > 1 { format!("array {}, ", self.arrays) } else { String::new() };
        let part = format!("{array}grid {}", self.grids.taken);
        let level =
            self.advance().inspect_err(|_| self.has_ended = true).and_then(|()| self.level());
        Some(in_part(level, part))
    }

    fn last_warnings(&mut self) -> Vec<ParseError> {
        std::mem::take(&mut self.warnings)
    }
}
