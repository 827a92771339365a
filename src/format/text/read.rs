//! Reading level text as a stream: the lines of one level at a time.

use std::io::BufRead;

use engine::level::text::Template;
use engine::level::{Level, Tile};

use super::fast::{read_canonical, whole_block};
use super::header::{RowFinder, has_word};
use super::lattice::WallStyle;
use super::line::{Kind, Line, Pending, Syntax};
use super::pieces::{TildeFences, mistyped_declaration, spells_title};
use super::{grid, header, numbers};
use crate::format::raw_level::refuse_mistyped_field;
use crate::format::source::{Input, LevelSource, Lines, Opened, SplitRequest, Unparsed};
use crate::format::spacing::{Spacing, plain};
use crate::format::{Hint, Legend, ParseError, RawLevel, Spaces, decode, say};
use crate::words::quoted;

/// The longest line of level text, in MiB.
const LONGEST_LINE: usize = 1;

/// Reads the text of exactly one level, as forgivingly as the command does.
///
/// ```
/// let level = keymaze::format::parse_level("The Crypt\ns . k\n# . d")?;
/// assert_eq!(level, "name: The Crypt\nS.K\n#.D".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn parse_level(text: &str) -> Result<Level, ParseError> {
    let raw = read_one(text.as_bytes(), Syntax { spacing: Spacing::SINGLE, ..Syntax::default() })?;
    raw.build(|pos| pos).map(|(level, _)| level)
}

/// Reads level text in which `?` marks the squares that are left to the generator.
pub(crate) fn read_template(bytes: &[u8]) -> Result<Template, ParseError> {
    let legend = Legend::default().with(&format!("?={}", Tile::Floor).parse()?);
    let syntax = Syntax { legend, template: true, ..Syntax::default() };
    let raw = read_one(bytes, syntax)?;
    let size = raw.draft.size();
    let mut open = vec![false; size.squares()];
    for &pos in &raw.open {
        open[size.index(pos)] = true;
    }
    Ok(Template { draft: raw.draft, open })
}

fn read_one(bytes: &[u8], syntax: Syntax) -> Result<RawLevel, ParseError> {
    Reader::new(decode(bytes).map_err(ParseError::new)?.as_bytes(), syntax).only()
}

pub(crate) fn open(input: Input) -> Opened {
    let legend = input.options.legend.clone();
    open_in(legend, input)
}

/// Reads level text that is drawn in `legend`.
pub(crate) fn open_in(legend: Legend, input: Input) -> Opened {
    let options = input.options;
    let has_ends = options.places(Tile::Start) && options.places(Tile::Door);
    let syntax = Syntax {
        legend,
        spacing: options.spacing(),
        pad: options.pad,
        has_ends,
        ..Syntax::default()
    };
    Ok(Box::new(Reader::new(input.stream(), syntax)))
}

pub(crate) fn open_thin(style: &'static WallStyle, input: Input) -> Opened {
    let syntax = Syntax {
        legend: input.options.legend.clone(),
        thin_walls: Some(style),
        ..Syntax::default()
    };
    Ok(Box::new(Reader::new(input.stream(), syntax)))
}

/// The levels of a text.
pub(crate) struct Reader<R> {
    lines: Lines<R>,
    /// With the letters of the mechanics that the pending lines declare.
    syntax: Syntax,
    /// The alphabet that each level begins with.
    legend: Legend,
    fences: TildeFences,
    pending: Pending,
    has_read_grid: bool,
    /// The lines of spaces alone, if any, that came before the pending block and that ended it.
    space_lines: [Option<u64>; 2],
    /// Warnings about lines that belong to no level.
    warnings: Vec<ParseError>,
}

impl<R: BufRead + Send> Reader<R> {
    /// Reads `text`, which is UTF-8 with LF line ends.
    pub fn new(text: R, syntax: Syntax) -> Self {
        let lines = Lines::new(text, LONGEST_LINE);
        Self {
            lines,
            legend: syntax.legend.clone(),
            syntax,
            fences: TildeFences::default(),
            pending: Pending::default(),
            has_read_grid: false,
            space_lines: [None; 2],
            warnings: Vec::new(),
        }
    }

    /// Holds the lines up to the next gap, and returns whether any text follows.
    fn read_block(&mut self, discard: bool) -> Result<bool, ParseError> {
        self.space_lines = [self.space_lines[1], None];
        // Lines of spaces are rows of floor only if another row follows them.
        let mut space_rows = 0;
        let mut more = false;
        while let Some(line) = self.lines.next() {
            let (number, text) = line?;
            let mut kind = Kind::of(text, &self.syntax.legend);
            let bare = matches!(kind, Kind::Row | Kind::Other)
                .then(|| plain(text))
                .filter(|it| it.len() < text.len());
            let bare = bare.map(|bare| (Kind::of(&bare, &self.syntax.legend), bare));
            // A title keeps its emoji as they are.
            let mut text = text;
            if let Some((its_kind, bare)) = &bare
                && (its_kind.is_row() || !has_word(bare))
            {
                (kind, text) = (*its_kind, bare);
            }
            if text.trim_start().starts_with("~~~") {
                kind = self.fences.kind_of(Line { number, text, kind }, self.pending.last());
            }
            if kind == Kind::Gap && !discard && is_row_of_spaces(text, &self.pending, &self.syntax)
            {
                self.space_lines[1].get_or_insert(number);
                if !holds_both_ends(&self.pending, &self.syntax) {
                    self.pending.push(number, text, Kind::Row)?;
                    space_rows += 1;
                    continue;
                }
            }
            if kind == Kind::Gap || space_rows > 0 && !kind.is_row() {
                if kind != Kind::Gap {
                    self.lines.unread();
                }
                more = true;
                break;
            }
            if !discard {
                self.pending.push(number, text, kind)?;
                if kind == Kind::Field {
                    self.syntax.declare(text);
                }
                (space_rows, self.space_lines[1]) = (0, None);
            }
        }
        for _ in 0..space_rows {
            self.pending.pop();
        }
        Ok(more)
    }

    /// The level among the pending lines, if its grid has come.
    fn pending_level(&self, more: bool) -> Result<Option<RawLevel>, ParseError> {
        if let Some(style) = self.syntax.thin_walls {
            return style.read(&self.pending.lines(0), &self.syntax.legend);
        }
        let mut level = self.level_among_numbers(more)?;
        if let (Some(raw), Some(line)) = (&mut level, self.space_lines[0].or(self.space_lines[1])) {
            let note = format!(
                "line {line} holds only spaces and so ends a level: if it is a row, draw a `.` in \
                 it and pass "
            );
            raw.notes.push(say(note) + Hint::Spaces(Some(Spaces::Floor)));
        }
        Ok(level)
    }

    /// The level of the last block, which may have lines of numbers above or below its grid.
    fn level_among_numbers(&self, more: bool) -> Result<Option<RawLevel>, ParseError> {
        let block = || self.pending.lines(self.pending.detached);
        let level_of = |block: Vec<Line>| match numbers::size_line(&block) {
            Some((at, sides)) => self.sized_level(block, at, &sides, more),
            None => self.level_in(block, more),
        };
        let mut level = level_of(block());
        let is_whole = |raw: &RawLevel| raw.holds(Tile::Start) && raw.holds(Tile::Door);
        if level.as_ref().is_ok_and(|raw| raw.as_ref().is_none_or(is_whole)) {
            return level;
        }
        let mut block = block();
        let numbers = numbers::beside_grid(&block, more || self.has_read_grid);
        let Some(first) = numbers.first() else { return level };
        if let Ok(Some(raw)) = &mut level {
            raw.notes.push(numbers::explain(&numbers));
            return level;
        }
        if !self.syntax.has_ends {
            return Err(first.place().error(numbers::explain(&numbers)));
        }
        block.retain(|line| numbers.iter().all(|skipped| skipped.number != line.number));
        if block.is_empty() { Ok(None) } else { self.level_in(block, more) }
    }

    /// The level in a `block` whose line `at` may give the `sides` of the grid below it.
    fn sized_level(
        &self,
        block: Vec<Line>,
        at: usize,
        sides: &[usize],
        more: bool,
    ) -> Result<Option<RawLevel>, ParseError> {
        let mut rest = block.clone();
        let line = rest.remove(at);
        let raw = match self.level_in(rest, more) {
            Ok(Some(raw)) => raw,
            Ok(None) => return self.level_in(block, more),
            Err(error) => return self.level_in(block, more).or(Err(error)),
        };
        let size = raw.draft.size();
        let (width, height) = (usize::from(size.width()), usize::from(size.height()));
        let could_be_row = width == sides.len();
        let agrees = sides == [width, height] || sides == [height, width] || sides == [height];
        if agrees && !could_be_row {
            return Ok(Some(raw));
        }
        self.level_in(block, more).map_err(|error| {
            if could_be_row {
                return error;
            }
            let given = quoted(line.text.trim());
            line.place().error(format!(
                "{given} looks like a size, and the grid is {size}; fix or remove it"
            ))
        })
    }

    /// Like [`level_as_drawn`](Self::level_as_drawn), with one message for all unknown symbols.
    fn level_in(&self, block: Vec<Line>, more: bool) -> Result<Option<RawLevel>, ParseError> {
        self.level_as_drawn(&block, more).map_err(|error| {
            let is_about_symbols = error.hints().any(|hint| matches!(hint, Hint::Legend(_)));
            // Where only a word such as `Easy` is amiss, the error has said how to make it a title.
            let odd_lines = Vec::from_iter(block.iter().filter(|line| line.kind == Kind::Other));
            let is_about_title = matches!(odd_lines[..], [line] if spells_title(line.text));
            let error = match grid::explain_unknown(&block, &self.syntax) {
                Some(message) if is_about_symbols && !is_about_title => error.saying(message),
                _ => error,
            };
            let is_undeclared = error.hints().any(|hint| matches!(hint, Hint::Mechanics(_)));
            mistyped_declaration(&self.pending.lines(0)).filter(|_| is_undeclared).unwrap_or(error)
        })
    }

    /// The level whose grid is in `block`, which the other pending lines stand above.
    fn level_as_drawn(&self, block: &[Line], more: bool) -> Result<Option<RawLevel>, ParseError> {
        let finder = RowFinder(&self.syntax.legend);
        let attached = self.pending.detached;
        let start = finder.grid_start(block)?.map(|start| attached + start);
        if start.is_none() && more {
            return Ok(None);
        }
        let mut lines = Vec::new();
        if attached > 0 {
            lines = self.pending.lines(0);
            lines.truncate(attached);
        }
        lines.extend_from_slice(block);
        // What looked like a title is a row after all if no grid follows it.
        let last_row = || lines.iter().rposition(|line| line.kind.is_row());
        let Some(start) = start.or_else(last_row) else {
            return self.refuse_drawn_comments(&lines).map(|()| None);
        };
        let first_row = lines[start];
        for comment in lines[start + 1..].iter().filter(|line| line.kind == Kind::Comment) {
            finder.refuse_mistyped_row(comment, &first_row)?;
        }
        let among_rows = lines.extract_if(start + 1.., |line| line.kind == Kind::Comment);
        let among_rows = Vec::from_iter(among_rows);
        let (above, rows) = lines.split_at(start);
        finder.refuse_lost_rows(above, attached, &first_row)?;
        let (mut raw, split) = grid::read(rows, &self.syntax)?;
        raw.read_fields(above.iter().filter(|line| line.kind == Kind::Field))?;
        header::read_title(above, &mut raw)?;
        raw.warn_of_titles(&above[attached.min(start)..], &first_row, &self.syntax.legend);
        self.fences.warn(rows, &self.syntax.legend, &mut raw);
        if !self.syntax.template {
            raw.read_comments(above);
            raw.read_comments(&among_rows);
            let legend = &self.syntax.legend;
            raw.check_symbols(legend, &|visit| grid::each_symbol(rows, split, legend, visit))?;
            if split.is_one_to_one(&first_row) {
                self.syntax.spacing.refuse_repeats(&raw)?;
            }
        }
        Ok(Some(raw))
    }

    /// A maze whose walls are `;` passes for a text of nothing but comments.
    fn refuse_drawn_comments(&self, lines: &[Line]) -> Result<(), ParseError> {
        let is_walled = |line: &Line| {
            line.kind == Kind::Comment
                && line.text.ends_with(';')
                && line.width() == lines[0].width()
        };
        if self.has_read_grid || lines.len() < 3 || !lines.iter().all(is_walled) {
            return Ok(());
        }
        match grid::explain_unknown(lines, &self.syntax) {
            Some(message) => Err(ParseError::foreign(message)),
            None => Ok(()),
        }
    }

    /// Accounts for the lines that no grid followed.
    fn leftovers(&mut self) -> Result<(), ParseError> {
        let mut lines = self.pending.lines(0);
        lines.retain(|line| line.kind != Kind::Comment);
        if let Some(field) = lines.iter().find(|line| header::known_field(line).is_some()) {
            let message = "no grid follows this field; fields stand above their grid";
            return Err(field.place().error(message));
        }
        if !self.has_read_grid && !lines.is_empty() {
            return Err(ParseError::foreign(
                say("there is no level in it; draw a grid such as `S.K.D`, or name your own \
                     symbols with ")
                    + Hint::Legend(None),
            ));
        }
        for line in &lines {
            refuse_mistyped_field(line.text, line.place())?;
        }
        if let Some(first) = lines.first() {
            self.warnings.push(header::ignored_line(first));
        }
        Ok(())
    }

    fn forget_declarations(&mut self) {
        if self.syntax.legend.mechanics() != self.legend.mechanics() {
            self.syntax.legend = self.legend.clone();
        }
    }

    fn read_level(&mut self) -> Result<Option<RawLevel>, ParseError> {
        self.pending.clear();
        self.forget_declarations();
        if std::mem::take(&mut self.pending.broken) {
            while self.read_block(true).is_err() {}
        }
        loop {
            let more = self.read_block(false).inspect_err(|_| self.pending.broken = true)?;
            if let Some(raw) = self.pending_level(more)? {
                return Ok(Some(raw));
            }
            if !more {
                return self.leftovers().map(|()| None);
            }
            (self.pending.detached, self.pending.rows) = (self.pending.spans.len(), 0);
        }
    }

    /// The one level that the text must hold.
    pub fn only(mut self) -> Result<RawLevel, ParseError> {
        let none = || ParseError::new("there is no level; draw a grid such as `S.K.D`");
        let raw = self.next_level().ok_or_else(none)??;
        match self.next_level().transpose()? {
            Some(second) => Err(second.place.error("a second grid begins here; keep just one")),
            None => Ok(raw),
        }
    }
}

/// Whether `text` is spaces alone, as many as the last pending row is wide, where spaces are floor.
fn is_row_of_spaces(text: &str, pending: &Pending, syntax: &Syntax) -> bool {
    if text.is_empty() || text.bytes().any(|byte| byte != b' ') || syntax.thin_walls.is_some() {
        return false;
    }
    let Some(last) = pending.last().filter(|line| line.kind.is_row()) else { return false };
    let are_floor = match syntax.spacing.spaces {
        Some(spaces) => spaces == Spaces::Floor,
        None => syntax.legend.char(' ').is_some() || !last.text.contains('.'),
    };
    are_floor && (syntax.pad.is_some() || last.text.chars().count() == text.len())
}

fn holds_both_ends(pending: &Pending, syntax: &Syntax) -> bool {
    let finder = RowFinder(&syntax.legend);
    let block = pending.lines(pending.detached);
    let holds = |tile| block.iter().any(|line| line.kind.is_row() && finder.holds(line, tile));
    holds(Tile::Start) && holds(Tile::Door)
}

impl<R: BufRead + Send> LevelSource for Reader<R> {
    fn next_level(&mut self) -> Option<Result<RawLevel, ParseError>> {
        let level = self.read_level().transpose();
        self.has_read_grid = true;
        level
    }

    fn last_warnings(&mut self) -> Vec<ParseError> {
        std::mem::take(&mut self.warnings)
    }

    /// Only in the standard alphabet, and where what has been read bears on nothing that follows.
    fn split_off(&mut self, request: SplitRequest) -> Option<Unparsed> {
        self.forget_declarations();
        let Syntax { legend, thin_walls, template, spacing, .. } = &self.syntax;
        let is_narrow = spacing.tile_width.is_none_or(|width| width.get() == 1);
        let is_plain = thin_walls.is_none() && !template && is_narrow && legend.is_built_in();
        let is_at_rest = self.has_read_grid
            && !self.pending.broken
            && self.space_lines[1].is_none()
            && self.fences.is_at_rest(self.lines.number);
        if !is_plain || !is_at_rest {
            return None;
        }
        let syntax = self.syntax.clone();
        let read = move |block: &[u8], lines_before| {
            if request.is_bare
                && let Some(raw) = read_canonical(block)
            {
                return Ok(raw);
            }
            let mut reader = Reader::new(block, syntax.clone());
            reader.lines.number = lines_before;
            reader.only()
        };
        let length = |text: &[u8]| whole_block(text, legend);
        Unparsed::take(&mut self.lines, request.most_levels, length, Box::new(read))
    }
}
