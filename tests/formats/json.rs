//! JSON as people and their scripts write it.

use keymaze::format::read_str;

use crate::{read, refused, warning};

#[test]
fn every_shape_of_json_reads_alike() {
    let level = r#"{"Name": "Hall", "closedDoor": "passable", "rows": ["S.", "KD"], "index": null,
                    "costs": [{"x": 0.0, "y": "1", "cost": 12}]}"#;
    let lists = level.replace(r#"["S.", "KD"]"#, r#"[["S", 1], ["K", "D"]]"#);
    let pack = level.replacen('{', r#"{"target": 12.5, "#, 1);
    for text in [
        level.into(),
        level.replace('\n', " "),
        lists,
        format!("[{level}]"),
        format!("```json\n{level}\n```"),
        format!(r#"{{"format": "keymaze-pack", "version": 1, "files": [], "levels": [{pack}]}}"#),
    ] {
        assert_eq!(read(&text), "name: Hall\nclosed-door: passable\ncosts: 0,1=12\nS.\nKD\n");
    }
    assert_eq!(read(r#"["S.", "KD"]"#), "S.\nKD\n");
}

#[test]
fn errors_have_their_line_and_column() {
    let document = |level: &str| format!("{{\"levels\": [\n{{\"rows\": [\"SD\"]}},\n{level}]}}");
    refused(&document(r#"{"rows": ["S.", "xD"]}"#), "3:18", "`x` is not a tile");
    refused(&document(r#"{"rows": ["S.", "D"]}"#), "3:17", "has 1 tile");
    refused(&document(r#"{"rows": ["SD", "D."]}"#), "3:18", "more than one door");
    refused(&document(r#"{"rows": ["SD"], "width": 3}"#), "3:27", "make them agree");
    refused(&document(r#"{"rows": ["S.D"], "keys": [[1, 0]]}"#), "3:27", "draw it in the `rows`");
    refused(&document(r#"{"rows": ["SD"], "closed_dor": "passable"}"#), "3:32", "closed-door");
    refused(
        &document(r#"{"rows": ["SD"], "cost": [{"x": 0, "y": 0, "cost": 2}]}"#),
        "3:26",
        "costs",
    );
    refused(&document(r#"{"rows": ["SD"],}"#), "3:17", "comma");
    refused(r#"{"format": "keymaze-levels", "version": 2, "levels": []}"#, "1:41", "upgrade");
    refused(r#"{"name": "my-game"}"#, " ", "no `levels`");
    assert!(warning(r#"{"rows": ["SD"], "theme": ["ice"]}"#).contains("`theme` is ignored"));
}

#[test]
fn a_bad_line_of_json_lines_spoils_only_itself() {
    let entries: Vec<_> =
        read_str("{\"rows\":[\"SD\"]}\n{\"rows\":[\"S\n\n{\"rows\":[\"DS\"]}").collect();
    assert_eq!(entries[1].as_ref().unwrap_err().parse_error().line(), Some(2));
    assert_eq!(entries[2].as_ref().unwrap().level.to_string(), "DS\n");
}
