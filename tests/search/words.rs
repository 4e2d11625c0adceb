//! What a query matches, in what order, and what is highlighted.

use dsh_notes::query::Query;
use serde_json::json;

use crate::assert_hits;
use crate::common::{Sandbox, assert_has};
use crate::support::{assert_fields, ids_in};

fn with_bodies(notes: &[(&str, &str)]) -> Sandbox {
    let user = Sandbox::new();
    notes.iter().for_each(|(id, body)| user.put(id, "title: ·", body));
    user
}

#[test]
fn chinese_and_latin_are_found_inside_each_other_by_commands_and_by_the_agent() {
    let user = with_bodies(&[("hit", "上线后redis连接超时了"), ("other", "时间到了")]);
    let queries = ["超时", "超", "redis", "连接 超时", "edi", "后redis连", "s连"];
    assert_hits(&user, &queries.map(|query| (query, &["hit"][..])));
    for query in queries {
        assert_eq!(ids_in(&user.tool("note_search", json!({"query": query}))), ["hit"], "{query}");
    }
}

#[test]
fn punctuation_is_looked_for_as_it_stands() {
    let user = with_bodies(&[
        ("a", "c++ calls foo_bar() on 10.0.0.1 with --force -> status:404 \"quoted\""),
        ("b", "c + + foo bar 10.0.0.2 10.0 0.1 force"),
    ]);
    let queries = ["c++", "foo_bar()", "10.0.0.1", "--force", "->", "status:404", "\"", "o_b", "-"];
    assert_hits(&user, &queries.map(|query| (query, &["a"][..])));
    assert_hits(&user, &[(".*", &[]), ("(((", &[]), ("tag:", &[]), ("is:what", &[])]);
}

#[test]
fn case_and_full_width_forms_are_ignored_on_both_sides() {
    let user = with_bodies(&[("a", "ＲＥＤＩＳ（１）Straße"), ("b", "İstanbul ΟΔΟΣ STRASSE, v2")]);
    assert_hits(
        &user,
        &[
            ("redis(1)", &["a"]),
            ("ｖ２", &["b"]),
            ("strasse", &["a", "b"]),
            ("STRAẞE", &["a", "b"]),
            ("istanbul", &["b"]),
            ("İSTANBUL", &["b"]),
            ("οδος", &["b"]),
        ],
    );
}

#[test]
fn highlights_cover_the_original_characters_where_folding_changes_length() {
    let marked = |query: &str, text: &'static str| -> Vec<&str> {
        Query::parse(query).unwrap().hits(text).into_iter().map(|hit| &text[hit]).collect()
    };
    assert_eq!(marked("key", "İİİ ßß ＫＥＹ and Key"), ["ＫＥＹ", "Key"]);
    assert_eq!(marked("ass", "Maße"), ["aß"]);
    assert_eq!(marked("se", "Maße"), ["ße"]);
    assert_eq!(marked("ist -bul", "İstanbul"), ["İst"]);
    assert_eq!(marked("\"a b\"", "x  \n a \r\n b"), ["a \r\n b"]);

    let user = with_bodies(&[("a", "İ😀ß Straße")]);
    let excerpt = json!({"text": "İ😀ß Straße", "marks": [{"start": 5, "len": 6}]});
    assert_eq!(user.json(&["search", "STRASSE"])["notes"][0]["excerpt"], excerpt);
}

#[test]
fn the_excerpt_is_around_the_first_hit_however_far_in_it_is() {
    let user = with_bodies(&[("a", &format!("{} first, then second", "ß字 ".repeat(9000)))]);
    assert_has(&user.ok(&["search", "second first"]), "ß字 first, then second");
}

#[test]
fn quotes_make_a_phrase_and_a_dash_excludes() {
    let user = with_bodies(&[
        ("apart", "pool of connection"),
        ("dashed", "connection-pool"),
        ("together", "the connection pool"),
        ("wrapped", "connection\n  pooling"),
    ]);
    assert_hits(
        &user,
        &[
            ("connection pool", &["apart", "dashed", "together", "wrapped"]),
            ("\"connection pool\"", &["together", "wrapped"]),
            ("“tion po", &["together", "wrapped"]),
            ("connection-pool", &["dashed"]),
            ("pool -pooling -the", &["apart", "dashed"]),
            ("-\"connection pool\"", &["apart", "dashed"]),
        ],
    );
}

#[test]
fn words_may_be_spread_over_title_tags_and_body_but_a_phrase_may_not() {
    let user = Sandbox::new();
    user.put("a", "title: alpha\ntags: beta, gamma", "delta");
    assert_hits(
        &user,
        &[
            ("delta gamma alpha", &["a"]),
            ("\"alpha beta\"", &[]),
            ("\"beta gamma\"", &[]),
            ("\"gamma delta\"", &[]),
            ("gammadelta", &[]),
            ("delta -gamma", &[]),
        ],
    );
}

#[test]
fn title_comes_before_tags_then_body_relevance_then_recency() {
    let user = Sandbox::new();
    let long = format!("redis {}", "other words ".repeat(900));
    let notes = [
        ("whole", "title: Redis", "", 1),
        ("title", "title: About redis", "", 2),
        ("tags", "title: a\ntags: redis", "", 3),
        ("often", "title: b", "redis redis redis", 4),
        ("newer", "title: c", "redis once here", 6),
        ("older", "title: d", "redis once", 5),
        ("diluted", "title: e", &long, 7),
        ("near", "title: Red is", "", 8),
    ];
    for (id, header, body, month) in notes {
        user.put(id, &format!("{header}\nupdatedAt: 2026-0{month}-01"), body);
    }
    assert_eq!(user.hits("redis"), notes.map(|(id, ..)| id));
    user.build_index();
    assert_eq!(user.hits("redis"), notes.map(|(id, ..)| id));
}

#[test]
fn titles_match_by_pinyin_and_fuzzily_after_exact_hits_and_are_marked() {
    let user = Sandbox::new();
    user.put("meeting", "title: Q3会议记录", "");
    user.put("deploy", "title: Deployment checklist", "");
    user.put("exact", "title: a", "hyjl deplyment");
    for query in ["huiyi", "huiyij", "yijilu", "hui yi", "q3hy"] {
        assert_eq!(user.hits(query), ["meeting"], "{query}");
    }
    assert_eq!(user.hits("huiji"), [""; 0]);
    assert_eq!(
        user.ok(&["search", "hyjl", "--format", "{id} {match}"]),
        "exact exact\nmeeting pinyin"
    );
    let found = user.json(&["search", "deplyment"]);
    assert_fields(&found["notes"][1], json!({"id": "deploy", "matches": ["fuzzy"]}));
    assert_has(&user.ok(&["search", "deplyment"]), "checklist\t≈ similar title");
    assert_eq!(user.hits("\"deplyment\""), ["exact"]);
    assert_eq!(user.hits("deplyment -checklist"), ["exact"]);
    assert_eq!(ids_in(&user.tool("note_search", json!({"query": "deplyment"}))), ["exact"]);
}
