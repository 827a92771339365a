//! Numbers and ranges as people type them. Every setting that takes one reads it here.
//!
//! A number is `12`, `-0.5`, `2_000`, `2,000` or `2e3`, and may end in `%`. A range is two numbers
//! with `..`, `..=`, `...`, `…`, `to` or a dash between them.

/// A mark stands before any shorter one that it holds.
const RANGE_MARKS: [&str; 7] = ["..=", "...", "..", "…", " to ", "–", "-"];

/// A number, kept as its digits so that it can be read exactly.
#[derive(Debug, Clone)]
pub struct Number {
    /// Without separators or `%`.
    digits: String,
    /// The value of the digits: 5 for `5%`.
    pub written: f64,
    /// Whether it ends in `%`.
    pub is_percent: bool,
}

impl Number {
    /// Reads a number, unless `text` is none or its commas are ambiguous.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let bare = text.trim_end_matches('%');
        let is_percent = bare.len() < text.len();
        // Any other comma is more likely a decimal one, and to drop it would change the value.
        let (before_point, after_point) = bare.split_once('.').unwrap_or((bare, ""));
        let in_thousands = before_point.split(',').skip(1).all(|group| group.len() == 3);
        if bare.contains(',') && (is_percent || !in_thousands || after_point.contains(',')) {
            return None;
        }
        let digits = bare.trim_end().replace(['_', ','], "").replace('−', "-");
        Some(Self { written: digits.parse().ok()?, digits, is_percent })
    }

    /// Its value: 0.05 for `5%`.
    pub(crate) fn value(&self) -> f64 {
        if self.is_percent { self.written / 100.0 } else { self.written }
    }

    pub(crate) fn has_point(&self) -> bool {
        self.digits.contains('.')
    }

    /// Its value in millionths, to the nearest, unless it is negative or too large. No float is
    /// involved.
    pub(crate) fn millionths(&self) -> Option<u64> {
        let (whole, fraction) = self.shifted(if self.is_percent { 4 } else { 6 })?;
        whole.checked_add(fraction.starts_with(['5', '6', '7', '8', '9']).into())
    }

    /// What stands before and after the point once that has moved `places` to the right.
    fn shifted(&self, places: i32) -> Option<(u64, String)> {
        /// More digits than a `u64` has.
        const FAR: i64 = 24;
        let unsigned = self.digits.strip_prefix('+').unwrap_or(&self.digits);
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let zeros = "0".repeat(FAR as usize);
        let mut digits = [&zeros, whole, fraction, &zeros].concat();
        if !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return None;
        }
        let shift = i64::from(exponent.parse::<i32>().ok()?) + i64::from(places);
        let point = (FAR + whole.len() as i64 + shift).clamp(1, digits.len() as i64);
        let fraction = digits.split_off(point as usize);
        Some((digits.parse().ok()?, fraction))
    }
}

/// A whole number from 0 up, exactly.
pub fn whole(text: &str) -> Option<u64> {
    let number = Number::parse(text)?;
    let (whole, fraction) = number.shifted(0)?;
    let is_whole = !number.is_percent && fraction.bytes().all(|digit| digit == b'0');
    if is_whole { Some(whole) } else { None }
}

/// Any finite number. `5%` is 0.05.
pub fn real(text: &str) -> Option<f64> {
    Some(Number::parse(text)?.value()).filter(|value| value.is_finite())
}

/// A number from 0 to 1, written `0.05` or `5%`.
pub fn share(text: &str) -> Option<f64> {
    real(text).filter(|share| (0.0..=1.0).contains(share))
}

/// The two ends of a range, or a lone value twice.
pub fn ends(text: &str) -> (&str, &str) {
    for mark in RANGE_MARKS {
        for (at, _) in text.match_indices(mark) {
            let low = &text[..at];
            let high = &text[at + mark.len()..];
            let is_sign = mark == "-" && (low.trim().is_empty() || low.ends_with(['e', 'E']));
            if !is_sign {
                return (low, high);
            }
        }
    }
    (text, text)
}

/// A range of real numbers whose lesser end stands first, or a lone number twice.
///
/// Here `0...5` ends at a half, as it does in an expression.
pub fn range(text: &str) -> Option<(Number, Number)> {
    let in_order = |(low, high): (&str, &str)| {
        let (low, high) = (Number::parse(low)?, Number::parse(high)?);
        // In `10%..40` the sign is a unit for both ends, and in `10%..0.4` it is not.
        (low.written <= high.written || low.value() <= high.value()).then_some((low, high))
    };
    text.split_once("..").and_then(in_order).or_else(|| in_order(ends(text)))
}

/// Like [`range`], as finite values.
pub fn real_range(text: &str) -> Option<(f64, f64)> {
    let (low, high) = range(text).map(|(low, high)| (low.value(), high.value()))?;
    (low.is_finite() && high.is_finite() && low <= high).then_some((low, high))
}

/// The number that `text` begins with, where commas, signs and `%` mean something else.
pub(super) fn leading(text: &str) -> &str {
    let digits_end = |from: usize| {
        let is_other = |c: char| !c.is_ascii_digit() && c != '_';
        text[from..].find(is_other).map_or(text.len(), |length| from + length)
    };
    let mut end = digits_end(0);
    if text[end..].starts_with('.') && !text[end..].starts_with("..") {
        end = digits_end(end + 1);
    }
    if let Some(exponent) = text[end..].strip_prefix(['e', 'E']) {
        let unsigned = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
        if unsigned.starts_with(|c: char| c.is_ascii_digit()) {
            end = digits_end(text.len() - unsigned.len());
        }
    }
    &text[..end]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_are_exact_however_they_are_written() {
        for text in ["2000000", "2_000_000", "2,000,000", "2e6", " +2E+6 ", "2000000.0", "0.2e7"] {
            assert_eq!(whole(text), Some(2_000_000), "{text}");
        }
        assert_eq!(whole("9223372036854775807"), Some(i64::MAX as u64));
        for text in ["1,5", "-1", "1e30", "1e2000000000", "1e-99", "1.5", "200%", "inf", ""] {
            assert_eq!(whole(text), None, "{text}");
        }
    }

    #[test]
    fn a_decimal_comma_is_never_dropped() {
        assert_eq!(real("1,234.5"), Some(1_234.5));
        for text in ["0,5", "0,050%", "1.234,567", "nan"] {
            assert_eq!(real(text), None, "{text}");
        }
    }

    #[test]
    fn shares_are_fractions_or_percentages() {
        assert_eq!(share("7 %"), Some(7.0 / 100.0));
        assert_eq!(share("101%"), None);
        let millionths = |text| Number::parse(text).unwrap().millionths();
        assert_eq!(millionths("12.34565%"), Some(123_457));
        assert_eq!(millionths("0.00000049"), Some(0));
        assert_eq!(millionths("5e-2"), Some(50_000));
        assert_eq!(millionths("-1"), None);
    }

    #[test]
    fn a_dash_is_a_sign_or_a_range_mark() {
        for mark in RANGE_MARKS {
            assert_eq!(real_range(&format!("8{mark}16")), Some((8.0, 16.0)), "{mark}");
            assert_eq!(real_range(&format!("-5{mark}-1")), Some((-5.0, -1.0)), "{mark}");
        }
        assert_eq!(real_range("-1e-3"), Some((-0.001, -0.001)));
        assert_eq!(real_range("0...5"), Some((0.0, 0.5)));
        assert_eq!(ends("0...5"), ("0", "5"));
        assert_eq!(real_range("5..1"), None);
    }

    #[test]
    fn a_number_in_an_expression_ends_where_an_operator_begins() {
        let cases = [("1_000,2", "1_000"), ("1..5", "1"), ("2.5e-3-1", "2.5e-3"), ("1e", "1")];
        for (text, number) in cases {
            assert_eq!(leading(text), number);
        }
    }
}
