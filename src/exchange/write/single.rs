//! One Markdown file with a list of contents and its images inline.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use foldhash::HashMap;
use pulldown_cmark::{Event, Parser};

use super::{Attached, Bundle};
use crate::exchange::links::{Pointer, alias, rewrite};
use crate::note::folders::Folders;
use crate::note::links::guarded;
use crate::note::{Key, time};
use crate::secret::Fence;
use crate::store::assets::file_in;
use crate::{t, text};

/// One line that Markdown shows as it is.
fn plain(words: &str) -> String {
    let escape = |c: char| "\\`*_[]<>&#|~$".contains(c).then_some('\\').into_iter().chain([c]);
    text::one_line(words).chars().flat_map(escape).collect()
}

fn media_type(name: &str) -> String {
    match &*crate::exchange::extension(name.as_ref()) {
        "jpg" => "image/jpeg".to_owned(),
        "svg" => "image/svg+xml".to_owned(),
        "pdf" => "application/pdf".to_owned(),
        end @ ("png" | "jpeg" | "gif" | "webp") => format!("image/{end}"),
        _ => "application/octet-stream".to_owned(),
    }
}

/// What ends a block that the body leaves open, and that would swallow the notes after it.
fn closing(body: &str) -> String {
    let probe = format!("{body}\n\n---\n");
    let last = guarded(|| Parser::new(&probe).into_offset_iter().last());
    match last.filter(|(event, _)| *event != Event::Rule).map(|(_, range)| &probe[range]) {
        Some(block) if let Some(fence) = block.lines().next().and_then(Fence::parse) => {
            format!("\n{}", if fence.tilde { "~" } else { "`" }.repeat(fence.len))
        }
        Some(block) if block.trim_start().starts_with("<!--") => "\n-->".to_owned(),
        _ => String::new(),
    }
}

pub(super) fn write(
    bundle: &Bundle<'_>,
    attached: &mut Attached,
    out: &mut impl Write,
) -> io::Result<()> {
    let folders = Folders::new(&bundle.folders);
    let numbers: HashMap<&str, usize> = bundle.notes.iter().map(|it| it.name()).zip(1..).collect();
    let day = |ms| time::local(ms, "%Y-%m-%d %H:%M");
    let now = day(chrono::Utc::now().timestamp_millis());
    let about = t!("export-single-about", count = numbers.len(), time = now);
    let [title, contents] = [t!("export-single-title"), t!("export-single-contents")];
    write!(out, "# {title}\n\n> {about}\n\n## {contents}\n\n")?;
    for (note, number) in bundle.notes.iter().zip(1..) {
        writeln!(out, "{number}. [{}](#note-{number})", plain(note.title().expose()))?;
    }
    for (note, number) in bundle.counted().zip(1..) {
        let mut facts = vec![note.name().to_owned()];
        facts.extend(folders.place_of(&note.get(Key::Folder)).map(|place| folders.path(place)));
        facts.extend(note.tags().iter().map(|tag| format!("#{tag}")));
        facts.extend(note.time(Key::UpdatedAt).map(day));
        let body = rewrite(note.body().expose(), |pointer, _| match pointer {
            Pointer::Wiki { inner, .. } => {
                let target = bundle.links.get(inner)?;
                let number = numbers.get(&*target.id)?;
                let title = bundle.notes[number - 1].title();
                let shown = alias(inner, &target.name).unwrap_or(title.expose());
                Some(format!("[{}](#note-{number})", plain(shown)))
            }
            Pointer::Address(address) => {
                let name = file_in(address)?;
                let encoded = BASE64_STANDARD.encode(bundle.file(&name, attached)?);
                Some(format!("data:{};base64,{encoded}", media_type(&name)))
            }
            Pointer::Link { .. } => None,
        });
        let (title, facts) = (plain(note.title().expose()), plain(&facts.join(" · ")));
        write!(out, "\n---\n\n<a id=\"note-{number}\"></a>\n\n# {title}\n\n*{facts}*\n\n")?;
        writeln!(out, "{}{}", body.trim_end(), closing(body.trim_end()))?;
    }
    Ok(())
}
