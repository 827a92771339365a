//! Arrays: literals in source code, and NumPy's files.

use crate::support::sandbox::Sandbox;
use crate::{read, refused};

const LEGEND: &str = "--legend '0=floor,1=wall,2=start,3=door'";

#[test]
fn a_literal_reads_alike_in_any_language() {
    let sandbox = Sandbox::with_case("text/array.py");
    assert_eq!(sandbox.offered_legend("case.py"), LEGEND);
    assert_eq!(sandbox.steps(&format!("case.py {LEGEND}")), Some(5));
    for source in [
        "[[2, 0, 1], [1, 0, 3]]",
        "[[2 0 1]\n [1 0 3]]",
        "import numpy as np\n# it's [small]\nm = np.array([[2., 0., 1.], [1., 0., 3.]], dtype=int)\nprint(m[0][1])",
        "maze: list[list[int]] = (\n  (2, 0, 1),  # top\n  (1, 0, 3),\n)",
        "#define W 3\n/* {1} */\nstatic int maze[2][W] = {\n  {2, 0, 1}, // a\n  {1, 0, 3}\n};",
        "int[][] maze = new int[][] { {2, 0, 1}, {1, 0, 3} };",
        "char m[2][3] = {{'S', ' ', '#'}, {'#', ' ', 'D'}};",
        "const char *m[] = {\"S #\", \"# D\"};",
        "let m = [[Tile.Start, FLOOR, WALL], [WALL, FLOOR, EXIT]];",
    ] {
        assert_eq!(
            sandbox.write("a", source).levels(&format!("a {LEGEND}")),
            "S.#\n#.D\n",
            "{source}"
        );
    }
}

#[test]
fn a_program_may_hold_several_arrays() {
    let grid = "['S..', '.#.', '..D']";
    let program = format!("WAYS = [(0, 1), (1, 0)]\nLEVELS = [{grid}, {grid}]\n");
    assert_eq!(read(&program), "S..\n.#.\n..D\n\nS..\n.#.\n..D\n");
    refused("m = [['S', '.'],\n  ['D', 'q']]", "2:10", "`q` is not a tile");
    refused("m = [['S', '.'],\n  ['D']]", "2:4", "has 1 tile");
    refused("m = [['S', '.'],\n  ['D', '.']", "1:7", "not closed");
    assert_eq!(read("note: m = [[1], [2]]\nS.D"), "note: m = [[1], [2]]\nS.D\n");
}

/// A file as `np.save` writes it.
pub fn npy(descr: &str, order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let dict = format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': {shape}, }}");
    [b"\x93NUMPY\x01\x00\x76\x00", format!("{dict:117}\n").as_bytes(), data].concat()
}

#[test]
fn numpy_grids_are_read_in_any_type_and_order() {
    const BY_ROWS: [u8; 12] = [4, 0, 1, 16, 0, 5, 5, 2, 2, 6, 0, 4];
    const BY_COLUMNS: [u8; 12] = [4, 5, 16, 6, 0, 2, 0, 0, 1, 2, 5, 4];
    let sandbox = Sandbox::new();
    for descr in ["|u1", "|i1", "<u2", ">i2", "<i4", ">u4", "<i8", ">u8", "<f4", "<f8"] {
        let number = |&code: &u8| {
            let mut bytes = match &descr[1..] {
                "f4" => f32::from(code).to_le_bytes().to_vec(),
                "f8" => f64::from(code).to_le_bytes().to_vec(),
                kind => u64::from(code).to_le_bytes()[..kind[1..].parse().unwrap()].to_vec(),
            };
            if descr.starts_with('>') {
                bytes.reverse();
            }
            bytes
        };
        for (order, codes) in [("False", BY_ROWS), ("True", BY_COLUMNS)] {
            let data: Vec<u8> = codes.iter().flat_map(number).collect();
            sandbox.write("a.npy", npy(descr, order, "(2, 2, 3)", &data));
            assert_eq!(sandbox.levels("a.npy"), "S.#\nP.D\n\nD^^\nK.S\n", "{descr} {order}");
        }
    }
    sandbox.write("a.npy", npy("|i1", "True", "(2, 2)", &[2, 0, 255, 3]));
    assert_eq!(sandbox.levels("a.npy --legend -1=wall,2=start,3=door"), "S#\n.D\n");
    sandbox.write("a.npy", npy("|b1", "False", "(3, 3)", &[1, 0, 1, 1, 0, 1, 1, 0, 1]));
    assert_eq!(sandbox.levels("a.npy --ends-at-gaps"), "#S#\n#.#\n#D#\n");
    sandbox.write("a.npy", npy("|u1", "False", "(2, 3)", &[2, 0, 1, 1, 0, 3]));
    assert_eq!(sandbox.levels(&format!("a.npy {}", sandbox.offered_legend("a.npy"))), "S.#\n#.D\n");
}

#[test]
fn a_flawed_numpy_file_names_the_cause() {
    for (file, cause) in [
        (npy("|u1", "False", "(2, 1, 2)", &[4, 5, 4]), "grid 1: the array is cut short"),
        (npy("|u1", "True", "(99999999999999, 9, 9)", &[4, 5]), "cut short"),
        (npy("|u1", "False", "(1, 99999)", &[4, 5]), "4,096"),
        (npy("|u1", "False", "(1, 2, 2, 2)", &[0; 8]), "argmax"),
        (npy("|O", "False", "(1, 2)", &[4, 5]), "type is `|O`"),
        (npy("<f4", "False", "(1, 1)", &0.5_f32.to_le_bytes()), "0,0 holds no whole number"),
        (npy("|u1", "False", "(1, 3)", &[4, 5, 99]), "`99` is not a tile"),
        (b"\x93NUMPY\x01\x00\x76".to_vec(), "not a whole NumPy array"),
    ] {
        Sandbox::new().write("a.npy", file).refuses("a.npy", cause);
    }
}

#[test]
fn a_folders_arrays_are_read_only_if_it_has_no_other_levels() {
    let sandbox = Sandbox::new();
    sandbox.pipe("S3D", "convert - --to npy -o in/x.npy").exits(0);
    assert_eq!(sandbox.run("convert in --to text").exits(0).prints("S3D").stderr, "");
    assert_eq!(sandbox.write("in/a.txt", "SD").levels("in"), "SD\n");
}
