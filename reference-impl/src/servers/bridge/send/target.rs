//! Resolves a `platform:chat` target, where the chat is an id or a name, to exactly one chat.

use regex::Regex;
use touchstone_support::text;

use super::{Chat, PlatformKind, PlatformSettings, SendError, SendResult};
use crate::config::Home;
use crate::servers::bridge::channels::{self, Channel};
use crate::servers::bridge::state::{State, read_json};

const MAX_CANDIDATES: usize = 20;

/// The platform that `target` names, and its chat unless it names the platform alone.
pub(super) fn read(home: &Home, target: &str) -> SendResult<(PlatformKind, Option<Chat>)> {
    let (platform, reference) = target.split_once(':').unwrap_or((target, ""));
    let (kind, reference) = (PlatformKind::named(platform.trim())?, reference.trim());
    Ok((kind, (!reference.is_empty()).then(|| resolve(home, kind, reference)).transpose()?))
}

fn resolve(home: &Home, kind: PlatformKind, reference: &str) -> SendResult<Chat> {
    if let Some(chat) = literal(kind, reference) {
        // An id needs no directory, so one that cannot be read is no obstacle.
        let channels = directory(home, kind).unwrap_or_default();
        let same_name = channels
            .iter()
            .find(|channel| channel.name == reference && from_id(kind, &channel.id).id != chat.id);
        if let Some(same_name) =
            same_name.filter(|_| reference.bytes().all(|byte| byte.is_ascii_digit()))
        {
            let (reference, chat) = (reference.to_owned(), describe_channels(&[same_name]));
            return Err(SendError::IdOrName { reference, chat });
        }
        return Ok(chat);
    }
    let channels = directory(home, kind)?;
    let wanted = normalize(reference);
    // In order of preference: the id, the name, `guild/name`, the start of a name.
    let rules: [&dyn Fn(&Channel) -> bool; 4] = [
        &|channel| channel.id == reference,
        &|channel| {
            let with_kind = format!("{} ({})", channel.name, channel.kind);
            [&channel.name, &with_kind].iter().any(|name| normalize(name) == wanted)
        },
        &|channel| {
            let guilds = reference.rsplit_once('/').zip(channel.guild.as_ref());
            guilds.is_some_and(|((guild, name), own)| {
                normalize(guild) == normalize(own) && normalize(name) == normalize(&channel.name)
            })
        },
        &|channel| normalize(&channel.name).starts_with(&wanted),
    ];
    let matching = rules.iter().filter(|_| !wanted.is_empty()).find_map(|rule| {
        let matching: Vec<&Channel> = channels.iter().filter(|channel| rule(channel)).collect();
        (!matching.is_empty()).then_some(matching)
    });
    let (reference, platform) = (text::clip(reference, 100), kind.name());
    Err(match matching.as_deref() {
        Some([first, rest @ ..]) if rest.iter().all(|other| other.id == first.id) => {
            // "Ann" must not reach Anna.
            let stops_in_a_word = normalize(&first.name)
                .strip_prefix(&wanted)
                .is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
            if !stops_in_a_word || rules[..3].iter().any(|rule| rule(first)) {
                return Ok(from_id(kind, &first.id));
            }
            let hint = format!("Did you mean {}?", describe_channels(&[first]));
            SendError::UnknownChat { reference, platform, hint }
        }
        Some(several) => {
            SendError::Ambiguous { reference, platform, chats: describe_channels(several) }
        }
        None if channels.is_empty() => SendError::NoChats { reference, platform },
        None => {
            let hint = format!("Known chats: {}", describe_channels(&Vec::from_iter(&channels)));
            SendError::UnknownChat { reference, platform, hint }
        }
    })
}

/// The chat for a target that names only a platform.
pub(super) fn home_channel(kind: PlatformKind, settings: &PlatformSettings) -> SendResult<Chat> {
    let platform = kind.name();
    let variable = match kind {
        PlatformKind::Matrix => "MATRIX_HOME_ROOM".to_owned(),
        _ => format!("{}_HOME_CHANNEL", platform.to_uppercase()),
    };
    // A thread belongs to its chat, so both come from the same place.
    let (id, thread) = match settings.variable(&variable) {
        Some(id) => (Some(id), settings.variable(&format!("{variable}_THREAD_ID"))),
        None => (settings.key("home_channel.chat_id")?, settings.key("home_channel.thread_id")?),
    };
    let chat = from_id(kind, &id.ok_or(SendError::NoHomeChannel { platform, variable })?);
    Ok(Chat { id: chat.id, thread: chat.thread.or(thread), is_home: true })
}

/// The chat of an id that Hermes recorded, which is taken as it is even if [`literal`] does not
/// know its form.
fn from_id(kind: PlatformKind, id: &str) -> Chat {
    literal(kind, id).unwrap_or_else(|| Chat { id: id.to_owned(), ..Chat::default() })
}

/// The chat, if `reference` has the form of an id on this platform.
fn literal(kind: PlatformKind, reference: &str) -> Option<Chat> {
    let forms = match kind {
        PlatformKind::Telegram => r"(-?\d+)(?::(\d+))?|(@\w{4,32})",
        PlatformKind::Discord => r"(\d+)(?::(\d+))?",
        PlatformKind::Slack => r"([CGD][A-Z\d]{8,})(?::([\d.]+))?",
        PlatformKind::WhatsApp => {
            r"(\+\d{7,15}|[\w-]+@(?i:g\.us|s\.whatsapp\.net|lid|broadcast|newsletter))"
        }
        PlatformKind::Signal => r"(\+\d{7,15}|group:[[:graph:]]+)",
        PlatformKind::Matrix => r"([!@][[:graph:]]+?)(?::(\$[[:graph:]]+))?",
    };
    let found = Regex::new(&format!(r"(?-u)^(?:{forms}|(-?\d+))$")).ok()?.captures(reference)?;
    let mut parts = found.iter().skip(1).flatten().map(|part| part.as_str().to_owned());
    Some(Chat { id: parts.next()?, thread: parts.next(), is_home: false })
}

/// The platform's known chats. An alias adds a name, so what `channels_list` shows still works.
fn directory(home: &Home, kind: PlatformKind) -> SendResult<Vec<Channel>> {
    let mut channels = channels::known(home, &State::new(home))?;
    channels.retain(|channel| channel.platform == kind.name() && !channel.id.is_empty());
    let aliases = read_json(&home.path().join("channel_aliases.json"))?;
    for (id, alias) in aliases[kind.name()].as_object().into_iter().flatten() {
        let Some(name) = alias.as_str().filter(|name| !name.trim().is_empty()) else { continue };
        let original = channels.iter().find(|channel| channel.id == *id);
        let unlisted = if id.ends_with("@g.us") { "group" } else { "dm" };
        channels.push(Channel {
            platform: kind.name().to_owned(),
            id: id.clone(),
            name: name.trim().to_owned(),
            kind: original.map_or(unlisted, |channel| &channel.kind).to_owned(),
            guild: original.and_then(|channel| channel.guild.clone()),
        });
    }
    Ok(channels)
}

fn normalize(name: &str) -> String {
    name.trim().trim_start_matches('#').trim().to_lowercase()
}

fn describe_channels(channels: &[&Channel]) -> String {
    let describe = |channel: &&Channel| {
        let guild = channel.guild.as_ref().map(|guild| format!("{guild}/")).unwrap_or_default();
        format!("{} ({})", channel.target(), text::clip(&(guild + &channel.name), 100))
    };
    let shown = Vec::from_iter(channels.iter().take(MAX_CANDIDATES).map(describe)).join(", ");
    match channels.len().saturating_sub(MAX_CANDIDATES) {
        0 => shown,
        more => format!("{shown} and {more} more (see channels_list)"),
    }
}
