//! The table of columns, which drives the CSV, expressions and the manual, and a choice of them.
//!
//! A released column keeps its name, meaning and place: new ones go last.

use std::fmt;
use std::fmt::Write;
use std::str::FromStr;

use super::column::Effort::{Flood, Look, Route, Search, Simulation};
use super::column::Provenance::{Generated, Read};
use super::column::{Column, Content, Effort, Provenance, Reader};
use super::difficulty::Tier;
use super::measured::{Measured, SlowFigure};
use crate::expr::{Formula, Row, Value, Variable};
use crate::level::{Cost, Label, Tile};
use crate::solve::Reason;
use crate::words::nearest;

const USUAL_TOLERANCE: f64 = 2.0;

const ALWAYS: &[Provenance] = &[Generated, Read];
const ON_REQUEST: &[Provenance] = &[];

/// The words in a column's meaning for which a front end may put its own name for that option.
pub const SPLIT_OPTION: &str = "the split option";

/// Every column, in the order that `all` writes them.
#[rustfmt::skip]
pub static COLUMNS: [Column; 58] = [
    column("index", Look, ALWAYS, Content::Serial(|m| m.index()),
        "Its index field, or else its position in the input, from 0."),
    column("name", Look, &[Read], Content::Text(|m, out| out.write_str(m.level.name()?).ok()),
        "Its name."),
    column("file", Look, &[Read], Content::Text(|m, out| out.write_str(m.file?).ok()),
        "The file that it was read from."),
    column("id", Flood, ALWAYS, Content::Id(|m| m.id()),
        "A hash of its size, tiles, costs and rules, the same however it is mirrored or rotated."),
    column("layout_id", Flood, ON_REQUEST, Content::Id(|m| m.level.layout_id()),
        "A hash of its size and walls alone."),
    column("algorithm", Look, &[Generated], Content::Word(&[], |m| m.level.labels().algorithm.as_ref().map(Label::as_str)),
        "The algorithm that placed its walls."),
    column("width", Look, ON_REQUEST, whole(|m| Some(m.level.size().width().into())),
        "Squares in a row."),
    column("height", Look, ON_REQUEST, whole(|m| Some(m.level.size().height().into())),
        "Rows."),
    column("keys", Look, ALWAYS, whole(keys),
        "Keys, with a colour or without. Small keys do not count."),
    column("gates", Look, ON_REQUEST, whole(|m| count(m, Tile::is_gate)),
        "Gate squares."),
    column("walls", Look, ON_REQUEST, whole(|m| count(m, |tile| tile == Tile::Wall)),
        "Wall squares."),
    column("traps", Look, ALWAYS, whole(|m| count(m, |tile| tile == Tile::Trap)),
        "Traps."),
    column("enemies", Look, ALWAYS, whole(|m| count(m, |tile| tile == Tile::Enemy)),
        "Enemies that stand still."),
    column("solvable", Flood, ALWAYS, Content::Truth(|m| m.solvable()),
        "Whether any route wins; empty if the search reached its limit."),
    column("reason", Flood, ALWAYS, Content::Word(&Reason::NAMES, |m| m.reason().map(Reason::name)),
        "Why no route was found: walls, hazards, door, gates, locks, arrows, ice, patrols or chasers; or limit, if the search gave up."),
    column("steps", Flood, ALWAYS, whole(|m| m.steps()),
        "Moves of the shortest route, which is \"the route\" of the other columns."),
    column("exposure", Route, ALWAYS, whole(|m| Some(m.figures()?.exposure)),
        "Moves of the route that end beside a hazard or a mover."),
    column("cost", Route, ALWAYS, whole(|m| Some(m.figures()?.cost)),
        "The costs of the squares that the route enters or waits on, added up."),
    column("cheapest_cost", Search, ON_REQUEST, whole(|m| m.slow(SlowFigure::CheapestCost)),
        "The least cost of any winning route."),
    column("safest_exposure", Search, ON_REQUEST, whole(|m| m.slow(SlowFigure::SafestExposure)),
        "The least exposure of any winning route."),
    column("difficulty", Route, ALWAYS, Content::Figure { decimals: 1, read: |m| Some(m.difficulty()?.tenths()) },
        "0 to 100, from the route's length, forks, key order and danger, and the ground to search.").at_most(100.0),
    column("tier", Route, ALWAYS, Content::Word(&Tier::NAMES, |m| Some(m.difficulty()?.tier().name())),
        "By difficulty: easy under 25, medium under 50, hard under 75, else expert."),
    column("floor", Look, ON_REQUEST, whole(|m| count(m, |tile| !tile.is_obstacle())),
        "Squares that are neither wall nor hazard. Start, keys, gates and door count as floor."),
    column("reachable", Flood, ON_REQUEST, whole(|m| m.reachable()),
        "Floor squares that the player can enter alive, or slide across, with gates opening as their keys are collected. A blocking door counts, but not what lies only behind it."),
    column("regions", Route, ON_REQUEST, whole(|m| Some(m.layout()?.regions)),
        "Connected areas of floor.").plain_only(),
    column("dead_ends", Route, ON_REQUEST, whole(|m| Some(m.layout()?.dead_ends)),
        "Floor squares with floor on exactly one side.").plain_only(),
    column("junctions", Route, ON_REQUEST, whole(|m| Some(m.layout()?.junctions)),
        "Floor squares with floor on three or four sides.").plain_only(),
    column("loops", Route, ON_REQUEST, whole(|m| Some(m.layout()?.loops)),
        "Independent loops in the floor: neighbouring pairs - floor + regions. An open 2x2 block is one.").plain_only(),
    column("turns", Route, ON_REQUEST, whole(|m| m.turns()),
        "Moves of the route that differ in direction from the move before. Waits are skipped."),
    column("decisions", Route, ON_REQUEST, whole(|m| m.decisions()),
        "Moves of the route that leave a junction. The first move counts if the start has two ways out. With mechanics: moves at which two or more can be survived and lead to a state other than this one or the last."),
    column("backtrack", Route, ON_REQUEST, whole(|m| Some(m.steps()? + 1 - m.squares_walked()?)),
        "Moves of the route onto a square already walked, the start included.").plain_only(),
    column("first_leg", Route, ON_REQUEST, whole(|m| Some(outer_legs(m)?.0 as u64)),
        "Steps of the route up to its first key; empty without keys.").plain_only(),
    column("last_leg", Route, ON_REQUEST, whole(|m| Some(outer_legs(m)?.1 as u64)),
        "Steps of the route from its last key to the door; empty without keys.").plain_only(),
    column("coverage", Route, ON_REQUEST, Content::Figure { decimals: 3, read: coverage },
        "The share of the reachable squares that the route visits, 0 to 1.").at_most(1.0).plain_only(),
    column("greedy_regret", Route, ON_REQUEST, whole(|m| Some(m.tour()?.greedy_length - m.steps()?)),
        "Extra steps for always taking the nearest key next (of equals, the first in reading order in the canonical orientation).").plain_only(),
    column("hazard_detour", Search, ON_REQUEST, whole(|m| m.slow(SlowFigure::HazardDetour)),
        "Steps that would be saved if every hazard were floor.").plain_only(),
    column("best_orders", Search, ON_REQUEST, whole(|m| m.slow(SlowFigure::BestOrders)),
        "How many different orders of first pickup give the fewest steps; 1 without keys.").plain_only(),
    column("explorer_steps", Simulation, ON_REQUEST, Content::Figure { decimals: 1, read: |m| m.slow(SlowFigure::ExplorerSteps) },
        "Mean steps in 20 attempts of a simulated player who sees two squares around and must find the keys.").plain_only(),
    column("death_rate", Simulation, ON_REQUEST, Content::Figure { decimals: 3, read: |m| m.slow(SlowFigure::DeathRate) },
        "Share of 500 attempts that kill a simulated player who knows the route but slips on one move in 20.").at_most(1.0).plain_only(),
    column("split", Look, ON_REQUEST, Content::Word(&[], |m| m.level.labels().field("split")),
        "The part of the data set that the split option gave the level."),
    column("grid", Look, ON_REQUEST, Content::Text(grid),
        "The rows of its level text, joined by /."),
    column("route", Route, ON_REQUEST, Content::Text(|m, out| write!(out, "{}", m.route()?).ok()),
        "The route, as the letters U, D, L and R, and W for a wait."),
    column("order_miss", Search, ON_REQUEST, Content::Figure { decimals: 3, read: |m| Some(m.outlook()?.miss_thousandths()) },
        "The chance, 0 to 1, that a simulated player who sees the whole level takes the keys in an order that is longer than the best.").within(0.05).at_most(1.0).plain_only(),
    column("order_excess", Search, ON_REQUEST, Content::Figure { decimals: 2, read: |m| Some(m.outlook()?.excess_hundredths()) },
        "The steps that the player of order_miss loses by its order, on average.").within(0.5).plain_only(),
    column("lure", Search, ON_REQUEST, whole(|m| Some(m.pitfalls()?.lures.len() as u64)),
        "Squares that look like a shortcut to the route's next key or its door, but are on no shortest path there; added up over the legs.").plain_only(),
    column("fork_turns", Search, ON_REQUEST, whole(|m| Some(m.pitfalls()?.fork_turns)),
        "The fewest turns on junctions of any shortest path to the route's next key or its door, added up over the legs.").within(1.0).plain_only(),
    column("idle_hazards", Search, ON_REQUEST, whole(|m| Some(m.idle(Tile::is_hazard)?.count() as u64)),
        "Traps and enemies that, each taken alone, could be floor without changing the steps.").within(0.5),
    column("idle_gates", Search, ON_REQUEST, whole(|m| Some(m.idle(Tile::is_gate)?.count() as u64)),
        "Gate squares that, each taken alone, could be floor without changing the steps.").within(0.5),
    column("trickiness", Search, ON_REQUEST, Content::Figure { decimals: 1, read: |m| Some(m.trickiness()?.tenths()) },
        "0 to 100: how easily a player who sees the whole level misses the route. It is 100 * surprise / (surprise + 20).").at_most(100.0),
    column("braid", Look, ON_REQUEST, Content::Figure { decimals: 3, read: |m| m.level.labels().braid.map(u64::from) },
        "The share of dead ends opened into loops, 0 to 1. Known only in a run or a sweep, and not for searched levels.").within(0.05).at_most(1.0),
    column("terrain", Look, ON_REQUEST, whole(|m| Some(m.level.costs().iter().filter(|&&cost| cost != Cost::ONE).count() as u64)),
        "Squares that cost more than 1."),
    column("searched", Look, ON_REQUEST, Content::Truth(|m| Some(m.level.labels().is_searched())),
        "Whether a search made it, for a bin of a balanced set that random levels did not fill."),
    column("states", Search, ON_REQUEST, whole(|m| Some(m.states().census()?.states)),
        "The states that the player can reach alive, short of a win; empty past the search's limit."),
    column("doomed", Search, ON_REQUEST, Content::Figure { decimals: 3, read: |m| m.doomed() },
        "The share of those states from which no route wins, 0 to 1.").within(0.05).at_most(1.0),
    column("best_routes", Search, ON_REQUEST, whole(best_routes),
        "How many different strings of moves win in the fewest steps; 0 if none wins. The count stops at 10^18.").within(0.5),
    column("mechanics", Look, ON_REQUEST, Content::Text(mechanics),
        "The mechanics that it uses, such as \"ice, locks\"."),
    column("surprise", Search, ON_REQUEST, Content::Figure { decimals: 2, read: |m| Some(m.walk()?.surprise) },
        "In bits, -log2 of the chance that a simulated walker who sees one move ahead wins in the fewest steps.").within(1.0),
    column("chapter", Look, ON_REQUEST, Content::Word(&[], |m| m.level.labels().field("chapter")),
        "The chapter of its pack."),
];

impl Column {
    const fn at_most(self, most: f64) -> Self {
        Self { most: Some(most), ..self }
    }

    const fn plain_only(self) -> Self {
        Self { is_plain_only: true, ..self }
    }

    const fn within(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// The column of this name, in any case.
    pub fn named(name: &str) -> Option<&'static Self> {
        COLUMNS.iter().find(|column| column.name.eq_ignore_ascii_case(name))
    }
}

impl Row for Measured<'_> {
    #[inline]
    fn value(&self, column: usize) -> Value<'_> {
        COLUMNS[column].read(self)
    }
}

/// How near to its target a level of a pack should come by default, if the pack is ranked by
/// `formula`: the widest tolerance of the columns that it names.
///
/// # Panics
///
/// May panic if `formula` was parsed with other [`variables`].
pub fn default_tolerance(formula: &Formula) -> f64 {
    let tolerances = formula.variables().into_iter().map(|column| COLUMNS[column].tolerance);
    tolerances.reduce(f64::max).unwrap_or(USUAL_TOLERANCE)
}

/// The greatest value that `formula` can have, if it is one column that has such a value.
///
/// # Panics
///
/// May panic if `formula` was parsed with other [`variables`].
pub fn greatest_value(formula: &Formula) -> Option<f64> {
    COLUMNS[formula.as_variable()?].most
}

/// Every column, for expressions that are evaluated on a [`Measured`].
pub fn variables() -> Vec<Variable<'static>> {
    COLUMNS.iter().map(Column::variable).collect()
}

const fn column(
    name: &'static str,
    effort: Effort,
    default_for: &'static [Provenance],
    content: Content,
    meaning: &'static str,
) -> Column {
    let tolerance = USUAL_TOLERANCE;
    Column {
        name,
        meaning,
        effort,
        is_plain_only: false,
        default_for,
        content,
        tolerance,
        most: None,
    }
}

const fn whole(read: Reader<Option<u64>>) -> Content {
    Content::Figure { decimals: 0, read }
}

#[inline]
fn count(measured: &Measured, counted: impl Fn(Tile) -> bool) -> Option<u64> {
    Some(measured.level.count(counted) as u64)
}

fn keys(measured: &Measured) -> Option<u64> {
    let level = measured.level;
    if level.is_plain() { Some(level.keys().len() as u64) } else { count(measured, Tile::is_key) }
}

fn best_routes(measured: &Measured) -> Option<u64> {
    if measured.solvable()? { Some(measured.walk()?.routes) } else { Some(0) }
}

fn mechanics(measured: &Measured, out: &mut String) -> Option<()> {
    let mechanics = measured.level.mechanics();
    if mechanics.is_empty() { None } else { write!(out, "{mechanics}").ok() }
}

fn grid(measured: &Measured, out: &mut String) -> Option<()> {
    for pos in measured.level.size().positions() {
        if pos.x == 0 && pos.y > 0 {
            out.push('/');
        }
        out.push(measured.level.symbol(pos));
    }
    Some(())
}

fn outer_legs(measured: &Measured) -> Option<(usize, usize)> {
    measured.tour().filter(|tour| !tour.key_order.is_empty()).map(|tour| tour.outer_legs)
}

fn coverage(measured: &Measured) -> Option<u64> {
    let walked = measured.squares_walked()?;
    let reachable = measured.reachable()?;
    Some((walked * 1_000 + reachable / 2) / reachable)
}

/// Some columns in some order, written `index,steps` or `all`.
#[derive(Debug, Clone, Default)]
pub struct Columns(Vec<&'static Column>);

impl Columns {
    /// Every column.
    pub fn all() -> Self {
        Self(COLUMNS.iter().collect())
    }

    /// The columns that are written for levels of this `provenance` when none are chosen.
    pub fn default_for(provenance: Provenance) -> Self {
        Self(COLUMNS.iter().filter(|column| column.default_for.contains(&provenance)).collect())
    }

    /// The columns, in order.
    pub fn iter(&self) -> impl Iterator<Item = &'static Column> + Clone {
        self.0.iter().copied()
    }

    /// Whether the column `name` is among them.
    pub fn has(&self, name: &str) -> bool {
        self.iter().any(|column| column.name == name)
    }

    /// These and, if it is not among them, the column `name` last.
    pub fn with(mut self, name: &str) -> Self {
        if let Some(column) = Column::named(name)
            && !self.has(column.name)
        {
            self.0.push(column);
        }
        self
    }
}

/// Text that is not a list of columns.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ColumnsError {
    /// No column has this name, but the second is near it.
    #[error("there is no column `{0}`; did you mean `{1}`?")]
    Misspelt(String, &'static str),
    /// No column has this name, or one like it. [`Columns::all`] lists them.
    #[error("there is no column `{0}`")]
    Unknown(String),
    /// This column is named twice.
    #[error("`{0}` is named twice; keep one")]
    Repeated(&'static str),
}

impl FromStr for Columns {
    type Err = ColumnsError;

    fn from_str(text: &str) -> Result<Self, ColumnsError> {
        if text.trim().eq_ignore_ascii_case("all") {
            return Ok(Self::all());
        }
        let mut chosen: Vec<&Column> = Vec::new();
        for name in text.trim().trim_end_matches(',').split(',').map(str::trim) {
            let unknown = || match nearest(name, COLUMNS.iter().map(|column| column.name)) {
                Some(near) => ColumnsError::Misspelt(name.to_owned(), near),
                None => ColumnsError::Unknown(name.to_owned()),
            };
            let column = Column::named(&name.replace('-', "_")).ok_or_else(unknown)?;
            if chosen.iter().any(|other| other.name == column.name) {
                return Err(ColumnsError::Repeated(column.name));
            }
            chosen.push(column);
        }
        Ok(Self(chosen))
    }
}

impl fmt::Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.iter().map(|column| column.name).collect::<Vec<_>>().join(","))
    }
}
