//! Diagrams and slides as text.
