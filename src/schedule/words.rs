//! Times as people type and read them, in English and Chinese.

use std::sync::LazyLock;

use chrono::{Datelike, Days, NaiveDate, NaiveDateTime, NaiveTime, TimeZone, Timelike, Weekday};
use regex::Regex;

use super::rule::{MINUTE_MS, Rule, local};
use crate::error::Result;
use crate::i18n::label;
use crate::note::time::DAY_MS;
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

/// Words with a plainer form that means the same.
const SAME: [(&str, &str); 7] = [
    ("：", ":"),
    ("\u{3000}", " "),
    ("半个小时", " 30分钟"),
    ("半小时", " 30分钟"),
    ("今晚", "今天晚上"),
    ("明晚", "明天晚上"),
    ("明早", "明天早上"),
];

/// `三`, `十二` or `二十五`.
fn chinese_number(text: &str) -> Option<usize> {
    let digit = |text: &str| {
        "一二三四五六七八九"
            .find(&text.replace('两', "二"))
            .filter(|_| text.len() == 3)
            .map(|at| at / 3 + 1)
    };
    let or = |text: &str, absent| if text.is_empty() { Some(absent) } else { digit(text) };
    match text.split_once('十') {
        Some((tens, ones)) => Some(or(tens, 1)? * 10 + or(ones, 0)?),
        None => digit(text),
    }
}

fn tidy(text: &str) -> String {
    static COUNT: LazyLock<Regex> = LazyLock::new(|| {
        let pattern =
            "((?:周|星期)[一二三四五六])|([一二两三四五六七八九十]+)(点|个?小时|分|天|周|个?星期)";
        Regex::new(pattern).expect("valid pattern")
    });
    let narrow =
        |c| if ('０'..='９').contains(&c) { char::from(c as u32 as u8 + 0x20) } else { c };
    let text: String = text.trim().to_lowercase().chars().map(narrow).collect();
    if text.is_ascii() {
        return text;
    }
    let text = SAME.iter().fold(text, |text, (word, plain)| text.replace(word, plain));
    let in_digits =
        |found: &regex::Captures<'_>| match found.get(2).and_then(|it| chinese_number(it.as_str()))
        {
            Some(number) => format!("{number}{}", &found[3]),
            None => found[0].to_owned(),
        };
    COUNT.replace_all(text.trim(), in_digits).into_owned()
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

/// `9:00`, `9am` or `下午3点半`.
pub fn anchor(text: &str) -> Result<NaiveTime> {
    let tidied = tidy(text);
    let alone =
        split_clock(&tidied).and_then(|(before, clock)| clock.filter(|_| before.is_empty()));
    alone.filter(|clock| clock.second() == 0).ok_or_else(|| error!(BadAnchor, value = text))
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
        let pattern = r"(?x) (?:\bat\ +)? (?<part>凌晨|早上|上午|中午|下午|晚上)? \ * (?<hour>[0-9]{1,2})
            (?: :(?<minute>[0-9]{2}) (?::(?<second>[0-9]{2}))? | (?<dot>点) (?:(?<half>半)|(?<past>[0-9]{1,2})分?)? )?
            \ ?(?<side>am|pm)?$";
        Regex::new(pattern).expect("valid pattern")
    });
    let is_clock = |found: &regex::Captures<'_>| {
        ["minute", "dot", "side"].iter().any(|it| found.name(it).is_some())
    };
    let Some(found) = CLOCK.captures(text).filter(is_clock) else { return Some((text, None)) };
    let number = |name| found.name(name).and_then(|it| it.as_str().parse::<u32>().ok());
    let half_of_day = found.name("side").or(found.name("part")).map_or("", |it| it.as_str());
    let hour = match (half_of_day, number("hour")?) {
        // Twelve at night could be the start of the named day or its end.
        ("晚上", 0..=4 | 12) | ("am" | "pm", 0 | 13..) => return None,
        ("中午", 3..=10) | ("凌晨" | "早上" | "上午", 13..) => return None,
        _ if found.name("side").and(found.name("part")).is_some() => return None,
        ("am" | "凌晨", 12) => 0,
        ("pm" | "下午" | "晚上", hour @ 0..=11) | ("中午", hour @ ..3) => hour + 12,
        (_, hour) => hour,
    };
    let minute = number("minute").or(number("past")).or(found.name("half").map(|_| 30));
    let clock = NaiveTime::from_hms_opt(hour, minute.unwrap_or(0), number("second").unwrap_or(0))?;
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
        } else if let Some(dow) = day.strip_prefix('下').and_then(|day| weekday(day).ok()) {
            let to_monday = 7 - here.weekday().num_days_from_monday();
            Some(on((to_monday + (dow + 6) % 7).into()))
        } else if day.contains('月') && !day.contains('年') {
            let date = |year| {
                NaiveDate::parse_from_str(
                    &format!("{year}年{}", day.replace('号', "日")),
                    "%Y年%m月%d日",
                )
                .ok()
            };
            let dates = (here.year()..=here.year() + 1).filter_map(date);
            dates
                .map(|date| date.and_time(clock.unwrap_or(MORNING)))
                .find(|time| time.date() >= here.date())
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_as_people_say_them() {
        let saturday_noon = crate::note::time::parse("2027-01-02T12:00:00Z").unwrap();
        let read = |text| match rule(text, &chrono::Utc, saturday_noon) {
            Ok(Rule::At(at)) => at.format("%y %m-%d %R").to_string().replace("27 ", ""),
            Ok(Rule::Every { ms, anchor, dow }) => {
                format!("{}h {anchor:?} {dow:?}", ms / 60 / MINUTE_MS)
            }
            Err(_) => "refused".to_owned(),
        };
        for (text, meant) in [
            ("3pm", "01-02 15:00"),
            ("tomorrow at 12:30am", "01-03 00:30"),
            ("明天下午3点", "01-03 15:00"),
            ("今晚八点半", "01-02 20:30"),
            ("明天９：００", "01-03 09:00"),
            ("半小时后", "01-02 12:30"),
            ("两小时后", "01-02 14:00"),
            ("下周一 9：00", "01-04 09:00"),
            ("下周日", "01-10 09:00"),
            ("周三十一点二十五分", "01-06 11:25"),
            ("1月5日 9:00", "01-05 09:00"),
            ("1月2日", "01-02 09:00"),
            ("1月1日", "28 01-01 09:00"),
            ("2027-03-01", "03-01 09:00"),
            ("每天早上9点", "24h Some(09:00:00) None"),
            ("每周三三点", "168h Some(03:00:00) Some(3)"),
            ("晚上12点", "refused"),
            ("一个半小时后", "refused"),
            ("13pm", "refused"),
            ("明天中午5点", "refused"),
            ("明天晚上8am", "refused"),
        ] {
            assert_eq!(read(text), meant, "{text}");
        }
    }
}
