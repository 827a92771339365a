//! How files are read, and writing them.

use std::path::PathBuf;

use keymaze::Tile;
use keymaze::batch::Input;
use keymaze::convert::{self, ConvertOptions, Target};
use keymaze::format::Export;
use pyo3::prelude::*;

use crate::batch::Batch;
use crate::call::{call, warn};
use crate::errors::value_error;
use crate::options::{Options, parse};

/// An input that reads as the options say, and has no source yet.
pub fn reading(options: &Options) -> PyResult<Input> {
    let mut input = Input::default();
    input.skip_invalid = options.is_set("skip_invalid");
    let read = &mut input.options;
    read.format = options.get("format")?;
    read.legend = options.get("legend")?.unwrap_or_default();
    read.spaces = options.get("spaces")?;
    read.pad = options.get("pad")?;
    read.ends_at_gaps = options.is_set("ends_at_gaps");
    read.closed_door = options.get("closed_door")?;
    read.fields = options.get("fields")?.unwrap_or_default();
    read.origin = options.get("origin")?.unwrap_or_default();
    for (tile, name) in [(Tile::Start, "start_at"), (Tile::Door, "door_at"), (Tile::Key, "key_at")]
    {
        read.placed.extend(options.list(name, ';')?.into_iter().map(|pos| (tile, pos)));
    }
    Ok(input)
}

#[pyfunction]
pub fn write(py: Python, levels: &Batch, path: PathBuf, options: Options) -> PyResult<()> {
    let target = match options.text("format").as_deref() {
        Some("html") => Target::Page,
        Some(name) => parse::<Export>("format", name)?.into(),
        None if path.extension().is_some_and(|extension| extension == "html") => Target::Page,
        None => path.extension().and(Export::of_extension(&path)).map(Target::from).ok_or_else(
            || {
                let names = Vec::from_iter(Target::all().into_iter().map(Target::name)).join(", ");
                value_error(format!(
                    "the name {} tells no format; pass format= one of {names}",
                    path.display()
                ))
            },
        )?,
    };
    let mut how = ConvertOptions::new(target);
    how.write_legend = options.get("legend")?;
    how.like = options.file("like");
    how.accept_losses = options.is_set("accept_losses");
    how.name = options.text("name");
    how.force = options.is_set("force");
    let input = levels.input(py)?;
    let report = call(py, None, |context| convert::to_path(&input, &how, &path, context))?;
    for leftover in &report.leftovers {
        warn(
            py,
            &format!("{leftover} is left from an earlier export; delete it, or it is read too"),
        )?;
    }
    report.losses.iter().try_for_each(|loss| warn(py, loss))
}
