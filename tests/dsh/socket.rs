//! The bridge's socket, against a real DSH.

use dsh_notes::dsh::socket::{LlmMessage, LlmRequest, NewSession};
use dsh_notes::error::Kind;
use dsh_notes::secret::Masked;

use crate::host::{Dsh, Version};
use crate::model::{Act, REFUSAL, SOURCE};
use crate::world::World;

on_both_versions! { the_socket_lends_sessions_and_the_model_while_dsh_runs }

fn the_socket_lends_sessions_and_the_model_while_dsh_runs(world: &World, dsh: &Dsh) {
    world.ok(&["dsh", "install"]);
    let web = dsh.web();
    let bridge = dsh.bridge();
    assert_eq!(world.dsh.bridges().len(), 1);

    let (cwd, title) = (world.project.to_str().unwrap(), Masked::literal("夜间任务"));
    let id = bridge.create(&NewSession { cwd, title: Some(&title), ..Default::default() }).unwrap();
    dsh.model.will(Act::Hang);
    bridge.prompt(&id, "request-1", &Masked::literal("work\u{2028}on"), &world.store).unwrap();
    let asked = dsh.wait_for("the prompt", || dsh.model.turns().pop());
    assert!(asked.text().contains("work\u{2028}on"));
    for sessions in [bridge.loaded().unwrap(), bridge.list().unwrap()] {
        let [session] = &sessions[..] else { panic!("{sessions:?}") };
        assert_eq!((&*session.id, &*session.cwd, &*session.title), (&*id, cwd, &*title));
        assert!(session.running && session.loaded && !session.subagent);
    }
    bridge.cancel(&id).unwrap();
    dsh.wait_for("the turn to stop", || (!bridge.loaded().unwrap()[0].running).then_some(()));
    let unknown = bridge.prompt("session-none", "request-2", &title, &world.store);
    assert_eq!(unknown.unwrap_err().kind, Kind::DshRefused);

    let ask = |act: Act, cancelled: &dyn Fn() -> bool| {
        let (question, mut text) = (Masked::literal("a riddle"), String::new());
        dsh.model.when(&question, act);
        let messages =
            ["user", "assistant", "user"].map(|role| LlmMessage { role, text: &question });
        let request = LlmRequest { messages: messages.into(), ..Default::default() };
        let finish = bridge.llm(&request, cancelled, &mut |more| text.push_str(more.expose()));
        (finish.unwrap(), text)
    };
    let (finish, text) = ask(Act::Say("谜底".into()), &|| false);
    let finish = finish.unwrap();
    assert_eq!((&*text, &*finish.reason), ("谜底", "stop"), "{finish:?}");
    assert_eq!(finish.usage.unwrap().output_tokens, 1);
    assert_eq!(finish.route, bridge.default_model().unwrap());
    let failure = ask(Act::Fail, &|| false).0.unwrap().failure.unwrap();
    assert!(failure.message.contains(REFUSAL) && failure.code == "INVALID_REQUEST", "{failure:?}");
    let asked = dsh.model.requests().len();
    assert!(ask(Act::Hang, &|| dsh.model.requests().len() > asked).0.is_none());
    dsh.wait_for("DSH to hang up on the model", || (dsh.model.hang_ups() == 2).then_some(()));

    let found = bridge.search(&Masked::literal("a query"), 3, &|| false).unwrap().unwrap();
    assert_eq!(Vec::from_iter(found.iter().map(|source| &source.url)), [SOURCE]);

    drop(web);
    dsh.wait_for("the socket to close", || world.dsh.bridge().is_none().then_some(()));
}
