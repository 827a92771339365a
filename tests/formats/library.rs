//! Reading with options and exporting to memory, without the command.

use std::fs;

use keymaze::format::{
    Export, ExportError, Format, Hint, Levels, MemoryFiles, Origin, ReadOptions, Spaces, Style,
    read_str,
};
use keymaze::{Level, Pos, Tile};

#[test]
fn memory_gets_the_same_files_as_a_folder() {
    let levels = ["name: Hall\nS.K\n#.D", "S3.\n#.D"].map(|text| text.parse::<Level>().unwrap());
    for export in Export::ALL.iter() {
        let (memory, folder) = (MemoryFiles::new(), tempfile::tempdir().unwrap());
        let on_disk = export.begin_in(&folder.path().to_owned(), "pack");
        for mut exporter in [export.begin_in(&memory, "pack").unwrap(), on_disk.unwrap()] {
            for (index, level) in (0..).zip(&levels) {
                exporter.write(level, index, None).unwrap();
            }
            exporter.finish().unwrap();
        }
        assert!(!memory.names().is_empty(), "{export}");
        for name in memory.names() {
            assert_eq!(memory.get(&name), fs::read(folder.path().join(&name)).ok(), "{name}");
        }
    }
}

#[test]
fn options_say_how_to_read() {
    let mut options = ReadOptions::default();
    options.format = Some("Mazelib".parse().unwrap());
    options.origin = "bottom-left".parse().unwrap();
    options.placed.push((Tile::Key, Pos::new(1, 0)));
    let entry = Levels::new(&b"S##\n  E"[..], "maze", None, &options).next().unwrap();
    assert_eq!(entry.unwrap().level.to_string(), "S##\n.KD\n");
    assert!("jsno".parse::<Format>().unwrap_err().to_string().ends_with("did you mean `json`?"));
    assert_eq!(Origin::ALL.map(Origin::name), ["top-left", "bottom-left"]);
}

#[test]
fn errors_carry_their_fixes_as_data() {
    let hints = |text: &str| -> Vec<Hint> {
        read_str(text).next().unwrap().unwrap_err().parse_error().hints().cloned().collect()
    };
    assert_eq!(hints("S.."), [Hint::Place(Tile::Door, None)]);
    assert_eq!(hints(" S#  #\n D#  #"), [Hint::Spaces(Some(Spaces::Floor))]);
    assert_eq!(hints("S.E")[1..], [Hint::Legend(Some("E=door".into())), Hint::Format("mazelib")]);

    let (mut out, level) = (Vec::new(), "SD".parse().unwrap());
    let mut sheet = Export::Csv.begin_stream(&mut out, Style::default()).unwrap();
    sheet.write(&level, 0, None).unwrap();
    let error = sheet.write(&level, 1, None).unwrap_err();
    assert!(matches!(error, ExportError::HoldsOneLevel(_)) && error.hint() == Some(Hint::Folder));
    assert_eq!(
        error.to_string(),
        "a CSV grid holds one level and there are more; write to a folder"
    );
}
