//! The one folder that the studio works in, and the paths below it as the page writes them.

use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use super::refusal::{Kind, Refusal};
use crate::boundary::Boundary;
use crate::job::Error;
use crate::store::stays_inside;

#[derive(Debug)]
pub struct Workspace {
    pub root: PathBuf,
    pub boundary: Boundary,
}

impl Workspace {
    pub fn new(folder: &Path) -> io::Result<Self> {
        let root = folder.canonicalize()?;
        if !root.is_dir() {
            return Err(io::Error::other("it is a file; name the folder that holds it"));
        }
        Ok(Self { boundary: Boundary::around(&root)?, root })
    }

    /// The file or folder that the page calls `name`. An empty name is the root.
    pub fn path(&self, name: &str) -> Result<PathBuf, Refusal> {
        let name = name.trim_start_matches("./");
        if !stays_inside(name) {
            let message = format!(
                "{name} is not below the studio's folder; write a name such as levels/hall.txt"
            );
            return Err(Refusal::new(Kind::Forbidden, message));
        }
        let path = PathBuf::from_iter(self.root.components().chain(Path::new(name).components()));
        self.boundary.admit(&path).map_err(Error::from)?;
        Ok(path)
    }

    /// Like [`path`](Self::path), for something new. A hidden file may be some program's settings.
    pub fn new_path(&self, name: &str) -> Result<PathBuf, Refusal> {
        let path = self.path(name.trim())?;
        let parts = path.strip_prefix(&self.root).unwrap_or(&path);
        if path == self.root || parts.iter().any(|part| part.as_encoded_bytes().starts_with(b".")) {
            return Err(Refusal::invalid("give it a name, of which no part begins with a dot")
                .about("path"));
        }
        Ok(path)
    }

    /// What the page calls `path`.
    pub fn name_of(&self, path: &Path) -> String {
        let parts = path.strip_prefix(&self.root).unwrap_or(path).iter();
        Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/")
    }

    /// `message` with the paths in it made short.
    pub fn shortened(&self, message: &str) -> String {
        message.replace(&format!("{}{MAIN_SEPARATOR}", self.root.display()), "")
    }
}
