//! Holding a folder's exports against the same made again.

use super::audit::Audit;
use crate::format::Export;
use crate::job::{Context, Error, Notice};
use crate::pack::stored::is_only_decorated;
use crate::store::{CORE, Folder, is_as_written};

/// Checks that the `listed` files are there, and that the exports say what their `originals` do.
pub fn verify(
    folder: &Folder,
    listed: &[String],
    originals: &Folder,
    audit: &mut Audit,
    context: &Context,
) -> Result<(), Error> {
    let mut names = originals.all_files().unwrap_or_default();
    names.retain(|name| !Export::any_added(name));
    names.extend_from_slice(listed);
    names.sort();
    names.dedup();
    for name in &names {
        context.stop_if_cancelled()?;
        let fault = if !folder.holds(name) {
            "it is missing"
        } else if CORE.contains(&name.as_str()) || is_as_written(name, folder, originals) {
            continue;
        } else if !originals.holds(name) {
            "it is listed, but the config exports no such file"
        } else if is_only_decorated(name, folder, originals, context) {
            context.notice(Notice::Decorated(folder.path_of(name).display().to_string()));
            continue;
        } else {
            "it was edited, and no longer holds what was exported"
        };
        audit.faults(name, vec![fault.into()])?;
    }
    Ok(())
}
