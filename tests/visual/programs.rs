//! Outside programs, played by shell scripts: how they are found, run, stopped and checked.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use serde_json::json;

use crate::common::{Sandbox, eventually, snapshot, stderr};
use crate::world::{ID, circuit, graph, read, series, with_note};

const SVG: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9"/></svg>"#;
const RENDER: [&str; 3] = ["diagram", "render", ID];
/// Starts a child, notes both process ids, and never ends.
const HANGS: &str = "sleep 1000 & echo $$ $! > $HOME/pids.new; mv $HOME/pids.new $HOME/pids; wait";

fn with_board() -> Sandbox {
    let sandbox = with_note("Text\n").without_programs();
    sandbox.diagram("drawio", &graph(&["a"]));
    sandbox
}

fn with_slidev(script: &str) -> Sandbox {
    let sandbox = with_note("## One\n").without_programs();
    for package in
        ["@slidev/cli", "@slidev/theme-default", "playwright-chromium", "vite-plugin-singlefile"]
    {
        fs::create_dir_all(sandbox.home.join("node_modules").join(package)).unwrap();
    }
    ["slidev", "node", "chromium"].iter().for_each(|name| sandbox.stand_in(name, script));
    sandbox
}

#[track_caller]
fn assert_ended(sandbox: &Sandbox) {
    for pid in read(sandbox.home.join("pids")).split_whitespace() {
        let is_over = || {
            fs::read_to_string(format!("/proc/{pid}/stat"))
                .ok()
                .is_none_or(|stat| stat.contains(") Z"))
        };
        assert!(eventually(is_over), "{pid} runs on");
    }
}

#[test]
fn with_nothing_installed_each_command_says_unavailable_and_changes_nothing() {
    for (format, description, advice) in [
        ("vega-lite", series("bar", &["a"]), "npm install -g vega"),
        ("drawio", graph(&["a"]), "draw.io Desktop"),
        ("circuitikz", circuit(&["a"]), "texlive-latex-base"),
        ("circuitikz", circuit(&["电"]), "texlive-xetex"),
    ] {
        let sandbox = with_note("Text\n").without_programs();
        sandbox.diagram(format, &description);
        let before = snapshot(&sandbox.store);
        let said = sandbox.fails(&RENDER);
        assert!(said.contains("unavailable") && said.contains(advice), "{said}");
        assert_eq!(snapshot(&sandbox.store), before);
    }
    let sandbox = with_note("Text\n").without_programs();
    let before = snapshot(&sandbox.home);
    for format in ["html", "pdf", "png", "pptx", "mp4"] {
        for out in [&[][..], &["--out", "deck"]] {
            let said =
                sandbox.fails(&[&["slides", "export", ID, "--format", format], out].concat());
            assert!(said.contains("unavailable") && said.contains("@slidev/cli"), "{said}");
        }
    }
    let mut after = snapshot(&sandbox.home);
    after.retain(|path, _| !path.starts_with(".cache"));
    assert_eq!(after, before);
}

#[test]
fn status_lists_what_works_and_what_each_other_thing_lacks() {
    let sandbox = with_slidev("exit 1");
    sandbox.stand_in("tectonic", "exit 1");
    let status = sandbox.json(&["diagram", "status"]);
    let rows = status["capabilities"].as_array().unwrap();
    let names =
        rows.iter().filter(|row| row["available"] == true).map(|row| row["name"].as_str().unwrap());
    assert_eq!(
        Vec::from_iter(names),
        [
            "terminal",
            "writers",
            "slides-md",
            "slides-html",
            "slides-pdf",
            "slides-png",
            "slides-pptx"
        ]
    );
    let text = sandbox.ok(&["diagram", "status"]);
    assert!(
        text.contains("MP4\tInstall FFmpeg") && text.contains("Circuitikz\tInstall `pdftocairo`"),
        "{text}"
    );
}

#[test]
fn a_program_gets_a_list_of_arguments_a_scratch_directory_and_no_keys() {
    let mut sandbox = with_board();
    sandbox.set_env("DEEPSEEK_API_KEY", "hunter2");
    sandbox.stand_in("drawio", &format!("{{ pwd; printf '%s|' \"$@\"; env; cat in.drawio; }} > $HOME/seen; echo '{SVG}' > out.svg"));
    let source = sandbox.linked().pop().unwrap();
    fs::write(
        &source,
        read(&source).replace("value=\"a\"", "value=\"sk-abcdefghijklmnopqrstuvwxyz012345\""),
    )
    .unwrap();
    sandbox.apply(&RENDER);
    let seen = read(sandbox.home.join("seen"));
    assert!(
        seen.contains("\n--export|--format|svg|--output|out.svg|in.drawio|")
            && seen.contains("<mxfile"),
        "{seen}"
    );
    assert!(!seen.contains("hunter2") && !seen.contains("abcdefgh"), "{seen}");
    assert!(!Path::new(seen.lines().next().unwrap()).exists());
    assert!(sandbox.body().contains("![draw.io, drawn by drawio](assets/"));
    assert_eq!(read(&sandbox.linked()[2]).trim(), SVG);

    fs::write(&source, read(&source).replace("rounded=0", "rounded=1")).unwrap();
    let first = sandbox.linked();
    sandbox.apply(&RENDER);
    assert!(sandbox.linked().len() == 3 && sandbox.linked()[2] != first[2]);
}

#[test]
fn the_link_to_a_drawing_escapes_only_what_would_end_it() {
    let sandbox = with_board();
    let source = sandbox.linked().pop().unwrap();
    fs::rename(&source, source.with_file_name("部署 (1).drawio")).unwrap();
    sandbox.set_body("[Source](<assets/部署 (1).drawio>)\n");
    sandbox.stand_in("drawio", &format!("echo '{SVG}' > out.svg"));
    sandbox.apply(&RENDER);
    assert!(sandbox.body().contains("](assets/部署%20%281%29.drawio-"), "{}", sandbox.body());
}

#[test]
fn tectonic_stands_in_for_latex_and_stays_offline() {
    let sandbox = with_note("").without_programs();
    sandbox.diagram("circuitikz", &circuit(&["电"]));
    sandbox.stand_in("tectonic", "echo \"$@\" > $HOME/seen");
    sandbox.stand_in("pdftocairo", &format!("echo '{SVG}' > out.svg"));
    sandbox.apply(&RENDER);
    assert_eq!(read(sandbox.home.join("seen")), "--untrusted --only-cached in.tex\n");
}

#[test]
fn output_that_is_not_what_was_asked_for_stays_out_of_the_store() {
    let sandbox = with_board();
    let (body, assets) = (sandbox.body(), snapshot(&sandbox.store.join("assets")));
    let writes = |svg: String| format!("echo '{svg}' > out.svg");
    for (script, said) in [
        ("echo 'Error: no display'; exit 3".to_owned(), "Error: no display"),
        ("true".into(), "there is no out.svg"),
        (format!("echo '{SVG}' > $HOME/other; ln -s $HOME/other out.svg"), "there is no out.svg"),
        (writes("%PDF-1.7".into()), "refused"),
        (writes(SVG.replace("<rect", "<script/><rect")), "<script>"),
        (writes(SVG.replace("<rect", "<rect onload=\"x()\"")), "<rect onload>"),
        (writes(SVG.replace("<rect", "<image href=\"file:///etc/passwd\"")), "<image href>"),
    ] {
        sandbox.stand_in("drawio", &script);
        let error = sandbox.fails(&RENDER);
        assert!(error.contains(said), "{script}: {error}");
    }
    assert_eq!((sandbox.body(), snapshot(&sandbox.store.join("assets"))), (body, assets));
    assert_eq!(sandbox.json(&["plan", "list"])["count"], 0);

    for (script, said) in [
        ("echo '<html>' > out.pdf", "not a whole file"),
        ("echo 'Internal server error: x'; echo '%PDF- %%EOF' > out.pdf", "Internal server error"),
    ] {
        let sandbox = with_slidev(script);
        assert!(sandbox.fails(&["slides", "export", ID, "--out", "a.pdf"]).contains(said));
        assert!(!sandbox.project.join("a.pdf").exists());
    }
}

#[test]
fn an_edited_source_that_would_read_a_file_is_not_given_to_its_program() {
    let loads = json!({"url": "/etc/passwd"}).to_string();
    for (format, description, from, to) in [
        (
            "vega-lite",
            series("bar", &["a"]),
            "\"data\": {",
            &*format!("\"layer\": [{{\"data\": {loads}}}], \"data\": {{"),
        ),
        ("drawio", graph(&["a"]), "rounded=0", "image=file:///etc/passwd"),
        ("circuitikz", circuit(&["a"]), r"\mbox{a}", r"\input{/etc/passwd}"),
        ("circuitikz", circuit(&["a"]), r"\mbox{a}", r"^^5cinput{/etc/passwd}"),
        ("circuitikz", circuit(&["a"]), r"\draw (", r"\draw plot file {/etc/passwd}; \draw ("),
    ] {
        let sandbox = with_note("").without_programs();
        let [_, source] = sandbox.diagram(format, &description);
        fs::write(&source, read(&source).replacen(from, to, 1)).unwrap();
        ["vl2svg", "drawio", "pdflatex", "pdftocairo"]
            .iter()
            .for_each(|name| sandbox.stand_in(name, "touch $HOME/ran"));
        assert!(sandbox.fails(&RENDER).contains("must only draw"), "{to}");
        assert!(!sandbox.home.join("ran").exists());
    }
}

#[test]
fn a_program_that_takes_too_long_is_ended_with_its_children() {
    let sandbox = with_board();
    sandbox.configure("program-seconds = 3");
    sandbox.stand_in("drawio", HANGS);
    assert!(sandbox.fails(&RENDER).contains("stopped after 3 seconds"));
    assert_ended(&sandbox);
}

#[test]
fn cancelling_the_job_or_ctrl_c_ends_the_program() {
    for (args, by_signal) in
        [(&["--format", "pdf"], false), (&["--format", "pdf"], true), (&["--out", "a.pdf"], true)]
    {
        let sandbox = with_slidev(HANGS);
        let mut command = sandbox.command(&[&["slides", "export", ID], &args[..]].concat());
        let child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        assert!(eventually(|| sandbox.home.join("pids").exists()));
        if by_signal {
            let pid = rustix::process::Pid::from_child(&child);
            rustix::process::kill_process(pid, rustix::process::Signal::INT).unwrap();
        } else {
            sandbox.ok(&[
                "job",
                "cancel",
                sandbox.json(&["job", "list"])["jobs"][0]["id"].as_str().unwrap(),
            ]);
        }
        let said = stderr(child.wait_with_output().unwrap());
        assert_ended(&sandbox);
        assert!(
            sandbox.json(&["plan", "list"])["count"] == 0
                && !sandbox.project.join("a.pdf").exists(),
            "{said}"
        );
    }
}
