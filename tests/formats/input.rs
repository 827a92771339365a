//! Files, folders and the flags that say how to read them.

use crate::support::sandbox::Sandbox;

#[test]
fn encodings_are_detected_from_the_bytes() {
    let (sandbox, clean) = (Sandbox::new(), "name: Café\nS.D\n");
    let utf16: Vec<u8> = clean.encode_utf16().flat_map(u16::to_le_bytes).collect();
    sandbox.write("marked.txt", [&[0xff, 0xfe][..], &utf16].concat());
    sandbox.write("windows.txt", b"name: Caf\xe9\r\nS.D");
    for file in ["marked.txt", "windows.txt"] {
        assert_eq!(sandbox.levels(file), clean);
    }
}

#[test]
fn nul_bytes_are_refused_with_the_cause() {
    let sandbox = Sandbox::new();
    let bare: Vec<u8> = "name: Café\nS.D\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    sandbox.write("in/bare.txt", bare).write("in/good.txt", "SD");
    sandbox.write("late.txt", "S.D\n\n".repeat(9_999) + "S\0D\n");
    for input in ["in/bare.txt", "in", "late.txt"] {
        sandbox.refuses(input, "UTF-16 without a byte order mark; if it is text, save it as UTF-8");
    }
    sandbox.write("in/bare.txt", b"\x7fELF\x02\x01\x01\0\0\0");
    assert_eq!(sandbox.levels("in"), "SD\n");
}

#[test]
fn a_legend_reads_and_writes_another_alphabet() {
    let sandbox = Sandbox::new();
    sandbox.write("maze.txt", "X@,=\nX T~\n");
    sandbox.write(
        "legend",
        "# mine\nX = wall\n@: Player\n,=red key\n==exit\nspace=floor\nT=^\n~=cost 4\n",
    );
    let inline = "'X=wall, @=start,,=red-key, ==door, =floor,T=trap,~=4'";
    for legend in ["legend", inline] {
        assert_eq!(sandbox.levels(&format!("maze.txt --legend {legend}")), "#SrD\n#.^4\n");
        sandbox
            .run(&format!("convert maze.txt --to text --legend {legend}"))
            .prints("X@,=\nX T~\n");
    }
    sandbox.write("bits.csv", "0,1\n0,0\n").write("bits.txt", "0 1\n0 0\n");
    for file in ["bits.csv", "bits.txt"] {
        let flags = "--legend 0=floor,1=wall --start-at 0,0 --door-at 1,1";
        assert_eq!(sandbox.levels(&format!("{file} {flags}")), "S#\n.D\n");
    }
    sandbox.refuses("maze.txt --legend X=wal", "did you mean `wall`?");
    sandbox.refuses("maze.txt --legend X=wall,X=trap", "two meanings");
    sandbox.refuses("maze.txt --legend missing.txt", "--legend takes a file");
    sandbox.pipe("SED", "convert - --to text --write-legend E=door").exits(2).says("no symbol");
    sandbox
        .pipe("SD\n..", "convert - --to text --write-legend space=floor")
        .exits(2)
        .says("read back");
}

#[test]
fn other_projects_alphabets_are_built_in() {
    let sandbox = Sandbox::new();
    sandbox.write("zelda.txt", "wA+\n2tg\n").write("maze.txt", "#S###\n#*+ E\n");
    sandbox.write("a.map", "type octile\nheight 2\nwidth 3\nmap\n.@G\nTS.\n");
    assert_eq!(sandbox.levels("zelda.txt --input-format gvgai"), "#SK\nE^D\n");
    assert_eq!(sandbox.levels("maze.txt --input-format mazelib"), "#S###\n#...D\n");
    assert_eq!(sandbox.levels("a.map --start-at 0,0 --door-at 2,1"), "S#.\n#.D\n");
    sandbox.refuses("zelda.txt", "--input-format gvgai");
    sandbox.write("big.map", "type octile\nheight 4000000000\nwidth 1\nmap\n.\n");
    sandbox.refuses("big.map", "the header says 4000000000");
}

#[test]
fn flags_supply_what_a_file_lacks() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "S.#\n...\n").write("b.txt", "S # D\n").write("c.txt", "S.S\n..D");
    assert_eq!(sandbox.levels("a.txt --door-at 2,1 --key-at 1,0 --key-at 1,1"), "SK#\n.KD\n");
    assert_eq!(sandbox.levels("a.txt --door-at 0,0 --start-at 0,1"), "D.#\nS..\n");
    assert_eq!(sandbox.levels("a.txt --door-at 2,0 --origin bottom-left"), "S.#\n..D\n");
    assert_eq!(sandbox.levels("b.txt --spaces floor"), "S.#.D\n");
    let passable = "closed-door: passable\nS#D\n";
    assert_eq!(sandbox.levels("b.txt --spaces separator --closed-door passable"), passable);
    sandbox.refuses("a.txt", "--door-at X,Y");
    sandbox.refuses("a.txt --door-at 2,0", "taken by the wall");
    sandbox.refuses("a.txt --door-at 3,0", "outside the 3x2 grid");
    sandbox.refuses("c.txt --origin bottom-left", "at (0,1) and (2,1)");
}

#[test]
fn a_bad_level_stops_the_run_unless_it_is_to_be_skipped() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "SD\n\nS.x\n..D\n\nDS\n").write("bad.txt", "S.");
    sandbox.run("convert a.txt --to text -o out.txt").exits(2).says("a.txt:3:3");
    assert!(!sandbox.path("out.txt").exists());
    assert_eq!(sandbox.levels("a.txt --skip-invalid"), "SD\n\nDS\n");
    let ran = sandbox.run("convert a.txt --skip-invalid --to npy -o arrays").exits(0);
    ran.says("a.txt:3:3").says("skipped 1 invalid level");
    let indices = &sandbox.snapshot("arrays")["indices.npy"];
    assert_eq!(indices[128..], [0_u64.to_le_bytes(), 2_u64.to_le_bytes()].concat());
    sandbox.refuses("bad.txt --skip-invalid", "no valid one is left");
}

#[test]
fn a_folder_is_read_in_natural_order_and_other_files_are_ignored() {
    let sandbox = Sandbox::new();
    sandbox.write("in/level10.txt", "S..D").write("in/level2.csv", "S,,D").write("in/Level1", "SD");
    for (name, text) in [
        ("README.txt", "Draw S.D like so:\n\nSKD"),
        ("notes.txt", "To do: more keys.\nAsk about the lake."),
        ("stats.csv", "index,id,steps\n0,m1,4\n"),
        ("package.json", r#"{"name": "game"}"#),
        ("picture.png", "SKD"),
        (".hidden.txt", "SKD"),
        ("old/level.txt", "SKD"),
    ] {
        sandbox.write(&format!("in/{name}"), text);
    }
    assert_eq!(sandbox.levels("in"), "SD\n\nS.D\n\nS..D\n");
    sandbox.refuses("in/stats.csv", "a table with a header row");
    sandbox.write("in/typo.txt", "S.x\n..D").refuses("in", "typo.txt:1:3");
    sandbox.write("prose/notes.txt", "Nothing to see.").refuses("prose", "no level");
    sandbox.write("pictures/a.png", "").refuses("pictures", "holds no level files");
}

#[test]
fn a_run_means_its_dump_which_may_be_empty() {
    let sandbox = Sandbox::new();
    sandbox.write("run/summary.json", "{}").write("run/levels.txt", "SD").write("run/a.txt", "DS");
    assert_eq!(sandbox.levels("run"), "SD\n");
    assert_eq!(sandbox.write("run/levels.txt", "").levels("run"), "");
    sandbox.write("empty.txt", "").refuses("empty.txt", "no level");
    sandbox.refuses("missing.txt", "cannot read missing.txt");
    sandbox.write("a.xlsx", b"PK\x03\x04").refuses("a.xlsx", "save it as CSV");
}

#[test]
fn hints_are_worded_as_flags() {
    for (text, flags) in [
        ("S # D\n# # #", "say which with --spaces floor|separator"),
        (" S#  #\n D#  #", "or pass --spaces floor"),
        ("S\t\tD\n.\t.\t.", "pass --input-format csv to read"),
        ("S.E", "--door-at X,Y (`E` means enemy here: if it is your way out, pass --legend"),
        ("S.E", "--legend 'E=door' or --input-format mazelib)"),
        ("S.'\n..D", r"--legend ''\''=?'"),
    ] {
        Sandbox::new().write("a.txt", text).refuses("a.txt", flags);
    }
}
