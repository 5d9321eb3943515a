# version: 1.0.0

# It runs in the folder above this one. If your Node cannot load your TypeScript, put `--import, tsx` after `node`.
command: [node, "{{ subject_dir }}/adapter.mjs"]
cwd: "{{ subject_dir }}/.."
