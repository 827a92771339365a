//! What may be overwritten, what `verify` catches, and what is refused at once.

use crate::revise::{paint, with_pack};
use crate::support::sandbox::Sandbox;
use crate::{field, paragraphs};

/// Asserts that `verify` complains of a file once `edit` has been made to it, and puts it back.
#[track_caller]
fn is_caught(sandbox: &Sandbox, file: &str, edit: impl Fn(&str) -> String, complaint: &str) {
    let (folder, whole) = (file.split('/').next().unwrap(), sandbox.read(file));
    assert_ne!(edit(&whole), whole);
    sandbox.write(file, edit(&whole)).run(&format!("verify {folder}")).exits(1).prints(complaint);
    sandbox.write(file, whole);
}

#[test]
fn force_replaces_an_earlier_output_only_if_nobody_has_edited_it() {
    for first in ["generate -n 30 --seed 1", "pack -n 3 --by steps --seed 1"] {
        for second in ["generate -n 9 --seed 2", "pack -n 2 --by steps --seed 2"] {
            let sandbox = Sandbox::new();
            let [first, second] = [first, second]
                .map(|line| format!("{line} --size 9x9 --traps 0 --export json -o out"));
            sandbox.run(&first).ok();
            for (file, note) in [
                ("levels.txt", "; mine"),
                ("stats.csv", ","),
                ("config.toml", "# mine"),
                ("levels.json", " "),
            ] {
                let (file, whole) = (format!("out/{file}"), sandbox.read(&format!("out/{file}")));
                let before = sandbox.write(&file, format!("{whole}{note}\n")).snapshot("out");
                sandbox
                    .run(&format!("{second} --force"))
                    .exits(2)
                    .says(&format!("{file} was edited"));
                assert!(sandbox.snapshot("out") == before);
                // As git checks it out on Windows.
                sandbox.write(&file, whole.replace('\n', "\r\n"));
            }
            sandbox.run(&format!("{second} --force")).ok();
            sandbox
                .write("out/levels.txt", "SD")
                .run(&format!("{first} --force --discard-edits"))
                .ok();
            sandbox.run("verify out").ok();
        }
    }
}

#[test]
fn an_edited_file_that_is_no_longer_wanted_stays() {
    let sandbox = with_pack("--export tiled");
    let map = paint(&sandbox, "p/tiled/002-p-002.tmx");
    sandbox.run("generate -n 5 -o p --force").exits(0).says("kept tiled/002-p-002.tmx");
    assert_eq!(Vec::from_iter(sandbox.snapshot("p/tiled").into_values()), [map.into_bytes()]);
}

#[test]
fn convert_overwrites_no_legend_and_no_part_of_a_pack() {
    let sandbox = with_pack("");
    let before = sandbox.write("legend.txt", "X=wall").write("mine.txt", "SX\n.D").snapshot("p");
    for flag in ["--legend", "--write-legend"] {
        let line = format!("convert p {flag} legend.txt --to text -o legend.txt --force");
        sandbox.run(&line).exits(2).says("is an input too");
    }
    for file in ["pack.json", "levels.txt", "config.toml"] {
        let line = format!("convert mine.txt --legend legend.txt --to json -o p/{file} --force");
        sandbox.run(&line).exits(2).says("part of a run or pack");
    }
    assert!(sandbox.snapshot("p") == before && sandbox.read("legend.txt") == "X=wall");
}

#[test]
#[cfg(unix)]
fn a_link_stays_a_link_and_a_file_keeps_its_mode() {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = with_pack("");
    sandbox.write("game/levels.json", "old");
    fs::rename(sandbox.path("p/levels.txt"), sandbox.path("game/levels.txt")).unwrap();
    let links = [("link.json", "game/levels.json"), ("p/levels.txt", "../game/levels.txt")];
    for (link, target) in links {
        symlink(target, sandbox.path(link)).unwrap();
        fs::set_permissions(sandbox.path(link), fs::Permissions::from_mode(0o640)).unwrap();
    }
    sandbox.run("pack --update p --remove 1").ok();
    sandbox.run("convert p --to json -o link.json --force").ok();
    for (link, _) in links {
        assert!(sandbox.path(link).is_symlink() && !sandbox.read(link).contains("p-001"));
        assert_eq!(sandbox.path(link).metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }
    assert!(sandbox.read("game/levels.json").contains("p-002"));
}

#[test]
fn verify_catches_false_claims_of_a_run() {
    let sandbox = Sandbox::new();
    sandbox
        .run("generate -n 30 --seed 1 --first-index 9007199254740993 --export json,npy -o run")
        .ok();
    sandbox.run("verify run").ok();
    let with_neighbour = |parts: Vec<&str>, whole: &str| whole.replace(parts[2], parts[1]);
    is_caught(
        &sandbox,
        "run/levels.txt",
        |dump| with_neighbour(paragraphs(dump), dump),
        "repeated",
    );
    is_caught(
        &sandbox,
        "run/stats.csv",
        |csv| with_neighbour(csv.lines().collect(), csv),
        "second row",
    );
    is_caught(
        &sandbox,
        "run/levels.json",
        |json| json.replacen("..", ".#", 1),
        "levels.json: it was edited",
    );
    for (claim, key) in [
        ("\"next_index\": 9", "next_index"),
        ("\"count\": ", "solvable"),
        ("\"generator_version\": ", "generator_version"),
        ("\"p50\": ", "stats"),
    ] {
        is_caught(
            &sandbox,
            "run/summary.json",
            |json| json.replacen(claim, &format!("{claim}1"), 1),
            key,
        );
    }
    let summary = sandbox.read("run/summary.json");
    sandbox
        .write("run/summary.json", summary.replace("\"version\": 1", "\"version\": 2"))
        .run("verify run")
        .exits(2)
        .says("upgrade");
    sandbox
        .write("run/summary.json", summary)
        .write("run/grids.npy", "x")
        .run("verify run")
        .exits(1)
        .prints("grids.npy");
}

#[test]
fn verify_catches_false_claims_of_a_pack() {
    let sandbox = with_pack("--export tiled,unity");
    is_caught(
        &sandbox,
        "p/config.toml",
        |config| format!("{config}where = 'steps < 55'\n"),
        "slot 5 does not meet",
    );
    is_caught(
        &sandbox,
        "p/config.toml",
        |config| config.replace("\"0.1\"", "\"0.99\""),
        "min-route-distance",
    );
    is_caught(
        &sandbox,
        "p/config.toml",
        |config| config.replace("count = 5", "count = 6"),
        "number of slots",
    );
    is_caught(
        &sandbox,
        "p/pack.json",
        |json| json.replacen("\"distance\": 0.", "\"distance\": 0.9", 1),
        "closest",
    );
    is_caught(
        &sandbox,
        "p/levels.txt",
        |dump| dump.replace("p-002", "Other"),
        "slot 2 is not drawn or labelled",
    );
    is_caught(
        &sandbox,
        "p/tiled/001-p-001.tmx",
        |map| map.replacen(",1,", ",2,", 1),
        "001-p-001.tmx",
    );
    let meta = "p/unity/Keymaze/Packs/p/p-001.asset.meta";
    is_caught(&sandbox, meta, |meta| meta.replace("guid: ", "guid: 0"), "p-001.asset.meta");
    sandbox.run("verify p").ok();

    std::fs::remove_file(sandbox.path("p/tiled/003-p-003.tmx")).unwrap();
    sandbox.run("verify p").exits(1).prints("003-p-003.tmx: it is missing");
    sandbox.run("pack --update p").ok();
    sandbox.run("verify p").ok();

    let dump = sandbox.read("p/levels.txt");
    let levels = paragraphs(&dump);
    let ran =
        sandbox.write("p/levels.txt", dump.replace(levels[2], levels[1])).run("pack --update p");
    ran.exits(0).says("slot 3 holds the same level as slot 2");
    assert_eq!(field::<String>(paragraphs(&sandbox.read("p/levels.txt"))[2], "name"), "p-003");
    sandbox.run("verify p").ok();
    sandbox.edit("p/config.toml", "exceptions", "# exceptions");
    sandbox.run("verify p").exits(1).prints("slot 3 holds the same level as slot 2");
}

#[test]
fn unity_keeps_its_settings_and_its_guids_apart() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "S.D").write("b.txt", "S..D");
    let convert = |line: &str| sandbox.run(&format!("convert {line} --to unity"));
    let guid = |meta: &str| field::<String>(&sandbox.read(meta), "guid");

    convert("a.txt --name 'World 1' -o Assets").ok();
    let (meta, script) = (
        "Assets/Keymaze/Packs/World-1/World-1-001.asset.meta",
        "Assets/Keymaze/Scripts/KeymazeLevel.cs",
    );
    let with_bundle = sandbox.read(meta).replace("assetBundleName:", "assetBundleName: mine");
    sandbox.write(meta, &with_bundle).write(script, sandbox.read(script).replace('\n', "\r\n"));
    convert("b.txt --name 'World 1' -o Assets --force").ok();
    assert_eq!(sandbox.read(meta), with_bundle);
    convert("b.txt --name World-1 -o Assets --force").exits(2).says("another --name");
    convert("b.txt --name World-1 -o Other").ok();
    assert_ne!(guid("Assets/Keymaze/Packs/World-1.meta"), guid("Other/Keymaze/Packs/World-1.meta"));

    convert("a.txt --name Café -o Assets").ok();
    for asset in ["Café", "Café-001"] {
        assert!(
            sandbox
                .read(&format!("Assets/Keymaze/Packs/Café/{asset}.asset"))
                .contains("m_Name: \"Caf\\u00E9")
        );
    }
    let like = concat!(
        "--name levels --like ",
        env!("CARGO_MANIFEST_DIR"),
        "/tests/formats/samples/grid.asset"
    );
    convert(&format!("a.txt {like} -o Assets/One")).ok();
    convert(&format!("b.txt {like} -o Assets/Two")).ok();
    assert_ne!(guid("Assets/One/levels-001.asset.meta"), guid("Assets/Two/levels-001.asset.meta"));
}

#[test]
fn what_cannot_work_is_refused_before_any_search() {
    let sandbox = with_pack("");
    // With this budget, a refusal that came after the search would never come.
    let endless = "--by steps --targets 9999 --budget 1e15";
    sandbox
        .run("pack --range 150..250 --budget 1e15")
        .exits(2)
        .says("`difficulty` runs from 0 to 100");
    sandbox.write("p/levels.json", "mine");
    sandbox.run(&format!("pack {endless} --export json -o p --force")).exits(2).says("levels.json");
    sandbox
        .run("pack --update p --extend 1 --targets 9999 --budget 1e15 --export json")
        .exits(2)
        .says("levels.json");
    sandbox.run("generate -n 1e12 --export json -o p --force").exits(2).says("levels.json");
    sandbox.write("saga.toml", "[[chapter]]\ntargets = [9999]\n[[chapter]]\nsize = '9x9'\n");
    sandbox
        .run("pack --config saga.toml --by steps --budget 1e15 --export npy -o q")
        .exits(2)
        .says("one size");
}

#[test]
fn flags_that_do_nothing_get_a_warning() {
    let sandbox = Sandbox::new();
    let warnings =
        |flags: &str| sandbox.run(&format!("generate -q -n 3 -o - {flags}")).exits(0).stderr;
    assert!(
        warnings("--preset dungeon --ensure-solvable false")
            .contains("--ensure-solvable has no effect")
    );
    assert!(warnings("--terrain-cost 5").contains("--terrain-cost has no effect"));
    for condition in ["not solvable", "keys > 1 and reason == \"walls\""] {
        assert!(warnings(&format!("--where '{condition}'")).contains("--include-unsolvable"));
    }
    sandbox.pipe("S.D", "filter - --where 'not solvable'").exits(1).says("--include-unsolvable");
    for flags in [
        "--ensure-solvable false",
        "--preset swamp --terrain-cost 5",
        "--where 'not solvable or keys > 1'",
        "--where 'not solvable' --include-unsolvable",
    ] {
        assert_eq!(warnings(flags), "", "{flags}");
    }
}

#[test]
fn no_two_files_differ_only_in_case() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", "name: Hall\nindex: 1\nS.D\n\nname: HALL\nindex: 1\nS..D\n");
    for format in ["csv", "unity", "tiled", "ldtk"] {
        sandbox.run(&format!("convert in.txt --to {format} -o {format}/")).ok();
        let names =
            Vec::from_iter(sandbox.tree(format).into_keys().map(|name| name.to_lowercase()));
        assert_eq!(
            std::collections::HashSet::<_>::from_iter(&names).len(),
            names.len(),
            "{names:?}"
        );
    }
    sandbox.pipe("name: hall\nS.KD\n", "convert - --to csv -o a/").ok();
    sandbox.pipe("name: HALL\nS.D\n", "convert - --to csv -o a/").exits(2);
    assert_eq!(sandbox.tree("a").len(), 1);
    sandbox.run("convert in.txt --to unity --name World -o game").ok();
    sandbox.run("convert in.txt --to unity --name WORLD -o game --force").exits(2);
}

#[test]
fn a_read_only_file_is_never_replaced() {
    let sandbox = Sandbox::new();
    let path = sandbox.write("kept.json", "mine").path("kept.json");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(path, permissions).unwrap();
    sandbox.pipe("S.D", "convert - --to json -o kept.json --force").exits(2).says("read-only");
    assert_eq!(sandbox.read("kept.json"), "mine");
}
