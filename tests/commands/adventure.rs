//! The preset that is a whole game, and the searches on recipes with mechanics.

use std::collections::BTreeSet;

use crate::support::sandbox::{Sandbox, column, numbers};

const SMALL_ICE: &str = "--preset ice --size 6x5 --seed 1";

#[test]
fn each_chapter_teaches_one_mechanic_and_then_mixes_it() {
    let sandbox = Sandbox::new();
    sandbox.run("pack --preset adventure --seed 1 -o p").ok();
    let stats = sandbox.run("analyze p --columns chapter,mechanics,width,height").ok();
    let chapters = column(&stats, "chapter");
    assert_eq!(chapters, column(&sandbox.read("p/stats.csv"), "chapter"));
    let mechanics = column(&stats, "mechanics");
    let [widths, heights] = ["width", "height"].map(|name| numbers(&stats, name));
    let of = |place: usize| {
        let words = mechanics[place].split(|letter: char| !letter.is_alphabetic());
        BTreeSet::from_iter(words.filter(|&word| !word.is_empty() && word != "none"))
    };

    let places = Vec::from_iter(0..chapters.len());
    let chapters = Vec::from_iter(places.chunk_by(|&a, &b| chapters[a] == chapters[b]));
    assert_eq!((places.len(), chapters.len()), (60, 6));
    let mut known = BTreeSet::new();
    for (number, chapter) in chapters.into_iter().enumerate() {
        let lesson = chapter[0];
        assert_eq!((widths[lesson], heights[lesson]), (5.0, 4.0));
        assert_eq!(of(lesson).len(), number.min(1));
        assert!(known.is_disjoint(&of(lesson)));
        known.extend(of(lesson));
        for &place in chapter {
            assert!(of(place).is_superset(&of(lesson)) && of(place).is_subset(&known), "{place}");
        }
        assert_eq!(of(chapter[chapter.len() - 1]).len() > 1, number > 1);
    }

    sandbox.run("pack --update p --replace 7,20 --extend 1").ok();
    sandbox.run("verify p").ok();
}

#[test]
fn the_game_is_listed_and_printed_and_only_a_pack_takes_it() {
    let sandbox = Sandbox::new();
    sandbox.run("presets").prints("adventure: A whole game");
    assert_eq!(sandbox.run("presets adventure").ok(), include_str!("../../configs/adventure.toml"));
    sandbox.write("c.toml", "preset = 'adventure'");
    for line in ["generate --preset adventure", "pack --config c.toml"] {
        sandbox.run(line).exits(2).says("keymaze pack --preset adventure");
    }
    sandbox.run("pack --preset adventur").exits(2).says("`adventure`");
    sandbox.run("pack --preset adventure -n 5").exits(2).says("each chapter has its own count");
}

#[test]
fn a_pack_with_mechanics_rises_by_trickiness_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    for threads in [1, 3] {
        sandbox
            .run(&format!("pack {SMALL_ICE} -n 8 --name p --threads {threads} -o p{threads}"))
            .ok();
        sandbox.run(&format!("pack --update p{threads} --replace 4 --threads {threads}")).ok();
    }
    assert_eq!(sandbox.tree("p1"), sandbox.tree("p3"));
    assert!(sandbox.read("p1/config.toml").contains("by = \"trickiness\""));
    let values = numbers(&sandbox.read("p1/stats.csv"), "trickiness");
    assert!(values.is_sorted() && values[7] > values[0] + 5.0, "{values:?}");

    sandbox.run(&format!("pack {SMALL_ICE} -n 2 --by steps -o steps")).ok();
    assert_eq!(sandbox.json("steps/pack.json")["by"], "steps");
}

#[test]
fn a_stored_pack_keeps_its_columns_and_the_users_own() {
    let sandbox = Sandbox::new();
    sandbox.write("c.toml", "size = '9x7'\n[[chapter]]\nname = 'One, two'\ncount = 2");
    sandbox.run("pack --config c.toml --seed 1 -o new").ok();
    assert_eq!(column(&sandbox.read("new/stats.csv"), "chapter"), ["One, two"; 2]);
    sandbox.run("verify new").ok();

    sandbox.run("pack --config c.toml --seed 1 --columns index -o p").ok();
    let own = "index,chapter,trickiness,surprise\n1,mine,low,none\n2,mine too,high,big\n";
    sandbox.write("p/stats.csv", own).run("pack --update p --export json").ok();
    assert_eq!(sandbox.read("p/stats.csv"), own);
    sandbox.run("verify p").ok();
}

#[test]
fn runs_and_searches_with_mechanics_have_defaults_that_suit_them() {
    let sandbox = Sandbox::new();
    let tiny = "--preset ice --size 5x4 --seed 1";
    sandbox.run(&format!("generate {tiny} -o run")).ok();
    assert_eq!(column(&sandbox.read("run/stats.csv"), "index").len(), 100);
    let sweep = sandbox.run(&format!("sweep {tiny} --vary keys=1")).ok();
    assert_eq!(numbers(&sweep, "levels"), [50.0]);
    sandbox.run(&format!("generate {tiny} --keep 6 --balance surprise --bins 3 -o even")).ok();
    sandbox.run("verify even").ok();
    sandbox.run(&format!("evolve {tiny} --maximize doomed -n 2 --budget 200")).ok();
}
