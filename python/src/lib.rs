//! `keymaze._native`: the library's calls, for the Python files in `keymaze/` to make.
//!
//! Those check and shape the arguments. Options arrive here as a user would type them.

mod batch;
mod call;
mod env;
mod errors;
mod generate;
mod labels;
mod level;
mod options;
mod stats;
mod tasks;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::{Batch, write},
        env::{Games, restore_games},
        generate::{Stream, generate, pack},
        labels::{analyze, score, solve, values},
        level::{Level, mechanics},
        stats::{Sample, Table, columns, compare, sweep},
        tasks::tasks,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
