//! Asks a language model, through DSH's own client or at an OpenAI-style endpoint.

pub mod address;
mod bridge;
mod chat;
mod failure;
pub mod fetch;
pub mod http;
pub mod jobs;
pub mod usage;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

pub use bridge::Borrowed;
pub use chat::Endpoint;
use failure::Failure;
use usage::Tokens;

use crate::error;
use crate::error::Result;
use crate::secret::Masked;

const RETRIES: u32 = 5;
const FIRST_PAUSE: Duration = Duration::from_millis(500);
/// A server that asks for a longer pause is not waited for.
const LONGEST_PAUSE: Duration = Duration::from_secs(10);
const GLANCE: Duration = Duration::from_millis(50);

/// Lets another thread stop long work, and see that replies are arriving.
#[derive(Clone, Default)]
pub struct Control(Arc<(AtomicBool, AtomicUsize)>);

impl Control {
    pub fn cancel(&self) {
        self.0.0.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.0.load(Ordering::Relaxed)
    }

    /// Fails once the work has been cancelled.
    pub fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(error!(JobCancelled)) } else { Ok(()) }
    }

    /// How many characters the model has sent so far.
    pub fn received(&self) -> usize {
        self.0.1.load(Ordering::Relaxed)
    }

    /// Runs `work` on a thread of its own, which is left behind on cancelling, since a read that
    /// waits for a silent server cannot be interrupted.
    pub fn wait_for<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        self.check()?;
        let (sender, receiver) = mpsc::channel();
        let thread = std::thread::spawn(move || drop(sender.send(work())));
        loop {
            match receiver.recv_timeout(GLANCE) {
                Ok(result) => return Ok(result),
                Err(RecvTimeoutError::Timeout) => self.check()?,
                Err(RecvTimeoutError::Disconnected) => std::panic::resume_unwind(
                    thread.join().expect_err("only a panic sends nothing"),
                ),
            }
        }
    }

    fn pause(&self, time: Duration) -> Result<()> {
        let end = Instant::now() + time;
        while let Some(left) = end.checked_duration_since(Instant::now()) {
            self.check()?;
            std::thread::sleep(left.min(GLANCE));
        }
        Ok(())
    }
}

/// Where questions go.
#[derive(Clone)]
pub enum Route {
    Dsh(Borrowed),
    Endpoint(Endpoint),
}

#[derive(Clone)]
pub struct Question {
    pub system: Masked,
    pub user: Masked,
}

/// A reply as it arrives.
struct Incoming {
    text: String,
    tokens: Option<Tokens>,
    most_bytes: usize,
    control: Control,
}

impl Incoming {
    fn push(&mut self, text: &str) -> Result<(), Failure> {
        self.text.push_str(text);
        self.control.0.1.fetch_add(text.chars().count(), Ordering::Relaxed);
        // A small model can repeat itself without end.
        if self.text.len() > self.most_bytes {
            return Err(error!(ModelTooLong).into());
        }
        Ok(self.control.check()?)
    }
}

impl Route {
    /// Names the model for the user.
    pub fn describe(&self) -> Masked {
        match self {
            Self::Dsh(client) => client.describe(),
            Self::Endpoint(endpoint) => endpoint.describe(),
        }
    }

    /// The whole reply or an error, never a part. `count` hears what each attempt cost.
    pub fn ask(
        &self,
        question: &Question,
        control: &Control,
        mut count: impl FnMut(Tokens),
    ) -> Result<String> {
        let mut retries = 0;
        loop {
            let (incoming, outcome) = self.attempt(question, control)?;
            let paid = outcome.is_ok() || !incoming.text.is_empty();
            let guess = || paid.then(|| Tokens::estimate(question, &incoming.text));
            incoming.tokens.or_else(guess).into_iter().for_each(&mut count);
            let failure = match (outcome, without_thoughts(&incoming.text)) {
                (Ok(()), "") => Failure::passing(error!(ModelEmpty)),
                (Ok(()), text) => return Ok(text.to_owned()),
                (Err(failure), _) => failure,
            };
            let backoff = (FIRST_PAUSE * 2u32.pow(retries)).mul_f32(0.9 + fastrand::f32() / 5.0);
            let pause = failure.retry_after.unwrap_or(backoff);
            if !failure.passes || retries == RETRIES || pause > LONGEST_PAUSE {
                return Err(failure.error);
            }
            control.pause(pause)?;
            retries += 1;
        }
    }

    fn attempt(
        &self,
        question: &Question,
        control: &Control,
    ) -> Result<(Incoming, Result<(), Failure>)> {
        let mut incoming = Incoming {
            text: String::new(),
            tokens: None,
            most_bytes: (128 << 10) + 4 * question.user.len(),
            control: control.clone(),
        };
        let (route, question) = (self.clone(), question.clone());
        control.wait_for(move || {
            let outcome = match &route {
                Self::Dsh(client) => client.stream(&question, &mut incoming),
                Self::Endpoint(endpoint) => endpoint.stream(&question, &mut incoming),
            };
            (incoming, outcome)
        })
    }
}

/// Local servers leave a reasoning model's thoughts at the start of its reply.
fn without_thoughts(reply: &str) -> &str {
    let thoughts = reply.trim_start().strip_prefix("<think>");
    let answer = thoughts.map_or(reply, |rest| rest.split_once("</think>").unwrap_or_default().1);
    answer.trim_start_matches(['\r', '\n']).trim_end()
}
