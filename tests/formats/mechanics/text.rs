//! Declaring mechanics in level text, JSON and CSV, and what is said where nothing declares them.

use std::io::Cursor;

use keymaze::format::{Hint, Levels, ReadError, ReadOptions, read_str};
use keymaze::{Level, Mechanics};
use proptest::prelude::*;

use super::{EVERYTHING, mixes, sizes};
use crate::support::levels::for_all;
use crate::{read, refused, try_read, warning};

fn read_with(text: &str, options: &ReadOptions) -> Result<String, ReadError> {
    let levels = Levels::new(Cursor::new(text.to_owned()), "<text>", None, options);
    levels.map(|entry| Ok(entry?.level.to_string())).collect()
}

fn declaring(mechanics: Mechanics) -> ReadOptions {
    let mut options = ReadOptions::default();
    options.mechanics = mechanics;
    options
}

fn offered(error: &ReadError) -> Option<Mechanics> {
    error.parse_error().hints().find_map(|hint| match hint {
        Hint::Mechanics(mechanics) => Some(*mechanics),
        _ => None,
    })
}

#[test]
fn a_declaration_holds_for_its_own_level_alone() {
    assert_eq!(read(EVERYTHING), EVERYTHING);
    assert_eq!(
        read("Mechanics: Ice + locks\n\ns ~ f L d\n. . . . ."),
        "mechanics: ice, locks\nS~fLD\n.....\n"
    );
    assert_eq!(read("mechanics: all\nS~D"), "mechanics: ice\nS~D\n");
    refused("mechanics: ice\nS~D\n\nS~D", "4:2", "put `mechanics: ice` above the grid");
    refused("S~~~#\n~~~~~\n#~~D~", "1:2", "declared; put `mechanics: ice`");
    refused("mechanics: ice\nS~MD", "2:3", "`mechanics: ice, chasers`");
    refused("mechanics: ice, lokcs\nS~fLD", "1:12", "did you mean `locks`");
}

#[test]
fn the_option_and_a_legend_declare_too_and_leave_plain_levels_as_they_are() {
    let all = declaring(Mechanics::ALL);
    assert_eq!(read_with("D~S.D\n\nS.D", &all).unwrap(), "mechanics: ice, exits\nD~S.D\nS.D\n");
    let mut options = ReadOptions::default();
    options.legend = "~=ice,X=lock,>=arrow,(=left patrol,!=f".parse().unwrap();
    let level = read_with("S~X>(!D", &options).unwrap();
    assert_eq!(level, "mechanics: ice, arrows, locks, patrols\nS~L>{fD\n");
    options.legend = "M=enemy".parse().unwrap();
    assert_eq!(
        read_with("mechanics: ice, chasers\nS~MD", &options).unwrap(),
        "mechanics: ice\nS~ED\n"
    );
}

#[test]
fn a_second_door_or_key_offers_its_rule() {
    refused("D.S.D", "1:5", "if any of them wins, put `mechanics: exits` above the grid");
    refused("mechanics: ice\nD~S.D", "2:5", "`mechanics: ice, exits`");
    refused("D~S.D", "1:2", "`mechanics: ice, exits`");
    refused("SrrD", "1:3", "`keys-needed: 2`");
}

#[test]
fn other_alphabets_keep_their_advice() {
    let first_hint = |text| try_read(text).unwrap_err().parse_error().hints().next().cloned();
    let legend = |entries: &str| Some(Hint::Legend(Some(entries.into())));
    assert_eq!(first_hint("######\n#A..D#\n######"), legend("A=start"));
    assert_eq!(first_hint("MMMMM\nMS.DM\nM.M.M\nMMMMM"), legend("M=wall"));
    assert_eq!(offered(&try_read("#####\n#A.>#\n#####").unwrap_err()), None);
}

#[test]
fn titles_are_not_taken_for_rows_nor_rows_for_titles() {
    let all = declaring(Mechanics::ALL);
    assert_eq!(read("Lava\nS..D"), "name: Lava\nS..D\n");
    assert_eq!(read_with("Lava\nS~..D", &all).unwrap(), "name: Lava\nmechanics: ice\nS~..D\n");
    assert!(read_with("Lava\nS~.D", &all).unwrap_err().to_string().contains("a title or a row"));
    assert_eq!(
        read("Lava\nmechanics: arrows, locks\nS>fD"),
        "name: Lava\nmechanics: arrows, locks\nS>fD\n"
    );
    assert!(warning("mechanics: arrows, locks\nLava\nS..D").contains("`Lava` is read as a row"));
    assert!(warning(".fLM\nS..D").contains("`mechanics: locks, chasers`"));
}

#[test]
fn ice_and_markdown_fences_are_told_apart() {
    assert_eq!(read("mechanics: ice\n~~~\nS.D\n~~~"), "mechanics: ice\n~~~\nS.D\n~~~\n");
    assert_eq!(read("~~~text\nmechanics: ice\nS~.D\n~~~~\n~~~"), "mechanics: ice\nS~.D\n~~~~\n");
    assert_eq!(read("Hall\n~~~~\nS...D"), "name: Hall\nS...D\n");
    assert!(warning("S...D\n~~~~~").contains("if they are ice, put `mechanics: ice`"));
    refused("S....\n~~~~~\n....D", "1:1", "if they are ice");
    refused("S...D\n~~~.K", "2:1", "`mechanics: ice`");
    refused("mechanics: ice\nS...D\n~~~x.", "3:4", "`x` is not a tile");
}

#[test]
fn a_row_that_begins_like_another_format_is_a_row() {
    for rows in ["{{.S\n}..D", "{#.S\n}..D", "{}SD", "<<.S\n>..D"] {
        let text = format!("{rows}\n\nname: \"Quoted\" = [[\nS.D");
        let mechanics = offered(&try_read(&text).unwrap_err()).unwrap();
        assert!(read_with(&text, &declaring(mechanics)).unwrap().contains(rows), "{rows}");
    }
    let all = declaring(Mechanics::ALL);
    for text in
        ["{\"rows\": [\"S}D\"]}", "char *maze[] = {\n\"S}D\"\n};", "m = {{'S','}','D'\n}}\n"]
    {
        assert_eq!(read_with(text, &all).unwrap(), "mechanics: patrols\nS}D\n", "{text}");
    }
}

#[test]
fn a_mistyped_rule_is_not_passed_over() {
    refused("keys-needed = 1\nS.KKD", "1:1", "write `keys-needed: 1`");
    assert!(warning("key-needed: 1\nS.KKD").contains("write `keys-needed: 1`"));
    assert!(warning("chasers-speed: 1\nmechanics: chasers\nMS.D").contains("`chaser-speed: 1`"));
    refused("mechanics: chasers\nchaser-speed: fast\nMS.D", "2:1", "write 1 or 2");
}

#[test]
fn json_and_sheets_declare_in_their_own_ways() {
    let level = "mechanics: ice, locks\nkeys-needed: 0\nS~fLKD\n";
    for text in [
        r#"{"rows": ["S~fLKD"], "mechanics": ["ice", "locks"], "keys_needed": 0}"#,
        r#"{"Mechanics": "ice, locks", "keysNeeded": 0.0, "rows": ["S~fLKD"]}"#,
        r#"{"rows": ["S~fLKD"], "keys-needed": "0", "fields": [{"name": "mechanics", "value": "all"}]}"#,
        "\"mechanics: ice, locks\",,,,,\nkeys-needed,0,,,,\nS,~,f,L,K,D",
        "mechanics: ice, locks\nkeys-needed: 0\nS,~,f,L,K,D",
    ] {
        assert_eq!(read(text), level, "{text}");
    }
    refused(r#"{"rows": ["S~D"]}"#, "1:13", r#"`"mechanics": "ice"`"#);
    refused(r#"{"mechanics": ["ise"], "rows": ["S~D"]}"#, "1:15", "`ise` is not a mechanic");
    refused("S,ice,D\n.,.,.", "1:2", "`mechanics: ice`");
    assert_eq!(read("mechanics,ice,\nS,Ice,D\n.,.,."), "mechanics: ice\nS~D\n...\n");
    assert_eq!(read("Ice,,\nS,.,D"), "name: Ice\nS.D\n");
}

/// Without its declaration a level is refused or warned about, and following the offers gives it back.
#[test]
fn no_undeclared_level_is_misread_in_silence() {
    for_all(600, sizes().prop_flat_map(mixes), |level: Level| {
        let text = level.to_string();
        assert_eq!(read(&text), text);
        let bare = String::from_iter(
            text.split_inclusive('\n').filter(|line| !line.starts_with("mechanics")),
        );
        let mut levels = read_str(&bare);
        if let Some(Ok(entry)) = levels.next() {
            let is_warned = !levels.warnings().is_empty();
            assert!(
                entry.level == level
                    || is_warned
                    || levels.next().is_some_and(|next| next.is_err()),
                "{bare}"
            );
        }
        match read_with(&bare, &declaring(level.mechanics())) {
            Ok(read) => assert_eq!(read, text),
            Err(error) => assert!(error.to_string().contains("title"), "{error}, in:\n{bare}"),
        }
    });
}
