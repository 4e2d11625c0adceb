//! Why one attempt failed, and whether another is worth making.

use std::time::Duration;

use crate::error::Error;
use crate::secret::Masked;
use crate::{error, text};

pub struct Failure {
    pub error: Error,
    /// It may be gone by the next attempt.
    pub passes: bool,
    pub retry_after: Option<Duration>,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { error, passes: false, retry_after: None }
    }
}

impl Failure {
    pub fn passing(error: Error) -> Self {
        Self { passes: true, ..error.into() }
    }

    /// A refusal of the key is never quoted, since a server may repeat part of the key in it.
    pub fn of_status(status: u16, model: &Masked, cause: &str) -> Self {
        let cause = text::one_line(&format!("HTTP {status} {cause}"));
        let cause = text::clip(&cause, 300);
        match status {
            401 | 403 => error!(ModelAuth, model = model).into(),
            402 => error!(ModelQuota, model = model).into(),
            429 => Self::passing(error!(ModelBusy, model = model)),
            408 | 500.. => Self::passing(error!(ModelServer, model = model, cause = cause)),
            _ => error!(ModelRefused, model = model, cause = cause).into(),
        }
    }
}
