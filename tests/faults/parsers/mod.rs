//! The fuzzer's checks, on seeded mixes of the pieces that each format is made of.

mod checks;

const PIECES: &str = include_str!("pieces.txt");

/// One to a line, as the fuzzer's dictionary has them: in quotes, with `\xNN` for any byte.
fn pieces() -> Vec<Vec<u8>> {
    let escape = regex::bytes::Regex::new(r"\\x(..)").unwrap();
    let byte = |found: &regex::bytes::Captures| {
        [u8::from_str_radix(str::from_utf8(&found[1]).unwrap(), 16).unwrap()]
    };
    PIECES
        .lines()
        .map(|line| escape.replace_all(line.trim_matches('"').as_bytes(), byte).into())
        .collect()
}

#[test]
fn no_mix_of_pieces_breaks_a_parser() {
    let (pieces, mut random) = (pieces(), fastrand::Rng::with_seed(crate::seed()));
    for (name, check) in checks::ALL {
        for _ in 0..if ["header", "secrets", "query"].contains(name) { 4000 } else { 150 } {
            let start = if random.bool() { "---\n" } else { "" };
            let mix =
                (0..random.usize(..30)).flat_map(|_| pieces[random.usize(..pieces.len())].clone());
            let bytes: Vec<u8> = start.bytes().chain(mix).collect();
            let outcome = std::panic::catch_unwind(|| check(&bytes));
            assert!(outcome.is_ok(), "{name}: {:?}", String::from_utf8_lossy(&bytes));
        }
    }
}
