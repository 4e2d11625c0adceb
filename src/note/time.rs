//! Timestamps, as milliseconds since the epoch.

use chrono::{DateTime, NaiveDate, NaiveDateTime, SecondsFormat};

pub const DAY_MS: i64 = 24 * 60 * 60 * 1000;

/// All 24 characters, because the plugin sorts timestamps as strings.
pub fn format(ms: i64) -> String {
    DateTime::from_timestamp_millis(ms)
        .unwrap_or_default()
        .to_rfc3339_opts(SecondsFormat::Millis, true)
}

/// In the user's time zone, in a `strftime` form.
pub fn local(ms: i64, form: &str) -> String {
    let time = DateTime::from_timestamp_millis(ms).unwrap_or_default();
    time.with_timezone(&chrono::Local).format(form).to_string()
}

/// Reads the spellings that have one meaning; `01/02/2026` has two. As in YAML, no zone means UTC.
pub fn parse(text: &str) -> Option<i64> {
    if let Ok(time) =
        DateTime::parse_from_rfc3339(text).or_else(|_| DateTime::parse_from_rfc2822(text))
    {
        return Some(time.timestamp_millis());
    }
    match (text.len(), text.parse::<i64>()) {
        (13, Ok(ms)) => return Some(ms),
        (10, Ok(seconds)) => return Some(seconds * 1000),
        _ => {}
    }
    let text = text.to_ascii_uppercase();
    let text = text.trim_end_matches("UTC").trim_end_matches('Z').trim_end();
    let dates = [
        "%Y-%m-%d",
        "%Y/%m/%d",
        "%Y.%m.%d",
        "%Y年%m月%d日",
        "%Y%m%d",
        "%B %d, %Y",
        "%d %B %Y",
        "%d-%b-%Y",
    ];
    let (date, rest) = dates.iter().find_map(|form| {
        NaiveDate::parse_and_remainder(text, form)
            .ok()
            .filter(|(date, _)| chrono::Datelike::year(date) > 999)
    })?;
    let clock = rest.trim_start_matches(['T', ',', ' ']);
    let time = format!("{date} {}", if clock.is_empty() { "0:0" } else { clock });
    ["%T%.f", "%R", "%r", "%I:%M %p"].iter().find_map(|clock| {
        let zoned = DateTime::parse_from_str(&time, &format!("%F {clock} %#z"))
            .map(|time| time.naive_utc());
        let time = zoned.or_else(|_| NaiveDateTime::parse_from_str(&time, &format!("%F {clock}")));
        time.ok().map(|time| time.and_utc().timestamp_millis())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_spellings_give_the_same_moment() {
        for text in [
            "2026-11-02T03:30:00Z",
            "2026-11-02t03:30:00z",
            "2026-11-02 11:30:00 +08:00",
            "2026-11-02T11:30:00+0800",
            "2026-11-02 03:30",
            "2026/11/2 3:30:00",
            "2026年11月2日 03:30",
            "Mon, 02 Nov 2026 03:30:00 GMT",
            "November 2, 2026 3:30 AM",
            "2 Nov 2026 03:30 UTC",
            "1793590200000",
        ] {
            assert_eq!(
                parse(text).map(format).as_deref(),
                Some("2026-11-02T03:30:00.000Z"),
                "{text}"
            );
        }
        assert_eq!(parse("2026-11-02").map(format).unwrap(), "2026-11-02T00:00:00.000Z");
    }

    #[test]
    fn an_ambiguous_date_is_not_guessed() {
        assert_eq!(parse("01/02/2026"), None);
        assert_eq!(parse("01/02/26"), None);
    }
}
