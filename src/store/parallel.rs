//! Spreads per-file work over the cores.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;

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

/// [`filter_map`] for work that reads and masks a note, where a page of them is worth a thread.
pub fn filter_map_notes<'a, T: Sync, S, R: Send>(
    items: &'a [T],
    state: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, &'a T) -> Option<R> + Sync,
) -> Vec<R> {
    spread(items, CHUNK / 16, state, work)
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
    let chunks = Vec::from_iter(items.chunks(chunk).map(|items| (items, Mutex::new(Vec::new()))));
    on_threads(if chunks.len() > 2 { *CORES } else { 1 }, &|| {
        let mut state = state();
        while let Some((items, done)) = chunks.get(next.fetch_add(1, Ordering::Relaxed)) {
            *done.lock() = items.iter().filter_map(|item| work(&mut state, item)).collect();
        }
    });
    chunks.into_iter().flat_map(|(_, done)| done.into_inner()).collect()
}

/// Not generic, since starting a thread is much code and there are many callers.
fn on_threads(count: usize, run: &(dyn Fn() + Sync)) {
    std::thread::scope(|scope| {
        let helpers: Vec<_> = (1..count).map(|_| scope.spawn(run)).collect();
        run();
        for helper in helpers {
            helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    });
}
