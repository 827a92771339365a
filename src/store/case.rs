//! Names that differ only in letter case, which are one file on macOS and Windows.

use std::collections::HashMap;

use super::folder::Folder;
use crate::job::OutputError;

/// Fails if one of the `arriving` names, or a folder on the way to it, differs only in case from
/// another of them or from something that `folder` holds. The `leaving` names are sorted.
pub fn distinct_in_any_case(
    folder: &Folder,
    arriving: &[String],
    leaving: &[String],
) -> Result<(), OutputError> {
    let mut siblings = HashMap::<&str, HashMap<String, String>>::new();
    for name in arriving {
        let mut start = 0;
        for part in name.split('/') {
            let (parent, path) = (&name[..start], &name[..start + part.len()]);
            let by_lower_case = siblings.entry(parent).or_insert_with(|| {
                let stays = |held: &String| leaving.binary_search(held).is_err();
                let held = folder.names_in(parent).into_iter().filter(stays);
                held.map(|held| (held.to_lowercase(), held)).collect()
            });
            let twin = by_lower_case.entry(path.to_lowercase()).or_insert_with(|| path.to_owned());
            if twin != path {
                return Err(OutputError::SameButForCase(
                    folder.path_of(path),
                    folder.path_of(twin),
                ));
            }
            start = path.len() + 1;
        }
    }
    Ok(())
}
