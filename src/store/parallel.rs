//! Spreads per-file work over the cores.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

const CHUNK: usize = 64;
/// Asking reads several files of the control group, and one search spreads its work several times.
static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from).min(8));

/// `filter_map` in order, on a few threads. Each thread gets its own `state`: threads that share
/// one open directory fight over its reference count.
pub fn filter_map<'a, T: Sync, S, R: Send>(
    items: &'a [T],
    state: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, &'a T) -> Option<R> + Sync,
) -> Vec<R> {
    spread(items, CHUNK, state, work)
}

/// `map` in order, for a few items that each take a while.
pub fn map_large<'a, T: Sync, S, R: Send>(
    items: &'a [T],
    state: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, &'a T) -> R + Sync,
) -> Vec<R> {
    spread(items, 1, state, |state, item| Some(work(state, item)))
}

fn spread<'a, T: Sync, S, R: Send>(
    items: &'a [T],
    chunk: usize,
    state: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, &'a T) -> Option<R> + Sync,
) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let run = || {
        let (mut state, mut done) = (state(), Vec::new());
        loop {
            let start = next.fetch_add(chunk, Ordering::Relaxed);
            if start >= items.len() {
                return done;
            }
            let chunk = items[start..].iter().take(chunk);
            done.push((start, chunk.filter_map(|item| work(&mut state, item)).collect::<Vec<R>>()));
        }
    };
    let helpers = if items.len() > 2 * chunk { *CORES - 1 } else { 0 };
    let mut chunks = std::thread::scope(|scope| {
        let helpers: Vec<_> = (0..helpers).map(|_| scope.spawn(run)).collect();
        let mut chunks = run();
        for helper in helpers {
            chunks.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        chunks
    });
    chunks.sort_unstable_by_key(|(start, _)| *start);
    chunks.into_iter().flat_map(|(_, results)| results).collect()
}
