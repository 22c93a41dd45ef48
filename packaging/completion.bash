# Completion for railhead, railhead-cli and railhead-server. Flags and their choices are read from
# --help, so they cannot fall behind the programs.
# shellcheck shell=bash

_railhead() {
    local program=$1 word=$2 previous=$3 help subcommands='' subcommand='' typed choices
    help=$("$program" --help 2>/dev/null)
    case ${program##*/} in
    railhead-server) subcommands=$(sed -n 's/^\(usage:\)\? *railhead-server \[\?\([a-z]\+\).*/\2/p' <<<"$help") ;;
    railhead-cli) subcommands=$(sed -n 's/^  \([a-z]\+\).*/\1/p' <<<"$help") ;;
    esac
    for typed in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ $'\n'$subcommands$'\n' == *$'\n'"$typed"$'\n'* && -n $typed ]]; then
            subcommand=$typed
            break
        fi
    done
    [[ -z $subcommand ]] || help=$("$program" "$subcommand" --help 2>/dev/null)

    if [[ $previous =~ ^--[a-z-]+$ && $help =~ $previous\ +([a-z]+(\|[a-z]+)+) ]]; then
        choices=${BASH_REMATCH[1]//|/ }
    elif [[ $previous =~ ^--[a-z-]+$ && $help =~ $previous\ [A-Z:]+\|([a-z]+) ]]; then
        choices=${BASH_REMATCH[1]} # the word of "--web ADDR:PORT|off"
    elif [[ $previous == --default-role && $help =~ $previous\ ROLE\ +([a-z,\ ]+)\ or\ ([a-z]+) ]]; then
        choices="${BASH_REMATCH[1]//,/} ${BASH_REMATCH[2]}"
    elif [[ $word == -* ]]; then
        choices="--help $(grep -oE -- '--[a-z][a-z-]*' <<<"$help" | sort -u)"
    elif [[ -z $subcommand && ! ($previous =~ ^--[a-z-]+$ && $help =~ $previous\ [A-Z]) ]]; then
        choices=$subcommands
    fi
    # With no match, the shell offers files.
    mapfile -t COMPREPLY < <(compgen -W "${choices:-}" -- "$word")
}

complete -o default -F _railhead railhead railhead-cli railhead-server
