//! A steady batch allocates for each chunk of levels, and not for each level.

use std::alloc::System;
use std::num::NonZeroUsize;

use keymaze::batch::{self, AnalyzeOptions, Input};
use keymaze::format::{Export, MemoryFiles};
use keymaze::job::Context;
use keymaze::run::{self, RunOptions};
use keymaze::store::{Folder, Source};
use keymaze::{Columns, RecipeOptions};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn one_thread() -> Context {
    Context::new().with_threads(NonZeroUsize::new(1))
}

/// The allocations that `work` makes for each level beyond the first `count`. Chunks have grown to
/// their full size by then.
fn for_each_further_level<T>(count: u64, prepare: impl Fn(u64) -> T, work: impl Fn(T)) -> f64 {
    let [few, many] = [count, 2 * count].map(|count| {
        let (prepared, region) = (prepare(count), Region::new(ALLOCATOR));
        work(prepared);
        (region.change().allocations + region.change().reallocations) as f64
    });
    (many - few) / count as f64
}

fn options(preset: &str, count: u64) -> RunOptions {
    let mut options = RunOptions::default();
    (options.recipe, options.count, options.seed) =
        (RecipeOptions::preset(preset), Some(count), Some(1));
    options
}

fn generate(options: RunOptions) -> MemoryFiles {
    let files = MemoryFiles::new();
    run::generate(&options, Folder::Memory(files.clone()), &one_thread()).unwrap();
    files
}

/// One test, since the allocator counts for the whole process.
#[test]
fn no_level_needs_an_allocation_of_its_own() {
    let mut counts = Vec::new();
    for preset in
        ["classic", "scatter", "labyrinth", "dungeon", "caves", "swamp", "minefield", "puzzle"]
    {
        let count = if preset == "puzzle" { 400 } else { 2_000 };
        let prepare = |count| options(preset, count);
        counts.push((preset, for_each_further_level(count, prepare, |run| drop(generate(run)))));
    }

    let with_every_column = |count| {
        let mut options = options("classic", count);
        options.columns = Some("all".parse::<Columns>().unwrap());
        options
    };
    let each = for_each_further_level(800, with_every_column, |run| drop(generate(run)));
    counts.push(("every column", each));

    for file in ["levels.txt", "levels.jsonl"] {
        let input = |count| {
            let mut options = options("swamp", count);
            options.export = vec![Export::Jsonl];
            Input::new([Source::Bytes(file.into(), generate(options).get(file).unwrap().into())])
        };
        let analyze = |input| {
            batch::analyze(&input, &AnalyzeOptions::default(), std::io::sink(), &one_thread())
                .unwrap();
        };
        counts.push((file, for_each_further_level(3_000, input, analyze)));
    }
    assert!(counts.iter().all(|&(_, each)| each < 0.5), "{counts:.2?}");
}
