//! Saving one level into a file that is there already.

mod identity;
mod ldtk;
mod replacing;
mod strokes;
mod tiled;

use std::fs;
use std::path::Path;

use keymaze::edit::{self, Bookmark, SaveOptions, Saved};
use keymaze::format::{Export, ReadOptions};
use keymaze::job::{Context, Error};
use keymaze::{Boundary, Draft, Level};
use proptest::prelude::*;

use crate::round_trip::batches;
use crate::support::levels::{for_all, levels, small_sizes};
use crate::support::sandbox::Sandbox;

fn try_save(
    path: &Path,
    place: usize,
    level: &Level,
    options: &SaveOptions,
) -> Result<Saved, Error> {
    let file = edit::open(path, &options.reading, &Context::new())?;
    edit::save(path, Bookmark::in_file(&file, place).unwrap(), level, options, &Context::new())
}

fn accepting() -> SaveOptions {
    let mut options = SaveOptions::default();
    options.accept_losses = true;
    options
}

impl Sandbox {
    #[track_caller]
    pub fn saves(&self, name: &str, place: usize, level: &str) -> Vec<u8> {
        let saved =
            try_save(&self.path(name), place, &level.parse().unwrap(), &SaveOptions::default());
        assert!(matches!(saved, Ok(Saved::Done { .. })), "{saved:?}");
        fs::read(self.path(name)).unwrap()
    }

    /// Asserts that the save first tells of a loss with these `words`, and writes only after that.
    #[track_caller]
    fn saves_losing(&self, name: &str, place: usize, level: &str, words: &str) -> Vec<u8> {
        let (path, level) = (self.path(name), level.parse().unwrap());
        let before = fs::read(&path).unwrap();
        let saved = try_save(&path, place, &level, &SaveOptions::default());
        assert!(
            matches!(&saved, Ok(Saved::WouldLose(losses)) if losses.concat().contains(words)),
            "{saved:?}"
        );
        assert_eq!(fs::read(&path).unwrap(), before);
        assert!(matches!(try_save(&path, place, &level, &accepting()), Ok(Saved::Done { .. })));
        fs::read(&path).unwrap()
    }

    #[track_caller]
    pub fn cannot_save(&self, name: &str, level: &str, words: &str) {
        let before = fs::read(self.path(name)).unwrap();
        let error =
            try_save(&self.path(name), 0, &level.parse().unwrap(), &accepting()).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
        assert_eq!(fs::read(self.path(name)).unwrap(), before);
    }

    #[track_caller]
    pub fn opens(&self, name: &str, place: usize, options: &SaveOptions) -> Draft {
        let file = edit::open(&self.path(name), &options.reading, &Context::new()).unwrap();
        let item = &file.items()[place];
        item.draft.clone().unwrap_or_else(|| panic!("{:?}", item.error))
    }

    /// Opens a level, gives it the grid of `new` and saves it, with no question asked. It must read
    /// back just so. Returns the file.
    #[track_caller]
    pub fn redraws(&self, name: &str, place: usize, new: &Draft, options: &SaveOptions) -> Vec<u8> {
        let mut level = new.clone().build().unwrap();
        *level.labels_mut() = self.opens(name, place, options).labels;
        let saved = try_save(&self.path(name), place, &level, options);
        assert!(matches!(saved, Ok(Saved::Done { .. })), "{name}: {saved:?}");
        let read = self.opens(name, place, options).build().unwrap();
        assert_eq!(read.to_string(), level.to_string(), "{name}");
        fs::read(self.path(name)).unwrap()
    }

    /// Returns the level's file.
    #[track_caller]
    pub fn saves_as(
        &self,
        name: &str,
        format: Export,
        level: &Level,
        options: &SaveOptions,
    ) -> String {
        match edit::save_as(&self.path(name), format, level, options, &Context::new()) {
            Ok(Saved::Done { path, .. }) => path.to_str().unwrap().to_owned(),
            other => panic!("{format}: {other:?}"),
        }
    }

    fn with_sample(name: &str) -> Self {
        let sandbox = Self::new();
        let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/samples");
        sandbox.write(name, fs::read(samples.join(name)).unwrap());
        sandbox
    }
}

#[track_caller]
fn assert_text(bytes: Vec<u8>, expected: &str) {
    assert_eq!(String::from_utf8(bytes).unwrap(), expected);
}

/// What the export of the changed batch holds is the measure, and in JSON that takes in its figures.
#[test]
fn a_save_into_an_export_gives_the_export_of_the_new_levels() {
    let cases = (batches(), levels(small_sizes(), 16), any::<prop::sample::Index>());
    for_all(25, cases, |(mut batch, mut new, place)| {
        let (sandbox, place) = (Sandbox::new(), place.index(batch.len()));
        let text =
            |levels: &[Level]| String::from_iter(levels.iter().map(|level| format!("{level}\n")));
        *new.labels_mut() = batch[place].labels().clone();
        new.labels_mut().name = Some(keymaze::Label::new("New <&> \"name\""));
        sandbox.write("old.txt", text(&batch)).write("one.txt", text(&batch[place..=place]));
        batch[place] = new.clone();
        sandbox.write("new.txt", text(&batch));

        for (format, name) in
            [("text", "a.txt"), ("json", "a.json"), ("jsonl", "a.jsonl"), ("ldtk", "a.ldtk")]
        {
            sandbox.run(&format!("convert old.txt --to {format} -o {name}")).ok();
            sandbox.saves(name, place, &new.to_string());
            assert_eq!(sandbox.levels(name), sandbox.levels("new.txt"), "{format}");
            if format.starts_with("json") {
                let values = |text: String| {
                    Vec::from_iter(
                        serde_json::Deserializer::from_str(&text)
                            .into_iter::<serde_json::Value>()
                            .map(Result::unwrap),
                    )
                };
                let export = sandbox.run(&format!("convert new.txt --to {format}")).ok();
                assert_eq!(values(sandbox.read(name)), values(export));
            }
        }
        for (format, folder) in [("tiled", "tiled"), ("unity", "unity/Keymaze/Packs/one")] {
            sandbox.run(&format!("convert one.txt --to {format} -o {format}")).ok();
            let names = sandbox.snapshot(folder).into_keys();
            let name = names
                .into_iter()
                .find(|name| name.contains("001") && !name.ends_with("meta"))
                .unwrap();
            sandbox.saves(&format!("{folder}/{name}"), 0, &new.to_string());
            assert_eq!(sandbox.levels(folder), new.to_string(), "{format}");
        }
    });
}

#[test]
fn level_text_keeps_its_comments_titles_and_broken_neighbours() {
    let sandbox = Sandbox::new();
    let around =
        |level: &str| format!("; my levels\n\nS.x\n\n{level}; after\n\n```\nS K D\n```\n\nthe end");
    sandbox
        .write("a.txt", around("# The Hall\n; easy\nTheme:  ice\nsteps: 2\n  S.D\n; odd\n  ...\n"));
    let saved =
        sandbox.saves("a.txt", 1, "name: The Vault\nTheme: ice\ncosts: 0,0=30\nS#D\n...\n...");
    let expected = "# The Vault\n; easy\nTheme:  ice\n  steps: 4\n  costs: 0,0=30\n; odd\n  S#D\n  ...\n  ...\n";
    assert_text(saved, &around(expected));

    sandbox.write("b.txt", "name: A\n\nclosed-door: passable\nS.K\n\nS . . D\n");
    assert_text(sandbox.saves("b.txt", 0, "SDK"), "\nSDK\n\nS . . D\n");
    assert_text(sandbox.saves("b.txt", 1, "S.KD"), "\nSDK\n\nS . K D\n");
    assert_text(sandbox.saves_losing("b.txt", 1, "SKD", "spacing"), "\nSDK\n\nSKD\n");
}

#[test]
fn a_file_keeps_its_encoding_and_line_ends() {
    let text = |row: &str| format!("name: Forêt hantée\r\nS.D\r\n\r\n{row}\r\n");
    let utf16 = |text: String| {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let latin = |text: String| text.chars().map(|c| c as u8).collect();
    let encodings: [fn(String) -> Vec<u8>; 4] = [
        String::into_bytes,
        |text| format!("\u{feff}{text}").replace('\n', "").into_bytes(),
        utf16,
        latin,
    ];
    let sandbox = Sandbox::new();
    for encode in encodings {
        sandbox.write("a.txt", encode(text("S#D")));
        assert_eq!(sandbox.saves("a.txt", 1, "SKD"), encode(text("SKD")));
    }
    let saved = sandbox.saves_losing("a.txt", 1, "name: 迷路\nSKD", "UTF-8");
    assert_text(saved, "name: Forêt hantée\nS.D\n\nname: 迷路\nSKD\n");
}

#[test]
fn a_file_keeps_its_own_alphabet() {
    let (sandbox, mut options) = (Sandbox::new(), SaveOptions::default());
    options.reading.legend = "X=wall,@=start".parse().unwrap();
    sandbox
        .write("a.txt", "@.X\nX.D\n")
        .write("a.json", r#"[{"rows": ["@XD"]}, {"rows": ["@.D"]}]"#);
    for name in ["a.txt", "a.json"] {
        try_save(&sandbox.path(name), 0, &"SK#\n#.D".parse().unwrap(), &options).unwrap();
        assert!(
            sandbox.levels(&format!("{name} --legend X=wall,@=start")).starts_with("SK#\n#.D\n")
        );
    }
    assert_eq!(sandbox.read("a.txt"), "@KX\nX.D\n");
}

#[test]
fn json_keeps_the_keys_that_keymaze_does_not_know() {
    let sandbox = Sandbox::new();
    let document =
        |level: &str| format!("{{\"game\": 1.50, \"levels\": [\n {level},\n [\"SD\"]]}}");
    sandbox.write(
        "a.json",
        document(r#"{ "Name": "A", "music": 1e400, "rows": ["S.D"], "steps": 2 }"#),
    );
    let expected = r#"{ "Name": "B", "music": 1e400, "rows": ["SK.D"], "steps": 3, "closed_door": "passable" }"#;
    assert_text(
        sandbox.saves("a.json", 0, "name: B\nclosed-door: passable\nSK.D"),
        &document(expected),
    );
    sandbox.saves_losing("a.json", 1, "name: C\nSKD", "its name");

    sandbox.write("a.jsonl", "{\"rows\":[\"SD\"]}\n{broken\n\n{\"rows\":[\"S.D\"]} \n");
    assert_text(
        sandbox.saves("a.jsonl", 2, "SKD"),
        "{\"rows\":[\"SD\"]}\n{broken\n\n{\"rows\":[\"SKD\"]} \n",
    );
}

#[test]
fn a_sheet_keeps_its_title_and_separator_and_tells_what_it_cannot_hold() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", "The Crypt;;\nS;.;D\n");
    assert_text(
        sandbox.saves("a.csv", 0, "name: The Crypt\nS5D\n#.."),
        "The Crypt;;\nS;5;D\n#;.;.\n",
    );
    assert_text(
        sandbox.saves("a.csv", 0, "name: A;B\ncosts: 1,0=7\nSKD\n#.."),
        "costs: 1,0=7;;\n\"name: A;B\";;\nS;K;D\n#;.;.\n",
    );
    sandbox.saves_losing("a.csv", 0, "zone: ice\nSKD", "its fields");
    sandbox.write("b.csv", "S,wall,D\n,,\n");
    sandbox.saves_losing("b.csv", 0, "S.D", "symbol");
}

#[test]
fn thin_walls_stay_thin() {
    let sandbox = Sandbox::new();
    let maze = |wall: char| format!("; mine\n+---+---+\n| S {wall} G |\n+---+---+\n");
    sandbox.write("a.txt", maze('|'));
    assert_text(sandbox.saves("a.txt", 0, "#####\n#S.D#\n#####"), &maze(' '));
    sandbox.saves_losing("a.txt", 0, "S..D", "walls added");
}

#[test]
fn a_tiled_map_keeps_what_was_painted_and_written_on_it() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "name: Hall\nS.D\n").run("convert a.txt --to tiled -o .").ok();
    let added = [
        r#"<property name="music" value="drip.ogg"/>"#,
        r#"<imagelayer id="7" name="Mist"><image source="mist.png"/></imagelayer>"#,
    ];
    let map = sandbox
        .read("001-hall.tmx")
        .replace("</properties>", &format!("{}</properties>", added[0]));
    sandbox.write("001-hall.tmx", map.replace("</map>", &format!("{}</map>", added[1])));
    let opened =
        edit::open(&sandbox.path("001-hall.tmx"), &ReadOptions::default(), &Context::new())
            .unwrap();
    let mut level: Level = "costs: 1,0=40\nSKD\n#.#".parse().unwrap();
    *level.labels_mut() = opened.items()[0].draft.clone().unwrap().labels;
    let saved = String::from_utf8(sandbox.saves("001-hall.tmx", 0, &level.to_string())).unwrap();
    assert!(added.iter().all(|part| saved.matches(part).count() == 1), "{saved}");
    assert_eq!(sandbox.levels("001-hall.tmx"), level.to_string());

    Sandbox::with_sample("map.tmj").cannot_save("map.tmj", "S.KD", "only .tmx");
}

#[test]
fn an_ldtk_project_keeps_its_other_levels_to_the_byte_and_what_was_added() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "S.D\n\nSKD\n\nS#D\n").run("convert a.txt --to ldtk -o a.ldtk").ok();
    let lamp = r#"{"__identifier":"Lamp","__grid":[1,0],"px":[0,0],"__pivot":[0,0],"__tags":[],"width":1,"height":1,"defUid":9000,"fieldInstances":[]},"#;
    let project = sandbox.read("a.ldtk").replace(r#""Level_2""#, r#""Crypt""#);
    let project =
        project.replace("\"entityInstances\":[\n", &format!("\"entityInstances\":[{lamp}"));
    sandbox.write("a.ldtk", &project);
    let saved = String::from_utf8(sandbox.saves("a.ldtk", 1, "SK.D")).unwrap();
    let (first, third) = (project.find("Crypt").unwrap(), project.find("Level_3").unwrap());
    assert!(saved.starts_with(&project[..first + 5]) && saved.ends_with(&project[third..]));
    assert_eq!(saved.matches("Lamp").count(), 3);
    assert!(sandbox.levels("a.ldtk").contains("SK.D\n"));
}

#[test]
fn an_asset_of_the_users_own_class_stays_of_that_class() {
    let sandbox = Sandbox::with_sample("grid.asset");
    let (before, old) = (sandbox.read("grid.asset"), sandbox.levels("grid.asset"));
    let new: Level = old.replacen('.', "#", 1).parse().unwrap();
    try_save(&sandbox.path("grid.asset"), 0, &new, &accepting()).unwrap();
    assert_eq!(sandbox.levels("grid.asset"), new.to_string());
    let script = |text: &str| text.lines().find(|line| line.contains("m_Script")).map(String::from);
    assert_eq!(script(&sandbox.read("grid.asset")), script(&before));
}

#[test]
fn a_class_that_holds_only_the_ground_takes_the_walls_and_tells_of_the_rest() {
    let asset = |walkable: [u8; 3]| {
        let cells = walkable.map(|flag| format!("  - walkable: {flag}\n    cost: 1\n")).concat();
        format!(
            "%YAML 1.1\n--- !u!114 &1\nMonoBehaviour:\n  m_Name: A\n  cells:\n{cells}  width: 3\n"
        )
    };
    let sandbox = Sandbox::new();
    sandbox.write("a.asset", asset([1, 1, 1]));
    let saved = sandbox.saves_losing("a.asset", 0, "SD#", "the start at (0,0) becomes floor");
    assert_text(saved, &asset([1, 1, 0]));
}

#[test]
fn a_field_added_to_the_cells_of_keymazes_class_is_not_lost_unawares() {
    let (sandbox, name) = (Sandbox::new(), "unity/Keymaze/Packs/one/one-001.asset");
    sandbox.write("one.txt", "S.D").run("convert one.txt --to unity -o unity").ok();
    let with_music = |track| format!("    music: {track}\n    trap:");
    let extended = sandbox.read(name).replace("    trap:", &with_music(0));
    sandbox.write(name, extended.replacen(&with_music(0), &with_music(7), 1));
    sandbox.redraws(name, 0, &"SKD".parse::<Level>().unwrap().to_draft(), &SaveOptions::default());
    assert!(sandbox.read(name).contains(&with_music(7)));
    sandbox.saves_losing(name, 0, "SKD.", "beyond the level");
    assert_eq!(sandbox.read(name).matches("music:").count(), 4);
}

#[test]
fn an_array_keeps_its_other_grids_and_its_costs_follow() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.txt", "index: 4\nS.D\n\nindex: 9\nSKD\n")
        .run("convert a.txt --to npy -o set")
        .ok();
    sandbox.saves("set/grids.npy", 1, "S7D");
    assert_eq!(sandbox.levels("set"), "index: 4\nS.D\n\nindex: 9\nS7D\n");
    sandbox.saves("set/grids.npy", 1, "SKD");
    sandbox.run("convert a.txt --to npy -o fresh").ok();
    assert_eq!(sandbox.levels("set"), sandbox.levels("fresh"));
    assert_eq!(sandbox.snapshot("set")["ids.npy"], sandbox.snapshot("fresh")["ids.npy"]);
    sandbox.cannot_save("set/grids.npy", "S..D", "must be 3x1");
}

#[test]
fn a_file_that_has_changed_is_not_written_until_the_caller_has_seen_that() {
    let (sandbox, context, options) = (Sandbox::new(), Context::new(), SaveOptions::default());
    let path = sandbox.write("a.txt", "S.D\n\nS..D\n").path("a.txt");
    let opened =
        Bookmark::in_file(&edit::open(&path, &options.reading, &context).unwrap(), 1).unwrap();
    let save = |bookmark| {
        edit::save(&path, bookmark, &"SKD".parse().unwrap(), &options, &context).unwrap()
    };

    sandbox.write("a.txt", "SD\n\nS.D\n\nS..D\n");
    let Saved::Overtaken { now: Some(now), is_same_level: true } = save(opened) else { panic!() };
    assert_eq!(sandbox.read("a.txt"), "SD\n\nS.D\n\nS..D\n");
    assert!(matches!(save(now), Saved::Done { .. }));
    assert_eq!(sandbox.read("a.txt"), "SD\n\nS.D\n\nSKD\n");

    assert!(matches!(save(opened), Saved::Overtaken { now: None, .. }));
    sandbox.write("a.txt", "S.D\n\nS##D\n");
    assert!(matches!(save(opened), Saved::Overtaken { now: Some(_), is_same_level: false }));
    sandbox.write("a.txt", "SD\n");
    assert!(matches!(save(opened), Saved::Overtaken { now: None, .. }));
}

#[test]
fn a_runs_levels_are_saved_only_with_a_warning_and_a_packs_only_through_the_pack() {
    let sandbox = Sandbox::new();
    sandbox.run("generate -q --seed 1 -n 9 -o run").ok();
    sandbox.saves_losing("run/levels.txt", 0, "S.D", "no longer verify");
    sandbox.run("pack -q --seed 1 -n 2 -o pack").ok();
    sandbox.cannot_save("pack/levels.txt", "S.D", "part of a run or pack");
}

#[test]
fn every_format_takes_a_new_file_and_asks_before_it_replaces_one() {
    let (sandbox, context) = (Sandbox::new(), Context::new());
    let level = |middle: char| format!("#####\n#S{middle}D#\n#####\n");
    for &format in Export::ALL {
        let path = sandbox.path(&format!("{format}/mine"));
        let save = |middle, options: &SaveOptions| {
            edit::save_as(&path, format, &level(middle).parse().unwrap(), options, &context)
        };
        let Ok(Saved::Done { path: file, .. }) = save('7', &accepting()) else {
            panic!("{format}")
        };
        let file = file.to_str().unwrap();
        assert!(sandbox.levels(file).ends_with(&level('7')), "{format}");
        assert!(save('K', &accepting()).is_err(), "{format}");
        assert!(sandbox.levels(file).ends_with(&level('7')), "{format}");
        let mut forced = accepting();
        forced.force = true;
        save('.', &forced).unwrap();
        assert!(sandbox.levels(file).ends_with(&level('.')), "{format}");
    }
    let named = "name: Hall\nS.D".parse().unwrap();
    let saved = edit::save_as(
        &sandbox.path("hall"),
        Export::Csv,
        &named,
        &SaveOptions::default(),
        &context,
    );
    assert!(matches!(saved, Ok(Saved::WouldLose(_))) && !sandbox.path("hall.csv").exists());
}

#[test]
fn a_boundary_holds_for_the_files_that_a_file_names() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "name: Hall\nS.D\n").run("convert a.txt --to tiled -o .").ok();
    sandbox
        .write("in/a.tmx", sandbox.read("001-hall.tmx").replace("keymaze.tsx", "../keymaze.tsx"));
    let error = |context: Context| {
        let file =
            edit::open(&sandbox.path("in/a.tmx"), &ReadOptions::default(), &context).unwrap();
        file.items()[0].error.as_ref().map(ToString::to_string)
    };
    assert_eq!(error(Context::new()), None);
    let confined = Context::new().with_boundary(Boundary::around(sandbox.path("in")).unwrap());
    assert!(error(confined).unwrap().contains("leads outside"));
}
