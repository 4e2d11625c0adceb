//! Dispatching, scheduling and the task view in a narrow terminal.

use crate::common::{eventually, keys};
use crate::support::HOUR_MS;
use crate::world::World;

#[test]
fn a_todo_is_previewed_sent_and_marked_done() {
    let world = World::echoing();
    let id = world.todo("修连接池", "fix it");
    let mut app = world.tui(&[], 50, 30);
    app.wait_for("修连接池")
        .send("T")
        .wait_for("Nothing is dispatched")
        .send(keys::ESC)
        .wait_gone("Nothing is");
    app.send("x").wait_for("A new session").send(keys::ENTER).wait_for("Runs headless");
    app.send("小心").send(keys::TAB).send(keys::TAB).send("green").wait_for("Done when: green");
    app.wait_for("[Instruction from the sender]").send(keys::ENTER).wait_for("is back");
    let reply = world.task(&id)["reply"].take();
    assert!(
        ["小心", "Done when: green"].iter().all(|part| reply.as_str().unwrap().contains(part)),
        "{reply}"
    );

    app.send("T")
        .wait_for("Returned")
        .wait_for("Last reply:")
        .send("r")
        .wait_for("执行记录（自动）");
    app.send(keys::ctrl('p')).send("Tasks and").send(keys::ENTER).wait_for("Returned");
    app.send(keys::ENTER).wait_for("Mark the dispatch done").send(keys::DOWN).send(keys::ENTER);
    app.wait_for("Nothing is dispatched").quit();
    assert_eq!(world.view(&id)["status"], "active");
}

#[test]
fn a_reminder_is_picked_fires_in_the_app_and_is_paused() {
    let mut world = World::echoing();
    world.sandbox.set_env("LANG", "zh_CN.UTF-8");
    let id = world.todo("喝水", "x");
    let mut app = world.tui(&[], 50, 30);
    app.wait_for("喝水").send("x").wait_for("定时派发或提醒").send(keys::DOWN).send(keys::ENTER);
    app.wait_for("只提醒我").send(keys::ENTER).wait_for("‹ 明天 9:00 ›").wait_for("下次 20");
    app.send(keys::RIGHT).wait_for("‹ 5小时后 ›").send("每2分钟").wait_for("至少 5 分钟");
    app.send(keys::ctrl('u')).send("每小时").send(keys::ENTER).wait_gone("快捷选择");
    world.age(&id, 2 * HOUR_MS);
    app.wait_for("提醒：喝水").send("T").wait_for("提醒时间到").send("d").wait_gone("待你处理");
    app.send("p").wait_for("已暂停").quit();
    assert_eq!(world.schedule(&id)["state"], "paused");
}

#[test]
fn a_schedule_whose_origin_is_gone_asks_in_the_app() {
    let world = World::echoing();
    let id = world.todo_from("session-gone", "orphan", "x");
    world.ok(&["schedule", "set", &id, "--every", "1h", "--new"]);
    world.age(&id, 2 * HOUR_MS);
    let mut app = world.tui(&[], 50, 30);
    app.wait_for("is due, but").send("T").wait_for("For you").send(keys::ENTER);
    app.wait_for("Cancel (pause").wait_for("Edit the schedule");
    assert!(world.records(&id).is_empty());
    app.send(keys::ENTER).wait_for("Returned").quit();
    assert!(eventually(|| world.records(&id).len() == 1));
}
