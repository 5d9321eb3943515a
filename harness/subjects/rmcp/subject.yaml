format: 1
name: rmcp
description: The official Rust SDK's client, unmodified, behind a small adapter
version: 3.17.1
usage: >-
  One client for each server, opened once in the `Auto` lifecycle, which speaks both eras, and `list_all_tools` once.
  Limits are `tokio::time::timeout` around its futures. It leaves restarts, and fitting tools to a model, to the
  application, and the adapter adds neither.
adapter_decides: [name_prefix, listing, provider_rules]

install:
  rust:
    source: adapter.rs
    # TLS is by ring, which builds much sooner than the default provider.
    dependencies: |
      rmcp = { version = "=3.17.1", default-features = false, features = ["transport-child-process", "transport-streamable-http-client-reqwest", "reqwest-tls-no-provider"] }
      rustls = { version = "=0.23.49", default-features = false, features = ["ring"] }
      serde = { version = "1", features = ["derive"] }
      serde_json = { version = "=1.0.157", features = ["float_roundtrip", "raw_value"] }
      tokio = { version = "=1.55.0", features = ["macros", "process", "rt-multi-thread", "signal"] }
      tracing-subscriber = { version = "=0.3.24", default-features = false, features = ["fmt"] }

command: ["{{ install_dir }}/bin/adapter"]
cwd: "{{ home }}"

transports: [stdio, http]
revisions: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25, 2026-07-28]
# It has no filters. A private CA takes an HTTP client of the application's own, and its OAuth is not set up here.
features: [call_timeout, connect_timeout, parallel_calls, cwd, cancellation]
profile: spec,resilience

# It has no pauses of its own to wait out.
timings:
  timeout: 5s
  # Unused, but the shortest of the timings decides what counts as a stall of the machine.
  idle: 5s
  retries: 2s
  probe: 1s
  discovery: 5s
