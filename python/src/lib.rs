//! `keymaze._native`: the library's calls, for the Python files in `keymaze/` to make.
//!
//! Those check and shape the arguments. Options arrive here as a user would type them.

mod batch;
mod call;
mod errors;
mod files;
mod games;
mod generate;
mod labels;
mod level;
mod options;
mod pack;
mod studies;
mod table;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::Batch,
        files::write,
        games::Games,
        generate::{Stream, generate},
        labels::{analyze, score, solve, values},
        level::Level,
        pack::pack,
        studies::{Sample, compare, sweep},
        table::{Table, columns},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const LAST_CODE: u8 = keymaze::environment::Environment::LAST_CODE;
}
