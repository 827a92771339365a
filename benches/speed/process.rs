//! The whole command: its speed beside the peer, and how it scales in threads, levels and memory.

use std::process::Stdio;
use std::time::Duration;

use oracle::Oracle;

use crate::peer::{SCATTER, SEED, Set, TURNS, ratio_header, ratio_row};
use crate::support::sandbox::{Sandbox, column};
use crate::{header, medians, seconds};

const LEAN: &str = "--columns index,solvable,steps --no-levels";

/// The seconds that `generate` takes from start to exit, writing a fresh folder called `run`.
fn generate(sandbox: &Sandbox, count: u64, flags: &str) -> f64 {
    let _ = std::fs::remove_dir_all(sandbox.path("run"));
    seconds(|| {
        drop(
            sandbox
                .run(&format!("generate {SCATTER} --seed {SEED} -n {count} -o run {flags}"))
                .ok(),
        )
    })
}

/// Two halves that share nothing, which shows what the machine's second core is worth.
fn in_two_processes(count: u64, flags: &str) -> f64 {
    let (sandboxes, flags) = ([Sandbox::new(), Sandbox::new()], format!("--threads 1 {flags}"));
    seconds(|| {
        std::thread::scope(|scope| {
            for sandbox in &sandboxes {
                scope.spawn(|| generate(sandbox, count / 2, &flags));
            }
        })
    })
}

pub fn speed() {
    ratio_header();
    let (sandbox, set) = (Sandbox::new(), Set::new(SCATTER, 3_000));
    let rows = [
        ("`generate`, three columns, no dump", LEAN, 200_000),
        ("`generate`, default columns and dump", "", 50_000),
    ];
    for (work, flags, count) in rows {
        let times = medians(|| {
            let (line, mut taken) = (format!("--threads 1 {flags}"), 0.0);
            let (answers, peer) =
                set.peer(Oracle::steps, || taken += generate(&sandbox, count, &line));
            let written = column(&sandbox.read("run/stats.csv"), "steps");
            assert!(answers.iter().zip(written).all(|(answer, cell)| *answer == cell.parse().ok()));
            [taken / (count as f64 * TURNS as f64), peer]
        });
        ratio_row(work, times);
    }
}

pub fn scale() {
    header(&["measure", "figure"]);
    let sandbox = Sandbox::new();
    for (what, flags, count) in
        [("three columns", LEAN, 500_000), ("default columns and dump", "", 100_000)]
    {
        let [one, two, apart] = medians(|| {
            (0..TURNS / 2).fold([0.0; 3], |[one, two, apart], _| {
                let on =
                    |threads| generate(&sandbox, count, &format!("--threads {threads} {flags}"));
                [one + on(1), two + on(2), apart + in_two_processes(count, flags)]
            })
        });
        println!("| two threads against one, {what} | {:.2}x |", one / two);
        println!("| the same work in two separate processes | {:.2}x |", one / apart);
    }
    sandbox.run(&format!("generate --seed {SEED} --keep 100000 -o read")).ok();
    let [one, two, apart] = medians(|| {
        let on = |threads| {
            let mut analyze = sandbox.command(&format!("analyze -q read --threads {threads}"));
            assert!(analyze.stdout(Stdio::null()).status().unwrap().success());
        };
        let twice_at_once = || {
            std::thread::scope(|scope| {
                scope.spawn(|| on(1));
                on(1);
            })
        };
        [seconds(|| on(1)), seconds(|| on(2)), seconds(twice_at_once) / 2.0]
    });
    println!("| two threads against one, `analyze` of level text | {:.2}x |", one / two);
    println!("| the same work in two separate processes | {:.2}x |", one / apart);
    let [small, large] =
        medians(|| [100_000, 1_000_000].map(|count| generate(&sandbox, count, "")));
    println!("| time for 1,000,000 levels against 100,000 | {:.1}x |", large / small);

    sandbox.run(&format!("generate --seed {SEED} --keep 1e6 -o million")).ok();
    let commands = [
        "generate -n 1e6 -o big",
        "generate -n 1e7 -o big",
        "analyze read",
        "analyze million",
        "filter million --where 'steps > 50'",
        "filter million --sort difficulty --top 100",
        "stats million --group-by keys --correlate --heatmap steps,difficulty",
        "filter million --unique",
        "filter million --sort difficulty",
    ];
    for line in commands {
        let (_, megabytes) = watched(&sandbox, line);
        println!("| peak memory, `{line}` | {megabytes:.0} MB |");
        let _ = std::fs::remove_dir_all(sandbox.path("big"));
    }
    sandbox.run("report million -o report.html").ok();
    let megabytes = sandbox.read("report.html").len() as f64 / 1e6;
    println!("| size of the page from `report million` | {megabytes:.2} MB |");
}

/// A command's seconds, and its peak resident megabytes as Linux reports them (elsewhere NaN).
pub fn watched(sandbox: &Sandbox, line: &str) -> (f64, f64) {
    let mut peak = f64::NAN;
    let taken = seconds(|| {
        let mut child =
            sandbox.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        while child.try_wait().unwrap().is_none() {
            let status =
                std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            let high_water = status.lines().find_map(|line| {
                line.strip_prefix("VmHWM:")?.strip_suffix("kB")?.trim().parse().ok()
            });
            peak = high_water.map_or(peak, |kibibytes: f64| kibibytes * 1_024.0 / 1e6);
            std::thread::sleep(Duration::from_millis(2));
        }
        assert!(child.wait().unwrap().success(), "{line}");
    });
    (taken, peak)
}
