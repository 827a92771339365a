//! Unity assets: users' own classes, and links that survive.

use crate::support::sandbox::Sandbox;
use crate::{read, refused, warning};

fn asset(fields: &str) -> String {
    let fields: String = fields.lines().map(|line| format!("  {line}\n")).collect();
    format!(
        "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &11400000\nMonoBehaviour:\n  \
         m_Script: {{fileID: 11500000, guid: 00000000000000000000000000001234, type: 3}}\n  \
         m_Name: Mine\n{fields}"
    )
}

/// A grid three wide: open at the bottom, and floor, wall, floor on top.
pub fn grid(fields: &str) -> String {
    let cell = |walkable| format!("- isWalkable: {walkable}\n  cost: 0\n  visited: 0\n");
    asset(&format!("m_AllCells:\n{}width: 3\n{fields}", [1, 1, 1, 1, 0, 1].map(cell).concat()))
}

pub const ENDS: &str = "start: {x: 0, y: 1}\nexit: {x: 2, y: 1}\n";

#[test]
fn positions_are_read_in_every_common_form() {
    for fields in [
        "playerPos: {x: 0, y: 1}\ndoorPos: {x: 2, y: 1}\nkeyList:\n- {x: 1, y: 0}",
        "_spawnPoint: {x: 0, y: 0, z: 1}\n<Goal>k__BackingField: {x: 2, y: 0, z: 1}\nkey: {x: 1, y: 0, z: 0}",
        "startIndex: 3\nendIndex: 5\nkeyIndices: 01000000",
        "startX: 0\nstartY: 1\nexitX: 2\nexitY: 1\nkeys:\n- cell: {x: 1, y: 0}\n  sprite: {fileID: 0}",
        "setup:\n  start:\n    row: 1\n    col: 0\n  door: {x: 2, y: 1}\nkeys: 000100000000",
    ] {
        assert_eq!(read(&grid(fields)), "name: Mine\nS#D\n.K.\n", "{fields}");
    }
}

#[test]
fn costs_and_arrays_are_read_as_games_mean_them() {
    let cell = |(base, stale)| format!("- defaultCost: {base}\n  cost: {stale}\n");
    let cells = [(0, 50), (7, 1), (1, 9)].map(cell).concat();
    let ends = "width: 3\nstart: {x: 0, y: 0}\ngoal: {x: 2, y: 0}";
    assert_eq!(read(&asset(&format!("cells:\n{cells}{ends}"))), "name: Mine\nS7D\n");
    let arrays = "costs: 000000002c01000001000000010000000100000001000000\nwalkable: 010101010001";
    let level = "name: Mine\ncosts: 1,1=300\n.#.\nS.D\n";
    assert_eq!(read(&asset(&format!("{arrays}\n{ends}"))), level);

    let sandbox = Sandbox::new();
    sandbox.write("a.asset", asset(&format!("tiles: 000000000a00000000000000\n{ends}")));
    sandbox.refuses("a.asset", "the numbers 0 and 10 each need a meaning");
    assert_eq!(sandbox.levels("a.asset --legend 0=floor,10=trap"), "name: Mine\nS^D\n");
}

#[test]
fn a_position_that_is_not_understood_is_never_dropped() {
    for unknown in ["gems:\n- {x: 1, y: 0}", "gems: {x: 1, y: 0}", "gemsX: 1\ngemsY: 0"] {
        let text = grid(&format!("{ENDS}{unknown}"));
        refused(&text, "29:3", "the field names `keys=gems` ");
        let sandbox = Sandbox::new();
        sandbox.write("a.asset", text);
        assert_eq!(sandbox.levels("a.asset --fields keys=gems"), "name: Mine\nS#D\n.K.\n");
        assert_eq!(sandbox.levels("a.asset --fields ignore=gems"), "name: Mine\nS#D\n...\n");
        sandbox.refuses("a.asset --fields keys=jewels", "`jewels`, which this asset lacks");
    }
    assert!(warning(&grid(&format!("{ENDS}keys: 2"))).contains("`keys` is not read"));
    assert!(warning(&grid(ENDS).replacen("visited: 0", "visited: 1", 1)).contains("`visited`"));
    refused(&grid(&format!("{ENDS}keys:\n- {{x: 3, y: 0}}")), "29:3", "outside the 3x2 grid");
    refused(&grid(&format!("{ENDS}keys:\n- {{x: 1, y: 1}}")), "29:3", "at 1,0: the key shares");
    refused(&grid(&format!("{ENDS}height: 2000000000")), "7:3", "do not fill");
}

#[test]
fn like_writes_for_the_users_class_and_says_what_it_cannot_hold() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "theirs.asset",
        grid("startIndex: 3\nhome: {x: 2, y: 0, z: 1}\nkeyIndices: \nmusic: calm"),
    );
    sandbox.write("a.txt", "S^r3\nK.RD\n");
    let line = "convert a.txt --to unity --like theirs.asset --fields door=home -o out";
    sandbox.run(line).exits(2).says("gates").says("--accept-losses");
    assert!(!sandbox.path("out").exists());
    let ran = sandbox.run(&format!("{line} --accept-losses"));
    ran.exits(0)
        .says("traps, which become walls")
        .says("gates, which become floor")
        .says("colours");
    let written = sandbox.read("out/a-001.asset");
    for line in [
        "00001234",
        "  m_AllCells:\n  - isWalkable: 1\n",
        "keyIndices: 0000000006000000",
        "music: calm",
    ] {
        assert!(written.contains(line), "no {line:?} in:\n{written}");
    }
    assert_eq!(sandbox.levels("out --fields door=home"), "name: a-001\nS#K3\nK..D\n");
    assert_eq!(sandbox.snapshot("out").len(), 2);
}

#[test]
fn links_survive_a_new_level_and_packs_share_their_scripts() {
    let sandbox = Sandbox::new();
    let guid = |file: &str| {
        sandbox.read(&format!("Assets/Keymaze/{file}.meta")).lines().nth(1).unwrap().to_owned()
    };
    let export =
        |levels, flags| sandbox.pipe(levels, &format!("convert - --to unity -o Assets {flags}"));
    export("name: A\nSD\n\nname: B\nS.D", "--name one").exits(0);
    export("name: A\nSD", "--name two").exits(0);
    let slots = ["Packs/one/one-001.asset", "Packs/one/one-002.asset", "Packs/two/two-001.asset"];
    let before = slots.map(guid);
    // A change to this GUID would break the links in every game, so it is pinned.
    assert_eq!(before[0], "guid: 8394955a43b1b7a57609376d8987d196");
    assert!(before[0] != before[1] && before[0] != before[2]);

    export("name: C\nSKD", "--name one").exits(2).says("--force");
    export("name: A\nSD\n\nname: C\nSKD", "--name one --force").exits(0);
    assert_eq!(slots.map(guid), before);
    assert_eq!(sandbox.levels("Assets/Keymaze/Packs/one"), "name: A\nSD\n\nname: C\nSKD\n");
    let pack = sandbox.read("Assets/Keymaze/Packs/one/one.asset");
    let found = [&guid("Scripts/KeymazePack.cs"), &before[0], &before[1]]
        .map(|guid| pack.find(guid).unwrap());
    assert!(found.is_sorted());
    assert!(
        sandbox
            .read("Assets/Keymaze/Packs/two/two-001.asset")
            .contains(&guid("Scripts/KeymazeLevel.cs"))
    );
    export("SD", "--name one --force").exits(0).says("also holds Keymaze/Packs/one/one-002.asset");
}

#[test]
fn a_string_may_end_in_a_line_break() {
    assert_eq!(
        Sandbox::with_case("unity/note-ends-in-newline.asset").steps("case.asset"),
        Some(11)
    );
}

#[test]
fn an_index_that_may_be_of_a_cell_is_warned_of() {
    for field in ["gemIndex: 1", "treasureCell: 0"] {
        assert!(warning(&grid(&format!("{ENDS}{field}"))).contains("is not read"), "{field}");
    }
    let sandbox = Sandbox::new();
    sandbox.write("a.asset", grid(&format!("{ENDS}gemIndex: 1\nlevelIndex: 4")));
    let ran = sandbox.run("convert a.asset --fields keys=gemIndex --to text").prints(".K.");
    assert_eq!(ran.stderr, "");
}
