//! English and Chinese messages, from the Fluent files in `assets/locales`.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

use crate::secret::{Masked, scrub};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    English,
    Chinese,
}

static CHINESE: AtomicBool = AtomicBool::new(false);

macro_rules! sources {
    ($code:literal: $($file:literal),*) => {
        &[$(include_str!(concat!("../assets/locales/", $code, "/", $file, ".ftl"))),*]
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

    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        type Bundle = LazyLock<FluentBundle<FluentResource>>;
        static EN: Bundle = LazyLock::new(|| load("en", sources!("en")));
        static ZH: Bundle = LazyLock::new(|| load("zh", sources!("zh")));
        match self {
            Self::English => &EN,
            Self::Chinese => &ZH,
        }
    }

    /// The message `key` in this language, if there is one.
    pub fn lookup(self, key: &str, args: &[(&str, Masked)]) -> Option<Masked> {
        let bundle = self.bundle();
        let pattern = bundle.get_message(key)?.value()?;
        let args: FluentArgs = args.iter().map(|(name, text)| (*name, value(name, text))).collect();
        Some(scrub(bundle.format_pattern(pattern, Some(&args), &mut Vec::new())))
    }
}

/// Only an argument named `count` is a number, so a note titled `007` keeps its zeros.
fn value<'a>(name: &str, text: &'a str) -> FluentValue<'a> {
    if name == "count" { FluentValue::try_number(text) } else { text.into() }
}

fn load(code: &str, sources: &[&str]) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new_concurrent(vec![code.parse().expect("valid language code")]);
    bundle.set_use_isolating(false);
    for source in sources {
        let resource = FluentResource::try_new((*source).to_owned()).expect("valid Fluent");
        bundle.add_resource(resource).expect("no message is defined twice");
    }
    bundle
}

/// The message `key` in the current language. The `locales` test checks that keys exist.
pub fn message(key: &str, args: &[(&str, Masked)]) -> Masked {
    Language::current().lookup(key, args).unwrap_or_else(|| scrub(key))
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
