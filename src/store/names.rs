//! The files of a run or a pack.

pub const CONFIG: &str = "config.toml";
pub const LEVELS: &str = "levels.txt";
pub const STATS: &str = "stats.csv";
pub const SUMMARY: &str = "summary.json";
pub const PACK: &str = "pack.json";
pub const AVOIDED: &str = "avoided.txt";
/// A copy of the levels that a pack was chosen from, if they could not be read again.
pub const GIVEN: &str = "given.txt";
pub const CHECKSUMS: &str = ".keymaze-checksums";
/// The hidden folder in which new files wait.
pub const WORK: &str = ".keymaze-work";

/// The files that mark a folder as a run or a pack. Each lists the files that go with it.
pub const MANIFESTS: [&str; 2] = [SUMMARY, PACK];
/// All but its exports.
pub const CORE: [&str; 7] = [CONFIG, LEVELS, STATS, SUMMARY, PACK, AVOIDED, GIVEN];
