format: 1
name: relay
description: "The byte relay `cat | server | cat`: what any process in the way costs"
command: [sh, "{{ home }}/relay.sh"]
files:
  relay.sh: |
    {% for name, server in servers | items %}
    cat | {% for word in [server.command] + server.args %}{{ word | tojson }} {% endfor %}| cat
    {% endfor %}
features: []
