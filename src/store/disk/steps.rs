//! Every change that a commit makes to the disk, so that tests can make each one fail.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

pub fn write(path: &Path, text: &str) -> io::Result<()> {
    fault::strike()?;
    fs::write(path, text)
}

/// Makes the folder that is moved into, if need be.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fault::strike()?;
    if let Some(folder) = to.parent().filter(|folder| !folder.is_dir()) {
        fs::create_dir_all(folder)?;
    }
    fs::rename(from, to)
}

pub fn remove_file(path: &Path) -> io::Result<()> {
    fault::strike()?;
    fs::remove_file(path)
}

pub fn remove_folder(path: &Path) -> io::Result<()> {
    fault::strike()?;
    if path.exists() { fs::remove_dir_all(path) } else { Ok(()) }
}

/// The file that `path` links to, whether or not it exists; or `path`, if it is no link.
pub fn through_links(mut path: PathBuf) -> PathBuf {
    const MOST_LINKS: usize = 40;
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else { break };
        path = path.parent().unwrap_or(Path::new("")).join(target);
    }
    path
}

/// Gives the `new` file the permissions of the `old` one, if there is one.
pub fn keep_permissions(old: &Path, new: &Path) -> io::Result<()> {
    match old.metadata() {
        Ok(file) if file.permissions() != new.metadata()?.permissions() => {
            fs::set_permissions(new, file.permissions())
        }
        _ => Ok(()),
    }
}

#[cfg(not(test))]
pub mod fault {
    #[inline]
    pub fn strike() -> std::io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
pub mod fault {
    use std::cell::Cell;
    use std::io;

    /// What happens after so many more writes.
    #[derive(Debug, Clone, Copy)]
    pub enum Fault {
        /// One fails, as on a full disk.
        Error(u32),
        /// That one and all later ones fail, as if the process were gone.
        Kill(u32),
    }

    thread_local! {
        pub static COMING: Cell<Option<Fault>> = const { Cell::new(None) };
    }

    pub fn strike() -> io::Result<()> {
        let now = COMING.get();
        COMING.set(match now {
            None | Some(Fault::Error(0)) => None,
            Some(Fault::Error(left)) => Some(Fault::Error(left - 1)),
            Some(Fault::Kill(left)) => Some(Fault::Kill(left.saturating_sub(1))),
        });
        match now {
            Some(Fault::Error(0) | Fault::Kill(0)) => Err(io::Error::other("an injected fault")),
            _ => Ok(()),
        }
    }
}
