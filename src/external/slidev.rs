//! A deck exported by Slidev's own command, with Chromium, and FFmpeg for video.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use memchr::memmem;

use super::run::Scratch;
use super::{Cancelled, Missing, find};
use crate::error::{At, Result};

const BROWSERS: [&str; 4] =
    ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
/// A page that is opened from disk may not load modules, so they are put in it.
const ONE_FILE: &str = "import { viteSingleFile } from 'vite-plugin-singlefile'\nexport default { plugins: [viteSingleFile()] }\n";
/// Three seconds a slide. H.264 needs even sides.
const VIDEO: &str = "-nostdin -loglevel error -framerate 1/3 -i out/%d.png -vf pad=ceil(iw/2)*2:ceil(ih/2)*2,fps=10 -pix_fmt yuv420p -movflags +faststart out.mp4";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Export {
    Html,
    Pdf,
    Png,
    Pptx,
    Mp4,
}

impl Export {
    pub const ALL: [Self; 5] = [Self::Html, Self::Pdf, Self::Png, Self::Pptx, Self::Mp4];

    /// Also how its files end.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Html => "html",
            Self::Pdf => "pdf",
            Self::Png => "png",
            Self::Pptx => "pptx",
            Self::Mp4 => "mp4",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|export| export.name() == name)
    }

    /// Whether a file is of this kind from its first bytes to its last.
    fn is_whole(self, bytes: &[u8]) -> bool {
        let holds = |part: &[u8]| memmem::find(bytes, part).is_some();
        let ends =
            |part: &[u8]| memmem::find(&bytes[bytes.len().saturating_sub(1024)..], part).is_some();
        match self {
            Self::Html => {
                str::from_utf8(bytes).is_ok()
                    && holds(b"<script type=\"module\"")
                    && ends(b"</html>")
            }
            Self::Pdf => bytes.starts_with(b"%PDF-") && ends(b"%%EOF"),
            Self::Png => {
                image::load_from_memory_with_format(bytes, image::ImageFormat::Png).is_ok()
            }
            Self::Pptx => {
                bytes.starts_with(b"PK\x03\x04")
                    && holds(b"ppt/slides/slide1.xml")
                    && ends(b"PK\x05\x06")
            }
            Self::Mp4 => bytes.get(4..8) == Some(b"ftyp") && holds(b"moov") && holds(b"mdat"),
        }
    }
}

pub struct Exporter {
    export: Export,
    slidev: PathBuf,
    /// The `node_modules` that Slidev is installed in.
    packages: PathBuf,
    browser: Option<PathBuf>,
    ffmpeg: Option<PathBuf>,
}

impl Exporter {
    pub fn find(export: Export) -> Result<Self, Missing> {
        let slidev = find(&["slidev"], "slidev")?;
        find(&["node"], "slidev")?;
        let helper =
            if export == Export::Html { "vite-plugin-singlefile" } else { "playwright-chromium" };
        let real = slidev.canonicalize().map_err(|_| Missing("slidev"))?;
        let has_all = |dir: &&Path| {
            ["@slidev/cli", "@slidev/theme-default", helper]
                .iter()
                .all(|name| dir.join(name).is_dir())
        };
        let packages = real.ancestors().find(has_all).ok_or(Missing("slidev"))?.to_owned();
        let browser = (export != Export::Html).then(|| find(&BROWSERS, "chromium")).transpose()?;
        let ffmpeg = (export == Export::Mp4).then(|| find(&["ffmpeg"], "ffmpeg")).transpose()?;
        Ok(Self { export, slidev, packages, browser, ffmpeg })
    }

    pub fn program(&self) -> &PathBuf {
        self.ffmpeg.as_ref().unwrap_or(&self.slidev)
    }

    /// One file, or for PNG one for each of the deck's `slides`.
    pub fn run(
        &self,
        markdown: &str,
        slides: usize,
        patience: Duration,
        cancelled: Cancelled<'_>,
    ) -> Result<Vec<Vec<u8>>> {
        let mut scratch = Scratch::new(patience, cancelled)?;
        scratch.write("slides.md", markdown)?;
        self.link_packages(&scratch.path("node_modules"))?;
        let file = |scratch: &Scratch<'_>, name: &str, kind: Export| {
            scratch.output(name, |bytes| kind.is_whole(bytes))
        };
        let Some(browser) = &self.browser else {
            scratch.write("vite.config.mjs", ONE_FILE)?;
            scratch.run(&self.slidev, &["build", "slides.md", "--base", "./", "--out", "out"])?;
            return Ok(vec![file(&scratch, "out/index.html", Export::Html)?]);
        };
        let format = match self.export {
            Export::Pdf => "pdf",
            Export::Pptx => "pptx-editable",
            _ => "png",
        };
        let milliseconds = patience.as_millis().to_string();
        let args = [
            "export",
            "slides.md",
            "--format",
            format,
            "--output",
            "out",
            "--timeout",
            &milliseconds,
            "--executable-path",
        ];
        scratch.run(&self.slidev, &[&args.map(OsStr::new)[..], &[browser.as_os_str()]].concat())?;
        // Slidev exports a slide that it could not compile as a red message, and reports success.
        if scratch.log().contains("Internal server error") {
            return Err(scratch.bad_output(scratch.complaint()));
        }
        if format == "png" {
            let frames = (1..=slides)
                .map(|number| file(&scratch, &format!("out/{number}.png"), Export::Png));
            let frames = frames.collect::<Result<_>>()?;
            let Some(ffmpeg) = &self.ffmpeg else { return Ok(frames) };
            scratch.run(ffmpeg, &Vec::from_iter(VIDEO.split(' ')))?;
        }
        Ok(vec![file(&scratch, &format!("out.{}", self.export.name()), self.export)?])
    }

    /// Package by package, so that the caches that Vite keeps there stay in the scratch directory.
    fn link_packages(&self, to: &Path) -> Result<()> {
        fs::create_dir(to).at(to)?;
        for package in fs::read_dir(&self.packages).at(&self.packages)?.flatten() {
            if !package.file_name().as_encoded_bytes().starts_with(b".") {
                crate::os::link_dir(package.path(), to.join(package.file_name())).at(to)?;
            }
        }
        Ok(())
    }
}
