//! The columns that come from a level's states, and the oracle itself on worked examples.

use engine::measure::Measured;
use keymaze::{Column, Level, Objective, Solver};
use oracle::Oracle;
use oracle::mechanics::{Analysis, Model};

use super::mixes::{MOST_STATES, for_all_mixes};
use crate::support::levels::{for_all, levels, small_sizes};

/// The cells of `columns`, as a CSV file would have them.
pub fn cells<const N: usize>(level: &Level, columns: [&str; N]) -> [String; N] {
    let measured = Measured::new(level, Solver::new());
    columns.map(|name| {
        let mut cell = String::new();
        Column::named(name).unwrap().write(&measured, &mut cell);
        cell
    })
}

/// To so many `decimals`, with a half going up.
fn rounded(figure: f64, decimals: u8) -> String {
    let scale = 10_f64.powi(decimals.into());
    format!("{:.*}", decimals.into(), (figure * scale + 1e-9).round() / scale)
}

fn assert_same_columns(level: &Level, analysis: &Analysis) {
    let best = analysis.best("shortest");
    let figure = |it: usize| best.as_ref().map_or(String::new(), |best| best.1[it].to_string());
    let expected = [
        best.is_some().to_string(),
        figure(0),
        figure(1),
        figure(2),
        analysis.positions.len().to_string(),
        rounded(analysis.doomed(), 3),
        analysis.best_routes().to_string(),
        analysis.surprise().map_or(String::new(), |bits| rounded(bits, 2)),
    ];
    let columns =
        ["solvable", "steps", "exposure", "cost", "states", "doomed", "best_routes", "surprise"];
    assert_eq!(cells(level, columns), expected, "\n{level}");
}

#[test]
fn the_columns_of_mixes_are_exact() {
    for_all_mixes(2_000, |mix, analysis, _| assert_same_columns(&mix.level(), analysis));
}

#[test]
fn so_are_those_of_plain_levels_on_which_both_oracles_agree() {
    for_all(500, levels(small_sizes(), 4), |level| {
        let text = level.to_string();
        let analysis = Model::new(&text).analyse(MOST_STATES).unwrap();
        assert_same_columns(&level, &analysis);
        for objective in Objective::ALL.map(Objective::name) {
            let figures = analysis.best(objective).map(|(_, figures)| figures);
            assert_eq!(figures, Oracle::new(&text).best(objective));
        }
    });
}

#[test]
fn the_search_over_states_agrees_with_the_kernels() {
    for_all(600, levels(small_sizes(), 5), |level| {
        // Ice that is walled off changes nothing but the search that is used.
        let width = usize::from(level.size().width());
        let text = format!("mechanics: ice\n{level}{:#<width$}\n{:#<width$}\n", "", "~");
        let icy: Level = text.parse().unwrap();
        assert!(!icy.is_plain());
        for objective in Objective::ALL {
            let figures = |level| Solver::new().solve(level, objective).map(|best| best.figures);
            assert_eq!(figures(&icy), figures(&level), "{objective}");
        }
        let columns = ["states", "doomed", "best_routes"];
        assert_eq!(cells(&icy, columns), cells(&level, columns));
    });
}

#[test]
fn a_long_route_does_not_underflow() {
    // On the way down, going on weighs 7, and an alley on each side 1 and, towards the door, 3.
    let alleys = 2_000;
    let grid = format!("#S##D\n{}#....", "...#.\n#.##.\n".repeat(alleys));
    let bits = alleys as f64 * (11.0_f64 / 7.0).log2();
    assert_eq!(0.5_f64.powf(bits), 0.0);
    assert_eq!(cells(&grid.parse().unwrap(), ["surprise"]), [rounded(bits, 2)]);
}

fn analysed(rows: &str) -> (Model, Analysis) {
    let model = Model::new(&rows.replace('/', "\n"));
    let analysis = model.analyse(MOST_STATES).unwrap();
    (model, analysis)
}

#[test]
fn the_oracle_gives_the_figures_of_the_worked_examples() {
    // A level, a best route, and then its states, doomed, best_routes and surprise.
    let examples = [
        ("S~~K~~.D", "RR", "3 0.000 1 0.07"),
        ("S~~~^/.#~#~/.~~~D", "DDR", "3 0.000 1 0.00"),
        ("S~~~#/~~~~~/#~~D~", "RD", "5 0.000 1 1.00"),
        ("S~~~~/~~~#~/~D~~~/~~~~~", "", "4 1.000 0 "),
        ("S.>.K/D###.", "", "7 1.000 0 "),
        ("S.>.K/.###v/D...<", "RRRRDDLLLL", "12 0.000 1 1.42"),
        ("S.fLK/.#.##/.L.LD/f####", "DDDUUURRRRLLDDRR", "154 0.364 1 4.61"),
        ("SfLK/L###/..LD", "", "15 1.000 0 "),
        ("S.....D/###.###/###A###", "RWRRRRR", "22 0.000 3 2.94"),
        ("S..}..D", "", "16 1.000 0 "),
        ("#..../D..S#/.#.#./#.M..", "URLDLLL", "16 0.313 3 4.30"),
        ("chaser-speed: 1/...S./.##../.#.../.##../M...D", "DDRDD", "103 0.010 4 1.59"),
        ("keys-needed: 0/D.R.S.r...D", "RRRRRR", "12 0.000 1 2.07"),
        ("keys-needed: 1/D.S.K.K", "RRLLLL", "14 0.000 1 2.15"),
    ];
    for (rows, route, figures) in examples {
        let (model, analysis) = analysed(rows);
        let steps = (!route.is_empty()).then_some(route.len() as u64);
        assert_eq!(analysis.steps(), steps, "{rows}");
        assert_eq!(model.replay(route).map(|figures| figures[0]), steps, "{rows}");
        let states = analysis.positions.len();
        let doomed = rounded(analysis.doomed(), 3);
        let surprise = analysis.surprise().map_or(String::new(), |bits| rounded(bits, 2));
        assert_eq!(format!("{states} {doomed} {} {surprise}", analysis.best_routes()), figures);
    }
    for (rows, bits) in
        [("S....D", "0.00"), ("S..../.#.#./...#D", "1.19"), ("K.S..K/##D###", "1.74")]
    {
        assert_eq!(rounded(analysed(rows).1.surprise().unwrap(), 2), bits, "{rows}");
    }
    let (_, lure) = analysed(".....S../...####./..#...../D#K..#../..#...#./......../M.......");
    assert_eq!((lure.steps(), lure.positions.len()), (Some(36), 189));
    assert_eq!(
        [lure.doomed(), lure.surprise().unwrap()].map(|it| rounded(it, 2)),
        ["0.52", "14.59"]
    );
}
