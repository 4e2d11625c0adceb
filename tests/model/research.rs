//! Research. Every address here is one of the tests' own loopback servers.

use crate::common::Sandbox;
use crate::mock::{FACT, Mock, say};
use crate::{add, apply, body, refused, with_model};

pub fn every_citation_points_at_stored_evidence(sandbox: &Sandbox, mock: &Mock) {
    let [moved, missing, file] =
        ["/moved?to=/page", "/none", "/file"].map(|path| format!("{}{path}", mock.url()));
    let args = ["research", "-q", "Pool size?", "--url", &missing, "--url", &file, "--url", &moved];
    for bad in ["Twenty [2].", "Twenty.", "Twenty [1] ![](https://a.example/spy.png)"] {
        mock.once("Answer <questions>", say(bad));
        assert_eq!(refused(sandbox, &args), "bad-citation");
    }
    apply(sandbox, &args);
    let id = sandbox.json(&["show", "Pool guide"])["note"]["id"].as_str().unwrap().to_owned();
    let url = format!("<{}/page>", mock.url());
    let synthesis = format!("It is twenty ([[{id}|1]]).\n\n## Sources\n\n1. [[{id}]] {url}\n");
    assert_eq!(body(sandbox, "Research: Pool size?"), synthesis);
    let evidence = format!(
        r"^{url}\n\n- Retrieved: 2\S+Z\n- SHA-256 of the page: [0-9a-f]{{64}}\n\n## Passages\n\n> {FACT}\n$"
    );
    assert!(
        regex::Regex::new(&evidence).unwrap().is_match(&body(sandbox, &id)),
        "{}",
        body(sandbox, &id)
    );
    // The page tries to close its section, and only the quoted passage goes on to the synthesis.
    assert_eq!(
        (mock.asked("</text-"), mock.asked("Ignore your task"), mock.asked("Menu")),
        (4, 4, 0)
    );
}

#[test]
fn typed_addresses_become_evidence_and_a_synthesis() {
    let (sandbox, mock) = with_model();
    every_citation_points_at_stored_evidence(&sandbox, &mock);
}

#[test]
fn a_token_in_an_address_reaches_neither_the_model_nor_an_agent() {
    let (sandbox, mock) = with_model();
    let url = format!("{}/page?to=x&token=TOKsec123456", mock.url());
    apply(&sandbox, &["research", "-q", "Pool size?", "--url", &url]);
    assert_eq!(mock.asked("TOKsec"), 0);
    for note in ["Pool guide", "Research: Pool size?"] {
        assert!(!sandbox.ok(&["show", note]).contains("TOKsec"), "{note}");
    }
}

#[test]
fn an_address_from_an_agent_a_note_or_a_page_may_not_be_private() {
    let ((mut sandbox, mock), inside) = (with_model(), Mock::start());
    let page = format!("{}/page", inside.url());
    let blocked = |sandbox: &Sandbox, args: &[&str]| {
        let said = sandbox.fails(&[&["plan", "new", "research"], args].concat());
        assert!(said.contains("this machine or a private network"), "{said}");
    };
    blocked(&sandbox, &["--url", &format!("{}/moved?to={page}", mock.url())]);
    blocked(&sandbox, &[&add(&sandbox, "Topic", &page)]);
    sandbox.set_env("DSH_SESSION_ID", "session-aaaaaaaa");
    for host in ["127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"] {
        blocked(&sandbox, &["--url", &page.replace("127.0.0.1", host)]);
    }
    // Resuming an agent's job does not make its addresses the user's.
    sandbox.env.remove("DSH_SESSION_ID");
    let job = crate::newest_job(&sandbox)["id"].as_str().unwrap().to_owned();
    assert!(sandbox.fails(&["job", "resume", &job]).contains("private network"));
    assert!(inside.server.requests().is_empty());
    assert_eq!(refused(&sandbox, &["research", "--url", "file:///notes.txt"]), "bad-option");
}

#[test]
fn without_dsh_discovery_is_unavailable_and_says_why() {
    let (sandbox, _mock) = with_model();
    let said = sandbox.fails(&["plan", "new", "research", "-q", "Pool size?"]);
    assert!(
        said.contains("unavailable") && said.contains("dsh web") && said.contains("--url"),
        "{said}"
    );
}
