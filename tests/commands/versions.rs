//! Runs and packs keep the version of trickiness that they were made with.
//!
//! The two stored folders were written by a build that had only version 1.

use crate::support::sandbox::{Sandbox, column, numbers};

const ICE: &str = "mechanics: ice\nS~~~#\n~~~~~\n#~~D~\n";

/// With a stored pack in `p` and a stored run in `r`.
fn stored() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/commands/stored-tricky", "p").copy("tests/commands/stored-tricky-run", "r");
    sandbox
}

fn trickiness(sandbox: &Sandbox, folder: &str) -> Vec<f64> {
    numbers(&sandbox.read(&format!("{folder}/stats.csv")), "trickiness")
}

fn by_version_2(sandbox: &Sandbox, folder: &str) -> Vec<f64> {
    numbers(&sandbox.run(&format!("analyze {folder} --columns trickiness")).ok(), "trickiness")
}

#[test]
fn stored_folders_verify_and_are_made_again_byte_for_byte() {
    let sandbox = stored();
    for (command, folder) in [("pack", "p"), ("generate", "r")] {
        sandbox.run(&format!("verify {folder}")).ok();
        sandbox.run(&format!("{command} --config {folder}/config.toml -o {folder}2")).ok();
        assert!(sandbox.snapshot(folder) == sandbox.snapshot(&format!("{folder}2")), "{folder}");
        assert_ne!(trickiness(&sandbox, folder), by_version_2(&sandbox, folder));
    }
    sandbox.run("pack --update p").ok();
    assert!(sandbox.snapshot("p") == sandbox.snapshot("p2"));
}

#[test]
fn a_stored_pack_grows_as_it_did_under_version_1() {
    let sandbox = stored();
    sandbox.run("pack --update p --replace 2 --extend 1 --seed 2").ok();
    assert_eq!(trickiness(&sandbox, "p"), [30.0, 43.3, 56.7, 69.9, 82.9]);
    assert_eq!(sandbox.json("p/pack.json")["trickiness_version"], 1);
    sandbox.run("verify p").ok();
}

#[test]
fn the_report_on_a_stored_folder_shows_its_own_figures_and_says_so() {
    let sandbox = stored();
    for folder in ["p", "r"] {
        let page = sandbox.run(&format!("report {folder} -o -")).ok();
        assert!(page.contains("Trickiness is version 1 here") && !page.contains("surprise + 20"));
        for value in trickiness(&sandbox, folder) {
            assert!(page.contains(&format!(r#""trickiness":{value:.1}"#)), "{folder}: {value}");
        }
    }
}

#[test]
fn a_config_without_a_version_gets_the_latest_and_records_it() {
    let sandbox = stored();
    sandbox.write("c.toml", "[pack]\nby = 'trickiness'\n[run]\ncolumns = 'index,trickiness'");
    sandbox.run("pack --config c.toml -n 3 --seed 1 -o new").ok();
    sandbox.run("generate --config c.toml --keep 3 --seed 1 -o run").ok();
    // This one was stored before version 2, and has never used trickiness.
    sandbox.copy("tests/commands/stored", "old").run("verify old").ok();
    sandbox.edit("old/config.toml", "columns = \"", "columns = \"trickiness,");
    sandbox.run("pack --update old").ok();
    for (folder, file) in [("new", "pack.json"), ("run", "summary.json"), ("old", "pack.json")] {
        assert_eq!(sandbox.json(&format!("{folder}/{file}"))["trickiness_version"], 2);
        assert!(sandbox.read(&format!("{folder}/config.toml")).contains("trickiness-version = 2"));
        sandbox.run(&format!("verify {folder}")).ok();
    }
    assert_eq!(trickiness(&sandbox, "run"), by_version_2(&sandbox, "run"));
    assert_eq!(trickiness(&sandbox, "old"), by_version_2(&sandbox, "old"));
}

#[test]
fn a_pack_moves_to_version_2_with_its_levels() {
    let sandbox = stored();
    let levels = sandbox.read("p/levels.txt");
    sandbox.edit("p/config.toml", "trickiness-version = 1", "trickiness-version = 2");
    sandbox.run("pack --update p").ok();
    assert_eq!(sandbox.read("p/levels.txt"), levels);
    assert_eq!(trickiness(&sandbox, "p"), by_version_2(&sandbox, "p"));
    sandbox.run("verify p").ok();
}

#[test]
fn version_1_is_refused_or_empty_with_mechanics() {
    let (sandbox, fix) = (stored(), "trickiness-version = 2");
    sandbox.write("ice.txt", ICE);
    sandbox.run("pack --update p --insert 1:ice.txt").exits(2).says(fix);
    sandbox.write(
        "c.toml",
        "preset = 'ice'\n[pack]\ntrickiness-version = 1\n[run]\ntrickiness-version = 1",
    );
    for command in ["generate", "pack"] {
        sandbox.run(&format!("{command} --config c.toml -n 2 -o new")).exits(2).says(fix);
    }
    sandbox.write(
        "d.toml",
        "[pack]\nby = 'steps'\ncolumns = 'index,trickiness'\ntrickiness-version = 1",
    );
    sandbox.run("pack --config d.toml --from ice.txt --as-given -o new").exits(0).says(fix);
    assert_eq!(column(&sandbox.read("new/stats.csv"), "trickiness"), [""]);
}

#[test]
fn a_later_version_is_refused() {
    let sandbox = stored();
    sandbox.edit("p/pack.json", "\"trickiness_version\": 1", "\"trickiness_version\": 3");
    for line in ["verify p", "report p -o -"] {
        sandbox.run(line).exits(2).says("version 3 of the trickiness formula");
    }
}

#[test]
fn statistics_do_not_mix_versions() {
    let sandbox = stored();
    sandbox
        .run("generate --keep 6 --seed 2 --columns index,id,steps,trickiness,searched -o new")
        .ok();
    sandbox.run("generate --config r/config.toml --seed 2 -o old").ok();
    for line in ["stats r OTHER", "stats r/stats.csv OTHER/stats.csv", "stats r --compare OTHER"] {
        let alike = sandbox.run(&format!("{} --json", line.replace("OTHER", "old"))).exits(0);
        let mixed = sandbox.run(&format!("{} --json", line.replace("OTHER", "new"))).exits(0);
        let has_figures =
            |json: &str| ["steps", "trickiness"].map(|name| json.contains(&format!("\"{name}\"")));
        assert_eq!(has_figures(&alike.ok()), [true, true], "{line}");
        assert_eq!(has_figures(&mixed.says("versions 1 and 2").ok()), [true, false], "{line}");
    }
    for flag in ["", "--compare"] {
        sandbox
            .run(&format!("stats r new {flag} --where 'trickiness > 40'"))
            .exits(2)
            .says("version");
    }
}
