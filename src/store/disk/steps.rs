//! Every change that a commit makes to the disk, so that tests can make each one fail.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub fn write(path: &Path, text: &str) -> io::Result<()> {
    fault::inject()?;
    let mut file = File::create(path)?;
    file.write_all(text.as_bytes())?;
    file.sync_all()
}

/// Makes the folder that is moved into, if need be.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fault::inject()?;
    make_folder_of(to)?;
    fs::rename(from, to)
}

/// Gives the file at `from` a second name, or a copy where the file system has no links.
pub fn link(from: &Path, to: &Path) -> io::Result<()> {
    fault::inject()?;
    make_folder_of(to)?;
    fs::hard_link(from, to).or_else(|_| fs::copy(from, to).and_then(|_| sync(to)))
}

fn make_folder_of(file: &Path) -> io::Result<()> {
    file.parent().filter(|folder| !folder.is_dir()).map_or(Ok(()), fs::create_dir_all)
}

fn sync(file: &Path) -> io::Result<()> {
    // Windows syncs only what is open for writing.
    File::options().read(true).write(cfg!(windows)).open(file)?.sync_all()
}

/// An export can be very many files, and one wait for them all is far shorter than one for each.
#[cfg(target_os = "linux")]
const MOST_SYNCED_ONE_BY_ONE: usize = 64;

#[cfg(target_os = "linux")]
fn sync_file_system(folder: &Path) -> io::Result<()> {
    Ok(rustix::fs::syncfs(File::open(folder)?)?)
}

/// Does `work` while so many `files` in `folder` go to the disk, which leaves [`sync_all_in`] little
/// to wait for.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub fn while_syncing(
    folder: &Path,
    files: usize,
    work: impl FnOnce() -> io::Result<()>,
) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    if files > MOST_SYNCED_ONE_BY_ONE {
        return std::thread::scope(|scope| {
            let syncing =
                std::thread::Builder::new().spawn_scoped(scope, || sync_file_system(folder));
            work()?;
            // A failed write is reported only once, so the later sync would miss it. Without a
            // thread, that sync does it all.
            syncing.map_or(Ok(()), |thread| thread.join().expect("a sync does not panic"))
        });
    }
    work()
}

/// Waits until the files called `names` in `folder` are on the disk.
pub fn sync_all_in(folder: &Path, names: &[String]) -> io::Result<()> {
    fault::inject()?;
    #[cfg(target_os = "linux")]
    if names.len() > MOST_SYNCED_ONE_BY_ONE {
        return sync_file_system(folder);
    }
    names.iter().try_for_each(|name| sync(&folder.join(name)))
}

/// Waits until the names of the `files` are on the disk, on the systems that can sync a folder.
pub fn sync_folders_of(files: impl IntoIterator<Item = PathBuf>) {
    // The dot stands for the folder of a bare name.
    let folders = files.into_iter().filter_map(|file| Some(file.parent()?.join(".")));
    for folder in BTreeSet::from_iter(folders) {
        let _ = sync(&folder);
    }
}

pub fn remove_file(path: &Path) -> io::Result<()> {
    fault::inject()?;
    fs::remove_file(path)
}

pub fn remove_folder(path: &Path) -> io::Result<()> {
    fault::inject()?;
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
    pub fn inject() -> std::io::Result<()> {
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
        pub static NEXT_FAULT: Cell<Option<Fault>> = const { Cell::new(None) };
    }

    pub fn inject() -> io::Result<()> {
        let now = NEXT_FAULT.get();
        NEXT_FAULT.set(match now {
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
