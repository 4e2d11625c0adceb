//! Pictures and code colours, as a terminal receives them.

use std::net::TcpListener;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::RgbImage;
use regex::Regex;
use vt100::Color;

use crate::common::{BIN, Pty, Sandbox, keys};
use crate::images::{BLUE, RED, flag, png};

const BODY: &str = "above\n\n![flag](assets/flag.png)\n\nbelow\n";

/// The flag takes 8 columns and 4 rows where cells are 10 by 20 pixels.
fn with_flag(variable: &str, value: &str) -> Sandbox {
    let mut sandbox = Sandbox::new();
    sandbox.set_env(variable, value);
    sandbox.put_asset("flag.png", &png(&flag(80, 80)));
    sandbox
}

/// The cell at which `text` first starts, on a row that has no wide character before it.
fn cell_at(pty: &Pty, text: &str, rows_down: u16) -> vt100::Cell {
    let rows = pty.rows();
    let (y, row) = (0..).zip(&rows).find(|(_, row)| row.contains(text)).unwrap();
    let x = row[..row.find(text).unwrap()].chars().count() as u16;
    pty.screen().cell(y + rows_down, x).unwrap().clone()
}

fn block_rows(pty: &Pty) -> Vec<usize> {
    pty.rows().iter().map(|row| row.matches('▀').count()).filter(|&count| count > 0).collect()
}

fn captures(pty: &Pty, pattern: &str) -> Vec<String> {
    Regex::new(pattern).unwrap().captures_iter(&pty.output()).map(|it| it[1].to_owned()).collect()
}

fn decoded(base64: &str) -> RgbImage {
    image::load_from_memory(&BASE64_STANDARD.decode(base64).unwrap()).unwrap().into_rgb8()
}

#[test]
fn half_blocks_use_the_colours_that_the_terminal_has() {
    for (colorterm, red, blue) in [
        ("truecolor", Color::Rgb(255, 0, 0), Color::Rgb(0, 0, 255)),
        ("", Color::Idx(196), Color::Idx(21)),
    ] {
        let sandbox = with_flag("COLORTERM", colorterm);
        let mut pty = sandbox.editing(BODY);
        pty.wait_until("the flag", |pty| block_rows(pty) == [8; 4]);
        assert_eq!((cell_at(&pty, "▀", 0).fgcolor(), cell_at(&pty, "▀", 3).bgcolor()), (red, blue));
    }
}

#[test]
fn a_large_picture_is_sixteen_rows_at_most_and_follows_the_width() {
    let sandbox = Sandbox::new();
    sandbox.put_asset("flag.png", &png(&flag(640, 640)));
    let mut pty = sandbox.editing(BODY);
    pty.wait_until("the flag", |pty| block_rows(pty) == [32; 16]);
    pty.resize(22, 30).wait_until("a smaller flag", |pty| block_rows(pty) == [20; 10]);
}

#[test]
fn what_is_not_a_readable_attachment_takes_no_rows_and_is_never_fetched() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let sandbox = with_flag("COLORTERM", "");
    sandbox.put_asset("text.png", b"words");
    sandbox.put_asset("../out.png", &png(&flag(20, 20)));
    let web = format!("http://{}/assets/flag.png", server.local_addr().unwrap());
    let links =
        ["assets/flag.png", "assets/gone.png", "assets/text.png", "assets/../out.png", &web];
    let mut pty = sandbox.editing(&links.map(|link| format!("![x]({link})\n\n")).concat());
    pty.wait_until("only the flag", |pty| block_rows(pty) == [8; 4]).quit();
    assert!(server.accept().is_err());
}

#[test]
fn an_image_inside_a_secret_span_is_not_shown() {
    let sandbox = with_flag("COLORTERM", "");
    sandbox.put_asset("key.png", &png(&flag(20, 20)));
    let mut pty = sandbox.editing(&format!("{BODY}\n```secret\n![](assets/key.png)\n```\n"));
    pty.wait_until("only the flag", |pty| block_rows(pty) == [8; 4]);
}

#[test]
fn kitty_gets_each_row_once_moves_it_with_the_text_and_frees_it_in_the_end() {
    let sandbox = with_flag("TERM", "xterm-kitty");
    let mut pty = sandbox.editing(BODY);
    let places = |pty: &Pty| captures(pty, r"\x1b\[(\d+);\d+H\x1b_Ga=p,");
    pty.wait_until("four rows", |pty| places(pty).len() == 4);
    pty.send(keys::ENTER).wait_until("them to move", |pty| places(pty).len() == 8);
    assert_eq!(places(&pty)[1..4], places(&pty)[4..7]);
    let rows = captures(&pty, r"\x1b_Ga=t,[^;]*m=0;([^\x1b]*)");
    assert_eq!((rows.len(), decoded(&rows[0])[(0, 0)], decoded(&rows[3])[(0, 19)]), (4, RED, BLUE));
    pty.send(keys::ctrl('_')).wait_until("them to go", |pty| captures(pty, "(a=d,d=I)").len() == 4);
}

#[test]
fn iterm_gets_a_png_for_each_row_and_again_after_a_dialog_covered_them() {
    let sandbox = with_flag("TERM_PROGRAM", "iTerm.app");
    let mut pty = sandbox.editing(BODY);
    let rows =
        |pty: &Pty| captures(pty, r"\x1b\]1337;File=[^:]*width=8;height=1[^:]*:([^\x07]*)\x07");
    pty.wait_until("four rows", |pty| rows(pty).len() == 4);
    assert_eq!((decoded(&rows(&pty)[0])[(0, 0)], decoded(&rows(&pty)[3])[(0, 19)]), (RED, BLUE));
    pty.send(keys::ctrl('p')).wait_gone("below");
    assert_eq!(rows(&pty).len(), 4);
    pty.send(keys::ESC).wait_until("them again", |pty| rows(pty).len() == 8);
}

#[test]
fn sixel_rows_are_one_cell_high_and_need_the_size_of_a_cell() {
    let sandbox = with_flag("DSH_NOTES_IMAGES", "sixel");
    sandbox.editing(BODY).wait_for("▀").quit();

    let size = "import fcntl, os, struct, sys, termios
fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack('4H', 30, 70, 70 * 8, 30 * 16))
os.execv(sys.argv[1], sys.argv[1:])";
    let mut pty = Pty::spawn(&sandbox, "python3", &["-c", size, BIN, "tui", "n"], 70, 30);
    let rows = |pty: &Pty| captures(pty, r"(\x1bP[^\x1b]*\x1b\\)");
    pty.wait_until("five rows", |pty| rows(pty).len() == 5);
    let top = icy_sixel::SixelImage::decode(rows(&pty)[0].as_bytes()).unwrap();
    assert_eq!((top.width, &top.pixels[..4]), (80, &[255, 0, 0, 255][..]));
    assert_eq!(top.pixels.chunks(4).filter(|pixel| pixel[3] > 0).count(), 80 * 16);
}

#[test]
fn fenced_code_gets_a_colour_for_each_role() {
    let sandbox = Sandbox::new();
    let mut pty = sandbox.editing("above\n\n```python\nreturn plain + \"text\" # remark\n```\n");
    pty.wait_for("remark").wait_until("colours", |pty| {
        let [plain, keyword, string] =
            ["plain", "return", "text"].map(|it| cell_at(pty, it, 0).fgcolor());
        plain != keyword && plain != string && keyword != string
    });
}
