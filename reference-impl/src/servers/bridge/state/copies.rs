//! Recognises the rows that a compaction, a branch or a rewind writes again beside their originals,
//! so that they give no second event.

use super::Database;

/// SQL that finds the original of `m`: the same message, earlier in session `s` or in its parent.
const ORIGINAL: &str = "
    SELECT 1 FROM messages twin
    WHERE twin.session_id IN (s.id, s.parent_session_id)
      AND twin.id < m.id AND twin.role = m.role AND twin.content IS m.content";
/// SQL for the rows of session `s` whose timestamp is within 10 ms of that of `m`.
const BATCH: &str = "
    FROM messages WHERE session_id = s.id AND timestamp BETWEEN m.timestamp - 0.01 AND m.timestamp + 0.01";

impl Database {
    /// Whether row `id` is a copy. A copy has the timestamp of its original or of the copying,
    /// which tells it from a later message with the same words.
    pub(super) fn is_copy(&self, id: i64) -> rusqlite::Result<bool> {
        if !self.columns.has_compacted {
            return Ok(false);
        }
        let keeps_its_time = format!(
            "EXISTS ({ORIGINAL} AND twin.timestamp = m.timestamp AND (twin.active = 0 OR twin.session_id != s.id))"
        );
        let first_new_time = |rows: &str| {
            format!(
                "(SELECT timestamp FROM messages m
                  WHERE id >= (SELECT MIN(+id) FROM messages WHERE session_id = s.id AND {rows})
                    AND +session_id = s.id AND NOT {keeps_its_time} ORDER BY id LIMIT 1)"
            )
        };
        let (session_start, latest_compaction) =
            (first_new_time("1"), first_new_time("active = 1"));
        // A compression writes its copies at once, and `/branch` one by one.
        let begins_a_child = format!(
            "CASE WHEN (SELECT end_reason FROM sessions WHERE id = s.parent_session_id) = 'compression'
                    THEN ABS(m.timestamp - {session_start}) < 0.01
                  WHEN INSTR(s.model_config, '_branched_from')
                    THEN ABS(m.timestamp - (SELECT timestamp FROM messages
                        WHERE id = (SELECT MIN(+id) FROM messages WHERE session_id = s.id))) < 2 END"
        );
        // Where an earlier compaction began is not recorded. Its rows are microseconds apart, as no
        // two commits are, and it ends with a copy of the message before it.
        let in_earlier_compaction = format!(
            "EXISTS (SELECT 1 {BATCH} AND id != m.id AND ABS(timestamp - m.timestamp) < 0.00005)
             OR (SELECT COUNT(*) > 1 {BATCH})
                AND (SELECT role, content {BATCH} ORDER BY id DESC LIMIT 1)
                  = (SELECT role, content FROM messages
                     WHERE session_id = s.id AND id < (SELECT MIN(+id) {BATCH}) ORDER BY id DESC LIMIT 1)"
        );
        let query = format!(
            "SELECT CASE
                WHEN {keeps_its_time} THEN 1
                WHEN {begins_a_child} THEN EXISTS ({ORIGINAL} AND twin.session_id != s.id)
                WHEN NOT EXISTS (SELECT 1 FROM messages WHERE session_id = s.id AND active = 0 AND compacted = 1)
                    THEN 0
                WHEN CASE WHEN m.active = 1 THEN ABS(m.timestamp - {latest_compaction}) < 0.01
                          ELSE {in_earlier_compaction} END
                    THEN EXISTS ({ORIGINAL} AND twin.compacted = 1)
                ELSE 0 END
             FROM messages m JOIN sessions s ON s.id = m.session_id WHERE m.id = ?"
        );
        self.connection.prepare_cached(&query)?.query_row([id], |row| row.get(0))
    }
}
