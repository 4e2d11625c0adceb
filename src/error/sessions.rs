//! Errors of sessions, quotes and the status note.

kinds! {
    AmbiguousSession "ambiguous-session",
    NoneFollowed "none-followed",
    NoLog "no-log",
    LogDamaged "log-damaged",
    OthersTranscript "others-transcript",
    NotAQuote "not-a-quote",
    PassageGone "passage-gone",
    NoStatus "no-status",
    Tmux "tmux",
    NotCopied "not-copied",
}
