//! Posts a message part by part, and keeps account of what went out.

use super::chunks::Limit;
use super::media::Attachment;
use super::{Chat, Outgoing, SendError, SendResult};

/// One chat on one platform.
pub(super) trait Platform {
    const LIMIT: Limit;
    const FILES_PER_POST: usize;

    /// Whether `text` can go in one post with the first of the files.
    fn takes_caption(_text: &str, _files: &[Attachment]) -> bool {
        false
    }

    /// The most bytes that one file may have. A platform may have to be asked, which it need not be
    /// if it is sure to take `largest`.
    async fn max_file_bytes(&self, largest: u64) -> u64;

    /// Posts one message. It may move `chat` to where the rest has to go.
    async fn post(&self, chat: &mut Chat, text: &str, files: &[Attachment]) -> SendResult<Receipt>;
}

#[derive(Default)]
pub(super) struct Receipt {
    pub(super) id: Option<String>,
    pub(super) warning: Option<String>,
}

impl From<String> for Receipt {
    fn from(id: String) -> Self {
        Self { id: Some(id), warning: None }
    }
}

#[derive(Default)]
pub(super) struct Delivery {
    pub(super) chat: Chat,
    pub(super) parts: usize,
    /// One for each part that went out.
    pub(super) message_ids: Vec<Option<String>>,
    /// What went out, as the conversation is to record it.
    pub(super) transcript: Option<String>,
    /// A message that would send the rest.
    pub(super) unsent: String,
    pub(super) warnings: Vec<String>,
    pub(super) error: Option<SendError>,
}

impl Delivery {
    pub(super) fn failed(error: SendError) -> Self {
        Self { error: Some(error), ..Self::default() }
    }

    pub(super) async fn run<P: Platform>(platform: P, outgoing: &Outgoing) -> SendResult<Self> {
        let Outgoing { chat, draft, cancelled, kind, .. } = outgoing;
        let mut delivery = Self { chat: chat.clone(), ..Self::default() };
        let files = draft.files.as_slice();
        if let Some(largest) = files.iter().max_by_key(|file| file.size()) {
            let limit = platform.max_file_bytes(largest.size()).await;
            if largest.size() > limit {
                let (name, platform) = (&largest.name, kind.name());
                let mebibytes = (limit as f64 / f64::from(1 << 20) * 10.0).floor() / 10.0;
                return Err(SendError::Failed(format!(
                    "Nothing was sent: the file {name} is larger than {mebibytes} MiB, the limit on {platform}."
                )));
            }
        }
        let chunks = P::LIMIT.split(&draft.text);
        let mut batches = files.chunks(P::FILES_PER_POST);
        let mut parts =
            Vec::from_iter(chunks.iter().map(|chunk| (&*chunk.text, chunk.end, &files[..0])));
        if let Some((text, _, attached)) = parts.last_mut()
            && P::takes_caption(text, files)
        {
            *attached = batches.next().unwrap_or_default();
        }
        parts.extend(batches.map(|batch| ("", draft.text.len(), batch)));
        delivery.parts = parts.len();

        let (mut text_sent, mut files_sent) = (0, 0);
        for (text, end, attached) in parts {
            let post =
                cancelled.run_until_cancelled(platform.post(&mut delivery.chat, text, attached));
            match post.await.unwrap_or_else(|| Err(SendError::Uncertain("It was cancelled".into())))
            {
                Ok(receipt) => {
                    delivery.message_ids.push(receipt.id);
                    delivery.warnings.extend(receipt.warning);
                    (text_sent, files_sent) = (end, files_sent + attached.len());
                }
                Err(error) => {
                    delivery.error = Some(error);
                    break;
                }
            }
        }
        let (sent, unsent) = draft.text.split_at(text_sent);
        let tags =
            files[files_sent..].iter().map(|file| format!("\nMEDIA:\"{}\"", file.path().display()));
        // Sent again without its fence, the rest of a block of code would be taken for markup and tags.
        let last_sent = chunks.iter().find(|chunk| chunk.end == text_sent && !unsent.is_empty());
        delivery.unsent = last_sent.map(|chunk| chunk.reopening.clone()).unwrap_or_default()
            + unsent
            + &String::from_iter(tags);
        delivery.transcript = match &files[..files_sent] {
            _ if !sent.is_empty() => Some(sent.trim_end().to_owned()),
            [] => None,
            [file] => Some(format!("[Sent {} attachment]", file.kind.name())),
            several => Some(format!("[Sent {} media attachments]", several.len())),
        };
        Ok(delivery)
    }
}
