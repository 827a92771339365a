//! `pack --update`: extending, reordering and adding to a pack, and `--as-given`.

use oracle::Oracle;
use serde_json::Value;

use crate::support::sandbox::{Sandbox, column};
use crate::{field, paragraphs};

/// The steps of slot n aim at 10 + 10n.
pub fn with_pack(flags: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .run(&format!("pack --by steps --seed 1 -n 5 --range 20..60 --size 14x9 -o p {flags}"))
        .ok();
    sandbox
}

fn listed(sandbox: &Sandbox, key: &str) -> Vec<Value> {
    let pack = sandbox.json("p/pack.json");
    pack["levels"].as_array().unwrap().iter().map(|level| level[key].clone()).collect()
}

pub fn paint(sandbox: &Sandbox, map: &str) -> String {
    let layer = r#"<imagelayer id="99" name="Backdrop"/></map>"#;
    let painted = sandbox.read(map).replace("</map>", layer);
    sandbox.write(map, &painted);
    painted
}

#[test]
fn the_curve_goes_on_or_follows_what_is_given() {
    let sandbox = with_pack("");
    let before = sandbox.read("p/levels.txt");
    sandbox.run("pack --update p --extend 2").exits(0).says("slots 6 to 7 are added");
    sandbox.run("pack --update p --extend 2 --range 30..40").ok();
    sandbox.run("pack --update p --extend 1 --targets 25").ok();
    let targets = [20.0, 30.0, 40.0, 50.0, 60.0, 70.0, 80.0, 30.0, 40.0, 25.0];
    assert_eq!(listed(&sandbox, "target"), targets);
    let dump = sandbox.read("p/levels.txt");
    assert!(dump.starts_with(&before));
    for (level, target) in paragraphs(&dump).into_iter().zip(targets) {
        assert!((Oracle::new(level).steps().unwrap() as f64 - target).abs() <= 2.0);
    }
    sandbox.run("pack --update p --replace 8..10").ok();
    sandbox.run("verify p").ok();
    sandbox.run("pack --update p --range 1..2").exits(2).says("--extend");
    sandbox.run("pack --update p --extend 2 --targets 25").exits(2).says("targets");
}

#[test]
fn a_level_keeps_its_name_its_files_and_its_guid_wherever_it_goes() {
    let sandbox = with_pack("--export tiled,unity,json");
    let (assets, ids) = ("p/unity/Keymaze/Packs/p", listed(&sandbox, "id"));
    let (maps_before, assets_before) = (sandbox.snapshot("p/tiled"), sandbox.snapshot(assets));
    sandbox.write("boss.txt", "name: Boss\nS.K\n#.D\n\nSK..D\n");
    sandbox.run("pack --update p --remove 2 --move 5:1 --insert 3:boss.txt").ok();

    assert_eq!(listed(&sandbox, "name"), ["p-005", "p-001", "Boss", "p-007", "p-003", "p-004"]);
    assert_eq!(listed(&sandbox, "slot"), [1, 2, 3, 4, 5, 6]);
    assert_eq!(
        [0, 1, 4, 5].map(|place| listed(&sandbox, "id")[place].clone()),
        [4, 0, 2, 3].map(|place| ids[place].clone())
    );
    for (folder, before) in [("p/tiled", maps_before), (assets, assets_before)] {
        let now = sandbox.snapshot(folder);
        for (name, bytes) in before.iter().filter(|(name, _)| !name.starts_with("p.")) {
            assert_eq!(now.get(name), Some(bytes).filter(|_| !name.contains("002")), "{name}");
        }
    }
    let guid = |number| {
        field::<String>(&sandbox.read(&format!("{assets}/p-00{number}.asset.meta")), "guid")
    };
    let list = sandbox.read(&format!("{assets}/p.asset"));
    assert!([5, 1, 6, 7, 3, 4].map(|number| list.find(&guid(number)).unwrap()).is_sorted());
    assert!(sandbox.read("p/avoided.txt").contains("name: p-002"));
    sandbox.run("verify p").ok();

    // A number is never given twice, so a saved game cannot find the wrong level.
    sandbox.run("pack --update p --remove 4").ok();
    sandbox.run("pack --update p --extend 1 --targets 35").ok();
    assert_eq!(listed(&sandbox, "name")[5], "p-008");
}

#[test]
fn levels_that_are_moved_by_hand_keep_their_names_too() {
    let sandbox = with_pack("--export tiled");
    let (dump, maps) = (sandbox.read("p/levels.txt"), sandbox.snapshot("p/tiled"));
    let mut levels = paragraphs(&dump);
    levels.swap(0, 3);
    sandbox
        .write("p/levels.txt", levels.join("\n\n"))
        .run("pack --update p")
        .exits(0)
        .says("slot 4 moves to slot 1");
    assert_eq!(listed(&sandbox, "name"), ["p-004", "p-002", "p-003", "p-001", "p-005"]);
    let now = sandbox.snapshot("p/tiled");
    assert!(now.keys().eq(maps.keys()));
    assert!(maps.iter().all(|(name, bytes)| (now[name] == *bytes) != (name == "p.world")));
}

#[test]
fn edits_that_cannot_be_made_change_nothing() {
    let sandbox = with_pack("");
    let before = sandbox.write("stuck.txt", "S#D").write("fine.txt", "S.D").snapshot("p");
    for (edit, complaint) in [
        ("--remove 6", "--remove: there is no slot 6"),
        ("--move 1:6", "from 1 to 5"),
        ("--insert 7:fine.txt", "from 1 to 6"),
        ("--insert 1:stuck.txt", "unsolvable"),
        ("--remove 2 --move 2:1", "named twice"),
        ("--move 1:3,2:3", "named twice"),
        ("--remove 1..5", "needs a slot"),
        ("--extend 1e6", "100,000"),
        ("--move 3", "7:2"),
    ] {
        sandbox.run(&format!("pack --update p {edit}")).exits(2).says(complaint);
    }
    for edit in ["--replace 3", "--remove 3", "--move 1:2", "--extend 2", "--insert 1:fine.txt"] {
        sandbox.run(&format!("pack {edit} -o p --force")).exits(2).says("--update");
    }
    let ran =
        sandbox.run("pack --update p --replace 2 --remove 4 --export json --dry-run").exits(0);
    ran.prints("slot 2 gets another level")
        .prints("slot 4 is removed")
        .prints("would write p/levels.json");
    sandbox
        .run("pack -n 2 --by steps --dry-run -o new")
        .exits(0)
        .prints("would write new/pack.json");
    assert!(sandbox.snapshot("p") == before && !sandbox.path("new").exists());
}

#[test]
fn a_designers_levels_make_a_pack_as_they_are() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "name: Long\nS..K..D\n\nS.D\n").write("b.txt", "name: Mid\nS.K.D\n");
    sandbox.run("pack --from a.txt b.txt --as-given --by steps -o p").ok();
    assert_eq!(listed(&sandbox, "name"), ["Long", "p-002", "Mid"]);
    assert_eq!(listed(&sandbox, "steps"), [6, 2, 4]);
    sandbox.run("pack --config p/config.toml -o again").ok();
    assert!(sandbox.snapshot("p") == sandbox.snapshot("again"));
    sandbox.run("pack --update p --move 1:3 --extend 1 --targets 40").ok();
    sandbox.run("verify p").ok();
    sandbox
        .write("c.txt", "S^D")
        .run("pack --from a.txt c.txt --as-given -o q")
        .exits(2)
        .says("unsolvable");
}

#[test]
fn levels_move_between_chapters() {
    let sandbox = Sandbox::new();
    let chapters = "size = '12x9'\n[pack]\nby = 'steps'\n\n[[chapter]]\nname = 'A'\ntargets = [20] # one\n\n\
                    [[chapter]]\nname = 'B'\ncount = 2\nby = 'keys'\nrange = '2..3'\ntolerance = 0\n";
    sandbox.write("saga.toml", chapters).run("pack --config saga.toml --seed 1 -o p").ok();
    sandbox.run("pack --update p --move 1:3").ok();
    assert_eq!(listed(&sandbox, "chapter"), ["A", "B", "B"]);
    assert_eq!(listed(&sandbox, "target"), [20.0, 3.0, 2.0]);
    sandbox.run("verify p").ok();
    sandbox.run("pack --update p --replace 3").ok();
}

#[test]
fn painted_maps_stay_and_an_export_is_added() {
    let sandbox = with_pack("--export tiled,json");
    let painted =
        [2, 3, 4].map(|slot| paint(&sandbox, &format!("p/tiled/00{slot}-p-00{slot}.tmx")));
    sandbox.write("p/tiled/keymaze.png", "my own art");
    sandbox.run("verify p").exits(0).says("002-p-002.tmx was edited, and no level is changed");

    sandbox.run("pack --update p --replace 1 --export unity").ok();
    assert!(sandbox.path("p/levels.json").exists() && sandbox.path("p/unity").exists());
    let before = sandbox.snapshot("p");
    sandbox
        .run("pack --update p --replace 3")
        .exits(2)
        .says("003-p-003.tmx was edited")
        .says("--discard-edits");
    assert!(sandbox.snapshot("p") == before);
    sandbox.run("pack --update p --replace 3 --discard-edits").ok();
    sandbox.run("pack --update p --remove 4").exits(0).says("kept tiled/004-p-004.tmx");

    let now = [2, 3, 4].map(|slot| sandbox.read(&format!("p/tiled/00{slot}-p-00{slot}.tmx")));
    assert!(now[0] == painted[0] && !now[1].contains("Backdrop") && now[2] == painted[2]);
    assert_eq!(sandbox.read("p/tiled/keymaze.png"), "my own art");
    sandbox.run("verify p").ok();
}

#[test]
fn an_update_keeps_what_the_user_wrote_and_forgets_its_own_flags() {
    let sandbox = with_pack("");
    let config = sandbox
        .read("p/config.toml")
        .replace("count = 5", "# Ask before changing.\nCount = 5 # for now");
    let stats = sandbox.read("p/stats.csv");
    let mut rows: Vec<_> = stats
        .lines()
        .zip(["My Notes", "a", "b", "\"c, =1\"", "", "0,50"])
        .map(|(row, note)| format!("{};{note}", row.replace(',', ";")))
        .collect();
    rows[1..].reverse();
    sandbox.write("p/config.toml", &config).write("p/stats.csv", rows.join("\r\n"));
    sandbox.write("p/pack.json", format!("\u{feff}{}", sandbox.read("p/pack.json")));

    sandbox
        .run("pack --update p --move 1:5 --replace 2 --where 'keys == 2' --tolerance 9 --seed 5")
        .ok();
    assert_eq!(column(&sandbox.read("p/stats.csv"), "My Notes"), ["", "c, =1", "", "0,50", "a"]);
    assert_eq!(column(&sandbox.read("p/stats.csv"), "keys")[0], "2");
    assert_eq!(sandbox.read("p/config.toml"), config + "exclude = [\"avoided.txt\"]\n");
    sandbox.run("pack --update p --remove 1").ok();
    assert!(sandbox.read("p/config.toml").contains("# Ask before changing.\nCount = 4 # for now"));

    let with_total = sandbox.read("p/stats.csv") + "total,,5\n";
    sandbox
        .write("p/stats.csv", &with_total)
        .run("pack --update p")
        .exits(2)
        .says("stats.csv was edited");
    assert_eq!(sandbox.read("p/stats.csv"), with_total);
}

#[test]
fn a_stored_incomplete_pack_keeps_its_files_when_it_is_filled() {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/commands/stored-incomplete", "p");
    let map = paint(&sandbox, "p/tiled/002-gap-003.tmx");
    assert_eq!(sandbox.run("verify p").exits(1).prints("incomplete").stdout.lines().count(), 1);
    sandbox.run("pack --update p --replace 2 --tolerance 1000").ok();
    assert_eq!(listed(&sandbox, "name"), ["gap-001", "gap-002", "gap-003"]);
    assert_eq!(sandbox.read("p/tiled/002-gap-003.tmx"), map);
    sandbox.run("verify p").ok();
}
