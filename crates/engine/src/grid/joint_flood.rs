//! Up to 32 floods from one square at once, over variants of a grid that differ in what is open.
//!
//! Each square has a bit for each variant. The variants that reach it equally soon go on from it together,
//! so where they differ little, they take little more work than one.

use std::collections::BTreeMap;

use super::{Padded, Weights};

/// One bit for each variant.
pub(crate) type Variants = u32;

#[derive(Clone, Copy)]
struct Square {
    /// Those in which it is open and has not been reached.
    unseen: Variants,
    /// Those in which the present layer reaches it.
    arriving: Variants,
}

/// Floods from `source`, where `open` has the variants in which each square of `grid` can be entered.
///
/// `arrive` is told each square that is reached, in which variants, and the sum of the weights after the
/// source. It says whether the floods go on from there.
#[inline]
pub(crate) fn flood_jointly(
    grid: Padded,
    open: &[Variants],
    weights: &Weights,
    source: usize,
    mut arrive: impl FnMut(usize, Variants, u64) -> bool,
) {
    let mut squares = Vec::from_iter(open.iter().map(|&unseen| Square { unseen, arriving: 0 }));
    let everywhere = std::mem::take(&mut squares[source].unseen);
    arrive(source, everywhere, 0);
    // By their sums, the layers that are yet to be left.
    let mut layers = BTreeMap::from([(0, vec![(source as u32, everywhere)])]);
    let (mut touched, mut spare) = (Vec::new(), Vec::new());
    while let Some((sum, mut layer)) = layers.pop_first() {
        touched.resize(touched.len().max(4 * layer.len() + 1), 0);
        let mut count = 0;
        for (square, variants) in layer.drain(..) {
            // Whether a neighbour is new is a coin toss, so nothing branches on it.
            for next in grid.around(square as usize) {
                let Square { unseen, arriving } = squares[next];
                let new = unseen & variants;
                squares[next] = Square { unseen: unseen ^ new, arriving: arriving | new };
                touched[count] = next as u32;
                count += usize::from((new != 0) & (arriving == 0));
            }
        }
        // Most squares weigh 1, and so belong to the very next layer.
        let mut nearest = layers.remove(&(sum + 1)).unwrap_or_else(|| std::mem::take(&mut spare));
        for &next in &touched[..count] {
            let variants = std::mem::take(&mut squares[next as usize].arriving);
            match weights.of(next as usize) {
                weight if !arrive(next as usize, variants, sum + weight) => {}
                1 => nearest.push((next, variants)),
                weight => layers.entry(sum + weight).or_default().push((next, variants)),
            }
        }
        if !nearest.is_empty() {
            layers.insert(sum + 1, nearest);
        }
        spare = layer;
    }
}
