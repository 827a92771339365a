//! The values of the page's forms, which arrive as they were typed.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use engine::expr::number;
use engine::generate::Seed;
use serde::Deserialize;

use super::Call;
use crate::config::RecipeOptions;
use crate::store::Source;
use crate::studio::refusal::Refusal;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct RecipeForm {
    /// A config file.
    pub file: Option<String>,
    /// What was typed over that, the preset included.
    pub settings: Vec<(String, String)>,
}

impl RecipeForm {
    pub fn options(&self, call: &Call) -> Result<RecipeOptions, Refusal> {
        let config = self.file.as_deref().map(|file| plain_file(call, file)).transpose()?;
        let mut options = RecipeOptions { config: config.map(Source::Path), settings: Vec::new() };
        for (name, value) in &self.settings {
            options = if name == "template" && !value.contains('\n') {
                let path = plain_file(call, value).map_err(|refusal| refusal.about(name))?;
                options.with(name, &path.to_string_lossy())
            } else {
                options.with(name, value)
            };
        }
        Ok(options)
    }
}

/// A pipe or a device might never end.
fn plain_file(call: &Call, name: &str) -> Result<PathBuf, Refusal> {
    let path = Some(call.workspace.path(name)?).filter(|path| path.is_file());
    path.ok_or_else(|| Refusal::invalid(format!("there is no file called {name}")))
}

pub(super) fn seed(text: &str) -> Result<Option<u64>, Refusal> {
    Ok(parsed("seed", text)?.map(|Seed(seed)| seed))
}

pub(super) fn whole(field: &str, text: &str) -> Result<Option<u64>, Refusal> {
    let no_number = || Refusal::invalid("write a whole number, such as 20").about(field);
    unless_empty(text).map(|text| number::whole(&text).ok_or_else(no_number)).transpose()
}

pub(super) fn unless_empty(text: &str) -> Option<String> {
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

/// The value of a form's `field`, unless it was left empty.
pub(super) fn parsed<T: FromStr<Err: Display>>(
    field: &str,
    text: &str,
) -> Result<Option<T>, Refusal> {
    let text = Some(text.trim()).filter(|text| !text.is_empty());
    text.map(str::parse).transpose().map_err(|error| Refusal::invalid(error).about(field))
}
