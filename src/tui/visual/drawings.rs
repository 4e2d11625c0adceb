//! Mermaid as terminal text, drawn on a thread of its own and kept.

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::artifact::mermaid::{self, Drawing};
use crate::editor::Figure;
use crate::{t, text};

/// More than a screen can show, or they would push each other out for ever.
const MOST_KEPT: usize = 128;
/// The parser recurses as deeply as a diagram nests.
const STACK_BYTES: usize = 16 << 20;

struct Entry {
    source: Arc<str>,
    columns: usize,
    /// Until it is `current`, that of another width or of the text before the last keystrokes.
    drawing: Option<Drawing>,
    current: bool,
}

#[derive(Default)]
struct Cache {
    /// The most recently asked for comes first.
    entries: VecDeque<Entry>,
    working: bool,
}

impl Cache {
    fn find(&self, source: &str, columns: usize) -> Option<usize> {
        self.entries.iter().position(|it| it.columns == columns && &*it.source == source)
    }

    /// What to show meanwhile, so that text does not jump at each key or step of the divider.
    fn stand_in(&mut self, source: &str) -> Option<Drawing> {
        let is_near = |old: &Entry| {
            let (start, end) = text::common_ends(&old.source, source);
            let apart = old.source.len().max(source.len()) - start - end;
            apart == 0 || apart <= 16 && matches!(old.drawing, Some(Drawing::Broken(_)))
        };
        self.entries.iter().find(|old| is_near(old))?.drawing.clone()
    }
}

pub struct Drawings {
    /// A slide is being laid out, where no key repairs.
    pub presenting: std::cell::Cell<bool>,
    cache: Arc<Mutex<Cache>>,
    wake: Arc<dyn Fn() + Send + Sync>,
    /// The key that opens or repairs a diagram.
    key: OnceCell<String>,
}

impl Drawings {
    /// `wake` is called, from another thread, whenever a drawing is ready.
    pub fn new(wake: Arc<dyn Fn() + Send + Sync>) -> Self {
        Self { cache: Arc::default(), wake, key: OnceCell::new(), presenting: false.into() }
    }

    pub fn learn_key(&self, key: impl FnOnce() -> String) {
        self.key.get_or_init(key);
    }

    /// Never waits.
    pub fn get(&self, source: &str, columns: usize) -> Option<Drawing> {
        if source.trim().is_empty() {
            return None;
        }
        let mut cache = self.cache.lock();
        let known = cache.find(source, columns).and_then(|at| cache.entries.remove(at));
        let entry = known.unwrap_or_else(|| Entry {
            source: source.into(),
            columns,
            drawing: cache.stand_in(source),
            current: false,
        });
        let (drawing, current) = (entry.drawing.clone(), entry.current);
        cache.entries.push_front(entry);
        cache.entries.truncate(MOST_KEPT);
        if !current && !cache.working {
            let (shared, wake) = (self.cache.clone(), self.wake.clone());
            let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
            cache.working = thread.spawn(move || work(&shared, &*wake)).is_ok();
        }
        drawing
    }

    /// Whether it has been drawn, and is too wide.
    pub fn is_cut(&self, source: &str, columns: usize) -> bool {
        let cache = self.cache.lock();
        let drawing = cache.find(source, columns).and_then(|at| cache.entries[at].drawing.as_ref());
        matches!(drawing, Some(Drawing::Drawn(rows)) if mermaid::width(rows) > columns)
    }

    pub fn figure(&self, source: &str, columns: usize) -> Option<Figure> {
        let key = self.key.get().map_or("", |key| key);
        Some(match self.get(source, columns)? {
            Drawing::Drawn(rows) => {
                Figure::Drawn { rows, if_cut: t!("diagram-cut", key = key).to_string() }
            }
            Drawing::Broken(fault) => Figure::Remark {
                line: fault.line,
                text: t!(
                    if self.presenting.get() { "diagram-fault-only" } else { "diagram-fault" },
                    reason = fault.reason,
                    key = key
                )
                .to_string(),
                is_fault: true,
            },
            Drawing::Undrawable(reason) => Figure::Remark {
                line: 0,
                text: t!("diagram-undrawable", reason = reason).to_string(),
                is_fault: false,
            },
        })
    }
}

/// Draws the one that was last asked for, and forgets the others that wait: the frame that follows
/// asks again for those still in sight.
fn work(shared: &Mutex<Cache>, wake: &dyn Fn()) {
    let newest = shared
        .lock()
        .entries
        .iter()
        .find(|it| !it.current)
        .map(|it| (it.source.clone(), it.columns));
    let made = newest.map(|(source, columns)| Entry {
        drawing: Some(mermaid::draw(&source, columns)),
        current: true,
        source,
        columns,
    });
    let mut cache = shared.lock();
    if let Some(made) = made {
        cache.entries.retain(|it| it.current || it.drawing.is_some() && it.source != made.source);
        cache.entries.push_front(made);
    }
    cache.working = false;
    drop(cache);
    wake();
    crate::os::give_back_free_memory();
}
