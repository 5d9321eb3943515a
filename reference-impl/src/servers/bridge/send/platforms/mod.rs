//! The six messaging platforms: what each needs before it can be used, and one module for each that
//! implements [`Platform`].

mod discord;
mod matrix;
mod matrix_login;
mod signal;
mod slack;
mod slack_mrkdwn;
mod telegram;
pub(super) mod whatsapp;

use touchstone_support::text;

use super::api::{Api, Reply};
use super::chunks::Limit;
use super::delivery::{Delivery, Platform, Receipt};
use super::markup::{self, Style};
use super::media::{Attachment, MediaKind};
use super::{Chat, Outgoing, PlatformSettings, SendError, SendResult};

const MIB: u64 = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PlatformKind {
    Telegram,
    Discord,
    Slack,
    WhatsApp,
    Signal,
    Matrix,
}

impl PlatformKind {
    const ALL: [Self; 6] =
        [Self::Telegram, Self::Discord, Self::Slack, Self::WhatsApp, Self::Signal, Self::Matrix];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Telegram => "telegram",
            Self::Discord => "discord",
            Self::Slack => "slack",
            Self::WhatsApp => "whatsapp",
            Self::Signal => "signal",
            Self::Matrix => "matrix",
        }
    }

    pub(super) fn named(name: &str) -> SendResult<Self> {
        Self::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let (name, known) = (text::clip(name, 100), Self::ALL.map(Self::name).join(", "));
            SendError::UnknownPlatform { name, known }
        })
    }

    pub(super) fn check_configured(self, settings: &PlatformSettings) -> SendResult<()> {
        let switch = settings.is_on("WHATSAPP_ENABLED").filter(|_| self == Self::WhatsApp);
        let (variable, key) = match (self, switch.or(settings.is_enabled()?)) {
            (Self::WhatsApp, Some(true)) => return Ok(()),
            (Self::WhatsApp, _) => {
                return Err(SendError::Unconfigured("WHATSAPP_ENABLED=true".into()));
            }
            (_, Some(false)) => return Err(SendError::Disabled(self.name())),
            (Self::Signal, _) => ("SIGNAL_HTTP_URL", "extra.http_url"),
            (Self::Matrix, _) => ("MATRIX_HOMESERVER", "extra.homeserver"),
            (Self::Telegram, _) => ("TELEGRAM_BOT_TOKEN", "token"),
            (Self::Discord, _) => ("DISCORD_BOT_TOKEN", "token"),
            (Self::Slack, _) => ("SLACK_BOT_TOKEN", "token"),
        };
        required(settings, variable, key).map(drop)
    }

    /// The tokens to be redacted that are not the whole value of a variable or a key.
    pub(super) fn other_tokens(self, settings: &PlatformSettings) -> Vec<String> {
        match self {
            Self::Slack => slack::tokens(settings).unwrap_or_default(),
            Self::Matrix => Vec::from_iter(matrix_login::stored_token(settings)),
            Self::Telegram | Self::Discord | Self::WhatsApp | Self::Signal => Vec::new(),
        }
    }

    pub(super) async fn deliver(self, outgoing: &Outgoing) -> SendResult<Delivery> {
        let Outgoing { settings, chat, .. } = outgoing;
        match self {
            Self::Telegram => Delivery::run(telegram::Telegram::new(settings)?, outgoing).await,
            Self::Discord => {
                Delivery::run(discord::Discord::open(settings, chat).await?, outgoing).await
            }
            Self::Slack => Delivery::run(slack::Slack::new(settings)?, outgoing).await,
            Self::WhatsApp => Delivery::run(whatsapp::WhatsApp::new(settings)?, outgoing).await,
            Self::Signal => Delivery::run(signal::Signal::new(settings)?, outgoing).await,
            Self::Matrix => {
                Delivery::run(matrix::Matrix::open(settings, chat).await?, outgoing).await
            }
        }
    }
}

fn required(settings: &PlatformSettings, variable: &str, key: &str) -> SendResult<String> {
    settings.get(variable, key)?.ok_or_else(|| SendError::Unconfigured(variable.to_owned()))
}

/// The API at the URL in `variable`, or else at `default_url`.
fn api_at(
    settings: &PlatformSettings,
    name: &'static str,
    variable: &str,
    default_url: &str,
) -> SendResult<Api> {
    Api::new(
        settings,
        name,
        variable,
        settings.variable(variable).as_deref().unwrap_or(default_url),
    )
}

/// Makes an uncertain error certain. Use it for a request that only prepares a message, whose
/// failure means that none was sent.
fn before_sending(error: SendError) -> SendError {
    match error {
        SendError::Uncertain(problem) => SendError::Failed(problem),
        other => other,
    }
}
