//! Single levels at the limits, solved with their routes.

use keymaze::{Level, Objective, Solver};

use crate::peer::{SCATTER, SEED, recipe};
use crate::process::watched;
use crate::support::sandbox::Sandbox;
use crate::{header, medians, seconds};

fn first_solvable(flags: &str) -> Level {
    let recipe = recipe(flags);
    (0..)
        .map(|index| recipe.level(SEED, index).unwrap())
        .find(|level| Solver::new().steps(level).is_some())
        .unwrap()
}

pub fn run() {
    header(&["level", "figure"]);
    let levels = [
        (
            "512x512 one-wide maze, 5 keys",
            first_solvable("--size 512x512 --braid 0 --traps 0 --keys 5"),
        ),
        ("20x15, 16 keys", first_solvable("--traps 0 --keys 16")),
        (
            "20x15 empty room, 16 keys",
            first_solvable("--algorithm scatter --walls 0 --traps 0 --keys 16"),
        ),
        ("64x64, 5 colours, a gate on every sixth square", many_gates()),
    ];
    for (what, level) in levels {
        let [taken] = medians(|| {
            [seconds(|| {
                assert!(
                    level
                        .replay(&Solver::new().solve(&level, Objective::Shortest).unwrap().route)
                        .won
                )
            })]
        });
        println!("| {what} | {:.1} ms |", taken * 1e3);
    }

    let sandbox = Sandbox::new();
    let huge = [
        ("scattered walls", format!("{SCATTER} --terrain 30%"), "shortest"),
        ("scattered walls", format!("{SCATTER} --terrain 30%"), "cheapest"),
        ("scattered walls", format!("{SCATTER} --terrain 30%"), "safest"),
        ("one-wide maze", "--braid 0 --traps 0 --keys 5".into(), "shortest"),
        ("empty room", "--algorithm scatter --walls 0 --traps 0 --keys 5".into(), "shortest"),
    ];
    for (what, flags, objective) in huge {
        sandbox.write("huge.txt", first_solvable(&format!("{flags} --size 4096x4096")).to_string());
        let (taken, megabytes) =
            watched(&sandbox, &format!("solve huge.txt --json --objective {objective}"));
        let what = format!("4096x4096 {what}, 5 keys, `{objective}`, whole process");
        println!("| {what} | {taken:.1} s, {megabytes:.0} MB |");
    }
}

/// An open room in which every sixth square is a gate.
fn many_gates() -> Level {
    let mut tiles: Vec<u8> =
        (0..64 * 64).map(|at| if at % 6 == 4 { b"RGBYP"[at * at / 7 % 5] } else { b'.' }).collect();
    for (number, &thing) in b"SrgbypD".iter().enumerate() {
        tiles[number * 1_735 % 4_095] = thing;
    }
    tiles
        .chunks(64)
        .map(|row| String::from_utf8_lossy(row) + "\n")
        .collect::<String>()
        .parse()
        .unwrap()
}
