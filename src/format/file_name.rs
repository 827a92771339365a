//! A user's text as part of a file name that steers no path, on any system.
//!
//! Links in Unity projects and users' scripts depend on these names, so no rule may change.

/// How text becomes a name. Letters and digits stay, and the rest become hyphens.
#[derive(Clone, Copy)]
pub(crate) struct Rules {
    /// In characters.
    longest: usize,
    keeps_underscores: bool,
    /// Whether hyphens stand only between words, and singly.
    tidies_hyphens: bool,
    /// Whether the name may stand alone, where Windows would take `nul` for a device.
    avoids_devices: bool,
}

/// For the files of exported levels and packs.
pub(crate) const LEVEL: Rules =
    Rules { longest: 40, keeps_underscores: false, tidies_hyphens: true, avoids_devices: true };
/// For the copies of a user's tileset and of its images.
#[cfg(feature = "tiled")]
pub(crate) const TILESET: Rules = Rules { keeps_underscores: true, ..LEVEL };
/// For a recipe that is named after its file.
pub(crate) const RECIPE: Rules =
    Rules { longest: 48, keeps_underscores: true, tidies_hyphens: true, avoids_devices: false };
/// For the part before the seed, in the default folder of a run or a pack.
pub(crate) const RUN: Rules =
    Rules { longest: 64, keeps_underscores: true, tidies_hyphens: false, avoids_devices: false };

/// For a file that lists the levels called `title`.
pub(crate) fn of_pack(title: &str) -> String {
    Some(LEVEL.clean(title)).filter(|name| !name.is_empty()).unwrap_or_else(|| "levels".into())
}

impl Rules {
    /// The name for `text`, which is empty if nothing of it can be kept.
    pub fn clean(self, text: &str) -> String {
        let is_kept = |c: char| c.is_alphanumeric() || c == '_' && self.keeps_underscores;
        let mut words: Vec<&str> = text.split(|c| !is_kept(c)).collect();
        if self.tidies_hyphens {
            words.retain(|word| !word.is_empty());
        }
        let name: String = words.join("-").chars().take(self.longest).collect();
        if self.avoids_devices && is_device(&name) { name + "-levels" } else { name }
    }
}

fn is_device(name: &str) -> bool {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit()).to_lowercase();
    ["con", "prn", "aux", "nul", "com", "lpt"].contains(&stem.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_use_keeps_its_names() {
        let names = |text: &str| [LEVEL, RECIPE, RUN].map(|rules| rules.clean(text));
        assert_eq!(names("../My_caves  2"), ["My-caves-2", "My_caves-2", "---My_caves--2"]);
        assert_eq!(names("COM1"), ["COM1-levels", "COM1", "COM1"]);
        assert_eq!(names(".."), ["", "", "--"]);
        assert_eq!(names(&"é".repeat(99)).map(|name| name.chars().count()), [40, 48, 64]);
    }
}
