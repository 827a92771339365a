//! Random edits of a pack, each with an injected fault at every write, checked against a simple model.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use engine::generate::Recipe;
use engine::rng::Rng;

use super::update::revise;
use super::{PackOptions, Progression, UpdateOptions, build};
use crate::batch::Input;
use crate::format::Export;
use crate::job::{Context, Error, OutputError};
use crate::store::Folder;
use crate::store::disk::steps::fault::{Fault, NEXT_FAULT};
use crate::verify::verify;

type Files = BTreeMap<String, Vec<u8>>;

/// What the designer expects of one slot.
#[derive(Debug, Clone, Default)]
struct Expected {
    name: String,
    /// `None` until a level that keymaze chose has been seen.
    grid: Option<String>,
    comment: Option<String>,
    paint: Option<String>,
}

/// A pack on disk, and what its designer expects of it.
struct Model {
    home: tempfile::TempDir,
    slots: Vec<Expected>,
    /// Every name that was ever given.
    names: u64,
    /// Words that the designer wrote, which must stay somewhere in the folder.
    words: Vec<String>,
    rng: Rng,
}

impl Model {
    fn new(seed: u64) -> Self {
        let home = tempfile::tempdir().unwrap();
        let recipe =
            Recipe::preset("classic").unwrap().with(&[("size", "9x7"), ("traps", "0")]).unwrap();
        let stock: String =
            (0..150).map(|index| format!("{}\n", recipe.level(seed, index).unwrap())).collect();
        fs::write(home.path().join("stock.txt"), stock).unwrap();

        let mut options = PackOptions { by: Some("steps".into()), ..PackOptions::default() };
        options.course.targets = vec![30.0; 4];
        options.export = vec![Export::Json, Export::Tiled];
        options.search.from = Input::path(home.path().join("stock.txt"));
        options.search.tolerance = Some(500.0);
        build(&options, Folder::Disk(home.path().join("p")), &Context::new()).unwrap();
        let mut model =
            Self { home, slots: Vec::new(), names: 0, words: Vec::new(), rng: Rng::new(seed, 0) };
        model.slots = (0..4).map(|_| model.fresh_slot()).collect();
        model
    }

    fn path(&self) -> PathBuf {
        self.home.path().join("p")
    }

    fn fresh_slot(&mut self) -> Expected {
        self.names += 1;
        Expected { name: format!("p-{:03}", self.names), ..Expected::default() }
    }

    fn word(&mut self) -> String {
        self.words.push(format!("word{}!", self.words.len()));
        self.words[self.words.len() - 1].clone()
    }

    fn map_of(&self, slot: &Expected) -> PathBuf {
        self.path().join(format!("tiled/{}-{}.tmx", &slot.name[2..], slot.name))
    }

    fn paragraphs(&self) -> Vec<String> {
        let text = fs::read_to_string(self.path().join("levels.txt")).unwrap();
        text.split_terminator("\n\n").map(|paragraph| format!("{paragraph}\n\n")).collect()
    }

    /// Paints a map, comments on a level, swaps two, or adds a file.
    fn edit_by_hand(&mut self) {
        let (place, other) = (self.rng.below(self.slots.len()), self.rng.below(self.slots.len()));
        let mut paragraphs = self.paragraphs();
        match self.rng.below(5) {
            0 => {
                let (map, word) = (self.map_of(&self.slots[place]), self.word());
                let painted = fs::read_to_string(&map).unwrap() + &format!("<!-- {word} -->");
                fs::write(map, &painted).unwrap();
                self.slots[place].paint = Some(painted);
            }
            1 => {
                let word = self.word();
                paragraphs[place].insert_str(0, &format!("; {word}\n"));
                self.slots[place].comment = Some(word);
            }
            2 => {
                paragraphs.swap(place, other);
                self.slots.swap(place, other);
            }
            3 => {
                let word = self.word();
                fs::write(self.path().join(format!("tiled/{word}.txt")), &word).unwrap();
            }
            _ => {}
        }
        fs::write(self.path().join("levels.txt"), paragraphs.concat()).unwrap();
    }

    /// An update, and whether it must be refused for a painted map. If not, the model follows it.
    fn choose_update(&mut self) -> (UpdateOptions, bool) {
        let (any, other) = (self.rng.below(self.slots.len()), self.rng.below(self.slots.len()));
        // A painted map has the most to lose.
        let painted = self.slots.iter().position(|slot| slot.paint.is_some());
        let place = painted.filter(|_| self.rng.chance(2, 3)).unwrap_or(any);
        let (slot, mut options) = (place as u64 + 1, UpdateOptions::default());
        match self.rng.below(6) {
            0 | 1 => {
                options.replace = vec![slot];
                if self.slots[place].paint.is_some() {
                    return (options, true);
                }
                self.slots[place] =
                    Expected { name: self.slots[place].name.clone(), ..Expected::default() };
            }
            2 if self.slots.len() > 2 => {
                options.remove = vec![slot];
                self.slots.remove(place);
            }
            2 | 3 => {
                let grid = format!("S{}D", ".".repeat(self.names as usize));
                options.insert = vec![(slot, Input::text("mine.txt", &grid))];
                let inserted = Expected { grid: Some(grid), ..self.fresh_slot() };
                self.slots.insert(place, inserted);
            }
            4 => {
                options.moves = vec![(slot, other as u64 + 1)];
                let moved = self.slots.remove(place);
                self.slots.insert(other, moved);
            }
            _ => {
                options.extend = Some(Progression { count: Some(1), ..Progression::default() });
                let added = self.fresh_slot();
                self.slots.push(added);
            }
        }
        (options, false)
    }

    fn check_model(&mut self) {
        let paragraphs = self.paragraphs();
        assert_eq!(paragraphs.len(), self.slots.len());
        for (place, paragraph) in paragraphs.iter().enumerate() {
            let map = fs::read_to_string(self.map_of(&self.slots[place])).unwrap();
            let grid = Vec::from_iter(paragraph.lines().filter(|line| !line.contains([':', ';'])))
                .join("\n");
            let slot = &mut self.slots[place];
            assert!(
                paragraph.contains(&format!("name: {}\nindex: {}\n", slot.name, place + 1)),
                "{slot:?} in {paragraph}"
            );
            assert_eq!(slot.grid.get_or_insert(grid.trim().into()), grid.trim());
            assert!(slot.comment.as_ref().is_none_or(|word| paragraph.contains(word)));
            assert!(slot.paint.as_ref().is_none_or(|painted| *painted == map));
        }
        assert_words_remain(&self.words, &self.path());
        let fail = |difference| panic!("{difference}");
        verify(&Folder::Disk(self.path()), fail, &Context::new()).unwrap();
    }
}

fn files(path: &Path) -> Files {
    let names = Folder::Disk(path.into()).all_files().unwrap();
    names.into_iter().map(|name| (name.clone(), fs::read(path.join(name)).unwrap())).collect()
}

fn put_back(path: &Path, files: &Files) {
    fs::remove_dir_all(path).unwrap();
    fs::create_dir_all(path.join("tiled")).unwrap();
    for (name, bytes) in files {
        fs::write(path.join(name), bytes).unwrap();
    }
}

fn assert_words_remain(words: &[String], path: &Path) {
    let text: String = files(path).values().map(|bytes| String::from_utf8_lossy(bytes)).collect();
    for word in words {
        assert!(text.contains(word), "{word} is lost");
    }
}

/// Runs an update into `fault`, and returns whether it came as far as that.
fn meets(fault: Fault, folder: &Folder, options: &UpdateOptions) -> bool {
    NEXT_FAULT.set(Some(fault));
    let outcome = revise(folder, options, &Context::new());
    let came_that_far = !matches!(NEXT_FAULT.take(), Some(Fault::Error(_) | Fault::Kill(1..)));
    assert!(came_that_far || outcome.is_ok());
    came_that_far
}

#[test]
fn whatever_fails_the_folder_is_the_old_pack_or_the_new_and_nothing_is_lost() {
    let (context, mut faults, mut refusals) = (Context::new(), 0, 0);
    for seed in 0..4 {
        let mut model = Model::new(seed);
        let (path, folder) = (model.path(), Folder::Disk(model.path()));
        for _ in 0..9 {
            model.edit_by_hand();
            let (slots, old) = (model.slots.clone(), files(&path));
            let (options, is_refused) = model.choose_update();
            let outcome = revise(&folder, &options, &context);
            if is_refused {
                assert!(
                    matches!(outcome, Err(Error::Output(OutputError::Edited(_))))
                        && files(&path) == old
                );
                revise(&folder, &UpdateOptions::default(), &context).unwrap();
                (model.slots, refusals) = (slots, refusals + 1);
                continue;
            }
            assert!(outcome.unwrap().pack.is_complete());
            model.check_model();

            let (new, manner) = (files(&path), model.rng.below(3));
            for write in 0.. {
                put_back(&path, &old);
                let fault = if manner == 0 { Fault::Error(write) } else { Fault::Kill(write) };
                if !meets(fault, &folder, &options) {
                    break;
                }
                faults += 1;
                let mut words = model.words.clone();
                if manner == 2 {
                    // The designer goes on working in the half-written folder.
                    let text = fs::read_to_string(path.join("levels.txt")).unwrap_or_default();
                    fs::write(path.join("levels.txt"), text + "; since\n").unwrap();
                    words.push("; since".into());
                }
                folder.recover(&context);
                assert_words_remain(&words, &path);
                let but_the_edit = |files: &Files| {
                    let mut files = files.clone();
                    files.retain(|name, _| manner != 2 || !name.starts_with("levels.txt"));
                    files
                };
                let now = but_the_edit(&files(&path));
                assert!(
                    now == but_the_edit(&old) || now == but_the_edit(&new),
                    "{fault:?} in {options:?}"
                );
            }
            put_back(&path, &new);
        }
    }
    assert!(faults > 300 && refusals > 0, "{faults} faults, {refusals} refusals");
}
