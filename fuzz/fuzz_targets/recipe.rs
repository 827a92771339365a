//! Any recipe is read or refused, and one that is read gives the same level from its own TOML.
//!
//! What follows a NUL is a template.

#![no_main]

use keymaze::generate::{from_toml, to_toml};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (settings, template) = text.split_once('\0').unwrap_or((text, ""));
    // A template setting may name any file, and large grids would only slow the search.
    let is_size = |line: &&str| line.to_lowercase().contains("size");
    let is_large = |line: &str| line.split(|c: char| !c.is_numeric()).any(|side| side.len() > 2);
    if settings.to_lowercase().contains("template")
        || settings.lines().filter(is_size).any(is_large)
    {
        return;
    }
    let recipe = from_toml(settings).and_then(|recipe| match template {
        "" => Ok(recipe),
        _ => recipe.with(&[("template", &format!("{template}\n"))]),
    });
    if let Ok(recipe) = recipe {
        let again = from_toml(&to_toml(&recipe)).unwrap();
        assert_eq!(recipe.level(1, 0).ok(), again.level(1, 0).ok());
    }
});
