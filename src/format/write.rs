//! Beginning an export, whatever its format.

use std::io::{self, Write};
use std::path::{self, Path};

use super::destination::{Destination, Subfolder};
use super::export::{ExportError, Exporter};
use super::names::Export;
use super::style::Style;
use super::table::{Choice, Layout, Writer};

/// What the path that a user names for an export stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Placement {
    /// The one file, for [`Export::begin_stream`].
    File,
    /// The folder, for [`Export::begin_folder`].
    Folder,
    /// The main file among others in its folder. Its name goes in [`Style::main_file`].
    FileInFolder,
}

impl Export {
    /// Begins writing among the other files of a run or pack called `title`. A format that writes
    /// a file for each level gets a folder of its own there.
    pub fn begin_in(
        self,
        destination: &(impl Destination + Clone + 'static),
        title: &str,
    ) -> io::Result<Box<dyn Exporter + Send>> {
        let mut folder = Subfolder::new(destination.clone());
        if !matches!(self.writer().layout, Layout::OneFile | Layout::WithCompanions) {
            folder = folder.subfolder(self.name());
        }
        (self.writer().folder)(folder, title, Style::default())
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
    pub fn placement(self, path: &Path) -> Result<Placement, ExportError> {
        if path.is_dir() || path.to_string_lossy().ends_with(path::is_separator) {
            return Ok(Placement::Folder);
        }
        let (spec, writer) = self.entry();
        Ok(match writer.layout {
            Layout::OneFile | Layout::OneFileOrEach => Placement::File,
            Layout::FilePerLevel if path.extension().is_some() || path.exists() => Placement::File,
            Layout::WithCompanions | Layout::WithAssets if spec.names(path) => {
                Placement::FileInFolder
            }
            Layout::Project if spec.names(path) => return Err(ExportError::NeedsFolder(self)),
            _ => Placement::Folder,
        })
    }

    /// Whether it records a level's route and difficulty. If not, the level need not be solved.
    pub fn holds_rating(self) -> bool {
        self.writer().holds_rating
    }

    /// Whether it heeds [`Style::legend`].
    pub fn takes_legend(self) -> bool {
        self.writer().takes.contains(&Choice::Legend)
    }

    /// Whether it heeds [`Style::class`].
    pub fn takes_class(self) -> bool {
        self.writer().takes.contains(&Choice::Class)
    }

    /// Whether it records the title that the levels share.
    pub fn takes_title(self) -> bool {
        self.writer().takes.contains(&Choice::Title)
    }

    /// Whether every export in this format writes the file `name` alike, as with a tileset.
    pub fn is_shared(self, name: &str) -> bool {
        (self.writer().is_shared)(name)
    }

    /// Whether the `old` bytes of the shared file `name` do the job of the `new` ones.
    pub fn stands_for(self, name: &str, old: &[u8], new: &[u8]) -> bool {
        (self.writer().stands_for)(name, old, new)
    }

    /// Whether the file `name`, which an export in `style` did not write, looks as if an earlier
    /// one did. It would be read along with the new files.
    pub fn is_leftover(self, name: &str, style: &Style) -> bool {
        let (spec, writer) = self.entry();
        let is_same_kind = Path::new(name).extension() == Some(spec.extensions[0].as_ref());
        is_same_kind && (writer.may_have_written)(name, style)
    }

    /// Whether any format [shares](Self::is_shared) the file `name`, in its own folder or in a run's.
    pub(crate) fn any_shares(name: &str) -> bool {
        Self::ALL.iter().any(|format| {
            let within = name.strip_prefix(format.name()).and_then(|rest| rest.strip_prefix('/'));
            format.is_shared(within.unwrap_or(name))
        })
    }

    /// Whether the file `name` holds the identity that a game links to.
    pub(crate) fn any_identifies(name: &str) -> bool {
        Self::ALL.iter().any(|format| (format.writer().identifies)(name))
    }

    /// Whether an export by an earlier release is whole without the file `name`.
    pub(crate) fn any_added(name: &str) -> bool {
        Self::ALL.iter().any(|format| (format.writer().is_addition)(name))
    }

    /// Whether `old` is how an earlier release wrote the `new` file `name`.
    pub(crate) fn any_wrote_earlier(name: &str, old: &[u8], new: &[u8]) -> bool {
        name.starts_with("csv/") && super::sheet::is_bare_twin(old, new)
    }

    /// `path`, with the format's extension added unless it has one of them.
    #[cfg(feature = "folders")]
    pub(crate) fn with_extension(self, path: &Path) -> path::PathBuf {
        let (spec, mut named) = (self.entry().0, path.as_os_str().to_owned());
        if path.extension().is_none() || !spec.names(path) {
            named.extend([".", spec.extensions[0]].map(std::ffi::OsStr::new));
        }
        named.into()
    }

    /// The files beside the style's main one that only some exports have.
    pub(crate) fn optional_companions(self, style: &Style) -> impl Iterator<Item = String> {
        let optional = super::npy::optional_files(style.main_file.as_deref());
        optional.into_iter().filter(move |_| self.writer().layout == Layout::WithCompanions)
    }

    /// The format that the extension of `path` stands for.
    pub fn of_extension(path: &Path) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| format.entry().0.names(path))
    }

    fn writer(self) -> &'static Writer {
        self.entry().1
    }
}
