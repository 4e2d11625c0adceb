//! Links the program at a fixed address on Linux.
//!
//! DSH starts it on every model step. A position-independent build has the loader patch some
//! 50,000 pointers first, which costs about a millisecond and 2 MiB each time. Libraries, heap and
//! stack are still placed at random.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = std::env::var("TARGET").unwrap_or_default();
    let static_runtime = std::env::var("CARGO_CFG_TARGET_FEATURE")
        .is_ok_and(|features| features.contains("crt-static"));
    if target.ends_with("-linux-gnu") && !static_runtime {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
