//! Bit-parallel floods: one algorithm over a small vector trait, and a backend for each CPU.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx512;
mod flood;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
#[allow(unsafe_code)]
mod neon;
#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
mod portable;
mod select;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub(crate) mod simd128;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod sse2;
mod vectors;
mod walk;
mod wide;

use std::ops::RangeInclusive;

pub(crate) use flood::{DistanceQuery, Layers, StepRows};
pub(crate) use select::Codes;
pub use select::find_codes;
pub(crate) use vectors::Targets;
use vectors::Vectors;
pub(crate) use walk::Leg;
pub(crate) use wide::{WideFlood, WideLayers};

use super::{Bitboard, Direction, Pos, Size, Wideboard};
use crate::named_choice;
use crate::words::list;

/// The instructions that floods run on. Every kernel gives the same answers.
///
/// Only a kernel that this CPU has can be made.
///
/// ```
/// use keymaze_engine::grid::Kernel;
///
/// let portable: Kernel = "portable".parse()?;
/// assert_eq!(Kernel::available().last(), Some(portable));
/// # Ok::<(), keymaze_engine::ValueError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Kernel(Backend);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Backend {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Sse2(sse2::Sse2),
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    Neon(neon::Neon),
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128(simd128::Simd128),
    // Beside that one it would only make the module larger.
    #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
    Portable(portable::Portable),
}

/// Evaluates `$work` with `$cpu` bound to the kernel's backend and its instructions enabled.
macro_rules! dispatch {
    ($kernel:expr, $cpu:ident => $work:expr) => {
        match $kernel.0 {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512($cpu) => dispatch!(@on $cpu => $work),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2($cpu) => dispatch!(@on $cpu => $work),
            #[cfg(target_arch = "x86_64")]
            Backend::Sse2($cpu) => dispatch!(@on $cpu => $work),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Backend::Neon($cpu) => dispatch!(@on $cpu => $work),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Backend::Simd128($cpu) => dispatch!(@on $cpu => $work),
            #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
            Backend::Portable($cpu) => dispatch!(@on $cpu => $work),
        }
    };
    (@on $cpu:ident => $work:expr) => {
        $cpu.enabled(#[inline(always)] || $work)
    };
}

impl Kernel {
    /// The one that every build has.
    #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
    const LAST: Self = Self(Backend::Portable(portable::Portable));
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    const LAST: Self = Self(Backend::Simd128(simd128::Simd128));

    /// The fastest kernel that this CPU has.
    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self::LAST)
    }

    /// The kernels that this CPU has, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let vectors = [
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Backend::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Backend::Avx2),
            #[cfg(target_arch = "x86_64")]
            Some(Backend::Sse2(sse2::Sse2)),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Some(Backend::Neon(neon::Neon)),
            Some(Self::LAST.0),
        ];
        vectors.into_iter().flatten().map(Self)
    }

    /// `avx512`, `avx2`, `sse2`, `neon`, `simd128` or `portable`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Backend::Sse2(_) => "sse2",
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Backend::Neon(_) => "neon",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Backend::Simd128(_) => "simd128",
            #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
            Backend::Portable(_) => "portable",
        }
    }

    /// Whether its vectors have more than 128 bits.
    pub(crate) fn has_long_vectors(self) -> bool {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(_) | Backend::Avx2(_) => true,
            _ => false,
        }
    }

    /// Runs `work` with the kernel's instructions at the compiler's disposal. Only what is
    /// `#[inline(always)]` gains by them.
    #[inline(always)]
    pub(crate) fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        dispatch!(self, cpu => work())
    }

    /// The squares whose code is in `range`, on a grid that a board holds.
    pub(crate) fn select(self, size: Size, codes: &[u8], range: RangeInclusive<u8>) -> Bitboard {
        dispatch!(self, cpu => select::select(cpu, size, codes, &range))
    }

    /// The squares whose code is in none of `ranges`, on a grid that a [`Wideboard`] holds.
    pub(crate) fn select_others(
        self,
        codes: &Codes,
        ranges: impl Iterator<Item = RangeInclusive<u8>>,
    ) -> Wideboard {
        let (mut board, size) = (Wideboard::EMPTY, codes.size);
        board.0[..size.height().into()]
            .fill(u64::MAX >> (Wideboard::SIDE - usize::from(size.width())));
        for range in ranges {
            self.deselect(codes, &range, &mut board);
        }
        board
    }

    fn deselect(self, codes: &Codes, range: &RangeInclusive<u8>, board: &mut Wideboard) {
        dispatch!(self, cpu => select::deselect(cpu, codes, range, board))
    }

    /// Floods the `open` squares from `source`, open or not, as far as it can; or if any are
    /// `wanted`, until they are reached and at most one step further.
    #[inline]
    pub(crate) fn wide_layers(
        self,
        size: Size,
        open: &Wideboard,
        source: Pos,
        wanted: &[Pos],
    ) -> WideLayers {
        let (reached, second_bit) = (Wideboard::EMPTY, Wideboard::EMPTY);
        let mut layers = WideLayers { reached, second_bit, steps: 0 };
        self.fill_layers(&wide::LayersQuery { size, open, source, wanted }, &mut layers);
        layers
    }

    fn fill_layers(self, query: &wide::LayersQuery, layers: &mut WideLayers) {
        dispatch!(self, cpu => wide::layers(cpu, query, layers))
    }

    /// Floods the `open` squares from both `sources`, until each has reached all the `wanted` ones
    /// or all that it can.
    pub(crate) fn flood_wide(
        self,
        size: Size,
        open: &Wideboard,
        sources: [Pos; 2],
        wanted: &Wideboard,
    ) -> WideFlood {
        dispatch!(self, cpu => wide::flood(cpu, &wide::Query { size, open, sources, wanted }))
    }

    /// The `open` squares that can be reached from `source`, and the rim of squares beside them.
    pub(crate) fn fill(self, open: &Bitboard, source: Pos) -> Bitboard {
        dispatch!(self, cpu => flood::fill(cpu, open, source))
    }

    /// Appends the moves of the path that enters the fewest marked squares, the first in the order
    /// of directions if several do, and returns how many it enters. `None` if the leg is too long,
    /// or they are too many, for this shortcut.
    pub(crate) fn walk(self, leg: &Leg, moves: &mut Vec<Direction>) -> Option<u64> {
        dispatch!(self, cpu => walk::walk(cpu, leg, moves))
    }

    /// A flood of the `open` squares that goes at least `steps` from `source`.
    pub(crate) fn layers(self, open: &Bitboard, source: Pos, steps: usize) -> Layers {
        dispatch!(self, cpu => flood::layers(cpu, open, source, steps))
    }

    /// Fills a row of `steps` for each source, with those to every target but itself: `i16::MAX`
    /// for one that it did not reach. False if a source or an end cannot be reached.
    pub(crate) fn distances(self, query: &DistanceQuery, steps: &mut StepRows) -> bool {
        dispatch!(self, cpu => flood::distances(cpu, query, steps))
    }

    /// The same from each of `targets` to the others, whether or not they are `open` or joined.
    pub(crate) fn distances_between(
        self,
        open: &Bitboard,
        targets: &Targets,
        steps: &mut StepRows,
    ) {
        dispatch!(self, cpu => flood::distances_between(cpu, open, targets, steps))
    }
}

named_choice!(Kernel, among Self::available(), else |text| {
    format!("this CPU has no kernel called {text:?}; it has {}", list(Self::available()))
});
