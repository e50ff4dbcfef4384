version: 1
description: At stop, open items, unproven ticks and failing checks send the agent back, and then warn the user.
extends: []

# Kiro's v2 engine cannot send an agent back, so there only the warnings apply.
rules:
  - id: plan-finish.open-items
    event: stop
    when:
      host: &can-continue {not: kiro-v2}
      <<: &has-open-items
        env._RALPH_LOOP_RUNNING: false # the loop gives each agent one item
        agent: {not: {glob: [phantom, ghost-*, reviewer, researcher]}}
        plan.open: true
    action: block
    message: "{plan.file} is not finished ({plan.progress}): {plan.open}."
    fix: If the user asked you to carry it out, go on. Otherwise tell them what is left.
    throttle: {times: 3, per: "{plan.file}"}
    examples: &open-items
      given: {files: {docs/plans/login.md: "## Checklist\n- [ ] The form works | `pytest -q`\n"}}
      match: [{event: stop}]
      pass: [{event: stop, agent: reviewer}, {event: stop, env: {_RALPH_LOOP_RUNNING: "1"}}]

  - id: plan-finish.open-items-left
    event: stop
    when: *has-open-items
    action: warn
    message: "{plan.file} still has open items: {plan.open}."
    examples: *open-items

  - id: plan-finish.failing
    event: stop
    when: {host: *can-continue, failing: true}
    action: block
    message: "Not everything passes: {failing}."
    fix: Mend what fails and run it again. Untick any item whose command does not pass.
    throttle: {times: 3}
    examples: &nothing-fails # these depend on earlier calls, which an example cannot make
      pass: [{event: stop}]

  - id: plan-finish.failing-left
    event: stop
    when: {failing: true}
    action: warn
    message: "Still not passing: {failing}."
    examples: *nothing-fails
