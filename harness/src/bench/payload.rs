//! What is sent in each call, and the check of what comes back.

use bytes::Bytes;
use memchr::memmem;
use tokio::time::Instant;
use touchstone_support::text::{clip, clip_bytes};

use super::error::BenchError;

/// So many letters at the start of a payload are its own.
pub(crate) const HEAD_BYTES: usize = 16;

/// Letters alone, so that it reads the same however a host wraps and escapes it.
pub(super) struct Payload {
    salt: u64,
    filler: String,
    /// The server's answer is in capitals, so a host cannot pass by handing the arguments back.
    answer_to_filler: String,
}

/// The reply to a timed call.
pub(super) struct Reply {
    pub(super) id: u64,
    /// When its last byte had been read.
    pub(super) at: Instant,
    /// `None` from an agent, since nothing marks an error for a model.
    pub(super) is_error: Option<bool>,
    pub(super) body: Bytes,
}

impl Reply {
    /// All that can be checked of a reply from someone else's server.
    pub(super) fn succeeded(&self) -> Result<(), BenchError> {
        let refused = || BenchError::Refused(format!("a request got an error: {}", self.excerpt()));
        (self.is_error != Some(true)).then_some(()).ok_or_else(refused)
    }

    pub(super) fn excerpt(&self) -> String {
        let message = touchstone_fixtures::json::value(&self.body).unwrap_or_default();
        let text = message["error"]["message"].as_str();
        let text = text.or(message["result"]["content"][0]["text"].as_str());
        text.map_or_else(|| clip_bytes(&self.body, 200), |text| clip(text, 200))
    }
}

#[derive(Debug, PartialEq)]
enum Match {
    Whole,
    /// This call's answer begins, and breaks off.
    Part,
    /// It is not there, or has its full length and other letters.
    None,
}

impl Payload {
    pub(super) fn new(bytes: usize) -> Self {
        let filler = String::from_iter(('a'..='z').cycle().take(bytes.saturating_sub(HEAD_BYTES)));
        Self { salt: fastrand::u64(..), answer_to_filler: filler.to_ascii_uppercase(), filler }
    }

    pub(super) fn len(&self) -> usize {
        HEAD_BYTES + self.filler.len()
    }

    pub(super) fn write(&self, call: u64, text: &mut Vec<u8>) {
        text.extend_from_slice(&self.head(call, b'a'));
        text.extend_from_slice(self.filler.as_bytes());
    }

    pub(super) fn check(&self, reply: &Reply) -> Result<(), BenchError> {
        Err(match (self.match_in(reply.id, &reply.body), reply.is_error) {
            (Match::Whole, None | Some(false)) => return Ok(()),
            (Match::Part, None | Some(false)) => {
                let (length, sent) = (self.len(), reply.body.len());
                BenchError::Failed(format!(
                    "it cut a result of {length} bytes, and sent {sent} in all"
                ))
            }
            (Match::None, Some(false)) => BenchError::Wrong(format!(
                "a call got what its server had not said: {}",
                reply.excerpt()
            )),
            _ => BenchError::Refused(format!("a call got an error: {}", reply.excerpt())),
        })
    }

    /// How far `reply` holds the answer to `call`.
    fn match_in(&self, call: u64, reply: &[u8]) -> Match {
        let Some(at) = memmem::find(reply, &self.head(call, b'A')) else { return Match::None };
        match reply[at + HEAD_BYTES..].get(..self.filler.len()) {
            Some(rest) if rest == self.answer_to_filler.as_bytes() => Match::Whole,
            Some(rest) if rest.iter().all(u8::is_ascii_alphabetic) => Match::None,
            _ => Match::Part,
        }
    }

    fn head(&self, call: u64, first_letter: u8) -> [u8; HEAD_BYTES] {
        std::array::from_fn(|place| first_letter + (((self.salt ^ call) >> (4 * place)) & 15) as u8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_whole_answer_to_this_call_will_do() {
        let (payload, mut text) = (Payload::new(100), Vec::new());
        payload.write(7, &mut text);
        let answer = text.to_ascii_uppercase();
        assert_eq!(text.len(), 100);
        assert_eq!(payload.match_in(7, &[b"<<", &answer[..], b">>"].concat()), Match::Whole);
        assert_eq!(payload.match_in(7, &answer[..99]), Match::Part);
        assert_eq!(payload.match_in(7, &[&answer[..99], b"Q"].concat()), Match::None);
        assert_eq!(payload.match_in(8, &answer), Match::None);
        assert_eq!(payload.match_in(7, &text), Match::None);
    }
}
