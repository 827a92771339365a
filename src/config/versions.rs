//! The versions of the rules that made and rated some levels.

use engine::generate::GENERATOR_VERSION;
use engine::measure::{DIFFICULTY_VERSION, TRICKINESS_VERSION};
use serde::{Deserialize, Serialize};

use crate::job::ConfigError;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Versions {
    pub generator_version: u32,
    pub difficulty_version: u32,
    /// Recorded only where trickiness is used.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trickiness_version: Option<u32>,
}

impl Default for Versions {
    fn default() -> Self {
        Self {
            generator_version: GENERATOR_VERSION,
            difficulty_version: DIFFICULTY_VERSION,
            trickiness_version: None,
        }
    }
}

impl Versions {
    pub const KEYS: [&str; 3] = ["generator-version", "difficulty-version", "trickiness-version"];

    /// With the version of trickiness, if that is among the columns or in the expressions of `uses`.
    pub fn for_uses(mut self, uses: &[&str]) -> Self {
        if uses.iter().any(|text| text.to_lowercase().contains("trickiness")) {
            self.trickiness_version.get_or_insert(TRICKINESS_VERSION);
        }
        self
    }

    pub fn check(self) -> Result<(), ConfigError> {
        self.known_to(Self::default())
    }

    /// A new version stands beside the old ones, so a release knows all up to its `latest`.
    fn known_to(self, latest: Self) -> Result<(), ConfigError> {
        for (what, found, known) in [
            ("the generator", self.generator_version, latest.generator_version),
            ("the difficulty formula", self.difficulty_version, latest.difficulty_version),
            ("the trickiness formula", self.trickiness_version.unwrap_or(1), TRICKINESS_VERSION),
        ] {
            if !(1..=known).contains(&found) {
                return Err(ConfigError::Version { what, found, known });
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_release_accepts_earlier_versions_and_no_later_ones() {
        let of = |generator_version, difficulty_version| Versions {
            generator_version,
            difficulty_version,
            trickiness_version: None,
        };
        let latest = of(3, 2);
        for stored in [of(1, 1), of(2, 1), latest] {
            assert!(stored.known_to(latest).is_ok(), "{stored:?}");
        }
        for stored in [of(4, 2), of(1, 3), of(0, 1)] {
            assert!(stored.known_to(latest).is_err(), "{stored:?}");
        }
    }
}
