//! Moving levels between formats.
//!
//! ```
//! use keymaze::batch::Input;
//! use keymaze::convert::{self, ConvertOptions};
//! use keymaze::format::{Export, MemoryFiles};
//! use keymaze::job::Context;
//! use keymaze::store::Folder;
//!
//! let (input, files) = (Input::text("hall.txt", "Hall\nS.K.D\n"), MemoryFiles::new());
//! let options = ConvertOptions::new(Export::Csv);
//! convert::to_folder(&input, &options, &Folder::Memory(files.clone()), &Context::new())?;
//! assert_eq!(files.names(), ["001-hall.csv"]);
//! # Ok::<(), keymaze::job::Error>(())
//! ```

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use engine::measure::{Measured, Rated};
use serde::Serialize;

use crate::batch::{Entries, Input};
#[cfg(feature = "folders")]
use crate::format::Placement;
use crate::format::{
    Entry, Export, ExportError, Exporter, Format, Legend, ReadError, Style, Tileset, UnityClass,
    decoding,
};
#[cfg(feature = "pages")]
use crate::format::{Stream, file_per_level, is_numbered};
use crate::job::{Context, Error, InputError, OptionError, OutputError, parallel};
#[cfg(feature = "folders")]
use crate::store::StagedFile;
use crate::store::{Folder, Permission, Source, Staged};
#[cfg(feature = "pages")]
use crate::view;

/// What levels can be converted to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// A format of levels.
    Levels(Export),
    /// A page to play the levels in.
    #[cfg(feature = "pages")]
    Page,
    /// A picture of each level, as SVG.
    #[cfg(feature = "pages")]
    Svg,
    /// A puzzle book to print, as HTML.
    #[cfg(feature = "pages")]
    Print,
}

impl From<Export> for Target {
    fn from(format: Export) -> Self {
        Self::Levels(format)
    }
}

impl Target {
    /// Every target.
    pub fn all() -> Vec<Self> {
        let all = Export::ALL.iter().copied().map(Self::Levels);
        #[cfg(feature = "pages")]
        let all = all.chain([Self::Page, Self::Svg, Self::Print]);
        all.collect()
    }

    /// The format's name, or `html`, `svg` or `print`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Levels(format) => format.name(),
            #[cfg(feature = "pages")]
            Self::Page => "html",
            #[cfg(feature = "pages")]
            Self::Svg => "svg",
            #[cfg(feature = "pages")]
            Self::Print => "print",
        }
    }

    /// Whether it is one page of HTML, for all the levels.
    fn is_page(self) -> bool {
        self.format().is_none() && !self.is_picture()
    }

    fn is_picture(self) -> bool {
        #[cfg(feature = "pages")]
        return self == Self::Svg;
        #[cfg(not(feature = "pages"))]
        false
    }

    /// Whether the file `name` looks as if an earlier conversion left it.
    fn is_leftover(self, name: &str) -> bool {
        match self {
            Self::Levels(format) => format.is_leftover(name),
            #[cfg(feature = "pages")]
            _ => name.ends_with(".svg") && is_numbered(name),
        }
    }

    fn format(self) -> Option<Export> {
        match self {
            Self::Levels(format) => Some(format),
            #[cfg(feature = "pages")]
            _ => None,
        }
    }
}

/// What to write, and how.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ConvertOptions {
    /// The format.
    pub to: Target,
    /// The symbols to write text or CSV in: those that the input was read with.
    pub write_legend: Option<Legend>,
    /// A Unity asset that shows the user's own class.
    pub like: Option<Source>,
    /// Whether levels are written for that class even if it changes their answers.
    pub accept_losses: bool,
    /// A tileset to draw Tiled maps with. Maps on disk refer to it where it lies.
    pub tileset: Option<PathBuf>,
    /// The pack's name in Unity, which decides its GUIDs, in a Tiled world or on a page: the input's.
    pub name: Option<String>,
    /// Whether a picture shows its level's best route.
    pub route: bool,
    /// Whether files that are there already are replaced.
    pub force: bool,
    /// Other files that went into the options, such as a legend's. Like inputs, they are never replaced.
    pub also_read: Vec<PathBuf>,
}

impl ConvertOptions {
    /// The defaults for this format.
    pub fn new(to: impl Into<Target>) -> Self {
        Self {
            to: to.into(),
            write_legend: None,
            like: None,
            accept_losses: false,
            tileset: None,
            name: None,
            route: false,
            force: false,
            also_read: Vec::new(),
        }
    }

    /// Refuses an option that the format has no use for.
    fn check(&self) -> Result<(), OptionError> {
        type Accepts = fn(Target) -> bool;
        let options: [(_, _, Accepts); 5] = [
            ("route", self.route, Target::is_picture),
            ("tileset", self.tileset.is_some(), |to| {
                to.format().is_some_and(Export::takes_tileset)
            }),
            ("like", self.like.is_some(), |to| to.format().is_some_and(Export::takes_class)),
            ("name", self.name.is_some(), |to| {
                to.is_page() || to.format().is_some_and(Export::takes_title)
            }),
            ("write-legend", self.write_legend.is_some(), |to| {
                to.format().is_some_and(Export::takes_legend)
            }),
        ];
        for (option, is_given, accepts) in options {
            if is_given && !accepts(self.to) {
                let formats = Target::all().into_iter().filter(|&to| accepts(to)).map(Target::name);
                return Err(OptionError::NotForFormat(
                    option,
                    Vec::from_iter(formats).join(" or "),
                ));
            }
        }
        Ok(())
    }
}

/// Writes the levels to `out`, unless their format needs a folder.
pub fn to_stream(
    input: &Input,
    options: &ConvertOptions,
    out: &mut dyn Write,
    context: &Context,
) -> Result<ConvertReport, Error> {
    Conversion::begin(input, options, context)?.write_stream(out, None)
}

/// Writes the levels to `path`: a folder if it is one or the format needs one, and otherwise a file.
#[cfg(feature = "folders")]
pub fn to_path(
    input: &Input,
    options: &ConvertOptions,
    path: &Path,
    context: &Context,
) -> Result<ConvertReport, Error> {
    context.boundary().admit(path)?;
    let mut conversion = Conversion::begin(input, options, context)?;
    let placement = match options.to.format() {
        Some(format) => format.placement(path).map_err(Error::Export)?,
        None if options.to.is_page() => Placement::File,
        None => Placement::of_separate_files(path),
    };
    let folder = match placement {
        Placement::File => return write_file(conversion, path),
        Placement::Folder => path,
        Placement::FileInFolder => {
            conversion.style.main_file = path.file_name().map(PathBuf::from);
            path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
        }
    };
    write_folder(conversion, &Folder::Disk(folder.to_owned()))
}

#[cfg(feature = "folders")]
fn write_file(conversion: Conversion, path: &Path) -> Result<ConvertReport, Error> {
    let mut file = StagedFile::create(path, conversion.options.force, &conversion.inputs)?;
    let report = conversion.write_stream(&mut file, Some(path))?;
    file.commit()?;
    Ok(report)
}

/// Writes the levels into `folder`, beside whatever it holds. They arrive all at once, or not at all.
pub fn to_folder(
    input: &Input,
    options: &ConvertOptions,
    folder: &Folder,
    context: &Context,
) -> Result<ConvertReport, Error> {
    if options.to.is_page() {
        return Err(OptionError::PageInFolder.into());
    }
    write_folder(Conversion::begin(input, options, context)?, folder)
}

fn write_folder(mut conversion: Conversion, folder: &Folder) -> Result<ConvertReport, Error> {
    let to = conversion.options.to;
    if let (Some(class), Some(path)) = (&mut conversion.style.class, folder.on_disk()) {
        class.place_in(path);
    }
    conversion.open_tileset(folder.on_disk())?;
    let path = folder.path();
    let style = conversion.style.clone();
    let permission = Permission::to_named_files(conversion.options.force, &conversion.inputs);
    let mut staged = Staged::open(folder, permission, conversion.context)?;
    let new = staged.new.destination();
    let exporter: Box<dyn Exporter> = match to {
        Target::Levels(format) => {
            let begun = format.begin_folder(&new, &conversion.title, style.clone());
            begun.map_err(OutputError::writing(&path))?
        }
        #[cfg(feature = "pages")]
        _ => file_per_level(new, "svg", conversion.pictures()),
    };
    let report = conversion.copy(exporter, Some(&path))?;
    let files = staged.files()?;
    // A companion of the array that was here before would be read along with the new one.
    let companions = to.format().into_iter().flat_map(|format| format.optional_companions(&style));
    for stale in companions.filter(|name| !files.contains(name)) {
        staged.permission.delete(folder, stale)?;
    }
    staged.commit(files.clone())?;
    Ok(ConvertReport { leftovers: leftovers(folder, &files, to), ..report })
}

/// The files beside the `written` ones that an earlier export may have left.
fn leftovers(folder: &Folder, written: &[String], to: Target) -> Vec<String> {
    let written: HashSet<_> = written.iter().map(String::as_str).collect();
    let parents: HashSet<_> =
        written.iter().map(|name| &name[..name.rfind('/').map_or(0, |end| end + 1)]).collect();
    let mut leftovers: Vec<_> =
        parents.into_iter().flat_map(|parent| folder.names_in(parent)).collect();
    leftovers.retain(|name| !written.contains(name.as_str()) && to.is_leftover(name));
    leftovers.sort();
    leftovers
}

/// What came of a conversion.
#[derive(Debug, Clone, Default, Serialize)]
#[non_exhaustive]
pub struct ConvertReport {
    /// The levels written.
    pub levels: u64,
    /// A sentence for each thing that the format could not hold, or could not hold well.
    pub losses: Vec<String>,
    /// Files of an earlier, longer export into the same folder, which would be read along with the
    /// new ones.
    pub leftovers: Vec<String>,
}

/// Levels on their way from an input to a format.
struct Conversion<'a> {
    options: &'a ConvertOptions,
    style: Style,
    title: String,
    /// The files that are read, and must not be overwritten.
    inputs: Vec<PathBuf>,
    entries: Entries,
    context: &'a Context,
}

impl<'a> Conversion<'a> {
    fn begin(
        input: &Input,
        options: &'a ConvertOptions,
        context: &'a Context,
    ) -> Result<Self, Error> {
        options.check()?;
        let entries = input.open(context)?;
        let legend = match &options.write_legend {
            Some(legend) => legend.clone(),
            None if entries.files().iter().any(|file| Format::has_numbered_tiles(file)) => {
                Legend::default()
            }
            None => input.options.legend.clone(),
        };
        let mut style = Style { legend, ..Style::default() };
        let mut inputs = [entries.files(), &options.also_read].concat();
        if let Some(asset) = &options.like {
            let class = style.class.insert(class_like(asset, input)?);
            if options.accept_losses {
                class.accept_losses();
            }
            inputs.extend(asset.on_disk());
        }
        let title = options.name.clone().unwrap_or_else(|| input.title());
        Ok(Self { options, style, title, inputs, entries, context })
    }

    /// For maps that go in the folder `home`, unless they are in memory.
    fn open_tileset(&mut self, home: Option<&Path>) -> Result<(), Error> {
        let open = |path: &PathBuf| Tileset::open(path, home, self.context.boundary());
        self.style.tileset = self.options.tileset.as_ref().map(open).transpose()?;
        Ok(())
    }

    /// Writes to `out`, which is the file at `path` if there is one.
    fn write_stream(
        mut self,
        out: &mut dyn Write,
        path: Option<&Path>,
    ) -> Result<ConvertReport, Error> {
        match self.options.to {
            Target::Levels(format) => {
                self.open_tileset(Some(Path::new(".")))?;
                let exporter = format.begin_stream(out, self.style.clone());
                let exporter = exporter.ok_or(Error::Export(ExportError::NeedsFolder(format)))?;
                self.copy(exporter, path)
            }
            #[cfg(feature = "pages")]
            Target::Svg => {
                let exporter = Box::new(Stream::new(out, self.pictures()));
                self.copy(exporter, path)
            }
            #[cfg(feature = "pages")]
            Target::Page => {
                let (levels, page) = view::playable(self.entries, &self.title, self.context)?;
                write_page(&page, out, path)?;
                Ok(ConvertReport { levels, ..ConvertReport::default() })
            }
            #[cfg(feature = "pages")]
            Target::Print => {
                let book = view::book(self.entries, &self.title, self.context)?;
                write_page(&book.html, out, path)?;
                Ok(ConvertReport {
                    levels: book.puzzles,
                    losses: book.warnings,
                    leftovers: Vec::new(),
                })
            }
        }
    }

    #[cfg(feature = "pages")]
    fn pictures(&self) -> view::Pictures {
        view::Pictures { are_with_routes: self.options.route }
    }

    /// What works out as much of a level's rating as is written, if any is.
    fn rater(&self) -> Option<Rater> {
        let (format, Style { version, class, .. }) = (self.options.to.format(), &self.style);
        if format.is_some_and(|format| format.holds_trickiness(*version)) && class.is_none() {
            Some(|level| level.rated_in_full())
        } else if format.map_or(self.options.route, Export::holds_rating) {
            Some(|level| level.rated())
        } else {
            None
        }
    }

    /// Hands every level to `exporter`, which writes to `path` if there is one.
    fn copy(
        mut self,
        mut exporter: Box<dyn Exporter + '_>,
        path: Option<&Path>,
    ) -> Result<ConvertReport, Error> {
        let (rate, context) = (self.rater(), self.context);
        let mut levels = 0;
        loop {
            let (chunk, error) = next_chunk(&mut self.entries);
            let ratings = match rate {
                Some(rate) => rate_all(&chunk, rate, context)?,
                None => vec![None; chunk.len()],
            };
            for (entry, rated) in chunk.iter().zip(&ratings) {
                context.stop_if_cancelled()?;
                let index = entry.level.labels().index.unwrap_or(entry.position);
                let written =
                    exporter.write(&entry.level, index, rated.as_ref().map(Rated::rating));
                written.map_err(|error| write_error(error, path))?;
                levels += 1;
            }
            match error {
                Some(error) => return Err(error),
                None if chunk.is_empty() => break,
                None => {}
            }
        }
        let losses = exporter.finish().map_err(|error| write_error(error, path))?;
        Ok(ConvertReport { levels, losses, leftovers: Vec::new() })
    }
}

type Rater = fn(&Measured) -> Option<Rated>;

/// Enough levels to keep every core busy, in little memory, and the error that follows them.
fn next_chunk(entries: &mut Entries) -> (Vec<Entry>, Option<Error>) {
    const SQUARES: usize = 1 << 18;
    const MOST_LEVELS: usize = 1 << 10;
    let (mut chunk, mut squares) = (Vec::new(), 0);
    while squares < SQUARES && chunk.len() < MOST_LEVELS {
        match entries.next() {
            Some(Ok(entry)) => {
                squares += entry.level.size().squares();
                chunk.push(entry);
            }
            Some(Err(error)) => return (chunk, Some(error)),
            None => break,
        }
    }
    (chunk, None)
}

/// On every core, since trickiness takes several times as long as a route.
fn rate_all(chunk: &[Entry], rate: Rater, context: &Context) -> Result<Vec<Option<Rated>>, Error> {
    let rate = |entry: &Entry| {
        let measured = Measured::new(&entry.level, context.meter());
        if context.is_cancelled() { None } else { rate(&measured) }
    };
    match chunk {
        [] | [_] => Ok(chunk.iter().map(rate).collect()),
        _ => parallel::scope(context, || parallel::map(chunk.iter().collect(), rate)),
    }
}

#[cfg(feature = "pages")]
fn write_page(html: &str, out: &mut dyn Write, path: Option<&Path>) -> Result<(), Error> {
    let written = out.write_all(html.as_bytes()).and_then(|()| out.flush());
    written.map_err(|error| write_error(error.into(), path))
}

fn write_error(error: ExportError, path: Option<&Path>) -> Error {
    match (error, path) {
        (ExportError::Io(error), Some(path)) => OutputError::Io(path.to_owned(), error).into(),
        (ExportError::Io(error), None) => Error::Write(error),
        (unfit, _) => Error::Export(unfit),
    }
}

fn class_like(asset: &Source, input: &Input) -> Result<UnityClass, Error> {
    let text = asset.open().and_then(|file| io::read_to_string(decoding(file)));
    let text = text.map_err(InputError::reading(asset.name()))?;
    let options = input.options.for_readers();
    let class = UnityClass::like(&text, &options.fields, &options.legend);
    Ok(class.map_err(|error| ReadError::new(&asset.name().to_string_lossy().into(), error))?)
}
