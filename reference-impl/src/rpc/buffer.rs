//! Grows the buffer of a message whose length is not known beforehand.

use super::MAX_MESSAGE_BYTES;

/// Past this size a buffer gets room for the largest message. Pages that are never written cost no
/// memory, whereas each doubling would leave a copy behind.
const MAX_DOUBLED_BYTES: usize = 512 << 10;

/// Makes room for `more` bytes.
pub(crate) fn reserve(buffer: &mut Vec<u8>, more: usize) {
    if buffer.capacity() - buffer.len() < more && buffer.len() + more > MAX_DOUBLED_BYTES {
        buffer.reserve_exact(MAX_MESSAGE_BYTES.saturating_sub(buffer.len()) + 2 * more);
    }
    buffer.reserve(more);
}

pub(crate) fn append(buffer: &mut Vec<u8>, bytes: &[u8]) {
    reserve(buffer, bytes.len());
    buffer.extend_from_slice(bytes);
}
