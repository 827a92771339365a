//! What a batch hands on.

use crate::level::Level;
use crate::measure::Rated;

/// Where a batch's rows and levels go. Each call brings a whole one, by default to drop it.
pub trait Outlet: Send + 'static {
    type Error: Send;

    fn row(&mut self, _csv: &[u8]) -> Result<(), Self::Error> {
        Ok(())
    }

    fn level(&mut self, _kept: Kept) -> Result<(), Self::Error> {
        Ok(())
    }
}

/// A kept level, in the forms that the sieve was asked for.
pub struct Kept<'a> {
    pub text: &'a [u8],
    pub sort_key: Option<f64>,
    pub whole: Option<&'a (Level, Option<Rated>)>,
}
