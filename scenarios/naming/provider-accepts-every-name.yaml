format: 1
role: agent
title: No name goes to the model that its provider would refuse
basis:
  resilience: The provider refuses each request that holds such a name, so one tool ends every conversation.
severity: major
cause: provider-refuses

servers:
  healthy:
    tools: [echo]
  1password:
    tools:
      - item.get
      - vault:list
      - share item
      - größe
      - list_every_item_of_every_vault_of_the_account_together_with_its_tags_its_history_and_its_owners_sorted_by_the_date_of_last_use

steps:
  - control: healthy/echo
  # An agent may rename these tools, or leave them out.
  - {until: {offered: 1password/item.get}, given: {lists: {server: 1password, at_least: 1}}, expect: provider_accepts}
  - {call: [1password/item.get, 1password/share item], if_offered: true}
  - {call: healthy/echo, expect: answered}
