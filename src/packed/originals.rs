//! A pack's files made again from its manifest, as they were when keymaze wrote them.

use serde::Deserialize;

use super::exports::export;
use super::manifest::StoredPack;
use super::tables::levels_and_stats;
use crate::config::{RecipeOptions, as_text, part_of_section};
use crate::format::{Destination, Export};
use crate::job::{Context, Error, OutputError};
use crate::measure::{Columns, Provenance};
use crate::store::{CONFIG, Folder, LEVELS, STATS};

/// The settings that decide a pack's files, beside its levels.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Choices {
    #[serde(with = "as_text::option")]
    columns: Option<Columns>,
    #[serde(with = "as_text::list")]
    pub export: Vec<Export>,
}

impl Choices {
    pub fn default_columns() -> Columns {
        Columns::default_for(Provenance::Generated).with("name")
    }

    pub fn read(folder: &Folder, context: &Context) -> Result<Self, Error> {
        let config = RecipeOptions::file(folder.source(CONFIG)?).load(context)?;
        part_of_section("[pack]", config.sections.get("pack"), &["columns", "export"])
            .map_err(config.fault())
    }
}

/// Makes the levels, the statistics and the exports of the pack in `folder` again, in `originals`.
pub fn make_originals(folder: &Folder, originals: &Folder, context: &Context) -> Result<(), Error> {
    let (stored, choices) = (StoredPack::read(folder)?, Choices::read(folder, context)?);
    let levels = stored.read_levels()?;
    let members = stored.members(&levels);
    let columns = choices.columns.unwrap_or_else(Choices::default_columns);
    for (name, bytes) in
        [LEVELS, STATS].into_iter().zip(levels_and_stats(&members, &columns, &[], context)?)
    {
        originals
            .destination()
            .write(name, &bytes)
            .map_err(OutputError::writing(&folder.path()))?;
    }
    export((&choices.export, &stored.name), &members, &|_, _| true, (originals, folder), context)
        .map(drop)
}
