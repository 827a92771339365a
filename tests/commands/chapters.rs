//! Moving levels about, within chapters and between them.

use crate::support::sandbox::Sandbox;

const CAMPAIGN: &str = r#"size = "14x9"
[pack]
by = "steps"
[[chapter]]
name = "One"
count = 3
range = "20..30"
[[chapter]]
name = "Two"
count = 1
by = "turns"
range = "12..12"
[[chapter]]
name = "Three"
targets = [40, 50]
where = "steps > 35"
"#;

fn listed(sandbox: &Sandbox, key: &str) -> Vec<serde_json::Value> {
    let pack = sandbox.json("p/pack.json");
    pack["levels"].as_array().unwrap().iter().map(|level| level[key].clone()).collect()
}

#[test]
fn any_move_keeps_the_chapters_and_can_be_undone() {
    let sandbox = Sandbox::new();
    sandbox.write("c.toml", CAMPAIGN).run("pack --config c.toml --seed 1 --export json -o p").ok();
    let (before, chapters, names) =
        (sandbox.tree("p"), listed(&sandbox, "chapter"), listed(&sandbox, "name"));
    for (from, to) in
        (1..=6).flat_map(|from| (1..=6).map(move |to| (from, to))).filter(|(a, b)| a != b)
    {
        sandbox.run(&format!("pack --update p --move {from}:{to}")).ok();
        assert_eq!(listed(&sandbox, "chapter"), chapters);
        assert_eq!(listed(&sandbox, "name")[to - 1], names[from - 1]);
        sandbox.run("verify p").ok();
        sandbox.run(&format!("pack --update p --move {to}:{from}")).ok();
        for (name, bytes) in &before {
            assert_eq!(
                sandbox.read(&format!("p/{name}")),
                String::from_utf8_lossy(bytes),
                "{from}:{to}"
            );
        }
    }
}

#[test]
fn the_curve_goes_on_wherever_its_levels_have_moved() {
    for curve in ["ramp", "waves"] {
        let [plain, moved] = ["1:1", "6:1"].map(|moved| {
            let sandbox = Sandbox::new();
            sandbox
                .run(&format!(
                    "pack -n 6 --by steps --range 20..45 --curve {curve} --size 14x9 --seed 4 -o p"
                ))
                .ok();
            sandbox.run(&format!("pack --update p --move {moved}")).ok();
            sandbox.run("pack --update p --extend 3").ok();
            listed(&sandbox, "target").split_off(6)
        });
        assert_eq!(moved, plain);
        assert!(moved[2].as_f64() > Some(45.0), "{moved:?}");
    }
}
