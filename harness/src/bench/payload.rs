//! What is sent in each call, and the check of what comes back.

use memchr::memmem;

/// So many letters at the start of a payload are its own.
pub(crate) const HEAD: usize = 16;

/// Letters alone, so that it reads the same however a host wraps and escapes it.
pub(super) struct Payload {
    salt: u64,
    filler: String,
    /// The server's answer is in capitals, so a host cannot pass by handing the arguments back.
    answer_to_filler: String,
}

#[derive(Debug, PartialEq)]
pub(super) enum Likeness {
    Whole,
    /// This call's answer begins, and breaks off.
    Part,
    /// It is not there, or has its full length and other letters.
    None,
}

impl Payload {
    pub(super) fn new(bytes: usize) -> Self {
        let filler = String::from_iter(('a'..='z').cycle().take(bytes.saturating_sub(HEAD)));
        Self { salt: fastrand::u64(..), answer_to_filler: filler.to_ascii_uppercase(), filler }
    }

    pub(super) fn len(&self) -> usize {
        HEAD + self.filler.len()
    }

    pub(super) fn write(&self, call: u64, text: &mut Vec<u8>) {
        text.extend_from_slice(&self.head(call, b'a'));
        text.extend_from_slice(self.filler.as_bytes());
    }

    /// How far `reply` holds the answer to `call`.
    pub(super) fn likeness(&self, call: u64, reply: &[u8]) -> Likeness {
        let Some(at) = memmem::find(reply, &self.head(call, b'A')) else { return Likeness::None };
        match reply[at + HEAD..].get(..self.filler.len()) {
            Some(rest) if rest == self.answer_to_filler.as_bytes() => Likeness::Whole,
            Some(rest) if rest.iter().all(u8::is_ascii_alphabetic) => Likeness::None,
            _ => Likeness::Part,
        }
    }

    fn head(&self, call: u64, first_letter: u8) -> [u8; HEAD] {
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
        assert_eq!(payload.likeness(7, &[b"<<", &answer[..], b">>"].concat()), Likeness::Whole);
        assert_eq!(payload.likeness(7, &answer[..99]), Likeness::Part);
        assert_eq!(payload.likeness(7, &[&answer[..99], b"Q"].concat()), Likeness::None);
        assert_eq!(payload.likeness(8, &answer), Likeness::None);
        assert_eq!(payload.likeness(7, &text), Likeness::None);
    }
}
