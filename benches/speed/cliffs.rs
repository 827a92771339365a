//! Commands whose work can grow out of all proportion, as whole processes on one thread. If
//! `KEYMAZE_PEER` names another build of the command, that takes a turn too.

use std::process::{Command, Stdio};

use crate::support::sandbox::Sandbox;
use crate::{header, seconds};

const HEIST: &str = "generate --preset heist --seed 1 -o -";
const DUNGEONS: &str = "generate --preset dungeon --seed 2 -n 100";

pub fn run() {
    let sandbox = Sandbox::new();
    sandbox.write("few-gates.txt", room(1_000, 50_000, false));
    sandbox.write("many-gates.txt", room(1_000, 50, false));
    sandbox.write("costly.txt", room(1_000, 50, true));
    sandbox.write("check.txt", room(300, 450, true));
    sandbox.run(&format!("{DUNGEONS} -o dungeons")).ok();
    sandbox.run(&format!("{DUNGEONS} --keys 16 -o many-keys")).ok();
    let balance = "generate --seed 1 --keep 30 --balance steps --bins 20,50,400,500 -o -";
    let rows = [
        ("500 levels of `heist`", format!("{HEIST} -n 500")),
        ("one level of `heist` at 41x31", format!("{HEIST} -n 1 --size 41x31")),
        ("one level of `heist` at 65x47", format!("{HEIST} -n 1 --size 65x47")),
        ("`solve`, 1000x1000, 16 keys, 20 gate squares", "solve few-gates.txt".into()),
        ("the same with 20,000 gate squares", "solve many-gates.txt".into()),
        ("the same with costly ground too", "solve costly.txt".into()),
        ("`check`, 300x300, 16 keys, 200 gate squares, costly ground", "check check.txt".into()),
        ("`report` of 100 `dungeon` levels", "report dungeons -o -".into()),
        ("the same with 16 keys each", "report many-keys -o -".into()),
        ("giving up on a bin of 400 to 500 `steps`", balance.into()),
    ];
    header(&["work", "seconds", "peer, seconds", "ratio"]);
    for (work, line) in rows {
        let mut ours = sandbox.command(&format!("{line} -q --threads 1"));
        let peer = std::env::var_os("KEYMAZE_PEER").map_or(f64::NAN, |peer| {
            time(Command::new(peer).args(ours.get_args()).current_dir(sandbox.path("")))
        });
        let ours = time(&mut ours);
        println!("| {work} | {ours:.2} | {peer:.2} | {:.1}x |", peer / ours);
    }
}

fn time(command: &mut Command) -> f64 {
    let command = command.stdout(Stdio::null()).stderr(Stdio::null());
    seconds(|| assert!(matches!(command.status().unwrap().code(), Some(0 | 1)), "{command:?}"))
}

/// A square room with 16 keys, walls strewn over a fifth of it, and about one gate to so many squares.
fn room(side: usize, squares_to_a_gate: u64, has_costs: bool) -> String {
    let roll =
        |square: usize, seed| xxhash_rust::xxh3::xxh3_64_with_seed(&square.to_le_bytes(), seed);
    let tile = |square| match roll(square, 0) % 10 {
        _ if roll(square, 1) % squares_to_a_gate == 0 => b"RGBYP"[roll(square, 2) as usize % 5],
        0 | 1 => b'#',
        2 if has_costs => b'2' + (roll(square, 2) % 8) as u8,
        _ => b'.',
    };
    let mut tiles = Vec::from_iter((0..side * side).map(tile));
    for (number, &piece) in b"SDrgbypKKKKKKKKKKK".iter().enumerate() {
        let [x, y] = [3, 4].map(|seed| 1 + roll(number, seed) as usize % (side - 2));
        (y - 1..=y + 1).for_each(|y| tiles[y * side + x - 1..][..3].fill(b'.'));
        tiles[y * side + x] = piece;
    }
    tiles.chunks(side).map(|row| String::from_utf8_lossy(row) + "\n").collect()
}
