//! Levels that the workers read, in whatever way, are those that one reader finds in order.

use std::io::{self, Write};
use std::sync::{Arc, Mutex};

use keymaze::RecipeOptions;
use keymaze::batch::{self, FilterOptions, Input};
use keymaze::format::{Export, MemoryFiles};
use keymaze::job::{Context, Monitor, Notice};
use keymaze::run::{self, RunOptions};
use keymaze::store::Folder;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::mechanics::EVERYTHING;
use crate::support::levels::for_all;

/// A log that notices and written bytes both go to.
#[derive(Clone, Default)]
struct Log(Arc<Mutex<String>>);

impl Log {
    fn text(&self) -> String {
        self.0.lock().unwrap().clone()
    }
}

impl Monitor for Log {
    fn notice(&self, notice: Notice) {
        *self.0.lock().unwrap() += &format!("{notice:?}\n");
    }
}

impl Write for Log {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        *self.0.lock().unwrap() += &String::from_utf8_lossy(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[rustfmt::skip]
const SCRAPS: [&str; 31] = [
    "", "\n", "\n\n", "\n \n", "\n```\n", " ", "\t", ":", "; ", "S", "s", "#", "1", "7", "*", "é", "\u{1a}",
    "\u{feff}", "\"", "}", "\nname: Crypt\n", "\nindex: 3\n", "\nclosed-door: passable\n", "\ntheme: ice\n",
    "\ncosts: 1,1=20\n", "\nHall\n", "~", "\n~~~\n", "\n~~~~~~~\n", "\nmechanics: ice\n",
    "\"name\":\" A\\tb\",",
];

#[test]
fn damaged_dumps_give_the_same_levels_and_notices_either_way() {
    let (mut options, files) = (RunOptions::default(), MemoryFiles::new());
    options.recipe = RecipeOptions::preset("swamp");
    options.recipe.settings =
        vec![("size".into(), "7x4".into()), ("terrain".into(), "0..2".into())];
    (options.count, options.seed, options.export) = (Some(12), Some(1), vec![Export::Jsonl]);
    run::generate(&options, Folder::Memory(files.clone()), &Context::new()).unwrap();
    let [text, lines] = ["levels.txt", "levels.jsonl"]
        .map(|name| String::from_utf8(files.get(name).unwrap()).unwrap());
    let bare: String = text.split_inclusive('\n').filter(|line| !line.contains(':')).collect();

    let mechanics = [include_str!("samples/mechanics.txt"), EVERYTHING].join("\n") + "\n";

    for (name, sound) in
        [("a.txt", text), ("a.txt", bare), ("a.txt", mechanics.repeat(3)), ("a.jsonl", lines)]
    {
        let edit = (any::<Index>(), select(&[0, 0, 1, 8][..]), select(&SCRAPS[..]));
        for_all(700, prop::collection::vec(edit, 0..8), |edits| {
            let mut damaged: Vec<char> = sound.chars().collect();
            for (at, length, scrap) in edits {
                let start = at.index(damaged.len());
                damaged.splice(start..damaged.len().min(start + length), scrap.chars());
            }
            let mut input = Input::text(name, &String::from_iter(damaged));
            input.skip_invalid = true;

            let (told, mut levels) = (Log::default(), Vec::new());
            for entry in input.open(&Context::new().with_monitor(told.clone())).unwrap().flatten() {
                let mut level = entry.level;
                level.labels_mut().index.get_or_insert(entry.position);
                levels.push(level);
            }

            let (told_by_workers, out) = (Log::default(), Log::default());
            let mut options = FilterOptions::default();
            options.selection.include_unsolvable = true;
            let context = Context::new().with_monitor(told_by_workers.clone());
            let outcome = batch::filter(&input, &options, out.clone(), &context);
            assert_eq!(outcome.is_ok(), !levels.is_empty());
            assert_eq!(told_by_workers.text(), told.text());
            assert_eq!(crate::try_read(&out.text()).unwrap(), levels);
        });
    }
}
