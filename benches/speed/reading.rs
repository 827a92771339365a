//! How the time and memory of reading grow with a file, in each format.

use std::fs;
use std::path::Path;

use crate::peer::{SCATTER, SEED};
use crate::process::watched;
use crate::support::sandbox::Sandbox;
use crate::{header, medians};

/// Each format, with what its export is called.
const FORMATS: [(&str, &str); 9] = [
    ("text", "out.txt"),
    ("thin", "out.txt"),
    ("json", "out.json"),
    ("jsonl", "out.jsonl"),
    ("csv", "out.csv"),
    ("npy", "out.npy"),
    ("ldtk", "out/a.ldtk"),
    ("tiled", "out"),
    ("unity", "out"),
];

/// The size of a file, or of all the files under a folder.
fn bytes_at(path: &Path) -> u64 {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| bytes_at(&entry.unwrap().path())).sum(),
        Err(_) => fs::metadata(path).unwrap().len(),
    }
}

pub fn run() {
    header(&[
        "format",
        "file, MB",
        "time beside a tenth of it",
        "peak memory, MB",
        "for each MB more",
    ]);
    for (format, output) in FORMATS {
        let [small, large] = ["633x633", "2001x2001"].map(|size| {
            let sandbox = Sandbox::new();
            let recipe =
                if format == "thin" { "--border true --traps 0 --keys 0" } else { SCATTER };
            let flags = format!("{recipe} --size {size} --seed {SEED} --include-unsolvable");
            sandbox.run(&format!("generate {flags} -n 1 --columns index -o run")).ok();
            sandbox.run(&format!("convert run --to {format} -o {output}")).ok();
            let bytes = bytes_at(&sandbox.path(output));
            let line = format!("analyze {output} --columns index --threads 1");
            let [taken, memory] = medians(|| watched(&sandbox, &line).into());
            (bytes as f64 / 1e6, taken, memory)
        });
        let (growth, more) = (large.1 / small.1, (large.2 - small.2) / (large.0 - small.0));
        println!("| `{format}` | {:.0} | {growth:.1}x | {:.0} | {more:.1} |", large.0, large.2);
    }
}
