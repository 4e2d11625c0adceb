//! A deck as Slidev Markdown.
//!
//! Slidev compiles its input to Vue, where HTML, `{{ }}`, `<<<`, a fence's options and front matter
//! all run code or read files. So nothing of the note is copied: it is parsed and written anew, and
//! outside a fence in the first column no `<` or `{` of the note's ever appears.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use pulldown_cmark::{Alignment, CodeBlockKind, Event, LinkType, Parser, Tag, TagEnd};

use super::Deck;
use crate::artifact::mermaid;
use crate::editor::chinese_friendly;
use crate::note::links::{guarded, is_web_address, markdown_options};

/// Nothing is fetched: no font, no icon, no editor.
const SETTINGS: &str = "theme: default
routerMode: hash
colorSchema: light
favicon: 'data:,'
fonts:
  provider: none
  sans: Noto Sans CJK SC,PingFang SC,Microsoft YaHei
  mono: Noto Sans Mono
monaco: false
twoslash: false
record: false
preloadImages: false
mdc: false
drawings:
  enabled: false
";
/// Slidev fails on a language that it does not know, and sends PlantUML to a public server.
const LANGUAGES: &str = "bash bat c c# c++ clojure cmake console cpp cs csharp css csv dart diff \
    docker dockerfile elixir erlang go graphql groovy haskell hcl html http ini java javascript js \
    json json5 jsonc jsx julia kotlin kt latex less lua make makefile markdown md nginx nix ocaml \
    perl php powershell proto ps1 py python r rb rs ruby rust scala scss sh shell sql svelte swift \
    terraform tex toml ts tsx typescript vim vue xml yaml yml zig zsh";
/// As the item of a flex box, a tall diagram shrinks to fit the slide.
const FITTED_MERMAID: &str =
    "mermaid {style: 'display: flex; justify-content: center; max-height: 350px'}";
const UNSAFE_IN_ADDRESS: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'\'')
    .add(b'<')
    .add(b'>')
    .add(b'{')
    .add(b'}')
    .add(b'(')
    .add(b')')
    .add(b'\\')
    .add(b'`')
    .add(b'|')
    .add(b'$');

/// What a deck takes from outside its note.
pub trait Sources {
    /// An attached image, as a `data:` address.
    fn image(&self, address: &str) -> Option<String>;

    /// The title of the note that a wiki link names.
    fn title(&self, link: &str) -> Option<String>;
}

/// One line of text as Markdown that shows exactly that.
pub fn plain_markdown(text: &str) -> String {
    let mut out = String::new();
    for (at, c) in text.char_indices() {
        let opens_block = || text[..at].bytes().all(|byte| byte.is_ascii_digit() || byte == b' ');
        match c {
            '<' => out.push_str("&lt;"),
            '&' => out.push_str("&amp;"),
            '{' => out.push_str("&#123;"),
            '\n' | '\r' | '\t' => out.push(' '),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '#' | '!' | '^' => {
                out.extend(['\\', c])
            }
            '-' | '+' | '=' | '>' | ':' | '.' | ')' if opens_block() => out.extend(['\\', c]),
            _ => out.push(c),
        }
    }
    out
}

/// Markdown decodes a brace however it is written, so a tag must stand between it and the next.
fn inert(text: &str) -> String {
    plain_markdown(text).replace("&#123;", "&#123;<wbr>")
}

/// A title is front matter, which Slidev also renders as a template.
fn title_value(title: &str) -> String {
    let widened = |c: char| {
        if "<>{}&\\`[]%$".contains(c) { char::from_u32(u32::from(c) + 0xfee0) } else { Some(c) }
    };
    let title: String = title.chars().filter_map(widened).collect();
    serde_json::Value::from(if title.trim().is_empty() { "…" } else { &title }).to_string()
}

/// Whether Mermaid would draw this and load nothing.
fn is_self_contained(source: &str) -> bool {
    let lower = source.to_lowercase();
    let tags = lower
        .split('<')
        .skip(1)
        .map(|rest| rest.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default());
    let loads = [
        "img", "image", "video", "audio", "source", "iframe", "object", "embed", "link", "style",
        "script", "svg", "input",
    ];
    !tags.into_iter().any(|tag| loads.contains(&tag))
        && !["url(", "@import", "img:", "img\"", "src=", "background=", "javascript:"]
            .iter()
            .any(|word| lower.contains(word))
        && mermaid::fault(source).is_none()
}

#[derive(Default)]
struct Writer {
    is_cover: bool,
    out: String,
    /// The paragraph, heading or table row being gathered.
    line: String,
    /// For each open quote or item, what its next line starts with, and what later ones do.
    leads: Vec<(String, String)>,
    /// For each open list, its next number.
    lists: Vec<Option<u64>>,
    /// Where in `line` each open span starts, and its address.
    spans: Vec<(usize, String)>,
    code: Option<(String, String)>,
    alignments: Vec<Alignment>,
    /// An item's text follows the last without a blank line.
    tight: bool,
}

impl Writer {
    fn flush(&mut self) {
        let line = std::mem::take(&mut self.line);
        if !line.trim().is_empty() {
            for (next, later) in &mut self.leads {
                self.out += &std::mem::replace(next, later.clone());
            }
            self.out.extend([line.trim(), "\n"]);
            self.tight = true;
        }
    }

    fn gap(&mut self) {
        self.flush();
        if std::mem::take(&mut self.tight) {
            let lead: String = self.leads.iter().map(|(_, later)| &**later).collect();
            self.out.extend([lead.trim_end(), "\n"]);
        }
    }

    /// In the first column, where no parser can take it for anything else.
    fn fence(&mut self, info: &str, code: &str) {
        self.flush();
        self.leads.fill(Default::default());
        self.tight = false;
        let name = info.split([' ', '\t', ',', '{', ':']).next().unwrap_or_default().to_lowercase();
        let language = match &*name {
            "mermaid" if is_self_contained(code) => FITTED_MERMAID,
            name => LANGUAGES.split_whitespace().find(|known| *known == name).unwrap_or("text"),
        };
        let ticks =
            "`".repeat(code.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
        self.out += &format!("\n{ticks}{language}\n{}\n{ticks}\n\n", code.trim_end_matches('\n'));
    }

    fn start(&mut self, tag: Tag<'_>) {
        match tag {
            Tag::Paragraph | Tag::HtmlBlock => self.gap(),
            Tag::Heading { .. } => {
                self.gap();
                // The theme greys what follows the largest heading, as befits only a cover.
                self.line = match (self.out.is_empty(), self.is_cover) {
                    (true, true) => "# ",
                    (true, false) => "## ",
                    (false, _) => "### ",
                }
                .into();
            }
            Tag::BlockQuote(_) => {
                self.gap();
                self.leads.push(("> ".into(), "> ".into()));
            }
            Tag::CodeBlock(CodeBlockKind::Fenced(info)) => {
                self.code = Some((info.into_string(), String::new()))
            }
            Tag::CodeBlock(CodeBlockKind::Indented) => self.code = Some(Default::default()),
            Tag::List(first) => {
                if self.lists.is_empty() || first > Some(1) {
                    self.gap()
                } else {
                    self.flush()
                }
                self.lists.push(first);
            }
            Tag::Item => {
                let number = self
                    .lists
                    .last_mut()
                    .and_then(Option::as_mut)
                    .map(|next| std::mem::replace(next, *next + 1));
                let marker = number.map_or("- ".into(), |number| format!("{number}. "));
                self.leads.push((marker.clone(), " ".repeat(marker.len())));
                self.tight = false;
            }
            Tag::FootnoteDefinition(name) => {
                self.gap();
                self.leads.push((inert(&format!("[{name}] ")), String::new()));
            }
            Tag::Table(alignments) => {
                self.gap();
                self.alignments = alignments;
            }
            Tag::TableCell => self.line.push_str("| "),
            Tag::Link { link_type: LinkType::WikiLink { has_pothole: true }, .. }
            | Tag::Emphasis
            | Tag::Strong
            | Tag::Strikethrough => {
                self.spans.push((self.line.len(), String::new()));
            }
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
                self.spans.push((self.line.len(), dest_url.into_string()))
            }
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd, sources: &dyn Sources) {
        match tag {
            TagEnd::BlockQuote(_) | TagEnd::Item | TagEnd::FootnoteDefinition => {
                self.flush();
                self.leads.pop();
                self.tight = true;
            }
            TagEnd::List(_) => drop(self.lists.pop()),
            TagEnd::CodeBlock => {
                self.code.take().into_iter().for_each(|(info, code)| self.fence(&info, &code))
            }
            TagEnd::TableCell => self.line.push(' '),
            TagEnd::TableHead | TagEnd::TableRow => {
                self.line.push('|');
                self.flush();
                let rule = |alignment| match alignment {
                    Alignment::Center => "| :-: ",
                    Alignment::Right => "| --: ",
                    _ => "| --- ",
                };
                if tag == TagEnd::TableHead {
                    self.line = self.alignments.drain(..).map(rule).chain(["|"]).collect();
                    self.flush();
                }
            }
            TagEnd::Emphasis
            | TagEnd::Strong
            | TagEnd::Strikethrough
            | TagEnd::Link
            | TagEnd::Image => {
                let Some((start, address)) = self.spans.pop() else { return };
                let inner = self.line.split_off(start.min(self.line.len()));
                self.line += &span(tag, &inner, &address, sources);
            }
            _ => self.flush(),
        }
    }

    fn text(&mut self, text: &str) {
        match &mut self.code {
            Some((_, code)) => code.push_str(text),
            None => self.line += &inert(text),
        }
    }
}

fn span(tag: TagEnd, inner: &str, address: &str, sources: &dyn Sources) -> String {
    // Beside punctuation, as often in Chinese, stars are not read as emphasis.
    let emphasis = |signs: &str, name: &str| {
        let worded =
            inner.starts_with(char::is_alphanumeric) && inner.ends_with(char::is_alphanumeric);
        if worded { format!("{signs}{inner}{signs}") } else { format!("<{name}>{inner}</{name}>") }
    };
    match tag {
        TagEnd::Emphasis => emphasis("*", "em"),
        TagEnd::Strong => emphasis("**", "strong"),
        TagEnd::Strikethrough => emphasis("~~", "s"),
        TagEnd::Image if let Some(data) = sources.image(address) => {
            format!(r#"<span><img style="max-height: 300px" src="{data}"></span>"#)
        }
        // An image on the web becomes a link to it.
        _ if is_web_address(address) => {
            let inner = if inner.is_empty() { &inert(address) } else { inner };
            format!(
                "[{inner}]({})",
                utf8_percent_encode(address, UNSAFE_IN_ADDRESS).to_string().replace('&', "&amp;")
            )
        }
        TagEnd::Link if inner == inert(address) => {
            sources.title(address).map_or_else(|| inner.to_owned(), |title| inert(&title))
        }
        _ => inner.to_owned(),
    }
}

fn slide(markdown: &str, is_cover: bool, sources: &dyn Sources) -> String {
    let (mut writer, friendly) =
        (Writer { is_cover, ..Writer::default() }, chinese_friendly(markdown));
    for (event, range) in Parser::new_ext(&friendly, markdown_options()).into_offset_iter() {
        // The parser's copy differs in the characters beside stars, so words come from the original.
        let original = |text: &str| {
            let at = friendly[range.clone()].find(text).map(|at| range.start + at);
            at.and_then(|at| markdown.get(at..at + text.len())).unwrap_or(text).to_owned()
        };
        match event {
            Event::Start(Tag::Link { link_type, dest_url, title, id }) => writer.start(Tag::Link {
                link_type,
                dest_url: original(&dest_url).into(),
                title,
                id,
            }),
            Event::Start(tag) => writer.start(tag),
            Event::End(tag) => writer.end(tag, sources),
            Event::InlineHtml(tag) if ["<br>", "<br/>", "<br />"].contains(&&*tag) => {
                writer.line += "<br>"
            }
            Event::Text(text) | Event::InlineHtml(text) => writer.text(&original(&text)),
            Event::Html(text) if !text.trim().is_empty() => {
                writer.line += &format!("{}<br>", inert(original(&text).trim()))
            }
            Event::Code(code)
                if code.contains(['<', '{', '`', '|', '&', '\\']) || code.trim() != &*code =>
            {
                writer.line += &format!("<code>{}</code>", inert(&original(&code)));
            }
            Event::Code(code) => writer.line += &format!("`{}`", original(&code)),
            Event::FootnoteReference(name) => writer.text(&format!("[{name}]")),
            Event::SoftBreak | Event::HardBreak => writer.line += "<br>",
            Event::TaskListMarker(done) => writer.line += if done { "☑ " } else { "☐ " },
            _ => {}
        }
    }
    writer.out
}

impl Deck {
    pub fn slidev(&self, sources: &dyn Sources) -> String {
        let mut out = String::new();
        for (at, page) in self.slides.iter().enumerate() {
            // Without front matter of ours, a slide that opens with a YAML block would supply it.
            let settings = match at {
                0 => SETTINGS,
                _ if page.zoom < 1.0 => &format!("zoom: {:.2}\n", page.zoom.max(0.1)),
                _ => "",
            };
            let body = guarded(|| slide(&self.markdown(page), at == 0, sources));
            out += &format!(
                "---\ntitle: {}\n{settings}---\n\n{}\n\n",
                title_value(&page.title),
                body.trim()
            );
        }
        out.pop();
        out
    }
}
