//! The readable formats, and telling them apart.

use std::path::Path;

use super::{Options, ParseError};
use crate::level::text::{Legend, decode, unfenced};

/// How many bytes at the start of a file are looked at.
pub(super) const HEAD: u64 = 1 << 14;

/// A format that levels can be read from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Format {
    Text,
    Json,
    Jsonl,
    Csv,
    Unity,
    Tiled,
    Gvgai,
    Movingai,
    Mazelib,
}

impl Format {
    /// The format of the file that begins with `head`.
    pub(super) fn of(
        head: &[u8],
        path: Option<&Path>,
        options: &Options,
    ) -> Result<Self, ParseError> {
        let extension = path.and_then(Path::extension).unwrap_or_default();
        let extension = extension.to_string_lossy().to_lowercase();
        let text = unfenced(decode(head));
        if let Some(what) = binary(head, &text, &extension) {
            return Err(ParseError::foreign(what));
        }
        let text = text.trim_start();
        Ok(options.format.unwrap_or_else(|| match extension.as_str() {
            "tmx" => Self::Tiled,
            "asset" => Self::Unity,
            "jsonl" | "ndjson" if !matches!(first_line(text), "{" | "[") => Self::Jsonl,
            "json" | "jsonl" | "ndjson" => Self::of_json(text),
            "csv" | "tsv" if !is_unsplit_drawing(text) => Self::Csv,
            _ => Self::of_content(text, &options.legend),
        }))
    }

    fn of_content(text: &str, legend: &Legend) -> Self {
        let opens_json = |rest: &str| rest.trim_start().starts_with(['"', '{', '}', '[']);
        if text.starts_with("%YAML") || text.starts_with("--- !u!") {
            Self::Unity
        } else if text.starts_with("<?xml") || text.starts_with("<map ") {
            Self::Tiled
        } else if text.starts_with("type octile") {
            Self::Movingai
        } else if text.strip_prefix(['{', '[']).is_some_and(opens_json) && text.contains('"') {
            Self::of_json(text)
        } else if [',', ';'].into_iter().any(|comma| is_sheet(text, comma, legend)) {
            Self::Csv
        } else {
            Self::Text
        }
    }

    /// JSON Lines, which can be streamed, if the first line is a level on its own.
    fn of_json(text: &str) -> Self {
        let line = first_line(text);
        let is_whole = line.ends_with('}') || line.len() as u64 > HEAD / 4;
        let is_level = line.starts_with('{') && line.contains("\"rows\"");
        if is_level && is_whole && !line.contains("\"levels\"") { Self::Jsonl } else { Self::Json }
    }
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default().trim()
}

/// What to say of a file that is not text.
fn binary(head: &[u8], text: &str, extension: &str) -> Option<&'static str> {
    Some(match head {
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            "this is a workbook, a document or an archive; save it as CSV or as plain text"
        }
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => {
            "NumPy arrays are written but not read; give the levels that it was made from"
        }
        [0x1f, 0x8b, ..] => "this file is compressed; unpack it, or pipe it in with `zcat FILE |`",
        [b'{', b'\\', b'r', b't', b'f', ..] => "this is rich text; save it as plain text",
        _ if !text.chars().take(64).any(|c| c == '\0') => return None,
        _ if extension == "asset" => {
            "this asset is binary; in Unity, set Project Settings > Editor > Asset Serialization \
             to Force Text"
        }
        _ => "this is not a text file; give a file of levels",
    })
}

/// Whether rows of tiles were pasted into a sheet's first column.
fn is_unsplit_drawing(text: &str) -> bool {
    let is_row = |line: &str| line.trim().len() > 1 && line.contains(['.', '#']);
    !text.contains([',', ';', '\t']) && text.lines().any(is_row)
}

/// Whether lines of cells with `comma` between them outnumber rows of level text.
fn is_sheet(text: &str, comma: char, legend: &Legend) -> bool {
    let is_cell = |cell: &str| cell.chars().count() < 2 || legend.cell(cell).is_some();
    let is_cells = |line: &&str| {
        let cells = || line.split(comma).map(|cell| cell.trim().trim_matches('"'));
        line.contains(comma)
            && !line.starts_with("; ")
            && cells().all(is_cell)
            && cells().any(|cell| !cell.is_empty())
    };
    let is_row = |line: &&str| {
        !line.trim().is_empty()
            && line.chars().all(|c| c.is_whitespace() || legend.char(c).is_some())
    };
    let (cells, rows) =
        (text.lines().filter(is_cells).count(), text.lines().filter(is_row).count());
    legend.char(comma).is_none() && cells > 2 * rows
}
