//! Times as people type and read them, in English and Chinese.

use std::sync::LazyLock;

use chrono::{Datelike, Days, NaiveDate, NaiveDateTime, NaiveTime, TimeZone, Timelike, Weekday};
use regex::Regex;

use super::rule::{DAY_MS, MINUTE_MS, Rule, local};
use crate::error::Result;
use crate::i18n::label;
use crate::secret::{Masked, scrub};
use crate::{error, t};

/// Each unit's length and names. The first name is the one that is stored.
const UNITS: [(i64, &[&str]); 5] = [
    (7 * DAY_MS, &["w", "week", "weeks", "周", "星期"]),
    (DAY_MS, &["d", "day", "days", "天"]),
    (60 * MINUTE_MS, &["h", "hour", "hours", "小时"]),
    (MINUTE_MS, &["m", "min", "minute", "minutes", "分钟"]),
    (1000, &["s", "second", "seconds", "秒"]),
];
const DAYS: [(&str, u64); 5] =
    [("today", 0), ("tomorrow", 1), ("今天", 0), ("明天", 1), ("后天", 2)];
/// For a day that is named without a time.
const MORNING: NaiveTime = NaiveTime::from_hms_opt(9, 0, 0).expect("a valid time");

fn tidy(text: &str) -> String {
    text.trim().to_lowercase().replace('：', ":").replace('\u{3000}', " ")
}

/// `90m`, `2 hours`, `3天`; a unit alone is one of it, and a number alone is milliseconds.
pub fn interval(text: &str) -> Result<i64> {
    let tidied = tidy(text);
    let (count, unit) =
        tidied.split_at(tidied.find(|c: char| !c.is_ascii_digit()).unwrap_or(tidied.len()));
    let length =
        UNITS.iter().find(|(_, names)| names.contains(&unit.trim().trim_start_matches('个')));
    let ms = match (count.parse::<i64>(), length) {
        (Ok(count), Some((length, _))) => count.checked_mul(*length),
        (Ok(ms), None) if unit.is_empty() => Some(ms),
        (_, Some((length, _))) if count.is_empty() => Some(*length),
        _ => None,
    };
    ms.ok_or_else(|| error!(BadInterval, value = text))
}

/// In the largest unit of the plugin's that fits, if one does.
pub fn spell_interval(ms: i64) -> Option<String> {
    let (length, names) = UNITS[..4].iter().find(|(length, _)| ms % length == 0)?;
    Some(format!("{}{}", ms / length, names[0]))
}

/// `9:00` or `9点`.
pub fn anchor(text: &str) -> Result<NaiveTime> {
    let tidied = tidy(text);
    let clock = tidied.strip_suffix('点').map_or(tidied.clone(), |hour| format!("{hour}:00"));
    NaiveTime::parse_from_str(&clock, "%R").map_err(|_| error!(BadAnchor, value = text))
}

/// From 0 for Sunday: `1`, `mon`, `Monday` or `周一`.
pub fn weekday(text: &str) -> Result<u32> {
    let text = tidy(text);
    let chinese = || {
        let day = text.trim_start_matches('周').trim_start_matches("星期");
        (0..)
            .zip("日一二三四五六".chars())
            .find(|(_, name)| day.parse() == Ok(*name))
            .map(|(dow, _)| dow)
    };
    let english = text.parse::<Weekday>().ok().map(|day| day.num_days_from_sunday());
    let found = text.parse().ok().filter(|dow| *dow < 7).or(english).or_else(chinese);
    found.ok_or_else(|| error!(BadWeekday))
}

/// What is before the clock time that ends a phrase, and that time.
fn split_clock(text: &str) -> Option<(&str, Option<NaiveTime>)> {
    static CLOCK: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?:\bat +)?([0-9]{1,2}(?::[0-9]{2}(?::[0-9]{2})?|点))$")
            .expect("valid pattern")
    });
    let Some(found) = CLOCK.captures(text) else { return Some((text, None)) };
    let clock =
        anchor(&found[1]).ok().or_else(|| NaiveTime::parse_from_str(&found[1], "%T").ok())?;
    Some((text[..text.len() - found[0].len()].trim(), Some(clock)))
}

/// One local time: `2027-03-01 9:00`, `tomorrow 9:00`, `mon 9:00`, `18:00`, `in 5h`, `5小时后`.
pub fn once(text: &str, zone: &impl TimeZone, now: i64) -> Result<Rule> {
    let (tidied, here) = (tidy(text), local(zone, now));
    let parse = || -> Option<NaiveDateTime> {
        let span =
            tidied.strip_prefix("in ").or(tidied.strip_prefix('+')).or(tidied.strip_suffix('后'));
        if let Some(span) = span {
            let ms = interval(span).ok().filter(|ms| (1000..36500 * DAY_MS).contains(ms))?;
            let then = local(zone, now + ms + 999).with_nanosecond(0)?;
            return if ms >= 10 * MINUTE_MS { then.with_second(0) } else { Some(then) };
        }
        let (day, clock) = split_clock(&tidied)?;
        let on = |days: u64| (here.date() + Days::new(days)).and_time(clock.unwrap_or(MORNING));
        let coming = || (0..=7).map(on).filter(|time| *time > here);
        if day.is_empty() {
            clock.and(coming().next())
        } else if let Some((_, days)) = DAYS.iter().find(|(name, _)| *name == day) {
            Some(on(*days))
        } else if let Some(dow) = weekday(day).ok().filter(|_| day.len() > 1) {
            coming().find(|time| time.weekday().num_days_from_sunday() == dow)
        } else {
            let date = |form| NaiveDate::parse_from_str(day.trim_end_matches('t'), form).ok();
            let date = ["%F", "%Y/%m/%d", "%Y年%m月%d日"].into_iter().find_map(date)?;
            (1970..=9999).contains(&date.year()).then(|| date.and_time(clock.unwrap_or(MORNING)))
        }
    };
    parse().map(Rule::At).ok_or_else(|| error!(BadWhen, value = text))
}

/// What [`once`] takes, or `every 2h`, `every day 9:00`, `every mon 9:00`, `每天 9:00`, `每周一 9:00`.
pub fn rule(text: &str, zone: &impl TimeZone, now: i64) -> Result<Rule> {
    let tidied = tidy(text);
    let Some(period) = tidied.strip_prefix("every ").or(tidied.strip_prefix('每')) else {
        return once(text, zone, now);
    };
    let (period, anchor) = split_clock(period).ok_or_else(|| error!(BadWhen, value = text))?;
    match weekday(period).ok().filter(|_| period.len() > 1) {
        Some(dow) => Rule::every(7 * DAY_MS, anchor.or(Some(MORNING)), Some(dow)),
        None => Rule::every(interval(period)?, anchor, None),
    }
}

/// A rule in the current language, in words that [`rule`] reads back.
pub fn describe(rule: &Rule) -> Masked {
    match *rule {
        Rule::At(at) => scrub(at.format(if at.second() == 0 { "%F %R" } else { "%F %T" })),
        Rule::Every { ms, anchor, dow } => {
            let period = match (dow, UNITS.iter().find(|(length, _)| ms % length == 0)) {
                (Some(dow), _) => label("schedule-every-dow", &dow.to_string()),
                (_, Some((length, names))) => {
                    t!(&format!("schedule-every-{}", names[0]), count = ms / length)
                }
                _ => t!("schedule-every-s", count = ms / 1000),
            };
            let clock = anchor.map(|anchor| scrub(anchor.format("%R")));
            Masked::join([&period].into_iter().chain(&clock), " ")
        }
    }
}
