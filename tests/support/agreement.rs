//! Rank correlations between `difficulty` and the simulated players' effort.

use super::sandbox::{Sandbox, numbers};

pub const PRESETS: [&str; 7] =
    ["classic", "scatter", "labyrinth", "dungeon", "caves", "swamp", "minefield"];

#[derive(Debug, Clone, Copy)]
pub struct Played {
    pub steps: f64,
    pub difficulty: f64,
    /// The explorer's steps, times the attempts that the slipping player needs.
    pub effort: f64,
}

/// The first `count` solvable levels of a preset.
pub fn played(preset: &str, count: usize, seed: u64) -> Vec<Played> {
    let (sandbox, names) =
        (Sandbox::new(), ["steps", "difficulty", "explorer_steps", "death_rate"]);
    let columns = names.join(",");
    sandbox.run(&format!("generate --preset {preset} --keep {count} --seed {seed} --columns {columns} --no-levels -o run")).ok();
    let [steps, difficulty, explorer, deaths] =
        names.map(|name| numbers(&sandbox.read("run/stats.csv"), name));
    (0..count)
        .map(|i| Played {
            steps: steps[i],
            difficulty: difficulty[i],
            effort: explorer[i] / (1.0 - deaths[i]),
        })
        .collect()
}

pub fn pearson(xs: &[f64], ys: &[f64]) -> f64 {
    let centred = |values: &[f64]| {
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        values.iter().map(|value| value - mean).collect::<Vec<_>>()
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (xs, ys) = (centred(xs), centred(ys));
    dot(&xs, &ys) / (dot(&xs, &xs) * dot(&ys, &ys)).sqrt()
}

pub fn spearman(xs: &[f64], ys: &[f64]) -> f64 {
    let ranks = |values: &[f64]| {
        let rank =
            |value: &f64| values.iter().map(|other| 1 + value.total_cmp(other) as i32).sum::<i32>();
        values.iter().map(|value| f64::from(rank(value))).collect::<Vec<_>>()
    };
    pearson(&ranks(xs), &ranks(ys))
}

/// Spearman's correlation of `rating` with effort.
pub fn overall(levels: &[Played], rating: fn(&Played) -> f64) -> f64 {
    let efforts: Vec<_> = levels.iter().map(|level| level.effort).collect();
    spearman(&levels.iter().map(rating).collect::<Vec<_>>(), &efforts)
}

/// The same within each group of ten or more levels of equal steps, averaged by the groups' sizes.
pub fn among_equal_steps(levels: &[Played]) -> f64 {
    let mut levels = levels.to_vec();
    levels.sort_by(|a, b| a.steps.total_cmp(&b.steps));
    let groups: Vec<_> =
        levels.chunk_by(|a, b| a.steps == b.steps).filter(|group| group.len() >= 10).collect();
    let weighted =
        groups.iter().map(|group| overall(group, |level| level.difficulty) * group.len() as f64);
    weighted.sum::<f64>() / groups.concat().len() as f64
}
