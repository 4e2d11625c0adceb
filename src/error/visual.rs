//! Errors of diagrams and slides.

kinds! {
    BadDescription "bad-description",
    NoDescription "no-description",
    WrongFormat "wrong-format",
    BrokenDiagrams "broken-diagrams",
    NotRepaired "not-repaired",
    NoArtifact "no-artifact",
    ArtifactTooLarge "artifact-too-large",
    UnsafeSource "unsafe-source",
    Unavailable "unavailable",
    ProgramFailed "program-failed",
    ProgramTimeout "program-timeout",
    ProgramCancelled "program-cancelled",
    ProgramOutput "program-output",
    DeckTooLarge "deck-too-large",
    DeckExists "deck-exists",
    DeckEnding "deck-ending",
    DeckInStore "deck-in-store",
}
