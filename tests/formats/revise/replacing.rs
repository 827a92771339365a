//! Which files give way to a level that is saved as a new one.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use keymaze::Level;
use keymaze::edit::{self, SaveOptions, Saved};
use keymaze::format::Export;
use keymaze::job::{Context, Error};

use super::{accepting, try_save};
use crate::support::sandbox::Sandbox;

fn level(middle: char) -> Level {
    format!("#####\n#S{middle}D#\n#####\n").parse().unwrap()
}

fn all_files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| {
            fs::read(&path)
                .map_or_else(|_| all_files(&path), |bytes| [(path.clone(), bytes)].into())
        })
        .collect()
}

fn save_as(path: &Path, format: Export, replace: &[PathBuf]) -> Result<Saved, Error> {
    let mut options = accepting();
    options.replace = Some(replace.to_vec());
    edit::save_as(path, format, &level('K'), &options, &Context::new())
}

#[test]
fn exactly_the_files_that_were_named_are_replaced() {
    for &format in Export::ALL {
        let sandbox = Sandbox::new();
        sandbox.saves_as("a", format, &level('7'), &accepting());
        for path in all_files(&sandbox.path(""))
            .into_keys()
            .filter(|path| !path.to_string_lossy().ends_with("meta"))
        {
            fs::write(path, "mine").unwrap();
        }
        let (before, path) = (all_files(&sandbox.path("")), sandbox.path("a"));
        let Ok(Saved::WouldReplace(named)) = save_as(&path, format, &[]) else {
            panic!("{format}")
        };
        assert!(matches!(save_as(&path, format, &named[1..]), Ok(Saved::WouldReplace(_))));
        assert_eq!(all_files(&sandbox.path("")), before);

        assert!(matches!(save_as(&path, format, &named), Ok(Saved::Done { .. })), "{format}");
        let after = all_files(&sandbox.path(""));
        for (path, bytes) in &before {
            assert_eq!(after.get(path) != Some(bytes), named.contains(path), "{path:?}");
        }
    }
}

#[test]
fn a_tileset_that_the_user_has_worked_on_stays() {
    let sandbox = Sandbox::new();
    sandbox.saves_as("a", Export::Tiled, &level('.'), &SaveOptions::default());
    let tileset = sandbox
        .read("keymaze.tsx")
        .replace("</tileset>", "<tile id=\"90\" type=\"wall\"/></tileset>");
    sandbox.write("keymaze.tsx", &tileset).write("keymaze.png", "my art");
    assert!(matches!(save_as(&sandbox.path("b"), Export::Tiled, &[]), Ok(Saved::Done { .. })));
    assert!(matches!(save_as(&sandbox.path("b"), Export::Ldtk, &[]), Ok(Saved::Done { .. })));
    assert_eq!([sandbox.read("keymaze.tsx"), sandbox.read("keymaze.png")], [&*tileset, "my art"]);
}

#[test]
fn a_read_only_file_is_never_replaced() {
    for &format in Export::ALL {
        let sandbox = Sandbox::new();
        let file = sandbox.path(&sandbox.saves_as("a", format, &level('.'), &accepting()));
        let mut permissions = file.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&file, permissions).unwrap();
        let before = all_files(&sandbox.path(""));
        for saved in [
            save_as(&sandbox.path("a"), format, std::slice::from_ref(&file)),
            try_save(&file, 0, &level('K'), &accepting()),
        ] {
            assert!(saved.unwrap_err().to_string().contains("read-only"), "{format}");
        }
        assert_eq!(all_files(&sandbox.path("")), before);
    }
}

#[test]
fn a_level_goes_beside_its_original_whole_and_replaces_nothing() {
    let (sandbox, level) =
        (Sandbox::new(), "name: Hall\ncosts: 1,0=30\nSKD".parse::<Level>().unwrap());
    for (original, beside) in [
        ("a.tmj", "a-edited.tmj"),
        ("a.tmx", "a-edited.tmx"),
        ("a.tmx", "a-edited-2.tmx"),
        ("a.ldtk", "a-edited.ldtk"),
        ("a.csv", "a-edited.txt"),
        ("a.asset", "a-edited-2.txt"),
    ] {
        let before = all_files(&sandbox.write(original, "mine").path(""));
        let Saved::Done { path, .. } =
            edit::save_beside(&sandbox.path(original), &level, &Context::new()).unwrap()
        else {
            panic!()
        };
        assert_eq!((path, sandbox.levels(beside)), (sandbox.path(beside), level.to_string()));
        assert!(before.iter().all(|(path, bytes)| fs::read(path).unwrap() == *bytes));
    }
}
