//! The limits on pieces and on states.

use keymaze::{Level, Objective, Reason, Solver};
use oracle::mechanics::Model;

use super::figures::cells;

/// The text of a level with so many pieces.
type Drawing = fn(usize) -> String;

#[test]
fn a_level_may_have_as_many_pieces_as_the_limit_and_no_more() {
    let limits: [(&str, usize, Drawing); 4] = [
        ("small keys", 64, |count| format!("S{}{}D", "f".repeat(count), "L".repeat(64))),
        ("locks", 64, |count| format!("S{}{}D", "f".repeat(64), "L".repeat(count))),
        ("chasers", 8, |count| {
            format!("S{0}D\n#{1}#\n.{2}.", ".".repeat(count), "#".repeat(count), "M".repeat(count))
        }),
        ("patrols", 1_024, |count| format!("S{}D\n#{}#", ".".repeat(count), "A".repeat(count))),
    ];
    for (name, most, drawing) in limits {
        let text = |count| format!("mechanics: all\n{}", drawing(count));
        let level: Level = text(most).parse().unwrap();
        assert_eq!(Solver::new().steps(&level), Model::new(&text(most)).steps(), "{name}");
        let error = text(most + 1).parse::<Level>().unwrap_err().to_string();
        assert!(error.contains(&format!("{name}, which is the limit")), "{error}");
    }
}

#[test]
fn keys_have_no_limit_if_the_door_needs_none() {
    let text = |needed| format!("keys-needed: {needed}\nS{}RGD", "Krg".repeat(40));
    assert_eq!(Solver::new().steps(&text(0).parse().unwrap()), Some(123));
    assert!(text(1).parse::<Level>().unwrap_err().to_string().contains("the limit is 16"));
}

/// Its 64 small keys can be taken in too many ways to search. The `first` row lies before them, and
/// the `door` beyond.
fn field_of_small_keys(first: &str, door: &str) -> Level {
    let field = format!("{:#<12}\n", "ffffffff").repeat(7);
    format!("mechanics: all\n{first:#<12}\n{field}ffffffff{door:.>4}").parse().unwrap()
}

#[test]
fn a_search_past_the_limit_is_undecided_and_never_unsolvable() {
    let far = field_of_small_keys("S", "<D");
    assert_eq!(Solver::new().solve(&far, Objective::Shortest), Err(Reason::Limit));
    let columns = ["solvable", "reason", "steps", "states", "doomed", "best_routes"];
    assert_eq!(cells(&far, columns), ["", "limit", "", "", "", ""]);

    let walled_off = field_of_small_keys("S", "#D");
    assert_eq!(Solver::new().solve(&walled_off, Objective::Shortest), Err(Reason::Walls));

    let near = field_of_small_keys("S..D", "");
    assert_eq!(cells(&near, columns), ["true", "", "3", "", "", "1"]);
}
