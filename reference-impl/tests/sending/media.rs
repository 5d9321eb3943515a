//! Attachments: how each platform gets them, and which files may not be sent.

use std::os::unix::fs::symlink;

use serde_json::json;

use crate::sending::setup::{Bridge, FERN, PNG, reply};

#[tokio::test]
async fn telegram_discord_and_matrix_get_the_bytes() {
    let mut bridge = Bridge::start().await;
    bridge.file("my chart.png", PNG);
    let message = "**Look** MEDIA:~/my chart.png";
    for (target, message) in [
        ("telegram:5:9", message),
        ("telegram:5", "[[as_document]] `MEDIA:~/my chart.png`"),
        ("discord:5", message),
        ("matrix:!a:b", message),
    ] {
        assert_eq!(bridge.send(target, message).await["success"], true, "{target}");
    }
    let posts = bridge.posts().await;
    let holds = |index: usize, place: &str, pieces: &[&str]| {
        let body = String::from_utf8_lossy(&posts[index].body);
        assert!(posts[index].url.path().ends_with(place), "{}", posts[index].url);
        assert!(pieces.iter().chain(&["PIXELS"]).all(|piece| body.contains(piece)), "{body}");
    };
    holds(
        0,
        "/sendPhoto",
        &[
            "name=\"photo\"; filename=\"my chart.png\"",
            "\"caption\"\r\n\r\nLook\r",
            "caption_entities",
            "\"message_thread_id\"\r\n\r\n9",
        ],
    );
    holds(1, "/sendDocument", &["name=\"document\"", "\"caption\"\r\n\r\n\r"]);
    holds(
        2,
        "/5/messages",
        &["name=\"files[0]\"", "payload_json", "\"content\":\"**Look**\"", "allowed_mentions"],
    );
    holds(4, "/upload", &[]);
    let event = bridge.last_body().await;
    assert_eq!([&event["msgtype"], &event["url"]], ["m.image", "mxc://example.test/a"]);
}

#[tokio::test]
async fn local_bridges_get_the_path_of_a_cached_file() {
    let mut bridge = Bridge::start().await;
    let path = bridge.file("hermes/cache/documents/a.pdf", "PDF");
    let tag = format!("MEDIA:\"{}\"", path.display());
    let message = format!("Here {tag}");
    bridge.send(FERN, &message).await;
    assert_eq!(bridge.last_body().await["params"]["attachments"], json!([path]));
    bridge.send("whatsapp:5", &message).await;
    let expected = json!({"chatId": "5@s.whatsapp.net", "filePath": path, "mediaType": "document", "fileName": "a.pdf", "caption": "Here"});
    assert_eq!(bridge.last_body().await, expected);
}

#[tokio::test]
async fn a_missing_or_secret_file_stops_the_whole_message() {
    let mut bridge = Bridge::start().await;
    bridge.refuses(FERN, "Here MEDIA:~/gone.png", "gone.png cannot be read").await;
    bridge.refuses(FERN, "Here MEDIA:~/hermes", "not a regular file").await;
    let secrets = [
        "hermes/auth.json",
        "hermes/mcp-tokens/a.json",
        ".ssh/key",
        ".config/gh/hosts.yml",
        "project/.env.local",
    ];
    for (number, secret) in secrets.into_iter().enumerate() {
        let link =
            bridge.file("hermes/cache/images/a.png", "").with_file_name(format!("{number}.png"));
        symlink(bridge.file(secret, "made up"), &link).unwrap();
        bridge.refuses(FERN, &format!("Here MEDIA:~/{secret}"), "credentials").await;
        bridge.refuses(FERN, &format!("Here MEDIA:{}", link.display()), "credentials").await;
    }
    bridge.refuses(FERN, "MEDIA:~/hermes/cache/../state.db", "credentials").await;
    assert!(bridge.posts().await.is_empty());
}

#[tokio::test]
async fn strict_delivery_takes_only_allowed_folders() {
    let mut bridge = Bridge::start().await;
    bridge.file("hermes/.env", "HERMES_MEDIA_DELIVERY_STRICT=1\nHERMES_MEDIA_TRUST_RECENT_FILES=0\nHERMES_MEDIA_ALLOW_DIRS=~/out");
    bridge.file("out/a.txt", "a");
    bridge.file("b.png", PNG);
    assert_eq!(bridge.send(FERN, "MEDIA:~/out/a.txt").await["success"], true);
    bridge.refuses(FERN, "MEDIA:~/b.png", "STRICT").await;
}

#[tokio::test]
async fn a_tag_that_is_only_shown_stays_text() {
    let mut bridge = Bridge::start().await;
    let message = "SOCIAL MEDIA: news\n```\nMEDIA:/a.png\n```\n> MEDIA:/b.png";
    bridge.send("whatsapp:5", message).await;
    assert_eq!(bridge.last_body().await["message"], message);
}

#[tokio::test]
async fn outside_the_allowed_folders_only_media_is_sent_whatever_its_name() {
    let mut bridge = Bridge::start().await;
    let lines = format!("G{}\n", "=".repeat(186)).repeat(4);
    let others: [(&str, &[u8]); 17] = [
        ("notes.pdf", b"%PDF-1.4 is the header\nKEY=made-up"),
        ("list.pdf", b"%PDF-1.4\n1 2 objects\nKEY=made-up"),
        ("utf16.mp3", b"\xff\xfeA\0=\0b\0"),
        ("a.ts", lines.as_bytes()),
        ("a.caf", b"caffeine=made-up"),
        ("project/prod.env", b"KEY=made-up"),
        (".bash_history", b"ls\n"),
        ("empty.png", b""),
        ("a.svg", b"<svg xmlns='http://www.w3.org/2000/svg'/>"),
        ("a.zip", b"PK\x03\x04\x14\0\0\0%PDF-1.4"),
        ("a.bmp", b"BMW_API_KEY=made-up\n\0\0\0\0"),
        ("a.gif", b"GIF89a is a format\nKEY=made-up"),
        ("a.mp3", b"ID3_TOKEN=made-up"),
        ("a.ape", b"MAC address and password\n\0\0"),
        ("a.webp", b"API_KEY_WEBPORTAL=made-up"),
        ("a.mov", b"the mdat of the password file"),
        ("a.pdf", b"grep %PDF-1.4 *\nexport KEY=made-up"),
    ];
    for (name, content) in others {
        bridge.file(name, content);
        for target in ["telegram:5", FERN] {
            bridge.refuses(target, &format!("Here MEDIA:~/{name}"), "by its content").await;
        }
    }
    assert!(bridge.posts().await.is_empty());
    let packets = [&b"\x47\x40\x11\x10"[..], &[0xff; 184]].concat().repeat(4);
    let media: [&[u8]; 18] = [
        &packets,
        b"\xff\xfa\x90\x64\0\0",
        b"\xff\xe3\x18\xc4\0\0",
        b"\xff\xfd\x90\x04\0\0",
        b"caff\0\x01\0\0desc",
        b"\x0b\x77\x12\x34\x14\x40\0",
        b"%PDF-1.3 Scanner\r1 0 obj<</Type/Catalog>>",
        PNG,
        b"\xff\xd8\xff\xe0\0\x10JFIF",
        b"GIF89a\x01\0\x01\0",
        b"RIFF\x24\0\0\0WEBPVP8 ",
        b"BM\x3a\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0",
        b"ID3\x04\0\0\0\0\0\0",
        b"\xff\xfb\x90\x64\0\0",
        b"OggS\0\x02\0\0",
        b"RIFF\x24\0\0\0WAVEfmt ",
        b"\0\0\0\x18ftyp3gp4\0\0\0\0",
        b"%PDF-1.7\n",
    ];
    for content in media {
        bridge.file("unnamed", content);
        assert_eq!(
            bridge.send("telegram:5", "MEDIA:~/unnamed").await["success"],
            true,
            "{content:?}"
        );
    }
}

#[tokio::test]
async fn a_daemon_gets_a_copy_of_the_bytes_that_were_judged() {
    let mut bridge = Bridge::start().await;
    for (target, field) in [(FERN, "/params/attachments/0"), ("whatsapp:5", "/filePath")] {
        bridge.file("a.png", PNG);
        assert_eq!(bridge.send(target, "MEDIA:~/a.png").await["success"], true);
        bridge.file("a.png", "KEY=made-up");
        let body = bridge.last_body().await;
        let path = body.pointer(field).unwrap().as_str().unwrap();
        assert!(path.ends_with("/a.png") && std::fs::read(path).unwrap() == PNG, "{path}");
    }
}

#[tokio::test]
async fn each_platform_has_its_own_size_limit_and_a_larger_file_stops_the_message() {
    let mut bridge = Bridge::start().await;
    let limit = reply(200, json!({"m.upload.size": 1 << 20}));
    bridge.answer_at("/_matrix/client/v1/media/config", limit).await;
    bridge.answer_at("/api/v10/channels/6", reply(200, json!({"guild_id": "9"}))).await;
    bridge.answer_at("/api/v10/guilds/9", reply(200, json!({"premium_tier": 2}))).await;
    for (target, mebibytes) in [
        ("telegram:5", 50),
        ("discord:5", 10),
        ("discord:6", 50),
        ("slack:C01ENGINEER", 1024),
        ("whatsapp:5", 2000),
        (FERN, 100),
        ("matrix:!a:b", 1),
    ] {
        bridge.large_image("a.png", (mebibytes << 20) + 1);
        bridge.refuses(target, "Here MEDIA:~/a.png", &format!("than {mebibytes} MiB")).await;
    }
    assert!(bridge.posts().await.is_empty());
    bridge.large_image("a.png", 11 << 20);
    bridge.send("telegram:5", "MEDIA:~/a.png").await;
    assert!(bridge.paths().await[0].ends_with("/sendDocument"));
    bridge.large_image("hermes/cache/images/a.png", 101 << 20);
    bridge.send("whatsapp:5", "MEDIA:~/hermes/cache/images/a.png").await;
    assert_eq!(bridge.last_body().await["mediaType"], "document");
}

#[tokio::test]
async fn a_discord_message_that_lost_its_file_is_no_success() {
    let mut bridge = Bridge::start().await;
    bridge.file("a.png", PNG);
    bridge.answer_next([reply(200, json!({"id": "1", "attachments": []}))]).await;
    bridge.refuses("discord:5", "Here MEDIA:~/a.png", "without a.png").await;
}

#[tokio::test]
async fn a_tag_is_never_passed_over_in_silence() {
    let mut bridge = Bridge::start().await;
    let url = format!("file://{}", bridge.file("a b.png", PNG).display()).replace(' ', "%20");
    for path in [&url, "<~/a b.png>", "\n~/a b.png", " \r\n '~/a b.png'"] {
        let result = bridge.send("whatsapp:5", &format!("Here MEDIA:{path}")).await;
        let body = bridge.last_body().await;
        assert!(body["filePath"].as_str().unwrap().ends_with("/a b.png"), "{path}: {result}");
        assert_eq!(body["caption"], "Here");
    }
    bridge.refuses(FERN, "MEDIA:\n~/gone.png", "gone.png cannot be read").await;
    for (message, warns) in [
        ("MEDIA:./a.png", true),
        ("MEDIA:a.png", true),
        ("MEDIA: my chart.png", true),
        ("MEDIA:out/report", true),
        ("MEDIA:https://example.test/a.png", true),
        ("media:~/a b.png", true),
        ("SOCIAL MEDIA: news and/or views.", false),
        ("SOCIAL MEDIA:\n/start tells more", false),
        ("social media: example.test", false),
        ("MEDIA:", false),
    ] {
        let result = bridge.send("whatsapp:5", message).await;
        assert_eq!(result["warnings"].to_string().contains("No file"), warns, "{message}");
        assert_eq!(bridge.last_body().await["message"], message);
    }
}
