use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use super::*;

fn syntax() -> (Syntax, Receiver<()>) {
    let (sender, woken) = channel();
    (Syntax::new(move || sender.send(()).unwrap_or_default()), woken)
}

fn words<'a>(code: &'a str, tokens: &Tokens) -> Vec<(&'a str, Token)> {
    tokens.iter().map(|(range, token)| (code[range.clone()].trim_end(), *token)).collect()
}

fn parsed(syntax: &Syntax, woken: &Receiver<()>, language: &str, code: &str) -> Option<Tokens> {
    syntax.tokens(language, Raw::new(code));
    woken.recv_timeout(Duration::from_secs(60)).unwrap();
    syntax.tokens(language, Raw::new(code))
}

#[test]
fn code_is_plain_at_first_and_coloured_after_the_wake() {
    let (syntax, woken) = syntax();
    let code = "def 问候():  # 注释\n    return \"你好\", 42\n";
    assert!(syntax.tokens("Python title=a.py", Raw::new(code)).is_none());
    let tokens = parsed(&syntax, &woken, "Python", code).unwrap();
    let expected = [
        ("def", Token::Keyword),
        ("问候", Token::Function),
        ("# 注释", Token::Comment),
        ("return", Token::Keyword),
        ("\"你好\"", Token::String),
        ("42", Token::Number),
    ];
    assert_eq!(words(code, &tokens), expected);
}

#[test]
fn a_diff_has_added_and_removed_lines() {
    let (syntax, woken) = syntax();
    let code = " same\n-old\n+new\n";
    let tokens = parsed(&syntax, &woken, "diff", code).unwrap();
    assert_eq!(words(code, &tokens), [("-old", Token::Removed), ("+new", Token::Added)]);
}

#[test]
fn colours_move_with_an_edit_before_it_is_parsed() {
    let (syntax, woken) = syntax();
    parsed(&syntax, &woken, "json", "[\"一\", 1, \"end\"]\n");
    let code = "[\"一二\", 1, \"end\"]\n";
    let tokens = syntax.tokens("json", Raw::new(code)).unwrap();
    let expected = [("\"一二\"", Token::String), ("1", Token::Number), ("\"end\"", Token::String)];
    assert_eq!(words(code, &tokens), expected);
}

#[test]
fn borrowed_colours_always_lie_in_order_on_character_borders() {
    let (syntax, woken) = syntax();
    let mut code = "[\"一二三\", 12, \"😀\", true, \"end\"]\n".repeat(3);
    parsed(&syntax, &woken, "json", &code);
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let start = code.floor_char_boundary(random.usize(..=code.len()));
        let end = code.floor_char_boundary(start + random.usize(..4));
        code.replace_range(start..end, ["丁", "七", "\"", "1", "", "😁"][random.usize(..6)]);
        let mut last = 0;
        for (range, _) in syntax.tokens("json", Raw::new(&code)).unwrap_or_default().iter() {
            assert!(last <= range.start && code.get(range.clone()).is_some(), "{range:?} {code}");
            last = range.end;
        }
    }
    assert!(syntax.cache.lock().0.len() <= MOST_BLOCKS);
}

#[test]
fn blocks_that_look_alike_all_get_their_own_colours() {
    let (syntax, woken) = syntax();
    let blocks = ["[1, 2, 3, \"a\"]\n", "[1, 2, 3, 4]\n", "[1, 2, 3, \"a\", 5]\n"];
    let draw = || blocks.map(|code| syntax.tokens("json", Raw::new(code)));
    draw();
    while syntax.cache.lock().0.iter().filter(|block| block.parsed).count() < blocks.len() {
        woken.recv_timeout(Duration::from_secs(60)).unwrap();
        draw();
    }
    let last = draw().map(|tokens| tokens.unwrap().last().unwrap().1);
    assert_eq!(last, [Token::String, Token::Number, Token::Number]);
}

#[test]
fn an_unknown_language_stays_plain_and_none_starts_no_thread() {
    let (syntax, woken) = syntax();
    assert!(syntax.tokens("", Raw::new("1\n")).is_none());
    assert!(syntax.worker.get().is_none());
    assert!(parsed(&syntax, &woken, "secret", "1\n").is_none());
}

#[test]
fn the_usual_names_of_languages_are_known() {
    let grammars = Grammars::load();
    let names = "rust rs js javascript ts typescript jsx tsx py bash sh shell zsh go golang c cpp \
        c++ java kotlin swift csharp ruby php sql yaml yml toml json html css xml dockerfile md lua";
    for name in names.split_whitespace() {
        assert!(grammars.parse(name, "").is_some(), "{name}");
    }
}
