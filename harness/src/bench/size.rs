//! Payload sizes as `--size` takes them and as a row names them, such as `100 kB`.

use super::payload::HEAD_BYTES;

const MAX_PAYLOAD_BYTES: usize = 50_000_000;
const UNITS: [(&str, usize); 3] = [("MB", 1_000_000), ("kB", 1000), ("B", 1)];

#[derive(Debug, PartialEq, thiserror::Error)]
#[error(
    "expected a whole size from {} to {}, such as 100kB",
    format_size(HEAD_BYTES),
    format_size(MAX_PAYLOAD_BYTES)
)]
pub(crate) struct SizeError;

/// Uses the largest unit that needs no rounding.
pub(super) fn format_size(bytes: usize) -> String {
    let (unit, factor) =
        UNITS.into_iter().find(|(_, factor)| bytes.is_multiple_of(*factor)).unwrap_or(UNITS[2]);
    format!("{} {unit}", bytes / factor)
}

pub(crate) fn parse_size(text: &str) -> Result<usize, SizeError> {
    let text = text.trim();
    let (number, unit) =
        text.split_at(text.find(|it: char| !it.is_ascii_digit()).unwrap_or(text.len()));
    let mut units = UNITS.into_iter().chain([("", 1), ("KiB", 1 << 10), ("MiB", 1 << 20)]);
    let factor = units.find(|(name, _)| name.eq_ignore_ascii_case(unit.trim()));
    let bytes = factor.and_then(|(_, factor)| number.parse::<usize>().ok()?.checked_mul(factor));
    bytes.filter(|bytes| (HEAD_BYTES..=MAX_PAYLOAD_BYTES).contains(bytes)).ok_or(SizeError)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_read_back_as_they_are_shown() {
        for (text, shown) in
            [("16", "16 B"), ("100kb", "100 kB"), (" 10 MB", "10 MB"), ("1KiB", "1024 B")]
        {
            assert_eq!(format_size(parse_size(text).unwrap()), shown);
            assert_eq!(parse_size(shown), parse_size(text));
        }
        for bad in ["15", "51MB", "1.5MB", "MB", "é", "99999999999999999999MB"] {
            assert!(parse_size(bad).is_err(), "{bad}");
        }
    }
}
