format: 1
name: stored
version: "1.2"
command: ["{{ touchstone }}", __reference]
env: {MODE: "{{ revision }}"}
features: [call_timeout, exclude]
profile: all
server_settings:
  reconnect: {initial_backoff_seconds: 0.05}
timings: {timeout: 30s, idle: 30s, settle: 200ms, grace: 20s}
