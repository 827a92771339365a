//! Shares, and how some rows came to be chosen, which decides what their solvable share means.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::distribution::round_figure;
use crate::words::{counted, grouped};

/// How often something held.
#[derive(Debug, Clone, Copy, Default)]
pub struct Share {
    /// The times that it held.
    pub count: u64,
    /// The times that it was tried.
    pub of: u64,
}

impl Share {
    #[inline]
    pub(crate) fn add(&mut self, held: bool) {
        *self = Self { count: self.count + u64::from(held), of: self.of + 1 };
    }

    /// From 0 to 1.
    pub fn value(self) -> f64 {
        self.count as f64 / self.of.max(1) as f64
    }

    /// Wilson's 95% interval, which stays sensible near 0 and 1.
    pub fn interval(self) -> [f64; 2] {
        const Z: f64 = 1.959_963_984_540_054;
        let (share, trials) = (self.value(), self.of as f64);
        let centre = self.count as f64 + Z * Z / 2.0;
        let reach = Z * (trials * share * (1.0 - share) + Z * Z / 4.0).sqrt();
        [centre - reach, centre + reach].map(|end| (end / (trials + Z * Z)).clamp(0.0, 1.0))
    }
}

impl Serialize for Share {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let interval = self.interval().map(round_figure);
        json!({"count": self.count, "share": round_figure(self.value()), "interval": interval})
            .serialize(serializer)
    }
}

/// What came of all the levels that were tried, with a row or without.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Candidates {
    /// How many of them can be won, of those that were decided.
    pub solvable: Share,
    /// Those on which the search gave up at its limit.
    pub undecided: u64,
    /// How many of the rest had each reason, if that was recorded.
    pub reasons: Vec<(String, u64)>,
    /// The levels that a search made besides.
    pub searched: u64,
}

impl Candidates {
    /// From its fields.
    pub fn new(solvable: Share, reasons: Vec<(String, u64)>, searched: u64) -> Self {
        Self { solvable, undecided: 0, reasons, searched }
    }

    /// How many there were.
    pub fn count(&self) -> u64 {
        self.solvable.of + self.undecided
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.solvable.count += other.solvable.count;
        self.solvable.of += other.solvable.of;
        self.undecided += other.undecided;
        self.searched += other.searched;
        for (reason, count) in &other.reasons {
            match self.reasons.iter_mut().find(|(known, _)| known == reason) {
                Some((_, sum)) => *sum += count,
                None => self.reasons.push((reason.clone(), *count)),
            }
        }
    }
}

/// Which levels have a row.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub enum Origin {
    /// Every level that was tried.
    #[default]
    All,
    /// Those that a run selected from these.
    SelectedFrom(Candidates),
    /// Some that were selected, as a pack's are, from nobody knows how many.
    Selected,
}

impl Origin {
    /// Of so many `rows` of a run.
    pub fn of_run(rows: u64, tried: Candidates) -> Self {
        if rows == tried.count() && tried.searched == 0 {
            Self::All
        } else {
            Self::SelectedFrom(tried)
        }
    }
}

/// How the rows behind some figures were chosen.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Selection {
    /// The rows that there were to choose from.
    pub rows: u64,
    /// Which levels those are of.
    pub origin: Origin,
    /// What a row had to meet.
    pub condition: Option<String>,
}

/// Where the figures of `solvable` and `reason` must come from.
pub(super) enum Solvability<'a> {
    Rows,
    Candidates(&'a Candidates),
    /// The rows would only show what they were selected for.
    Unknown,
}

impl Selection {
    /// All of so many `rows`.
    pub fn new(rows: u64, origin: Origin) -> Self {
        Self { rows, origin, condition: None }
    }

    /// Whether the figures are of every level that was tried.
    pub fn is_whole(&self) -> bool {
        matches!(self.origin, Origin::All) && self.condition.is_none()
    }

    /// Says which levels they are, if `count` rows met the condition.
    pub fn describe(&self, count: u64) -> String {
        let origin = match &self.origin {
            Origin::All => String::new(),
            Origin::Selected => " selected from an unknown number tried".into(),
            Origin::SelectedFrom(tried @ Candidates { searched, .. }) => {
                let made = format!(" and {} made by search", grouped(*searched));
                let made = if *searched > 0 { made.as_str() } else { "" };
                format!(" selected from {} tried{made}", grouped(tried.count()))
            }
        };
        let levels = counted(count, "level");
        match &self.condition {
            Some(condition) => {
                format!("{levels} where {condition}, of {}{origin}", grouped(self.rows))
            }
            None => levels + &origin,
        }
    }

    pub(super) fn solvability(&self) -> Solvability<'_> {
        match (&self.origin, &self.condition) {
            (Origin::All, _) => Solvability::Rows,
            (Origin::SelectedFrom(tried), None) => Solvability::Candidates(tried),
            _ => Solvability::Unknown,
        }
    }
}

impl Serialize for Selection {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = json!({"rows": self.rows, "tried": null, "where": self.condition});
        match &self.origin {
            Origin::All => object["tried"] = self.rows.into(),
            Origin::SelectedFrom(tried) => {
                object["tried"] = tried.count().into();
                object["solvable"] = json!(tried.solvable);
                object["searched"] = tried.searched.into();
            }
            Origin::Selected => {}
        }
        object.serialize(serializer)
    }
}
