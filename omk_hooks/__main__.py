from omk_hooks.cli.main import main

main(prog_name="omk-hooks")
