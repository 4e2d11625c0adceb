//! The one error type. Each kind has a stable code and a translated message, `error-<code>`.

use std::path::Path;
use std::{fmt, io};

use crate::secret::Masked;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind(&'static str);

macro_rules! kinds {
    ($($kind:ident $code:literal,)*) => {
        #[allow(non_upper_case_globals)]
        impl $crate::error::Kind { $(pub const $kind: Self = Self($code);)* }
        pub(super) const KINDS: &[$crate::error::Kind] = &[$($crate::error::Kind::$kind),*];
    };
}

mod dispatch;
mod model;
mod organise;
mod sessions;
mod transfer;
mod visual;

impl Kind {
    pub fn all() -> Vec<Self> {
        [
            KINDS,
            sessions::KINDS,
            dispatch::KINDS,
            organise::KINDS,
            transfer::KINDS,
            model::KINDS,
            visual::KINDS,
        ]
        .concat()
    }

    pub fn code(self) -> &'static str {
        self.0
    }
}

kinds! {
    Io "io",
    DiskFull "disk-full",
    ReadOnly "read-only",
    Busy "busy",
    Damaged "damaged",
    NotText "not-text",
    TooLarge "too-large",
    HeaderTooLarge "header-too-large",
    QueryTooLong "query-too-long",
    NotFound "not-found",
    Ambiguous "ambiguous",
    Trashed "trashed",
    Empty "empty",
    ClearsBody "clears-body",
    Placeholder "placeholder",
    BadValue "bad-value",
    BadTag "bad-tag",
    BadChoice "bad-choice",
    BadArgument "bad-argument",
    NoFolder "no-folder",
    FolderTooDeep "folder-too-deep",
    NoSession "no-session",
    NoDirectory "no-directory",
    NoHome "no-home",
    LogInjected "log-injected",
    CopyInjected "copy-injected",
    IndexFull "index-full",
    NothingToReapply "nothing-to-reapply",
    OutInStore "out-in-store",
    BlockMarkers "block-markers",
    BlockTooLarge "block-too-large",
    NotAvailable "not-available",
    Declined "declined",
    BadDate "bad-date",
    Mcp "mcp",
    NoTerminal "no-terminal",
    Editor "editor",
    Rescued "rescued",
    Watch "watch",
    Waiting "waiting",
    UserOnly "user-only",
    InboxFull "inbox-full",
    NoPlan "no-plan",
    PlanAltered "plan-altered",
    PlanStale "plan-stale",
    PlanClosed "plan-closed",
    Revision "revision",
    BadRevision "bad-revision",
    SecretDropped "secret-dropped",
    Passage "passage",
    NoVersion "no-version",
    BadKey "bad-key",
    NoTheme "no-theme",
    BadTheme "bad-theme",
    Unsaved "unsaved",
    PatchNotList "patch-not-list",
    PatchLayout "patch-layout",
    PathNotText "path-not-text",
    NoFile "no-file",
    NotImage "not-image",
    ImageBroken "image-broken",
    ImageTooLarge "image-too-large",
    ImagePixels "image-pixels",
    ImageNotShrunk "image-not-shrunk",
    NoAsset "no-asset",
    NoClipboard "no-clipboard",
    NotWeb "not-web",
    Opener "opener",
    MeaningOff "meaning-off",
    ModelAbsent "model-absent",
    ModelName "model-name",
    ModelFile "model-file",
    ModelUnusable "model-unusable",
    ModelChanged "model-changed",
    Download "download",
    Checksum "checksum",
    BadAddress "bad-address",
    Endpoint "endpoint",
    EndpointReply "endpoint-reply",
    EndpointModel "endpoint-model",
    NoKey "no-key",
    Setting "setting",
    NoSetting "no-setting",
    SettingMisspelt "setting-misspelt",
    BadSetting "bad-setting",
    NoSettingChanged "no-setting-changed",
}

/// Details are masked, because a parser's complaint can quote its input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub kind: Kind,
    pub details: Vec<(&'static str, Masked)>,
}

/// Builds an [`Error`]: `error!(NotFound, note = name)`.
#[macro_export]
macro_rules! error {
    ($kind:ident $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::error::Error {
            kind: $crate::error::Kind::$kind,
            details: vec![$((stringify!($name), $crate::secret::scrub(&$value))),*],
        }
    };
}

impl Error {
    pub fn io(path: &Path, cause: &io::Error) -> Self {
        use io::ErrorKind::{FileTooLarge, QuotaExceeded, ReadOnlyFilesystem, StorageFull};
        let kind = match cause.kind() {
            StorageFull | QuotaExceeded | FileTooLarge => Kind::DiskFull,
            ReadOnlyFilesystem | io::ErrorKind::PermissionDenied => Kind::ReadOnly,
            _ => Kind::Io,
        };
        Self { kind, ..error!(Io, path = path.display(), cause = cause) }
    }

    pub fn damaged(path: &Path, cause: impl fmt::Display) -> Self {
        error!(Damaged, path = path.display(), cause = cause)
    }

    pub fn detail(&self, name: &str) -> Option<&Masked> {
        self.details.iter().find(|(key, _)| *key == name).map(|(_, value)| value)
    }

    /// What went wrong and what to do next, in the current language.
    pub fn message(&self) -> Masked {
        crate::i18n::message(&format!("error-{}", self.kind.code()), &self.details)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

impl std::error::Error for Error {}

/// Names the file in an I/O error.
pub trait At<T> {
    fn at(self, path: &Path) -> Result<T>;

    /// Like [`At::at`], but a missing file is `None`.
    fn at_optional(self, path: &Path) -> Result<Option<T>>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::io(path, &cause))
    }

    fn at_optional(self, path: &Path) -> Result<Option<T>> {
        match self {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            other => other.at(path).map(Some),
        }
    }
}
