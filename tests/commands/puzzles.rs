//! Searching for tricky levels, and saying why a level is one.

use oracle::Oracle;

use crate::support::sandbox::{Sandbox, numbers};
use crate::{field, paragraphs};

fn grid(level: &str) -> String {
    level.lines().filter(|line| !line.contains(':')).collect()
}

#[test]
fn check_says_why_and_marks_lures_and_idle_pieces() {
    let sandbox = Sandbox::new();
    let corridor = sandbox.pipe("S.........D", "check -").exits(0).prints("0.0 of 100, dull");
    corridor.prints("a shortest route every time").prints("no fork");
    // At the key, going back weighs 1 against the 21 of going on.
    sandbox.pipe("S....K....D", "check -").exits(0).prints("0.3 of 100, dull").prints("0.07 bits");
    let level = "S...#D\n.####.\n......\n^#####";
    let ran = sandbox.pipe(level, "check -").exits(0).prints("3 squares look like shortcuts");
    ran.prints("1 hazard could be floor").prints("S~~~#D\n.####.\n......\nx#####");
    let found: serde_json::Value =
        serde_json::from_str(&sandbox.pipe(level, "check - --json").ok()).unwrap();
    assert_eq!(found["lures"], serde_json::json!([[1, 0], [2, 0], [3, 0]]));
    assert_eq!(found["idle_hazards"], serde_json::json!([[0, 3]]));
}

#[test]
fn check_and_the_report_rate_a_level_with_mechanics() {
    let sandbox = Sandbox::new();
    let rows = ".....S../...####./..#...../D#K..#../..#...#./......../M.......";
    sandbox.write("chase.txt", format!("mechanics: chasers\n{}\n", rows.replace('/', "\n")));
    let ran = sandbox.run("check chase.txt").exits(0).prints("42.2 of 100, tricky");
    ran.prints("14.59 bits")
        .prints("once in 25,000 tries")
        .prints("0.41 bits a step over 36 steps");
    let found: serde_json::Value =
        serde_json::from_str(&sandbox.run("check chase.txt --json").ok()).unwrap();
    assert_eq!([&found["trickiness"], &found["surprise"]], [42.2, 14.59]);
    let page = sandbox.run("report chase.txt -o -").exits(0);
    page.prints(r#""trickiness":42.2"#).prints(r#""surprise":14.59"#);
}

#[test]
fn a_pack_of_like_lengths_grows_trickier() {
    let sandbox = Sandbox::new();
    let curve = "-n 4 --by order_miss --range 0.05..0.9 --where 'steps in 60..110' --budget 20000";
    sandbox
        .run(&format!(
            "pack --preset puzzle --seed 1 {curve} --columns order_miss,steps,idle_hazards -o p"
        ))
        .ok();
    let stats = sandbox.read("p/stats.csv");
    assert_eq!(sandbox.json("p/pack.json")["tolerance"], 0.05);
    for (value, target) in numbers(&stats, "order_miss").into_iter().zip([0.05, 0.333, 0.617, 0.9])
    {
        assert!((value - target).abs() <= 0.0501);
    }
    assert!(numbers(&stats, "steps").iter().all(|steps| (60.0..=110.0).contains(steps)));
    assert_eq!(numbers(&stats, "idle_hazards"), [0.0; 4]);
}

#[test]
fn the_search_reaches_a_condition_that_no_random_level_meets() {
    let (sandbox, recipe) =
        (Sandbox::new(), "--size 12x9 --keys 4 --traps 0 --seed 1 --where 'steps >= 110'");
    sandbox.run(&format!("generate {recipe} -n 60000 --keep 1 -o run")).exits(1);
    sandbox.run(&format!("pack {recipe} -n 3 --by steps -o p")).ok();
    let evolved =
        sandbox.run(&format!("evolve {recipe} -n 2 --minimize steps --budget 400000")).ok();
    let dump = sandbox.read("p/levels.txt") + &evolved;
    let steps: Vec<_> =
        paragraphs(&dump).into_iter().map(|level| Oracle::new(level).steps().unwrap()).collect();
    assert!(steps.len() == 5 && steps.iter().all(|&steps| steps >= 110), "{steps:?}");
}

#[test]
fn an_objective_sets_par_and_route_in_every_file() {
    for (objective, figure, column) in
        [("cheapest", 2, "cheapest_cost"), ("safest", 1, "safest_exposure")]
    {
        let sandbox = Sandbox::new();
        let line = format!(
            "pack --preset swamp -n 5 --by steps --seed 1 --objective {objective} --export unity -o p"
        );
        sandbox.run(&line).ok();
        let (dump, pack) = (sandbox.read("p/levels.txt"), sandbox.json("p/pack.json"));
        let least = numbers(&sandbox.read("p/stats.csv"), column);
        for (place, level) in paragraphs(&dump).into_iter().enumerate() {
            let route = pack["levels"][place]["route"].as_str().unwrap();
            let par = Oracle::new(level).replay(route).unwrap()[figure];
            let asset = sandbox.read(&format!("p/unity/Keymaze/Packs/p/p-00{}.asset", place + 1));
            assert!(par == field::<u64>(level, "par") && par as f64 == least[place]);
            assert!(asset.contains(&format!("par: {par}\n")) && asset.contains(route));
        }
        assert_eq!(sandbox.run("convert p --to text").ok().trim(), dump.trim());
        assert!(!sandbox.run("verify p").exits(0).stderr.contains("warning"));
        sandbox
            .write("p/levels.txt", dump.replacen("par: ", "par: 1", 1))
            .run("verify p")
            .exits(1)
            .prints("its par is");
        sandbox.run("pack --update p --objective shortest").ok();
        assert!(!sandbox.read("p/levels.txt").contains("par:"));
        sandbox.run("verify p").ok();
    }
}

#[test]
fn each_chapter_has_its_own_measure_condition_and_levels() {
    let sandbox = Sandbox::new();
    sandbox.write("saga/mine.txt", "S.K.D\n\nS.K..K...D\n");
    sandbox.write(
        "saga/saga.toml",
        "size = '12x9'\n[pack]\nby = 'steps'\nwhere = 'keys >= 2'\n\
         [[chapter]]\nfrom = 'mine.txt'\ntargets = [5]\ntolerance = 4\n\
         [[chapter]]\nby = 'order_miss'\nwhere = 'keys == 3'\ntargets = [0.5]\n",
    );
    sandbox.run("pack --config saga/saga.toml --seed 1 --columns keys,steps,order_miss -o p").ok();
    let stats = sandbox.read("p/stats.csv");
    assert_eq!((numbers(&stats, "keys"), numbers(&stats, "steps")[0]), (vec![2.0, 3.0], 9.0));
    assert!((numbers(&stats, "order_miss")[1] - 0.5).abs() <= 0.05);
    sandbox.run("pack --config p/config.toml -o again").ok();
    assert!(sandbox.snapshot("p") == sandbox.snapshot("again"));
    sandbox.run("pack --update p --replace 2").ok();
    sandbox.run("verify p").ok();
}

#[test]
fn evolve_improves_a_designers_level_and_can_leave_its_walls() {
    let (sandbox, mine) =
        (Sandbox::new(), "name: Mine\nSK.K.#...\n.###.#.#.\n.K.....#.\n.#.###.^.\nD........\n");
    let line = "evolve --from mine.txt --maximize steps -n 1 --budget 8000 --seed 1";
    let sorted = |level: &str| {
        let mut tiles: Vec<_> = grid(level).chars().collect();
        tiles.sort_unstable();
        tiles
    };
    let walls = |level: &str| Vec::from_iter(grid(level).chars().map(|tile| tile == '#'));
    let free = sandbox.write("mine.txt", mine).run(line).ok();
    let walled = sandbox.run(&format!("{line} --keep-walls")).ok();
    for level in [&free, &walled] {
        assert!(
            Oracle::new(level).steps() > Oracle::new(mine).steps() && sorted(level) == sorted(mine)
        );
    }
    assert!(walls(&walled) == walls(mine) && walls(&free) != walls(mine));
    sandbox.run(&format!("{line} --keys 2")).exits(2).says("--from");
    sandbox.pipe("S#D", "evolve --from - --maximize steps").exits(2).says("unsolvable");
}

#[test]
fn a_seed_may_be_a_date_or_a_word() {
    let sandbox = Sandbox::new();
    let levels =
        |flags: &str| sandbox.run(&format!("generate -n 2 --include-unsolvable -o - {flags}")).ok();
    sandbox
        .write("date.toml", "[run]\nseed = 2026-12-25")
        .write("word.toml", "[run]\nseed = 'Dark Crypt'");
    for same in ["--seed 2026-12-25", "--config date.toml"] {
        assert_eq!(levels(same), levels("--seed 20261225"));
    }
    for same in ["--seed 'dark  crypt'", "--config word.toml"] {
        assert_eq!(levels(same), levels("--seed 699137201714380"));
    }
    for slip in ["2026-02-30", "1.5", "1e30", "''"] {
        sandbox.run(&format!("generate --seed {slip}")).exits(2).says("a date such as");
    }
}
