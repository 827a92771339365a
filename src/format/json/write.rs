//! Writing JSON.

use std::io::{self, Write};

use engine::grid::Pos;
use engine::level::text::Rating;
use engine::level::{ChaserSpeed, Cost, KeysNeeded, Label, Level, Mechanic};
use serde::{Deserialize, Serialize};

use crate::format::{ExportError, Exporter};

const FORMAT: &str = "keymaze-levels";
pub(super) const VERSION: u64 = 1;

/// One level as JSON. What does not apply is left out.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct LevelRecord {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    algorithm: Option<String>,
    width: u16,
    height: u16,
    closed_door: &'static str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    mechanics: Vec<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    keys_needed: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chaser_speed: Option<u8>,
    rows: Vec<String>,
    costs: Vec<HiddenCost>,
    fields: Vec<Field>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments: Vec<String>,
    #[serde(flatten)]
    solution: Option<Solution>,
}

/// A cost that the rows cannot show.
#[derive(Debug, Clone, Serialize)]
struct HiddenCost {
    x: u16,
    y: u16,
    cost: u16,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Field {
    pub name: String,
    pub value: String,
}

#[derive(Debug, Clone, Serialize)]
struct Solution {
    steps: usize,
    difficulty: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    trickiness: Option<f64>,
    route: String,
}

impl LevelRecord {
    pub fn new(level: &Level, rating: Option<Rating>) -> Self {
        let (size, labels) = (level.size(), level.labels());
        let draft = level.as_draft();
        let hidden = |(Pos { x, y }, cost): (Pos, Cost)| HiddenCost { x, y, cost: cost.get() };
        let field = |(name, value): (&str, &str)| Field { name: name.into(), value: value.into() };
        Self {
            name: labels.name.as_ref().map(Label::to_string),
            id: level.id().to_string(),
            index: labels.index,
            algorithm: labels.algorithm.as_ref().map(Label::to_string),
            width: size.width(),
            height: size.height(),
            closed_door: level.closed_door().name(),
            mechanics: draft.mechanics.iter().map(Mechanic::name).collect(),
            keys_needed: match draft.keys_needed {
                KeysNeeded::All => None,
                KeysNeeded::Any(keys) => Some(keys),
            },
            chaser_speed: (draft.chaser_speed != ChaserSpeed::default())
                .then_some(draft.chaser_speed as u8),
            rows: draft.rows().collect(),
            costs: draft.hidden_costs().map(hidden).collect(),
            fields: labels.fields().map(field).collect(),
            comments: labels.comments().map(String::from).collect(),
            solution: rating.map(|Rating { route, difficulty, trickiness }| Solution {
                steps: route.moves().len(),
                difficulty: (difficulty * 10.0).round() / 10.0,
                trickiness,
                route: route.to_string(),
            }),
        }
    }
}

pub(crate) struct Writer<W> {
    out: W,
    /// Whether the levels go in one document, as opposed to a line each.
    is_document: bool,
    begun: bool,
}

impl<W: Write> Writer<W> {
    pub fn document(out: W) -> Self {
        Self { out, is_document: true, begun: false }
    }

    pub fn lines(out: W) -> Self {
        Self { out, is_document: false, begun: false }
    }

    fn open_document(&mut self) -> io::Result<()> {
        let head = format!("\"format\": \"{FORMAT}\",\n  \"version\": {VERSION}");
        write!(self.out, "{{\n  {head},\n  \"levels\": [")
    }
}

impl<W: Write> Exporter for Writer<W> {
    fn write(&mut self, level: &Level, _: u64, rating: Option<Rating>) -> Result<(), ExportError> {
        let record = LevelRecord::new(level, rating);
        if !self.is_document {
            let line = serde_json::to_string(&record).map_err(io::Error::from)?;
            return Ok(writeln!(self.out, "{line}")?);
        }
        if std::mem::replace(&mut self.begun, true) {
            self.out.write_all(b",")?;
        } else {
            self.open_document()?;
        }
        let pretty = serde_json::to_string_pretty(&record).map_err(io::Error::from)?;
        Ok(write!(self.out, "\n    {}", pretty.replace('\n', "\n    "))?)
    }

    fn finish(mut self: Box<Self>) -> Result<Vec<String>, ExportError> {
        if self.is_document {
            if !self.begun {
                self.open_document()?;
            }
            self.out.write_all(b"\n  ]\n}\n")?;
        }
        self.out.flush()?;
        Ok(Vec::new())
    }
}
