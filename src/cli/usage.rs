//! Reading the arguments, with help and complaints in the user's language.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, CommandFactory, FromArgMatches, Parser};

use super::Cli;
use crate::i18n::{Language, name_for};
use crate::secret::{Masked, scrub};

/// One of some names, each also by its Chinese label in this group.
#[derive(Clone)]
pub struct Named(pub &'static str, pub Vec<&'static str>);

impl TypedValueParser for Named {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        let word = value.to_string_lossy();
        PossibleValuesParser::new(&self.1).parse_ref(
            command,
            arg,
            name_for(self.0, &self.1, &word).as_ref(),
        )
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.1.iter().map(PossibleValue::new)))
    }
}

/// `None` where clap's own English will do.
fn complaint(error: &clap::Error) -> Option<Masked> {
    let key = match error.kind() {
        ErrorKind::InvalidValue => "usage-wrong-value",
        ErrorKind::MissingRequiredArgument => "usage-wrong-missing",
        ErrorKind::UnknownArgument => "usage-wrong-argument",
        ErrorKind::InvalidSubcommand => "usage-wrong-command",
        _ => return None,
    };
    let details = [
        ("argument", ContextKind::InvalidArg),
        ("value", ContextKind::InvalidValue),
        ("choices", ContextKind::ValidValue),
        ("command", ContextKind::InvalidSubcommand),
    ];
    let told = |kind| scrub(error.get(kind).map(ToString::to_string).unwrap_or_default());
    let lacks_value =
        error.kind() == ErrorKind::InvalidValue && told(ContextKind::InvalidValue).is_empty();
    let key = if lacks_value { "usage-wrong-missing" } else { key };
    let said = Language::current().lookup(key, &details.map(|(name, kind)| (name, told(kind))))?;
    let similar = [ContextKind::SuggestedSubcommand, ContextKind::SuggestedArg].map(told);
    let tip = similar.into_iter().find(|it| !it.is_empty());
    let tip =
        tip.and_then(|it| Language::current().lookup("usage-wrong-similar", &[("similar", it)]));
    Some(Masked::join([&said].into_iter().chain(&tip), ""))
}

impl Cli {
    /// Every command with its arguments. A run builds only those of the command that it is given.
    pub fn described() -> clap::Command {
        let mut command = Self::command();
        command.build();
        command
    }

    /// Exits with 2 on wrong usage. `language` is asked for only if there is something to say.
    pub fn read(language: impl FnOnce() -> Language) -> Self {
        Self::try_parse().unwrap_or_else(|_| {
            language().activate();
            let matches =
                translate(Self::described(), "help").try_get_matches().unwrap_or_else(|error| {
                    let Some(complaint) = complaint(&error) else { error.exit() };
                    eprintln!("{}", crate::text::harmless(&complaint));
                    std::process::exit(error.exit_code())
                });
            Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
        })
    }
}

/// An argument's help is `<command's key>-<name>`, or `help-arg-<name>` where commands share it.
fn translate(command: clap::Command, key: &str) -> clap::Command {
    let lookup = |key: &str| Language::current().lookup(key, &[]).map(|text| text.to_string());
    let command = command.mut_args(|arg| {
        let heading = lookup(if arg.is_positional() {
            "usage-heading-arguments"
        } else {
            "usage-heading-options"
        });
        let arg = heading.into_iter().fold(arg, Arg::help_heading);
        let name = arg.get_id().as_str().replace('_', "-");
        match lookup(&format!("{key}-{name}")).or_else(|| lookup(&format!("help-arg-{name}"))) {
            Some(help) => arg.help(help).long_help(None),
            None => arg,
        }
    });
    let command = command.mut_subcommands(|inner| {
        let key = format!("{key}-{}", inner.get_name());
        translate(inner, &key)
    });
    let command = match lookup("usage-heading-commands") {
        Some(heading) => command.subcommand_help_heading(heading),
        None => command,
    };
    match lookup(key) {
        Some(about) => command.about(about).long_about(None),
        None => command,
    }
}
