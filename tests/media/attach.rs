//! `assets add`, and the paths that terminals type for dropped files.

use std::fs;

use dsh_notes::media::picture::Picture;
use dsh_notes::ops::dropped_images;
use dsh_notes::secret::Raw;
use dsh_notes::store::Store;
use image::codecs::jpeg::JpegEncoder;
use image::{GenericImageView, ImageEncoder, ImageFormat, Rgba, RgbaImage};

use crate::common::{Sandbox, keys, stdout};
use crate::images::{encoded, flag, noise, png};

const STAMP: usize = "20261102-101500-".len();

fn with_note() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("n.md", "Text\n");
    sandbox
}

/// The stored name without its stamp, and the stored image.
fn attach(sandbox: &Sandbox, file: &str, bytes: &[u8]) -> (String, Vec<u8>) {
    let name = sandbox.ok(&["assets", "add", "n", sandbox.file(file, bytes).to_str().unwrap()]);
    (name[STAMP..].to_owned(), sandbox.asset(&name))
}

/// Decoders stop at the end of an image, so this makes a file large without making it slow.
fn padded(mut image: Vec<u8>, size: usize) -> Vec<u8> {
    image.resize(size, 0);
    image
}

#[test]
fn a_small_image_is_stored_unchanged_as_base64_and_linked() {
    let (sandbox, image) = (with_note(), png(&flag(8, 8)));
    sandbox.file("色板 [v2].png", &image);
    let added = sandbox.json(&["assets", "add", "n", "色板 [v2].png"]);
    let name = added["asset"]["name"].as_str().unwrap();
    assert!(regex::Regex::new(r"^\d{8}-\d{6}-色板-v2-\.png$").unwrap().is_match(name), "{name}");
    assert_eq!(sandbox.asset(name), image);
    assert_eq!(added["note"]["body"], format!("Text\n![色板 v2](assets/{name})\n"));
}

#[test]
fn names_follow_the_plugins_rules() {
    let (sandbox, image) = (with_note(), png(&flag(2, 2)));
    let long = format!("{}.png", "长".repeat(70));
    for (file, name) in [
        ("..--a  (b)--c_1.2.png", "a-b-c_1.2.png".to_owned()),
        ("😀.png", "image.png".to_owned()),
        ("it's\n\"x\".png", "it-s-x-.png".to_owned()),
        (&long, format!("{}.png", "长".repeat(60))),
    ] {
        assert_eq!(attach(&sandbox, file, &image).0, name);
    }
}

#[test]
fn a_name_that_is_taken_gets_a_number() {
    let store = Sandbox::new();
    let add = |bytes| Store::new(store.store.clone()).add_asset("s", "a", "png", bytes).unwrap();
    assert_eq!([add(b"1"), add(b"2"), add(b"3")], ["s-a.png", "s-a-2.png", "s-a-3.png"]);
    assert_eq!(store.asset("s-a.png"), b"1");
}

#[test]
fn the_type_is_judged_by_content() {
    let sandbox = with_note();
    for (format, name) in
        [(ImageFormat::Jpeg, "a.jpg"), (ImageFormat::Gif, "a.gif"), (ImageFormat::WebP, "a.webp")]
    {
        assert_eq!(attach(&sandbox, "a.png", &encoded(&flag(4, 4), format)).0, name);
    }
}

#[test]
fn a_photograph_saved_as_png_becomes_a_jpeg_and_the_saving_is_told() {
    let (sandbox, image) = (with_note(), png(&noise(700, 600).into()));
    sandbox.file("photo.png", &image);
    let output = sandbox.command(&["assets", "add", "n", "photo.png"]).output().unwrap();
    let (message, name) = (String::from_utf8(output.stderr.clone()).unwrap(), stdout(output));
    let stored = sandbox.asset(&name);
    assert!(name.ends_with("-photo.jpg"), "{name}");
    assert_eq!(image::load_from_memory(&stored).unwrap().dimensions(), (700, 600));
    let percent = 100 * (image.len() - stored.len()) / image.len();
    assert!(message.contains(&format!("shrunk by {percent}% from 1.3 MB")), "{message}");
}

#[test]
fn a_large_screenshot_is_scaled_and_stays_a_png_but_a_long_one_keeps_its_width() {
    let sandbox = with_note();
    for (size, shrunk) in [((2816, 1408), (2560, 1280)), ((200, 6000), (200, 6000))] {
        let image = padded(png(&flag(size.0, size.1)), 2 << 20);
        let (name, stored) = attach(&sandbox, &format!("{}.png", size.0), &image);
        assert!(name.ends_with(".png") && stored.len() < 1 << 20, "{name}");
        assert_eq!(image::load_from_memory(&stored).unwrap().dimensions(), shrunk);
    }
}

#[test]
fn transparency_survives_being_shrunk_to_the_limit() {
    let colours = noise(1500, 1400);
    let image = RgbaImage::from_fn(1500, 1400, |x, y| {
        let [red, green, blue] = colours[(x, y)].0;
        Rgba([red, green, blue, if x < 100 { 0 } else { 255 }])
    });
    let (name, stored) = attach(&with_note(), "a.png", &png(&image.into()));
    assert!(name == "a.png" && stored.len() <= 5 << 20, "{name} {}", stored.len());
    let stored = image::load_from_memory(&stored).unwrap();
    assert_eq!((stored.get_pixel(10, 10)[3], stored.get_pixel(500, 10)[3]), (0, 255));
}

#[test]
fn a_photograph_taken_sideways_is_upright_after_shrinking() {
    // One tag: orientation 6, which is a quarter turn to the right.
    let exif = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut image = Vec::new();
    let mut encoder = JpegEncoder::new(&mut image);
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    flag(64, 32).write_with_encoder(encoder).unwrap();
    let (_, stored) = attach(&with_note(), "a.jpeg", &padded(image, 2 << 20));
    let stored = image::load_from_memory(&stored).unwrap();
    assert_eq!(stored.dimensions(), (32, 64));
    assert!(stored.get_pixel(28, 8)[0] > 200, "the red top is now on the right");
}

#[test]
fn what_cannot_be_attached_is_refused_with_the_reason_and_changes_nothing() {
    let sandbox = with_note();
    let image = png(&noise(50, 50).into());
    let gif = encoded(&flag(4, 4), ImageFormat::Gif);
    let mut vast = gif.clone();
    vast[6..10].copy_from_slice(&[20_000_u16.to_le_bytes(), 5_001_u16.to_le_bytes()].concat());
    let huge = fs::File::options().write(true).open(sandbox.file("huge.png", &image)).unwrap();
    huge.set_len((50 << 20) + 1).unwrap();
    sandbox.file("text.png", "<svg/>");
    sandbox.file("empty.png", "");
    sandbox.file("cut.png", &image[..image.len() / 2]);
    sandbox.file("vast.gif", vast);
    sandbox.file("heavy.gif", padded(gif, (5 << 20) + 1));
    assert!(sandbox.program("mkfifo").arg("pipe.png").status().unwrap().success());
    for (file, reason) in [
        ("huge.png", "50 MiB"),
        ("vast.gif", "100 megapixels"),
        ("heavy.gif", "5 MiB"),
        ("text.png", "not a PNG"),
        ("empty.png", "not a PNG"),
        ("cut.png", "cannot be read"),
        ("gone.png", "no file"),
        ("pipe.png", "no file"),
        (".", "no file"),
    ] {
        let message = sandbox.fails(&["assets", "add", "n", file]);
        assert!(message.contains(reason), "{file}: {message}");
    }
    sandbox.file("fine.png", image);
    assert!(sandbox.fails(&["assets", "add", "other", "fine.png"]).contains("No note"));
    assert_eq!((sandbox.asset_names(), sandbox.note("n")), (vec![], "Text\n".to_owned()));
}

#[test]
fn messages_and_help_come_in_chinese() {
    let mut sandbox = with_note();
    sandbox.set_env("LANG", "zh_CN.UTF-8");
    assert!(sandbox.fails(&["assets", "add", "n", "gone.png"]).contains("没有文件"));
    assert!(sandbox.ok(&["assets", "--help"]).contains("确认后删除"));
}

#[test]
fn dropped_files_are_recognised_however_the_terminal_writes_them() {
    let sandbox = Sandbox::new();
    let [first, second] = ["it's 图 (1).png", "b"].map(|name| sandbox.file(name, png(&flag(2, 2))));
    let dropped = |text: &str| {
        dropped_images(Raw::new(&text.replace("DIR", sandbox.project.to_str().unwrap())))
    };
    for text in [
        "DIR/it's 图 (1).png\rDIR/b",
        r"DIR/it\'s\ 图\ \(1\).png DIR/b ",
        r"'DIR/it'\''s 图 (1).png' 'DIR/b'",
        "\"DIR/it's 图 (1).png\" DIR/b",
        "file://DIR/it's%20%E5%9B%BE%20(1).png\r\nfile://localhostDIR/b\r\n",
    ] {
        assert_eq!(dropped(text), [first.clone(), second.clone()], "{text}");
    }
    sandbox.file("text.png", "words");
    for text in ["", "see DIR/b", "DIR/b # note", "DIR/b DIR/c", "DIR/text.png", "DIR", "b"] {
        assert!(dropped(text).is_empty(), "{text}");
    }
}

#[test]
fn in_the_app_a_dropped_file_and_a_typed_path_are_attached() {
    let sandbox = Sandbox::new();
    let dropped = sandbox.file("a b.png", png(&flag(40, 40)));
    sandbox.file("typed.png", png(&flag(40, 40)));
    let mut pty = sandbox.editing("");
    pty.paste(&format!("'{}' ", dropped.display())).wait_for("Image attached").wait_for("▀");
    pty.send(keys::ENTER).send("\x1ba").wait_for("path of").send("~/project/typed.png");
    pty.send(keys::ENTER).wait_for("![typed]").quit();
    let [first, second] = &sandbox.asset_names()[..] else { panic!("two images") };
    let links = format!("![a b](assets/{first})\n![typed](assets/{second})");
    assert!(sandbox.note("n").contains(&links), "{}", sandbox.note("n"));
}

#[test]
fn a_damaged_image_is_an_error_and_never_a_panic() {
    let mut random = fastrand::Rng::with_seed(1);
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::WebP] {
        let whole = encoded(&noise(16, 16).into(), format);
        let refused = (0..200).filter(|_| {
            let mut bytes = whole.clone();
            bytes[random.usize(..whole.len())] = random.u8(..);
            bytes.truncate(random.usize(..4 * whole.len()));
            Picture::from_bytes(bytes, "a".as_ref()).and_then(|it| it.decode()).is_err()
        });
        assert!(refused.count() > 0, "{format:?}");
    }
}
