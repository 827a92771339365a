//! The source keeps to the floors that `docs/architecture.md` draws.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// They are exported at the root, but belong to `words`, which is on the lowest floor.
const MACROS: [&str; 2] = ["named_choice", "display_name"];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The lines of each Rust file below `path`, without its comments and unit tests.
fn sources(path: &Path) -> Vec<(PathBuf, String)> {
    if let Ok(entries) = fs::read_dir(path) {
        return entries.flat_map(|entry| sources(&entry.unwrap().path())).collect();
    }
    if path.extension().is_none_or(|extension| extension != "rs") || path.ends_with("tests.rs") {
        return Vec::new();
    }
    let text = fs::read_to_string(path).unwrap();
    let code = text.lines().take_while(|&line| line != "mod tests {");
    vec![(path.to_owned(), code.filter(|line| !line.trim_start().starts_with("//")).collect())]
}

/// The modules in the first column of the table under `heading`, from the top down.
fn modules_under(heading: &str) -> BTreeMap<&'static str, usize> {
    let (_, section) = include_str!("../../docs/architecture.md").split_once(heading).unwrap();
    let lines = section.lines().skip_while(|line| !line.starts_with('|'));
    let cells = lines.map_while(|row| row.strip_prefix('|')?.split('|').next());
    cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).zip(0..).collect()
}

/// The modules that a path begins with: one, or several in braces.
fn modules_named(path: &str) -> impl Iterator<Item = &str> {
    let list = path.strip_prefix('{').map(|rest| rest.split('}').next().unwrap().split(','));
    let paths = list.map_or(vec![path], Iterator::collect);
    paths
        .into_iter()
        .filter_map(|path| path.trim().split(|c: char| !c.is_alphanumeric() && c != '_').next())
}

fn assert_imports_run_down(folder: &str, heading: &str) {
    let (folder, places) = (root().join(folder), modules_under(heading));
    let mut imports = 0;
    for (path, code) in sources(&folder) {
        let top = path.strip_prefix(&folder).unwrap().iter().next().unwrap().to_str().unwrap();
        let module = top.trim_end_matches(".rs");
        if matches!(module, "lib" | "main") {
            continue;
        }
        let place = places.get(module).unwrap_or_else(|| panic!("`{module}` is on no floor"));
        for used in code.split("crate::").skip(1).flat_map(modules_named) {
            let is_below = places.get(used).is_some_and(|other| other >= place);
            assert!(is_below || MACROS.contains(&used), "{} imports `{used}`", path.display());
            imports += 1;
        }
    }
    assert!(imports > 100, "only {imports} imports were found");
}

#[test]
fn imports_run_one_way() {
    assert_imports_run_down("src", "## The crate `keymaze`");
    assert_imports_run_down("crates/engine/src", "## The engine");
}

#[test]
fn the_engine_has_no_files_threads_clock_or_terminal() {
    let banned = "std::fs std::io std::path std::env std::net std::process std::time thread::spawn \
                  thread::scope print! println! dbg!";
    let sources = sources(&root().join("crates/engine/src"));
    assert!(sources.len() > 20);
    for (path, code) in sources {
        let found = banned.split_whitespace().find(|name| code.contains(name));
        assert_eq!(found, None, "{}", path.display());
    }
}
