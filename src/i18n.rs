//! English and Chinese messages, from the Fluent files in `assets/locales`.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use parking_lot::Mutex;

use crate::secret::{Masked, scrub};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    English,
    Chinese,
}

type Bundle = FluentBundle<FluentResource>;

static CHINESE: AtomicBool = AtomicBool::new(false);

macro_rules! sources {
    ($code:literal: $($file:literal),*) => {
        concat!($("\n", include_str!(concat!("../assets/locales/", $code, "/", $file, ".ftl"))),*)
    };
    ($code:literal) => {
        sources!($code: "core", "plans", "dsh", "agent", "cli", "media", "memory", "app", "search", "meaning", "settings", "sessions", "dispatch", "organise", "transfer", "model", "visual")
    };
}

impl Language {
    /// The language for a locale name such as `zh_CN.UTF-8`.
    pub fn of_locale(locale: &str) -> Self {
        if locale.to_ascii_lowercase().starts_with("zh") { Self::Chinese } else { Self::English }
    }

    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh",
        }
    }

    pub fn current() -> Self {
        if CHINESE.load(Ordering::Relaxed) { Self::Chinese } else { Self::English }
    }

    pub fn activate(self) {
        CHINESE.store(self == Self::Chinese, Ordering::Relaxed);
    }

    /// The message `key` in this language, if there is one.
    pub fn lookup(self, key: &str, args: &[(&str, Masked)]) -> Option<Masked> {
        static EN: LazyLock<Mutex<Bundle>> = LazyLock::new(|| empty_bundle("en"));
        static ZH: LazyLock<Mutex<Bundle>> = LazyLock::new(|| empty_bundle("zh"));
        let (mut bundle, source) = match self {
            Self::English => (EN.lock(), sources!("en")),
            Self::Chinese => (ZH.lock(), sources!("zh")),
        };
        load(&mut bundle, source, key);
        let pattern = bundle.get_message(key)?.value()?;
        let args: FluentArgs = args.iter().map(|(name, text)| (*name, value(name, text))).collect();
        Some(scrub(bundle.format_pattern(pattern, Some(&args), &mut Vec::new())))
    }
}

/// Only an argument named `count` is a number, so a note titled `007` keeps its zeros.
fn value<'a>(name: &str, text: &'a str) -> FluentValue<'a> {
    if name == "count" { FluentValue::try_number(text) } else { text.into() }
}

fn empty_bundle(code: &str) -> Mutex<Bundle> {
    let mut bundle = FluentBundle::new_concurrent(vec![code.parse().expect("valid language code")]);
    bundle.set_use_isolating(false);
    Mutex::new(bundle)
}

/// Parses one message and those that it refers to. A command says one or two things, and parsing
/// them all would take as long as its work.
fn load(bundle: &mut Bundle, source: &str, key: &str) {
    if !bundle.has_message(key)
        && let Some(text) = definition(source, key)
    {
        bundle.add_resource_overriding(
            FluentResource::try_new(text.to_owned()).expect("valid Fluent"),
        );
        let placed =
            text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0.trim()));
        placed.for_each(|other| load(bundle, source, other));
    }
}

/// From `key =` up to the next message or comment.
fn definition<'a>(source: &'a str, key: &str) -> Option<&'a str> {
    let is_name = key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    let find = || memchr::memmem::find(source.as_bytes(), format!("\n{key} =").as_bytes());
    let rest = &source[is_name.then(find)?? + 1..];
    let ends = |(at, _): &(usize, &str)| !rest[at + 1..].starts_with([' ', '}', '\n']);
    Some(&rest[..rest.match_indices('\n').find(ends).map_or(rest.len(), |(at, _)| at)])
}

/// The message `key` in the current language. The `locales` test checks that keys exist.
pub fn message(key: &str, args: &[(&str, Masked)]) -> Masked {
    Language::current().lookup(key, args).unwrap_or_else(|| scrub(key))
}

/// The one of `names` that the app calls `word` in Chinese, or else `word`.
pub fn name_for<'a>(group: &str, names: &[&'a str], word: &'a str) -> &'a str {
    let is_called = |name: &&&str| {
        !word.is_ascii()
            && Language::Chinese
                .lookup(&format!("{group}-{name}"), &[])
                .is_some_and(|it| &*it == word)
    };
    names.iter().find(is_called).unwrap_or(&word)
}

/// The name of a kind, status or theme in the current language; an unknown one is shown as it is.
pub fn label(group: &str, name: &str) -> Masked {
    Language::current().lookup(&format!("{group}-{name}"), &[]).unwrap_or_else(|| scrub(name))
}

/// A translated message: `t!("saved", title = title)`.
#[macro_export]
macro_rules! t {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::i18n::message($key, &[$((stringify!($name), $crate::secret::scrub(&$value))),*])
    };
}
