use super::*;

fn masked(text: &str, sensitive: bool) -> String {
    let hidden = Mask { id: "n-1", sensitive }.value(text);
    hidden.replace("******（敏感，note_get n-1 获取）", "█")
}

#[test]
fn a_sensitive_notes_values_are_hidden() {
    for (text, expected) in [
        ("- db password: x y", "- db password: █"),
        ("\"api_key\": \"k\",", "\"api_key\": █"),
        ("my token AB12 ok", "my token █ ok"),
        ("password token AB12", "password token █"),
        ("密码：假的口令2\r\nnext", "密码：█\r\nnext"),
        ("数据库密码是abc123别外传", "数据库密码是█别外传"),
        ("**password**: abcD1", "**password**: █"),
        ("**Password:** abcD1", "**Password:** █"),
        ("url: x, password=abc", "url: x, password=█"),
        ("ssh: root@10.0.0.1", "ssh: █"),
        ("| password | hunter2 |", "| password | █ |"),
        ("password:\n  hunter2\nok", "password:\n  █\nok"),
        ("postgres://app:pa55@db/x", "postgres://app:█@db/x"),
        ("Authorization: Bearer abcdefghijklmnop", "Authorization: Bearer █"),
        ("password: ******real", "password: █"),
    ] {
        assert_eq!(masked(text, true), expected);
        assert_eq!(masked(text, false), text);
        assert!(Raw::from(text).holds_credential(), "{text}");
    }
}

#[test]
fn ordinary_talk_about_credentials_stays() {
    for text in [
        "token expires soon",
        "the password is stored elsewhere",
        "密码每月更换",
        "task-management-tool",
    ] {
        assert_eq!(masked(text, true), text);
    }
    assert_eq!(masked("sk-learn-pipelines", false), "sk-learn-pipelines");
}

#[test]
fn tokens_and_private_keys_are_hidden_in_every_note() {
    let tail = "FAKE0000FAKE0000FAKE0000FAKE0000";
    for start in [
        "sk-",
        "ghp_",
        "github_pat_",
        "glpat-",
        "xoxb-",
        "sk_live_",
        "AIza",
        "eyJhbGciOiJI.eyJzdWIiOiIx.",
    ] {
        assert_eq!(masked(&format!("用{start}{tail}登录"), false), "用█登录");
    }
    assert_eq!(masked("AKIAFAKE0000FAKE0000", false), "█");
    let (begin, end) = ("-----BEGIN RSA PRIVATE KEY-----", "-----END RSA PRIVATE KEY-----");
    assert_eq!(masked(&format!("{begin}\nAA\nBB\n{end}\n"), false), format!("{begin}\n█\n{end}\n"));
    assert_eq!(masked(&format!("{begin}\nAA\nBB"), false), format!("{begin}\n█"));
}

#[test]
fn spans_and_their_near_misses_are_hidden() {
    let three = "🔒 机密区（3 行，note_get reveal 获取）";
    for span in [
        "```secret\nX\n```",
        "``` Secret\r\nX\r\n```",
        "~~~secret\nX\n~~~",
        "````secret\n```X\n````",
        "- ```secret\n  X\n  ```",
        "> ```secret\n> X\n> ```",
    ] {
        assert_eq!(masked(&format!("a\n{span}\nb"), false), format!("a\n{three}\nb"));
    }
    assert_eq!(masked("```secret\n  ```\nX\n", false), format!("{three}\n"));
    assert_eq!(masked("```sh\nsecret\n```", false), "```sh\nsecret\n```");
}

#[test]
fn masking_never_panics_and_a_span_never_shows() {
    let pieces = [
        "password", "密码", ":", "：", " ", "\n", "\r\n", "*", "|", "`", "```", "~~~", "中", "aB1",
        "ssh", "=", "://", "@", "\u{a0}", "“",
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let mut noise =
            || (0..rng.usize(..10)).map(|_| pieces[rng.usize(..pieces.len())]).collect::<String>();
        let text = format!("{}\n```secret\nMARK\n```\n{}", noise(), noise());
        assert!(!masked(&text, true).contains("MARK"), "{text:?}");
        assert!(!Raw::from(&*text).harmless_lines().any(|line| line.contains("MARK")));
    }
}

#[test]
fn placeholders_are_recognised_and_not_masked_twice() {
    let mask = Mask { id: "n-1", sensitive: true };
    let once = mask.value("pwd: a\n```secret\nb\n```");
    assert_eq!(Raw::from(&*once).placeholders(), 2);
    assert_eq!(mask.value(&once), once);
}
