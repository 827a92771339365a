//! The measures of trickiness, worked out again the slow way from their definitions.

use std::cell::RefCell;
use std::collections::HashMap;

use engine::measure::{Measured, Meter};
use keymaze::{Level, Solver, TrickinessVersion};
use oracle::{Oracle, State};
use pathfinding::prelude::{dijkstra, dijkstra_all};
use proptest::prelude::*;

use crate::support::agreement::spearman;
use crate::support::levels::{boundary_sizes, for_all, levels, small_sizes};
use crate::support::sandbox::{Sandbox, column, numbers};

const COLUMNS: &str = "steps,route,keys,decisions,order_miss,order_excess,lure,fork_turns,\
                       idle_hazards,idle_gates,trickiness,surprise";

fn analyzed(levels: &str) -> String {
    Sandbox::new().pipe(levels, &format!("analyze - --columns {COLUMNS}")).ok()
}

fn figure(rows: &str, name: &str) -> f64 {
    numbers(&analyzed(&(rows.replace('/', "\n") + "\n")), name)[0]
}

fn first_trickiness(level: &str) -> f64 {
    let mut meter = Meter::from(Solver::new());
    meter.trickiness = TrickinessVersion::One;
    Measured::new(&level.parse().unwrap(), meter).trickiness().unwrap().value()
}

/// Checks each solvable one of some random levels, given its oracle and its cells or its `text` by name.
fn for_solvable(
    cases: u32,
    levels: impl Strategy<Value = Level>,
    check: impl Fn(&Oracle, &dyn Fn(&str) -> String),
) {
    let texts = RefCell::new(Vec::new());
    for_all(cases, levels, |level| texts.borrow_mut().push(format!("{level}\n")));
    let texts = texts.into_inner();
    let csv = analyzed(&texts.concat());
    let cells: HashMap<_, _> = COLUMNS.split(',').map(|name| (name, column(&csv, name))).collect();
    let mut checked = 0;
    for (row, text) in texts.iter().enumerate() {
        if cells["steps"][row].is_empty() {
            assert!(COLUMNS.split(',').skip(3).all(|name| cells[name][row].is_empty()), "{text}");
        } else {
            println!("{text}");
            let cell = |name: &str| if name == "text" { text } else { &cells[name][row] }.clone();
            check(&Oracle::new(text), &cell);
            checked += 1;
        }
    }
    assert!(checked > cases / 4, "only {checked} levels were solvable");
}

/// The squares one move on with the keys `held`, which stay as they are. The door may be entered,
/// but if it is shut it leads nowhere.
fn onward(oracle: &Oracle, square: u32, held: u32) -> Vec<u32> {
    let is_door = |square: u32| oracle.tiles[square as usize] == b'D';
    if is_door(square) && !oracle.door_passable && !oracle.is_won((square, held)) {
        return Vec::new();
    }
    let may_enter = |&next: &u32| is_door(next) || oracle.enter(next, held).is_some();
    oracle.around(square).into_iter().flatten().filter(may_enter).collect()
}

fn distances(oracle: &Oracle, (from, held): State) -> HashMap<u32, u64> {
    let moves = |&square: &u32| onward(oracle, square, held).into_iter().map(|next| (next, 1));
    let found = dijkstra_all(&from, moves).into_iter().map(|(square, (_, steps))| (square, steps));
    found.chain([(from, 0)]).collect()
}

/// How long the rest looks to the planner, and each number of steps that it may take, with its
/// chance.
fn plans(oracle: &Oracle, state: State, keys: &[u32]) -> (f64, Vec<(u64, f64)>) {
    let from_here = distances(oracle, state);
    if keys.is_empty() {
        let door = oracle.tiles.iter().position(|&tile| tile == b'D').unwrap() as u32;
        return (from_here[&door] as f64, vec![(from_here[&door], 1.0)]);
    }
    let in_reach: Vec<_> = keys.iter().copied().filter(|key| from_here.contains_key(key)).collect();
    let mut choices = Vec::new();
    for &key in &in_reach {
        let is_on_the_way = |&other: &u32| {
            other != key
                && from_here[&other] + distances(oracle, (other, state.1))[&key] == from_here[&key]
        };
        if !in_reach.iter().any(is_on_the_way) {
            let rest: Vec<_> = keys.iter().copied().filter(|&other| other != key).collect();
            let (felt, outcomes) = plans(oracle, oracle.enter(key, state.1).unwrap(), &rest);
            choices.push((from_here[&key], from_here[&key] as f64 + 0.8 * felt, outcomes));
        }
    }
    let total: f64 = choices.iter().map(|choice| choice.1.powf(-15.0)).sum();
    let mut all = Vec::new();
    for (leg, felt, outcomes) in &choices {
        for (steps, chance) in outcomes {
            all.push((leg + steps, chance * felt.powf(-15.0) / total));
        }
    }
    (choices.iter().map(|choice| choice.1).fold(f64::MAX, f64::min), all)
}

fn check_order(oracle: &Oracle, cell: &dyn Fn(&str) -> String) {
    let is_key = |&square: &u32| b"Krgbyp".contains(&oracle.tiles[square as usize]);
    let keys: Vec<_> = (0..oracle.tiles.len() as u32).filter(is_key).collect();
    let (best, (_, outcomes)) = (oracle.steps().unwrap(), plans(oracle, oracle.start(), &keys));
    let miss: f64 = outcomes.iter().filter(|outcome| outcome.0 > best).map(|o| o.1).sum();
    let excess: f64 = outcomes.iter().map(|(steps, chance)| (steps - best) as f64 * chance).sum();
    let found = |name| cell(name).parse::<f64>().unwrap();
    assert!((found("order_miss") - miss).abs() < 0.000_501, "{miss}");
    assert!((found("order_excess") - excess).abs() < 0.005_01, "{excess}");
}

fn check_legs(oracle: &Oracle, cell: &dyn Fn(&str) -> String) {
    let place = |square: u32| (square % oracle.width as u32, square / oracle.width as u32);
    let is_junction = |square| {
        let is_floor = |side: &u32| !b"#^E".contains(&oracle.tiles[*side as usize]);
        oracle.around(square).into_iter().flatten().filter(is_floor).count() > 2
    };
    let (mut from, mut here, mut lure, mut turns) = (oracle.start(), oracle.start(), 0, 0);
    for letter in cell("route").chars() {
        here = oracle.play(here, letter).unwrap();
        if here.1 == from.1 && !oracle.is_won(here) {
            continue;
        }
        let (steps, goal) = (distances(oracle, from), here.0);
        let back = distances(oracle, (goal, from.1));
        for (&square, &there) in &steps {
            let (a, b) = (place(square), place(goal));
            let looks = there + u64::from(a.0.abs_diff(b.0) + a.1.abs_diff(b.1));
            let leads_on = !onward(oracle, square, from.1).is_empty();
            let is_on_the_way = leads_on && there + back[&square] == steps[&goal];
            lure += u64::from(looks < steps[&goal] && !is_on_the_way);
        }
        // A step outweighs all turns.
        let moves = |&(square, came): &(u32, Option<u32>)| {
            onward(oracle, square, from.1).into_iter().map(move |next| {
                let direction = Some(next.wrapping_sub(square));
                (
                    (next, direction),
                    1_000 + u64::from(came.is_some() && came != direction && is_junction(square)),
                )
            })
        };
        turns += dijkstra(&(from.0, None), moves, |state| state.0 == goal).unwrap().1 % 1_000;
        from = here;
    }
    assert_eq!([cell("lure"), cell("fork_turns")], [lure, turns].map(|n| n.to_string()));
}

fn check_idle(oracle: &Oracle, cell: &dyn Fn(&str) -> String) {
    for (name, symbols) in [("idle_hazards", &b"^E"[..]), ("idle_gates", b"RGBYP")] {
        let idle = oracle.idle(symbols);
        assert_eq!(cell(name), idle.to_string(), "{name}");
    }
}

#[test]
fn the_planner_agrees_with_listing_every_order() {
    for_solvable(1_000, levels(small_sizes(), 5), check_order);
    for_solvable(40, levels(boundary_sizes(), 3), check_order);
}

#[test]
fn lures_and_fork_turns_agree_with_the_oracle() {
    for_solvable(1_500, levels(small_sizes(), 5), check_legs);
    for_solvable(60, levels(boundary_sizes(), 3), check_legs);
}

#[test]
fn idle_pieces_agree_with_solving_again_for_each() {
    for_solvable(3_000, levels(small_sizes(), 6), check_idle);
    for_solvable(30, levels(boundary_sizes(), 2), check_idle);
}

#[test]
fn worked_values_of_order_miss() {
    for (rows, steps, miss) in [
        ("S....................KK.D", 24.0, 0.0),
        ("K.S..K..../#########D", 12.0, 0.004),
        ("K....S..K./#########D", 15.0, 0.036),
        ("K.....S..K../###########D", 18.0, 0.075),
        ("K...S..K...K/####.#######/####D#######", 24.0, 0.012),
    ] {
        assert_eq!([figure(rows, "steps"), figure(rows, "order_miss")], [steps, miss], "{rows}");
    }
}

#[test]
fn trickiness_follows_its_formula() {
    for_solvable(500, levels(small_sizes(), 5), |_, cell| {
        let found = |name| cell(name).parse::<f64>().unwrap();
        let expected = 100.0 * found("surprise") / (found("surprise") + 20.0);
        assert!((found("trickiness") - expected).abs() < 0.050_1, "{expected}");
    });
}

#[test]
fn version_1_follows_its_formula() {
    for_solvable(500, levels(small_sizes(), 5), |_, cell| {
        let found = |name| cell(name).parse::<f64>().unwrap();
        let pitfalls = found("fork_turns") + found("lure") / 5.0;
        let half = 10.0 * (found("keys") + 1.0);
        let rated = 100.0 * (1.0 - (1.0 - found("order_miss")) * half / (half + pitfalls));
        let expected = if found("decisions") == 0.0 { 0.0 } else { rated };
        assert!((first_trickiness(&cell("text")) - expected).abs() < 0.050_1, "{expected}");
    });
}

#[test]
fn a_corridor_is_not_tricky_however_it_winds() {
    let corridor = "S....../######./......K/.######/......./######./D......";
    assert!(figure(corridor, "lure") > 0.0);
    assert_eq!(first_trickiness(&corridor.replace('/', "\n")), 0.0);
    // The walker may turn back only once it has the key, as that leads to a new state.
    assert_eq!(figure(&corridor.replace('K', "."), "trickiness"), 0.0);
}

#[test]
fn version_1_is_not_length_again() {
    let correlation = correlation_with_steps(1, "classic");
    assert!(correlation <= 0.7, "{correlation}");
}

#[test]
fn trickiness_goes_with_length_as_the_manual_says() {
    for (preset, expected) in [("classic", 0.65..0.75), ("puzzle", 0.25..0.45)] {
        let correlation = correlation_with_steps(2, preset);
        assert!(expected.contains(&correlation), "{preset}: {correlation}");
    }
}

fn correlation_with_steps(version: u32, preset: &str) -> f64 {
    let sandbox = Sandbox::new();
    sandbox.write("c.toml", format!("preset = '{preset}'\n[run]\ntrickiness-version = {version}"));
    sandbox
        .run("generate --config c.toml --keep 1000 --seed 5 --columns steps,trickiness -o r")
        .ok();
    let csv = sandbox.read("r/stats.csv");
    spearman(&numbers(&csv, "trickiness"), &numbers(&csv, "steps"))
}
