//! Finding tile codes in a grid's bytes, many at a time.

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

/// The indices of the `codes` that are in `range`, in order.
#[inline]
pub(crate) fn find_codes(codes: &[u8], range: RangeInclusive<u8>) -> impl Iterator<Item = usize> {
    codes.chunks(64).enumerate().flat_map(move |(word, chunk)| {
        set_bits(word_in_range(chunk, &range)).map(move |bit| word * 64 + bit)
    })
}

/// The places of the bits that are set, lowest first.
#[inline(always)]
pub(crate) fn set_bits(bits: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        (bits != 0).then(|| {
            let lowest = bits.trailing_zeros();
            bits &= bits - 1;
            lowest as usize
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_what_a_plain_loop_finds() {
        for length in [0, 1, 7, 8, 63, 64, 65, 300] {
            let codes: Vec<u8> = (0..length).map(|i| (i * 7 % 17) as u8).collect();
            for range in [0..=0, 1..=3, 4..=16] {
                let plain: Vec<_> = (0..length).filter(|&i| range.contains(&codes[i])).collect();
                assert_eq!(find_codes(&codes, range).collect::<Vec<_>>(), plain);
            }
        }
    }
}
