//! Styles by role, from `themes/` or the user's own files.

use std::collections::BTreeMap;

use ratatui::style::{Color, Modifier, Style};

use super::syntax::Token;
use crate::editor::Marks;
use crate::error;
use crate::error::Result;
use crate::ops::Notebook;

pub const BUILT_IN: [(&str, &str); 6] = [
    ("terminal", include_str!("../../themes/terminal.toml")),
    ("dark", include_str!("../../themes/dark.toml")),
    ("light", include_str!("../../themes/light.toml")),
    ("ember", include_str!("../../themes/ember.toml")),
    ("ocean", include_str!("../../themes/ocean.toml")),
    ("paper", include_str!("../../themes/paper.toml")),
];

macro_rules! roles {
    ($($role:ident),*) => {
        #[derive(Clone, Default)]
        pub struct Theme { $(pub $role: Style),* }

        impl Theme {
            fn role(&mut self, name: &str) -> Option<&mut Style> {
                let name = name.replace('-', "_");
                $(if stringify!($role).trim_start_matches("r#") == name { return Some(&mut self.$role); })*
                None
            }
        }
    };
}

roles!(
    text,
    muted,
    border,
    accent,
    bar,
    popup,
    selected,
    selected_inactive,
    selection,
    found,
    injected,
    sensitive,
    warning,
    error,
    tag,
    heading,
    link,
    quote,
    code,
    code_block,
    secret,
    keyword,
    string,
    comment,
    number,
    function,
    r#type,
    added,
    removed,
    amber,
    rose,
    mint,
    sky,
    violet,
    slate
);

type Source = BTreeMap<String, String>;

fn built_in(name: &str) -> Option<Source> {
    let (_, text) = BUILT_IN.iter().find(|(known, _)| *known == name)?;
    Some(toml_edit::de::from_str(text).expect("valid theme"))
}

fn parse(text: &str) -> Option<Style> {
    let (mut style, mut words) = (Style::new(), text.split_whitespace());
    while let Some(word) = words.next() {
        style = match word {
            "bold" => style.bold(),
            "italic" => style.italic(),
            "underline" => style.underlined(),
            "dim" => style.dim(),
            "reverse" => style.reversed(),
            "strike" => style.crossed_out(),
            "on" => style.bg(words.next()?.parse::<Color>().ok()?),
            colour => style.fg(colour.parse::<Color>().ok()?),
        };
    }
    Some(style)
}

impl Theme {
    /// The user's theme of this name, or else ours.
    pub fn load(notes: &Notebook, name: &str) -> Result<Self> {
        let own = notes.user_theme::<Source>(name)?.or_else(|| built_in(name));
        let unknown = || error!(NoTheme, theme = name, choices = Self::names(notes).join(", "));
        Self::from_source(name, own.ok_or_else(unknown)?)
    }

    /// Ours, then the user's.
    pub fn names(notes: &Notebook) -> Vec<String> {
        let ours = BUILT_IN.map(|(name, _)| name.to_owned());
        let own = notes.user_themes().into_iter().filter(|name| !ours.contains(name));
        ours.iter().cloned().chain(own).collect()
    }

    pub fn fallback() -> Self {
        Self::from_source("", Source::new()).expect("valid theme")
    }

    fn from_source(name: &str, own: Source) -> Result<Self> {
        let mut theme = Self::default();
        let colourless = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        for (role, text) in built_in(BUILT_IN[0].0).into_iter().flatten().chain(own) {
            let (slot, style) = theme
                .role(&role)
                .zip(parse(&text))
                .ok_or_else(|| error!(BadTheme, theme = name, name = role))?;
            *slot = if colourless { Style { fg: None, bg: None, ..style } } else { style };
        }
        if colourless {
            [theme.selected, theme.selection, theme.found] = [Style::new().reversed(); 3];
            (theme.selected_inactive, theme.muted) = (Style::new().bold(), Style::new().dim());
        }
        Ok(theme)
    }

    /// The style of a cell of a note. Later rows win.
    pub fn marked(&self, marks: Marks) -> Style {
        let plain = |modifier| Style::new().add_modifier(modifier);
        let layers = [
            (Marks::QUOTE, self.quote),
            (Marks::HEADING, self.heading),
            (Marks::TITLE, plain(Modifier::UNDERLINED)),
            (Marks::BOLD, plain(Modifier::BOLD)),
            (Marks::ITALIC, plain(Modifier::ITALIC)),
            (Marks::STRIKE, plain(Modifier::CROSSED_OUT)),
            (Marks::CODE, self.code),
            (Marks::LINK, self.link),
            (Marks::DEAD_LINK, self.removed),
            (Marks::MARKUP, self.muted.remove_modifier(Modifier::all() - Modifier::DIM)),
            (Marks::ACCENT, self.accent),
            (Marks::SECRET, self.secret),
        ];
        layers
            .into_iter()
            .filter(|(mark, _)| marks.has(*mark))
            .fold(Style::new(), |style, (_, layer)| style.patch(layer))
    }

    /// The style of a note's colour.
    pub fn card(&self, color: &str) -> Style {
        match color {
            "amber" => self.amber,
            "rose" => self.rose,
            "mint" => self.mint,
            "sky" => self.sky,
            "violet" => self.violet,
            "slate" => self.slate,
            _ => self.border,
        }
    }

    pub fn token(&self, token: Token) -> Style {
        match token {
            Token::Keyword => self.keyword,
            Token::String => self.string,
            Token::Comment => self.comment,
            Token::Number => self.number,
            Token::Function => self.function,
            Token::Type => self.r#type,
            Token::Added => self.added,
            Token::Removed => self.removed,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The relative luminance of one of the 240 colours that terminals agree on.
    fn luminance(colour: Color) -> f64 {
        let Color::Indexed(index @ 16..) = colour else {
            panic!("{colour} differs between terminals")
        };
        let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
        let channels = if index >= 232 {
            [8 + 10 * (index - 232); 3]
        } else {
            [36, 6, 1].map(|unit| level((index - 16) / unit % 6))
        };
        let linear = |channel: u8| ((f64::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4);
        0.2126 * linear(channels[0]) + 0.7152 * linear(channels[1]) + 0.0722 * linear(channels[2])
    }

    #[test]
    fn every_theme_is_readable_and_the_default_on_black_and_white() {
        for (name, _) in BUILT_IN {
            let source = built_in(name).unwrap();
            assert_eq!(
                Vec::from_iter(source.keys()),
                Vec::from_iter(built_in("terminal").unwrap().keys())
            );
            Theme::from_source(name, source.clone()).unwrap();
            let page = parse(&source["text"]).unwrap().bg;
            for (role, text) in source.iter().filter(|(role, _)| *role != "border") {
                let style = parse(text).unwrap();
                let backgrounds = style
                    .bg
                    .or(page)
                    .map_or(vec![Color::Indexed(16), Color::Indexed(231)], |bg| vec![bg]);
                for (fg, bg) in backgrounds
                    .into_iter()
                    .filter_map(|bg| Some((luminance(style.fg?) + 0.05, luminance(bg) + 0.05)))
                {
                    assert!(fg.max(bg) / fg.min(bg) >= 3.5, "{name}: {role}");
                }
            }
        }
    }
}
