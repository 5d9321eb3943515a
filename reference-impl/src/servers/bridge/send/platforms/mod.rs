//! The platforms, and what each needs before it can be used.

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
            SendError::Failed(format!("Unknown platform: {name}. Use one of: {known}."))
        })
    }

    pub(super) fn check_configured(self, settings: &PlatformSettings) -> SendResult<()> {
        let name = self.name();
        let switch = settings.is_on("WHATSAPP_ENABLED").filter(|_| self == Self::WhatsApp);
        match (self, switch.or(settings.is_enabled()?)) {
            (Self::WhatsApp, Some(true)) => Ok(()),
            (Self::WhatsApp, _) => Err(unconfigured("WHATSAPP_ENABLED=true")),
            (_, Some(false)) => Err(SendError::Failed(format!(
                "This platform is switched off by platforms.{name}.enabled in config.yaml."
            ))),
            (Self::Signal, _) => required(settings, "SIGNAL_HTTP_URL", "extra.http_url").map(drop),
            (Self::Matrix, _) => {
                required(settings, "MATRIX_HOMESERVER", "extra.homeserver").map(drop)
            }
            _ => {
                required(settings, &format!("{}_BOT_TOKEN", name.to_uppercase()), "token").map(drop)
            }
        }
    }

    /// Those that are in no variable or key by themselves.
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
    settings.get(variable, key)?.ok_or_else(|| unconfigured(variable))
}

fn unconfigured(what: &str) -> SendError {
    SendError::Failed(format!("This platform is not configured: set {what} in the home's .env."))
}

/// The API at the URL in `variable`, or else at its usual place.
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

/// For a request that prepares a message, whose failure leaves no doubt that none was sent.
fn before_sending(error: SendError) -> SendError {
    match error {
        SendError::Uncertain(problem) => SendError::Failed(problem),
        other => other,
    }
}
