//! What there is to say of an input, told in the order of its levels.

use crate::format::ReadError;
use crate::job::{Context, InputError, Notice};

/// After this many, doubts about how levels were read are only counted.
const MOST_DOUBTS: u64 = 20;

pub enum Remark {
    Doubt(ReadError),
    Skipped(ReadError),
    NoLevelIn(String),
    /// Invalid levels count too.
    End {
        levels: u64,
    },
}

/// Turns remarks into notices.
pub struct Teller {
    context: Context,
    doubts: u64,
    skipped: u64,
}

impl Teller {
    pub fn new(context: &Context) -> Self {
        Self { context: context.clone(), doubts: 0, skipped: 0 }
    }

    /// Fails at the end of an input of which every level was skipped.
    pub fn tell(&mut self, remark: Remark) -> Result<(), InputError> {
        match remark {
            Remark::Doubt(doubt) => {
                self.doubts += 1;
                if self.doubts <= MOST_DOUBTS {
                    self.context.notice(Notice::Doubtful(doubt));
                }
            }
            Remark::Skipped(error) => {
                self.skipped += 1;
                self.context.notice(Notice::Skipped(error));
            }
            Remark::NoLevelIn(file) => self.context.notice(Notice::NoLevelIn(file)),
            Remark::End { levels } => {
                if self.doubts > MOST_DOUBTS {
                    self.context.notice(Notice::MoreDoubtful(self.doubts - MOST_DOUBTS));
                }
                match self.skipped {
                    0 => {}
                    all if all >= levels => return Err(InputError::NoneValid(all)),
                    some => self.context.notice(Notice::SkippedInAll(some)),
                }
            }
        }
        Ok(())
    }
}
