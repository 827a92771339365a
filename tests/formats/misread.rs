//! Kinds of file that are easy to misread, each read as it is meant or refused with the cause.

use crate::arrays::npy;
use crate::support::sandbox::Sandbox;
use crate::{read, refused, warning};

#[test]
fn each_case_has_its_right_answer() {
    for (case, flags, steps) in [
        ("text/spaced-o-x.txt", "--legend O=floor,X=wall,*=start,#=door", 8),
        ("text/spaced-letters.txt", "--input-format gvgai", 8),
        ("text/double-width.txt", "--legend space=floor,█=wall --tile-width 2", 8),
        ("text/hex-walls.txt", "", 22),
        ("text/box-drawing.txt", "", 8),
        ("text/underscores.txt", "--start-at 1,1 --door-at 5,1", 8),
        ("text/emoji.txt", "--legend ⬛=wall,⬜=floor,🐭=start,🧀=door", 8),
        ("text/emoji.txt", "--legend ⬛\u{fe0f}=wall,⬜\u{fe0f}=floor,🐭=start,🧀=door", 8),
        ("text/bracket-rows.txt", "--legend 0=floor,1=wall,2=start,3=door", 8),
        ("text/ends-in-header.txt", "--start-at 1,1 --door-at 5,1", 8),
        ("data/other-key.jsonl", "--grid-field maze", 8),
        ("data/object-codes.npy", "--input-format minigrid", 6),
        (
            "data/object-codes.npy",
            "--legend 1=floor,2=wall,4=yellow-gate,5=yellow-key,8=door,10=start",
            6,
        ),
    ] {
        let file = format!("case.{}", case.rsplit('.').next().unwrap());
        assert_eq!(
            Sandbox::with_case(case).steps(&format!("{file} {flags}")),
            Some(steps),
            "{case}"
        );
    }
}

#[test]
fn each_refusal_names_the_cause() {
    for (case, arguments, words) in [
        ("text/double-width.txt", "case.txt", "so pass --tile-width 2 too"),
        ("text/double-width.txt", "case.txt --legend space=floor,█=wall", "pass --tile-width 2"),
        ("text/ends-in-header.txt", "case.txt", "lines 1, 2 and 3 hold only numbers"),
        ("data/other-key.jsonl", "case.jsonl", "pass --grid-field maze"),
        ("data/object-codes.npy", "case.npy", "pass --input-format minigrid"),
    ] {
        Sandbox::with_case(case).refuses(arguments, words);
    }
    refused("#####\n#...#\n#####\n1 1\n3 1", "4:1", "lines 4 and 5 hold only numbers");
    refused("3,5,1,1,1,3\n#####\n#...#\n#####", "", "line 1 holds only numbers");
    refused("S   #   .\n# # # 12 D", "1:2", "`spaces`");
    refused("5,7\n1,1\nXXXXX\nX   X\nXXXXX", "1:1", "lines 1 and 2 hold only numbers");
    refused("S 12 3\n4 15 D", "1:2", "`spaces`");
    refused("S   #\n  #  \n#   D", "1:2", "`spaces`");
}

#[test]
fn what_the_user_says_outranks_the_guess() {
    let sandbox = Sandbox::new();
    let thick = "########\n##S..D##\n########\n";
    sandbox
        .write("thick.txt", format!("S.D\n\n{thick}\n{thick}"))
        .refuses("thick.txt", "--tile-width 1");
    for flag in ["--tile-width 1", "--input-format text"] {
        sandbox.run(&format!("solve thick.txt {flag}")).exits(0).prints("shortest: 3 steps");
    }
    assert_eq!(keymaze::format::parse_level(thick).unwrap().to_string(), thick);
    let frame = Sandbox::with_case("text/box-drawing.txt");
    let walls = "┌=wall,─=wall,┬=wall,┐=wall,│=wall,├=wall,╴=wall,╵=wall,└=wall,┘=wall";
    assert_eq!(frame.steps(&format!("case.txt --legend {walls},G=door")), Some(12));
    sandbox.write("a.txt", "S   #\n  #  \n#   D");
    assert_eq!(sandbox.levels("a.txt --spaces separator"), "S.#\n.#.\n#.D\n");
    sandbox.write("a.py", "m = ['⬛\u{fe0f} ⬛\u{fe0f} ⬛\u{fe0f}', 'S . D']");
    assert_eq!(sandbox.levels("a.py --legend ⬛=wall"), "###\nS.D\n");
    assert_eq!(sandbox.levels("a.txt --legend space=floor"), "S...#\n..#..\n#...D\n");
}

#[test]
fn a_meaning_is_offered_only_on_evidence() {
    for (case, legend, steps) in [
        ("text/frozen.txt", "F=floor,H=trap,G=door", 7),
        ("text/route-marked.txt", "space=floor,E=door,X=floor", 6),
    ] {
        let sandbox = Sandbox::with_case(case);
        let offered = sandbox.offered_legend("case.txt");
        assert_eq!(offered, format!("--legend '{legend}'"));
        assert_eq!(sandbox.steps(&format!("case.txt {offered}")), Some(steps));
    }
    refused("#####\n#>>v#\n#^#v#\n#S#D#\n#####", "", "^=floor");
    refused("S.o.\noo.o\n.o.D", "1:3", "5 `.`, 5 `o`, 1 `S` and 1 `D`); pass the legend `o=?`");
    refused("0 1 0\n0 1 0\n0 0 0", "1:1", "`0=?,1=?`");
    refused("#######\n#@ $ .#\n#######", "2:2", "Sokoban");
    refused("XXXXXX\nXS.GEX\nXXXXXX\n", "1:1", "`X=wall`");
    Sandbox::new().write("a.txt", "SoD").refuses("a.txt --legend o=?", "`?` is not a kind of tile");
}

#[test]
fn flawed_thin_walls_name_the_place() {
    refused(
        "┌───┬───┐\n│ S  │ G│\n├───┘   │\n│       │\n└───────┘",
        "2:5",
        "thin walls round cells",
    );
    refused("┌───┬───┐\n│ S │ G │\n│   ╵   │\n│       │", "4:1", "bottom wall");
    refused(" _____\n|___  |\n|_____|", "1:1", "how wide its cells are");
    assert!(warning(" _____\n|S| |G|\n|_____|").contains("`S` stands where the wall below"));
    refused("D53B\n956A\nC5D6\n\n0,0\n3,0", "3:", "the cell 2,2 and its neighbour to the west");
    refused("D53B\n956A\nC556\n\n0,0\n4,0", "6:1", "outside the maze of 4x3 cells");
    assert!(warning("D53B\n956A\nC556\n\n0,0\n3,0\nEEE").contains("does not lead"));
    // The route shows that these are a row and a column.
    let maze = "name: Hall\nD53B\n956A\nC556\n\n0,0\n";
    assert_eq!(read(&format!("{maze}0,3\nEESWWSEEENN")), read(&format!("{maze}3,0")));
}

#[test]
fn arrays_in_other_codes_are_refused() {
    for (codes, words) in [
        ([3, 3, 3, 3, 3, 4, 5, 3, 3, 3, 3, 3], "no walls round it"),
        ([2, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 3], "no start and no door"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("a.npy", npy("|u1", "False", "(3, 4)", &codes));
        sandbox.refuses("a.npy --start-at 1,0 --door-at 1,1", words);
    }
    let sandbox = Sandbox::new();
    sandbox.write("a.npy", npy("|u1", "False", "(3, 4)", &[2, 2, 2, 2, 2, 4, 5, 2, 2, 2, 2, 2]));
    assert_eq!(sandbox.levels("a.npy --input-format npy"), "^^^^\n^SD^\n^^^^\n");
}

#[test]
fn every_array_of_a_file_is_read() {
    let sandbox = Sandbox::with_case("data/two-arrays.npy");
    assert_eq!(sandbox.levels("case.npy").matches('S').count(), 2);
    let arrays = [
        npy("|u1", "False", "(1, 2)", &[4, 5]),
        npy("<u2", "True", "(2, 1, 2)", &[5, 0, 4, 0, 4, 0, 5, 0]),
    ];
    assert_eq!(sandbox.write("a.npy", arrays.concat()).levels("a.npy"), "SD\n\nDS\n\nSD\n");
    sandbox.write("a.npy", [&arrays[0][..], &npy("|u1", "False", "(1,)", &[7])].concat());
    sandbox.refuses("a.npy", "array 2: the array has the shape [1]");
}

#[test]
fn minigrid_has_colours_states_and_x_first() {
    // Two columns: agent, purple key and lava; a locked purple door, a closed one and the goal.
    let triples = [10, 0, 1, 5, 3, 0, 9, 0, 0, 4, 3, 2, 4, 1, 1, 8, 1, 0];
    let level = "keys-needed: 0\nSP\np.\n^D\n";
    let sandbox = Sandbox::new();
    sandbox.write("a.npy", npy("|u1", "False", "(2, 3, 3)", &triples));
    sandbox.write("b.npy", npy("|u1", "False", "(1, 2, 3, 3)", &triples));
    let by_columns =
        Vec::from_iter((0..18).map(|at| triples[at % 2 * 9 + at / 2 % 3 * 3 + at / 6]));
    sandbox.write("c.npy", npy("|u1", "True", "(2, 3, 3)", &by_columns));
    sandbox.write("d.json", "[[[10,0,1],[5,3,0],[9,0,0]],[[4,3,2],[4,1,1],[8,1,0]]]");
    sandbox.write("e.py", "[[[10,0,1],[5,3,0],[9,0,0],],\n[[4,3,2],[4,1,1],[8,1,0],],]");
    sandbox.write("f.txt", "[[[10 0 1]\n [5 3 0]\n [9 0 0]]\n\n [[4 3 2]\n [4 1 1]\n [8 1 0]]]\n");
    for file in ["a.npy", "b.npy", "c.npy", "d.json", "e.py", "f.txt"] {
        assert_eq!(sandbox.levels(&format!("{file} --input-format minigrid")), level, "{file}");
    }
    sandbox.refuses("b.npy", "--input-format minigrid");
    sandbox
        .write("a.csv", "10,6\n2,8\n")
        .refuses("a.csv --input-format minigrid", "MiniGrid's `ball`");
    assert_eq!(sandbox.levels("a.csv --input-format minigrid --legend 6=floor"), "S.\n#D\n");
    sandbox
        .write("b.csv", "10,5,4,4,8")
        .refuses("b.csv --input-format minigrid", "which key opens each");
}

#[test]
fn minigrid_codes_as_text_are_read_or_refused_at_their_place() {
    let (sandbox, arguments) = (Sandbox::new(), "a.txt --input-format minigrid");
    for text in ["1.0e+01 1.0e+00\n2.0e+00 8.0e+00\n", "[10, 1]\n[2, 8]", "[[\n10,\n1\n],[2,8],]"] {
        assert_eq!(sandbox.write("a.txt", text).levels(arguments), "S.\n#D\n", "{text}");
    }
    for (text, words) in [
        ("10,1\n2,8.5", "a.txt:2:3: `8.5` is no code"),
        ("10,1\n2,,\n1,8", "a.txt:2:1: this differs in size"),
        ("[[10,1],\n [2,8]", "a.txt:1:1: this list has no `]`"),
        ("[[[[[10,8]]]]]", "a.txt:1:5: `[` is no code"),
        ("\n", "there are no numbers"),
    ] {
        sandbox.write("a.txt", text).refuses(arguments, words);
    }
}

#[test]
fn a_field_of_each_record_holds_the_grid() {
    let sandbox = Sandbox::new();
    for (name, text) in [
        ("a.jsonl", r##"{"task": "a1", "maze": "S.#\n#.D", "goal": [2, 1], "steps": 9}"##),
        ("a.jsonl", r##"{"task": "a1", "maze": ["S . #", "# . D"]}"##),
        ("a.json", "[\n{\"task\": \"a1\", \"maze\": [[2, 0, 1], [1, 0, 3]]}\n]"),
        ("a.json", r##"{"data": [{"task": "a1", "maze": "S.#/#.D"}]}"##),
        ("a.csv", "task,maze\r\na1,\"S.#\r\n#.D\"\r\n,\r\n"),
        ("a.csv", "Mazes\n\ntask;Maze\na1;[[2, 0, 1], [1, 0, 3]]"),
        ("a.tsv", "task\tmaze\na1\tS.#\\n#.D"),
    ] {
        let arguments = format!("{name} --grid-field maze --legend 0=floor,1=wall,2=start,3=door");
        assert_eq!(sandbox.write(name, text).levels(&arguments), "task: a1\nS.#\n#.D\n", "{text}");
    }
    sandbox.write("b.jsonl", "{\"in\": {\"map\": \"wA/.g\"}}\n{\"in\": {\"map\": \"wA/?g\"}}\n");
    let flags = "b.jsonl --grid-field in.map --input-format gvgai";
    sandbox.refuses(flags, "b.jsonl:2:1: `in.map`, line 2, column 1: `?` is not a tile");
    assert_eq!(sandbox.levels(&format!("{flags} --skip-invalid")), "#S\n.D\n");
    sandbox.write("b.csv", "task,maze\na1,S.#/#.D\n").refuses("b.csv", "pass --grid-field maze");
    sandbox.refuses("b.csv --grid-field map", "no field `map`, only `task` and `maze`");
}

#[test]
fn the_grid_column_reads_back() {
    let case = Sandbox::with_case("data/grid-column.csv");
    assert_eq!(case.levels("case.csv"), "name: Hall\nS.K\n##.\nD..\n\nname: Yard\nS..D\n");
    let levels =
        "name: =Hall\nclosed-door: passable\nSDK\n\nmechanics: ice\nkeys-needed: 1\nS~KKD\n~~~~3\n";
    let sandbox = Sandbox::new();
    let table = sandbox
        .write("in/a.txt", levels)
        .run("analyze in --columns name,id,mechanics,steps,grid")
        .ok();
    assert_eq!(sandbox.write("in/stats.csv", table).levels("in/stats.csv"), read(levels));
    assert_eq!(sandbox.levels("in"), read(levels));
    let costly = sandbox.pipe("costs: 1,0=12\nS.D", "analyze - --columns id,grid").ok();
    sandbox.pipe(costly, "convert - --to text").exits(0).says("costs that a grid cannot show");
}

#[test]
fn a_unity_name_may_have_surrogate_pairs() {
    let asset = include_str!("samples/grid.asset");
    let named = asset.replace("m_Name: Yard", r#"m_Name: "\uD83E\uDDC0 \\uD83E\u00E9""#);
    assert!(read(&named).starts_with("name: 🧀 \\uD83Eé\n"));
}

#[test]
fn other_programs_files_are_named() {
    for (text, what) in [
        (r#"{"name": "a", "ogmoVersion": "3.4.0", "levelPaths": ["."]}"#, "an Ogmo Editor project"),
        (r#"{"ogmoVersion": "3.4.0", "layers": [{"data": [1, -1]}]}"#, "an Ogmo Editor level"),
        (
            "<level width=\"32\" height=\"16\">\n<Solids>10</Solids>\n</level>",
            "an Ogmo Editor level",
        ),
        (
            "[gd_scene load_steps=2 format=3]\n\n[node name=\"Map\" type=\"TileMap\"]",
            "a Godot scene",
        ),
        ("<?xml version=\"1.0\"?>\n<svg></svg>", "an SVG picture"),
        ("<!DOCTYPE html>\n<html></html>", "a web page"),
    ] {
        refused(text, " ", &format!("this seems to be {what}"));
    }
}
