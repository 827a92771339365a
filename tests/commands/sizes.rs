//! Sizes that grow through a pack.

use crate::support::sandbox::{Sandbox, numbers};

fn sizes(sandbox: &Sandbox) -> String {
    let pack = sandbox.json("p/pack.json");
    let levels = pack["levels"].as_array().unwrap().iter();
    Vec::from_iter(levels.map(|level| format!("{}x{}", level["width"], level["height"]))).join(" ")
}

#[test]
fn each_slot_has_its_size_through_every_revision() {
    let sandbox = Sandbox::new();
    sandbox.run("pack -n 5 --size 7x7..15x11 --by steps --seed 1 -o p").ok();
    assert_eq!(sizes(&sandbox), "7x7 9x8 11x9 13x10 15x11");
    assert!(numbers(&sandbox.read("p/stats.csv"), "steps").is_sorted());
    sandbox.run("pack --config p/config.toml -o again").ok();
    assert_eq!(sandbox.read("again/levels.txt"), sandbox.read("p/levels.txt"));

    for (edit, after) in [
        ("--extend 1", "7x7 9x8 11x9 13x10 15x11 15x11"),
        ("--replace 2,4", "7x7 9x8 11x9 13x10 15x11 15x11"),
        ("--remove 1 --move 4:1", "13x10 9x8 11x9 15x11 15x11"),
        ("--replace 1..3", "13x10 9x8 11x9 15x11 15x11"),
    ] {
        sandbox.run(&format!("pack --update p {edit}")).ok();
        assert_eq!(sizes(&sandbox), after, "{edit}");
        sandbox.run("verify p").ok();
    }
}

#[test]
fn amounts_give_way_unless_they_were_asked_for() {
    let sandbox = Sandbox::new();
    let pack = "pack --preset minefield -n 2 --by steps --seed 1 --force -o p --size 3x3..9x7";
    sandbox.run(pack).ok();
    assert_eq!(sizes(&sandbox), "3x3 9x7");
    sandbox.run(&format!("{pack} --keys 9")).exits(2).says("3x3");

    sandbox.run(&format!("{pack} --keys 4")).ok();
    sandbox.run("pack --update p --replace 1 --tolerance 9").ok();
    assert_eq!(numbers(&sandbox.read("p/stats.csv"), "keys"), [4.0, 4.0]);
}

#[test]
fn chapters_share_the_range_of_the_pack_or_have_their_own() {
    let sandbox = Sandbox::new();
    let chapter = |more: &str| format!("[[chapter]]\ncount = 2\n{more}\n");
    let chapters = ["", "", "size = '6x5..8x7'"].map(chapter).concat();
    sandbox.write("c.toml", format!("size = '7x7..12x7'\n[pack]\nby = 'steps'\n{chapters}"));
    sandbox.run("pack --config c.toml --seed 1 -o p").ok();
    sandbox.run("pack --update p --replace 1,4,5").ok();
    assert_eq!(sizes(&sandbox), "7x7 8x7 9x7 10x7 6x5 8x7");
    sandbox.run("pack --config c.toml --seed 1 --size 9x5..9x10 --force --discard-edits -o p").ok();
    assert_eq!(sizes(&sandbox), "9x5 9x6 9x7 9x8 9x9 9x10");
}

#[test]
fn a_range_is_refused_where_it_means_nothing() {
    let sandbox = Sandbox::new();
    for command in ["generate", "evolve --maximize steps", "sweep --vary traps=0,1"] {
        sandbox.run(&format!("{command} --size 7x7..9x9")).exits(2).says("levels of a pack");
    }
    sandbox.run("pack --size 9x7..7x9").exits(2).says("a side shrinks");
    sandbox.run("pack --size 7x7..big").exits(2).says("big");
    sandbox.write("c.toml", "size = '7x7..9x9'\nfixed-amounts = ['kees']");
    sandbox.run("pack --config c.toml").exits(2).says("c.toml:2:1").says("`keys`");
    sandbox.edit("c.toml", "kees", "keys").run("generate --config c.toml --size 8x8 -n 5").ok();
}
