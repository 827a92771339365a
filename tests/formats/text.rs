//! Level text: what is forgiven, and what is never guessed.

use std::cell::Cell;

use keymaze::Level;
use keymaze::format::{parse_level, read_str};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::levels::{boundary_sizes, for_all, levels, small_sizes};
use crate::{read, refused, try_read, warning};

const CLEAN: &str = "name: Crypt\nS..#\n.#^K\nE3.D\n";

#[test]
fn what_is_written_reads_back() {
    let any_level = prop_oneof![9 => levels(small_sizes(), 16), 1 => levels(boundary_sizes(), 16)];
    for_all(1_500, prop::collection::vec(any_level, 1..4), |levels| {
        let text: Vec<_> = levels.iter().map(Level::to_string).collect();
        assert_eq!(try_read(&text.join("\n")).unwrap(), levels);
        assert_eq!(text[0].parse(), Ok(levels[0].clone()));
    });
}

#[test]
fn the_strict_reader_never_gives_another_level_than_the_forgiving_one() {
    let lines = "|  |...| .#.|*1*|111|222|Kpg|r3R|...#|; a note|;.#|; #|;;#|a: b|K: K|name: K|\
                 route: RR|costs: 1,0=7|closed-door: passable";
    let some =
        || prop::collection::vec(prop::sample::select(Vec::from_iter(lines.split('|'))), 0..3);
    let compared = Cell::new(0);
    for_all(5_000, (some(), some()), |(above, below)| {
        let text = [above, vec!["S.D"], below].concat().join("\n");
        if let (Ok(strict), Ok(forgiving)) = (text.parse::<Level>(), parse_level(&text)) {
            compared.set(compared.get() + 1);
            assert_eq!(strict, forgiving, "{text}");
        }
    });
    assert!(compared.get() > 500, "{compared:?}");
}

#[test]
fn typed_files_read_as_the_clean_one() {
    for typed in [
        "name: Crypt\r\nS..#\r\n.#^K\r\nE3.D",
        "\u{feff}name: Crypt\rS..#\r.#^K\rE3.D\r\u{1a}",
        "\n\n  NAME :  Crypt  \n  S..# \n  .#^K\t\n  E3.D  \n \n\n",
        "name:Crypt\nS..#\n    .#^K\n    E3.D\n",
        "name: Crypt\n\nS..#\n.#^K\nE3.D\n",
        "Crypt\nS..#\n.#^K\nE3.D\n",
        "Crypt:\n\n\nS..#\n.#^K\nE3.D\n",
        "Crypt\n=====\nS..#\n.#^K\nE3.D\n",
        "## Crypt\n\n```text\nS..#\n.#^K\nE3.D\n```\n",
        "**Crypt**\n~~~\nS..#\n.#^K\nE3.D\n~~~",
        "name: Crypt\nS . . #\n. # ^ K\nE 3 . D\n",
        "name: Crypt\nS  .  .  #\n.  #  ^  K\nE  3  .  D\n",
        "name: Crypt\nS\u{a0}.\u{a0}.\u{a0}#\n. # ^ K\nE 3 . D\n",
        "name: Crypt\n\tS\t.\t.\t#\n\t.\t#\t^\tK\n\tE\t3\t.\tD\n",
        "name: Crypt\ns..#\n.#^k\ne3.d\n",
        "name: Crypt\nS  #\n #^K\nE3 D\n",
        "name: Crypt\nS**#\n.#^K\nE31D",
        "name: Crypt\nsteps: 99\nroute: RR\nroute: LL\ndifficulty: 99.9\nS..#\n.#^K\nE3.D\n",
    ] {
        assert_eq!(read(typed), CLEAN, "{typed:?}");
    }
    let commented =
        ";....\n\n; by the lake\nname: Crypt\nS..#\n;;the key row\n.#^K\nE3.D\n; the end";
    let written = format!("; ....\n; by the lake\n;;the key row\n; the end\n{CLEAN}");
    assert_eq!([read(commented), read(&written)], [written.as_str(); 2]);
}

#[test]
fn titles_are_distinguished_from_rows() {
    for title in ["Keep", "Level 1", "Level 1: The Deep", "12. Seed", "Desk", "Über", "L2", "迷路"]
    {
        for gap in ["\n", "\n\n"] {
            let text = format!("{title}{gap}#######\n#S.K.D#\n#######\n");
            assert_eq!(read(&text).lines().next(), Some(&*format!("name: {title}")));
        }
    }
    assert_eq!(read("Keep\n\nS.KD"), "name: Keep\nS.KD\n");
    assert_eq!(read("1\n\nS.D\n\n2\n\nD.S"), "name: 1\nS.D\n\nname: 2\nD.S\n");
    assert_eq!(read("name: x\nKeep\nS.KD"), "name: x\nKEEp\nS.KD\n");
    assert_eq!(read("sk\n.d"), "SK\n.D\n");
    refused("Keep\nS.KD", "1:1", "write `name:`");
    refused("Easy\nS.KD", "1:2", "if this line is a title");
    refused("KEEP\nS.K.D\n.....", "1:5", "if this line is a title");
    refused("111\n\nS.D", "1:1", "could be a title or a row");
    assert_eq!(read("Crypt\nBy the lake\nS.D"), "; By the lake\nname: Crypt\nS.D\n");
}

/// The property that matters most: a slip of the finger never yields another level in silence.
#[test]
fn a_typo_in_any_row_is_an_error_at_its_place() {
    let strays = select(&['x', 'o', 'O', 'l', '0', ':', ';', '-', '\'', '/', '@', 'é', '…'][..]);
    let typo = (any::<Index>(), strays, any::<bool>(), any::<bool>());
    for_all(20_000, (levels((3..=9_usize, 1..=4_usize), 5), typo), |(level, typo)| {
        let (square, stray, inserted, among_others) = typo;
        let mut lines: Vec<String> = level.to_string().lines().map(String::from).collect();
        let [width, height] = [level.size().width(), level.size().height()].map(usize::from);
        let square = square.index(level.size().squares());
        let (x, line) = (square % width, lines.len() - height + square / width);
        lines[line].replace_range(x..x + usize::from(!inserted), &stray.to_string());
        let text = lines.join("\n") + if among_others { "\n\nS.D\n" } else { "" };
        let mut levels = read_str(&text);
        match levels.next().unwrap() {
            Err(error) if height > 1 => {
                let place = (error.parse_error().line(), error.parse_error().column());
                assert_eq!(place, (Some(line as u64 + 1), Some(x + 1)), "{error}\n{text}");
            }
            Err(_) => {}
            // One row alone can be a sheet (`S;D`), or a word above the next level (`Spy`).
            Ok(entry) => {
                let is_word =
                    lines[line].chars().skip(1).all(|c| c.is_lowercase() || c.is_numeric());
                assert!(
                    height == 1 && (lines[line] == "S;D" || lines[line] == "D;S" || is_word),
                    "{}\n{text}",
                    entry.level
                );
            }
        }
    });
}

#[test]
fn spaces_are_read_only_where_their_meaning_is_sure() {
    assert_eq!(read("  #####\n  #S  #\n  #  D#\n  #####"), "#####\n#S..#\n#..D#\n#####\n");
    assert_eq!(read("S#  \n   D"), "S#..\n...D\n");
    assert_eq!(read("S\t12\tD"), "costs: 1,0=12\nS.D\n");
    refused("S # D\n# # #", "1:2", "say which with the option `spaces`");
    refused("S. D\n....", "1:3", "say which with the option `spaces`");
    refused(" S#  #\n D#  #", "1:1", "`spaces` as `floor`");
    refused("S  #\nD#", "2:3", "has 2 tiles");
    refused("S..\n  \n..D", "1:1", "no door");
    refused("S\t\tD\n.\t.\t.", "1:2", "the format `csv`");
}

#[test]
fn fields_are_kept_and_misspelt_ones_are_not_ignored() {
    let text = "index: 7\nalgorithm: caves\nclosed-door: passable\ncosts: 0,0=4 1,0=25\n\
                seed: 1234\nmade by: a: b\nS.D.......\n";
    assert_eq!(read(text), text);
    assert_eq!(read("Closed_Door: Passable\nSD"), "closed-door: passable\nSD\n");
    assert_eq!(read("costs: (0, 0) = 4, 1,0=5;\nSD"), "costs: 0,0=4 1,0=5\nSD\n");
    for misspelt in
        ["closed-dor: blocks", "door: passable", "closed-door = passable", "closed door passable"]
    {
        refused(&format!("{misspelt}\nS.D"), "1:1", "`closed-door: passable`");
    }
    for misspelt in ["cost: 1,0=5", "weights: 1,0=5", "costs 1,0=5"] {
        refused(&format!("{misspelt}\nS.D"), "1:1", "`costs: X,Y=COST`");
    }
    assert!(warning("cost: 5\nS.D").contains("sets no cost"));
    refused("closed-door: open\nS.D", "1:14", "`blocks` or `passable`");
    refused("costs: 3,0=2\nS.D", "1:8", "outside the 3x1 grid");
    refused("costs: 1,0=0\nS.D", "1:8", "1 to 65,535");
    refused("costs: 1,0=4\nS3D", "1:8", "3 and 4");
    refused("name: a\nname: b\nS.D", "2:1", "twice");
    refused("S.D\nclosed-door: passable", "2:1", "above its grid");
    refused("S.D\n\nclosed-door: passable", "3:1", "no grid follows");
}

#[test]
fn claims_are_handed_on_word_for_word() {
    let entry = read_str("steps: 9\ndifficulty: 1.5\nroute: RR\nroute: L\nSD").next();
    let claims = entry.unwrap().unwrap().claims;
    assert_eq!(
        [claims.steps, claims.difficulty, claims.route].map(Option::unwrap),
        ["9", "1.5", "RRL"]
    );
}

#[test]
fn bad_levels_name_the_place_and_the_fix() {
    refused("S..\n..\n..D", "2:3", "has 2 tiles and the row on line 1 has 3");
    refused("S...\n...\n..D", "1:4", "has 4 tiles");
    refused("name: x\n..D", "2:1", "no start");
    refused("S.D\n.D.", "2:2", "more than one door, at (2,0) and (1,1)");
    refused("S . r\nr . D", "2:1", "more than one red key");
    refused(&format!("SD{}", "K".repeat(17)), "1:19", "limit is 16");
    refused("S.G", "1:1", "the legend `G=door`");
    refused("S.E", "1:1", "the legend `E=door`");
    refused("S?D\n...", "1:2", "template");
    refused("XXXXX\nX@ $X\nXXXXX\n\nS.D", "1:1", "the legend `space=floor,X=wall,@=start,$=door`");
    refused("0110\n0000", "1:1", "the legend `0=?,1=?`");
    refused("S.\u{1b}D\n....", "1:3", "`\\u{1b}`");
    refused("Dear diary, nothing today.", " ", "no level");
}

#[test]
fn limits_are_refused_by_name_and_reading_goes_on() {
    let cases = [
        (".".repeat(4_097), "4,096 squares wide"),
        (".\n".repeat(5_000), "4,096 squares high"),
        (". ".repeat(4_097), "4,096 squares"),
        (format!("name: {}\nS.D", "x".repeat(1 << 20)), "1 MiB"),
    ];
    for (text, limit) in cases {
        let entries: Vec<_> = read_str(&format!("{text}\n\nSD")).collect();
        assert!(entries[0].as_ref().unwrap_err().to_string().contains(limit), "{limit}");
        assert_eq!((entries.len(), entries[1].as_ref().unwrap().position), (2, 1));
    }
    assert_eq!(try_read(&format!("SD{}", ".".repeat(4_094))).unwrap()[0].size().width(), 4_096);
}

#[test]
fn parsing_a_level_wants_exactly_one() {
    assert!(parse_level("").unwrap_err().to_string().contains("no level"));
    assert_eq!(parse_level("SD\n\nDS").unwrap_err().line(), Some(3));
}
