//! Seeded stores of English and Chinese notes, as the plugin would write them.

use std::fs;
use std::path::PathBuf;

use dsh_notes::note::{new_id, time};
use fastrand::Rng;
use serde_json::json;

use crate::lab::Lab;

/// Every title starts with this, so that a screen shows whether it has any.
pub const TITLE_MARK: &str = "No.";
/// So does every file name.
pub const NAME_MARK: &str = "n-m";
/// In about one note in ten.
pub const COMMON_WORD: &str = "idempotent";
/// In the text of one old note, whose title is [`RARE_TITLE`].
pub const RARE_WORD: &str = "zyzzyva";
pub const RARE_TITLE: &str = "NEEDLE";

const START_MS: i64 = 1_750_000_000_000;
const YEAR_MS: i64 = 365 * 24 * 60 * 60 * 1000;
const FOLDERS: usize = 100;
const INJECTED: usize = 20;
const HUB: &str = "n-mhub00000000";
const HISTORY_BYTES: usize = 50 << 20;

const ENGLISH: &str = "the of to and a in is it we for that on with not this when after before each \
    should request cache build test deploy error retry queue index schema timeout worker branch \
    release config client server latency migration rollback review session budget thread buffer \
    snapshot replica gateway upstream fixture payload manifest cursor throttle checksum pgbouncer \
    redis kafka nginx webhook backlog canary quorum shard sidecar heartbeat compaction";
const CHINESE: &str = "的 了 在 是 我们 需要 这个 可以 如果 之后 之前 已经 没有 问题 方案 配置 接口 服务 \
    数据库 连接池 超时 缓存 部署 测试 日志 回滚 发布 权限 队列 索引 迁移 监控 告警 重试 线程 分支 评审 \
    会话 预算 性能 结论 原因 影响 上线 排查 兼容 依赖 版本 文档 备份 网关 灰度 限流 事务 快照 副本";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Plain,
    /// Every note is in one folder, has three of 10,000 tags and links to the sample; one
    /// more mount makes 200, and the history is full.
    Awkward,
    /// The survey makes the sample 10 MB long.
    LargeNote,
}

pub struct Store {
    pub dir: PathBuf,
    pub size: usize,
    /// The ids of two ordinary notes.
    pub sample: String,
    pub other: String,
}

struct Writer {
    rng: Rng,
    /// English, then Chinese.
    words: [Vec<&'static str>; 2],
    chinese: bool,
    awkward: bool,
    /// Notes to link to.
    ids: Vec<String>,
}

impl Writer {
    fn new(seed: u64) -> Self {
        let words = [ENGLISH, CHINESE].map(|words| words.split_whitespace().collect());
        Self { rng: Rng::with_seed(seed), words, chinese: false, awkward: false, ids: Vec::new() }
    }

    /// A place in a list whose first items are by far the most used.
    fn skewed(&mut self, len: usize) -> usize {
        (self.rng.f64().powi(2) * len as f64) as usize
    }

    /// Chinese text has English terms in it, with no space around them.
    fn words(&mut self, count: std::ops::Range<usize>) -> String {
        let count = self.rng.usize(count);
        let word = |_| {
            let language = usize::from(self.chinese && self.rng.u8(..12) > 0);
            let at = self.skewed(self.words[language].len());
            self.words[language][at]
        };
        (0..count).map(word).collect::<Vec<_>>().join(if self.chinese { "" } else { " " })
    }

    fn sentence(&mut self) -> String {
        let (start, end, term) = (self.words(3..10), self.words(2..8), self.words(1..3));
        let middle = match self.rng.u8(..12) {
            0 => format!("**{term}**"),
            1 => format!("`{term}`"),
            2 if !self.ids.is_empty() => {
                let at = self.skewed(self.ids.len());
                format!("[[{}]]", self.ids[at])
            }
            _ => term,
        };
        if self.chinese {
            format!("{start}{middle}，{end}。")
        } else {
            format!("{start} {middle}, {end}. ")
        }
    }

    fn lines(&mut self, line: impl Fn(String, String) -> String) -> String {
        (0..self.rng.usize(2..6)).map(|_| line(self.words(2..6), self.words(1..4)) + "\n").collect()
    }

    fn block(&mut self) -> String {
        match self.rng.u8(..20) {
            0..3 => format!("## {}\n", self.words(2..5)),
            3..6 => self.lines(|a, b| format!("- {a} {b}")),
            6 => self.lines(|a, _| format!("- [ ] {a}")),
            7 => format!("```rust\n{}```\n", self.lines(|a, b| format!("run(\"{a}\"); // {b}"))),
            8 => format!("| a | b |\n|---|---|\n{}", self.lines(|a, b| format!("| {a} | {b} |"))),
            9 => format!("> {}\n", self.sentence().trim_end()),
            _ => {
                (0..self.rng.usize(1..6))
                    .map(|_| self.sentence())
                    .collect::<String>()
                    .trim_end()
                    .to_owned()
                    + "\n"
            }
        }
    }

    fn body(&mut self, bytes: usize) -> String {
        let mut body = self.block();
        while body.len() < bytes {
            body = body + "\n" + &self.block();
        }
        body
    }

    fn injected(&self) -> usize {
        if self.awkward { 398 } else { INJECTED }
    }

    /// The `number`th note. The first few are injected, half of them as references.
    fn note(&mut self, number: usize) -> (String, String) {
        self.chinese = self.rng.bool();
        let created = START_MS + self.rng.i64(0..YEAR_MS);
        let id = new_id("n", created, self.rng.u64(..));
        let id = if self.awkward && number == self.injected() + 1 { HUB.to_owned() } else { id };
        let bytes = if number % 1000 == 999 {
            100_000
        } else {
            (250.0 * 14f64.powf(self.rng.f64())) as usize
        };
        let mut body = self.body(bytes);
        if number % 10 == 3 {
            body += &format!("\n{COMMON_WORD}\n");
        }
        let sensitive = number.is_multiple_of(50);
        if sensitive {
            body += "\n- password: made-up-1\n\n```secret\nmade up too\n```\n";
        }
        let mut tags: Vec<_> = (0..self.rng.usize(..4)).map(|_| self.words(1..2)).collect();
        let mut folder = Some(self.rng.usize(..FOLDERS * 5 / 4)).filter(|&it| it < FOLDERS);
        if self.awkward {
            tags = (0..3).map(|_| format!("tag{}", self.rng.usize(..10_000))).collect();
            folder = Some(0);
            body += &format!("\nSee [[{HUB}]].\n");
        }
        let fields = Fields {
            title: format!("{TITLE_MARK}{number} {}", self.words(2..7)),
            folder: folder.map(|folder| format!("f-{folder}")).unwrap_or_default(),
            tags: tags.join(", "),
            kind: ["note", "decision", "todo", "link", "quote"][self.skewed(5)],
            pinned: number % 200 == 7,
            role: (number < self.injected() && (number < INJECTED || number % 2 == 1))
                .then(|| ["convention", "reference"][number % 2]),
            sensitive,
        };
        let text = fields.header(&id, created) + &body;
        self.ids.push(id.clone());
        (id, text)
    }
}

#[derive(Default)]
struct Fields {
    title: String,
    folder: String,
    tags: String,
    kind: &'static str,
    pinned: bool,
    role: Option<&'static str>,
    sensitive: bool,
}

impl Fields {
    fn header(&self, id: &str, created: i64) -> String {
        let Self { title, folder, tags, kind, sensitive, .. } = self;
        let (time, inject) = (time::format(created), self.role.is_some());
        let status = if self.pinned { "pinned" } else { "active" };
        let role = self.role.map(|role| format!("injectRole: {role}\n")).unwrap_or_default();
        format!(
            "---\nid: {id}\ntitle: {title}\ntopic: 未分类\nworkspace: lantern\nfolder: {folder}\n\
             tags: {tags}\nkind: {kind}\nstatus: {status}\ninject: {inject}\n{role}injectEver: {inject}\n\
             injectTo: \nsensitive: {sensitive}\ncreatedAt: \"{time}\"\nupdatedAt: \"{time}\"\n\
             sessionId: session-0b7a41c6-93de-4f02-8c55-6e1d27a9f3b8\ncwd: /home/user/code/lantern\n\
             logDate: \nmergedFrom: \ndispatches: \"[]\"\narchivedAt: \ndeleted: false\n---\n"
        )
    }
}

pub fn store(lab: &Lab, seed: u64, size: usize, shape: Shape) -> Store {
    assert!(size > INJECTED, "a store needs more than {INJECTED} notes");
    eprintln!("Writing {size} notes");
    let (mut writer, dir) = (Writer::new(seed), lab.path(&format!("store-{size}")));
    writer.awkward = shape == Shape::Awkward;
    let (injected, mut history) = (writer.injected(), 0);
    fs::create_dir(&dir).unwrap();
    let write = |file: &str, text: String| fs::write(dir.join(file), text).unwrap();
    for number in 0..size {
        let (id, text) = writer.note(number);
        for second in (0..20).filter(|_| writer.awkward) {
            history += text.len();
            if history < HISTORY_BYTES {
                let file = format!(".history/{id}/2026-01-01T00-00-{second:02}.000Z.1.{second}.md");
                crate::lab::write(&dir.join(file), &text);
            }
        }
        write(&format!("{id}.md"), text);
    }
    let mount = |id: &String| format!("- [[{id}]] 何时查我：when it is needed\n");
    let mounts: String = writer.ids[..injected].iter().skip(1).step_by(2).map(mount).collect();
    for (id, title, kind, body) in [
        ("n-index", "注入索引（自动）", "sys", format!("## §1 挂载清单\n\n{mounts}")),
        ("n-rare", RARE_TITLE, "note", format!("{RARE_WORD}\n")),
    ] {
        let fields = Fields { title: title.to_owned(), kind, ..Fields::default() };
        write(&format!("{id}.md"), fields.header(id, START_MS) + &body);
    }
    // Ten at the top, thirty below them and sixty below those.
    let folder = |at: usize| {
        let mut folder = json!({"id": format!("f-{at}"), "name": writer.words(1..3), "order": at});
        if at >= 10 {
            folder["parent"] = format!("f-{}", if at < 40 { at % 10 } else { 10 + at % 30 }).into();
        }
        folder
    };
    write("folders.json", format!("{:#}", (0..FOLDERS).map(folder).collect::<serde_json::Value>()));
    write("settings.json", json!({"indexNoteId": "n-index"}).to_string());
    // Otherwise the kernel would be writing these files out while something is being timed.
    rustix::fs::sync();
    Store {
        dir,
        size,
        sample: writer.ids[injected + 1].clone(),
        other: writer.ids[injected + 2].clone(),
    }
}

/// Markdown in both languages, or with `one_line` the same kind of prose without a line end.
pub fn long_text(seed: u64, bytes: usize, one_line: bool) -> String {
    let (mut writer, mut text) = (Writer::new(seed), String::new());
    while text.len() < bytes {
        writer.chinese = !writer.chinese;
        text += &if one_line { writer.sentence() } else { writer.body(1000) + "\n" };
    }
    text
}
