//! Posts a message part by part through a [`Platform`], and records which parts went out.

use super::chunks::Limit;
use super::media::Attachment;
use super::{Chat, FileError, Outgoing, SendError, SendResult};

/// How one platform posts a message, and its limits.
pub(super) trait Platform {
    const LIMIT: Limit;
    const MAX_FILE_BYTES: u64;
    const FILES_PER_POST: usize = 1;

    /// Whether `text` can go in one post with the first of the files.
    fn takes_caption(_text: &str, _files: &[Attachment]) -> bool {
        true
    }

    /// The size limit for one file, where it is not constant. `largest` is the largest file's size,
    /// so the platform need not be asked if that is sure to fit.
    async fn max_file_bytes(&self, _largest: u64) -> u64 {
        Self::MAX_FILE_BYTES
    }

    /// Posts one message. It may change `chat` to where the remaining parts must go, such as a new
    /// thread.
    async fn post(&self, chat: &mut Chat, text: &str, files: &[Attachment]) -> SendResult<Receipt>;
}

/// What a platform says of a message that it has posted.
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

/// What became of a message and its parts.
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
    pub(super) async fn run<P: Platform>(platform: P, outgoing: &Outgoing) -> SendResult<Self> {
        let Outgoing { chat, draft, cancelled, kind, .. } = outgoing;
        let mut delivery = Self { chat: chat.clone(), ..Self::default() };
        let files = draft.files.as_slice();
        if let Some(largest) = files.iter().max_by_key(|file| file.size()) {
            let limit = platform.max_file_bytes(largest.size()).await;
            if largest.size() > limit {
                let mebibytes = (limit as f64 / f64::from(1 << 20) * 10.0).floor() / 10.0;
                let error = FileError::TooLarge { mebibytes, platform: kind.name() };
                return Err(SendError::FileRefused(largest.name.clone(), error));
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
