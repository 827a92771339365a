//! What every reader makes: a level that is not checked yet, with its fields and warnings.

use engine::grid::{Pos, Size};
use engine::level::text::{Field, Rows, check_field_name, normalized};
use engine::level::{
    ClosedDoor, Draft, InvalidLevel, Labels, Level, Mechanic, Mechanics, Tile, Violation,
};

use super::declaring::FieldForm;
use super::endpoints::suggest_ends;
use super::{Hint, Message, ParseError, Place, Square, say};
use crate::words::{ValueError, quoted, short_list};

/// What a file says of a level's solution, word for word. Nothing here has been checked.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct Claims {
    /// The length of the shortest route.
    pub steps: Option<String>,
    /// The difficulty.
    pub difficulty: Option<String>,
    /// The trickiness, which only exports for games record.
    pub trickiness: Option<String>,
    /// The shortest route, its wrapped lines joined.
    pub route: Option<String>,
    /// The par under an objective of its own.
    pub par: Option<String>,
}

/// The fields that take a number and change the answer.
const RULE_FIELDS: [&str; 2] = ["keys-needed", "chaser-speed"];

/// A level as a reader found it, before it is checked.
#[derive(Clone)]
pub(crate) struct RawLevel {
    pub draft: Draft,
    pub claims: Claims,
    /// Where the grid begins.
    pub place: Place,
    /// Where the start, the door and the keys are written, in formats that have lines.
    pub landmarks: Vec<(Pos, Place)>,
    /// The squares that a template leaves to the generator.
    pub open: Vec<Pos>,
    pub warnings: Vec<ParseError>,
    /// Whether the level was drawn in symbols, which a legend can give other meanings.
    pub drawn: bool,
    /// The symbols that the user's legend leaves out, and that are more than floor or wall.
    pub left_out: Vec<(String, Square)>,
    /// Possible reasons, should the level lack its start or its door.
    pub notes: Vec<Message>,
    /// Which part of its file it is, where no line shows that.
    pub part: Option<String>,
    /// How its file would declare mechanics.
    pub field_form: FieldForm,
    /// Whether doors that lie side by side are one goal, to be entered anywhere.
    pub has_goal_area: bool,
}

impl RawLevel {
    pub fn new(draft: Draft, place: Place) -> Self {
        Self {
            draft,
            claims: Claims::default(),
            place,
            landmarks: Vec::new(),
            open: Vec::new(),
            warnings: Vec::new(),
            drawn: false,
            left_out: Vec::new(),
            notes: Vec::new(),
            part: None,
            field_form: FieldForm::Any,
            has_goal_area: false,
        }
    }

    /// The grid of `rows`, unless it is empty or too large.
    pub fn of_rows(rows: Rows) -> Option<Self> {
        rows.finish().map(|draft| Self::new(draft, Place::NOWHERE))
    }

    pub fn holds(&self, tile: Tile) -> bool {
        memchr::memchr(tile as u8, bytemuck::cast_slice(self.draft.tiles())).is_some()
    }

    /// Whether keymaze wrote it, so that its symbols and its layout are beyond doubt.
    pub fn is_own(&self) -> bool {
        let labels = &self.draft.labels;
        self.claims.route.is_some() || labels.index.is_some() && labels.algorithm.is_some()
    }

    /// A grid of floor, unless the size is past the limit.
    pub fn blank(width: usize, height: usize, place: Place) -> Result<Self, ParseError> {
        let size = Size::new(width, height).map_err(|error| place.error(error))?;
        Ok(Self::new(Draft::new(size), place))
    }

    /// Puts `square` at `pos`, which is on the grid, and notes the `place` of a landmark.
    pub fn draw(&mut self, pos: Pos, square: Square, place: impl FnOnce() -> Place) {
        // More than these are never needed to point at an error.
        const MOST_LANDMARKS: usize = 64;
        let drawn = self.draft.set(pos, square.tile).and(self.draft.set_cost(pos, square.cost));
        debug_assert!(drawn.is_ok());
        if square.tile.is_landmark() && self.landmarks.len() < MOST_LANDMARKS {
            self.landmarks.push((pos, place()));
        }
    }

    /// Applies a field that another format holds.
    pub fn set_field(&mut self, name: &str, value: &str, place: Place) -> Result<(), ParseError> {
        if name == Labels::COMMENT {
            self.draft.labels.add_comment(value);
            return Ok(());
        }
        match Field::of_line(name, value) {
            Some(known) => self.read_field(known, value.trim()).map_err(|error| place.error(error)),
            None => self.add_field(name, value, place),
        }
    }

    /// Keeps a field of the user's own, under a name that level text can hold.
    pub fn add_field(&mut self, name: &str, value: &str, place: Place) -> Result<(), ParseError> {
        self.draft.add_field(name, value).map_err(|error| place.error(error))?;
        let is_near_costs =
            matches!(&*normalized(name.trim()), "cost" | "cots" | "csots" | "cosst" | "costss");
        if is_near_costs && !value.trim().is_empty() {
            let fix = "for that, write `costs: X,Y=COST`";
            let message = format!("the field {} sets no cost; {fix}", quoted(name.trim()));
            self.warnings.push(place.error(message));
        }
        if value.trim().parse::<u8>().is_ok()
            && let Some(meant) = RULE_FIELDS.into_iter().find(|meant| is_typo_of(name, meant))
        {
            let fix = format!("for a rule, write `{meant}: {}`", value.trim());
            let message = format!("the field {} is kept as your own; {fix}", quoted(name.trim()));
            self.warnings.push(place.error(message));
        }
        Ok(())
    }

    pub fn read_field(&mut self, known: Field, value: &str) -> Result<(), ValueError> {
        match known {
            Field::Steps => self.claims.steps = Some(value.to_owned()),
            Field::Difficulty => self.claims.difficulty = Some(value.to_owned()),
            Field::Route => self.claims.route.get_or_insert_default().push_str(value),
            _ => self.draft.set_field(known, value)?,
        }
        Ok(())
    }

    /// In a file that keymaze rated, takes this field as its difficulty or its trickiness if it is
    /// that. Any number will do, since editors and other programs write 12.0 back as 12.
    pub fn claim_figure(&mut self, name: &str, value: &str) -> bool {
        let claim = match name {
            "difficulty" => &mut self.claims.difficulty,
            "trickiness" => &mut self.claims.trickiness,
            _ => return false,
        };
        let is_figure = value.parse::<f64>().is_ok();
        if is_figure {
            *claim = Some(value.to_owned());
        }
        is_figure
    }

    /// Adds a warning that has no line.
    pub fn warn(&mut self, message: impl Into<Message>) {
        self.warnings.push(ParseError::new(message));
    }

    /// The valid level. An error writes positions as `shown` turns them.
    pub fn build(self, shown: impl Fn(Pos) -> Pos) -> Result<(Level, Claims), ParseError> {
        let (has_start, has_door) = (self.holds(Tile::Start), self.holds(Tile::Door));
        let lookalike = [Tile::GreenGate, Tile::Enemy].into_iter();
        let lookalike =
            lookalike.filter(|_| self.drawn && !has_door).find(|&tile| self.holds(tile));
        let Self { draft, claims, place, landmarks, drawn, mut notes, field_form, .. } = self;
        let declared = draft.mechanics;
        if has_start && has_door {
            notes.clear();
        } else if suggest_ends(&draft) {
            notes.insert(
                0,
                say("if the gaps in its border are the way in and out, pass ") + Hint::EndsAtGaps,
            );
        }
        let explain = |invalid: InvalidLevel| {
            let violations = invalid.violations();
            let square = violations.iter().find_map(Violation::place);
            let written = landmarks.iter().find(|(pos, _)| Some(*pos) == square);
            let sentences = violations.iter().map(|violation| {
                sentence(violation, drawn, lookalike, &shown)
                    + way_to_allow(violation, declared, field_form)
            });
            let mut message =
                sentences.reduce(|all, next| all + "; also, " + next).unwrap_or_default();
            for note in notes {
                message = message + "; " + note;
            }
            written.map_or(place, |&(_, place)| place).error(message)
        };
        Ok((draft.build().map_err(explain)?, claims))
    }
}

/// A `level` or its error, marked with the `part` of the file that it is, where no line shows that.
pub(super) fn in_part(
    level: Result<RawLevel, ParseError>,
    part: String,
) -> Result<RawLevel, ParseError> {
    let raw = level.map_err(|error| error.in_part(&part))?;
    Ok(RawLevel { part: Some(part), ..raw })
}

/// `lookalike` is a tile whose letter other games use for the way out.
fn sentence(
    violation: &Violation,
    drawn: bool,
    lookalike: Option<Tile>,
    shown: impl Fn(Pos) -> Pos,
) -> Message {
    match (violation, lookalike) {
        (Violation::Missing(Tile::Door), Some(tile)) => {
            let symbol = tile.symbol();
            let mut message = say(format!("{violation}, or pass "))
                + Hint::Place(Tile::Door, None)
                + say(format!(" (`{symbol}` means {tile} here: if it is your way out, pass "))
                + Hint::legend(format!("{symbol}=door"));
            if tile == Tile::Enemy {
                message = message + " or " + Hint::Format("mazelib");
            }
            message + ")"
        }
        (&Violation::Missing(tile), _) if drawn => {
            say(format!("{violation}, or pass ")) + Hint::Place(tile, None)
        }
        (&Violation::Missing(tile), _) => {
            say(format!("the level has no {tile}; add one, or pass ")) + Hint::Place(tile, None)
        }
        (&Violation::Repeated(tile, ref squares), _) => {
            let places = short_list(squares.iter().map(|&pos| format!("({})", shown(pos))), 12);
            let message = say(format!("the level has more than one {tile}, at {places}; keep one"));
            if tile.is_key() {
                return message;
            }
            message + ", or choose one as with " + Hint::Place(tile, Some(shown(squares[0])))
        }
        _ => say(violation),
    }
}

/// The rule under which what a level has too many of would do, to follow its [`sentence`].
fn way_to_allow(violation: &Violation, declared: Mechanics, form: FieldForm) -> Message {
    match (violation, form) {
        (Violation::Repeated(Tile::Door, _), _) => {
            say("; if any of them wins, ") + form.offer(declared.with(Mechanic::Exits))
        }
        (_, FieldForm::None) => Message::default(),
        (Violation::Repeated(tile, _), _) if tile.is_key() => {
            say(", or say how many keys open the door with a field such as `keys-needed: 2`")
        }
        _ => Message::default(),
    }
}

/// Whether `name` differs from `meant` in no more than two letters, which stand together.
fn is_typo_of(name: &str, meant: &str) -> bool {
    let [name, meant] = [name, meant].map(normalized);
    let before = name.bytes().zip(meant.bytes()).take_while(|(a, b)| a == b).count();
    let after = name.bytes().rev().zip(meant.bytes().rev()).take_while(|(a, b)| a == b).count();
    before + after + 2 >= name.len().max(meant.len())
}

/// Whether `value` is a route as keymaze writes one.
pub(crate) fn is_route(value: &str) -> bool {
    Field::Route.could_have_written(value.as_bytes())
}

/// Whether level text gives a field of this name a meaning.
pub(crate) fn is_known_field(name: &str) -> bool {
    Field::named(name).is_some()
}

/// Fails on `closed-door = passable` and the like, which must not pass for a title.
pub(crate) fn refuse_mistyped_field(text: &str, place: Place) -> Result<(), ParseError> {
    let text = text.trim();
    let breaks = text.match_indices([' ', '\t', '=', ';', '：']).take(3);
    for (at, mark) in breaks {
        let (name, value) = (text[..at].trim(), text[at + mark.len()..].trim());
        let is_rule = matches!(Field::named(name), Some(Field::KeysNeeded | Field::ChaserSpeed));
        if is_rule && value.parse::<u8>().is_ok() {
            let fix = format!("write `{name}: {value}`");
            let message = format!("{} would change nothing as it is written; {fix}", quoted(name));
            return Err(place.error(message));
        }
        let is_setting = value.contains('=') || value.parse::<ClosedDoor>().is_ok();
        if is_setting && let Err(message) = check_field_name(name, value) {
            return Err(place.error(message));
        }
    }
    Ok(())
}
