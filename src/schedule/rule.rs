//! When a schedule is due. Anchors follow the calendar, so they hold when the clocks change.

use chrono::{DateTime, Datelike, Days, NaiveDateTime, NaiveTime, Offset, TimeZone, Timelike};
use serde_json::Value;

use super::fields::Fields;
use super::words;
use crate::error;
use crate::error::Result;
use crate::note::time::DAY_MS;

pub const MINUTE_MS: i64 = 60_000;
const SHORTEST_MS: i64 = 5 * MINUTE_MS;
const LONGEST_MS: i64 = 3660 * DAY_MS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// Once, at a local time.
    At(NaiveDateTime),
    /// `dow` counts from 0 for Sunday.
    Every { ms: i64, anchor: Option<NaiveTime>, dow: Option<u32> },
}

/// What a repeating schedule counts from.
#[derive(Clone, Copy, Debug)]
pub enum Base {
    Declared(i64),
    Fired(i64),
}

/// The moment of a local time. One that the clocks pass twice means the first pass, and one that
/// they jump over comes as much later as they jumped.
pub fn moment(zone: &impl TimeZone, local: NaiveDateTime) -> i64 {
    let wall = local.and_utc().timestamp_millis();
    let [before, after] = [-DAY_MS, DAY_MS].map(|away| wall - offset_ms(zone, wall + away));
    let is_it = |moment: i64| moment + offset_ms(zone, moment) == wall;
    if is_it(after) && !is_it(before) { after } else { before }
}

pub fn local(zone: &impl TimeZone, moment: i64) -> NaiveDateTime {
    utc(moment + offset_ms(zone, moment))
}

fn utc(ms: i64) -> NaiveDateTime {
    DateTime::from_timestamp_millis(ms).unwrap_or_default().naive_utc()
}

fn offset_ms(zone: &impl TimeZone, moment: i64) -> i64 {
    i64::from(zone.offset_from_utc_datetime(&utc(moment)).fix().local_minus_utc()) * 1000
}

impl Rule {
    pub fn every(ms: i64, anchor: Option<NaiveTime>, dow: Option<u32>) -> Result<Self> {
        if !(SHORTEST_MS..=LONGEST_MS).contains(&ms) {
            Err(error!(IntervalRange))
        } else if anchor.is_some() && ms % DAY_MS != 0 {
            Err(error!(AnchorNeedsDays))
        } else if dow.is_some_and(|dow| dow > 6 || anchor.is_none() || ms != 7 * DAY_MS) {
            Err(error!(BadWeekday))
        } else {
            Ok(Self::Every { ms, anchor, dow })
        }
    }

    /// Reads the plugin's `at`, `every`, `anchor` and `dow`, as strictly as it does.
    pub(super) fn read(fields: &Fields) -> Result<Self> {
        let given = |name| Some(fields.get(name)).filter(|value| !value.is_null() && *value != "");
        let shown = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        match (given("at"), given("every"), given("anchor"), given("dow")) {
            (Some(at), None, None, None) => {
                let parse = |form| NaiveDateTime::parse_from_str(at.as_str()?, form).ok();
                let time = ["%FT%R", "%FT%T%.f"].into_iter().find_map(parse);
                let time = time.filter(|time| (1970..=9999).contains(&time.year()));
                time.map(Self::At).ok_or_else(|| error!(BadAt, value = shown(at)))
            }
            (None, Some(every), anchor, dow) => Self::every(
                every
                    .as_f64()
                    .map_or_else(|| words::interval(&shown(every)), |ms| Ok(ms as i64))?,
                anchor.map(|anchor| words::anchor(&shown(anchor))).transpose()?,
                dow.map(|dow| shown(dow).parse().map_err(|_| error!(BadWeekday))).transpose()?,
            ),
            _ => Err(error!(AtOrEvery)),
        }
    }

    pub(super) fn write(&self, fields: &mut Fields) {
        let (at, every, anchor, dow) = match *self {
            Self::At(at) => {
                let form = if at.second() == 0 { "%FT%R" } else { "%FT%T" };
                (at.format(form).to_string(), Value::Null, None, None)
            }
            Self::Every { ms, anchor, dow } => {
                let every = words::spell_interval(ms).map_or(ms.into(), Value::from);
                (String::new(), every, anchor.map(|time| time.format("%R").to_string()), dow)
            }
        };
        fields.keep("at", at);
        fields.keep("every", every);
        fields.keep("anchor", anchor);
        fields.keep("dow", dow);
    }

    /// The first due time after `base`. However long ago that is, it is one firing.
    pub fn due(&self, zone: &impl TimeZone, base: Base) -> i64 {
        let (Base::Declared(since) | Base::Fired(since)) = base;
        let today = local(zone, since).date();
        let on = |days: u64, anchor| {
            let day = today.checked_add_days(Days::new(days)).unwrap_or(today);
            (day, moment(zone, day.and_time(anchor)))
        };
        match (*self, base) {
            (Self::At(at), _) => moment(zone, at),
            (Self::Every { ms, anchor: None, .. }, _) => since + ms,
            (Self::Every { ms, anchor: Some(anchor), dow: None }, Base::Fired(_)) => {
                on((ms / DAY_MS).unsigned_abs(), anchor).1
            }
            (Self::Every { anchor: Some(anchor), dow, .. }, _) => (0..=8)
                .map(|days| on(days, anchor))
                .filter(|(day, _)| {
                    dow.is_none_or(|dow| day.weekday().num_days_from_sunday() == dow)
                })
                .map(|(_, moment)| moment)
                .find(|&moment| moment > since)
                .unwrap_or(i64::MAX),
        }
    }
}
