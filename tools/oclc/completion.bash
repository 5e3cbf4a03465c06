# Completion for oclc, which lists its own options.

_oclc() {
  # Bash splits words at "=", and replaces only what follows it.
  local line=${COMP_LINE:0:COMP_POINT}
  local word=${line##*[[:space:]]}
  [[ $word == -* ]] || return 0
  mapfile -t COMPREPLY < <("$1" --autocomplete="$word" 2>/dev/null)
  [[ $word != *=* ]] || COMPREPLY=("${COMPREPLY[@]#*=}")
  [[ ${COMPREPLY[*]} != *= ]] || compopt -o nospace
}

complete -o default -F _oclc oclc
