//! Events, and work that runs beside the drawing thread.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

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

pub struct NotYet;

#[derive(Clone)]
pub struct Jobs(Sender<Event>);

/// A result that its owner can check for or wait for. Dropping it drops the result, so a newer job
/// simply replaces an older one.
pub struct Job<T>(Receiver<Box<dyn Any + Send>>, PhantomData<T>);

/// This and the channels take boxes, since each type that they carry adds kilobytes of code.
fn spawn(work: Box<dyn FnOnce() + Send>) {
    std::thread::spawn(move || {
        crate::os::give_way_to_typing();
        work();
    });
}

impl<T: 'static> Job<T> {
    pub fn finished(&self) -> Option<T> {
        Some(*self.0.try_recv().ok()?.downcast().ok()?)
    }

    /// Waits at most so long. `Ok(None)` if the job panicked.
    pub fn wait_for(&self, patience: Duration) -> Result<Option<T>, NotYet> {
        match self.0.recv_timeout(patience) {
            Err(RecvTimeoutError::Timeout) => Err(NotYet),
            ended => Ok(ended.ok().and_then(|result| Some(*result.downcast().ok()?))),
        }
    }

    /// `None` if the job panicked.
    pub fn wait(self) -> Option<T> {
        Some(*self.0.recv().ok()?.downcast().ok()?)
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
        spawn(Box::new(move || {
            if sender.send(Box::new(work()) as Box<dyn Any + Send>).is_ok() {
                wake();
            }
            tidy();
        }));
        Job(result, PhantomData)
    }

    /// Runs `work` in the background and `then` on the app.
    pub fn then<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&mut App, T) + Send + 'static,
    ) {
        let jobs = self.clone();
        spawn(Box::new(move || {
            let result = work();
            jobs.send(Event::Finish(Box::new(|app| then(app, result))));
        }));
    }
}
