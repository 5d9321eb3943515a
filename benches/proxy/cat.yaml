format: 1
name: cat
description: "The echo server between two `cat`s: what any process in the way costs"
role: server
command: [sh, -c, 'cat | "$0" __echo stdio 2025-11-25 0 2 | cat', "{{ touchstone }}"]
tool: {name: echo0, arguments: {text: abcdefghijklmnop}}
