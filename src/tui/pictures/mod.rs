//! Attached images inside the note, decoded and scaled on a thread of their own.
//!
//! A picture is drawn one row at a time, so it scrolls and is cut off like text. Half-blocks are
//! ordinary cells. For real pixels the cells are only reserved, and [`Pictures::pixels`] gives
//! the painter what to send after it has drawn them.

mod protocol;
mod render;

use std::collections::{HashMap, VecDeque};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::ops::{self, Notebook};
use protocol::Protocol;
use render::{Fit, Rendered, Size};

/// More than a screen can show, or they would push each other out for ever.
const MOST_RENDERED: usize = 256;
const MOST_RENDERED_BYTES: usize = 64 << 20;
/// A missing image may be on its way, from a sync program.
const RETRY_AFTER: Duration = Duration::from_secs(3);

enum Source {
    Loading,
    Failed(Instant),
    /// Outlives the rendering, so that text does not jump when a picture is rendered again.
    Measured(Size),
    /// A diagram's preview, whose labels would be lost in half-blocks: the same as Mermaid.
    Text(Arc<str>),
}

struct Request {
    address: String,
    columns: usize,
    cell: Option<Size>,
}

/// One row of a picture, on the screen.
#[derive(Clone)]
struct Placed {
    picture: Arc<Rendered>,
    slice: usize,
    area: Rect,
}

impl PartialEq for Placed {
    fn eq(&self, other: &Self) -> bool {
        (self.picture.id, self.slice, self.area) == (other.picture.id, other.slice, other.area)
    }
}

#[derive(Default)]
struct State {
    sources: HashMap<String, Source>,
    /// The most recently drawn comes first.
    rendered: VecDeque<(String, Arc<Rendered>)>,
    /// One an address, so that dragging the divider renders only the last width.
    waiting: Vec<Request>,
    /// The address and width being rendered.
    busy: Option<(String, usize)>,
    /// Rows of real pixels in the frame being drawn, and in the one on the screen.
    placed: Vec<Placed>,
    shown: Vec<Placed>,
}

impl State {
    fn keep(&mut self, address: String, picture: Rendered) {
        self.rendered.push_front((address, Arc::new(picture)));
        let mut bytes = 0;
        let fitting = self.rendered.iter().take(MOST_RENDERED).take_while(|(_, picture)| {
            bytes += picture.bytes();
            bytes <= MOST_RENDERED_BYTES
        });
        self.rendered.truncate(fitting.count().max(1));
    }
}

pub struct Pictures {
    notes: Arc<Notebook>,
    wake: Arc<dyn Fn() + Send + Sync>,
    /// `None` if pictures are turned off.
    protocol: Option<Protocol>,
    state: Arc<Mutex<State>>,
    /// Tells the thread that there is work. The thread ends when this is dropped.
    worker: OnceLock<Sender<()>>,
}

impl Pictures {
    /// `wake` is called, from another thread, whenever a picture is ready.
    pub fn new(notes: Arc<Notebook>, wake: impl Fn() + Send + Sync + Clone + 'static) -> Self {
        let protocol = Protocol::choose(|name| std::env::var(name).unwrap_or_default());
        Self {
            notes,
            wake: Arc::new(wake),
            protocol,
            state: Arc::default(),
            worker: OnceLock::new(),
        }
    }

    pub fn waker(&self) -> Arc<dyn Fn() + Send + Sync> {
        self.wake.clone()
    }

    /// The diagram to draw in a picture's place, once [`Pictures::rows`] has had it read.
    pub fn mermaid(&self, address: &str) -> Option<Arc<str>> {
        match self.state.lock().sources.get(address)? {
            Source::Text(source) => Some(source.clone()),
            _ => None,
        }
    }

    /// Never waits: 0 until the image is decoded, and for anything but an attached image.
    pub fn rows(&self, address: &str, columns: usize) -> usize {
        if columns == 0 || self.protocol.is_none() || !ops::visual::is_picture(address) {
            return 0;
        }
        let mut state = self.state.lock();
        match state.sources.get(address) {
            Some(&Source::Measured(size)) => return Fit::new(size, columns, cell_size()).rows(),
            Some(Source::Loading | Source::Text(_)) => {}
            Some(Source::Failed(at)) if at.elapsed() < RETRY_AFTER => {}
            Some(Source::Failed(_)) | None => {
                state.sources.insert(address.to_owned(), Source::Loading);
                self.request(&mut state, address, columns);
            }
        }
        0
    }

    /// Draws row `slice` of the picture at the left of `area`, which is one row high.
    pub fn draw(&self, address: &str, columns: usize, slice: usize, area: Rect, buf: &mut Buffer) {
        let mut state = self.state.lock();
        let Some(&Source::Measured(size)) = state.sources.get(address) else { return };
        let fit = Fit::new(size, columns, cell_size());
        let place = state.rendered.iter().position(|(it, made)| it == address && made.fit == fit);
        let Some((address, picture)) = place.and_then(|place| state.rendered.remove(place)) else {
            return self.request(&mut state, address, columns);
        };
        state.rendered.push_front((address, picture.clone()));
        let area = Rect { width: area.width.min(fit.columns() as u16), ..area };
        let area = area.intersection(buf.area);
        if slice < fit.rows() {
            picture.draw(slice, area, buf);
            if picture.has_pixels() && usize::from(area.width) == fit.columns() {
                state.placed.push(Placed { picture, slice, area });
            }
        }
    }

    /// The escape sequences that bring real pixels in line with `frame`, to be sent once a frame
    /// after its cells, of which those in the rows `painted` were written. They move the cursor.
    pub fn pixels(&self, frame: &Buffer, painted: &[u16]) -> String {
        let Some(protocol) = self.protocol else { return String::new() };
        let mut state = self.state.lock();
        let mut now = std::mem::take(&mut state.placed);
        // Pixels would hide a dialog that was drawn over them.
        now.retain(|placed| placed.picture.is_intact(placed.slice, placed.area, frame));
        let before = std::mem::replace(&mut state.shown, now);
        protocol.update(&before, &state.shown, painted)
    }

    /// What to send along with wiping the screen, after which every picture is sent anew.
    pub fn wipe(&self) -> String {
        let shown = std::mem::take(&mut self.state.lock().shown);
        self.protocol.map(|protocol| protocol.update(&shown, &[], &[])).unwrap_or_default()
    }

    fn request(&self, state: &mut State, address: &str, columns: usize) {
        if state.busy.as_ref().is_some_and(|busy| busy.0 == address && busy.1 == columns) {
            return;
        }
        let Some(protocol) = self.protocol else { return };
        state.waiting.retain(|request| request.address != address);
        state.waiting.push(Request { address: address.to_owned(), columns, cell: cell_size() });
        let _ = self.worker.get_or_init(|| self.start(protocol)).send(());
    }

    fn start(&self, protocol: Protocol) -> Sender<()> {
        let (sender, calls) = mpsc::channel();
        let (notes, state, wake) = (self.notes.clone(), self.state.clone(), self.wake.clone());
        std::thread::spawn(move || {
            for () in calls {
                if render_next(&notes, protocol, &state) {
                    wake();
                }
            }
        });
        sender
    }
}

/// Takes the newest request, which is the likeliest to be on the screen. True if the screen changes.
fn render_next(notes: &Notebook, protocol: Protocol, shared: &Mutex<State>) -> bool {
    let mut state = shared.lock();
    let Some(Request { address, columns, cell }) = state.waiting.pop() else { return false };
    state.busy = Some((address.clone(), columns));
    drop(state);
    let coarse = matches!(protocol, Protocol::Blocks { .. });
    if let Some(source) = coarse.then(|| notes.preview_mermaid(&address)).flatten() {
        let mut state = shared.lock();
        state.busy = None;
        state.sources.insert(address, Source::Text(source.into()));
        return true;
    }
    let made = notes.picture_pixels(&address).ok().and_then(|pixels| {
        let size = Size { width: pixels.width(), height: pixels.height() };
        Some((size, Rendered::new(&pixels, Fit::new(size, columns, cell), protocol)?))
    });
    let mut state = shared.lock();
    state.busy = None;
    let Some((size, picture)) = made else {
        let was = state.sources.insert(address, Source::Failed(Instant::now()));
        return matches!(was, Some(Source::Measured(_)));
    };
    state.sources.insert(address.clone(), Source::Measured(size));
    state.keep(address, picture);
    true
}

/// The pixels of one cell, if the terminal has told the kernel. This sends the terminal nothing.
fn cell_size() -> Option<Size> {
    let window = crossterm::terminal::window_size().ok()?;
    let share = |pixels: u16, cells| pixels.checked_div(cells).filter(|&it| it > 0).map(u32::from);
    let (width, height) =
        (share(window.width, window.columns)?, share(window.height, window.rows)?);
    Some(Size { width, height })
}
