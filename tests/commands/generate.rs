//! `generate`.

use std::collections::{HashMap, HashSet};

use keymaze::Kernel;
use oracle::Oracle;

use crate::support::sandbox::{Sandbox, column, numbers};
use crate::{field, paragraphs};

#[test]
fn the_main_job_needs_no_flags() {
    let sandbox = Sandbox::new();
    let ran =
        sandbox.run("generate").exits(0).says("10,000 levels").says("by hazards").says("--keep N");
    let (name, _) = sandbox.snapshot("output").pop_first().unwrap();
    let seed = name.strip_prefix("classic-").unwrap();
    assert!(
        seed.len() <= 9 && ran.stderr.contains(&format!("seed {seed}")) && ran.stdout.is_empty()
    );

    let files = sandbox.snapshot(&format!("output/{name}"));
    assert_eq!(
        files.keys().collect::<Vec<_>>(),
        [".keymaze-checksums", "config.toml", "levels.txt", "stats.csv", "summary.json"]
    );
    let summary = sandbox.json(&format!("output/{name}/summary.json"));
    assert!(
        (4_000..=9_000).contains(&summary["kept"].as_u64().unwrap()) && summary["complete"] == true
    );
    assert!(files["levels.txt"].is_ascii());
}

#[test]
fn rows_and_levels_agree_with_the_oracle() {
    let sandbox = Sandbox::new();
    let flags = "-n 150 --seed 3 --terrain 20% --enemies 2 --include-unsolvable";
    sandbox.run(&format!("generate {flags} --columns all -o run")).ok();
    let (csv, dump) = (sandbox.read("run/stats.csv"), sandbox.read("run/levels.txt"));
    let names = [
        "index",
        "reason",
        "steps",
        "exposure",
        "cost",
        "cheapest_cost",
        "safest_exposure",
        "route",
    ];
    let columns = names.map(|name| column(&csv, name));
    assert_eq!(paragraphs(&dump).len(), 150);
    for (row, level) in paragraphs(&dump).into_iter().enumerate() {
        let (oracle, cells) =
            (Oracle::new(level), columns.each_ref().map(|cells| cells[row].as_str()));
        let figure = |objective, place: usize| oracle.best(objective).map(|best| best[place]);
        let figures =
            [("shortest", 0), ("shortest", 1), ("shortest", 2), ("cheapest", 2), ("safest", 1)];
        assert_eq!(
            (cells[0], cells[1]),
            (&*field::<String>(level, "index"), oracle.reason().unwrap_or(""))
        );
        assert_eq!(
            cells[2..7].iter().map(|cell| cell.parse().ok()).collect::<Vec<_>>(),
            figures.map(|(o, p)| figure(o, p))
        );
        assert_eq!(oracle.replay(cells[7]), oracle.best("shortest"));
    }
}

#[test]
fn bytes_depend_on_neither_threads_nor_kernel() {
    let sandbox = Sandbox::new();
    for preset in ["classic", "dungeon", "swamp"] {
        let line =
            |rest: &str| format!("generate --preset {preset} -n 1500 --seed 9 --force {rest}");
        sandbox.run(&line("--threads 1 -o one")).ok();
        for kernel in Kernel::available() {
            let mut command = sandbox.command(&line("--threads 5 -o five"));
            assert!(command.env("KEYMAZE_KERNEL", kernel.name()).status().unwrap().success());
            assert!(sandbox.snapshot("one") == sandbox.snapshot("five"), "{preset} on {kernel}");
        }
    }
    let unknown = sandbox.command("generate").env("KEYMAZE_KERNEL", "altivec").output().unwrap();
    crate::support::sandbox::Ran::from(unknown).exits(2).says("KEYMAZE_KERNEL").says("portable");
}

#[test]
fn a_runs_config_makes_the_same_bytes() {
    let sandbox = Sandbox::new();
    sandbox
        .write("room.txt", "S????\n?????\n????D\n")
        .run("generate -n 30 --seed 4 --template room.txt -o old")
        .ok();
    let flags = "--template room.txt --keep 20 --seed 4 --where 'steps > 6' --unique --exclude old --split a=1,b=2 --split-by level --export json";
    sandbox.run(&format!("generate {flags} -o first")).ok();
    std::fs::remove_file(sandbox.path("room.txt")).unwrap();
    std::fs::remove_dir_all(sandbox.path("old")).unwrap();
    sandbox.run("generate --config first/config.toml -o again").ok();
    assert_eq!(sandbox.snapshot("first"), sandbox.snapshot("again"));

    let config = sandbox.read("first/config.toml");
    sandbox.write(
        "typed.toml",
        config.replace("seed = 4", "Seed = \"4\"").replace("\"kept\"", "\"KEPT\""),
    );
    sandbox.run("generate --config typed.toml -o typed").ok();
    assert_eq!(sandbox.snapshot("first"), sandbox.snapshot("typed"));
    sandbox
        .write("empty.toml", "")
        .run("generate -n 1 --config empty.toml -o -")
        .exits(0)
        .says("no setting");
    sandbox.write("later.toml", config.replace("generator-version = 1", "generator-version = 2"));
    sandbox.run("generate --config later.toml").exits(2).says("later.toml").says("upgrade");
    sandbox
        .write("typo.toml", config.replace("keep =", "kep ="))
        .run("generate --config typo.toml")
        .exits(2)
        .says("`keep`");
}

#[test]
fn the_committed_sample_is_what_its_config_makes() {
    let (sandbox, sample) = (Sandbox::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/output/sample"));
    assert!(
        sandbox
            .command("generate -o run --config")
            .arg(format!("{sample}/config.toml"))
            .status()
            .unwrap()
            .success()
    );
    std::fs::remove_file(sandbox.path("run/.keymaze-checksums")).unwrap();
    assert!(
        sandbox.snapshot("run") == sandbox.snapshot(sample),
        "output/sample is no longer reproduced"
    );
}

#[test]
fn joined_shards_equal_the_single_run() {
    let sandbox = Sandbox::new();
    for stretch in ["-n 900 -o whole", "-n 400", "-n 500 --first-index 400"] {
        sandbox.run(&format!("generate --seed 5 --split train=8,test=2 {stretch}")).ok();
    }
    let shards = |name| {
        ["classic-5", "classic-5-from-400"]
            .map(|shard| sandbox.read(&format!("output/{shard}/{name}")))
    };
    assert!(shards("levels.txt").concat() == sandbox.read("whole/levels.txt"));
    let [first, second] = shards("stats.csv");
    assert!(first + second.split_once('\n').unwrap().1 == sandbox.read("whole/stats.csv"));
    assert_eq!(
        sandbox.run("stats output/classic-5 output/classic-5-from-400").ok(),
        sandbox.run("stats whole").ok()
    );
}

#[test]
fn keep_gives_the_first_that_qualify_or_says_why_not() {
    let sandbox = Sandbox::new();
    let kept = sandbox.run("generate --seed 2 --keep 25 --where 'steps in 40..60' -o -").ok();
    let all = sandbox.run("generate --seed 2 -n 1000 -o -").ok();
    let qualifying =
        paragraphs(&all).into_iter().filter(|level| (40..=60).contains(&field(level, "steps")));
    assert_eq!(paragraphs(&kept), qualifying.take(25).collect::<Vec<_>>());
    assert!(sandbox.snapshot("").is_empty());

    let short = sandbox
        .run("generate --seed 2 --keep 5 -n 300 --where 'keys > 0 and steps > 900' -o run")
        .exits(1);
    short
        .says("only 0 of the 5")
        .says("`keys > 0` rejected 0 of")
        .says("it saw 1 to 5")
        .says("were unsolvable");
    assert_eq!(column(&sandbox.read("run/stats.csv"), "index").len(), 0);
}

#[test]
fn unique_exclude_and_split_hold_on_a_grid_with_few_levels() {
    let sandbox = Sandbox::new();
    let tiny = "generate --size 4x3 --algorithm scatter --walls 2 --traps 0 --keys 1 --stats kept";
    sandbox.run(&format!("{tiny} -n 300 --seed 1 -o shipped")).ok();
    let flags = "--unique --exclude shipped --split train=80,test=20 --columns id,layout_id";
    sandbox.run(&format!("{tiny} -n 5000 --seed 2 {flags} -o run")).ok();
    let (csv, shipped) =
        (sandbox.read("run/stats.csv"), column(&sandbox.read("shipped/stats.csv"), "id"));
    let ids: HashSet<_> = column(&csv, "id").into_iter().collect();
    assert!(ids.len() == column(&csv, "id").len() && !shipped.iter().any(|id| ids.contains(id)));

    let mut parts = HashMap::new();
    for (layout, part) in column(&csv, "layout_id").into_iter().zip(column(&csv, "split")) {
        assert_eq!(*parts.entry(layout).or_insert(part.clone()), part);
    }
    sandbox.run("generate -n 4000 --seed 1 --split train=80,test=20 --columns index -o big").ok();
    let test = column(&sandbox.read("big/stats.csv"), "split")
        .iter()
        .filter(|part| *part == "test")
        .count();
    assert!((720..880).contains(&test), "{test}");
}

#[test]
fn files_can_be_left_out() {
    let sandbox = Sandbox::new();
    sandbox.run("generate -n 50 --stats none --no-levels -o bare").ok();
    assert_eq!(
        sandbox.snapshot("bare").keys().collect::<Vec<_>>(),
        [".keymaze-checksums", "config.toml", "summary.json"]
    );
    sandbox.run("generate -n 50 --columns steps,index -o two").ok();
    assert!(sandbox.read("two/stats.csv").starts_with("steps,index\n"));
    assert_eq!(sandbox.json("two/summary.json")["reasons"], serde_json::json!({}));
    sandbox.run("generate -n 50 --seed 1 --columns reason -o lone").ok();
    assert_eq!(column(&sandbox.read("lone/stats.csv"), "reason").len(), 50);
    assert_eq!(
        numbers(&sandbox.read("two/stats.csv"), "index"),
        (0..50).map(f64::from).collect::<Vec<_>>()
    );
}

#[test]
fn typos_get_a_suggestion_and_write_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "trapz = 3\n");
    let mistakes = [
        ("generat", "generate"),
        ("generate --trapz 3", "--traps"),
        ("generate --config mine.toml", "`traps`"),
        ("generate --columns index,stepz", "`steps`"),
        ("generate --where 'dificulty > 3'", "`difficulty`"),
        ("generate --size 3x1 --keys 5", "keys"),
        ("generate -n 0", "from 1 up"),
    ];
    for (line, hint) in mistakes {
        sandbox.run(line).exits(2).says(hint);
    }
    assert_eq!(sandbox.snapshot("").len(), 1);
}

#[test]
fn help_opens_with_examples_and_quiet_is_quiet() {
    let sandbox = Sandbox::new();
    for command in ["", "generate", "pack", "solve", "convert", "presets", "stats", "play"] {
        assert!(sandbox.run(&format!("{command} --help")).ok().starts_with("Example"), "{command}");
    }
    assert_eq!(sandbox.run("generate -n 10 --quiet").exits(0).stderr, "");
    sandbox.run("completions bash").exits(0).prints("--ensure-solvable");
}

#[test]
fn the_cap_on_tries_grows_with_what_is_to_be_kept() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --keep 120000 --size 4x3 --keys 0 --no-levels --stats none -o r").ok();
    assert!(sandbox.read("r/config.toml").contains("count = 12000000\n"));
}
