//! `--export tasks`, `score`, and the forms that `solve --route` takes.

use oracle::Oracle;
use serde_json::{Value, json};

use crate::support::sandbox::{Sandbox, column};

fn rows(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn prompt(level: &str) -> String {
    let tasks = Sandbox::new().pipe(level.replace('/', "\n"), "convert - --to tasks").ok();
    rows(&tasks)[0]["prompt"].as_str().unwrap().to_owned()
}

#[test]
fn a_run_exports_tasks_with_true_answers_and_its_own_split() {
    let sandbox = Sandbox::new();
    let flags = "-n 60 --seed 1 --include-unsolvable --split train=70,test=30 --columns id,split";
    sandbox.run(&format!("generate {flags} --export tasks -o run")).ok();
    let (tasks, stats) = (rows(&sandbox.read("run/tasks.jsonl")), sandbox.read("run/stats.csv"));
    for name in ["id", "split"] {
        assert_eq!(
            Vec::from_iter(tasks.iter().map(|it| it[name].as_str().unwrap())),
            column(&stats, name)
        );
    }
    let mut unsolvable = 0;
    for task in &tasks {
        let [level, answer, prompt] =
            ["level", "answer", "prompt"].map(|it| task[it].as_str().unwrap());
        let oracle = Oracle::new(level);
        assert_eq!(task["par"], oracle.steps().map_or(-1, |steps| steps as i64));
        if task["par"] == -1 {
            assert_eq!(answer, "impossible");
            unsolvable += 1;
        } else {
            assert_eq!(oracle.replay(answer).map(|figures| figures[0]), oracle.steps());
            assert!(!prompt.contains(answer));
        }
    }
    assert!((10..50).contains(&unsolvable));
    sandbox.run("verify run").ok();
    assert_eq!(
        sandbox.run("convert run/tasks.jsonl --to tasks").ok(),
        sandbox.read("run/tasks.jsonl")
    );
}

#[test]
fn a_prompt_has_the_rules_of_its_level_and_no_others() {
    let cases = [
        ("S#D", "enter a wall"),
        ("S^D", "square of a trap."),
        ("SED", "square of an enemy."),
        ("SKD", "once you hold the key. You cannot enter a closed door"),
        ("closed-door: passable/SDK", "walk over a closed door"),
        ("keys-needed: 1/KSKD", "any 1 of the 2 keys"),
        ("keys-needed: 0/SrRD", "gate until you hold a key of its colour"),
        ("mechanics: ice/S~D", "is a slide"),
        ("mechanics: arrows/S>D", "`>` arrow that points right"),
        ("mechanics: locks/SfLD", "uses up one small key"),
        ("mechanics: patrols/S}.D", "each patrol takes one step"),
        ("mechanics: chasers/MS.D", "each chaser takes two steps"),
        ("mechanics: chasers/chaser-speed: 1/MS.D", "each chaser takes one step"),
        ("mechanics: exits/DSD", "any open door"),
        ("S7D", "does not count in this task"),
        ("objective: cheapest/costs: 2,0=40/S7D", "listed here: (2,0) costs 40."),
        ("objective: safest/^S.D", "least exposure"),
    ];
    let prompts = cases.map(|(level, _)| prompt(level));
    for (place, (level, rule)) in cases.iter().enumerate() {
        assert!(prompts[place].contains(rule), "{level}:\n{}", prompts[place]);
        assert_eq!(prompts[place].contains("wait (W)"), level.contains(['}', 'M']), "{level}");
    }
    let plain = prompt("S.D");
    for word in ["wall", "die", "key", "gate", "slide", "arrow", "lock", "patrol", "chaser", "cost"]
    {
        assert!(!plain.contains(word), "{word} in {plain}");
    }
}

#[test]
fn a_prompt_gives_nothing_away() {
    let labelled = "; go RR twice/name: Two to the right/hint: RR/objective: cheapest/par: 2/S.D";
    assert_eq!(prompt(labelled), prompt("objective: cheapest/S.D"));
    assert_eq!(prompt("S#D.").replace("S#D.", "S.D#"), prompt("S.D#"));
}

/// Six tasks: the second is the first in a mirror, and the last two are unsolvable.
fn with_tasks() -> (Sandbox, Vec<String>) {
    let levels = "split: test\nS..\n^.D\n\nsplit: test\n..S\nD.^\n\n\
        split: train\nobjective: cheapest\nS9D\n...\n\nsplit: train\nS.K.D\n\nS#D\n\nS^D\n";
    let sandbox = Sandbox::new();
    sandbox.pipe(levels, "convert - --to tasks -o tasks.jsonl").ok();
    let tasks = rows(&sandbox.read("tasks.jsonl"));
    (sandbox, tasks.iter().map(|task| task["id"].as_str().unwrap().to_owned()).collect())
}

fn answers(ids: &[String], replies: &[&str]) -> String {
    ids.iter()
        .zip(replies)
        .map(|(id, reply)| format!("{}\n", json!({"id": id, "answer": reply})))
        .collect()
}

const REPLIES: [&str; 6] = ["<answer>E2 S</answer>", "D", "RR", "impossible", "No path.", "what?"];

#[test]
fn every_task_counts_once_and_failures_are_told_apart() {
    let (sandbox, ids) = with_tasks();
    assert_eq!(ids[1], format!("{}-2", ids[0]));
    sandbox.write("a.jsonl", answers(&ids, &REPLIES));
    let each = sandbox.run("score tasks.jsonl a.jsonl --rows").ok();
    let outcomes = ["won", "died", "won", "gave_up", "impossible", "unreadable"];
    assert_eq!(column(&each, "outcome"), outcomes);
    assert_eq!(column(&each, "excess"), ["0", "", "6", "", "", ""]);
    sandbox.pipe(each, "stats - --group-by split,outcome").prints("gave_up").ok();

    let report = |flags: &str| {
        let printed = sandbox.run(&format!("score tasks.jsonl a.jsonl --json {flags}")).ok();
        serde_json::from_str::<Value>(&printed).unwrap()
    };
    let all = report("--bands 0.07");
    // The interval is SciPy's.
    assert_eq!(all["at_par"], json!({"count": 1, "share": 0.25, "interval": [0.0456, 0.6994]}));
    let counts = ["correct", "won", "impossible"].map(|name| &all[name]["count"]);
    assert_eq!(json!([all["tasks"], all["solvable"], counts]), json!([6, 4, [3, 2, 1]]));
    assert_eq!(all["failures"]["died"]["share"], 0.1667);
    assert_eq!(all["splits"]["test"]["won"], report("--split test")["won"]);
    let surprises =
        column(&sandbox.run("analyze tasks.jsonl --columns index,surprise").ok(), "surprise");
    let low = surprises.iter().filter(|it| it.parse().is_ok_and(|bits: f64| bits < 0.07)).count();
    assert_eq!(json!([all["bands"][0]["tasks"], all["bands"][1]["tasks"]]), json!([low, 4 - low]));
}

#[test]
fn missing_repeated_and_unknown_answers_never_flatter() {
    let (sandbox, ids) = with_tasks();
    let score = |answers: String| sandbox.pipe(answers, "score tasks.jsonl -");
    let first = answers(&ids, &REPLIES[..1]);
    score(first.clone()).says("no answer to 5 tasks").prints("16.7%").prints("missing").ok();
    score(first.repeat(2)).exits(2).says("-:2: the task").says("answered twice");
    score(first.replace(&ids[0], "other")).exits(2).says("no task has the id `other`");
    score(r#"{"answer": "RRD"}"#.into()).exits(2).says("no `id`");
    score(String::new()).exits(2).says("holds no answer");
    sandbox.run("score tasks.jsonl tasks.jsonl --split val").exits(2).says("`test` and `train`");
    sandbox.write("twice.jsonl", sandbox.read("tasks.jsonl").repeat(2));
    sandbox.run("score twice.jsonl tasks.jsonl").exits(2).says("twice.jsonl:7");
    sandbox.write("a.jsonl", first).run("score a.jsonl tasks.jsonl").exits(2).says("no `level`");
}

#[test]
fn the_tasks_own_answers_are_never_taken_for_the_models() {
    let (sandbox, _) = with_tasks();
    let with_column = |name: &str| {
        let mut tasks = rows(&sandbox.read("tasks.jsonl"));
        tasks[0][name] =
            json!([{"role": "user", "content": "?"}, {"role": "assistant", "content": "RRD"}]);
        String::from_iter(tasks.iter().map(|task| format!("{task}\n")))
    };
    sandbox.pipe(with_column("response"), "score tasks.jsonl -").prints("16.7%").ok();
    sandbox.pipe(with_column("said"), "score tasks.jsonl -").exits(2).says("--column");
    sandbox.pipe(with_column("said"), "score tasks.jsonl - --column said").prints("16.7%").ok();
    sandbox.run("score tasks.jsonl tasks.jsonl").says("own answers").prints("100.0%").ok();
}

#[test]
fn answers_score_the_same_as_json_or_as_a_spreadsheet_saves_them() {
    let (sandbox, ids) = with_tasks();
    let lines = answers(&ids, &REPLIES);
    let score = |answers: &str| sandbox.pipe(answers, "score tasks.jsonl - --rows").ok();
    let cells =
        ids.iter().zip(REPLIES).rev().map(|(id, reply)| format!("\"So:\n{reply}\";{id}\r\n"));
    let sheet = format!("\u{feff}My model\r\nAnswer;ID\r\n{}", String::from_iter(cells));
    let outcomes = |answers: &str| column(&score(answers), "outcome");
    assert_eq!(score(&format!("{:#}", json!(rows(&lines)))), score(&lines));
    assert_eq!(outcomes(&sheet.replace("So:", "Answer:")), outcomes(&lines));
}

#[test]
fn solve_takes_a_route_in_any_form() {
    let judge = |level: &str, route: &str| {
        Sandbox::new().pipe(level, &format!("solve - --route '{route}'"))
    };
    for route in ["right 2, south", "(0,0) (2,0) (2,1)", "So: <answer>→→↓</answer>"] {
        judge("S..\n##D", route).prints("nothing is better").ok();
    }
    judge("S..\n##D", "(0,0) (2,1)").exits(1).prints("no straight line");
    judge("S..\n##D", "impossible").exits(1).prints("but it can be won");
    judge("S#D", "impossible").prints("you are right").ok();
    judge("S.D", "R999999999999").exits(2).says("limit");
}
