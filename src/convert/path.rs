//! Converting into a file or a folder on disk, whichever the path and the format call for.

use std::path::{Path, PathBuf};

use super::conversion::{Conversion, ConvertReport};
use super::folder::write_folder;
use super::options::ConvertOptions;
use crate::batch::Input;
use crate::format::Placement;
use crate::job::{Context, Error};
use crate::store::{Folder, StagedFile};

/// Writes the levels to `path`: a folder if it is one or the format needs one, and otherwise a file.
pub fn to_path(
    input: &Input,
    options: &ConvertOptions,
    path: &Path,
    context: &Context,
) -> Result<ConvertReport, Error> {
    context.boundary().admit(path)?;
    let mut conversion = Conversion::begin(input, options, context)?;
    let Some(format) = options.to.format() else { return write_file(conversion, path) };
    let folder = match format.placement(path).map_err(Error::Export)? {
        Placement::File => return write_file(conversion, path),
        Placement::Folder => path,
        Placement::FileInFolder => {
            conversion.style.main_file = path.file_name().map(PathBuf::from);
            path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
        }
    };
    write_folder(conversion, format, &Folder::Disk(folder.to_owned()))
}

fn write_file(conversion: Conversion, path: &Path) -> Result<ConvertReport, Error> {
    let mut file = StagedFile::create(path, conversion.options.force, &conversion.inputs)?;
    let report = conversion.write_stream(&mut file, Some(path))?;
    file.commit()?;
    Ok(report)
}
