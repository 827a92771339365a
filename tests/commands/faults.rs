//! Interrupts, kills, full disks, closed pipes and limits.

use std::io::Read;
use std::process::{Child, Command};
use std::time::Duration;

use crate::support::sandbox::{Ran, Sandbox, column};

/// Starts a run that would go on for hours, and waits until it has written rows.
fn endless(sandbox: &Sandbox, flags: &str) -> Child {
    heed_interrupts();
    under_way(sandbox, sandbox.command(&format!("generate -n 1e12 --seed 1 -o run {flags}")))
}

/// The tests may have been started with SIGINT ignored. With a handler, they do not pass that on.
fn heed_interrupts() {
    let always = std::sync::Arc::new(true.into());
    signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, always).unwrap();
}

fn under_way(sandbox: &Sandbox, mut run: Command) -> Child {
    let child = run.spawn().unwrap();
    let has_rows = || {
        sandbox.path("run/.keymaze-work/new/stats.csv").metadata().is_ok_and(|file| file.len() > 0)
    };
    assert!((0..6_000).any(|_| has_rows() || {
        std::thread::sleep(Duration::from_millis(10));
        false
    }));
    child
}

fn signal(child: Child, name: &str) -> Ran {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    child.wait_with_output().unwrap().into()
}

/// `script` in a shell in which `$KEYMAZE` is the binary.
fn shell(sandbox: &Sandbox, script: &str) -> Ran {
    let mut shell = Command::new("sh");
    shell
        .args(["-c", script])
        .env("KEYMAZE", env!("CARGO_BIN_EXE_keymaze"))
        .current_dir(sandbox.path(""));
    shell.output().unwrap().into()
}

fn with_earlier_run() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("generate -n 20 --seed 2 -o run").ok();
    sandbox
}

#[test]
fn ctrl_c_leaves_an_unbroken_run_that_can_be_carried_on() {
    let sandbox = Sandbox::new();
    let ran = signal(endless(&sandbox, "--export json"), "INT").exits(130);
    let summary = sandbox.json("run/summary.json");
    let next = summary["next_index"].as_u64().unwrap();
    assert_eq!(summary["complete"], false);
    assert_eq!(
        sandbox.json("run/levels.json")["levels"].as_array().unwrap().len() as u64,
        summary["kept"]
    );
    ran.says(&format!("keymaze generate --config run/config.toml --first-index {next} -n "));

    sandbox
        .run(&format!("generate --config run/config.toml --first-index {next} -n 100 -o rest"))
        .ok();
    sandbox.run(&format!("generate --seed 1 -n {} -o whole", next + 100)).ok();
    assert!(
        sandbox.read("run/levels.txt") + &sandbox.read("rest/levels.txt")
            == sandbox.read("whole/levels.txt")
    );
    assert!(sandbox.read("whole/stats.csv").starts_with(&sandbox.read("run/stats.csv")));
    assert_eq!(column(&sandbox.read("run/stats.csv"), "tier").len() as u64, next);
}

#[test]
fn ctrl_c_keeps_a_file_for_each_level_exported() {
    let sandbox = Sandbox::new();
    signal(endless(&sandbox, "--export csv"), "INT").exits(130);
    let summary = sandbox.json("run/summary.json");
    assert_eq!(sandbox.snapshot("run/csv").len() as u64, summary["kept"]);
    assert!(!sandbox.path("run/.keymaze-work").exists());
}

#[test]
fn ctrl_c_leaves_an_earlier_run_whole() {
    let sandbox = with_earlier_run();
    let before = sandbox.snapshot("run");
    signal(endless(&sandbox, "--export csv --force"), "INT").exits(130);
    assert!(sandbox.snapshot("run") == before);
}

#[test]
fn the_next_command_clears_away_what_a_killed_one_left() {
    let sandbox = Sandbox::new();
    let names = |folder| Vec::from_iter(sandbox.snapshot(folder).into_keys());
    let mut waiting = sandbox.command("convert - --to json -o out/a.json");
    let mut waiting = waiting.stdin(std::process::Stdio::piped()).spawn().unwrap();
    let _open_stdin = waiting.stdin.take();
    while !sandbox.path("out").exists() || names("out").is_empty() {
        std::thread::sleep(Duration::from_millis(10));
    }
    std::thread::sleep(Duration::from_millis(200));
    sandbox.pipe("SD", "convert - --to json -o out/b.json").ok();
    assert_eq!(names("out").len(), 2, "a living writer's file stays");
    signal(waiting, "KILL");
    sandbox.pipe("SD", "convert - --to json -o out/c.json").ok();
    assert_eq!(names("out"), ["b.json", "c.json"]);

    signal(endless(&sandbox, ""), "KILL");
    std::fs::create_dir(sandbox.path("output")).unwrap();
    std::fs::rename(sandbox.path("run"), sandbox.path("output/classic-1")).unwrap();
    sandbox.run("generate -n 5 --seed 2").ok();
    assert_eq!(names("output"), ["classic-2"]);
}

#[test]
fn a_command_that_is_started_with_sigint_ignored_runs_to_its_end() {
    let (sandbox, mut run) = (Sandbox::new(), Command::new("sh"));
    let script = "trap '' INT; exec \"$0\" generate -q -n 60000 --seed 1 --threads 1 -o run";
    run.args(["-c", script, env!("CARGO_BIN_EXE_keymaze")]).current_dir(sandbox.path(""));
    signal(under_way(&sandbox, run), "INT").exits(0);
    assert_eq!(sandbox.json("run/summary.json")["candidates"], 60_000);
}

#[test]
fn ctrl_c_does_not_wait_for_input_or_for_a_search() {
    heed_interrupts();
    let sandbox = Sandbox::new();
    for line in [
        "analyze -",
        "pack --by steps --targets 9999 --budget 1e15 -o p",
        "evolve --maximize steps --budget 1e15",
    ] {
        let mut child = sandbox.command(line).stdin(std::process::Stdio::piped()).spawn().unwrap();
        let _open_stdin = child.stdin.take();
        std::thread::sleep(Duration::from_millis(700));
        signal(child, "INT").exits(130);
    }
    assert!(sandbox.snapshot("").is_empty());
}

#[test]
fn a_kill_harms_no_earlier_run_and_blocks_no_later_one() {
    let sandbox = with_earlier_run();
    let mut before = sandbox.snapshot("run");
    signal(endless(&sandbox, "--force"), "KILL");
    before.insert(".keymaze-work".into(), Vec::new());
    assert!(sandbox.snapshot("run") == before);

    let fresh = Sandbox::new();
    signal(endless(&fresh, ""), "KILL");
    assert!(!fresh.path("run/summary.json").exists());
    fresh.run("generate -n 5 -o run").ok();
    assert_eq!(fresh.snapshot("run").len(), 5);
}

#[test]
fn a_commit_that_was_cut_short_is_undone_by_the_next_run() {
    let sandbox = with_earlier_run();
    let before = sandbox.snapshot("run");
    // The old files have all been moved aside, and one new file has arrived.
    for (name, bytes) in &before {
        std::fs::remove_file(sandbox.path(&format!("run/{name}"))).unwrap();
        sandbox.write(&format!("run/.keymaze-work/old/{name}"), bytes);
    }
    sandbox.write("run/levels.json", "new").write("run/.keymaze-work/new/summary.json", "new");
    sandbox.write("run/.keymaze-work/journal", "levels.json\nsummary.json");
    sandbox.run("generate -n 5 -o run").exits(2).says("--force");
    assert!(sandbox.snapshot("run") == before);
}

#[test]
fn a_full_disk_or_an_unwritable_folder_is_exit_3() {
    let sandbox = with_earlier_run();
    let before = sandbox.snapshot("run");
    // A limit on the size of files fails writes as a full disk does.
    for line in [
        "generate -o run --force",
        "generate -n 200 -o run --force",
        "pack -n 99 --by steps -o run --force",
        "generate -o new",
    ] {
        shell(&sandbox, &format!("trap '' XFSZ; ulimit -f 20; $KEYMAZE {line}"))
            .exits(3)
            .says("cannot write");
        assert!(sandbox.snapshot("run") == before && !sandbox.path("new").exists(), "{line}");
    }
    sandbox.run("generate -o run/stats.csv/below").exits(3).says("run/stats.csv/below");
    if cfg!(target_os = "linux") {
        for line in [
            "generate -o -",
            "analyze run",
            "solve run",
            "stats run",
            "columns",
            "convert run --to json",
        ] {
            shell(&sandbox, &format!("$KEYMAZE {line} >/dev/full")).exits(3);
        }
    }
}

#[test]
fn force_replaces_only_keymazes_own_files() {
    let sandbox = Sandbox::new();
    sandbox.run("generate -n 20 --export tiled -o run").ok();
    sandbox.write("run/notes.txt", "mine").write("run/tiled/mine.tmx", "mine");
    sandbox.run("generate -n 5 -o run").exits(2).says("--force");
    sandbox.run("generate -n 5 --no-levels -o run --force").ok();
    assert_eq!(
        sandbox.snapshot("run").keys().collect::<Vec<_>>(),
        [".keymaze-checksums", "config.toml", "notes.txt", "stats.csv", "summary.json", "tiled"]
    );
    assert_eq!(sandbox.snapshot("run/tiled").len(), 1);

    sandbox
        .write("run/levels.txt", "S.D\n")
        .run("generate -n 5 -o run --force")
        .exits(2)
        .says("levels.txt");
    assert_eq!(sandbox.read("run/levels.txt"), "S.D\n");
}

#[test]
fn an_output_never_overwrites_its_input() {
    let sandbox = with_earlier_run();
    let before = sandbox.snapshot("run");
    for line in
        ["generate --config run/config.toml", "generate --exclude run", "pack --from run -n 2"]
    {
        sandbox.run(&format!("{line} -o ./run/ --force")).exits(2).says("is an input too");
    }
    assert!(sandbox.snapshot("run") == before);

    sandbox.write("run/levels.txt", "S????\n?????\n????D\n");
    sandbox.write(
        "saga.toml",
        "[[chapter]]\ncount = 1\nkeys = 1\ntraps = 0\ntemplate = 'run/levels.txt'",
    );
    sandbox.run("pack --config saga.toml -o run --force").exits(2).says("is an input too");
}

#[test]
fn two_runs_cannot_share_a_folder() {
    let sandbox = Sandbox::new();
    let first = endless(&sandbox, "");
    let second = sandbox.run("generate -n 5 --seed 2 -o run --force");
    signal(first, "TERM").exits(130);
    second.exits(3).says("another keymaze");
    assert_eq!(sandbox.json("run/summary.json")["seed"], 1);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --seed 1 -o run").ok();
    for line in [
        "generate -n 1e12 -o -",
        "solve run",
        "analyze run",
        "filter run",
        "check run",
        "repair run",
        "convert run --to jsonl",
    ] {
        let mut child = sandbox.command(line).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        assert_eq!(Ran::from(child.wait_with_output().unwrap()).exits(0).stderr, "", "{line}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn limits_are_refused_by_name_within_1_gb() {
    let sandbox = Sandbox::new();
    sandbox
        .write("keys.txt", format!("S{}D", "K".repeat(17)))
        .write("wide.txt", format!("S{}D", ".".repeat(4_095)));
    let nested = format!("{}solvable{}", "(".repeat(65), ")".repeat(65));
    let refusals = [
        ("$KEYMAZE generate --size 100000x100000", "4,096"),
        ("$KEYMAZE generate --keys 17", "16"),
        ("$KEYMAZE solve keys.txt", "16"),
        ("$KEYMAZE solve wide.txt", "4,096"),
        ("yes . | tr -d '\\n' | $KEYMAZE solve - --threads 2", "1 MiB"),
        ("yes ..... | $KEYMAZE solve - --threads 2", "4,096"),
        (&format!("$KEYMAZE generate --where '{nested}'"), "64"),
        ("$KEYMAZE pack -n 1e12", "100,000"),
        ("$KEYMAZE sweep --vary traps=0..1000000:1", "10,000"),
    ];
    for (line, limit) in refusals {
        shell(&sandbox, &format!("export RAYON_NUM_THREADS=2; ulimit -v 1000000; {line}"))
            .exits(2)
            .says(limit);
    }
}

#[test]
fn a_cancelled_pack_fills_no_further_slot() {
    use std::sync::Arc;
    use std::sync::atomic::AtomicU64;
    use std::sync::atomic::Ordering::SeqCst;

    use keymaze::job::{Context, Error, Monitor, Progress};
    use keymaze::{format, pack, store};

    /// Cancels part of the way through the first sample, which has more than enough for each slot.
    #[derive(Default)]
    struct Impatient {
        asked: AtomicU64,
        filled: Arc<AtomicU64>,
    }

    impl Monitor for Impatient {
        fn progress(&self, progress: Progress) {
            self.filled.fetch_max(progress.done, SeqCst);
        }

        fn is_cancelled(&self) -> bool {
            self.asked.fetch_add(1, SeqCst) > 5_000
        }
    }

    let (monitor, mut options) = (Impatient::default(), pack::PackOptions::default());
    let (filled, folder) =
        (monitor.filled.clone(), store::Folder::Memory(format::MemoryFiles::new()));
    (options.search.seed, options.course.count) = (Some(1), Some(200));
    let outcome = pack::build(&options, folder, &Context::new().with_monitor(monitor));
    assert!(matches!(outcome, Err(Error::Cancelled)));
    assert_eq!(filled.load(SeqCst), 0);
}
