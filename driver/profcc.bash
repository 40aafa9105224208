# shellcheck shell=bash
# Bash completion for profcc and profc++. The compiler itself lists the options.

_profcc_candidates() {
  local compiler=$1 word=$2 option choices
  # Clang lists an option's values without the option.
  "$compiler" "--autocomplete=${word/=*/=}" | cut -f1 | sed "s|^[^-]|${word%%=*}=&|"
  "$compiler" --prof-help | sed -n 's/^  --/--/p' | while IFS='=' read -r option choices; do
    if [[ $word == "$option="* && $choices == *'|'* ]]; then
      tr '|' '\n' <<<"$choices" | sed "s|^|$option=|"
    else
      echo "$option${choices:+=}"
    fi
  done
}

_profcc() {
  local line=${COMP_LINE:0:COMP_POINT}
  local word=${line##* } candidate
  COMPREPLY=()
  [[ $word == -* ]] || return 0
  # Bash replaces only what follows the last "=".
  while read -r candidate; do
    if [[ $candidate == "$word"?* || ($candidate == "$word" && $word != *=) ]]; then
      COMPREPLY+=("${candidate#"${word%"${word##*=}"}"}")
    fi
  done < <(_profcc_candidates "$1" "$word" 2>/dev/null)
  if [[ ${COMPREPLY[0]-} == *= ]]; then
    compopt -o nospace 2>/dev/null
  fi
  return 0
}

complete -o default -F _profcc profcc profc++
