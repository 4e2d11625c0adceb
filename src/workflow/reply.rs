//! Reading what a model said.

use serde::de::DeserializeOwned;

use crate::error;
use crate::error::Result;
use crate::secret::{Fence, Raw};

/// A model has seen no secret, so what it says holds none.
pub fn text(said: Raw<&str>) -> String {
    said.expose().to_owned()
}

/// A reply without the `markdown` or `json` fence, or the tags of the question, that models like
/// to put around all of it.
pub fn unfenced(reply: &str) -> &str {
    let inner = || {
        let (first, rest) = reply.trim().split_once('\n')?;
        let (inner, last) = rest.rsplit_once('\n')?;
        let fenced = Fence::parse(first).is_some_and(|fence| {
            ["markdown", "md", "json"].contains(&fence.info) && last.trim() == &first[..fence.len]
        });
        let tagged = ["note", "text"]
            .iter()
            .any(|tag| first.trim() == format!("<{tag}>") && last.trim() == format!("</{tag}>"));
        (fenced || tagged).then_some(inner)
    };
    inner().unwrap_or(reply)
}

/// The first JSON object of the right shape in a reply, whatever was said around it.
pub fn json<T: DeserializeOwned>(reply: &str) -> Result<T> {
    let read = |(at, _)| serde_json::Deserializer::from_str(&reply[at..]).into_iter().next()?.ok();
    reply.match_indices('{').take(8).find_map(read).ok_or_else(|| error!(ModelReply))
}

/// A reply that is to be a note's text. A weak model may repeat the question instead, which shows in
/// tags that the `source` text does not have.
pub fn body<'a>(reply: &'a str, source: &str) -> Result<&'a str> {
    let body = unfenced(reply);
    let tags = ["</kind>", "</instruction>", "</language>", "</logs>", "</questions>", "</note>"];
    if body.lines().any(|line| tags.contains(&line) && !source.contains(line)) {
        return Err(error!(ModelReply));
    }
    if body.trim().is_empty() { Err(error!(ModelEmpty)) } else { Ok(body) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(serde::Deserialize)]
    struct Titled {
        title: String,
    }

    #[test]
    fn only_a_wrapper_is_taken_off() {
        assert_eq!(unfenced("```markdown\n# a\n```sh\nls\n```\n```"), "# a\n```sh\nls\n```");
        assert_eq!(unfenced("<note>\n# a\n</note>"), "# a");
        assert_eq!(unfenced("```sh\nls\n```"), "```sh\nls\n```");
    }

    #[test]
    fn the_question_said_again_is_no_body() {
        let echo = "<kind>\nnote\n</kind>\n\nwords";
        assert_eq!((body(echo, "words"), body(echo, echo)), (Err(error!(ModelReply)), Ok(echo)));
    }

    #[test]
    fn json_is_found_among_chatter_but_never_in_part() {
        let reply = "Sure {ok}:\n```json\n{\"title\": \"甲\"}\n``` Anything else?";
        assert_eq!(json::<Titled>(reply).unwrap().title, "甲");
        assert!(json::<Titled>("{\"title\": \"甲\"").is_err());
    }
}
