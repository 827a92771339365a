//! Levels whose answers a reader can count.

use keymaze::{Cost, Draft, Kernel, Level, Objective, Pos, Reason, Size, Solver, Tile};
use oracle::Oracle;

fn route(text: &str) -> Result<String, Reason> {
    let level: Level = text.parse().unwrap();
    Solver::new().solve(&level, Objective::Shortest).map(|solution| solution.route.to_string())
}

#[test]
fn a_key_behind_the_closed_door_depends_on_the_door_rule() {
    assert_eq!(route("S.DK"), Err(Reason::Door));
    assert_eq!(route("closed-door: passable\nS.DK").unwrap(), "RRRL");
}

#[test]
fn each_reason_names_its_knob() {
    assert_eq!(route("S#^RD"), Err(Reason::Walls));
    assert_eq!(route("S^RD"), Err(Reason::Hazards));
    assert_eq!(route("SRDK"), Err(Reason::Door));
    assert_eq!(route("SRrD"), Err(Reason::Gates));
    assert_eq!(route("SRD"), Err(Reason::Gates));
}

/// One corridor that winds through every second row, with the start and door at its ends.
fn serpent(width: u16, height: u16) -> Draft {
    let size = Size::new(width.into(), height.into()).unwrap();
    let mut draft = Draft::new(size);
    for pos in size.positions().filter(|pos| pos.y % 2 == 1) {
        let gap = if pos.y % 4 == 1 { width - 1 } else { 0 };
        draft.set(pos, if pos.x == gap { Tile::Floor } else { Tile::Wall }).unwrap();
    }
    draft.set(Pos::new(0, 0), Tile::Start).unwrap();
    draft.set(Pos::new(0, height - 1), Tile::Door).unwrap();
    draft
}

#[test]
fn the_longest_corridors_fit_the_kernels_counters() {
    let mut draft = serpent(32, 15);
    draft.set(Pos::new(1, 14), Tile::Key).unwrap();
    let level = draft.build().unwrap();
    for solver in Kernel::available().map(Solver::with_kernel) {
        assert_eq!(solver.solve(&level, Objective::Shortest).unwrap().figures.steps, 8 * 31 + 14);
    }
}

#[test]
fn the_start_and_the_door_may_be_past_the_sixteenth_target() {
    for keys in 13..=16 {
        for row in [format!("S{}.D", "K".repeat(keys)), format!("SrR{}D", "K".repeat(keys - 1))] {
            let level: Level = row.parse().unwrap();
            for solver in Kernel::available().map(Solver::with_kernel) {
                assert_eq!(solver.steps(&level), Some(keys as u64 + 2), "{row}");
            }
        }
    }
}

#[test]
fn every_exposure_is_counted_from_an_exposed_start_and_along_the_last_row() {
    for traps in 0..12 {
        let walls = format!("{:#<32}\n", "").repeat(14);
        let level: Level =
            format!("{walls}{:#<32}\nS{:.>31}", "^".repeat(traps + 1), "D").parse().unwrap();
        for solver in Kernel::available().map(Solver::with_kernel) {
            let figures = solver.solve(&level, Objective::Shortest).unwrap().figures;
            assert_eq!((figures.steps, figures.exposure), (31, traps as u64));
        }
    }
}

#[test]
fn costs_past_32_bits_add_up() {
    let mut draft = serpent(512, 511);
    for pos in draft.size().positions() {
        draft.set_cost(pos, Cost::new(u16::MAX).unwrap()).unwrap();
    }
    let (level, steps) = (draft.build().unwrap(), 256 * 511 + 510);
    for objective in [Objective::Shortest, Objective::Cheapest, Objective::Safest] {
        let figures = Solver::new().solve(&level, objective).unwrap().figures;
        assert_eq!((figures.steps, figures.cost), (steps, steps * 65_535));
    }
}

#[test]
fn hundreds_of_gates_in_five_colours() {
    let gates = |row: usize| (0..40).map(move |x| b"RGBYP.."[(x * x + row * 3) % 7] as char);
    let rows: Vec<String> = (0..18).map(|row| gates(row).collect()).collect();
    let text = format!("{:.<40}\n{}\n{:.>40}\n", "S.r...g...b...y...p", rows.join("\n"), "K.D");
    let solution = Solver::new().solve(&text.parse().unwrap(), Objective::Shortest).unwrap();
    assert_eq!(Some(solution.figures.steps), Oracle::new(&text).steps());
}
