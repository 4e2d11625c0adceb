//! When scheduled work is due.
