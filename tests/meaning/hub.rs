//! Getting a model from a hub or a folder, and running it.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use ring::digest::{Algorithm, SHA1_FOR_LEGACY_USE_ONLY, SHA256, digest};
use serde_json::{Value, json};

use crate::common::server::{Request, Server, reply};
use crate::common::{BIN, Pty, Sandbox};
use crate::model::{self, Files};
use crate::world::{config, configure, hits, write};

const DEFAULT: &str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";
const ON: [&str; 3] = ["index", "meaning", "on"];
const WEIGHTS: &str = "model.safetensors";

fn hex(algorithm: &'static Algorithm, bytes: &[u8]) -> String {
    digest(algorithm, bytes).as_ref().iter().map(|byte| format!("{byte:02x}")).collect()
}

fn listed((path, bytes): (&String, &Vec<u8>)) -> Value {
    let blob = [format!("blob {}\0", bytes.len()).as_bytes(), bytes].concat();
    let large = (path == WEIGHTS).then(|| json!({"oid": hex(&SHA256, bytes)}));
    json!({"path": path, "size": bytes.len(), "oid": hex(&SHA1_FOR_LEGACY_USE_ONLY, &blob), "lfs": large})
}

/// Serves `files` as the default model. Like the real hub, it redirects to a file's content.
/// `weights` may change the reply that holds the weights.
pub fn hub(files: Files, weights: impl Fn(Vec<u8>) -> Vec<u8> + Send + Sync + 'static) -> Server {
    Server::start(move |request| {
        if request.path == format!("/api/models/{DEFAULT}/tree/main?recursive=true") {
            return reply("200 OK", Value::from_iter(files.iter().map(listed)).to_string());
        }
        if let Some(file) = request.path.strip_prefix(&format!("/{DEFAULT}/resolve/main/")) {
            return reply(&format!("302 Found\r\nlocation: /content/{file}"), "");
        }
        let Some(file) = request.path.strip_prefix("/content/") else { return reply("404 No", "") };
        let whole = match request.headers.get("range") {
            Some(range) => {
                let start: usize = range["bytes=".len()..].trim_end_matches('-').parse().unwrap();
                reply("206 Partial Content", &files[file][start..])
            }
            None => reply("200 OK", &files[file]),
        };
        if file == WEIGHTS { weights(whole) } else { whole }
    })
}

/// Changes only the first reply that holds the weights.
fn hub_that_once(spoil: fn(&mut Vec<u8>)) -> Server {
    let spoiled = AtomicBool::new(false);
    hub(model::files(), move |mut reply| {
        if !spoiled.swap(true, Ordering::Relaxed) {
            spoil(&mut reply);
        }
        reply
    })
}

pub fn user_of(hub: &Server) -> Sandbox {
    let mut user = Sandbox::new();
    user.set_env("HF_ENDPOINT", &hub.url);
    write(&user, "pet", "kind: note", &"cat ".repeat(40));
    write(&user, "sky", "kind: note", &"rain ".repeat(40));
    user
}

#[track_caller]
fn assert_finds_by_meaning(user: &Sandbox) {
    assert_eq!(hits(&user.json(&["search", "猫猫猫猫"]))[0], "pet~");
    assert_eq!(hits(&user.json(&["search", "雨雨雨雨"]))[0], "sky~");
}

fn fetched(hub: &Server) -> Vec<Request> {
    hub.take().into_iter().filter(|request| request.path.starts_with("/content/")).collect()
}

fn put_in_folder(user: &Sandbox, files: Files) -> PathBuf {
    let folder = user.project.join("model");
    fs::create_dir_all(folder.join("1_Pooling")).unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.join(name), bytes).unwrap());
    folder
}

#[test]
fn the_default_model_is_downloaded_once_and_then_runs_without_the_hub() {
    let hub = hub(model::files(), |reply| reply);
    let user = user_of(&hub);
    assert!(user.ok(&ON).contains("2 of 2 notes embedded"));
    assert!(fetched(&hub).iter().all(|request| !request.path.contains("README")));
    user.ok(&ON);
    assert_finds_by_meaning(&user);
    assert!(hub.requests().is_empty());
}

#[test]
fn a_configured_mirror_goes_before_the_variable() {
    let (mirror, other) =
        (hub(model::files(), |reply| reply), Server::start(|_| reply("404 No", "")));
    let user = user_of(&other);
    user.ok(&[&ON[..], &["--mirror", &mirror.url]].concat());
    assert_finds_by_meaning(&user);
    assert!(config(&user).contains(&mirror.url) && other.requests().is_empty());
}

#[test]
fn a_terminal_shows_a_progress_bar() {
    let (release, held) = std::sync::mpsc::channel::<()>();
    let held = std::sync::Mutex::new(held);
    let hub =
        hub(model::files(), move |reply| held.lock().unwrap().recv().map_or(reply, |()| vec![]));
    let user = user_of(&hub);
    let mut terminal = Pty::spawn(&user, BIN, &ON, 80, 10);
    terminal.wait_for("Downloading the model").wait_for("░").wait_for("kB");
    drop(release);
    assert_eq!(terminal.wait_for("2 of 2 notes").exit_code(), 0);
}

#[test]
fn a_broken_download_goes_on_from_where_it_stopped_and_text_answers_meanwhile() {
    let hub = hub_that_once(|reply| reply.truncate(reply.len() - 1000));
    let user = user_of(&hub);
    assert!(user.fails(&ON).contains("could not be downloaded"));
    hub.take();
    let found = user.json(&["search", "cat"]);
    assert_eq!(hits(&found), ["pet"]);
    assert!(found["problems"][0].as_str().unwrap().contains("not downloaded yet"));
    assert!(hub.requests().is_empty());
    user.ok(&ON);
    let rest = format!("bytes={}-", model::files()[WEIGHTS].len() - 1000);
    let weights = fetched(&hub).into_iter().filter(|request| request.path.ends_with(WEIGHTS));
    assert_eq!(Vec::from_iter(weights.map(|request| request.headers["range"].clone())), [rest]);
    assert_finds_by_meaning(&user);
}

#[test]
fn a_download_that_fails_its_checksum_is_thrown_away() {
    let user = user_of(&hub_that_once(|reply| *reply.last_mut().unwrap() ^= 1));
    assert!(user.fails(&ON).contains("does not match its checksum"));
    user.ok(&ON);
    assert_finds_by_meaning(&user);
}

#[test]
fn turning_it_on_repairs_a_downloaded_model() {
    let hub = hub(model::files(), |reply| reply);
    let user = user_of(&hub);
    user.ok(&ON);
    hub.take();
    let folder = user.home.join(".cache/dsh-notes/models").join(DEFAULT.replace('/', "--"));
    fs::write(folder.join(WEIGHTS), "cut").unwrap();
    assert_eq!(hits(&user.json(&["search", "cat"])), ["pet"]);
    user.ok(&ON);
    assert_eq!(fetched(&hub).len(), 1);
    assert_finds_by_meaning(&user);
}

#[test]
fn a_model_of_another_kind_is_refused_before_its_weights_are_fetched() {
    let other_type = model::config().to_string().replace("bert", "mpnet");
    for (file, text, reason) in [
        ("config.json", &*other_type, "mpnet"),
        ("modules.json", r#"[{"type": "models.Dense"}]"#, "Dense"),
        ("1_Pooling/config.json", r#"{"pooling_mode_max_tokens": true}"#, "max_tokens"),
    ] {
        let mut files = model::files();
        files.insert(file.to_owned(), text.into());
        let hub = hub(files, |reply| reply);
        assert!(user_of(&hub).fails(&ON).contains(reason), "{reason}");
        assert!(fetched(&hub).iter().all(|request| !request.path.contains(WEIGHTS)));
    }
}

#[test]
fn a_wrong_name_or_folder_is_explained() {
    let user = user_of(&hub(model::files(), |reply| reply));
    let on = |args: [&str; 2]| user.fails(&[&ON[..], &args].concat());
    assert!(on(["--model", "../up"]).contains("owner/name"));
    assert!(on(["--folder", "nowhere"]).contains("has no config.json"));
    assert!(config(&user).is_empty());
    assert!(on(["--model", "no/such"]).contains("404"));
    user.ok(&[&ON[..], &["--model", "default"]].concat());
    assert_finds_by_meaning(&user);
}

#[test]
fn a_model_in_a_folder_needs_no_network() {
    let hub = Server::start(|_| reply("404 No", ""));
    let user = user_of(&hub);
    let folder = put_in_folder(&user, model::files());
    user.ok(&[&ON[..], &["--folder", "model"]].concat());
    assert_finds_by_meaning(&user);
    assert!(config(&user).contains(folder.to_str().unwrap()) && hub.requests().is_empty());
}

#[test]
fn weights_that_do_not_fit_their_settings_are_an_error_and_text_still_answers() {
    let user = user_of(&Server::start(|_| reply("404 No", "")));
    configure(&user, "[meaning]\non = true\nfolder = '~/project/model'");
    for (key, value) in [
        ("hidden_size", 16),
        ("hidden_size", 64),
        ("num_hidden_layers", 2),
        ("num_attention_heads", 0),
        ("max_position_embeddings", 99),
    ] {
        let (mut files, mut settings) = (model::files(), model::config());
        settings[key] = value.into();
        files.insert("config.json".to_owned(), settings.to_string().into());
        put_in_folder(&user, files);
        let found = user.json(&["search", "cat"]);
        assert_eq!(hits(&found), ["pet"]);
        assert!(found["problems"][0].as_str().unwrap().contains("cannot be run"), "{key}");
    }
}
