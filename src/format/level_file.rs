//! A whole file of levels, held so that one of them can be changed.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use engine::level::text::Rating;
use engine::level::{Draft, Level};

use super::encoding::Encoder;
use super::read::{Levels, detect};
use super::revision::{Edit, Revised, Revision, cannot_save, is_unchanged, unsupported_layout};
use super::source::Head;
use super::{Export, ExportError, Format, ParseError, Place, ReadError, ReadOptions};
use crate::words::counted;

/// All are held at once, and a small file can stand for a great many.
const MOST_LEVELS: usize = 200_000;
const MOST_SQUARES: usize = 64 << 20;

/// The levels of one file, the unfinished ones too, with its bytes.
///
/// ```
/// use keymaze::format::{LevelFile, ReadOptions};
///
/// let text = "; easy ones\r\nHall\r\nS.D\r\n\r\nCellar\r\nS#\r\n";
/// let file = LevelFile::new("mine.txt", text.into(), &ReadOptions::default())?;
/// let revision = file.revised(1, &"name: Vault\nSD".parse()?, None)?;
/// assert_eq!(revision.files[0].1, b"; easy ones\r\nHall\r\nS.D\r\n\r\nVault\r\nSD\r\n");
/// assert!(revision.losses.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct LevelFile {
    path: PathBuf,
    bytes: Arc<[u8]>,
    options: ReadOptions,
    format: Option<Format>,
    items: Vec<Item>,
    warnings: Vec<ReadError>,
}

/// What stands at one place of a [`LevelFile`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Item {
    /// The grid, if there is one to be made out.
    pub draft: Option<Draft>,
    /// Why it is no valid level, if it is none.
    pub error: Option<ReadError>,
    place: Place,
    is_rated: bool,
}

impl LevelFile {
    /// Reads the `bytes` of the file at `path`. It fails only past 200,000 levels or 2^26 squares.
    pub fn new(
        path: impl Into<PathBuf>,
        bytes: Vec<u8>,
        options: &ReadOptions,
    ) -> Result<Self, ReadError> {
        let (path, bytes) = (path.into(), Arc::<[u8]>::from(bytes));
        let options = &options.for_readers();
        let head = &bytes[..bytes.len().min(Head::LENGTH)];
        let format = detect(head, Some(&path), options).ok().map(|spec| spec.format);
        let name = Arc::from(path.to_string_lossy());
        let mut levels =
            Levels::new(Cursor::new(Arc::clone(&bytes)), Arc::clone(&name), Some(&path), options);
        let (mut items, mut warnings, mut squares) = (Vec::new(), Vec::new(), 0);
        while let Some((raw, read)) = levels.next_with_raw() {
            warnings.extend_from_slice(levels.warnings());
            squares += raw.as_ref().map_or(0, |raw| raw.draft.size().squares());
            if items.len() == MOST_LEVELS || squares > MOST_SQUARES {
                let levels = counted(MOST_LEVELS, "level");
                let squares = counted(MOST_SQUARES, "square");
                let message = format!(
                    "it is past the limit of {levels} or {squares} for editing; filter some into another file"
                );
                return Err(ReadError::new(&name, ParseError::new(message)));
            }
            let place = raw.as_ref().map_or(Place::NOWHERE, |raw| raw.place);
            let is_rated = raw.as_ref().is_some_and(|raw| raw.claims != Default::default());
            let (draft, error) = match read {
                Ok(entry) => (Some(entry.level.to_draft()), None),
                Err(error) => (raw.map(|raw| raw.draft), Some(error)),
            };
            items.push(Item { draft, error, place, is_rated });
        }
        warnings.extend_from_slice(levels.warnings());
        Ok(Self { path, bytes, options: options.clone(), format, items, warnings })
    }

    /// Where it lies.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// All of it, as it was read.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Its format, unless it is no level file at all.
    pub fn format(&self) -> Option<Format> {
        self.format
    }

    /// Its levels, in order.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// What was skipped in reading it, or was ambiguous.
    pub fn warnings(&self) -> &[ReadError] {
        &self.warnings
    }

    /// The file with `level` at `place`, from 0, and all else as it is. An unsolvable level has no
    /// `rating`.
    pub fn revised(
        &self,
        place: usize,
        level: &Level,
        rating: Option<Rating>,
    ) -> Result<Revision, ExportError> {
        let Some(Item { draft: Some(old), place: begins, is_rated, .. }) = self.items.get(place)
        else {
            return Err(cannot_save(format!("the file has no level number {}", place + 1)));
        };
        if is_unchanged(old, level.as_draft()) {
            return Ok(Revision::new(vec![(self.name(), self.bytes.to_vec())], Vec::new()));
        }
        let name = self.format.map_or("", Format::name);
        let Ok(export) = name.parse::<Export>() else {
            return Err(cannot_save(format!("keymaze reads `{name}`, and does not write it")));
        };
        let is_text = self.format.is_some_and(|format| format.spec().magic.is_none());
        let (text, encoder) =
            if is_text { Encoder::of(&self.bytes)? } else { (String::new(), None) };
        (export.writer().revise)(&Edit {
            path: &self.path,
            file_name: &self.name(),
            bytes: &self.bytes,
            text: &text,
            options: &self.options,
            all: self.drafts().collect(),
            place,
            old,
            begins: *begins,
            new: level,
            rating,
            was_rated: *is_rated,
            finish: &|text| self.with_text(text, encoder, place, level),
        })
    }

    fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn drafts(&self) -> impl Iterator<Item = Option<&Draft>> {
        self.items.iter().map(|item| item.draft.as_ref())
    }

    /// Reads `text` back, since only that proves what a change to someone else's file has done.
    fn with_text(
        &self,
        text: &str,
        encoder: Option<Encoder>,
        place: usize,
        new: &Level,
    ) -> Revised {
        let encoded = encoder.and_then(|encoder| encoder.encode(text));
        let is_recoded = encoded.is_none();
        let after = Self::new(&self.path, encoded.unwrap_or_else(|| text.into()), &self.options);
        let after = after.map_err(|_| unsupported_layout())?;
        let mut pairs = self.drafts().zip(after.drafts()).enumerate();
        let keeps_others = self.items.len() == after.items.len()
            && pairs.all(|(at, (before, after))| at == place || before == after);
        // It need not be a valid level: a game's own class may hold the ground, and no start or door.
        let read = after.drafts().nth(place).flatten().filter(|_| keeps_others);
        let file = (self.name(), after.bytes.to_vec());
        let revision =
            Revision::read_back(file, new.as_draft(), read.ok_or_else(unsupported_layout)?);
        Ok(revision.losing_if(is_recoded, "the whole file becomes UTF-8, with LF line ends"))
    }
}
