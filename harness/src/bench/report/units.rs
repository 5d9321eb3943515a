//! Times, memory and ratios as the tables and charts show them.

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
    fn a_time_has_three_digits() {
        assert_eq!(
            [22.04e-6, 999.7e-6, 0.772, 12.0].map(time),
            ["22.0 µs", "1.00 ms", "772 ms", "12.0 s"]
        );
    }
}
