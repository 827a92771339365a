//! Beginning an export, whatever its format.

use std::io::{self, Write};
use std::path::Path;

use super::destination::{Destination, Subfolder};
use super::export::is_numbered;
use super::table::{Choice, Layout, Style};
use super::{Export, ExportVersion, Exporter, npy, sheet, tiled, unity};

/// What the path that a user names for an export stands for.
#[cfg(feature = "folders")]
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Placement {
    /// The one file, for [`Export::begin_stream`].
    File,
    /// The folder, for [`Export::begin_folder`].
    Folder,
    /// The main file among others in its folder. Its name goes in [`Style::main_file`].
    FileInFolder,
}

#[cfg(feature = "folders")]
impl Placement {
    /// For a format that has a file for each level, and nothing beside them.
    pub(crate) fn of_separate_files(path: &Path) -> Self {
        let is_file = path.extension().is_some() || path.exists();
        if is_file && !is_folder(path) { Self::File } else { Self::Folder }
    }
}

#[cfg(feature = "folders")]
fn is_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

impl Export {
    /// Begins writing among the other files of a run or pack called `title`. A format that writes
    /// a file for each level gets a folder of its own there.
    pub fn begin_in(
        self,
        destination: &(impl Destination + Clone + 'static),
        title: &str,
    ) -> io::Result<Box<dyn Exporter + Send>> {
        self.begin_styled_in(destination, title, Style::default())
    }

    /// The same, in a `style`.
    pub(crate) fn begin_styled_in(
        self,
        destination: &(impl Destination + Clone + 'static),
        title: &str,
        style: Style,
    ) -> io::Result<Box<dyn Exporter + Send>> {
        let mut folder = Subfolder::new(destination.clone());
        if !matches!(self.writer().layout, Layout::OneFile | Layout::WithCompanions) {
            folder = folder.subfolder(self.name());
        }
        (self.writer().folder)(folder, title, style)
    }

    /// Begins writing the levels called `title` straight into `destination`.
    pub fn begin_folder(
        self,
        destination: &(impl Destination + Clone + 'static),
        title: &str,
        style: Style,
    ) -> io::Result<Box<dyn Exporter + Send>> {
        (self.writer().folder)(Subfolder::new(destination.clone()), title, style)
    }

    /// Begins writing to one stream, unless the format needs a folder.
    pub fn begin_stream<'a>(
        self,
        out: &'a mut dyn Write,
        style: Style,
    ) -> Option<Box<dyn Exporter + 'a>> {
        self.writer().stream.map(|begin| begin(out, style))
    }

    /// What `path` stands for, by its spelling and by what is there already.
    #[cfg(feature = "folders")]
    pub(crate) fn placement(self, path: &Path) -> Result<Placement, super::ExportError> {
        if is_folder(path) {
            return Ok(Placement::Folder);
        }
        let spec = self.spec();
        Ok(match self.writer().layout {
            Layout::OneFile | Layout::OneFileOrEach => Placement::File,
            Layout::FilePerLevel => Placement::of_separate_files(path),
            Layout::WithCompanions | Layout::WithAssets | Layout::EachWithAssets
                if spec.has_extension(path) =>
            {
                Placement::FileInFolder
            }
            Layout::Project if spec.has_extension(path) => {
                return Err(super::ExportError::NeedsFolder(self));
            }
            _ => Placement::Folder,
        })
    }

    /// Whether it records a level's route and difficulty. If not, the level need not be solved.
    pub(crate) fn holds_rating(self) -> bool {
        self.writer().holds_rating
    }

    /// Whether it also records trickiness, in this `version`.
    pub(crate) fn holds_trickiness(self, version: ExportVersion) -> bool {
        self.writer().holds_trickiness && version >= ExportVersion::Two
    }

    /// Whether it uses [`Style::tileset`].
    pub(crate) fn takes_tileset(self) -> bool {
        self.writer().takes.contains(&Choice::Tileset)
    }

    /// Whether it uses [`Style::legend`].
    pub(crate) fn takes_legend(self) -> bool {
        self.writer().takes.contains(&Choice::Legend)
    }

    /// Whether it uses [`Style::class`].
    pub(crate) fn takes_class(self) -> bool {
        self.writer().takes.contains(&Choice::Class)
    }

    /// Whether it records the title that the levels share.
    pub(crate) fn takes_title(self) -> bool {
        self.writer().takes.contains(&Choice::Title)
    }

    /// Whether the `old` bytes of the shared file `name` do the job of the `new` ones.
    pub(crate) fn is_equivalent(self, name: &str, old: &[u8], new: &[u8]) -> bool {
        (self.writer().is_equivalent)(name, old, new)
    }

    /// Whether the file `name`, which an export did not write, looks as if an earlier one did.
    /// It would be read along with the new files.
    pub(crate) fn is_leftover(self, name: &str) -> bool {
        let is_same_kind = Path::new(name).extension() == Some(self.spec().extensions[0].as_ref());
        let has_main_file =
            matches!(self.writer().layout, Layout::WithCompanions | Layout::WithAssets);
        is_same_kind && !has_main_file && is_numbered(name)
    }

    /// Whether any format writes the file `name` alike in every export, as with a tileset. The name is
    /// from its own folder or from a run's.
    pub(crate) fn any_shares(name: &str) -> bool {
        Self::ALL.iter().any(|format| {
            let within = name.strip_prefix(format.name()).and_then(|rest| rest.strip_prefix('/'));
            (format.writer().is_shared)(within.unwrap_or(name))
        })
    }

    /// Whether the file `name` holds the identity that a game links to.
    pub(crate) fn any_identifies(name: &str) -> bool {
        unity::identifies(name)
    }

    /// Whether the file `name` only lists levels, and its `old` text lists the same as the `new`.
    pub(crate) fn lists_the_same(name: &str, old: &str, new: &str) -> bool {
        name.ends_with(".world") && tiled::lists_the_same_maps(old, new)
    }

    /// Whether a version 1 export is whole without the file `name`.
    pub(crate) fn is_added_since_v1(name: &str) -> bool {
        npy::is_addition(name)
    }

    /// Whether `old` is how version 1 wrote the `new` file `name`.
    pub(crate) fn is_v1_form_of(name: &str, old: &[u8], new: &[u8]) -> bool {
        name.starts_with("csv/") && sheet::is_bare_twin(old, new)
    }

    /// `path`, with the format's extension added unless it has one of them.
    #[cfg(feature = "folders")]
    pub(crate) fn with_extension(self, path: &Path) -> std::path::PathBuf {
        let (spec, mut named) = (self.spec(), path.as_os_str().to_owned());
        if path.extension().is_none() || !spec.has_extension(path) {
            named.extend([".", spec.extensions[0]].map(std::ffi::OsStr::new));
        }
        named.into()
    }

    /// The files beside the style's main one that only some exports have.
    pub(crate) fn optional_companions(self, style: &Style) -> impl Iterator<Item = String> {
        let optional = npy::optional_files(style.main_file.as_deref());
        optional.into_iter().filter(move |_| self.writer().layout == Layout::WithCompanions)
    }

    /// The format that the extension of `path` stands for.
    pub fn of_extension(path: &Path) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| format.spec().has_extension(path))
    }
}
