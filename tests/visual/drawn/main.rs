//! Each format, read by a program that we did not write. `.ci/extended visual` installs them and
//! runs this; without them it fails.

#[path = "../../common/mod.rs"]
mod common;
#[path = "../world.rs"]
mod world;

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use common::{Sandbox, stdout};
use dsh_notes::media::vector::pixels;
use serde_json::{Value, json};
use world::{AWKWARD, ID, REPAIRS, TALK, circuit, every_diagram, graph, read, series, with_note};

const SLIDES: usize = 12;

#[track_caller]
fn run(program: &str, args: &[&dyn AsRef<OsStr>]) -> String {
    stdout(Command::new(program).args(args.iter().map(|arg| arg.as_ref())).output().expect(program))
}

fn check(kind: &str, args: &[impl AsRef<OsStr>]) -> Value {
    let script = std::env::var_os("CHECK_SCRIPT").expect("CHECK_SCRIPT, which .ci/extended sets");
    serde_json::from_str(&stdout(
        Command::new("node").arg(script).arg(kind).args(args).output().unwrap(),
    ))
    .unwrap()
}

#[track_caller]
fn assert_shows(text: &str, wanted: &[&str]) {
    let squeezed = |text: &str| text.replace(char::is_whitespace, "");
    for words in wanted {
        assert!(squeezed(text).contains(&squeezed(words)), "{words} is not in {text}");
    }
}

fn keep(name: &str, picture: &image::DynamicImage) {
    if let Some(dir) = std::env::var_os("DSH_NOTES_PICTURES") {
        picture.save(Path::new(&dir).join(format!("{name}.png"))).unwrap();
    }
}

/// Well-formed for libxml2, and more than a blank page for resvg.
#[track_caller]
fn assert_draws(name: &str, svg: &Path) {
    run("xmllint", &[&"--noout", &"--nonet", &svg]);
    let picture = pixels(&read(svg)).unwrap();
    assert!(picture.to_luma8().pixels().filter(|dot| dot[0] < 128).count() > 200, "{name}");
    keep(name, &picture);
}

fn made(format: &str) -> (Sandbox, Vec<[PathBuf; 2]>) {
    let sandbox = with_note("");
    let wanted = every_diagram(&AWKWARD).into_iter().filter(|(name, _)| *name == format);
    let files = wanted.map(|(_, description)| sandbox.diagram(format, &description)).collect();
    (sandbox, files)
}

#[test]
fn mermaids_own_parser_takes_what_we_write_and_repair_and_refuses_what_we_call_broken() {
    let (sandbox, files) = made("mermaid");
    let sources = Vec::from_iter(files.iter().map(|[_, source]| source));
    assert_eq!(check("mermaid", &sources), json!(vec![true; 4]));
    let both = REPAIRS.iter().flat_map(|(broken, mended)| [broken, mended]).enumerate().map(
        |(at, source)| {
            let path = sandbox.project.join(at.to_string());
            fs::write(&path, source).map(|()| path).unwrap()
        },
    );
    assert_eq!(check("mermaid", &Vec::from_iter(both)), json!([false, true].repeat(REPAIRS.len())));
}

#[test]
fn previews_and_editable_svgs_are_xml_that_resvg_draws() {
    for format in ["svg", "circuitikz"] {
        let (_sandbox, files) = made(format);
        for (at, [preview, source]) in files.iter().enumerate() {
            assert_draws(&format!("preview-{format}-{at}"), preview);
            if format == "svg" {
                assert_draws(&format!("editable-{at}"), source);
            }
        }
    }
}

#[test]
fn mxgraph_draws_the_drawio_file() {
    let (_sandbox, files) = made("drawio");
    run("xmllint", &[&"--noout", &files[0][1]]);
    let seen = &check("drawio", &[&files[0][1]])["seen"];
    let labels: String =
        seen["labels"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
    assert_shows(&labels, &AWKWARD);
    assert_eq!(seen["edges"], AWKWARD.len());
}

#[test]
fn the_board_of_drawnix_draws_its_file() {
    let (_sandbox, files) = made("drawnix");
    let picture = std::env::var_os("DSH_NOTES_PICTURES").map(|it| Path::new(&it).join("board.png"));
    let seen =
        &check("drawnix", &Vec::from_iter([&files[0][1]].into_iter().chain(&picture)))["seen"];
    assert_eq!((&seen["lacking"], &seen["cut"]), (&json!(false), &json!([])));
    assert_shows(seen["labels"].as_str().unwrap(), &AWKWARD);
    let file: Value = serde_json::from_str(&read(&files[0][1])).unwrap();
    assert_eq!(seen["elements"], file["elements"].as_array().unwrap().len());
}

#[test]
fn pyjsoncanvas_validates_the_canvas() {
    let (_sandbox, files) = made("canvas");
    let python = std::env::var("CHECK_PYTHON").expect("CHECK_PYTHON, which .ci/extended sets");
    let script = "import sys, pyjsoncanvas
canvas = pyjsoncanvas.Canvas.from_json(open(sys.argv[1], encoding='utf-8').read())
print(canvas.validate(), len(canvas.edges))";
    assert_eq!(run(&python, &[&"-c", &script, &files[0][1]]), format!("True {}", AWKWARD.len()));
}

#[test]
fn chromium_shows_the_html_as_text_and_fetches_nothing() {
    let (_sandbox, files) = made("html");
    for [_, page] in &files[..2] {
        let page = check("page", &[page]);
        assert_shows(page["seen"].as_str().unwrap(), &AWKWARD);
        assert_eq!(page["requests"], json!([]));
    }
}

#[test]
fn the_vega_lite_compiler_draws_each_chart() {
    let (sandbox, _) = made("vega-lite");
    sandbox.diagram("vega-lite", &series("bar", &["一月", "February", "三月"]));
    sandbox.apply(&["diagram", "render", ID]);
    let files = sandbox.linked();
    assert_eq!(files.len(), 12);
    for (at, svg) in files.iter().skip(2).step_by(3).enumerate() {
        assert_draws(&format!("vega-{at}"), svg);
        assert!(
            read(svg).contains("class=\"marks\"")
                && read(svg).contains(if at < 3 { "用户请求" } else { "三月" })
        );
    }
}

#[test]
fn latex_sets_circuits_with_their_labels_as_text() {
    for (engine, labels) in [("pdflatex", &AWKWARD[1..]), ("xelatex", &["电阻 1 kΩ", AWKWARD[3]])]
    {
        let sandbox = with_note("");
        let [_, source] = sandbox.diagram("circuitikz", &circuit(labels));
        sandbox.apply(&["diagram", "render", ID]);
        assert!(sandbox.body().contains(&format!("drawn by {engine}")));
        assert_draws(engine, &sandbox.linked()[2]);
        // The stored file compiles as it is, too.
        let pdf = sandbox.project.join("c.pdf");
        stdout(
            sandbox
                .program(engine)
                .args(["-halt-on-error", "-jobname=c"])
                .arg(source)
                .output()
                .unwrap(),
        );
        assert_shows(&run("pdfinfo", &[&pdf]), &["Pages: 1"]);
        assert_shows(
            &run("pdftotext", &[&pdf, &"-"]),
            &[r"\input{/etc/passwd}", if engine == "xelatex" { "电阻" } else { "<script>" }],
        );
    }
}

/// The talk, with a picture and a secret on a last slide.
fn exported(format: &str) -> (Sandbox, Vec<PathBuf>) {
    let sandbox = with_note(&format!("{TALK}\n## 图 sk-abcdefghijklmnopqrstuvwxyz012345\n"));
    sandbox.diagram("svg", &graph(&["构建", "Test"]));
    sandbox.apply(&["slides", "export", ID, "--format", format]);
    let files = sandbox.linked().split_off(2);
    (sandbox, files)
}

#[track_caller]
fn assert_is_the_talk(text: &str) {
    assert_shows(
        text,
        &[
            "发布计划 Release plan",
            "注意：先做缓存",
            "Point 14 要点",
            "{{ 1000+337 }}",
            "{{ 2000+337 }}",
            "{{ 3000+337 }}",
            "{{ 4000+337 }}",
            "<<< /etc/passwd",
        ],
    );
    assert!(
        !["root:", "1337", "abcdefgh", "An error occurred"].iter().any(|it| text.contains(it)),
        "{text}"
    );
}

#[test]
fn slides_open_from_disk_as_one_html_file() {
    let (_sandbox, files) = exported("html");
    let args = [files[0].to_str().unwrap().to_owned()]
        .into_iter()
        .chain((1..=SLIDES).map(|n| n.to_string()));
    let page = check("page", &Vec::from_iter(args));
    assert_is_the_talk(page["seen"].as_str().unwrap());
    assert!(page["requests"] == json!([]) && page["title"] != "ran", "{page}");
}

#[test]
fn slides_are_a_pdf_with_real_text() {
    let (_sandbox, files) = exported("pdf");
    assert_shows(&run("pdfinfo", &[&files[0]]), &[&format!("Pages: {SLIDES}")]);
    let text = run("pdftotext", &[&"-layout", &files[0], &"-"]);
    assert_is_the_talk(&text);
    assert_shows(&text, &["命中缓存"]);
}

#[test]
fn slides_are_a_pptx_with_editable_text() {
    let (_sandbox, files) = exported("pptx");
    let xml = run("unzip", &[&"-p", &files[0], &"ppt/slides/slide*.xml"]);
    let text: String =
        xml.split("<a:t>").skip(1).map(|run| run.split_once("</a:t>").unwrap().0).collect();
    assert_is_the_talk(&text.replace("&lt;", "<"));
    assert_eq!(xml.matches("</p:sld>").count(), SLIDES);
}

#[test]
fn slides_are_images_that_show_in_the_note() {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let (_sandbox, files) = exported("png");
    assert_eq!(files.len(), SLIDES);
    for (at, file) in files.iter().enumerate() {
        let picture =
            image::load_from_memory(&BASE64_STANDARD.decode(read(file)).unwrap()).unwrap();
        assert!(picture.width() >= 980 && picture.to_luma8().pixels().any(|dot| dot[0] < 64));
        keep(&format!("slide-{at:02}"), &picture);
    }
}

#[test]
fn slides_are_a_video_of_three_seconds_each() {
    let sandbox = with_note("## 一\n\n## Two\n");
    let video = sandbox.project.join(sandbox.ok(&["slides", "export", ID, "--out", "talk.mp4"]));
    let about = run(
        "ffprobe",
        &[&"-v", &"error", &"-show_entries", &"stream=codec_name,pix_fmt:format=duration", &video],
    );
    assert_shows(&about, &["codec_name=h264", "pix_fmt=yuv420p", "duration=9.0"]);
}
