//! A page's script: ES modules joined into one, since the page is a single file.
//!
//! That takes no bundler, as long as no two modules declare the same name and each `import` is
//! plain, of the form `import { a, b } from "./module.js";` on one line.

/// A module's file name and text.
type Module = (&'static str, &'static str);

macro_rules! modules {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!(concat!("html/modules/", $name)))),*] };
}

pub const MODULES: &[Module] = &modules![
    "dom.js",
    "gallery-item.js",
    "gallery.js",
    "game.js",
    "grid.js",
    "heap.js",
    "hints.js",
    "journal.js",
    "legend.js",
    "play-area.js",
    "play-page.js",
    "report-page.js",
    "rules.js",
    "scenery.js",
    "scoring.js",
    "stage.js",
    "storage-migration.js",
    "storage.js",
    "trail.js",
    "viewer.js",
    "words.js",
];

/// The module `entry`, after all that it imports.
pub fn bundle(entry: &str) -> String {
    let mut script = String::new();
    add(entry, &mut Vec::new(), &mut script);
    script
}

fn add(name: &str, added: &mut Vec<&str>, script: &mut String) {
    let &(name, text) =
        MODULES.iter().find(|module| module.0 == name).expect("the module is listed");
    if added.contains(&name) {
        return;
    }
    added.push(name);
    for imported in text.lines().filter_map(imported) {
        add(imported, added, script);
    }
    for line in text.lines().filter(|line| imported(line).is_none()) {
        script.extend([line.strip_prefix("export ").unwrap_or(line), "\n"]);
    }
}

/// The module that `line` imports, if it does.
fn imported(line: &str) -> Option<&str> {
    line.strip_prefix("import ")?.split_once("\"./")?.1.strip_suffix("\";")
}
