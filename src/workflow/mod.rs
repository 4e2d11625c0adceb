//! What workflows ask, and how their answers become changes.
