//! `keymaze convert`.

use super::exit::{Failure, Outcome};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Outcome {
    Err(Failure::input("this command is not built yet"))
}
