//! Builds a pack with a JSON export, replaces a level and verifies it all, without touching the disk.

use keymaze::format::{Export, MemoryFiles};
use keymaze::job::{Context, Error};
use keymaze::pack::{self, PackOptions, UpdateOptions};
use keymaze::search::Span;
use keymaze::store::Folder;
use keymaze::verify::{Difference, verify};

fn main() -> Result<(), Error> {
    let mut options = PackOptions::default();
    options.name = Some("world".into());
    options.by = Some("steps".into());
    options.course.count = Some(6);
    options.course.range = Some(Span { low: 30.0, high: 80.0 });
    options.search.seed = Some(1);
    options.export = vec![Export::Json];

    let files = MemoryFiles::new();
    let (folder, context) = (Folder::Memory(files.clone()), Context::new());
    pack::build(&options, folder.clone(), &context)?;

    let mut revision = UpdateOptions::default();
    revision.replace = vec![3];
    for slot in pack::update(&folder, &revision, &context)?.pack.slots {
        let steps = slot.found.map_or(f64::NAN, |found| found.value);
        println!("slot {}: {steps} steps, for a target of {}", slot.slot, slot.target);
    }
    println!("files: {}", files.names().join(", "));

    let print = |difference: Difference| {
        println!("{difference}");
        Ok(())
    };
    let report = verify(&folder, print, &context)?;
    println!("{} levels verified, with {} differences", report.levels, report.differences);
    assert_eq!((report.levels, report.differences), (6, 0));
    Ok(())
}
