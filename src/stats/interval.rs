//! What the 95% intervals of means and percentiles rest on.

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// The chance that an interval misses on one side.
const TAIL: f64 = 0.025;
/// Past this many degrees of freedom, Student's t is the normal distribution to five digits.
const NEARLY_NORMAL: f64 = 1e6;

/// Student's interval around an `estimate` that has this standard `error`.
pub fn student(estimate: f64, error: f64, freedom: f64) -> Option<[f64; 2]> {
    let quantile = match freedom {
        _ if error == 0.0 => 0.0,
        ..=NEARLY_NORMAL => StudentsT::new(0.0, 1.0, freedom).ok()?.inverse_cdf(1.0 - TAIL),
        _ => Normal::standard().inverse_cdf(1.0 - TAIL),
    };
    Some([estimate - quantile * error, estimate + quantile * error])
}

/// The ranks, from 1, of the two among `count` values that enclose the quantile at `share`, whatever
/// their distribution. With too few values, there is none on one side or on both.
pub fn quantile_ranks(count: u64, share: f64) -> [Option<u64>; 2] {
    let rank_from_top = |rank| count + 1 - rank;
    [lower_rank(count, share), lower_rank(count, 1.0 - share).map(rank_from_top)]
}

/// How many values lie below the quantile is binomial, and this is the end of its lower tail.
fn lower_rank(count: u64, share: f64) -> Option<u64> {
    let mean = count as f64 * share;
    // Further out, all the chances together are too small for a float to add.
    let reach = 10.0 * (mean * (1.0 - share)).sqrt() + 10.0;
    let likely = (mean - reach).max(0.0) as u64..=count.min((mean + reach) as u64);
    let odds = share / (1.0 - share);
    let (mut weight, mut total, mut cumulative) = (1.0, 0.0, Vec::new());
    for below in likely.clone() {
        total += weight;
        cumulative.push(total);
        weight *= odds * (count - below) as f64 / (below + 1) as f64;
    }
    let rank = likely.start() + cumulative.partition_point(|&sum| sum < TAIL * total) as u64;
    (rank > 0).then_some(rank)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected ranks are those of SciPy's `quantile_test`.
    #[test]
    fn the_ranks_are_the_binomial_ones_from_no_values_to_a_billion() {
        assert_eq!(quantile_ranks(0, 0.5), [None, None]);
        assert_eq!(quantile_ranks(5, 0.5), [None, None]);
        assert_eq!(quantile_ranks(6, 0.5), [Some(1), Some(6)]);
        assert_eq!(quantile_ranks(100, 0.5), [Some(40), Some(61)]);
        assert_eq!(quantile_ranks(50, 0.05), [None, Some(7)]);
        assert_eq!(quantile_ranks(2_000, 0.95), [Some(1_880), Some(1_920)]);
        assert_eq!(quantile_ranks(1_000_000_000, 0.25), [Some(249_973_162), Some(250_026_839)]);
    }
}
