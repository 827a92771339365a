//! Routes as language models and people write them.

use keymaze::answer::{Answer, Unreadable};
use keymaze::format::Origin;
use keymaze::{Level, Move, Route};
use proptest::prelude::*;

use crate::support::levels::for_all;

const HALL: &str = "S..\n#..\n#.D";
const GUARDED: &str = "mechanics: patrols\nS.....D\n###.###\n###A###";

fn read_on(level: &str, reply: &str) -> Result<String, Unreadable> {
    let route = reply.parse::<Answer>()?.route_on(&level.parse::<Level>().unwrap())?;
    Ok(route.map_or("impossible".into(), |route| route.to_string()))
}

#[track_caller]
fn assert_all_read(level: &str, replies: &[&str], expected: &str) {
    let read = replies.iter().map(|reply| (reply, read_on(level, reply)));
    let wrong = Vec::from_iter(read.filter(|(_, found)| found.as_deref() != Ok(expected)));
    assert!(wrong.is_empty(), "these are not {expected}: {wrong:#?}");
}

#[test]
fn letters_words_arrows_and_counts() {
    let replies = [
        "RRDD",
        "r, r, d, d",
        "R-R-D-D",
        "R → R → D → D",
        "R -> R -> D -> D.",
        "['R', 'R', 'D', 'D']",
        "right right down down",
        "Right, then right, then DOWN and down.",
        "EESS",
        "eess",
        "E E S S",
        "east, east, south, south",
        "right, east, down, south",
        "→→↓↓",
        "➡️ ➡️ ⬇️ ⬇️",
        ">>vv",
        r"$\rightarrow \rightarrow \downarrow \downarrow$",
        "R2 D2",
        "R2D2",
        "2R2D",
        "2R, 2D",
        "RR 2D",
        "Rx2 Dx2",
        "2xR 2xD",
        "R×2, D × 2",
        "R*2 D*2",
        "→2 ↓2",
        "right 2 down 2",
        "2 right 2 down",
        "right, right, down 2 steps",
        "right (2), down (2)",
        "right (2 steps), down (2 steps)",
        "right: 2, down: 2",
        r#"[["R", 2], ["D", 2]]"#,
        "Go two steps to the right, then down twice.",
        "1. right\n2. right\n3. down\n4. down",
        "1) R 2) R 3) D 4) D",
        "Step 1: right 2\r\nStep 2: down 2",
        "- right\n- right\n- down\n- down\n",
        "RRDD (4 moves)",
        "RRDD (5 moves)",
        "R, R, D, D (4 steps)",
        "R2 D2, 4 steps",
        "\u{feff}RR\u{a0}DD",
    ];
    assert_all_read(HALL, &replies, "RRDD");
    assert_all_read(HALL, &["<vv>"], "LDDR");
    assert_all_read(HALL, &["(RD)2", "2(RD)", "(R, D) x2", "[(R)(D)]2"], "RDRD");
    assert_all_read(HALL, &["3RD2L", "R3DL2", "R3, D, 2L"], "RRRDLL");
}

#[test]
fn w_is_west_among_compass_points_and_otherwise_waits() {
    for level in [HALL, GUARDED] {
        assert_all_read(level, &["EWN", "east W north", "E, west, N"], "RLU");
        assert_all_read(
            level,
            &["RWU", "right W up", "east, wait, north", "E wait N", "→W↑"],
            "RWU",
        );
    }
    assert_all_read(HALL, &["WW", "W2"], "LL");
    assert_all_read(GUARDED, &["WW", "W2"], "WW");
}

#[test]
fn the_answer_is_found_in_a_longer_reply() {
    let replies = [
        "<answer>RRDD</answer>",
        "First <answer>DD</answer>, but no. <ANSWER>\n**R R D D**\n</ANSWER> Or DDRR?",
        "<answer>DD</answer> No, wait: <answer>RRDD",
        "<answer>RRDD</answer> I have put it in <answer> tags as asked.",
        "End with your answer between <answer> and </answer>. <answer>The route is RRDD.</answer>",
        "<think>DDRR hits a wall. Impossible?</think>\nRRDD",
        "DDRR hits the wall at (0,1).\n\n**Final answer:** RRDD\n\nIt takes 4 moves.",
        "### Answer\nright, right, down, down\n\nHope that helps!",
        "The answer is RRDD because the left column is blocked.",
        r"So we get $\boxed{\text{RRDD}}$ in the end.",
        r#"{"reasoning": "DD is blocked", "answer": "RRDD"}"#,
        r#"{"moves": ["right", "right", "down", "down"]}"#,
        "Sure!\n```\nRRDD\n```\nIt is impossible to do better.",
        "The right route is `RRDD`.",
        "<final_answer>RRDD</final_answer>",
        "< answer >RRDD</ answer >",
        "<answer>RRDD<answer>",
        "#### RRDD",
        "1. **Eastward**\n2. **Right**\n3. **Down** (not left, into a wall)\n4. **Down**",
        "From S to D: RRDD",
        "Path to D: RRDD",
        "I think that RRDD gets us from S to D safely.",
        "We see a wall below, so:\n\n1. Right\n2. Right\n\n3. Down\n4. Down\n\nDone.",
        "Right, right, down, down: RRDD",
        "RRDD (right, right, down, down)",
        "RRDD (this avoids the wall)",
        "RRDD\nThe route is RRDD",
        "RRDD in 4 moves",
        "Go right twice, pick up the key, and go down twice.",
        "It is not impossible. Here you go: RRDD",
    ];
    assert_all_read(HALL, &replies, "RRDD");
}

#[test]
fn impossible_in_other_words() {
    let replies = [
        "impossible",
        "**IMPOSSIBLE**",
        "Unsolvable.",
        "No, it's impossible",
        "No winning route exists.",
        "There is no path to the door.",
        "RRDD hits a wall. So the level is impossible.",
        "Sadly this maze cannot be solved at all",
        "<answer>RRDD</answer> No: <answer>impossible</answer>",
    ];
    assert_all_read(HALL, &replies, "impossible");
}

#[test]
fn coordinates_in_either_order() {
    let replies = [
        "(0,0) (1,0) (2,0) (2,1) (2,2)",
        "[[0, 0], [1, 0], [2, 0], [2, 1], [2, 2]]",
        "(1,0) -> (2,0) -> (2,1) -> (2,2)",
        "(0,0) → (2,0) ↓ (2,2)",
        "0,0 2,0 2,2",
        "0,0 -> 2,0 -> 2,2",
        "(x=2, y=0), (x=2, y=2)",
        "(0,0), (0,1), (0,2), (1,2), (2,2)",
        "(row 0, col 2), (row 2, col 2)",
        "(1,1), (3,1), (3,3)",
        "right to (2,0), down to (2,2)",
        "Start at (0,0), go RRDD, and reach (2,2).",
        "The way out is this one:\n(0,0)\n(2,0)\n(2,2)",
    ];
    assert_all_read(HALL, &replies, "RRDD");
    // The start decides the order, even where the other one would get further.
    assert_all_read(".S#\n..D", &["(1,0) (2,0) (2,1)", "(0,1) (0,2) (1,2)"], "R");
    assert_all_read(".S.D", &["(1,0) (-1,0)", "(1,0) (-99999999999,0)"], "LL");
    assert_all_read(GUARDED, &["(0,0) (1,0) (1,0) (6,0)"], "RWRRRRR");
    assert_all_read(HALL, &["(0,0) (1,0) (1,0) (2,0)"], "RR");
    let answer: Answer = "(0,2) (2,2) (2,0)".parse().unwrap();
    let route = answer.route_from(Origin::BottomLeft, &HALL.parse().unwrap());
    assert_eq!(route, Ok("RRDD".parse().ok()));
}

#[test]
fn a_slide_is_one_move_whichever_of_its_squares_are_listed() {
    let rink = "mechanics: ice\nS~~.\n#.#D";
    let replies = ["(0,0) (1,0) (2,0) (3,0) (3,1)", "(3,0) (3,1)", "(0,0) (2,0) (3,0) (3,1)"];
    assert_all_read(rink, &replies, "RD");
    let error = read_on(rink, "(0,0) (1,0) (1,1)").unwrap_err();
    assert_eq!(error.to_string(), "it turns at 1,0, where a slide does not stop");
}

#[test]
fn nonsense_says_why() {
    let cases = [
        ("RRXDD", "move 3 is 'X'"),
        ("RRSS", "move 3 is 'S'"),
        ("R R S S", "compass letters"),
        ("R, R, jump, D", "`jump` is no move"),
        ("RR?", "`?` is no move"),
        ("RRD...", "`..` is no move"),
        ("RRDD or DDRR", "`or` is no move"),
        ("It could be RRDD or maybe DDRR, who knows", "several routes"),
        ("Go right twice past the wall, and only then go down", "several routes"),
        ("I am sorry, but I do not see what you mean.", "no route"),
        ("<answer></answer>", "no route"),
        ("<answer>RRDD</answer> <answer>banana</answer>", "`banana` is no move"),
        ("<answer>RRDD impossible</answer>", "both"),
        ("<think>It might be: RRDD", "<think>"),
        ("R ↓", "arrows"),
        ("R2 3", "`3` belongs to no move"),
        ("N/A", "`N/A` is no move"),
        ("42", "no route"),
        ("R999999999999", "limit"),
        ("R99999999999999999999999999", "limit"),
        ("((((R)999)999)999)999", "limit"),
        ("(0,0) (2,1)", "no straight line leads to (2, 1)"),
        ("\u{1b}[31m", r"\u{1b}"),
    ];
    let read =
        cases.map(|(reply, why)| (reply, why, read_on(HALL, reply).map_err(|it| it.to_string())));
    let wrong =
        read.iter().filter(|(_, why, found)| !found.as_ref().is_err_and(|it| it.contains(why)));
    assert_eq!(Vec::from_iter(wrong), Vec::<&(_, _, _)>::new());
}

#[test]
fn letters_with_commas_and_spaces_are_the_route_that_they_spell() {
    let letters = prop::collection::vec(prop::sample::select(&b"udlrwUDLRW ,\n"[..]), 0..12);
    for_all(2_000, letters, |letters| {
        let text = String::from_utf8(letters).unwrap();
        assert_eq!(
            read_on(GUARDED, &text),
            Ok(text.parse::<Route>().unwrap().to_string()),
            "{text}"
        );
    });
    assert_all_read(HALL, &["dull", "D u,l l"], "DULL");
}

#[test]
fn any_route_reads_back_from_each_notation() {
    let runs = prop::collection::vec((0..4_usize, 1..13_usize), 1..9);
    for_all(300, runs, |runs| {
        let route =
            Route::from_iter(runs.iter().flat_map(|&(way, times)| vec![Move::ALL[way]; times]));
        let alphabets = [
            ["D", "L", "R", "U"],
            ["S", "W", "E", "N"],
            ["↓", "←", "→", "↑"],
            ["down", "left", "right", "up"],
        ];
        for names in alphabets {
            for between in [" ", ", ", "\n", " then "] {
                for form in ["M#", "#M", "M #", "# M", "M x#", "# steps M", "M (#)"] {
                    let run = |&(way, times): &(usize, usize)| {
                        form.replace('M', names[way]).replace('#', &times.to_string())
                    };
                    let text = Vec::from_iter(runs.iter().map(run)).join(between);
                    assert_eq!(read_on(HALL, &text), Ok(route.to_string()), "{text}");
                }
            }
        }
    });
}

#[test]
fn no_mix_of_its_own_signs_makes_it_panic() {
    let pieces = "R|d|W|NE|right|x|X|→|<|(|)|[|]|{|}|,|.|:|\n| |-|0|1|2|9223372036854775807|é|İ|’|'|`|**|\
        (0,0)|(-9223372036854775808,1)|<answer>|</answer>|<think>|</think>|answer|boxed|is|steps|no path";
    let piece = prop::sample::select(Vec::from_iter(pieces.split('|')));
    for_all(5_000, prop::collection::vec(piece, 0..14), |pieces| {
        let said = read_on(GUARDED, &pieces.concat()).unwrap_or_else(|error| error.to_string());
        assert!(!said.contains(char::is_control));
    });
}
