//! What wrote a table, as far as the files beside it tell.

use std::collections::HashMap;
use std::ops::Range;
use std::path::PathBuf;

use engine::solve::Objective;

use crate::config::RecipeOptions;
use crate::job::{Context, Error};
use crate::pack::stored::StoredPack;
use crate::run::summary::StoredSummary;
use crate::stats::Origin;
use crate::store::{CONFIG, Folder, PACK, STATS, SUMMARY, Source};

pub enum Maker {
    Run(Shard),
    Pack(Folder),
    Unknown,
}

/// A run, as a stretch of the levels that a recipe and a seed make.
pub struct Shard {
    /// Unless its config cannot be read.
    pub sequence: Option<Sequence>,
    pub indices: Range<u64>,
    pub origin: Origin,
}

/// All that decides which level an index is.
#[derive(PartialEq)]
pub struct Sequence {
    recipe: String,
    seed: u64,
}

/// The CSV file that `source` stands for, by the one path that all its names share.
pub fn real_path(source: &Source) -> Option<PathBuf> {
    let path = source.on_disk()?;
    if path.is_dir() { path.join(STATS) } else { path }.canonicalize().ok()
}

impl Maker {
    pub fn of(source: &Source, context: &Context) -> Result<Self, Error> {
        let path = source.on_disk().filter(|path| path.is_dir()).or_else(|| {
            Some(real_path(source).filter(|path| path.ends_with(STATS))?.parent()?.to_owned())
        });
        let Some(folder) = path.and_then(|path| Folder::if_supported(&path)) else {
            return Ok(Self::Unknown);
        };
        if folder.holds(PACK) && folder.pack_name().is_some() {
            return Ok(Self::Pack(folder));
        }
        // Other programs write a `summary.json` too. Beside our config, it is a damaged one of ours.
        let summary = match StoredSummary::read(&folder) {
            Err(_) if !folder.holds(SUMMARY) || !folder.holds(CONFIG) => return Ok(Self::Unknown),
            summary => summary?,
        };
        let Some(rows) = summary.rows() else { return Ok(Self::Unknown) };
        let recipe = RecipeOptions::file(folder.source(CONFIG)?).load(context).ok();
        let sequence = recipe.zip(summary.seed);
        Ok(Self::Run(Shard {
            sequence: sequence
                .map(|(it, seed)| Sequence { recipe: crate::config::to_toml(&it.recipe), seed }),
            indices: summary.first_index..summary.first_index.saturating_add(summary.candidates),
            origin: Origin::of_run(rows, summary.tried()),
        }))
    }

    pub fn origin(&self) -> &Origin {
        match self {
            Self::Run(shard) => &shard.origin,
            Self::Pack(_) => &Origin::Selected,
            Self::Unknown => &Origin::All,
        }
    }

    /// The objective of each level by its id, where it is known.
    pub fn objectives(&self) -> Result<HashMap<String, Objective>, Error> {
        let Self::Pack(folder) = self else { return Ok(HashMap::new()) };
        let levels = StoredPack::read(folder)?.read_levels()?;
        Ok(levels.iter().map(|level| (level.id().to_string(), level.objective())).collect())
    }
}

impl Shard {
    /// The indices whose levels `other` has tried too.
    pub fn overlap(&self, other: &Self) -> Option<Range<u64>> {
        let (mine, theirs) = (&self.indices, &other.indices);
        let both = mine.start.max(theirs.start)..mine.end.min(theirs.end);
        let is_same = self.sequence.is_some() && self.sequence == other.sequence;
        (is_same && !both.is_empty()).then_some(both)
    }
}
