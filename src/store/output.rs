//! Where a new run or pack goes.

use super::folder::Folder;
use crate::format::file_name;
use crate::job::Context;

/// Where a new run or pack goes.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Output {
    /// Into this folder.
    Into(Folder),
    /// Into a folder below this one, named after the recipe and the seed.
    #[cfg(feature = "folders")]
    Below(std::path::PathBuf),
}

impl From<Folder> for Output {
    fn from(folder: Folder) -> Self {
        Self::Into(folder)
    }
}

impl Output {
    /// The folder. If it is left to us, it is called after a `recipe` and a `suffix`.
    #[cfg_attr(not(feature = "folders"), expect(unused_variables))]
    pub(crate) fn folder(self, recipe: &str, suffix: &str, context: &Context) -> Folder {
        // The name may come from a file, so it is kept from steering the path.
        let name = format!("{}-{suffix}", file_name::RUN.clean(recipe));
        match self {
            Self::Into(folder) => folder,
            #[cfg(feature = "folders")]
            Self::Below(parent) => {
                super::disk::Work::recover_all_in(&parent, context);
                // On macOS and Windows, a name in another case is that same folder.
                let held = Folder::Disk(parent.clone()).names_in("");
                let twin = held.iter().find(|held| held.to_lowercase() == name.to_lowercase());
                Folder::Disk(parent.join(twin.filter(|_| !held.contains(&name)).unwrap_or(&name)))
            }
        }
    }
}
