//! Visits the texts in an event whose length and content the subject decides. The journal limits
//! their total size, and secrets are redacted from them after the verdict.

use serde_json::Value;

use super::Event;

impl Event {
    /// Drops what only the judge reads, which can be large and is in no report.
    pub(crate) fn forget_wire(&mut self) {
        match self {
            Self::Server(record) => record.wire = None,
            Self::CallSent { arguments, .. } => *arguments = String::new(),
            Self::CallEnded { result, .. } => *result = Value::Null,
            Self::Listed { offers } => offers.iter_mut().for_each(|it| it.rest = Value::Null),
            Self::RequestSent { whole, .. } => *whole = Value::Null,
            Self::Http { event, .. } => event.forget_wire(),
            _ => {}
        }
    }

    /// Visits each text that the subject wrote.
    pub(crate) fn for_each_text(&mut self, visit: &mut impl FnMut(&mut String)) {
        match self {
            Self::CallEnded { text, rest, .. } => [text, rest].into_iter().for_each(visit),
            Self::ListFailed { error: text }
            | Self::Stderr { line: text }
            | Self::StdoutNoise { line: text }
            | Self::OffSchema { how: text }
            // A request may repeat what the subject has listed.
            | Self::RequestSent { params: text, .. }
            | Self::SubjectFailed { how: text, .. } => visit(text),
            Self::Initialized { name, version } => [name, version].into_iter().for_each(visit),
            Self::Listed { offers } => {
                for offer in offers {
                    visit(&mut offer.name);
                    offer.namespace.iter_mut().for_each(&mut *visit);
                    for_each_string(&mut offer.schema, visit);
                }
            }
            Self::Replied { message } | Self::Unsolicited { message, .. } | Self::SignalSent { message } => {
                for_each_string(message, visit)
            }
            Self::ProgressReported { params } => for_each_string(params, visit),
            Self::Server(record) => record.event.for_each_text(visit),
            Self::Http { event, .. } => event.for_each_text(visit),
            Self::Launched
            | Self::Builtin { .. }
            | Self::Prompted { .. }
            | Self::SidePrompt
            | Self::PromptRepeated
            | Self::StepStarted { .. }
            | Self::StepSkipped { .. }
            | Self::StepEnded { .. }
            | Self::CallSent { .. }
            | Self::CallCancelled { .. }
            | Self::ClientAsked { .. }
            | Self::LineWritten { .. }
            | Self::GatewayWrote { .. }
            | Self::StderrOverflowed
            | Self::ZombiesCounted { .. }
            | Self::Reloading { .. }
            | Self::Stopping { .. }
            | Self::Exited { .. }
            | Self::Stalled { .. }
            | Self::HarnessError { .. } => {}
        }
    }
}

fn for_each_string(value: &mut Value, visit: &mut impl FnMut(&mut String)) {
    match value {
        Value::String(text) => visit(text),
        Value::Array(items) => items.iter_mut().for_each(|item| for_each_string(item, visit)),
        Value::Object(fields) => fields.values_mut().for_each(|it| for_each_string(it, visit)),
        Value::Null | Value::Bool(_) | Value::Number(_) => {}
    }
}
