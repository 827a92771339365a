//! The playable page's script against the library: the same moves, figures and hints.

use std::cell::RefCell;
use std::collections::HashSet;
use std::fs;
use std::process::Command;

use keymaze::{Direction, Figures, Level, Objective, Player, Solver};

use crate::support::levels::{for_all, levels, small_sizes};
use crate::support::sandbox::Sandbox;

/// The positions tried on each level.
const POSITIONS: usize = 60;
const OBJECTIVES: [Objective; 3] = [Objective::Shortest, Objective::Cheapest, Objective::Safest];

/// Each line holds a level's number, a route to some position, and the answers there.
const DRIVER: &str = r#"
globalThis.document = { getElementById: (id) => ({ textContent: data[id] }) };
const [{ Grid, MOVES }, { Game }, { Hinter }, { step }] = await Promise.all(
  ["grid", "game", "hints", "rules"].map((name) => import(`./modules/${name}.js`)),
);
const hinters = JSON.parse(data.levels).map((card) => new Grid(card)).map((grid) => [grid, new Hinter(grid)]);
for (const line of (await import("node:fs")).readFileSync("expected.txt", "utf8").trimEnd().split("\n")) {
  const [number, route] = line.split(" ");
  const [grid, hinter] = hinters[number];
  const game = new Game(grid);
  for (const move of route) game.move(move);
  const { player, figures } = game.position;
  const legal = MOVES.filter((move) => !step(grid, player, move).stop).join("");
  const hint = await hinter.bestMove(player);
  if (game.nextOnRoute && game.nextOnRoute !== hint) throw new Error(`two hints differ: ${line}`);
  console.log([number, route, legal, figures.exposure, figures.cost, hint ?? "-"].join(" "));
}"#;

fn between<'a>(page: &'a str, before: &str, after: &str) -> &'a str {
    page.split_once(before).unwrap().1.split_once(after).unwrap().0
}

/// Positions that are not yet won, spread over all that can be reached, each with a route to it.
fn positions(level: &Level) -> Vec<(Player, String)> {
    let mut found = vec![(level.player(), String::new())];
    let mut seen = HashSet::from([level.player()]);
    let mut next = 0;
    while let Some((player, route)) = found.get(next).cloned() {
        for way in Direction::ALL {
            if let Ok(moved) = level.step(player, way)
                && !level.is_won(moved)
                && seen.insert(moved)
            {
                found.push((moved, format!("{route}{}", way.letter())));
            }
        }
        next += 1;
    }
    found.into_iter().step_by(next.div_ceil(POSITIONS)).collect()
}

#[test]
#[ignore = "needs node"]
fn the_page_moves_and_hints_as_the_library_does() {
    let all = RefCell::new(Vec::new());
    for_all(400, levels(small_sizes(), 4), |level| all.borrow_mut().push(level));
    let (all, sandbox) = (all.into_inner(), Sandbox::new());
    let text = |(level, objective)| format!("objective: {objective}\n{level}\n");
    sandbox.write(
        "levels.txt",
        String::from_iter(all.iter().zip(OBJECTIVES.iter().cycle()).map(text)),
    );
    sandbox.run("convert levels.txt --to html -o play.html").ok();

    let mut expected = String::new();
    for (number, level) in all.iter().enumerate() {
        for (player, route) in positions(level) {
            let legal = Direction::ALL.into_iter().filter(|&way| level.step(player, way).is_ok());
            let legal: String = legal.map(Direction::letter).collect();
            let hint = Solver::new().hint(level, player, OBJECTIVES[number % OBJECTIVES.len()]);
            let hint = hint.map_or('-', keymaze::Move::letter);
            let Figures { exposure, cost, .. } = level.replay(&route.parse().unwrap()).figures;
            expected += &format!("{number} {route} {legal} {exposure} {cost} {hint}\n");
        }
    }
    assert!(expected.lines().filter(|line| !line.ends_with('-')).count() > 5_000);
    sandbox.write("expected.txt", &expected);

    let page = sandbox.read("play.html");
    let data =
        ["levels", "tiles"].map(|id| (id, between(&page, &format!("id=\"{id}\">"), "</script>")));
    let data: serde_json::Value = data.into_iter().collect();
    for module in
        fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/view/html/modules")).unwrap()
    {
        let module = module.unwrap();
        sandbox.write(
            &format!("modules/{}", module.file_name().display()),
            fs::read(module.path()).unwrap(),
        );
    }
    sandbox.write("package.json", r#"{"type": "module"}"#);
    sandbox.write("page.js", format!("const data = {data};{DRIVER}"));
    let ran = Command::new("node").arg("page.js").current_dir(sandbox.path("")).output().unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));

    let found = String::from_utf8(ran.stdout).unwrap();
    assert_eq!(found.lines().count(), expected.lines().count());
    for (found, expected) in found.lines().zip(expected.lines()) {
        let number: usize = expected.split(' ').next().unwrap().parse().unwrap();
        assert_eq!(found, expected, "\n{}", all[number]);
    }
}
