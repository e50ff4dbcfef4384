# yaml-language-server: $schema=./policy.schema.json
#
# What the agent may do. After an edit, run `omk-hooks validate`.
# Try a call with `omk-hooks test-event --command 'git reset --hard'`; `omk-hooks rules` lists the rules in force.
version: 1

# `default` blocks what destroys work for good, exposes a credential or switches the guard off.
extends: [default]

# rules:
#   - id: use-uv
#     command: pip install
#     action: block
#     message: This project manages dependencies with uv.
#     fix: Run `uv add <package>`.
#     examples:
#       match: [pip install requests]
#       pass: [uv add requests]

# exceptions:
#   - rule: use-uv
#     command: pip install uv
#     reason: Bootstrapping uv itself.
