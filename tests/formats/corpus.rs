//! Other projects' levels against their known answers.
//!
//! The files are not part of keymaze. Set `KEYMAZE_CORPUS` to their folder and pass `--ignored`;
//! with `KEYMAZE_CORPUS_ALL` set too, every Moving AI answer is checked instead of a sample.

use std::{env, fs};

use keymaze::{Level, Objective, Pos, Reason, Solver, Tile};

use crate::support::sandbox::Sandbox;

fn path(file: &str) -> String {
    let folder = env::var("KEYMAZE_CORPUS").expect("KEYMAZE_CORPUS names the corpus");
    format!("{}/{file}", fs::canonicalize(folder).unwrap().display())
}

#[track_caller]
fn level(file: &str, flags: &str) -> Level {
    Sandbox::new().levels(&format!("'{}' {flags}", path(file))).parse().unwrap()
}

fn steps(level: &Level) -> Option<u64> {
    Solver::new().steps(level)
}

#[test]
#[ignore = "needs KEYMAZE_CORPUS"]
fn gvgai() {
    let game = |name| {
        [0, 1, 2, 3, 4].map(|n| level(&format!("gvgai/{name}_lvl{n}.txt"), "--input-format gvgai"))
    };
    let zelda = game("zelda");
    assert_eq!(zelda.each_ref().map(steps), [Some(23), None, Some(30), Some(23), Some(19)]);
    assert_eq!(Solver::new().solve(&zelda[1], Objective::Shortest).unwrap_err(), Reason::Hazards);
    assert_eq!(game("labyrinth").each_ref().map(steps), [36, 45, 39, 25, 64].map(Some));
}

#[test]
#[ignore = "needs KEYMAZE_CORPUS"]
fn mazelib() {
    for file in ["mazelib/examples_entrances.txt", "mazelib/examples_solution.txt"] {
        assert_eq!(steps(&level(file, "--input-format mazelib")), Some(16));
    }
}

/// Every `stride`th scenario with a start apart from its goal: its steps, and its published length.
fn scenarios(map: &str, file: &str, stride: usize) -> Vec<(u64, f64)> {
    let scenario = |line: &str| {
        let cells: Vec<f64> = line.split('\t').skip(4).map(|cell| cell.parse().unwrap()).collect();
        let [start, goal] = [0, 2].map(|at| Pos::new(cells[at] as u16, cells[at + 1] as u16));
        (start != goal).then_some((start, goal, cells[4]))
    };
    let all: Vec<_> =
        fs::read_to_string(path(file)).unwrap().lines().skip(1).filter_map(scenario).collect();
    let first = level(map, &format!("--start-at {} --door-at {}", all[0].0, all[0].1));
    let solve = |&(start, goal, length): &(Pos, Pos, f64)| {
        let mut draft = first.to_draft();
        let ends = [(start, Tile::Start), (goal, Tile::Door)];
        for (pos, tile) in
            [(first.start(), Tile::Floor), (first.door(), Tile::Floor)].into_iter().chain(ends)
        {
            draft.set(pos, tile).unwrap();
        }
        (steps(&draft.build().unwrap()).unwrap(), length)
    };
    all.iter().step_by(stride).map(solve).collect()
}

#[test]
#[ignore = "needs KEYMAZE_CORPUS"]
fn moving_ai() {
    let stride = if env::var_os("KEYMAZE_CORPUS_ALL").is_some() { 1 } else { 61 };
    let maze = scenarios("movingai/maze512-1-0.map", "movingai/maze512-1-0.map.scen", stride);
    assert_eq!(maze.len(), 12_119_usize.div_ceil(stride));
    maze.iter().for_each(|&(steps, published)| assert_eq!(steps as f64, published));

    let random =
        scenarios("movingai/random-32-32-10.map", "movingai/random-32-32-10-random-1.scen", 1);
    let first = random[..50].iter().map(|&(steps, _)| steps);
    assert_eq!((first.clone().sum(), first.max()), (1_113_u64, Some(53)));
}

#[test]
#[ignore = "needs KEYMAZE_CORPUS"]
fn unity() {
    let vault = level("unity/Vault.asset", "");
    assert_eq!(
        (&*vault.to_string(), steps(&vault)),
        ("name: Vault\nSK^D.\n.##..\n....K\n", Some(11))
    );
    let marsh = level("unity/Marsh.asset", "--start-at 0,0 --door-at 2,0");
    assert_eq!(marsh.to_string(), "name: Marsh\nS9D.\n.#..\n....\n");
    assert_eq!(
        marsh,
        level("unity/Marsh.asset", "--start-at 0,2 --door-at 2,2 --origin bottom-left")
    );
    let figures = [Objective::Shortest, Objective::Cheapest].map(|objective| {
        let figures = Solver::new().solve(&marsh, objective).unwrap().figures;
        (figures.steps, figures.cost)
    });
    assert_eq!(figures, [(2, 10), (6, 6)]);
}

#[cfg(feature = "tiled")]
#[test]
#[ignore = "needs KEYMAZE_CORPUS"]
fn tiled() {
    let map = |name: &str, flags: &str| level(&format!("tiled/tiled_{name}.tmx"), flags);
    let flags = "--legend 34=wall,other=floor --start-at 99,99 --door-at 98,99";
    let xml = fs::read_to_string(path("tiled/tiled_csv.tmx")).unwrap();
    let gids = xml.split_once(r#"<data encoding="csv">"#).unwrap().1.split_once('<').unwrap().0;
    let walls: Vec<_> = gids.split(',').map(|gid| gid.trim() == "35").collect();
    for name in
        ["csv", "base64", "base64_gzip", "base64_zlib", "base64_zstandard", "base64_external"]
    {
        let read: Vec<_> =
            map(name, flags).tiles().iter().map(|&tile| tile == Tile::Wall).collect();
        assert_eq!(read, walls, "{name}");
    }
    let ends = "--start-at 0,0 --door-at 1,0";
    assert_eq!(
        map("flipped", &format!("--legend 2=7 {ends}")).to_string(),
        "costs: 0,0=7 1,0=7\nSD\n77\n"
    );
    for name in ["base64_zlib_infinite", "group_layers", "object_groups"] {
        assert_eq!(steps(&map(name, &format!("--legend other=floor {ends}"))), Some(1), "{name}");
    }
}

#[cfg(feature = "tiled")]
#[test]
#[ignore = "needs KEYMAZE_CORPUS"]
fn tiled_json() {
    // Tile n lies on square n.
    let flags = "--legend 2=wall,9=trap,47=5,other=floor --start-at 0,0 --door-at 1,0";
    let rows = "SD#.....\n.^......\n........\n........\n........\n.......5\n";
    for folder in ["all_layer_types", "b64_zlib"] {
        for map in ["map.json", "map.tmx"] {
            assert!(
                level(&format!("tiled-json/{folder}/{map}"), flags).to_string().ends_with(rows)
            );
        }
    }
}

#[test]
#[ignore = "needs KEYMAZE_CORPUS"]
fn ldtk() {
    let walls = |file: &str, ends: &str| {
        let text = Sandbox::new().levels(&format!("'{}' {ends}", path(file)));
        let count =
            |level: &Level| level.tiles().iter().filter(|&&tile| tile == Tile::Wall).count();
        Vec::from_iter(
            crate::try_read(&text).unwrap().iter().map(|l| format!("{} {}", l.size(), count(l))),
        )
    };
    let typical = walls("ldtk/Typical_TopDown_example.ldtk", "--start-at 0,0 --door-at 1,0");
    assert_eq!(typical, ["32x16 200", "16x16 90", "16x16 73"]);
    // Each draws a letter. The first is an A of 18 squares.
    let separate = walls("ldtk/SeparateLevelFiles.ldtk", "--start-at 0,0 --door-at 1,0");
    assert_eq!((separate.len(), &*separate[0]), (3, "15x15 18"));
}
