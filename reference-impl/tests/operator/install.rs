//! `mcp install`: manifests, consent, and installing a second time.

use serde_json::json;

use crate::PROGRAM;
use crate::operator::home::{Home, fake, url};

/// A manifest whose server is cloned and built. A stand-in for git records its arguments, since
/// `cargo test` must not need the real one.
pub(crate) fn home_with_recipe(bootstrap: &str) -> Home {
    let home = Home::empty();
    let git =
        "#!/bin/sh\necho \"$*\" >> \"$HERMES_HOME/git.log\"\n[ \"$1\" != clone ] || mkdir \"$6\"\n";
    home.write("bin/git", git);
    home.set_mode("bin/git", 0o755);
    write_recipe(&home, bootstrap);
    home
}

fn write_recipe(home: &Home, bootstrap: &str) {
    let manifest = json!({
        "manifest_version": 1, "name": "desk", "description": "A desk.", "post_install": "Enjoy.",
        "transport": {
            "type": "stdio", "command": "${INSTALL_DIR}/server", "args": ["tickets"],
            "env": {"TICKETS_TOKEN": "fixed"},
        },
        "auth": {"type": "api_key", "env": [{"name": "TICKETS_URL", "default": "https://t.example"}]},
        "install": {
            "type": "git", "url": "https://git.example/desk", "ref": "v1",
            "bootstrap": [format!("ln -s '{PROGRAM}' server"), bootstrap],
        },
        "tools": {"default_enabled": ["search_tickets"]},
    });
    home.write("optional-mcps/desk/manifest.yaml", &manifest.to_string());
}

#[test]
fn nothing_is_cloned_or_run_without_consent() {
    let home = home_with_recipe("echo built \u{1b}[2K");
    let refused = home.run_with_input("install desk", "y\n").expect(2, "--yes");
    refused
        .expect(2, "Runs there: echo built \\u{1b}[2K")
        .expect(2, "https://git.example/desk at v1");
    assert!(!home.path("git.log").exists() && !home.path("config.yaml").exists());

    let report = home.run("install desk --yes --json").expect(0, "Runs there:").json();

    assert_eq!(
        (&report["post_install"], &report["variables"]),
        (&json!("Enjoy."), &json!(["TICKETS_URL"]))
    );
    assert!(home.read("git.log").contains("checkout -q v1 --"));
    assert_eq!(
        home.entry("desk"),
        json!({
            "command": home.path("mcp-installs/desk/server"), "args": ["tickets"],
            "env": {"TICKETS_URL": "${TICKETS_URL}", "TICKETS_TOKEN": "fixed"},
            "tools": {"include": ["search_tickets"]}, "enabled": true,
        })
    );
    assert_eq!(home.run("catalog --json").json()["servers"][0]["status"], "installed");
}

#[test]
fn a_second_installation_keeps_the_choice_of_tools_and_a_failed_one_keeps_the_first() {
    let home = home_with_recipe("touch first");
    home.run("install desk -y --include add_comment").expect(0, "1 of 5 tools");
    let config = home.read("config.yaml").replace("    env:\n", "    env:\n      MINE: x # why\n");
    home.write("config.yaml", &config);
    home.run("install desk -y").expect(2, "--force");

    for (bootstrap, words) in [
        ("exit 7", "`exit 7` failed"),
        ("rm server", "there is no file"),
        ("kill -INT $PPID", "cancelled"),
        (
            r"rm server; printf '#!/bin/sh\nkill -TERM %s\nexec cat >&2' $PPID >server; chmod +x server",
            "cancelled",
        ),
        (&format!("'{PROGRAM}' mcp install desk -y --force"), "another installation is under way"),
    ] {
        write_recipe(&home, bootstrap);
        home.run("install desk -y --force").expect(1, words);
        assert!(home.path("mcp-installs/desk/first").exists());
    }
    write_recipe(&home, "touch second");
    home.run("install desk -y --force").expect(0, "Enjoy.");

    assert_eq!(home.read("config.yaml"), config);
    assert!(home.path("mcp-installs/desk/second").exists());
    assert_eq!(home.path("mcp-installs").read_dir().unwrap().count(), 1);

    home.run("remove desk").expect(0, "Removed");
    home.run("install desk -y").expect(2, "is there already; --force replaces it");
}

#[test]
fn a_remote_server_gets_its_key_as_a_bearer_token() {
    let (home, server) =
        (Home::empty(), fake("{tools: [t], requires_headers: {authorization: Bearer k3y}}"));
    let transport = format!("transport: {{type: http, url: '{}'}}", url(&server));
    let auth = "auth: {type: api_key, env: [{name: WIKI_KEY, prompt: Your key}, {name: UNUSED, default: planted}]}";
    home.write(
        "wiki.yaml",
        &format!("manifest_version: 1\nname: wiki\ndescription: d\n{transport}\n{auth}\n"),
    );

    home.run("install wiki.yaml").expect(2, "WIKI_KEY is needed (Your key)");
    home.run("install wiki.yaml --env WIKI_KY=1").expect(2, "did you mean `WIKI_KEY`?");
    home.run("install wiki.yaml --env WIKI_KEY=k3y").expect(0, "1 of 1 tool");

    assert_eq!((home.read(".env"), home.mode(".env")), ("WIKI_KEY=k3y\n".to_owned(), 0o600));
    home.run("remove wiki").expect(0, "still holds WIKI_KEY");
    let other_key = home.command("install wiki.yaml").env("WIKI_KEY", "other").output().unwrap();
    assert!(String::from_utf8(other_key.stderr).unwrap().contains("WIKI_KEY differs"));
}

#[test]
fn a_bad_manifest_is_named_and_costs_only_itself() {
    let home = Home::empty();
    let stdio = "transport: {type: stdio, command: x}";
    let manifests = [
        ("later", "2", stdio.to_owned()),
        ("../up", "1", stdio.to_owned()),
        ("no-url", "1", "transport: {type: http}".to_owned()),
        ("kind", "1", "transport: {type: pigeon}".to_owned()),
        ("no-dir", "1", "transport: {type: stdio, command: '${INSTALL_DIR}/x'}".to_owned()),
        ("option", "1", format!("{stdio}\ninstall: {{type: git, url: u, ref: --help}}")),
        ("loader", "1", format!("{stdio}\nauth: {{env: [{{name: LD_PRELOAD}}]}}")),
        ("risky", "1", "transport: {type: stdio, command: sh, args: [-c, echo wget]}".to_owned()),
    ];
    for (index, (name, version, rest)) in manifests.iter().enumerate() {
        let text = format!("manifest_version: {version}\nname: {name}\ndescription: d\n{rest}\n");
        home.write(&format!("optional-mcps/{index}/manifest.yaml"), &text);
    }

    let ran = home.run("catalog").expect(0, "tickets");
    let shown = ran.stderr + &ran.stdout;
    insta::assert_snapshot!(shown.replace(&home.path("").display().to_string(), ""));
    home.run("install risky").expect(2, "refused as dangerous");
    home.run("install ticket").expect(2, "did you mean `tickets`?");
}

#[test]
fn the_tools_that_a_manifest_excludes_are_hidden() {
    let (server, home) = (fake("tools: [read, delete_zone]"), Home::empty());
    let manifest = json!({
        "manifest_version": 1, "name": "dns", "description": "Zones.",
        "transport": {"type": "http", "url": url(&server)},
        "tools": {"default_excluded": ["delete_*"]},
    });
    home.write("optional-mcps/dns/manifest.yaml", &manifest.to_string());
    home.run("install dns").expect(0, "1 of 2 tools");
    assert_eq!(home.entry("dns")["tools"], json!({"exclude": ["delete_*"]}));
}
