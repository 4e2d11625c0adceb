//! Optional outside programs.
