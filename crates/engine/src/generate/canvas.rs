//! What every level of a recipe starts from: the squares that are drawn, and those left open.
//!
//! Squares are numbered in reading order on a grid with a margin of wall, so that every square has
//! eight neighbours and no step needs a bounds test. One column serves as both side margins.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::settings::{RecipeError, Setting, Settings, Symmetry};
use crate::buffer::{Buffer, buffered};
use crate::grid::{Kernel, Pos, Size, set_bits};
use crate::level::{Colour, Cost, Draft, KeysNeeded, Level, Tile, Violation};

/// A square's number on the grid with its margin.
pub(super) type Square = usize;

#[derive(Debug)]
pub(super) struct Canvas {
    pub size: Size,
    /// What a step down adds to a square.
    pub stride: usize,
    /// The drawn tiles, with floor on the open squares.
    pub tiles: Vec<Tile>,
    /// Whether each square is left to the generator.
    pub open: Vec<bool>,
    pub open_count: usize,
    /// The least rectangle that holds every open square.
    pub area: Area,
    /// Whether each square is open and of no [depth](Self::depth).
    pub is_on_edge: Vec<bool>,
    pub symmetry: Symmetry,
    /// The drawn costs in reading order, without a margin; or nothing if all are 1.
    pub costs: Buffer<Cost>,
    pub drawn: Drawn,
    /// Whether a template draws anything that the generator must work around.
    pub has_template: bool,
    /// For each set of [`sides`](Self::sides), what to add to a square for each, in order.
    side_offsets: [[u32; 4]; 16],
    pub kernel: Kernel,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Area {
    pub columns: Lines,
    pub rows: Lines,
}

/// The columns or rows from `start` up to `end`: a range that can be copied.
#[derive(Debug, Clone, Copy)]
pub(super) struct Lines {
    pub start: usize,
    pub end: usize,
}

buffered!(Area, Lines);

impl Lines {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    pub fn len(self) -> usize {
        self.end.saturating_sub(self.start)
    }

    /// Without the line or two in the middle.
    pub fn first_half(self) -> Self {
        Self::new(self.start, self.start + (self.len() - 1) / 2)
    }

    pub fn all(self) -> Range<usize> {
        self.start..self.end
    }
}

/// What the template and the border put on every level.
#[derive(Debug, Default)]
pub(super) struct Drawn {
    pub start: Option<Square>,
    pub door: Option<Square>,
    pub keys: Vec<Square>,
    tiles: [usize; Tile::ALL.len()],
    costly: usize,
}

impl Drawn {
    pub fn has(&self, tile: Tile) -> bool {
        self.tiles[tile as usize] > 0
    }

    pub fn has_hazards(&self) -> bool {
        Tile::ALL.into_iter().any(|tile| tile.is_hazard() && self.has(tile))
    }

    /// How much of the amount that `setting` asks for is there already.
    pub fn count(&self, setting: Setting) -> usize {
        match setting {
            Setting::Walls => self.tiles[Tile::Wall as usize],
            Setting::Traps => self.tiles[Tile::Trap as usize],
            Setting::Enemies => self.tiles[Tile::Enemy as usize],
            Setting::Keys => self.keys.len(),
            Setting::Gates => Colour::ALL.map(|c| self.tiles[c.gate() as usize]).iter().sum(),
            Setting::Terrain => self.costly,
            _ => 0,
        }
    }

    /// The colours of which neither key nor gate is drawn.
    pub fn spare_colours(&self) -> impl Iterator<Item = Colour> {
        Colour::ALL.into_iter().filter(|colour| !self.has(colour.key()) && !self.has(colour.gate()))
    }
}

impl Canvas {
    pub fn new(settings: &Settings) -> Result<Self, RecipeError> {
        let size = settings.size;
        let template = settings.template.as_deref();
        if let Some(template) = template {
            check_template(&template.draft, size)?;
        }
        let (width, height) = (usize::from(size.width()), usize::from(size.height()));
        let length = (height + 2) * (width + 1) + 1;
        let mut canvas = Self {
            size,
            stride: width + 1,
            tiles: vec![Tile::Wall; length],
            open: vec![false; length],
            open_count: 0,
            area: Area { columns: Lines::new(width, 0), rows: Lines::new(height, 0) },
            is_on_edge: Vec::new(),
            symmetry: settings.symmetry,
            costs: template.map(|template| template.draft.costs.clone()).unwrap_or_default(),
            drawn: Drawn::default(),
            has_template: template.is_some(),
            side_offsets: side_offsets(width as u32 + 1),
            kernel: Kernel::best(),
        };
        canvas.drawn.costly = canvas.costs.iter().filter(|&&cost| cost != Cost::ONE).count();
        for (index, pos) in size.positions().enumerate() {
            let (x, y) = (usize::from(pos.x), usize::from(pos.y));
            let on_rim = x == 0 || y == 0 || x + 1 == width || y + 1 == height;
            match template.filter(|template| !template.open[index]) {
                Some(template) => canvas.draw(x, y, template.draft.tiles[index]),
                None if settings.border && on_rim => canvas.draw(x, y, Tile::Wall),
                None => canvas.leave_open(x, y),
            }
        }
        if canvas.open_count == 0 {
            let problem = format!("it leaves no square of the {size} grid free; use a larger size");
            return Err(RecipeError::of(Setting::Border, problem));
        }
        canvas.is_on_edge =
            (0..length).map(|at| canvas.open[at] && canvas.depth(at) == 0).collect();
        canvas.check_symmetry().map_err(|problem| RecipeError::of(Setting::Symmetry, problem))?;
        Ok(canvas)
    }

    fn draw(&mut self, x: usize, y: usize, tile: Tile) {
        let square = self.square(x, y);
        self.tiles[square] = tile;
        self.drawn.tiles[tile as usize] += 1;
        match tile {
            Tile::Start => self.drawn.start = Some(square),
            Tile::Door => self.drawn.door = Some(square),
            _ if tile.is_key() => self.drawn.keys.push(square),
            _ => {}
        }
    }

    fn leave_open(&mut self, x: usize, y: usize) {
        let square = self.square(x, y);
        (self.tiles[square], self.open[square]) = (Tile::Floor, true);
        self.open_count += 1;
        let Area { columns, rows } = &mut self.area;
        *columns = Lines::new(columns.start.min(x), columns.end.max(x + 1));
        *rows = Lines::new(rows.start.min(y), rows.end.max(y + 1));
    }

    fn check_symmetry(&self) -> Result<(), String> {
        if self.symmetry == Symmetry::None {
            return Ok(());
        }
        if self.area.columns.len() < 3 || self.area.rows.len() < 3 {
            return Err("it needs at least 3x3 free squares; use a larger size".into());
        }
        let lone = |&square: &Square| self.images(square).iter().any(|&image| !self.open[image]);
        if let Some(square) = self.open_squares().find(lone) {
            let pos = self.pos(square);
            return Err(format!(
                "the `?` at {pos} faces a drawn square; make the template's `?`s symmetric"
            ));
        }
        Ok(())
    }

    #[inline]
    pub fn square(&self, x: usize, y: usize) -> Square {
        (y + 1) * self.stride + x + 1
    }

    #[inline]
    pub fn square_at(&self, pos: Pos) -> Square {
        self.square(pos.x.into(), pos.y.into())
    }

    #[inline]
    pub fn pos(&self, square: Square) -> Pos {
        let offset = (square - 1) as u32;
        let stride = self.stride as u32;
        Pos::new((offset % stride) as u16, (offset / stride - 1) as u16)
    }

    /// Whether `square` is no part of the margin.
    pub fn is_on_grid(&self, square: Square) -> bool {
        let row = square / self.stride;
        !square.is_multiple_of(self.stride) && (1..=self.size.height().into()).contains(&row)
    }

    /// Where `square` stands in reading order, without the margin.
    pub fn index(&self, square: Square) -> usize {
        self.size.index(self.pos(square))
    }

    /// The moves from `a` to `b` on an empty grid.
    pub fn manhattan(&self, a: Square, b: Square) -> u32 {
        self.pos(a).manhattan(self.pos(b))
    }

    /// How far in from the edge of the area `square` lies.
    pub fn depth(&self, square: Square) -> usize {
        let Pos { x, y } = self.pos(square);
        let inset = |at: usize, side: Lines| {
            at.saturating_sub(side.start).min(side.end.saturating_sub(at + 1))
        };
        inset(x.into(), self.area.columns).min(inset(y.into(), self.area.rows))
    }

    /// The four squares that share a side with `square`.
    #[inline]
    pub fn sides(&self, square: Square) -> [Square; 4] {
        [square - self.stride, square + 1, square + self.stride, square - 1]
    }

    /// The sides of `square` that are `wanted`, each by a 1, in front of some others; and how many
    /// they are. Nothing here branches.
    #[inline(always)]
    pub fn some_sides(&self, square: u32, wanted: [usize; 4]) -> ([u32; 4], usize) {
        let set = (wanted[0] + 2 * wanted[1]) + 4 * (wanted[2] + 2 * wanted[3]);
        let [a, b, c, d] = self.side_offsets[set % 16];
        let add = |offset: u32| offset.wrapping_add(square);
        ([add(a), add(b), add(c), add(d)], (wanted[0] + wanted[1]) + (wanted[2] + wanted[3]))
    }

    /// The eight squares around `square`, clockwise from above it.
    #[inline]
    pub fn ring(&self, square: Square) -> [Square; 8] {
        let [up, right, down, left] = self.sides(square);
        [up, up + 1, right, down + 1, down, down - 1, left, up - 1]
    }

    pub fn open_squares(&self) -> impl Iterator<Item = Square> {
        (0..self.open.len()).filter(|&square| self.open[square])
    }

    /// `square` and its other copies under the symmetry.
    #[inline]
    pub fn images(&self, square: Square) -> ArrayVec<Square, 4> {
        let mut images = ArrayVec::new();
        images.push(square);
        if self.symmetry == Symmetry::None { images } else { self.with_copies(images) }
    }

    fn with_copies(&self, mut images: ArrayVec<Square, 4>) -> ArrayVec<Square, 4> {
        let flips: &[(bool, bool)] = match self.symmetry {
            Symmetry::None => return images,
            Symmetry::LeftRight => &[(true, false)],
            Symmetry::TopBottom => &[(false, true)],
            Symmetry::Both => &[(true, false), (false, true), (true, true)],
            Symmetry::HalfTurn => &[(true, true)],
        };
        let Pos { x, y } = self.pos(images[0]);
        let flip =
            |at: u16, side: u16, flipped| usize::from(if flipped { side - 1 - at } else { at });
        for &(across, down) in flips {
            let (x, y) = (flip(x, self.size.width(), across), flip(y, self.size.height(), down));
            if !images.contains(&self.square(x, y)) {
                images.push(self.square(x, y));
            }
        }
        images
    }

    /// The part of the area that the symmetry copies, less the line or two of wall on its axes.
    pub fn original(&self) -> Area {
        let (across, down) = self.symmetry.halves();
        let part = |whole: Lines, halved| {
            if halved { whole.first_half() } else { whole }
        };
        Area { columns: part(self.area.columns, across), rows: part(self.area.rows, down) }
    }
}

fn side_offsets(stride: u32) -> [[u32; 4]; 16] {
    let all = [stride.wrapping_neg(), 1, stride, u32::MAX];
    let mut offsets = [[0; 4]; 16];
    for (set, offsets) in (0_u8..).zip(&mut offsets) {
        for (offset, side) in offsets.iter_mut().zip(set_bits(set)) {
            *offset = all[side];
        }
    }
    offsets
}

/// A template may lack a start and a door, but must break no other rule of a [`Level`].
fn check_template(draft: &Draft, size: Size) -> Result<(), RecipeError> {
    if draft.size != size {
        let problem = format!("the template is {}, not {size}; leave the size out", draft.size);
        return Err(RecipeError::of(Setting::Size, problem));
    }
    if !draft.mechanics_drawn().is_empty() || draft.keys_needed != KeysNeeded::All {
        let problem = "a template cannot have mechanics or `keys-needed`; draw a plain one";
        return Err(RecipeError::of(Setting::Template, problem));
    }
    let built: Result<Level, _> = draft.clone().build();
    let violations = built.as_ref().err().map_or(&[][..], |invalid| invalid.violations());
    let violation = violations.iter().find(|violation| !matches!(violation, Violation::Missing(_)));
    match violation {
        Some(violation) => Err(RecipeError::of(Setting::Template, violation)),
        None => Ok(()),
    }
}
