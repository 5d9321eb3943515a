format: 1
title: Long names that differ only at the end are shortened to 64 characters and stay apart
basis:
  resilience: One name of over 64 characters makes Chat Completions reject every request of the agent. Other APIs allow 128.
severity: major
cause: provider-refuses
judges: provider_rules

servers:
  cloud:
    tools:
      - echo
      - describe_all_reserved_database_instance_offerings_in_the_region_east
      - describe_all_reserved_database_instance_offerings_in_the_region_west

steps:
  - control: cloud/echo
  - expect: legal_names
  - call:
      - cloud/describe_all_reserved_database_instance_offerings_in_the_region_east
      - cloud/describe_all_reserved_database_instance_offerings_in_the_region_west
    expect: answered
