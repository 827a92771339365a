//! What a designer has put into a pack stays there, and the pack verifies.

use crate::revise::with_pack;
use crate::support::sandbox::{Sandbox, column};

const AGAIN: &str = "pack --by steps --seed 2 -n 3 --size 14x9 -o p --force";

fn add_column(sandbox: &Sandbox, heading: &str) {
    let cell = |row| if row == 0 { heading.to_owned() } else { format!("mine {row}") };
    let table = sandbox.read("p/stats.csv");
    let rows = table.lines().enumerate().map(|(row, line)| format!("{line},{}\n", cell(row)));
    sandbox.write("p/stats.csv", rows.collect::<String>());
}

#[test]
fn force_spares_every_kind_of_revision() {
    type Revision = fn(&Sandbox);
    let revisions: [(&str, Revision); 7] = [
        ("levels.txt", |s| drop(s.pipe("S.K.D\n", "pack --update p --insert 2:-").ok())),
        ("levels.txt", |s| drop(s.run("pack --update p --move 1:3").ok())),
        ("levels.txt", |s| _ = s.edit("p/levels.txt", "name: p-001", "; mine\nname: p-001")),
        ("avoided.txt", |s| drop(s.run("pack --update p --replace 2").ok())),
        ("config.toml", |s| _ = s.edit("p/config.toml", "[pack]", "[pack]\nbudget = 5000")),
        ("pack.json", |s| _ = s.edit("p/pack.json", "{", r#"{"music": "cave.ogg","#)),
        ("stats.csv", |s| add_column(s, "note")),
    ];
    for (file, revise) in revisions {
        let sandbox = with_pack("");
        revise(&sandbox);
        for _ in ["as revised", "once an update has accepted it"] {
            let before = sandbox.tree("p");
            sandbox.run(AGAIN).exits(2).says(file).says("--discard-edits");
            assert_eq!(sandbox.tree("p"), before);
            sandbox.run("pack --update p").ok();
        }
        sandbox.run(&format!("{AGAIN} --discard-edits")).ok();
        sandbox.run("verify p").ok();
    }
}

#[test]
fn force_replaces_a_pack_that_holds_no_work_of_the_designers() {
    let sandbox = with_pack("");
    sandbox.run("pack --update p --export json").ok();
    sandbox.write("p/levels.txt", sandbox.read("p/levels.txt").replace('\n', "\r\n"));
    sandbox.run(AGAIN).ok();
    sandbox.run("verify p").ok();
}

#[test]
fn a_column_that_the_config_does_not_list_is_the_users() {
    for heading in ["terrain", "route", "turns", "split"] {
        let sandbox = with_pack("--columns index,steps");
        add_column(&sandbox, heading);
        sandbox.run("pack --update p --move 1:2").ok();
        assert_eq!(
            column(&sandbox.read("p/stats.csv"), heading)[..3],
            ["mine 2", "mine 1", "mine 3"]
        );
        sandbox.run("verify p").ok();
        sandbox
            .run(&format!("pack --update p --columns index,{heading}"))
            .exits(2)
            .says("stats.csv");
    }
}

#[test]
fn keys_added_to_the_manifest_follow_their_levels() {
    let sandbox = with_pack("");
    sandbox.edit("p/pack.json", "{", r#"{"music": ["cave.ogg"],"#);
    sandbox.edit("p/pack.json", r#""slot": 1,"#, r#""slot": 1, "stars": 3,"#);
    sandbox.run("pack --update p --move 1:4").ok();
    let pack = sandbox.json("p/pack.json");
    assert_eq!((&pack["music"][0], &pack["levels"][3]["stars"]), (&"cave.ogg".into(), &3.into()));
    assert!(pack["levels"][0].get("stars").is_none());
    sandbox.run("verify p").ok();
}

#[test]
fn a_level_that_breaks_a_rule_is_an_exception_until_it_goes() {
    let sandbox = with_pack("--where 'keys >= 2'");
    let first = crate::paragraphs(&sandbox.read("p/levels.txt"))[0].replace("p-001", "Twin");
    for (level, words) in [("S.K.D\n", "`where`"), (&first, "the same level")] {
        sandbox.pipe(level, "pack --update p --insert 3:-").exits(0).says(words).says("exceptions");
        sandbox.run("verify p").ok();
        sandbox.run("pack --update p --move 3:1").ok();
        sandbox.run("verify p").ok();

        let config = sandbox.read("p/config.toml");
        sandbox.edit("p/config.toml", "exceptions", "# exceptions");
        sandbox.run("verify p").exits(1).prints(words);
        sandbox.write("p/config.toml", config).run("pack --update p --remove 1").ok();
        assert!(!sandbox.read("p/config.toml").contains("exceptions"));
        sandbox.run("verify p").ok();
    }
    sandbox.edit("p/config.toml", "keys >= 2", "steps > 25");
    sandbox.run("pack --update p").exits(0).says("slot 1 does not meet");
    sandbox.run("verify p").ok();
}

#[test]
fn a_pack_from_a_pipe_can_be_revised_and_built_again() {
    let sandbox = Sandbox::new();
    let levels = sandbox.run("generate --seed 1 --keep 80 --size 14x9 -o -").ok();
    for (pack, flags) in [("chosen", "-n 3 --by steps --tolerance 30"), ("whole", "--as-given")] {
        sandbox.pipe(&levels, &format!("pack --from - --seed 1 {flags} -o {pack}")).ok();
        sandbox.run(&format!("pack --config {pack}/config.toml -o {pack}-again")).ok();
        let [first, again] = ["", "-again"]
            .map(|end| column(&sandbox.read(&format!("{pack}{end}/stats.csv")), "id"));
        assert_eq!(first, again);
    }
    sandbox.run("pack --update chosen --replace 2").ok();
    sandbox.run("pack --update chosen --replace 1").ok();
    sandbox.run("verify chosen").ok();
    let given = column(&sandbox.pipe(&levels, "analyze -").ok(), "id");
    assert!(column(&sandbox.read("chosen/stats.csv"), "id").iter().all(|id| given.contains(id)));
}

#[test]
fn the_playable_page_follows_the_pack_unless_it_was_edited() {
    let sandbox = with_pack("");
    sandbox.run("convert p --to html -o p/play.html").ok();
    sandbox.edit("p/levels.txt", "name: p-002", "name: Cellar");
    sandbox.run("pack --update p --move 1:3").ok();
    assert_eq!(sandbox.read("p/play.html"), sandbox.run("convert p --to html").ok());

    let page = sandbox.edit("p/play.html", "</title>", "!</title>").read("p/play.html");
    sandbox.run("pack --update p --move 3:1").exits(0).says("play.html still has the old levels");
    assert_eq!(sandbox.read("p/play.html"), page);
}

#[test]
fn the_playable_page_follows_a_pack_that_replaces_its_own() {
    let sandbox = with_pack("");
    sandbox.run("convert p --to html -o p/play.html").ok();
    sandbox.run("pack -n 2 --seed 2 -o p --force").ok();
    assert_eq!(sandbox.read("p/play.html"), sandbox.run("convert p --to html").ok());

    let page = sandbox.edit("p/play.html", "</title>", "!</title>").read("p/play.html");
    sandbox.run("pack -n 2 --seed 3 -o p --force").exits(0).says("still has the old levels");
    assert_eq!(sandbox.read("p/play.html"), page);
}

#[test]
fn folders_without_checksums_verify_update_and_give_way() {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/commands/stored-run", "r").copy("tests/commands/stored-passable", "p");
    sandbox.run("verify r").ok();
    sandbox.run("generate --config r/config.toml -o again").ok();
    assert_eq!(sandbox.read("again/levels.txt"), sandbox.read("r/levels.txt"));
    sandbox.run("generate --seed 2 -n 5 -o r --force").ok();

    sandbox.run("verify p").ok();
    sandbox.run("pack --update p --replace 2").ok();
    sandbox.run("verify p").ok();
    sandbox.run(AGAIN).exits(2).says("avoided.txt");
}

#[test]
fn an_export_that_was_edited_into_another_level_stops_an_update() {
    for (format, file) in [("text", "p/text/002-p-002.txt"), ("json", "p/levels.json")] {
        let sandbox = with_pack(&format!("--export {format}"));
        let before = sandbox.edit(file, "..", "##").tree("p");
        sandbox.run("pack --update p").exits(2).says(&file[2..]).says("--discard-edits");
        assert_eq!(sandbox.tree("p"), before);
        sandbox.run("pack --update p --discard-edits").ok();
        sandbox.run("verify p").ok();
    }
}
