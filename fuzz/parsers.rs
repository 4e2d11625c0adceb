//! Feeds the check that `$PARSER` names. `fuzz/run.sh` starts it.
#![no_main]

#[path = "../tests/faults/parsers/checks.rs"]
mod checks;

use std::sync::LazyLock;

static CHECK: LazyLock<checks::Check> = LazyLock::new(|| {
    let wanted = std::env::var("PARSER").expect("PARSER names a check");
    checks::ALL.iter().find(|(name, _)| *name == wanted).expect("PARSER names a check").1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| CHECK(bytes));
