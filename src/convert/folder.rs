//! Converting into a folder that may hold other files, such as a Unity project's `Assets`.

use std::collections::HashSet;

use super::conversion::{Conversion, ConvertReport};
use super::options::ConvertOptions;
use crate::batch::Input;
use crate::format::{Export, Style};
use crate::job::{Context, Error, OptionError, OutputError};
use crate::store::{Folder, Permission, Staged};

/// Writes the levels into `folder`, beside whatever it holds. They arrive all at once, or not at all.
pub fn to_folder(
    input: &Input,
    options: &ConvertOptions,
    folder: &Folder,
    context: &Context,
) -> Result<ConvertReport, Error> {
    let format = options.to.format().ok_or(OptionError::PageInFolder)?;
    write_folder(Conversion::begin(input, options, context)?, format, folder)
}

pub fn write_folder(
    mut conversion: Conversion,
    format: Export,
    folder: &Folder,
) -> Result<ConvertReport, Error> {
    if let (Some(class), Some(path)) = (&mut conversion.style.class, folder.on_disk()) {
        class.place_in(path);
    }
    let (path, style) = (folder.path(), conversion.style.clone());
    let permission = Permission::to_named_files(conversion.options.force, &conversion.inputs);
    let mut staged = Staged::open(folder, permission, conversion.context)?;
    let exporter = format.begin_folder(&staged.new.destination(), &conversion.title, style.clone());
    let report =
        conversion.copy(format, exporter.map_err(OutputError::writing(&path))?, Some(&path))?;
    let files = staged.files()?;
    // A companion of the array that was here before would be read along with the new one.
    for stale in format.optional_companions(&style).filter(|name| !files.contains(name)) {
        staged.permission.take_away(folder, stale)?;
    }
    staged.commit(files.clone())?;
    Ok(ConvertReport { leftovers: leftovers(folder, &files, format, &style), ..report })
}

/// The files beside the `written` ones that an earlier export may have left.
fn leftovers(folder: &Folder, written: &[String], format: Export, style: &Style) -> Vec<String> {
    let written: HashSet<_> = written.iter().map(String::as_str).collect();
    let parents: HashSet<_> =
        written.iter().map(|name| &name[..name.rfind('/').map_or(0, |end| end + 1)]).collect();
    let mut leftovers: Vec<_> =
        parents.into_iter().flat_map(|parent| folder.names_in(parent)).collect();
    leftovers.retain(|name| !written.contains(name.as_str()) && format.is_leftover(name, style));
    leftovers.sort();
    leftovers
}
