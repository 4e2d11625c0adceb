//! The manual's tables of commands, keys and settings come from the program's own.
//! `UPDATE_DOCS=1 cargo test --test settings manual` writes them again.

use std::path::Path;

use serde_json::Value;

use super::*;

const START: &str = "<!-- generated -->\n";
const END: &str = "<!-- end of generated -->\n";

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn assert_current(page: &str, table: &str) {
    let path = root().join("docs").join(page);
    let text = std::fs::read_to_string(&path).unwrap();
    let (head, tail) = (text.split_once(START).unwrap().0, text.split_once(END).unwrap().1);
    let current = [head, START, table, END, tail].concat();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, &current).unwrap();
    }
    assert!(
        std::fs::read_to_string(&path).unwrap() == current,
        "{page} is outdated: set UPDATE_DOCS=1"
    );
}

fn row(cells: &[&str]) -> String {
    let cells: Vec<_> = cells.iter().map(|cell| cell.replace('|', "\\|")).collect();
    format!("| {} |\n", cells.join(" | "))
}

fn code(value: &Value) -> String {
    value
        .as_str()
        .filter(|text| !text.is_empty())
        .map(|text| format!("`{text}`"))
        .unwrap_or_default()
}

fn command_rows(command: &clap::Command, path: &str, table: &mut String) {
    for inner in command.get_subcommands().filter(|it| !it.is_hide_set() && it.get_name() != "help")
    {
        let path = format!("{path}{} ", inner.get_name());
        let shown = inner
            .get_arguments()
            .filter(|arg| !arg.is_hide_set() && !arg.is_global_set() && arg.get_id() != "help");
        let word = |arg: &clap::Arg| {
            let name = arg
                .get_long()
                .map_or(arg.get_id().as_str().to_uppercase(), |long| format!("--{long}"));
            if arg.is_positional() && !arg.is_required_set() { format!("[{name}]") } else { name }
        };
        let (words, flags): (Vec<_>, Vec<_>) = shown.partition(|arg| arg.is_positional());
        let [words, flags] =
            [words, flags].map(|args| args.into_iter().map(word).collect::<Vec<_>>().join(" "));
        if !inner.is_subcommand_required_set() {
            let (usage, about) = (format!("{path}{words}"), inner.get_about().unwrap().to_string());
            *table += &row(&[&code(&usage.trim().into()), &about, &code(&flags.into())]);
        }
        command_rows(inner, &path, table);
    }
}

#[test]
fn the_table_of_commands_is_current() {
    let mut table = "| Command | Does | Flags |\n|---|---|---|\n".to_owned();
    command_rows(&dsh_notes::cli::Cli::described(), "", &mut table);
    assert_current("commands.md", &table);
}

#[test]
fn the_table_of_keys_is_current() {
    let mut user = Sandbox::new();
    let english = user.json(&["keys"])["keys"].take();
    user.set_env("LANG", "zh_CN.UTF-8");
    let chinese = user.json(&["keys"])["keys"].take();
    let (mut table, mut heading) = (String::new(), String::new());
    for (key, translated) in english.as_array().unwrap().iter().zip(chinese.as_array().unwrap()) {
        let keys: Vec<_> = key["keys"].as_array().unwrap().iter().map(code).collect();
        let place =
            if keys.is_empty() { "In the palette only".to_owned() } else { code(&key["place"]) };
        if std::mem::replace(&mut heading, place) != heading {
            table +=
                &format!("\n## {heading}\n\n| Keys | Does | 作用 | Action |\n|---|---|---|---|\n");
        }
        let about = [key, translated].map(|row| row["about"].as_str().unwrap());
        table += &row(&[&keys.join(" "), about[0], about[1], &code(&key["action"])]);
    }
    assert_current("keys.md", &table);
}

#[test]
fn the_table_of_settings_is_current() {
    let mut table = "| Setting | Default | Means |\n|---|---|---|\n".to_owned();
    let rows = Sandbox::new().json(&["config"])["settings"].take();
    for (setting, shown) in dsh_notes::ops::settings::SETTINGS.iter().zip(rows.as_array().unwrap())
    {
        let shared = if setting.home == dsh_notes::ops::settings::Home::Own { "" } else { " †" };
        let key = code(&shown["key"]) + shared;
        table += &row(&[&key, &code(&shown["default"]), shown["about"].as_str().unwrap()]);
    }
    assert_current("configuration.md", &table);
}

#[test]
fn every_link_in_the_manual_leads_to_a_file_and_a_heading() {
    let link =
        regex::Regex::new(r"\]\(([\w./-]*\.(?:md|toml|png|rs|sh))?(?:#([^)\s]+))?\)").unwrap();
    let code = regex::Regex::new(r"(?s)```.*?```|`[^`\n]*`").unwrap();
    let pages = [root().to_owned(), root().join("docs")]
        .into_iter()
        .flat_map(|dir| dir.read_dir().unwrap());
    let pages = pages
        .map(|page| page.unwrap().path())
        .filter(|path| path.extension().is_some_and(|end| end == "md"));
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase();
        words.replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
    };
    let mut followed = 0;
    for page in pages {
        for found in
            link.captures_iter(&code.replace_all(&std::fs::read_to_string(&page).unwrap(), ""))
        {
            let target = found
                .get(1)
                .map_or(page.clone(), |file| page.parent().unwrap().join(file.as_str()));
            let text =
                std::fs::read(&target).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
            let has = |text: String| {
                found.get(2).is_none_or(|it| {
                    text.lines().any(|line| line.starts_with('#') && anchor(line) == it.as_str())
                })
            };
            assert!(text.is_ok_and(has), "{}: {}", page.display(), &found[0]);
            followed += 1;
        }
    }
    assert!(followed > 50);
}
