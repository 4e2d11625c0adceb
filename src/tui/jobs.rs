//! Events, and work that runs beside the drawing thread.

use std::sync::mpsc::{Receiver, Sender, channel};

use super::app::App;
use super::input::Typed;
use crate::ops::Update;

pub enum Event {
    Typed(Typed),
    Store(Update),
    /// A signal: save and leave, with no questions.
    Terminate,
    /// Another thread has panicked, and the app cannot be trusted to go on.
    Crashed,
    /// Something that the screen shows, or that a [`Job`] holds, is ready.
    Wake,
    Finish(Box<dyn FnOnce(&mut App) + Send>),
}

#[derive(Clone)]
pub struct Jobs(Sender<Event>);

/// A result that its owner can check for or wait for. Dropping it drops the result, so a newer job
/// simply replaces an older one.
pub struct Job<T>(Receiver<T>);

impl<T> Job<T> {
    pub fn finished(&self) -> Option<T> {
        self.0.try_recv().ok()
    }

    /// `None` if the job panicked.
    pub fn wait(self) -> Option<T> {
        self.0.recv().ok()
    }
}

impl Jobs {
    pub fn new(sender: Sender<Event>) -> Self {
        Self(sender)
    }

    /// False once the app has ended.
    pub fn send(&self, event: Event) -> bool {
        self.0.send(event).is_ok()
    }

    pub fn waker(&self) -> impl Fn() + Send + Sync + Clone + 'static {
        let jobs = self.clone();
        move || _ = jobs.send(Event::Wake)
    }

    pub fn start<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Job<T> {
        self.start_then(work, || {})
    }

    /// [`Jobs::start`], with tidying up that the result does not wait for.
    pub fn start_then<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
        tidy: fn(),
    ) -> Job<T> {
        let ((sender, result), wake) = (channel(), self.waker());
        std::thread::spawn(move || {
            crate::os::give_way_to_typing();
            if sender.send(work()).is_ok() {
                wake();
            }
            tidy();
        });
        Job(result)
    }

    /// Runs `work` in the background and `then` on the app.
    pub fn then<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&mut App, T) + Send + 'static,
    ) {
        let jobs = self.clone();
        std::thread::spawn(move || {
            crate::os::give_way_to_typing();
            let result = work();
            jobs.send(Event::Finish(Box::new(|app| then(app, result))))
        });
    }
}
