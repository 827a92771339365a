//! The flags that choose levels.

use std::path::PathBuf;

use clap::builder::PossibleValue;
use engine::measure::{Split, SplitBy};

use super::values;
use crate::batch::{Input, Selection};

const HEADING: &str = "Choosing levels";

#[derive(clap::Args)]
pub struct SelectArgs {
    /// Keep the levels that meet this, such as 'steps in 40..80 and tier == "hard"'
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true, help_heading = HEADING)]
    condition: Option<String>,
    /// Keep unsolvable levels too
    #[arg(long, help_heading = HEADING)]
    include_unsolvable: bool,
    /// Drop a level that repeats an earlier one, mirrored and rotated ones too
    #[arg(long, help_heading = HEADING)]
    unique: bool,
    /// Drop the levels that are in these files
    #[arg(long, value_name = "FILE", num_args = 1.., help_heading = HEADING)]
    exclude: Vec<PathBuf>,
    /// Assign each layout to a part of a data set, such as train=80,val=10,test=10
    #[arg(long, value_name = "PARTS", help_heading = HEADING)]
    split: Option<Split>,
    /// What decides a level's part: its layout, or for levels with the same walls all of the level [default: layout]
    #[arg(long, value_name = "WHAT", help_heading = HEADING)]
    #[arg(value_parser = values::one_of(SplitBy::ALL.to_vec(), |by| PossibleValue::new(by.name())))]
    split_by: Option<SplitBy>,
}

impl SelectArgs {
    /// The excluded files are read in the same way as `like`.
    pub fn selection(self, like: &Input) -> Selection {
        let Self { condition, include_unsolvable, unique, exclude, split, split_by } = self;
        let exclude = like.clone().with_sources(values::sources(&exclude));
        Selection { condition, include_unsolvable, unique, exclude, split, split_by }
    }
}
