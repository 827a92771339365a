//! Every format that is written and read gives back any level whole, or says what it drops.

use keymaze::format::Export;
use keymaze::{Label, Level, Pos, Tile};
use oracle::Oracle;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::levels::{for_all, levels, small_sizes};
use crate::support::sandbox::Sandbox;
use crate::try_read;

const NAMES: [&str; 12] = [
    "\"Quoted\" 'twice'",
    "a: b #c",
    "<b>&amp;</b>",
    "Café 迷路 🗝",
    "007",
    "null",
    "- [x] {y}",
    "=1+1",
    "back\\slash",
    "../../up",
    "~",
    "S.KD",
];

/// A file of levels with awkward names and fields.
pub fn batches() -> impl Strategy<Value = Vec<Level>> {
    let labels = (prop::option::of(select(&NAMES[..])), any::<Option<u64>>(), any::<bool>());
    let level = (levels(small_sizes(), 16), labels).prop_map(|(level, (name, index, fields))| {
        let value = name.unwrap_or("x");
        let fields =
            if fields { format!("zone: {value}\nact: 2\nzone: b\n") } else { String::new() };
        let mut level: Level = format!("{fields}{level}").parse().unwrap();
        level.labels_mut().name = name.map(Label::new);
        level.labels_mut().algorithm = index.and(name).map(Label::new);
        level.labels_mut().index = index;
        level
    });
    prop::collection::vec(level, 1..60)
}

/// The levels once written `--to` a format and read again, and what writing said.
pub fn through(levels: &[Level], arguments: &str, legend: &str) -> (Vec<Level>, String) {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", levels.iter().map(|level| format!("{level}\n")).collect::<String>());
    let said = sandbox.run(&format!("convert in.txt {arguments} -o out")).exits(0).stderr;
    (try_read(&sandbox.levels(&format!("out {legend}"))).unwrap(), said)
}

#[test]
fn whole_formats_lose_nothing() {
    let formats = ["text", "json", "jsonl", "unity", "ldtk"];
    let of_tiled = ["tiled", "tmj"].into_iter().filter(|_| cfg!(feature = "tiled"));
    for format in formats.into_iter().chain(of_tiled) {
        for_all(8, batches(), |levels| {
            let (read, said) = through(&levels, &format!("--to {format}"), "");
            assert_eq!(read, levels, "{format}");
            assert!(!said.contains("warning"), "{said}");
        });
    }
}

#[test]
fn another_alphabet_loses_nothing() {
    let legend = "'█=wall,_=floor,@=start,E=door,M=enemy,2=trap,~=3'";
    for_all(8, batches(), |levels| {
        let written = format!("--to text --write-legend {legend}");
        assert_eq!(through(&levels, &written, &format!("--legend {legend}")).0, levels);
    });
}

#[test]
fn csv_keeps_the_grid_and_says_what_it_drops() {
    for_all(8, batches(), |levels| {
        let (read, said) = through(&levels, "--to csv", "");
        assert_eq!(read.len(), levels.len());
        for (read, level) in read.iter().zip(&levels) {
            assert_eq!((read.size(), read.tiles()), (level.size(), level.tiles()));
            assert!(level.size().positions().all(|pos| read.cost(pos) == level.cost(pos)));
        }
        let any = |has: fn(&Level) -> bool| levels.iter().any(has);
        assert_eq!(said.contains("a name"), any(|level| level.labels().name.is_some()));
        assert_eq!(said.contains("index"), any(|level| level.labels().index.is_some()));
    });
}

#[test]
fn no_writer_changes_an_answer() {
    let level = |size| (levels(Just(size), 4), select(&["shortest", "cheapest", "safest"][..]));
    let batches = small_sizes().prop_flat_map(move |size| prop::collection::vec(level(size), 12));
    let answer = |level: &Level| {
        let objective = level.labels().fields().find(|field| field.0 == "objective");
        Oracle::new(&level.to_string()).best(objective.map_or("shortest", |field| field.1))
    };
    for_all(12, batches, |batch| {
        let text = |(level, objective)| format!("objective: {objective}\n{level}");
        let levels = Vec::from_iter(batch.into_iter().map(|level| text(level).parse().unwrap()));
        for format in Export::ALL {
            let (read, _) = through(&levels, &format!("--to {format}"), "");
            assert!(read.iter().map(answer).eq(levels.iter().map(answer)), "{format}");
        }
    });
}

#[test]
fn an_array_leaves_no_companion_of_the_one_that_it_replaces() {
    let sandbox = Sandbox::new();
    sandbox
        .write("old.txt", "closed-door: passable\nobjective: safest\nSD3K\n")
        .write("new.txt", "SD.K\n");
    for path in ["out", "out.npy"] {
        sandbox.run(&format!("convert old.txt --to npy -o {path}")).ok();
        sandbox.run(&format!("convert new.txt --to npy -o {path} --force")).ok();
        assert_eq!(sandbox.levels(path), "index: 0\nSD.K\n");
    }
}

#[test]
fn arrays_keep_the_tiles_the_costs_and_the_indices() {
    let one_size =
        small_sizes().prop_flat_map(|size| prop::collection::vec(levels(Just(size), 16), 1..20));
    for_all(16, one_size, |mut levels| {
        for (index, level) in (7..).zip(&mut levels) {
            level.labels_mut().index = Some(index);
        }
        assert_eq!(through(&levels, "--to npy", "").0, levels);
    });
}

#[test]
fn thin_walls_add_only_walls_round_a_level() {
    for_all(12, batches(), |levels| {
        let (read, _) = through(&levels, "--to thin", "");
        assert_eq!(read.len(), levels.len());
        for (read, level) in read.iter().zip(&levels) {
            assert_eq!((read.labels(), read.closed_door()), (level.labels(), level.closed_door()));
            for pos in read.size().positions() {
                // Beyond the edge of a level, all is wall of cost 1.
                let x = (pos.x + level.start().x).wrapping_sub(read.start().x);
                let old = Pos::new(x, (pos.y + level.start().y).wrapping_sub(read.start().y));
                assert_eq!((read.tile(pos), read.cost(pos)), (level.tile(old), level.cost(old)));
            }
            let open =
                |level: &Level| level.tiles().iter().filter(|&&tile| tile != Tile::Wall).count();
            assert_eq!(open(read), open(level));
        }
    });
}
