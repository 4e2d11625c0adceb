//! Schedules against an injected clock, in zones whose clocks change.

use chrono::{Datelike, NaiveDateTime, NaiveTime, TimeZone};
use chrono_tz::Tz;
use dsh_notes::note::Document;
use dsh_notes::note::time::DAY_MS;
use dsh_notes::schedule::rule::MINUTE_MS;
use dsh_notes::schedule::{Declaration, Rule, Schedule, Target, words};

const NEW_YORK: Tz = Tz::America__New_York;
/// An hour at 2:00, an hour at 1:00, half an hour, an hour at midnight, and no change at all.
const ZONES: [Tz; 5] = [
    NEW_YORK,
    Tz::Europe__London,
    Tz::Australia__Lord_Howe,
    Tz::America__Santiago,
    Tz::Asia__Shanghai,
];

fn ms(utc: &str) -> i64 {
    NaiveDateTime::parse_from_str(utc, "%F %R").unwrap().and_utc().timestamp_millis()
}

fn wall(zone: Tz, ms: i64) -> NaiveDateTime {
    zone.timestamp_millis_opt(ms).unwrap().naive_local()
}

/// A schedule that is written to its note and read back at every step.
struct Clockwork(Document, Tz);

impl Clockwork {
    fn new(zone: Tz, rule: Rule, now: i64) -> Self {
        let (mut note, mut schedule) = (Document::new("n", now), Schedule::default());
        schedule.declare(&Declaration::new(rule, Target::Remind), now);
        schedule.store(&mut note).unwrap();
        Self(note, zone)
    }

    fn typed(zone: Tz, phrase: &str, utc: &str) -> Self {
        Self::new(zone, words::rule(phrase, &zone, ms(utc)).unwrap(), ms(utc))
    }

    fn due(&self) -> Option<i64> {
        let schedule = Schedule::of(&self.0).unwrap();
        schedule.due(&schedule.declaration().unwrap().rule, &self.1, 0)
    }

    fn look(&mut self, now: i64) -> bool {
        let fires = self.due().is_some_and(|due| due <= now);
        if fires {
            let mut schedule = Schedule::of(&self.0).unwrap();
            schedule.fired(now);
            schedule.store(&mut self.0).unwrap();
        }
        fires
    }

    /// The next firings if nothing ever sleeps, in UTC.
    fn firings(&mut self, count: usize) -> Vec<String> {
        let next = || self.due().filter(|&due| self.look(due));
        std::iter::from_fn(next)
            .take(count)
            .map(|due| wall(Tz::UTC, due).format("%m-%d %R").to_string())
            .collect()
    }
}

#[test]
fn an_anchor_keeps_its_local_time_when_the_clocks_change() {
    let firings = |phrase, since| Clockwork::typed(NEW_YORK, phrase, since).firings(3);
    assert_eq!(
        firings("every day 9:00", "2027-03-13 00:00"),
        ["03-13 14:00", "03-14 13:00", "03-15 13:00"]
    );
    // 2:30 does not exist on the 14th, and 1:30 comes twice on the 7th.
    assert_eq!(
        firings("every day 2:30", "2027-03-13 00:00"),
        ["03-13 07:30", "03-14 07:30", "03-15 06:30"]
    );
    assert_eq!(
        firings("every day 1:30", "2027-11-06 00:00"),
        ["11-06 05:30", "11-07 05:30", "11-08 06:30"]
    );
    assert_eq!(
        firings("every sun 23:30", "2027-10-30 00:00"),
        ["11-01 03:30", "11-08 04:30", "11-15 04:30"]
    );
    assert_eq!(firings("2027-11-07 1:30", "2027-11-01 00:00"), ["11-07 05:30"]);
    assert_eq!(
        firings("every 24h", "2027-03-13 00:00"),
        ["03-14 00:00", "03-15 00:00", "03-16 00:00"]
    );
}

#[test]
fn an_anchored_schedule_that_missed_its_first_day_still_fires_once() {
    let mut clock = Clockwork::typed(Tz::Asia__Shanghai, "每周一 9:00", "2026-11-04 06:00");
    assert_eq!(
        [clock.look(ms("2026-11-25 12:00")), clock.look(ms("2026-11-25 12:01"))],
        [true, false]
    );
    assert_eq!(clock.firings(1), ["11-30 01:00"]);
}

#[test]
fn travelling_west_or_setting_the_clock_back_does_not_fire_again() {
    let mut once = Clockwork::typed(Tz::Asia__Shanghai, "tomorrow 9:00", "2027-01-04 06:00");
    assert_eq!(once.firings(9), ["01-05 01:00"]);
    assert_eq!(Clockwork(once.0, NEW_YORK).due(), None);
    let mut daily = Clockwork::typed(NEW_YORK, "every day 9:00", "2027-01-04 06:00");
    assert!(daily.look(ms("2027-01-04 14:00")));
    assert!(!daily.look(ms("2027-01-03 15:00")) && !daily.look(ms("2027-01-04 14:01")));
}

/// The oracle walks the wall clock in steps of ten minutes, and knows nothing of offsets.
#[test]
fn through_random_sleeps_a_schedule_fires_once_for_each_wake_after_its_time() {
    const STEP: i64 = 10 * MINUTE_MS;
    let seeds = std::env::var("SEEDS").map_or(40, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let mut random = fastrand::Rng::with_seed(seed);
        let zone = ZONES[random.usize(..ZONES.len())];
        let anchor = NaiveTime::from_hms_opt(
            *random.choice(&[0, 1, 2, 3, 9, 23]).unwrap(),
            random.u32(..6) * 10,
            0,
        )
        .unwrap();
        let (days, dow) =
            if random.bool() { (7, Some(random.u32(..7))) } else { (random.i64(1..4), None) };
        let start = ms("2027-02-20 00:00") + random.i64(..=1000).rem_euclid(1000) * STEP;
        let mut clock =
            Clockwork::new(zone, Rule::every(days * DAY_MS, Some(anchor), dow).unwrap(), start);
        let eligible = |after: NaiveDateTime, fired: bool| {
            let skip = if fired && dow.is_none() { days as usize } else { 0 };
            let times = after.date().iter_days().skip(skip).map(|day| day.and_time(anchor));
            times
                .filter(|time| *time > after)
                .find(|time| dow.is_none_or(|dow| time.weekday().num_days_from_sunday() == dow))
                .unwrap()
        };
        let mut highest = wall(zone, start);
        let (mut next, mut wake, mut count, mut put_off) = (eligible(highest, false), start, 0, 0);
        for now in (start + STEP..start + 290 * DAY_MS).step_by(STEP as usize) {
            let (before, after) = (highest, highest.max(wall(zone, now)));
            highest = after;
            if before < next && next < after {
                // The clocks have jumped over it.
                put_off = now + (next - before).num_milliseconds() - STEP;
            }
            let is_due = next <= highest && now >= put_off;
            if now >= wake
                && (is_due || next - highest < chrono::TimeDelta::hours(2) || random.u8(..50) == 0)
            {
                assert_eq!(
                    clock.look(now),
                    is_due,
                    "seed {seed}: {zone} {next} at {}",
                    wall(zone, now)
                );
                if is_due {
                    (next, count) = (eligible(highest, true), count + 1);
                    assert!(!clock.look(now), "seed {seed}");
                    wake = now + if random.u8(..8) == 0 { random.i64(1..20 * DAY_MS) } else { 0 };
                }
            }
        }
        assert!(count >= 15, "seed {seed}: {count}");
    }
}

#[test]
fn a_plain_interval_fires_once_however_long_the_sleep() {
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (every, mut now) = (random.i64(5..3000) * MINUTE_MS, ms("2027-03-10 00:00"));
        let mut clock =
            Clockwork::new(ZONES[seed as usize % 5], Rule::every(every, None, None).unwrap(), now);
        for _ in 0..5 {
            assert!(!clock.look(now + every - 1), "seed {seed}");
            now += every + random.i64(0..400) * random.i64(0..2) * DAY_MS;
            assert_eq!([clock.look(now), clock.look(now)], [true, false], "seed {seed}");
        }
    }
}

#[test]
fn times_are_read_in_both_languages_and_described_in_words_that_read_back() {
    // A Wednesday, 14:00 in Shanghai.
    let read = |phrase: &str| words::rule(phrase, &Tz::Asia__Shanghai, ms("2027-01-06 06:00"));
    for (phrases, meant) in [
        (
            &[
                "tomorrow 9:00",
                "明天 9:00",
                "明天9点",
                "Tomorrow at 09:00",
                "9:00",
                "明天　9：00",
                "tomorrow",
            ][..],
            "2027-01-07 09:00",
        ),
        (
            &["in 5 hours", "in 5h", "5小时后", "5个小时后", "+300m", "19:00", "today 19:00"],
            "2027-01-06 19:00",
        ),
        (
            &[
                "Monday 9:00",
                "周一 9:00",
                "mon",
                "2027-01-11T09:00",
                "2027/1/11 9:00",
                "2027年1月11日 9点",
            ],
            "2027-01-11 09:00",
        ),
        (&["every day 9:00", "每天 9:00", "every 1d at 9:00"], "every day 09:00"),
        (&["every Monday 9:00", "每周一 9:00", "每星期一"], "every Monday 09:00"),
        (&["every 90m", "每90分钟"], "every 90 minutes"),
        (&["every hour", "每小时"], "every hour"),
    ] {
        for phrase in phrases {
            let rule = read(phrase).unwrap_or_else(|cause| panic!("{phrase}: {cause}"));
            assert_eq!(&*words::describe(&rule), meant, "{phrase}");
            assert_eq!(read(meant).unwrap(), rule);
        }
    }
    for wrong in [
        "",
        "soon",
        "25:00",
        "3",
        "2027-02-30 9:00",
        "2027-01-11T09:00Z",
        "2027-01-11T09:00+08:00",
        "in 5",
        "in 99999999999999w",
        "every 4m",
        "every 2h 9:00",
    ] {
        assert!(read(wrong).is_err(), "{wrong}");
    }
}
