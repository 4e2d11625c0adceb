//! Errors of diagrams and slides.

kinds! {}
