//! Mazes drawn with posts and bars.

use crate::support::sandbox::Sandbox;
use crate::{read, refused};

const GRID: &str = "#####\n#S..#\n###.#\n#D..#\n#####\n";

#[test]
fn steps_are_twice_the_moves_between_cells() {
    // Right, down, left, down, right, right.
    assert_eq!(Sandbox::with_case("text/thin-walls.txt").steps("case.txt"), Some(12));
    let open = Sandbox::with_case("text/thin-walls-open.txt");
    open.refuses("case.txt", "--ends-at-gaps");
    assert_eq!(open.steps("case.txt --ends-at-gaps"), Some(12));
}

#[test]
fn every_style_of_drawing_reads_alike() {
    for drawing in [
        "+---+---+\n| S     |\n+---+   +\n| G     |\n+---+---+\n",
        "o---o---o\r\n| S     |\r\no---o   o\r\n|G      |\r\no---o---o",
        "+--+--+\n|S    |\n+--+  +\n| D   |\n+--+--+\n",
        "+──+──+\n│S    │\n+──+  +\n│ D   │\n+──+──+\n",
        "+-+-+\n|S  |\n+-+ +\n|G  |\n+-+-+\n",
        "+-------+\n| S     |\n+---+   |\n| G     |\n+-------+\n",
        "```\n  +--+--+  \n  |S  **|\n  +--+**+\n  |G  **|\n  +--+--+\n```\n",
    ] {
        assert_eq!(read(drawing), GRID, "{drawing}");
        let two = read(&format!("Hall\n{drawing}\n\nname: Cellar\n{drawing}"));
        assert_eq!(two, format!("name: Hall\n{GRID}\nname: Cellar\n{GRID}"));
    }
}

#[test]
fn a_goal_of_several_cells_is_entered_at_the_nearest() {
    let maze = "o---o---o---o\n| G   G     |\no   o   o   o\n| G   G | S |\no---o---o---o";
    assert_eq!(read(maze), "#######\n#..D..#\n#.#.#.#\n#...#S#\n#######\n");
    refused("+-+-+-+\n|G S G|\n+-+-+-+", "2:6", "more than one door, at (1,1) and (5,1)");
}

#[test]
fn a_flawed_drawing_names_the_place() {
    refused("+---+---+\n| S  | G|\n+---+---+", "2:6", "does not line up");
    refused("+---+---+\n| S   G |\n+---+---+\n|       |", "4:1", "bottom line");
    refused("+---+---+\n| S   x |\n+---+---+", "2:7", "x=door");
    assert_eq!(read("+-----+\n| Map |\n+-----+\n\nS.D").lines().last(), Some("S.D"));
}

#[test]
fn a_maze_is_written_with_walls_round_it_if_it_needs_them() {
    let (sandbox, drawing) =
        (Sandbox::new(), "+---+---+\n| S     |\n+---+   +\n| G     |\n+---+---+\n");
    assert_eq!(sandbox.pipe(GRID, "convert - --to thin").prints(drawing).stderr, "");
    sandbox.pipe("S..\n##.\nD..", "convert - --to thin").prints(drawing).says("walls are added");
}
