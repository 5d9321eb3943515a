//! Figures as people read and write them.

use crate::bench::payload::HEAD;

const LARGEST_PAYLOAD: usize = 50_000_000;
const SIZES: [(&str, usize); 3] = [("MB", 1_000_000), ("kB", 1000), ("B", 1)];

/// A payload's size, exactly.
pub(crate) fn size(bytes: usize) -> String {
    let (unit, factor) =
        SIZES.into_iter().find(|(_, factor)| bytes.is_multiple_of(*factor)).unwrap_or(SIZES[2]);
    format!("{} {unit}", bytes / factor)
}

pub(crate) fn parse_size(text: &str) -> Result<usize, String> {
    let (number, unit) = text
        .trim()
        .split_at(text.trim().find(|it: char| !it.is_ascii_digit()).unwrap_or(text.trim().len()));
    let units = SIZES.into_iter().chain([("", 1), ("KiB", 1 << 10), ("MiB", 1 << 20)]);
    let factor = { units }.find(|(name, _)| name.eq_ignore_ascii_case(unit.trim()));
    let bytes = factor.and_then(|(_, factor)| number.parse::<usize>().ok()?.checked_mul(factor));
    bytes.filter(|bytes| (HEAD..=LARGEST_PAYLOAD).contains(bytes)).ok_or_else(|| {
        format!(
            "expected a whole size from {} to {}, such as 100kB",
            size(HEAD),
            size(LARGEST_PAYLOAD)
        )
    })
}

pub(super) fn time(seconds: f64) -> String {
    let scales = [(0.9995e-3, 1e6, "µs"), (0.9995, 1e3, "ms")];
    let (_, factor, unit) =
        scales.into_iter().find(|(limit, ..)| seconds < *limit).unwrap_or((0.0, 1.0, "s"));
    format!("{} {unit}", rounded(seconds * factor))
}

pub(super) fn memory(bytes: u64) -> String {
    format!("{} MiB", rounded(bytes as f64 / f64::from(1 << 20)))
}

/// With three digits, or as a whole number.
pub(super) fn rounded(number: f64) -> String {
    let decimals = [9.995, 99.95].into_iter().filter(|limit| number < *limit).count();
    format!("{number:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_read_back_as_they_are_shown() {
        for (text, shown) in
            [("16", "16 B"), ("100kb", "100 kB"), (" 10 MB", "10 MB"), ("1KiB", "1024 B")]
        {
            assert_eq!(size(parse_size(text).unwrap()), shown);
            assert_eq!(parse_size(shown), parse_size(text));
        }
        for bad in ["15", "51MB", "1.5MB", "MB", "é", "99999999999999999999MB"] {
            assert!(parse_size(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn a_time_has_three_digits() {
        assert_eq!(
            [22.04e-6, 999.7e-6, 0.772, 12.0].map(time),
            ["22.0 µs", "1.00 ms", "772 ms", "12.0 s"]
        );
    }
}
