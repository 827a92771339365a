//! Reading, checking and writing recipes.

use keymaze::generate::{from_toml, to_toml};

use crate::{PRESETS, recipe, refusal};

fn read(text: &str) -> String {
    to_toml(&from_toml(text).unwrap_or_else(|error| panic!("{text}: {error}")))
}

#[test]
fn a_written_recipe_reads_back_as_the_same_text_and_levels() {
    let others = [
        "algorithm=caves,prim,prim symmetry=half-turn walls=33.3333%..40% closed-door=passable",
        "algorithm=scatter border=true gates=0..2",
        "preset=scatter size=8x8 border=true",
        "template=closed-door:passable\ncosts:0,0=30\nKKKKKK?\n???????\n???????\n",
        "template=S?????D\n keys=1",
    ];
    for settings in
        PRESETS.map(|name| format!("preset={name}")).into_iter().chain(others.map(Into::into))
    {
        let (original, text) = (recipe(&settings), to_toml(&recipe(&settings)));
        // Over any other preset too, so nothing is left to one.
        for base in ["", "preset = 'labyrinth'\n", "preset = 'swamp'\n"] {
            let copy = from_toml(&format!("{base}{text}")).unwrap();
            assert_eq!(to_toml(&copy), text);
            assert!((0..5).all(|index| copy.level(3, index) == original.level(3, index)), "{text}");
        }
    }
}

#[test]
fn recipes_are_read_as_people_write_them() {
    let clean = read(
        "size = '20x12'\nclosed-door = 'passable'\ntraps = '5%'\nkeys = '2..4'\nbraid = '100%'",
    );
    for text in [
        "\u{feff}size = '20X12'\r\nclosed_door = 'Passable'\r\ntraps = 0.05\r\nkeys = '2-4'\r\nbraid = 1\r\n",
        "```toml\nsize = '20x12'\nclosed-door = 'passable'\ntraps = '5%'\nkeys = '2..4'\nbraid = 1\n```\n",
        "Size = '20 x 12'\rCLOSED-DOOR = 'passable'\rtraps = '5.0 %'\rkeys = [2, 4]\rbraid = 1.0",
        "size = [20, 12]\n'closed door' = 'passable'\ntraps = '.05'\nkeys = '2 ..= 4'\nbraid = '100%'\n[run]\nseed = 1",
    ] {
        assert_eq!(read(text), clean, "{text}");
    }
    assert_eq!(
        read("algorithm = 'Hunt_And_Kill, prim'"),
        read("algorithm = ['hunt-and-kill', 'prim']")
    );
}

#[test]
fn an_error_in_a_file_is_named_with_its_place_and_its_fix() {
    for (text, message) in [
        (
            "keys\u{a0}= 2",
            "line 1, column 5: this is not TOML; put a plain space in place of the no-break space",
        ),
        (
            "keys = 2\n  trapz = 3",
            "line 2, column 3: \"trapz\" is not a setting; did you mean `traps`?",
        ),
        ("traps = 5%", "this is not TOML; write traps = \"5%\""),
        ("\nsize: 9x9", "line 2, column 7: this is not TOML; write size = \"9x9\""),
        ("algorithm = “prim”", "write algorithm = \"prim\""),
        ("keys = 1\nkeys = 2", "line 2, column 1: this is not TOML: duplicate key"),
        (
            "closed-door = 'blocks'\nclosed_door = 'blocks'",
            "line 2, column 1: closed-door: it is set twice",
        ),
        ("[recipe]\nkeys = 1", "settings stand at the top of the file"),
        ("seed = 4", "put it under [run]"),
        ("preset = 'dungon'", "did you mean `dungeon`?"),
        ("keys = 1\nwalls = 9", "line 2, column 1: walls: not used by backtracker"),
        ("traps = 1.0", "write 1 or 100%"),
    ] {
        let error = from_toml(text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_bad_value_or_a_recipe_that_cannot_be_met_names_the_setting() {
    for (settings, message) in [
        ("size=4097x1", "size: 4097x1 is past the limit"),
        ("size=1x1 keys=0", "size: a level needs up to 2 squares"),
        ("algorithm=wilsen", "algorithm: \"wilsen\" is not an algorithm; did you mean `wilson`?"),
        ("algorithm=", "algorithm: \"\" is not an algorithm"),
        ("traps=-1", "traps: \"-1\" is not an amount"),
        ("traps=2.5", "traps: \"2.5\" is not an amount"),
        ("traps=99999999999999999999", "traps: \"99999999999999999999\" is not an amount"),
        ("traps=9..3", "traps: \"9..3\" runs backwards"),
        ("traps=3..6%", "traps: \"3..6%\" mixes a count and a share"),
        ("traps=101%", "traps: \"101%\" is more than the whole grid"),
        ("traps=60%", "traps: a level needs up to 187 squares"),
        ("braid=50", "braid: \"50\" is not a share"),
        ("keys=17", "keys: 17 is past the limit"),
        ("size=3x3 keys=8", "keys: a level needs up to 10 squares"),
        ("gates=6 keys=9", "gates: 6 is past the limit"),
        ("gates=3 keys=2", "gates: every gate has a key of its own"),
        ("algorithm=scatter walls=0 gates=1", "gates: scatter at 20x15 finds no solvable level"),
        ("algorithm=scatter walls=99%", "walls: a level needs"),
        ("algorithm=scatter walls=10 border=true", "walls: the border alone has 66"),
        ("algorithm=scatter walls=9 symmetry=both", "walls: this symmetry places them 4 at a time"),
        ("size=9x2 border=true", "border: it leaves no square"),
        ("size=9x2 symmetry=both", "symmetry: it needs at least 3x3"),
        ("terrain-cost=1..4", "terrain-cost: \"1..4\" is not a cost"),
        ("border=maybe", "border: \"maybe\" is neither"),
    ] {
        assert!(refusal(settings).starts_with(message), "{}", refusal(settings));
    }
}

#[test]
fn an_unused_setting_is_an_error_unless_it_is_inherited() {
    assert!(refusal("walls=20%").starts_with("walls: not used by backtracker"));
    assert!(
        refusal("algorithm=rooms,caves braid=0").starts_with("braid: not used by rooms and caves")
    );
    assert!(!to_toml(&recipe("preset=caves algorithm=prim")).contains("walls"));
    assert!(!to_toml(&recipe("algorithm=scatter")).contains("braid"));
}

#[test]
fn a_level_depends_on_its_seed_and_its_index() {
    let classic = recipe("");
    let level = |seed, index| classic.level(seed, index).unwrap();
    assert_eq!(level(5, u64::MAX).labels().index, Some(u64::MAX));
    assert_eq!(level(5, 9), level(5, 9));
    assert_ne!(level(5, 9).tiles(), level(6, 8).tiles());
}
