//! Small levels with mechanics, whose figures come from a separate, slow model.

use keymaze::{Level, Objective, Reason, Solver};

use crate::mechanics::figures::cells;

/// Rows are joined by `/`, and any field ends in `;`.
fn level(drawing: &str) -> Level {
    format!("mechanics: all\n{}", drawing.replace(['/', ';'], "\n")).parse().unwrap()
}

/// A level and a best route; its steps, states, doomed share and best routes.
const WORKED: [(&str, &str, [&str; 4]); 14] = [
    ("S~~K~~.D", "RR", ["2", "3", "0.000", "1"]),
    ("S~~~^/.#~#~/.~~~D", "DDR", ["3", "3", "0.000", "1"]),
    ("S~~~#/~~~~~/#~~D~", "RD", ["2", "5", "0.000", "1"]),
    ("S~~~~/~~~#~/~D~~~/~~~~~", "", ["", "4", "1.000", "0"]),
    ("S.>.K/D###.", "", ["", "7", "1.000", "0"]),
    ("S.>.K/.###v/D...<", "RRRRDDLLLL", ["10", "12", "0.000", "1"]),
    ("S.fLK/.#.##/.L.LD/f####", "DDDUUURRRRLLDDRR", ["16", "154", "0.364", "1"]),
    ("SfLK/L###/..LD", "", ["", "15", "1.000", "0"]),
    ("S.....D/###.###/###A###", "RWRRRRR", ["7", "22", "0.000", "3"]),
    ("S..}..D", "", ["", "16", "1.000", "0"]),
    ("#..../D..S#/.#.#./#.M..", "URLDLLL", ["7", "16", "0.313", "3"]),
    ("chaser-speed: 1;...S./.##../.#.../.##../M...D", "DDRDD", ["5", "103", "0.010", "4"]),
    ("keys-needed: 0;D.R.S.r...D", "RRRRRR", ["6", "12", "0.000", "1"]),
    ("keys-needed: 1;D.S.K.K", "RRLLLL", ["6", "14", "0.000", "1"]),
];

#[test]
fn the_worked_examples_have_their_figures() {
    for (drawing, route, expected) in WORKED {
        let level = level(drawing);
        assert_eq!(
            cells(&level, ["steps", "states", "doomed", "best_routes"]),
            expected,
            "{drawing}"
        );
        assert_eq!(level.replay(&route.parse().unwrap()).won, !route.is_empty(), "{drawing}");
        assert_eq!(level.to_string().parse::<Level>().unwrap(), level);
    }
}

#[test]
fn a_chaser_has_to_be_led_behind_a_wall() {
    let drawing = ".....S../...####./..#...../D#K..#../..#...#./......../M.......";
    let [steps, states, doomed] = cells(&level(drawing), ["steps", "states", "doomed"]);
    assert_eq!([&*steps, &states, &doomed[..4]], ["36", "189", "0.52"]);
    assert_eq!(Solver::new().steps(&level(&drawing.replace('M', "."))), Some(18));
}

#[test]
fn an_unsolvable_level_names_what_is_to_blame() {
    for (drawing, reason) in [
        ("S~#D", Reason::Walls),
        ("S~^D", Reason::Hazards),
        ("S~DK", Reason::Door),
        ("S~RD", Reason::Gates),
        ("SfLK/L###/..LD", Reason::Locks),
        ("S.>.K/D###.", Reason::Arrows),
        ("S~~~~/~~~#~/~D~~~/~~~~~", Reason::Ice),
        ("S..}..D", Reason::Patrols),
        ("S...M.D", Reason::Chasers),
        ("SfL>~..}..D", Reason::Patrols),
        ("S<..M.D", Reason::Arrows),
    ] {
        assert_eq!(
            Solver::new().solve(&level(drawing), Objective::Shortest),
            Err(reason),
            "{drawing}"
        );
    }
}
