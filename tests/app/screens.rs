use super::common::keys::*;
use super::*;

#[test]
fn random_keys_clicks_and_sizes_never_crash_it() {
    let named = [
        ENTER,
        TAB,
        SHIFT_TAB,
        ESC,
        UP,
        DOWN,
        LEFT,
        RIGHT,
        HOME,
        END,
        BACKSPACE,
        F1,
        ALT_N,
        "\x1bs",
        "\x1bp",
        "\x1br",
        "\x1b[15~",
        "\x1b[18~",
        "\x1b[19~",
        "\x1b[6~",
        "\x1b[1;2B",
        "\x1f",
    ];
    let typed = [
        "中",
        "👩‍💻",
        "[",
        "[[",
        "i",
        "n",
        "d",
        "u",
        "p",
        "r",
        "t",
        "m",
        "v",
        "z",
        "/",
        "j",
        "l",
        "G",
    ];
    let keys: Vec<String> = named
        .iter()
        .chain(&typed)
        .map(|key| (*key).to_owned())
        .chain("kpfrotlazxwy".chars().map(ctrl))
        .chain("SQwUxTbXZo VNMCDHJK<>!EWP,".chars().map(String::from))
        .collect();
    for seed in 0..std::env::var("SEEDS").map_or(4, |count| count.parse().unwrap()) {
        let (mut rng, sandbox) = (fastrand::Rng::with_seed(seed), Sandbox::with_sample());
        let mut app = sandbox.tui(&[], 50, 30);
        app.wait_for("Pinned");
        for _ in 0..400 {
            match rng.usize(..12) {
                0 => {
                    _ = app.resize(
                        [1, 2, 3, 7, 12, 50, 80, 120][rng.usize(..8)],
                        [1, 2, 3, 5, 8, 30][rng.usize(..6)],
                    )
                }
                1 => app.press(mouse(
                    [0, 32, 64, 65][rng.usize(..4)],
                    (rng.u16(..100), rng.u16(..30)),
                    'M',
                )),
                _ => app.press(&keys[rng.usize(..keys.len())]),
            }
        }
        app.resize(100, 30)
            .send(ESC)
            .send(ESC)
            .send(ESC)
            .send(F1)
            .wait_until(&format!("the help, with seed {seed}"), |app| app.text().contains("┃"))
            .quit();
    }
}

#[test]
fn a_key_that_comes_with_a_resize_needs_no_second_key() {
    let sandbox = Sandbox::new();
    sandbox.write("n-one.md", HEADER);
    let mut app = sandbox.tui(&[ID], 50, 30);
    app.wait_for("saved");
    for count in 1..=300 {
        app.resize(50 + count % 2, 30);
        let started = std::time::Instant::now();
        while started.elapsed().as_micros() < u128::from(count) {}
        app.press("Z");
        app.wait_until("the key", |app| app.text().matches('Z').count() == usize::from(count));
    }
}

#[test]
fn it_starts_and_takes_a_note_in_one_cell() {
    let sandbox = Sandbox::new();
    let mut app = sandbox.tui(&[], 1, 1);
    app.wait_until("raw mode", |app| app.screen().alternate_screen())
        .send(ALT_N)
        .send("tiny")
        .send(ENTER)
        .quit();
    assert_eq!(body(&sandbox, "tiny"), "tiny\n");
    app.wait_until("the terminal as it was", |app| {
        !app.screen().alternate_screen()
            && !app.screen().bracketed_paste()
            && app.cursor().is_some()
    });
}

#[test]
fn escape_sequences_in_a_note_never_reach_the_terminal() {
    in_both_modes(|sandbox| {
        let evil = "a\x1b]0;EVIL\x07\x1b[31mb\u{9b}";
        sandbox.write("folders.json", serde_json::json!([{"id": "f", "name": evil}]).to_string());
        sandbox.write("n-one.md", format!("---\ntitle: {evil}\ntags: {evil}\nkind: {evil}\nfolder: f\ninject: true\n---\n\n# {evil}\n[[n-one]] {evil}\n"));
        let mut app = sandbox.tui(&[], 120, 40);
        app.wait_for("a␛]0;EVIL␇");
        for key in ["v", "t", "m", "r", "/", "d"] {
            app.send(key).send(ESC);
        }
        app.send("u").send(ENTER).send(ctrl('o')).wait_for("Outline").quit();
        assert!(!app.output().contains("\x1b]0;") && !app.output().contains(['\x07', '\u{9b}']));
    });
}

#[test]
fn themes_switch_live_and_no_color_uses_none() {
    let mut sandbox = Sandbox::with_sample();
    let background = |app: &Pty| app.screen().cell(27, 25).unwrap().bgcolor();
    let mut app = sandbox.tui(&["Fix the cache key"], 50, 30);
    assert_eq!(background(app.wait_for("reproduce")), vt100::Color::Default);
    command(&mut app, "theme")
        .send("dark")
        .send(ENTER)
        .wait_until("a dark page", |app| background(app) == vt100::Color::Idx(234))
        .quit();
    sandbox
        .tui(&["Fix the cache key"], 50, 30)
        .wait_until("a dark page", |app| background(app) == vt100::Color::Idx(234));
    sandbox.set_env("NO_COLOR", "1");
    let mut app = sandbox.tui(&[], 50, 30);
    let (x, y) = find(&mut app, "Store times");
    assert!(app.screen().cell(y, x).unwrap().inverse() && !app.output().contains("8;5;"));
}

#[test]
fn a_narrow_screen_shows_one_pane_and_full_width_does_on_a_wide_one() {
    let sandbox = Sandbox::with_sample();
    // Or a notice would name it in both layouts.
    sandbox.ok(&["schedule", "pause", "Weekly dependency check"]);
    let mut app = sandbox.tui(&[], 120, 40);
    app.wait_for("Every stored time")
        .resize(60, 30)
        .wait_gone("Every stored time")
        .wait_for("Weekly")
        .send(ENTER)
        .wait_gone("Weekly");
    command(app.resize(120, 40).wait_for("Weekly"), "full width")
        .wait_gone("Weekly")
        .wait_for("Every stored time")
        .send(ESC)
        .wait_for("Weekly");
}
