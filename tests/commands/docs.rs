//! The manual says what is so.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::support::sandbox::{Ran, Sandbox};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    paths
        .chain(["README.md", "CONTRIBUTING.md", "CHANGELOG.md"].map(|name| root().join(name)))
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

/// The text of each of a page's code blocks in `language`.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let fence = format!("```{language}\n");
    let rests = page.split(fence.as_str()).skip(1);
    rests.map(|rest| rest.split_once("\n```").unwrap().0.to_owned() + "\n").collect()
}

/// Runs each page's `sh` blocks, in order, in a folder that holds just `configs` and `samples`.
/// They must print what the page's `output` blocks show.
#[test]
fn the_commands_shown_work() {
    let binary = Path::new(env!("CARGO_BIN_EXE_keymaze")).parent().unwrap().to_owned();
    let path = env::join_paths(
        [binary].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap())),
    )
    .unwrap();
    let (mut commands, mut outputs) = (0, 0);
    for (page, text) in pages() {
        let script = blocks(&text, "sh").concat().replace("cargo run --release --", "keymaze");
        // Building and testing cannot be done from within a test.
        let script: Vec<_> = script.lines().filter(|line| !line.starts_with("cargo ")).collect();
        commands += script.iter().filter(|line| line.contains("keymaze ")).count();
        let sandbox = Sandbox::new();
        for folder in ["configs", "samples"] {
            std::os::unix::fs::symlink(root().join(folder), sandbox.path(folder)).unwrap();
        }
        let mut shell = Command::new("sh");
        shell.args(["-exc", &script.join("\n")]).env("PATH", &path).current_dir(sandbox.path(""));
        let ran = Ran::from(shell.output().unwrap());
        assert_eq!(ran.code, Some(0), "{}:\n{}", page.display(), ran.stderr);
        for shown in blocks(&text, "output") {
            assert!(ran.stdout.contains(&shown), "{} shows:\n{shown}", page.display());
            outputs += 1;
        }
    }
    assert!(commands > 40, "only {commands} commands were found");
    assert!(outputs > 3, "only {outputs} outputs were found");
}

/// Whether sh, PowerShell and cmd all pass the same arguments for `line`.
fn suits_every_shell(line: &str) -> bool {
    let is_bare = |c: char| c.is_ascii_alphanumeric() || " -_./:=".contains(c);
    let is_quotable = |c: char| is_bare(c) || ",<>()".contains(c);
    let mut between_quotes = line.split('"').zip([false, true].into_iter().cycle());
    (line.starts_with("keymaze ") || line.starts_with("cargo "))
        && between_quotes.all(|(text, is_quoted)| {
            text.chars().all(|c| if is_quoted { is_quotable(c) } else { is_bare(c) })
        })
}

#[test]
fn the_readme_and_the_tutorial_can_be_typed_on_windows() {
    for line in ["printf x", "keymaze filter --where 'keys'", "keymaze stats > a", "keymaze a,b"] {
        assert!(!suits_every_shell(line), "{line}");
    }
    for page in [include_str!("../../README.md"), include_str!("../../docs/tutorial.md")] {
        for line in blocks(page, "sh").concat().lines() {
            assert!(suits_every_shell(line), "{line}");
        }
    }
}

#[test]
fn links_lead_somewhere() {
    for (page, text) in pages() {
        let targets = text.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
        for target in targets.filter(|target| !target.starts_with("http")) {
            assert!(page.parent().unwrap().join(target).exists(), "{target} in {}", page.display());
        }
    }
}

#[test]
fn the_table_of_columns_is_the_programs_own() {
    let table = Sandbox::new().run("columns --markdown").ok();
    assert!(
        fs::read_to_string(root().join("docs/columns.md")).unwrap().contains(&table),
        "paste in:\n{table}"
    );
}
