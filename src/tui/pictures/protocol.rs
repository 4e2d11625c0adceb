//! The ways terminals show pictures, and which one this terminal has.

use base64::prelude::{BASE64_STANDARD, Engine};
use icy_sixel::{EncodeOptions, sixel_encode};
use image::RgbaImage;

use super::Placed;
use crate::ops::png;

/// The most base64 that kitty takes in one sequence.
const KITTY_CHUNK: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Blocks { true_colour: bool },
    Kitty,
    Iterm,
    Sixel,
}

impl Protocol {
    /// Judges by the environment alone: a terminal that does not answer a question would delay the
    /// start. `None` means no pictures.
    pub fn choose(env: impl Fn(&str) -> String) -> Option<Self> {
        let true_colour = matches!(&*env("COLORTERM"), "truecolor" | "24bit");
        let blocks = Some(Self::Blocks { true_colour });
        let (term, program) = (env("TERM"), env("TERM_PROGRAM"));
        let term_is = |names: &[&str]| names.iter().any(|name| term.starts_with(name));
        // These inherit the outer terminal's variables, but do not pass its pictures on.
        let nested = ["TMUX", "STY", "ZELLIJ", "NVIM"].iter().any(|name| !env(name).is_empty())
            || term_is(&["tmux", "screen"]);
        match &*env("DSH_NOTES_IMAGES").to_ascii_lowercase() {
            "off" => None,
            "blocks" => blocks,
            "kitty" => Some(Self::Kitty),
            "iterm" | "iterm2" => Some(Self::Iterm),
            "sixel" => Some(Self::Sixel),
            _ if !env("NO_COLOR").is_empty() => None,
            _ if nested => blocks,
            _ if term_is(&["xterm-kitty", "xterm-ghostty"]) => Some(Self::Kitty),
            _ if term_is(&["foot", "mlterm"]) => Some(Self::Sixel),
            _ if matches!(&*program, "iTerm.app" | "WezTerm") => Some(Self::Iterm),
            _ if program.is_empty() && env("LC_TERMINAL") == "iTerm2" => Some(Self::Iterm),
            _ => blocks,
        }
    }

    /// Encodes a strip that is one row high and `columns` wide.
    pub fn encode(self, strip: RgbaImage, columns: u32) -> Option<String> {
        if self == Self::Sixel {
            let (width, height) = (strip.width() as usize, strip.height() as usize);
            return sixel_encode(&strip, width, height, &EncodeOptions::default()).ok();
        }
        let png = png(&strip.into()).ok()?;
        let (size, text) = (png.len(), BASE64_STANDARD.encode(png));
        Some(if self == Self::Kitty {
            text
        } else {
            let shape = format!("width={columns};height=1;preserveAspectRatio=0");
            format!("\x1b]1337;File=inline=1;size={size};{shape};doNotMoveCursor=1:{text}\x07")
        })
    }

    /// What turns a screen that showed the rows `before` into one that shows the rows `now`, after
    /// text was written to the screen rows `painted`.
    pub(super) fn update(self, before: &[Placed], now: &[Placed], painted: &[u16]) -> String {
        if self == Self::Kitty {
            return kitty_update(before, now);
        }
        // Text removes the pixels that it is written over, so there is nothing to delete.
        let missing = |row: &&Placed| !before.contains(row) || painted.contains(&row.area.y);
        now.iter()
            .filter(missing)
            .map(|row| go_to(row) + row.picture.encoded_row(row.slice))
            .collect()
    }
}

fn go_to(row: &Placed) -> String {
    format!("\x1b[{};{}H", row.area.y + 1, row.area.x + 1)
}

fn kitty_update(before: &[Placed], now: &[Placed]) -> String {
    let mut out = String::new();
    for gone in before.iter().filter(|row| !now.contains(row)) {
        // A capital letter frees the data too; a row that only moves keeps it.
        let what = if has_same_row(now, gone) { 'i' } else { 'I' };
        out += &format!("\x1b_Ga=d,d={what},{},q=2\x1b\\", kitty_ids(gone));
    }
    for (index, new) in now.iter().enumerate().filter(|(_, row)| !before.contains(row)) {
        if !has_same_row(before, new) && !has_same_row(&now[..index], new) {
            kitty_upload(new, &mut out);
        }
        out += &go_to(new);
        out += &format!("\x1b_Ga=p,{},c={},r=1,C=1,q=2\x1b\\", kitty_ids(new), new.area.width);
    }
    out
}

fn has_same_row(rows: &[Placed], row: &Placed) -> bool {
    rows.iter().any(|other| kitty_image(other) == kitty_image(row))
}

/// To kitty each row is an image, placed by position and not by Unicode placeholders: versions
/// before 0.28, which Debian 12 has, would print those as text.
fn kitty_image(row: &Placed) -> u32 {
    row.picture.id << 5 | row.slice as u32
}

fn kitty_ids(row: &Placed) -> String {
    format!("i={},p={}", kitty_image(row), row.area.y + 1)
}

fn kitty_upload(row: &Placed, out: &mut String) {
    let mut rest = row.picture.encoded_row(row.slice);
    let mut keys = format!("a=t,f=100,i={},", kitty_image(row));
    while !rest.is_empty() {
        let chunk;
        (chunk, rest) = rest.split_at(rest.len().min(KITTY_CHUNK));
        *out += &format!("\x1b_G{keys}q=2,m={};{chunk}\x1b\\", u8::from(!rest.is_empty()));
        keys.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(variables: &str) -> Option<Protocol> {
        Protocol::choose(|name| {
            let mut pairs = variables.split(' ').filter_map(|pair| pair.split_once('='));
            pairs.find(|(key, _)| *key == name).unwrap_or_default().1.to_owned()
        })
    }

    #[test]
    fn the_environment_chooses_and_the_override_wins() {
        let blocks = |true_colour| Some(Protocol::Blocks { true_colour });
        assert_eq!(chosen("TERM=xterm-256color"), blocks(false));
        assert_eq!(chosen("TERM=alacritty COLORTERM=truecolor"), blocks(true));
        assert_eq!(chosen("TERM=xterm-kitty"), Some(Protocol::Kitty));
        assert_eq!(chosen("TERM=foot"), Some(Protocol::Sixel));
        assert_eq!(chosen("LC_TERMINAL=iTerm2"), Some(Protocol::Iterm));
        assert_eq!(chosen("LC_TERMINAL=iTerm2 TERM_PROGRAM=vscode"), blocks(false));
        assert_eq!(chosen("TERM=tmux-256color LC_TERMINAL=iTerm2"), blocks(false));
        assert_eq!(chosen("TERM=xterm-kitty NO_COLOR=1"), None);
        assert_eq!(chosen("TERM=xterm-kitty DSH_NOTES_IMAGES=off"), None);
        assert_eq!(chosen("TMUX=/tmp/t DSH_NOTES_IMAGES=sixel"), Some(Protocol::Sixel));
    }
}
