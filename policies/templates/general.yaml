# The agent for a project that has none, since v2's built-in agent has no file to hold hooks.
- name: guarded
  description: A general-purpose agent with every tool, guarded by omk-hooks.
  tools: ["*"]
  includeMcpJson: true
  resources: ["file://AGENTS.md", "file://README.md", "file://.kiro/steering/**/*.md"]
