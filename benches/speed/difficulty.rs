//! How well `difficulty` agrees with the simulated players, on a seed that the formula was not
//! fitted to.

use crate::header;
use crate::support::agreement::{PRESETS, among_equal_steps, overall, played};

pub fn run() {
    header(&["levels", "difficulty, least to most", "all", "by steps alone", "equal steps"]);
    let by_preset = PRESETS.map(|preset| played(preset, 2_000, 777_001));
    let all = by_preset.concat();
    for (name, levels) in PRESETS.into_iter().zip(&by_preset).chain([("all presets", &all)]) {
        let difficulties = levels.iter().map(|level| level.difficulty);
        let (least, most) =
            difficulties.fold((100.0_f64, 0.0_f64), |(least, most), d| (least.min(d), most.max(d)));
        let [rated, by_steps] =
            [overall(levels, |level| level.difficulty), overall(levels, |level| level.steps)];
        println!(
            "| {name} | {least} to {most} | {rated:.2} | {by_steps:.2} | {:.2} |",
            among_equal_steps(levels)
        );
    }
}
