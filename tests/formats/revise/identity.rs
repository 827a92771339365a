//! Finding the level that was opened, whatever has been done to its file or pack.

use keymaze::edit::{self, Bookmark, SaveOptions, Saved};
use keymaze::job::Context;
use keymaze::store::Folder;
use keymaze::{Label, Level, pack};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::levels::for_all;
use crate::support::sandbox::Sandbox;

/// A level of `a.txt` that is open in an editor, where a key has been painted on its first floor.
struct Editor {
    sandbox: Sandbox,
    opened: Bookmark,
    level: Level,
}

fn with_key(level: &Level) -> Level {
    let mut draft = level.to_draft();
    let floor = draft.size().positions().find(|&pos| draft.tile(pos) == keymaze::Tile::Floor);
    draft.set(floor.unwrap(), keymaze::Tile::Key).unwrap();
    draft.build().unwrap()
}

impl Editor {
    fn open(text: &str, place: usize) -> Self {
        let sandbox = Sandbox::new();
        let file = edit::open(
            &sandbox.write("a.txt", text).path("a.txt"),
            &Default::default(),
            &Context::new(),
        )
        .unwrap();
        let level = with_key(&file.items()[place].draft.clone().unwrap().build().unwrap());
        Self { opened: Bookmark::in_file(&file, place).unwrap(), level, sandbox }
    }

    fn save(&self, to: Bookmark) -> Saved {
        edit::save(
            &self.sandbox.path("a.txt"),
            to,
            &self.level,
            &SaveOptions::default(),
            &Context::new(),
        )
        .unwrap()
    }

    /// The first answer once the file is `text`, which must still be as it is.
    fn meets(&self, text: &str) -> Saved {
        self.sandbox.write("a.txt", text);
        let saved = self.save(self.opened);
        assert_eq!(self.sandbox.read("a.txt"), text);
        saved
    }

    /// The file after a save into `text`, in which the level has to be found as it was.
    #[track_caller]
    fn saves_into(&self, text: &str) -> String {
        let Saved::Overtaken { now: Some(now), is_same_level: true } = self.meets(text) else {
            panic!("not found")
        };
        assert!(matches!(self.save(now), Saved::Done { .. }));
        self.sandbox.read("a.txt")
    }
}

fn places(saved: &Saved) -> Vec<usize> {
    let Saved::Unsure(copies) = saved else { panic!("{saved:?}") };
    copies.iter().map(|(copy, _)| copy.place).collect()
}

/// The model knows which level is which by a number that the file does not show.
#[test]
fn no_other_level_is_ever_taken_for_the_one_that_was_opened() {
    let levels = prop::collection::vec((1..4_usize, 0..4_u8), 2..6);
    let changes = prop::collection::vec((any::<bool>(), any::<[Index; 2]>()), 1..4);
    for_all(300, (levels, any::<Index>(), changes), |(levels, opened, changes)| {
        let typed = |&(length, name): &(usize, u8)| {
            let name = if name == 0 { String::new() } else { format!("name: N{name}\n") };
            format!("{name}S{}D\n\n", ".".repeat(length))
        };
        let text = |order: &[usize]| String::from_iter(order.iter().map(|&id| typed(&levels[id])));
        let (mut order, id) = (Vec::from_iter(0..levels.len()), opened.index(levels.len()));
        let (before, editor) = (text(&order), Editor::open(&text(&order), id));
        for (is_deleted, [from, to]) in changes {
            let moved = order.remove(from.index(order.len()));
            if !is_deleted || order.is_empty() {
                order.insert(to.index(order.len() + 1), moved);
            }
        }
        if text(&order) == before {
            return;
        }
        let (place, has_twin) = (
            order.iter().position(|&own| own == id),
            levels.iter().filter(|&&own| own == levels[id]).count() > 1,
        );
        match editor.meets(&text(&order)) {
            Saved::Overtaken { now, .. } => assert_eq!(now.map(|now| now.place), place),
            unsure => {
                assert!(place.is_none_or(|place| has_twin && places(&unsure).contains(&place)))
            }
        }
    });
}

#[test]
fn copies_are_told_apart_by_their_notes_or_else_asked_about() {
    let editor = Editor::open("; first\nS.D\n\n; second\nS.D\n", 1);
    assert_eq!(
        editor.saves_into("; second\nS.D\n\n; first\nS.D\n"),
        "; second\nSKD\n\n; first\nS.D\n"
    );
    assert_eq!(places(&editor.meets("; first\nS.D\n")), [0]);

    let editor = Editor::open("S.D\n\nS.D\n", 1);
    assert_eq!(editor.saves_into("S.D\n\n\n\nS.D\n"), "S.D\n\n\n\nSKD\n");
    let Saved::Unsure(copies) = editor.meets("SD\n\nS.D\n\nS.D\n") else { panic!() };
    assert!(matches!(editor.save(copies[1].0), Saved::Done { .. }));
    assert_eq!(editor.sandbox.read("a.txt"), "SD\n\nS.D\n\nSKD\n");
}

#[test]
fn a_level_that_was_redrawn_is_known_by_its_name_or_its_neighbours() {
    let redrawn = |saved| match saved {
        Saved::Overtaken { now, is_same_level: false } => now.map(|now| now.place),
        other => panic!("{other:?}"),
    };
    assert_eq!(redrawn(Editor::open("S.D\n\nSD\n", 0).meets("S#D\n\nSD\n")), Some(0));
    let editor = Editor::open("name: L1\nS.D\n\nname: L2\nSD\n", 0);
    assert_eq!(redrawn(editor.meets("name: L2\nSD\n\nname: L1\nS#D\n")), Some(1));
    assert_eq!(redrawn(editor.meets("name: L1\nSD\n")), None);
}

#[test]
fn a_name_and_fields_that_were_changed_on_disk_are_kept() {
    let mut editor = Editor::open("name: Hall\nnote: old\nzone: ice\nS.D\n", 0);
    let theirs = "SD\n\nname: Vault\nnote: new\nmusic: drip\nS.D\n";
    assert_eq!(editor.saves_into(theirs), theirs.replace("S.D", "SKD"));

    editor.level.labels_mut().name = Some(Label::new("Mine"));
    assert_eq!(editor.saves_into("name: Hall\nnote: new\nS.D\n"), "name: Mine\nnote: new\nSKD\n");
    let Saved::Overtaken { now: Some(now), .. } = editor.meets(theirs) else { panic!() };
    assert!(matches!(editor.save(now), Saved::WouldLose(losses) if losses[0].contains("`Vault`")));
}

#[test]
fn a_bookmark_of_the_first_release_keeps_fields_and_asks_about_copies() {
    let mut editor = Editor::open("S.D\n", 0);
    let Bookmark { place, level, file, .. } = editor.opened;
    editor.opened =
        serde_json::from_value(serde_json::json!({"place": place, "level": level, "file": file}))
            .unwrap();
    assert_eq!(editor.saves_into("note: new\nS.D\n"), "note: new\nSKD\n");
    assert_eq!(places(&editor.meets("S.D\n\nS.D\n")), [0, 1]);
}

#[test]
fn a_packs_level_is_followed_merged_or_asked_about() {
    let (sandbox, context) = (Sandbox::new(), Context::new());
    sandbox.write("twin.txt", "name: Twin\nS...D\n").run("pack -q -n 3 --seed 1 -o pack").ok();
    sandbox.run("pack -q --update pack --insert 4:twin.txt --insert 5:twin.txt").ok();
    let folder = Folder::Disk(sandbox.path("pack"));
    let pack = pack::contents(&folder, &context).unwrap().pack;
    let save = |place: usize| {
        let (opened, level) = (
            Bookmark::all_in_pack(&pack)[place].unwrap(),
            &pack.slots[place].found.as_ref().unwrap().level,
        );
        edit::save_in_pack(&folder, opened, &with_key(level), &SaveOptions::default(), &context)
            .unwrap()
    };
    sandbox.run("pack -q --update pack --remove 1 --remove 4").ok();
    let before = sandbox.snapshot("pack");
    assert!(matches!(save(0), Saved::Overtaken { now: None, .. }));
    assert_eq!((places(&save(3)), places(&save(4))), (vec![2], vec![2]));
    assert_eq!(sandbox.snapshot("pack"), before);

    let noted = sandbox
        .read("pack/levels.txt")
        .replace("name: pack-002\n", "; mind\nname: Cellar\nnote: damp\n");
    sandbox.write("pack/levels.txt", noted);
    let Saved::Done { bookmark, draft, remarks, .. } = save(1) else { panic!() };
    assert_eq!((bookmark.place, draft.labels.name.unwrap().as_str()), (0, "Cellar"));
    assert!(remarks[0].contains("renamed") && remarks[1].contains("fields"), "{remarks:?}");
    let levels = sandbox.read("pack/levels.txt");
    assert!(levels.contains("note: damp\n") && levels.matches("; mind\n").count() == 1, "{levels}");
    sandbox.run("verify pack").ok();
}
