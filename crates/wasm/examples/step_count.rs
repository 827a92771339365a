//! The work that `benches/wasm.sh` times: step counts of the levels of the solver's benchmark.
//!
//! Bare WebAssembly has no clock and cannot print. So its host calls `main` over and over, and the exit
//! code stands for the answers. A native build times itself, on the SSE2 kernel.

use std::hint::black_box;
use std::process::ExitCode;
use std::sync::LazyLock;
use std::time::Instant;

use engine::generate::Recipe;
use engine::level::Level;
use engine::solve::Solver;

const PASSES: usize = 100;

static LEVELS: LazyLock<Vec<Level>> = LazyLock::new(|| {
    let settings = [
        ("algorithm", "scatter"),
        ("walls", "25%"),
        ("traps", "5%"),
        ("enemies", "0"),
        ("keys", "5"),
    ];
    let recipe = Recipe::preset("classic").unwrap().with(&settings).unwrap();
    (0..3_000).map(|index| recipe.level(1, index).unwrap()).collect()
});

fn main() -> ExitCode {
    let is_native = cfg!(not(target_arch = "wasm32"));
    let solver = Solver::with_kernel(if is_native { "sse2" } else { "simd128" }.parse().unwrap());
    let levels = &LEVELS[..];
    let start = is_native.then(Instant::now);
    let all = levels.iter().cycle().take(PASSES * levels.len());
    let steps: u64 = all.filter_map(|level| solver.steps(black_box(level))).sum();
    if let Some(start) = start {
        println!("{}", start.elapsed().as_secs_f64());
    }
    ExitCode::from((steps % 251) as u8)
}
