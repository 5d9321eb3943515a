//! libFuzzer on the target that `$FUZZ_TARGET` names. `.ci/fuzz` builds and runs it.
#![no_main]

use std::sync::LazyLock;

static TARGET: LazyLock<touchstone_fuzz::Target> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").unwrap_or_default();
    let found = touchstone_fuzz::TARGETS.iter().find(|(known, _)| *known == name);
    found.expect("$FUZZ_TARGET names no target").1
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| TARGET(input));
