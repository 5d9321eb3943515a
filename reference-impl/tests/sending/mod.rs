//! `messages_send` of the real program, against mocks of each platform's API.

mod failures;
mod media;
mod mirroring;
mod platforms;
mod settings;
mod setup;
mod slack;
mod targets;
