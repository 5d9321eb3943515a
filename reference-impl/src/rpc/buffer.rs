//! Grows the buffer of a message whose length is not known beforehand.

use super::MAX_MESSAGE_BYTES;

/// Past the first size a buffer takes the next. Pages that are never written cost no memory, whereas
/// each doubling would leave a copy behind.
const SIZES: [usize; 3] = [64 << 10, 1280 << 10, MAX_MESSAGE_BYTES];

/// Makes room for `more` bytes.
pub(crate) fn reserve(buffer: &mut Vec<u8>, more: usize) {
    let needed = buffer.len() + more;
    if needed > buffer.capacity().max(SIZES[0]) {
        let size = SIZES.into_iter().find(|size| *size >= needed).unwrap_or(needed);
        buffer.reserve_exact(size - buffer.len() + 2 * more);
    }
    buffer.reserve(more);
}

pub(crate) fn append(buffer: &mut Vec<u8>, bytes: &[u8]) {
    reserve(buffer, bytes.len());
    buffer.extend_from_slice(bytes);
}
