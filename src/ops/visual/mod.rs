//! Operations on diagrams and slides.
