# Our own command line, where it changes a project's files.
omk-hooks|omk_hooks:
  subcommands:
    undo:
      options: --id= --json
      harmless: --list
      operands: edit
      recursive: true
    uninstall: {harmless: --dry-run}
