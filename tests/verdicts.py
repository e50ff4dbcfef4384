"""Checks a table of commands against one prepared project, which costs more to set up than to ask."""


def wrong(stage, verdicts):
    """The commands not decided by the rule that they are listed under, with the rule that did; "" is for allowed."""
    decided = {
        command: (rule, stage.decide(command).rule) for rule, commands in verdicts.items() for command in commands
    }
    return {command: got for command, (rule, got) in decided.items() if got != rule}
