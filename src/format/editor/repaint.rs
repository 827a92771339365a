//! The least change to a map's layers and objects that makes them read as another level.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use engine::grid::{Pos, Size};
use engine::level::{Cost, Draft, Tile};

use super::canvas::{Area, SquareBudget};
use super::meaning::Meaning;
use crate::format::revision::{Edit, cannot_save};
use crate::format::{ExportError, Square};

/// A map, in the squares of the new level.
#[derive(Default)]
pub(crate) struct Scene {
    /// From the bottom up.
    layers: Vec<NumberLayer>,
    /// The objects that mean something.
    pub pieces: Vec<Piece>,
    /// What new objects can be made from.
    pub prototypes: Vec<Prototype>,
    /// Whether an object can be made that only gives a cost.
    pub can_mark_costs: bool,
    budget: SquareBudget,
}

/// A layer of tile IDs or IntGrid values, in which 0 is none.
pub(crate) struct NumberLayer {
    /// One for each square, unless the layer does not reach it.
    pub numbers: Vec<Option<u32>>,
    /// Of those that it holds, and those that it could.
    pub meanings: BTreeMap<u32, Meaning>,
}

pub(crate) struct Piece {
    /// As messages call it.
    pub name: String,
    pub meaning: Meaning,
    pub area: Area,
    /// Whether it is one of keymaze's stand-ins for a cost that no tile shows.
    pub is_cost_marker: bool,
}

pub(crate) struct Prototype {
    pub meaning: Meaning,
    /// Whether the map has such an object already.
    pub is_in_use: bool,
}

/// What is to be done to the objects. Pieces and prototypes are named by their places in the scene.
#[derive(Default)]
pub(crate) struct ObjectChanges {
    pub moved: BTreeMap<usize, Pos>,
    pub removed: Vec<usize>,
    pub added: Vec<(Addition, Pos)>,
}

#[derive(Clone, Copy)]
pub(crate) enum Addition {
    Like(usize),
    CostMarker(Cost),
}

/// One thing that can be done to a square.
#[derive(Clone, Copy)]
enum Step {
    Paint { layer: usize, number: u32 },
    Move(usize),
    Add(Addition),
}

/// A step, what it brings, and how little the designer would have chosen it.
#[derive(Clone, Copy)]
struct Choice {
    step: Step,
    meaning: Meaning,
    penalty: u32,
}

const PAINTING: u32 = 2;
const NEW_TO_THE_LAYER: u32 = 4;
/// A cost shows as a tile where there is one for it, even one that the layer has not used yet.
const MARKING_A_COST: u32 = PAINTING + NEW_TO_THE_LAYER + 1;
const COVERING_DECORATION: u32 = 5;
const NEW_KIND_OF_OBJECT: u32 = 12;

impl Scene {
    pub fn layers(&self) -> &[NumberLayer] {
        &self.layers
    }

    /// Puts a `layer` on top. A small file can have a great many, each of which takes a whole grid here.
    pub fn add_layer(&mut self, layer: NumberLayer) -> Result<(), ExportError> {
        let spent = self.budget.spend(layer.numbers.len() as u64);
        spent.map_err(|limit| cannot_save(format!("its layers would be past {limit}")))?;
        self.layers.push(layer);
        Ok(())
    }

    /// Repaints the squares that differ between the levels of the `edit`, and no others.
    pub fn repaint(&mut self, frame: Frame, edit: &Edit) -> Result<ObjectChanges, ExportError> {
        let new = edit.new.as_draft();
        let has_changed = |&pos: &Pos| {
            frame.old_pos(pos).is_none_or(|was| Square::at(edit.old, was) != Square::at(new, pos))
        };
        let changed = Vec::from_iter(frame.new.positions().filter(has_changed));
        let mut painter = Painter {
            usage: self.layers.iter().map(|layer| LayerUsage::of(layer, frame)).collect(),
            blank: edit.options.legend.given("empty").unwrap_or(Square::FLOOR),
            standing: BTreeMap::new(),
            changes: ObjectChanges::default(),
            scene: self,
            frame,
        };
        painter.lift_pieces(&changed, edit)?;
        for pos in changed {
            painter.paint(pos, Square::at(new, pos))?;
        }
        Ok(painter.changes)
    }
}

/// How a layer has been painted so far.
struct LayerUsage {
    /// For each meaning its usual number, and how often that is used.
    usual: Vec<(Meaning, u32, usize)>,
    /// What it has where nothing stands.
    ground: u32,
}

impl LayerUsage {
    fn of(layer: &NumberLayer, frame: Frame) -> Self {
        let mut counts = BTreeMap::from_iter(layer.meanings.keys().map(|&number| (number, 0)));
        for (pos, number) in frame.new.positions().zip(&layer.numbers) {
            if let Some(number) = number.filter(|_| frame.old_pos(pos).is_some()) {
                *counts.entry(number).or_default() += 1;
            }
        }
        let mut ranked = Vec::from_iter(counts);
        ranked.sort_by_key(|&(_, count)| Reverse(count));
        let is_ground = |&&(number, count): &&(u32, usize)| match layer.meaning(number) {
            Meaning { tile: Some(Tile::Floor), cost: None } => true,
            meaning => count > 0 && !meaning.is_known(),
        };
        let ground = ranked.iter().find(is_ground).map_or(0, |&(number, _)| number);
        let mut usual: Vec<(Meaning, u32, usize)> = Vec::new();
        for (number, count) in ranked {
            let meaning = layer.meaning(number);
            if meaning.is_known() && usual.iter().all(|&(seen, ..)| seen != meaning) {
                usual.push((meaning, number, count));
            }
        }
        Self { usual, ground }
    }
}

impl NumberLayer {
    fn meaning(&self, number: u32) -> Meaning {
        self.meanings.get(&number).copied().unwrap_or_default()
    }

    /// Whether resizing cuts off decoration, where the layer had these `old` numbers and this `size`.
    pub fn loses_decoration(&self, frame: Frame, size: Size, old: &[u32]) -> bool {
        let mut cut_off =
            size.positions().zip(old).filter(|&(pos, _)| frame.new_pos(pos).is_none());
        cut_off.any(|(_, &number)| number != 0 && !self.meaning(number).is_known())
    }

    /// Its numbers, with 0 for the squares that it does not reach.
    pub fn filled(&self) -> Vec<u32> {
        self.numbers.iter().map(|number| number.unwrap_or(0)).collect()
    }
}

struct Painter<'a> {
    scene: &'a mut Scene,
    frame: Frame,
    usage: Vec<LayerUsage>,
    /// A square that nothing is painted on.
    blank: Square,
    /// What the pieces that stay mean for each changed square, by its index.
    standing: BTreeMap<usize, Vec<Meaning>>,
    /// Its `removed` pieces may yet be put down elsewhere.
    changes: ObjectChanges,
}

/// Whether something of this `meaning` can be part of the `wanted` square.
fn suits(meaning: Meaning, wanted: Square) -> bool {
    meaning.tile.is_none_or(|tile| tile == Tile::Floor || tile == wanted.tile)
        && meaning.cost.is_none_or(|cost| cost == wanted.cost)
}

impl Painter<'_> {
    /// Takes up the pieces that are cut off, or do not suit the squares that they are on.
    fn lift_pieces(&mut self, changed: &[Pos], edit: &Edit) -> Result<(), ExportError> {
        let size = self.frame.new;
        self.standing.extend(changed.iter().map(|&pos| (size.index(pos), Vec::new())));
        for (number, piece) in self.scene.pieces.iter().enumerate() {
            let Area { x, y } = piece.area.clipped_to(size);
            let squares = y.flat_map(|y| x.clone().filter_map(move |x| within(size, x, y)));
            let mut stays = squares.clone().next().is_some();
            for pos in squares {
                let Some(standing) = self.standing.get_mut(&size.index(pos)) else { continue };
                let wanted = Square::at(edit.new.as_draft(), pos);
                if suits(piece.meaning, wanted)
                    && !(piece.is_cost_marker && wanted.tile == Tile::Floor)
                {
                    standing.push(piece.meaning);
                } else if piece.area.is_one_square() {
                    stays = false;
                } else {
                    let name = &piece.name;
                    return Err(cannot_save(format!("{name} covers {pos} and other squares too")));
                }
            }
            if !stays {
                self.changes.removed.push(number);
            }
        }
        Ok(())
    }

    fn paint(&mut self, pos: Pos, wanted: Square) -> Result<(), ExportError> {
        let (index, is_added) = (self.frame.new.index(pos), self.frame.old_pos(pos).is_none());
        let mut is_cleared = Vec::new();
        for (layer, usage) in self.scene.layers.iter_mut().zip(&self.usage) {
            let number = layer.numbers[index];
            is_cleared.push(number.is_some_and(|n| is_added || !suits(layer.meaning(n), wanted)));
            if is_cleared.last() == Some(&true) {
                layer.numbers[index] = Some(usage.ground);
            }
        }
        let paints = self.paints(index, wanted, &is_cleared);
        let (things, costs): (Vec<_>, Vec<_>) =
            self.objects(pos, wanted).into_iter().partition(|choice| choice.meaning.tile.is_some());
        let or_none = |choices: Vec<Choice>| {
            Vec::from_iter([None].into_iter().chain(choices.into_iter().map(Some)))
        };
        let (paints, things, costs) = (or_none(paints), or_none(things), or_none(costs));
        let mut plans = Vec::new();
        for (&paint, &thing) in
            paints.iter().flat_map(|paint| things.iter().map(move |thing| (paint, thing)))
        {
            plans.extend(costs.iter().map(|&cost| [paint, thing, cost]));
        }
        plans.sort_by_key(|plan| plan.iter().flatten().map(|choice| choice.penalty).sum::<u32>());
        let plan = plans.into_iter().find(|plan| self.outcome(index, plan) == Some(wanted));
        for choice in plan.ok_or_else(|| has_nothing_for(wanted, pos))?.into_iter().flatten() {
            match choice.step {
                Step::Paint { layer, number } => {
                    self.scene.layers[layer].numbers[index] = Some(number)
                }
                Step::Add(addition) => self.changes.added.push((addition, pos)),
                Step::Move(piece) => {
                    self.changes.removed.retain(|&other| other != piece);
                    self.changes.moved.insert(piece, pos);
                }
            }
        }
        Ok(())
    }

    /// What could be painted on the square at `index`, the most usual first.
    fn paints(&self, index: usize, wanted: Square, is_cleared: &[bool]) -> Vec<Choice> {
        let mut paints = Vec::new();
        for (place, (layer, usage)) in self.scene.layers.iter().zip(&self.usage).enumerate() {
            let Some(there) = layer.numbers[index] else { continue };
            let is_decorated =
                there != 0 && there != usage.ground && !layer.meaning(there).is_known();
            let is_for_things = usage.usual.iter().any(|&(meaning, _, count)| {
                count > 0 && meaning.tile.is_some_and(|tile| tile != Tile::Floor)
            });
            let erasure = (Meaning::default(), 0, 1);
            for &(meaning, number, count) in usage.usual.iter().chain([&erasure]) {
                let penalty = PAINTING - u32::from(is_cleared[place])
                    + if count == 0 && !is_cleared[place] { NEW_TO_THE_LAYER } else { 0 }
                    + if is_decorated { COVERING_DECORATION } else { 0 };
                let choice =
                    Choice { step: Step::Paint { layer: place, number }, meaning, penalty };
                paints.extend(
                    suits(meaning, wanted).then_some((Reverse((count, is_for_things)), choice)),
                );
            }
        }
        paints.sort_by_key(|&(rank, _)| rank);
        paints.into_iter().map(|(_, choice)| choice).collect()
    }

    /// The objects that could be put on `pos`. One that was taken up comes first, and keeps its id.
    fn objects(&self, pos: Pos, wanted: Square) -> Vec<Choice> {
        let Scene { pieces, prototypes, can_mark_costs, .. } = &*self.scene;
        let mut lifted = self.changes.removed.clone();
        lifted.retain(|&piece| pieces[piece].area.is_one_square());
        lifted.sort_by_key(|&piece| {
            let Area { x, y } = &pieces[piece].area;
            x.start.abs_diff(pos.x.into()) + y.start.abs_diff(pos.y.into())
        });
        let moves = lifted.into_iter().map(|piece| {
            let Piece { meaning, is_cost_marker, .. } = pieces[piece];
            let penalty = if is_cost_marker { MARKING_A_COST } else { 0 };
            Choice { step: Step::Move(piece), meaning, penalty }
        });
        let copies = prototypes.iter().enumerate().map(|(place, prototype)| Choice {
            step: Step::Add(Addition::Like(place)),
            meaning: prototype.meaning,
            penalty: if prototype.is_in_use { PAINTING } else { NEW_KIND_OF_OBJECT },
        });
        let marker = can_mark_costs.then_some(Choice {
            step: Step::Add(Addition::CostMarker(wanted.cost)),
            meaning: Meaning { tile: None, cost: Some(wanted.cost) },
            penalty: MARKING_A_COST,
        });
        let mut choices: Vec<Choice> = Vec::new();
        for choice in moves.chain(copies).chain(marker).filter(|it| suits(it.meaning, wanted)) {
            if choices.iter().all(|earlier| earlier.meaning != choice.meaning) {
                choices.push(choice);
            }
        }
        choices
    }

    /// How the square at `index` would be read after these `steps`, if at all.
    fn outcome(&self, index: usize, steps: &[Option<Choice>; 3]) -> Option<Square> {
        let [paint, objects @ ..] = steps;
        let mut square = self.blank;
        for (place, layer) in self.scene.layers.iter().enumerate() {
            let meaning = match paint {
                Some(Choice { step: Step::Paint { layer, .. }, meaning, .. })
                    if *layer == place =>
                {
                    *meaning
                }
                _ => layer.meaning(layer.numbers[index].unwrap_or(0)),
            };
            square = meaning.painted_on(square);
        }
        let standing = self.standing.get(&index).into_iter().flatten().copied();
        for meaning in standing.chain(objects.iter().flatten().map(|choice| choice.meaning)) {
            square = meaning.as_object_on(square.tile)?.painted_on(square);
        }
        Some(square)
    }
}

fn has_nothing_for(wanted: Square, pos: Pos) -> ExportError {
    let cost =
        if wanted.cost == Cost::ONE { String::new() } else { format!(" of cost {}", wanted.cost) };
    cannot_save(format!(
        "the file has no tile, value or entity for the {}{cost} at {pos}",
        wanted.tile
    ))
}

/// So many comparisons of squares are spent on finding the best fit.
const BUDGET: usize = 1 << 25;

/// Where the old level lies in the new one, which may have grown or been cut on any side.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub old: Size,
    pub new: Size,
    /// How far each square has moved, to the right and down.
    pub shift: (i64, i64),
}

impl Frame {
    /// The fit in which the most squares agree. Among equals, the top left corner stays.
    pub fn between(old: &Draft, new: &Draft) -> Self {
        let (from, to) = (old.size(), new.size());
        let growth = |from: u16, to: u16| i64::from(to) - i64::from(from);
        let (across, down) = (growth(from.width(), to.width()), growth(from.height(), to.height()));
        let fits = (across.unsigned_abs() + 1) * (down.unsigned_abs() + 1);
        let shifts = |growth: i64| -> Vec<i64> {
            if fits.saturating_mul(to.squares() as u64) > BUDGET as u64 {
                return vec![growth, growth / 2, 0];
            }
            (0..=growth.abs()).rev().map(|step| step * growth.signum()).collect()
        };
        let mut frames = Vec::new();
        for y in shifts(down) {
            frames.extend(shifts(across).iter().map(|&x| Self {
                old: from,
                new: to,
                shift: (x, y),
            }));
        }
        let agreement = |frame: &Self| {
            let agrees = |&pos: &Pos| {
                frame.old_pos(pos).is_some_and(|was| Square::at(old, was) == Square::at(new, pos))
            };
            to.positions().filter(agrees).count()
        };
        let unmoved = Self { old: from, new: to, shift: (0, 0) };
        frames.into_iter().max_by_key(agreement).unwrap_or(unmoved)
    }

    pub fn is_resized(self) -> bool {
        self.old != self.new
    }

    /// Where the new level's square at `pos` was, unless it was added.
    pub fn old_pos(self, pos: Pos) -> Option<Pos> {
        within(self.old, i64::from(pos.x) - self.shift.0, i64::from(pos.y) - self.shift.1)
    }

    /// Where the old level's square at `pos` is now, unless it was cut off.
    pub fn new_pos(self, pos: Pos) -> Option<Pos> {
        within(self.new, i64::from(pos.x) + self.shift.0, i64::from(pos.y) + self.shift.1)
    }

    /// An `area` of the old level, in the new one's squares.
    pub fn carry(self, area: &Area) -> Area {
        area.moved(self.shift.0, self.shift.1)
    }
}

pub(crate) fn within(size: Size, x: i64, y: i64) -> Option<Pos> {
    Some(Pos::new(x.try_into().ok()?, y.try_into().ok()?)).filter(|&pos| size.contains(pos))
}
