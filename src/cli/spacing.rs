//! The flags that keep levels unlike each other.

use crate::search::{Distance, Spacing};

#[derive(clap::Args, Clone, Copy)]
pub struct SpacingArgs {
    /// The least share of two levels' walls and hazards that must differ [default: 5%]
    #[arg(long, value_name = "SHARE")]
    min_layout_distance: Option<Distance>,
    /// The least share of the squares on two levels' routes that must differ [default: 10%]
    #[arg(long, value_name = "SHARE")]
    min_route_distance: Option<Distance>,
}

impl SpacingArgs {
    pub fn spacing(self) -> Spacing {
        Spacing { layout: self.min_layout_distance, route: self.min_route_distance }
    }
}
