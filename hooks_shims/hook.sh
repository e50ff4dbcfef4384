#!/bin/sh
# Installed by omk-hooks. Hands one hook call to the guard and relays its answer; the rules are in policy.yaml.
# Usage: hook.sh EVENT [AGENT [PROJECT]] <payload. Registrations source it, which saves a process.
# shellcheck disable=SC2094,SC3045,SC3067  # dash has `test -O`; `read -N` and `-t` are optional, and fail with status 2

set +aefu -C # this comment also takes the CR of a CRLF, for which `set` would end the shell
event=${1:-preToolUse} agent=$2 project=$3 home=$HOME answer='' start='' feeder=''
[ -n "$home" ] || eval "home=~$(command -p id -un)"
state=${XDG_STATE_HOME:-$home/.local/state}/omk-hooks
resident=${XDG_RUNTIME_DIR:-$state}/omk-resident

# Succeeds if a resident worker took the call. Each offers a single-use channel, which goes to whoever creates `taken`.
ask_resident() {
    [ "$OMK_RESIDENT" != 0 ] && [ -O "$resident" ] && [ ! -L "$resident" ] || return
    for channel in "$resident"/v1-*; do
        { [ -O "$channel" ] && true >"$channel/taken"; } || continue
        # Opening a FIFO waits for its other end, so 8 and 9 stand in for it: a dead worker gives an EOF, not a hang.
        converse 8<>"$channel/call" 3>|"$channel/call" 9<>"$channel/answer" 4<"$channel/answer" 5<&0
        return
    done
    return 1
}

converse() {
    exec 8>&- 9>&-
    read -r _ <&4 || return # no sign of life, and the payload is still unread
    trap '' PIPE
    { printf '%s\0' "$event" "$agent" "$project" "$PWD" && export -p && printf '\0'; } >&3
    PATH=$PATH:/usr/bin:/bin LC_ALL=C # in other locales, `read -N` in bash 4 garbles what is not ASCII
    IFS='' read -r -N 8192 -t 1 start
    ended=$?
    printf %s "$start" >&3
    [ $ended = 1 ] || { cat <&5 >&3 & feeder=$!; } # the rest of a long payload, or all of it where `read` has no -N
    exec 3>&-
    IFS='' read -r -t 8 answer <&4
    [ $? = 2 ] || return 0
    # Where `read` has no -t, the end of a child interrupts it: first that of cat, and then that of sleep.
    trap : CHLD
    sleep 8 >&2 &
    IFS='' read -r answer <&4 || { kill -0 $! && IFS='' read -r answer <&4; }
    trap - CHLD
    kill -9 $! && wait $!
    return 0
}

# Prints the answer of a fresh process: the interpreter that is on record, or else a command that will record one.
ask_once() {
    { read -r python && read -r entry && read -r libraries; } <"$state/runtime-v1" &&
        [ -x "$python" ] && [ -f "$entry" ] && exec "$python" -I -S -X utf8 "$entry" "$libraries" "$@"
    PATH=$PATH:$home/.local/bin:/opt/homebrew/bin:/usr/local/bin${project:+:$project/.venv/bin}
    unset PYTHONPATH PYTHONHOME # as -I does above: the project's modules must not stand in for ours
    command -v omk-hooks >/dev/null && exec omk-hooks resident answer -- "$@"
    echo "The package is missing. To install it: pip install . in a checkout of omk-hooks, then omk-hooks init."
}

{ ask_resident || answer=$(ask_once "$event" "$agent" "$project" "$PWD"); } 2>/dev/null

case $answer in
[012]\|*\|*\|) # exit code, stdout and stderr
    set -f && IFS='|'
    # shellcheck disable=SC2086
    set -- $answer
    printf %b "$2"
    printf %b "$3" >&2
    exit "$1"
    ;;
esac

[ -z "$feeder" ] || kill "$feeder" 2>/dev/null # or the host may wait for ever to write the rest of its payload

# Hosts run the tool on any exit code but 2, and Kiro v3 restarts the agent on exit 1 at stop.
case $event in
preToolUse) code=2 verdict='Blocked by' ;;
stop | subagentStop) code=0 verdict='Warning from' ;;
*) code=1 verdict='Warning from' ;;
esac
printf '%s\n' "$verdict omk-hooks (omk.error): ${answer:-The guard ended without an answer.}" \
    "Instead: try once more, then show the user this message. Running omk-hooks doctor finds the fault." >&2
exit $code
