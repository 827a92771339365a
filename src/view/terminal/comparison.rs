//! The table of `stats --compare`.

use super::summary::word;
use super::{Ink, layout};
use crate::stats::{Comparison, Contrast};
use crate::words::grouped;

/// How the second of the samples that are called `names` differs from the first.
pub fn table(ink: Ink, names: &[impl AsRef<str>; 2], comparison: &Comparison) -> Vec<String> {
    let row = |contrast: &Contrast| {
        // Shares and other small figures need a digit more.
        let digits = if contrast.mean.iter().all(|mean| mean.abs() <= 1.0) { 3 } else { 2 };
        let signed = |figure: f64| format!("{figure:+.digits$}");
        let is_clear = contrast.interval.is_some_and(|[low, high]| low > 0.0 || high < 0.0);
        let difference = signed(contrast.difference);
        let mut row = vec![word(&contrast.column)];
        row.extend(contrast.count.map(grouped));
        row.extend(contrast.mean.map(|mean| format!("{mean:.digits$}")));
        row.extend([
            if is_clear { ink.cyan(difference) } else { difference },
            contrast.interval.map_or("-".into(), |ends| ends.map(signed).join(" to ")),
            contrast.effect_size.map_or("-".into(), |size| format!("{size:+.2}")),
            format!("{:.3}", contrast.ks_distance),
        ]);
        row
    };
    let header = ["column", "in A", "in B", "mean A", "mean B", "B - A", "95% interval", "d", "KS"];
    let mut rows = vec![header.map(String::from).to_vec()];
    rows.extend(comparison.columns.iter().map(row));
    let side = |place: usize| {
        let levels = comparison.selection[place].describe(comparison.rows[place]);
        word(&format!("{} is {}: {levels}", ["A", "B"][place], names[place].as_ref()))
    };
    let key = "d is the difference in standard deviations. KS is 0 for equal distributions, and 1 for no overlap.";
    [vec![side(0), side(1)], layout::table(ink, "<", &rows), vec![ink.dim(key)]].concat()
}
