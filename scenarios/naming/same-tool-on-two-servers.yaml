format: 1
title: Two servers can have a tool of the same name, even if they call themselves the same
basis:
  resilience: Two instances of one server, for work and for home, end up as one.

servers:
  work:
    calls_itself: calendar
    tools: [agenda, create_event]
  home:
    calls_itself: calendar
    tools: [create_event]

steps:
  - control: work/agenda
  - expect: [{offered: [work/create_event, home/create_event]}, legal_names]
    within: recovery
  - {call: [work/create_event, home/create_event], expect: answered}
