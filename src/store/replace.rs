//! Which of a folder's files may give way to new ones.

use serde::Deserialize;

use super::names::MANIFESTS;

/// What may be done to files that the folder already holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Replace {
    /// The folder must be empty.
    Nothing,
    /// An earlier run or pack gives way. Any other file stays, and may not be overwritten.
    EarlierRun,
    /// Files may be added beside others, but none is overwritten.
    AddOnly,
    /// Files are overwritten by new ones of the same name. Any other file stays.
    SameNames,
}

impl Replace {
    pub fn earlier_run_if(force: bool) -> Self {
        if force { Self::EarlierRun } else { Self::Nothing }
    }
}

/// The files that a folder's manifests list, sorted. `read` gives a file's bytes.
pub fn earlier_run(read: impl Fn(&str) -> Option<Vec<u8>>) -> Vec<String> {
    #[derive(Deserialize)]
    struct Manifest {
        format: String,
        files: Vec<String>,
    }
    let mut files = Vec::new();
    for name in MANIFESTS {
        if let Some(bytes) = read(name)
            && let Ok(manifest) = serde_json::from_slice::<Manifest>(&bytes)
            && manifest.format.starts_with("keymaze")
        {
            files.extend(manifest.files);
            files.push(name.to_owned());
        }
    }
    files.sort();
    files.dedup();
    files
}
