//! Runs a real DSH in a scratch home, with the mock model as its only peer.
#![allow(dead_code, unused_macros, reason = "each test binary uses a part of this")]

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::net::TcpStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use dsh_notes::dsh::{Bridge, Home};
use rustix::process::{Pid, Signal, kill_process_group};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::model::{ANSWER, Model, Request};

const PATIENCE: Duration = Duration::from_secs(120);

/// Makes two ignored tests of each `fn(&World, &Dsh)`. `Dsh`, `Version` and `World` must be in scope.
macro_rules! on_both_versions {
    ($($test:ident),* $(,)?) => {
        on_both_versions!(dsh_0_1 Old: $($test)*);
        on_both_versions!(dsh_0_2 New: $($test)*);
    };
    ($module:ident $version:ident: $($test:ident)*) => {
        mod $module {
            use super::{Dsh, Version, World};
            $(
                #[test]
                #[ignore = "needs a real DSH"]
                fn $test() {
                    let world = World::new();
                    super::$test(&world, &Dsh::new(Version::$version, world.dsh.root()));
                }
            )*
        }
    };
}

#[derive(Clone, Copy, PartialEq)]
pub enum Version {
    /// 0.1.0-rc.8
    Old,
    /// 0.2.1-rc.2
    New,
}

pub struct Dsh {
    pub model: Model,
    pub version: Version,
    /// What it is started with, besides `PATH`, `HOME` and `DSH_HOME`.
    pub env: Vec<(&'static str, OsString)>,
    home: PathBuf,
    /// Its `HOME`, and where it starts and logs.
    scratch: TempDir,
}

impl Dsh {
    pub fn new(version: Version, home: &Path) -> Self {
        let (model, scratch) = (Model::start(), TempDir::new().unwrap());
        let env = vec![
            ("TMPDIR", scratch.path().into()),
            ("DSH_TELEMETRY_DISABLED", "1".into()),
            ("DEEPSEEK_API_KEY", "sk-made-up".into()),
            ("DEEPSEEK_BASE_URL", (&model.url).into()),
            ("DEEPSEEK_SEARCH_BASE_URL", (&model.url).into()),
        ];
        Self { model, version, env, home: home.to_owned(), scratch }
    }

    /// Runs one turn in a new session, which must succeed, and gives its last request.
    pub fn headless(&self, cwd: &Path) -> Request {
        let mut process = self.spawn(&["--profile", "headless", "hello"], cwd);
        let status = self.wait_for("DSH to exit", || process.0.try_wait().unwrap());
        assert!(status.success() && self.log().contains(ANSWER), "{status}\n{}", self.log());
        self.model.turns().pop().unwrap()
    }

    /// Starts `dsh web`, the only way to hold a conversation on both versions.
    pub fn web(&self) -> Web<'_> {
        let mut process = self.spawn(&["web", "--port", "0", "--no-open"], self.scratch.path());
        let url = self.wait_for("DSH to listen", || {
            assert!(process.0.try_wait().unwrap().is_none(), "DSH stopped:\n{}", self.log());
            let log = self.log();
            let (line, _) = log.split_once("dsh web: http://")?.1.split_once('\n')?;
            line.split_whitespace().next().map(str::to_owned)
        });
        let address = url.split('/').next().unwrap().to_owned();
        assert!(address.starts_with("127.0.0.1:"), "{url}");
        let mut web = Web { dsh: self, address, cookie: String::new(), _process: process };
        if let Some((_, token)) = url.split_once("token=") {
            let (head, _) = web.http(&format!("GET /connect?token={token}"), "");
            let mut fields = head.lines().filter_map(|line| line.split_once(": "));
            let (_, cookie) =
                fields.find(|(name, _)| name.eq_ignore_ascii_case("set-cookie")).unwrap();
            web.cookie = cookie.split(';').next().unwrap().to_owned();
        }
        web
    }

    pub fn wait_for<T>(&self, what: &str, mut ready: impl FnMut() -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            if let Some(value) = ready() {
                return value;
            }
            assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}\n{}", self.log());
            thread::sleep(Duration::from_millis(100));
        }
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.scratch.path().join("log")).unwrap_or_default()
    }

    pub fn program(&self) -> OsString {
        let variable = match self.version {
            Version::Old => "DSH_OLD_BIN",
            Version::New => "DSH_NEW_BIN",
        };
        env::var_os(variable)
            .unwrap_or_else(|| panic!("set {variable} to a dsh; .ci/run shows how"))
    }

    /// Waits until the installed bridge of a running `dsh web` listens.
    pub fn bridge(&self) -> Bridge {
        self.wait_for("the bridge to listen", || Home::new(self.home.clone()).bridge())
    }

    fn spawn(&self, args: &[&str], cwd: &Path) -> Process {
        let program = self.program();
        let log = File::create(self.scratch.path().join("log")).unwrap();
        let child = Command::new(&program)
            .args(args)
            .current_dir(cwd)
            .env_clear()
            .env("PATH", env::var_os("PATH").unwrap())
            .env("HOME", self.scratch.path())
            .env("DSH_HOME", &self.home)
            .envs(self.env.iter().cloned())
            .stdin(Stdio::null())
            .stdout(log.try_clone().unwrap())
            .stderr(log)
            .process_group(0)
            .spawn();
        Process(child.unwrap_or_else(|cause| panic!("cannot run {}: {cause}", program.display())))
    }
}

/// Ends with its test, along with whatever its launcher started.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        if self.0.try_wait().is_ok_and(|status| status.is_none()) {
            let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
            let _ = self.0.wait();
        }
    }
}

pub struct Web<'a> {
    dsh: &'a Dsh,
    address: String,
    cookie: String,
    _process: Process,
}

impl Web<'_> {
    pub fn session(&self, cwd: &Path) -> String {
        self.api("create", &json!({"cwd": cwd}))["sessionId"].as_str().unwrap().to_owned()
    }

    /// Sends a prompt and gives the last request of its turn.
    pub fn turn(&self, session: &str) -> Request {
        let done = self.dsh.model.turns().len();
        let text = format!("prompt {done}");
        let content = [json!({"type": "text", "text": text})];
        let prompt =
            json!({"sessionId": session, "requestId": text, "mode": "queue", "content": content});
        self.api("prompt", &prompt);
        self.dsh.wait_for("the model to be asked", || self.dsh.model.turns().get(done).cloned())
    }

    /// Takes turns until DSH has noticed a change to its patch file.
    pub fn turn_until(
        &self,
        session: &str,
        what: &str,
        ready: impl Fn(&Request) -> bool,
    ) -> Request {
        self.dsh.wait_for(what, || {
            thread::sleep(Duration::from_millis(500));
            Some(self.turn(session)).filter(&ready)
        })
    }

    pub fn api(&self, verb: &str, request: &Value) -> Value {
        let (method, payload) = match self.dsh.version {
            Version::Old => (format!("session.{verb}"), request.clone()),
            Version::New => (format!("session/{verb}"), json!({"args": {"request": request}})),
        };
        let call =
            json!({"type": "client-request", "rpcId": "1", "method": method, "payload": payload});
        let (head, body) = self.http(&format!("POST /api/{method}"), &call.to_string());
        let reply: Value = serde_json::from_str(&body).unwrap_or_else(|_| panic!("{head}\n{body}"));
        assert_eq!(reply["result"]["ok"], true, "{reply}");
        reply["result"]["value"].clone()
    }

    /// HTTP/1.0, so that the answer is not chunked.
    fn http(&self, request: &str, body: &str) -> (String, String) {
        let Self { address, cookie, .. } = self;
        let mut stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let fields =
            format!("Host: {address}\r\nCookie: {cookie}\r\nContent-Type: application/json");
        let length = body.len();
        write!(stream, "{request} HTTP/1.0\r\n{fields}\r\nContent-Length: {length}\r\n\r\n{body}")
            .unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        (head.to_owned(), body.to_owned())
    }
}
