//! Levels drawn in part.

use oracle::{GATES, KEYS, Picture};

use crate::{algorithms, refusal, sample};

const VAULT: &str = "\
S..???????????????
.3.???????????????
??????????#####???
??????????#.K.#???
??????????#^..#???
??????????##.##???
??????????????????
??????????????????
?????????????????D
";

fn keeps(template: &str, level: &Picture) -> bool {
    let drawn = template.lines().flat_map(str::bytes);
    drawn.zip(&level.oracle.tiles).all(|(drawn, &tile)| drawn == b'?' || drawn == tile)
}

#[test]
fn what_is_drawn_stays_and_counts_towards_the_amounts() {
    for algorithm in algorithms() {
        for extra in ["", "ensure-solvable=true", "gates=2"] {
            let amounts = "keys=3 traps=6 terrain=5 terrain-cost=3";
            for level in
                sample(&format!("algorithm={algorithm} template={VAULT} {amounts} {extra}"), 10)
            {
                assert!(keeps(VAULT, &level), "{level}");
                assert_eq!([KEYS, "^", "3"].map(|tiles| level.count(tiles)), [3, 6, 5], "{level}");
                assert!(
                    extra.is_empty() || level.is_solvable() && level.every_gate_matters(),
                    "{level}"
                );
            }
        }
    }
}

#[test]
fn drawn_things_are_reached_through_the_densest_walls() {
    for level in
        sample(&format!("algorithm=scatter walls=65% template={VAULT} ensure-solvable=true"), 30)
    {
        assert!(level.is_solvable() && level.count("#") == 105, "{level}");
    }
}

#[test]
fn a_maze_fills_a_drawn_frame_without_a_loop() {
    let frame = format!("#########\n{}#########\n", "#???????#\n".repeat(5));
    for maze in sample(&format!("template={frame} braid=0"), 20) {
        assert!(keeps(&frame, &maze) && maze.is_connected() && maze.loops() == 0, "{maze}");
    }
}

#[test]
fn drawn_gates_are_respected() {
    let template = "?????#?????\n??r??R?????\n?????#????D\n";
    for level in sample(&format!("algorithm=scatter template={template} gates=2 keys=3"), 40) {
        assert!(keeps(template, &level) && level.is_solvable(), "{level}");
        assert_eq!([GATES, "R", "r"].map(|tiles| level.count(tiles)), [2, 1, 1], "{level}");
    }
}

#[test]
fn an_inherited_amount_gives_way_to_the_drawing() {
    let template = "KKKKKK\n^^^^^^\n??????\n";
    assert!(sample(&format!("template={template}"), 5).all(|level| level.count("K^") == 12));
    assert!(
        refusal(&format!("template={template} keys=2"))
            .starts_with("keys: the template alone has 6")
    );
}

#[test]
fn a_template_that_cannot_work_is_refused() {
    for (settings, message) in [
        ("template=S??\n??\n", "template: line 2"),
        ("template=S.D\n", "template: nothing is left to the generator"),
        ("template=S?S\n???\n", "template: the level has more than one start"),
        ("template=???\n???\n size=9x9", "size: the template is 3x2, not 9x9"),
        ("template=S???\n????\n????\n symmetry=left-right", "symmetry: the `?` at 3,0 faces"),
        (
            "template=S??#?D\n???#??\n keys=0 ensure-solvable=true",
            "template: backtracker at 6x2 finds no",
        ),
        ("template=missing.txt", "template: nothing is left to the generator; give the drawing"),
    ] {
        assert!(refusal(settings).starts_with(message), "{}", refusal(settings));
    }
}
