//! Diagrams and slides in the app, in a pseudo-terminal.

use crate::common::keys::{self, DOWN, ENTER, ESC, LEFT, RIGHT, TAB, UP};
use crate::common::{BIN, Pty, Sandbox, eventually};
use crate::world::{ID, TALK, circuit, fence, graph, with_note};

const F5: &str = "\x1b[15~";
const F12: &str = "\x1b[24~";

fn rich(sandbox: &Sandbox) -> Pty {
    sandbox.configure("rich = true");
    sandbox.tui(&[ID], 50, 30)
}

fn palette(app: &mut Pty, command: &str) {
    app.send(keys::ctrl('p'))
        .wait_for("Quick capture")
        .send(command)
        .wait_gone("Quick capture")
        .send(ENTER);
}

#[test]
fn a_fence_is_drawn_in_place_and_is_source_while_the_cursor_is_in_it() {
    let body = format!("above\n{}below\n", fence("graph TD\n  A[用户请求] --> B[Reply]\n"));
    let sandbox = with_note(&body);
    let mut app = rich(&sandbox);
    app.wait_for("│ 用户请求 │").wait_gone("graph TD").wait_for("below");
    app.send(DOWN).wait_for("graph TD").wait_gone("│ 用户请求 │");
    app.send(DOWN.repeat(4)).wait_for("│ Reply │").wait_gone("graph TD");
    app.send(UP).wait_for("graph TD").send(UP).send(keys::END).send(" --> C");
    app.send(DOWN.repeat(2)).wait_for("│ C │");
    app.send("\x1bOQ").wait_for("```mermaid").quit();
    assert_eq!(sandbox.body(), body.replace("[Reply]", "[Reply] --> C"));
}

#[test]
fn a_wide_diagram_is_cut_off_and_opens_to_be_panned() {
    let wide = fence(
        "sequenceDiagram\n  First->>Second: a message that is rather long\n  Second->>最后一位: and then another one of those\n",
    );
    let sandbox = with_note(&format!("top\n{}{wide}", fence("graph TD\n  Small\n")));
    let mut app = rich(&sandbox);
    app.wait_for("Wider than the pane · F12")
        .send(F12)
        .wait_for("Diagram 2 of 2")
        .wait_for("First");
    assert!(!app.text().contains("最后一位"));
    app.send(RIGHT.repeat(9)).wait_for("最后一位").wait_gone("First");
    app.send(TAB).wait_for("Diagram 1 of 2").wait_for("Small");
    app.send(ESC).wait_for("Wider than the pane").quit();
}

#[test]
fn a_fault_shows_under_its_line_and_one_key_brings_the_repair() {
    let sandbox =
        with_note(&format!("top\n{}", fence("graph TD\n  A --> B\n  B -> C\n  C --> D\n")));
    let mut app = rich(&sandbox);
    app.wait_for("✗ incomplete flowchart edge");
    let rows = app.rows();
    assert!(rows[rows.iter().position(|row| row.contains('✗')).unwrap() - 1].contains("B -> C"));
    app.send(F12).wait_for("F5 review").send(F5).wait_for("+   B --> C").send(RIGHT).send(ENTER);
    assert!(eventually(|| sandbox.body().contains("B --> C")), "{}", app.text());
    app.wait_for("│ D │").quit();
}

#[test]
fn a_preview_is_text_in_a_plain_terminal_and_pixels_where_there_are_some() {
    let mut sandbox = with_note("top\n");
    sandbox.diagram("circuitikz", &circuit(&["R"]));
    let mut app = rich(&sandbox);
    app.wait_for("▀▀▀").quit();

    sandbox.set_body("top\n");
    sandbox.diagram("drawio", &graph(&["构建"]));
    rich(&sandbox).wait_for("│ 构建 ").wait_for("draw.io source").quit();
    sandbox.set_env("DSH_NOTES_IMAGES", "kitty");
    rich(&sandbox).wait_until("a picture", |app| app.output().contains("\x1b_Ga=p")).quit();
}

#[test]
fn following_the_link_to_a_source_opens_that_file() {
    let sandbox = with_note("").without_programs();
    let [_, source] = sandbox.diagram("drawio", &graph(&["a"]));
    sandbox.stand_in("xdg-open", "printf %s \"$1\" > $HOME/opened");
    let mut app = rich(&sandbox);
    app.wait_for("draw.io source")
        .send(keys::CTRL_END)
        .send(UP)
        .wait_for("[draw.io source]")
        .send(keys::ctrl('g'));
    let opened = || std::fs::read_to_string(sandbox.home.join("opened")).unwrap_or_default();
    assert!(eventually(|| source == opened()), "{}", app.text());
    app.quit();
}

#[test]
fn the_palette_makes_a_diagram_from_a_description_and_says_what_is_unavailable() {
    let sandbox = with_note("top\n").without_programs();
    std::fs::write(sandbox.project.join("d.json"), graph(&["Build"]).to_string()).unwrap();
    let mut app = rich(&sandbox);
    app.wait_for("top");
    palette(&mut app, "make a diagram from");
    app.wait_for("Vega-Lite").send("draw.io").wait_gone("Vega-Lite").send(ENTER);
    app.wait_for("What to draw")
        .send("d.json")
        .send(ENTER)
        .wait_for("F5 review")
        .send(F5)
        .wait_for("+ [draw.io source]")
        .send(RIGHT)
        .send(ENTER)
        .wait_for("│ Build ");
    palette(&mut app, "render diagrams with");
    app.wait_for("unavailable").quit();
}

#[test]
fn a_note_is_presented_on_the_whole_screen() {
    let sandbox = with_note(&format!("{TALK}\n## Key\n\nsk-abcdefghijklmnopqrstuvwxyz012345\n"));
    let mut app = Pty::spawn(&sandbox, BIN, &["slides", "present", ID], 50, 24);
    app.wait_for("1 / 12").wait_for("三月上线的内容");
    assert!(!app.text().contains("First"));
    app.send(" ").wait_for("2 / 12").wait_for("• 注意：先做缓存");
    assert!(app.wait_for("引用").text().contains("and a link") && !app.text().contains("https"));
    app.send(RIGHT).wait_for("│ 用户请求 │").wait_for("more ↓");
    app.send(RIGHT).wait_for("│ Return │").wait_for("3 / 12");
    app.send(LEFT).wait_for("2 / 12");
    app.send("G").wait_for("12 / 12").wait_for("▒▒▒▒▒▒");
    let drawn = app.output_len();
    app.resize(3, 2).wait_until("a tiny slide", |app| app.output_len() > drawn).send("q");
    assert_eq!(app.exit_code(), 0);

    let mut app = sandbox.tui(&[], 120, 40);
    app.wait_for("Release plan").send("P").wait_for("1 / 12").send(ESC).wait_for("First").quit();
}
