//! The settings that decide a pack's files, beside its levels.

use engine::measure::{Columns, Provenance};
use serde::Deserialize;

use crate::config::{RecipeOptions, as_text, part_of_section};
use crate::format::Export;
use crate::job::{Context, Error};
use crate::store::{CONFIG, Folder};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Choices {
    #[serde(with = "as_text::option")]
    pub columns: Option<Columns>,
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
