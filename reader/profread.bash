# shellcheck shell=bash
# Bash completion for profread. Its help lists the commands and their options.

_profread_commands() {
  "$1" --help | sed -n '/^Commands/,/^$/s/^  \([a-z]*\) .*/\1/p'
}

# _profread_candidates PROFREAD COMMAND WORD
_profread_candidates() {
  local help=("$1" ${2:+"$2"} --help)
  case $3 in
  --format=*) printf -- '--format=%s\n' lcov lcov1 cobertura sonar markdown callgrind folded pprof profdata dot ;;
  --filter=*) printf -- '--filter=%s\n' ctest ctest-file gtest catch2 ;;
  --mcdc=*) printf -- '--mcdc=%s\n' unique-cause masking ;;
  --by=*) printf -- '--by=%s\n' cost work time waiting ;;
  --sort=*)
    "${help[@]}" | tr -s ' \n' ' ' | sed -n 's/.* order by \([^(]*\) (.*/\1\n/p' |
      sed 's/,\| or / /g' | tr -s ' ' '\n' | sed 's/^/--sort=/'
    ;;
  -*)
    "${help[@]}" | sed -n 's/^  \(-. \[ \)\?\(--[a-z-]*\)\( ]\)\?\( [A-Z]\)\?.*/\2\4/p' |
      sed 's/ .$/=/'
    ;;
  *) [[ $2 ]] || _profread_commands "$1" ;;
  esac
}

_profread() {
  local line=${COMP_LINE:0:COMP_POINT} command='' candidate
  local word=${line##* }
  for candidate in $(_profread_commands "$1"); do
    [[ $line != *" $candidate "* ]] || command=${command:-$candidate}
  done
  COMPREPLY=()
  while read -r candidate; do
    # Bash replaces only what follows the last "=".
    [[ $candidate != "$word"* || $candidate == "$word" && $word == *= ]] ||
      COMPREPLY+=("${candidate#"${word%"${word##*=}"}"}")
  done < <(_profread_candidates "$1" "$command" "$word")
  if [[ ${COMPREPLY[0]-} == *= ]]; then
    compopt -o nospace 2>/dev/null
  elif [[ $word != -* && ${#COMPREPLY[@]} != 0 ]]; then
    # A profile may stand where a command may.
    compopt -o filenames 2>/dev/null
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
  fi
  return 0
}

complete -o default -F _profread profread
