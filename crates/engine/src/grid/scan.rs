//! Bytes to bits, and bits to places, without vector instructions.

use std::ops::RangeInclusive;

const EVERY_BYTE: u64 = u64::MAX / 255;

/// One bit for each of eight bytes, set where the byte is in `range`. All must be under 128.
#[inline(always)]
pub(super) fn eight_in_range(bytes: [u8; 8], range: &RangeInclusive<u8>) -> u8 {
    let word = u64::from_le_bytes(bytes);
    // Adding `128 - n` carries into a byte's top bit exactly when the byte is at least `n`.
    let at_least = |n: u8| word + EVERY_BYTE * u64::from(128 - n);
    let tops = at_least(*range.start()) & !at_least(range.end() + 1) & EVERY_BYTE << 7;
    (tops.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8
}

/// One bit for each of up to 64 `codes`, set where the code is in `range`.
#[inline(always)]
pub(super) fn word_in_range(codes: &[u8], range: &RangeInclusive<u8>) -> u64 {
    let (eights, rest) = codes.as_chunks();
    let tail = rest.iter().rfold(0, |bits, code| bits << 1 | u64::from(range.contains(code)));
    eights.iter().rfold(tail, |bits, &eight| bits << 8 | u64::from(eight_in_range(eight, range)))
}

/// The places of the bits that are set, lowest first.
#[inline(always)]
pub fn set_bits(bits: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let lowest = bits.trailing_zeros();
        bits &= bits - 1;
        Some(lowest as usize)
    })
}
