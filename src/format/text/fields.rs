//! The `field: value` lines above a grid.

use engine::level::Labels;
use engine::level::text::{Field, FieldError, normalized, split_field};

use super::error::{ParseError, Place};
use super::line::{Kind, Line};
use super::sketch::Sketch;
use crate::words::quoted;

impl Sketch {
    /// Applies a field that another format holds.
    pub fn set_field(&mut self, name: &str, value: &str, place: Place) -> Result<(), ParseError> {
        if name == Labels::COMMENT {
            self.draft.labels.add_comment(value);
            return Ok(());
        }
        match Field::of_line(name, value) {
            Some(known) => self.read_field(known, value.trim()).map_err(|fault| place.error(fault)),
            None => self.add_field(name, value, place),
        }
    }

    /// Keeps a field of the user's own, under a name that level text can hold.
    fn add_field(&mut self, name: &str, value: &str, place: Place) -> Result<(), ParseError> {
        self.draft.add_field(name, value).map_err(|error| place.error(error))?;
        let is_near_costs =
            matches!(&*normalized(name.trim()), "cost" | "cots" | "csots" | "cosst" | "costss");
        if is_near_costs && !value.trim().is_empty() {
            let fix = "for that, write `costs: X,Y=COST`";
            let message = format!("the field {} sets no cost; {fix}", quoted(name.trim()));
            self.warnings.push(place.error(message));
        }
        Ok(())
    }

    /// Keeps the comments among `lines`, but for the remarks that solving puts above a level.
    pub(super) fn read_comments(&mut self, lines: &[Line]) {
        let comments = lines.iter().filter(|line| line.kind == Kind::Comment);
        for line in comments.filter(|line| !is_remark(line.text)) {
            self.draft.labels.add_comment(line.text);
        }
    }

    /// Applies the fields among the `lines` above a grid.
    pub(super) fn read_fields<'a>(
        &mut self,
        lines: impl Iterator<Item = &'a Line<'a>>,
    ) -> Result<(), ParseError> {
        let mut seen = 0_u8;
        for line in lines {
            let Some((name, value)) = split_field(line.text) else { continue };
            let Some(known) = Field::of_line(name, value) else {
                self.add_field(name, value, line.place())?;
                continue;
            };
            if seen >> known as u8 & 1 == 1 && !known.may_repeat() {
                let message = format!("{} is given twice for one level; keep one", quoted(name));
                return Err(line.place().error(message));
            }
            seen |= 1 << known as u8;
            self.read_field(known, value).map_err(|message| line.place_of(value).error(message))?;
        }
        Ok(())
    }

    pub(super) fn read_field(&mut self, known: Field, value: &str) -> Result<(), FieldError> {
        match known {
            Field::Steps => self.claims.steps = Some(value.to_owned()),
            Field::Difficulty => self.claims.difficulty = Some(value.to_owned()),
            Field::Route => self.claims.route.get_or_insert_default().push_str(value),
            _ => self.draft.set_field(known, value)?,
        }
        Ok(())
    }
}

/// Whether `value` is a route as keymaze writes one.
pub(crate) fn is_route(value: &str) -> bool {
    Field::Route.could_have_written(value.as_bytes())
}

/// Whether level text gives a field of this name a meaning.
pub(crate) fn is_known_field(name: &str) -> bool {
    Field::named(name).is_some()
}

/// Whether a comment is one of those that say what a level's routes are. It would go out of date.
fn is_remark(line: &str) -> bool {
    let text = line.trim().strip_prefix("; ").unwrap_or_default();
    let has_figures = text.contains(" exposure") && text.contains(" cost");
    let of_figures = [
        "shortest: ",
        "cheapest: ",
        "safest: ",
        "a cheaper route exists: ",
        "your route wins: ",
        "excess: ",
    ];
    let of_failure = [
        "unsolvable (",
        "your route is illegal at move ",
        "your route is legal but does not win: ",
    ];
    has_figures && of_figures.iter().any(|start| text.starts_with(start))
        || of_failure.iter().any(|start| text.starts_with(start))
        || text == "nothing is better"
}
