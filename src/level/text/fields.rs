//! The `field: value` lines above a grid.

use super::error::{ParseError, Place};
use super::field_names::{Known, misspelling, plain, split, squashed, tightened};
use super::line::{Kind, Line};
use super::quote::quoted;
use super::sketch::Sketch;
use super::square::parse_cost;
use crate::grid::Pos;
use crate::level::{Cost, Label, Labels};

impl Sketch {
    /// Applies a field that another format holds.
    pub fn set_field(&mut self, name: &str, value: &str, place: Place) -> Result<(), ParseError> {
        if name == Labels::COMMENT {
            self.draft.labels.add_comment(value);
            return Ok(());
        }
        match Known::of_line(name, value) {
            Some(known) => self.read_field(known, value.trim()).map_err(|fault| place.error(fault)),
            None => self.add_field(name, value, place),
        }
    }

    /// Keeps a field of the user's own, under a name that level text can hold.
    fn add_field(&mut self, name: &str, value: &str, place: Place) -> Result<(), ParseError> {
        let (name, value) = (Label::new(name), Label::new(value));
        if let Some(message) = misspelling(name.as_str(), value.as_str()) {
            return Err(place.error(message));
        }
        if value.as_str().is_empty() {
            return Ok(());
        }
        if matches!(&*squashed(name.as_str()), "cost" | "cots" | "csots" | "cosst" | "costss") {
            let fix = "for that, write `costs: X,Y=COST`";
            let message = format!("the field {} sets no cost; {fix}", quoted(&name));
            self.warnings.push(place.error(message));
        }
        self.draft.labels.fields.push((Label::new(&plain(name.as_str())), value));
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
            let Some((name, value)) = split(line.text) else { continue };
            let Some(known) = Known::of_line(name, value) else {
                self.add_field(name, value, line.place())?;
                continue;
            };
            if seen >> known as u8 & 1 == 1 && !matches!(known, Known::Costs | Known::Route) {
                let message = format!("{} is given twice for one level; keep one", quoted(name));
                return Err(line.place().error(message));
            }
            seen |= 1 << known as u8;
            self.read_field(known, value).map_err(|message| line.place_of(value).error(message))?;
        }
        Ok(())
    }

    pub(super) fn read_field(&mut self, known: Known, value: &str) -> Result<(), String> {
        let labels = &mut self.draft.labels;
        match known {
            Known::Name => labels.name = Label::unless_empty(value),
            Known::Algorithm => labels.algorithm = Label::unless_empty(value),
            Known::Index => {
                let fault = |_| format!("{} is not an index; write a whole number", quoted(value));
                labels.index = Some(value.parse().map_err(fault)?);
            }
            Known::ClosedDoor => {
                self.draft.closed_door = value.parse().map_err(|error| format!("{error}"))?;
            }
            Known::Costs => self.read_costs(value)?,
            Known::Steps => self.claims.steps = Some(value.to_owned()),
            Known::Difficulty => self.claims.difficulty = Some(value.to_owned()),
            Known::Route => self.claims.route.get_or_insert_default().push_str(value),
        }
        Ok(())
    }

    fn read_costs(&mut self, value: &str) -> Result<(), String> {
        let entries = tightened(value);
        let mut rest = entries.as_str();
        while !rest.is_empty() {
            let malformed =
                || format!("{} is not X,Y=COST; write costs like `7,1=25 4,1=3`", quoted(rest));
            let (pos, after) = rest.split_once('=').ok_or_else(malformed)?;
            let pos: Pos = pos.parse().map_err(|_| malformed())?;
            let (cost, after) = after.split_once([' ', ',']).unwrap_or((after, ""));
            self.list_cost(pos, parse_cost(cost)?)?;
            rest = after;
        }
        Ok(())
    }

    /// Gives `pos` a cost from a list, which must not contradict the grid or itself.
    pub fn list_cost(&mut self, pos: Pos, cost: Cost) -> Result<(), String> {
        let earlier = self.draft.cost(pos);
        if earlier != Cost::ONE && earlier != cost {
            return Err(format!("{pos} is given the costs {earlier} and {cost}; keep one"));
        }
        self.draft.set_cost(pos, cost).map_err(|outside| outside.to_string())
    }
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
