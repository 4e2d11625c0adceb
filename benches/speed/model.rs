//! Finding duplicates.

use crate::generate::Store;
use crate::lab::Lab;

pub fn measure(_: &Lab, _: &[Store], _seed: u64) {}
