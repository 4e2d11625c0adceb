//! The system clipboard.
//!
//! On X11 and Wayland a copied text lives in the program that copied it, so one thread, started on
//! first use, keeps the connection until we exit. It also keeps a paste behind the copy before it.

use std::sync::LazyLock;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use arboard::Clipboard;
use image::{DynamicImage, RgbaImage};

use crate::error;
use crate::error::Result;
use crate::secret::Raw;

/// The program that owns the clipboard may be frozen.
const PATIENCE: Duration = Duration::from_secs(20);

pub struct Content {
    pub text: Option<Raw>,
    pub html: Option<Raw>,
    /// Fetched only if there is no text: a spreadsheet also offers its cells as a picture.
    pub image: Option<DynamicImage>,
}

type Job = Box<dyn FnOnce(Option<&mut Clipboard>) + Send>;

fn with_clipboard(job: impl FnOnce(Option<&mut Clipboard>) + Send + 'static) {
    static JOBS: LazyLock<Sender<Job>> = LazyLock::new(|| {
        let (sender, jobs) = mpsc::channel::<Job>();
        std::thread::spawn(move || {
            let mut clipboard = None;
            for job in jobs {
                clipboard = clipboard.or_else(|| Clipboard::new().ok());
                job(clipboard.as_mut());
            }
        });
        sender
    });
    let _ = JOBS.send(Box::new(job));
}

/// Returns at once, and does nothing where there is no system clipboard.
pub fn copy_to_clipboard(text: Raw<&str>) {
    let text = text.expose().to_owned();
    with_clipboard(|clipboard| {
        let _ = clipboard.map(|clipboard| clipboard.set_text(text));
    });
}

/// Copies `text`, calls `copied`, and stays until something else is copied.
pub fn hold(text: String, copied: impl FnOnce()) -> Result<()> {
    let mut clipboard = Clipboard::new().map_err(|_| error!(NotCopied))?;
    clipboard.set_text(&text).map_err(|_| error!(NotCopied))?;
    copied();
    #[cfg(target_os = "linux")]
    let _ = arboard::SetExtLinux::wait(clipboard.set()).text(text);
    Ok(())
}

pub fn read(with_html: bool) -> Result<Content> {
    let (answer, answered) = mpsc::channel();
    with_clipboard(move |clipboard| {
        let _ = answer.send(clipboard.map(|clipboard| content(clipboard, with_html)));
    });
    answered.recv_timeout(PATIENCE).ok().flatten().ok_or_else(|| error!(NoClipboard))
}

fn content(clipboard: &mut Clipboard, with_html: bool) -> Content {
    let text = clipboard.get_text().ok().filter(|text| !text.is_empty()).map(Raw::from);
    let image = text.is_none().then(|| image(clipboard)).flatten();
    let html = (with_html && image.is_none()).then(|| clipboard.get().html().ok()).flatten();
    Content { text, html: html.map(Raw::from), image }
}

fn image(clipboard: &mut Clipboard) -> Option<DynamicImage> {
    let image = clipboard.get_image().ok()?;
    let (width, height) = (image.width.try_into().ok()?, image.height.try_into().ok()?);
    RgbaImage::from_raw(width, height, image.bytes.into_owned()).map(DynamicImage::from)
}
