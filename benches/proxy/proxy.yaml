format: 1
name: proxy
description: "The echo server behind `touchstone proxy`, with no fault"
role: server
command: ["{{ touchstone }}", proxy, --, "{{ touchstone }}", __echo, stdio, "2025-11-25", "0", "2"]
tool: {name: echo0, arguments: {text: abcdefghijklmnop}}
