//! How closely columns move together.

use engine::expr::Value;

/// Pearson's correlation of two series, updated a pair at a time by Welford's method.
#[derive(Debug, Clone, Copy, Default)]
struct Comoments {
    count: f64,
    mean: (f64, f64),
    squares: (f64, f64),
    products: f64,
}

impl Comoments {
    fn add(&mut self, x: f64, y: f64) {
        self.count += 1.0;
        let (dx, dy) = (x - self.mean.0, y - self.mean.1);
        self.mean = (self.mean.0 + dx / self.count, self.mean.1 + dy / self.count);
        self.squares.0 += dx * (x - self.mean.0);
        self.squares.1 += dy * (y - self.mean.1);
        self.products += dx * (y - self.mean.1);
    }

    /// `None` if either series never varies.
    fn correlation(&self) -> Option<f64> {
        Some(self.products / (self.squares.0 * self.squares.1).sqrt()).filter(|r| r.is_finite())
    }
}

/// Pearson's correlation of every pair of some columns, over the rows in which both have a number.
#[derive(Debug, Clone)]
pub struct Correlations {
    columns: Vec<usize>,
    /// The lower triangle with its diagonal, row by row.
    pairs: Vec<Comoments>,
}

impl Correlations {
    /// `columns` are places in the rows to come.
    pub fn new(columns: Vec<usize>) -> Self {
        Self { pairs: vec![Comoments::default(); columns.len() * (columns.len() + 1) / 2], columns }
    }

    pub fn add(&mut self, row: &[Value]) {
        let columns = &self.columns;
        let pairs = columns
            .iter()
            .enumerate()
            .flat_map(|(i, &a)| columns[..=i].iter().map(move |&b| (a, b)));
        for (moments, (a, b)) in self.pairs.iter_mut().zip(pairs) {
            if let (Some(x), Some(y)) = (row[a].number(), row[b].number()) {
                moments.add(x, y);
            }
        }
    }

    /// For each column that varies, its place and its correlation with each of those.
    pub fn matrix(&self) -> Vec<(usize, Vec<Option<f64>>)> {
        let between =
            |i: usize, j: usize| self.pairs[i.max(j) * (i.max(j) + 1) / 2 + i.min(j)].correlation();
        let varying = (0..self.columns.len()).filter(|&i| between(i, i).is_some());
        varying
            .clone()
            .map(|i| (self.columns[i], varying.clone().map(|j| between(i, j)).collect()))
            .collect()
    }
}

/// Spearman's correlation, with ties sharing their mean rank.
pub fn rank_correlation(pairs: &[(f64, f64)]) -> Option<f64> {
    let (xs, ys): (Vec<_>, Vec<_>) = pairs.iter().copied().unzip();
    let mut moments = Comoments::default();
    for (x, y) in ranks(&xs).into_iter().zip(ranks(&ys)) {
        moments.add(x, y);
    }
    moments.correlation()
}

/// Where each value stands among them all, between 0 and 1.
pub(super) fn ranks(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = |value: &f64| {
        sorted.partition_point(|v| v < value) + sorted.partition_point(|v| v <= value)
    };
    values.iter().map(|value| rank(value) as f64 / (2 * values.len()) as f64).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_ignore_the_curve_and_share_ties() {
        let close =
            |pairs: &[(f64, f64)], to: f64| (rank_correlation(pairs).unwrap() - to).abs() < 1e-12;
        assert!(close(&[(1.0, 1.0), (2.0, 100.0), (3.0, 101.0)], 1.0));
        assert!(close(&[(1.0, 5.0), (2.0, 5.0), (3.0, 0.0)], -(0.75_f64.sqrt())));
        assert_eq!(rank_correlation(&[(1.0, 5.0), (2.0, 5.0)]), None);
    }
}
