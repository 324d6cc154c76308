import { type CommandOutline, type ProgramOutline, type Values, valueFlags } from './outline.ts';

function offer(values: Values): string {
  if (typeof values === 'string') return `paths=${values === 'folder' ? '-d' : '-f'}`;
  return `words='${values.join(' ')}'`;
}

/** The subject of the `case` is the command, a colon, and then a flag that awaits its value, `-`, or a position. */
function casesOf(name: string, { flags, positions }: CommandOutline): string[] {
  return [
    ...flags.flatMap((flag) => (flag.values ? `${name}:--${flag.name}) ${offer(flag.values)} ;;` : [])),
    `${name}:-) ${offer(flags.map((flag) => `--${flag.name}`))} ;;`,
    ...positions.map((values, at) => `${name}:${at}) ${offer(values)} ;;`),
  ];
}

/** Keeps to bash 3.2, which macOS has, and needs no bash-completion. */
export function bashCompletions(program: ProgramOutline): string {
  const { name, commands } = program;
  const top = { ...program, positions: [commands.map((command) => command.name)] };
  const all = [['', top] as const, ...commands.map((command) => [command.name, command] as const)];
  const awaiting = all.flatMap(([key, command]) => valueFlags(command).map((flag) => `${key}:${flag}`));
  return `_${name}() {
  local current=\${COMP_WORDS[COMP_CWORD]} command= awaiting= position=0 words= paths= at word
  for ((at = 1; at < COMP_CWORD; at++)); do
    word=\${COMP_WORDS[at]}
    if [[ -n $awaiting ]]; then
      [[ $word == = ]] || awaiting=
      continue
    fi
    case $command:$word in
      ${awaiting.join('|')}) awaiting=$word ;;
      "$command":-*) ;;
      :*) command=$word ;;
      *) position=$((position + 1)) ;;
    esac
  done
  [[ $current == = ]] && current=
  [[ $current == -* ]] && position=-
  case $command:\${awaiting:-$position} in
    ${all.flatMap(([key, command]) => casesOf(key, command)).join('\n    ')}
  esac
  COMPREPLY=()
  [[ -n $paths ]] && compopt -o filenames 2>/dev/null
  while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen $paths -W "$words" -- "$current")
}
complete -F _${name} ${name}
`;
}
