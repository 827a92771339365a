//! A page's script: ES modules joined into one, since the page is a single file.
//!
//! That takes no bundler, as long as no two modules declare the same name and each `import` is
//! plain, of the form `import { a, b } from "./module.js";` on one line. The one exception is
//! the engine's generated bindings, which keep their names to themselves.

/// A module's file name and text.
type Module = (&'static str, &'static str);

macro_rules! modules {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!(concat!("html/modules/", $name)))),*] };
}

pub const MODULES: &[Module] = &modules![
    "advice.js",
    "bindings.js",
    "controls.js",
    "dom.js",
    "engine.js",
    "gallery-item.js",
    "gallery.js",
    "game.js",
    "grid.js",
    "hint-worker.js",
    "hinter.js",
    "journal.js",
    "legend.js",
    "motion.js",
    "overview.js",
    "play-area.js",
    "play-page.js",
    "report-page.js",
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
    if name == "bindings.js" {
        return add_bindings(text, script);
    }
    for line in text.lines().filter(|line| imported(line).is_none()) {
        script.extend([line.strip_prefix("export ").unwrap_or(line), "\n"]);
    }
}

/// What `import * as bindings from "./bindings.js";` gives: their classes, and `initSync`.
fn add_bindings(text: &str, script: &mut String) {
    let classes = text.lines().filter_map(|line| line.strip_prefix("export class "));
    let names = String::from_iter(classes.map(|rest| rest.replace(" {", ", ")));
    script.push_str("const bindings = (() => {\n");
    for line in text.lines().filter(|line| !line.starts_with("export {")) {
        script.extend([line.strip_prefix("export ").unwrap_or(line), "\n"]);
    }
    script.extend(["return { ", &names, "initSync };\n})();\n"]);
}

/// The module that `line` imports, if it does.
fn imported(line: &str) -> Option<&str> {
    line.strip_prefix("import ")?.split_once("\"./")?.1.strip_suffix("\";")
}
