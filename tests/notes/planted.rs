//! A store with a marker wherever a secret can stand.

use serde_json::json;

use crate::common::Sandbox;

pub const MARK: &str = "PLANTED";
pub const TOKEN: &str = "sk-PLANTED0123456789";

/// Note `span` is not sensitive; `values` and `pointer` are.
pub fn planted() -> Sandbox {
    let user = Sandbox::new();
    let key = "-----BEGIN PRIVATE KEY-----\nPLANTED\n-----END PRIVATE KEY-----";
    let dispatches = json!(json!([{"instruction": format!("use {TOKEN}")}]).to_string());
    user.put(
        "span",
        &format!("title: near {TOKEN}\ntags: {TOKEN}\ntopic: {TOKEN}\ninject: true\ndispatches: {dispatches}"),
        &format!("near\n```secret\nnear PLANTED\n```\n用{TOKEN}登录\n{key}\n~~~Secret\r\nPLANTED"),
    );
    user.put(
        "values",
        "title: \"near password: PLANTED\"\ntags: pwd=PLANTED\nsensitive: yes\ninject: true",
        "near\n- db password: x PLANTED\n密码：PLANTED\nmy token PLANTED ok\nredis://u:PLANTED@host\n\
         密码\u{3000}：PLANTED\n口令\u{3000}PLANTED\napi key\u{a0}: PLANTED\n密钥＝PLANTED\n",
    );
    user.put(
        "pointer",
        "title: near token=PLANTED\nsensitive: true\ninject: true\ninjectRole: reference",
        "near\r```secret\rPLANTED\r```",
    );
    user.put(
        "index",
        "title: 注入索引（自动）\nkind: sys",
        "## §1 挂载清单\n\n- [[pointer]] near pwd: PLANTED\n- [[missing]] near pwd: PLANTED\n",
    );
    user.write("headerless.md", format!("```secret\nPLANTED\n```\n{TOKEN}\nnear\n"));
    user.write("copy.md", user.note("values"));
    user.write("folders.json", json!([{"id": "f", "name": TOKEN}]).to_string());
    user.write("settings.json", json!(TOKEN).to_string());
    user
}
