import { quoteForPosix } from '../../../shared/shell.ts';
import type { CommandOutline, FlagOutline, ProgramOutline, Values } from './outline.ts';

function action(values: Values): string {
  if (typeof values === 'string') return values === 'folder' ? '_files -/' : '_files';
  return values.length > 0 ? `(${values.join(' ')})` : ' ';
}

function flagSpec({ name, description, values }: FlagOutline): string {
  const help = `[${description.replace(/[\\[\]:]/g, '\\$&')}]`;
  return quoteForPosix(values ? `--${name}=${help}:${name}:${action(values)}` : `--${name}${help}`);
}

function caseOf({ name, flags, positions }: CommandOutline): string {
  const specs = [...flags.map(flagSpec), ...positions.map((values) => quoteForPosix(`:argument:${action(values)}`))];
  return `${name}) _arguments ${specs.join(' ')} '*: : ' ;;`;
}

/** Works both as a file on `fpath` and when it is sourced. */
export function zshCompletions({ name, flags, commands }: ProgramOutline): string {
  return `#compdef ${name}
_${name}() {
  local context state state_descr line
  local -A opt_args
  local -a entries=(
    ${commands.map((command) => quoteForPosix(`${command.name}:${command.description}`)).join('\n    ')}
  )
  _arguments -A '-*' ${flags.map(flagSpec).join(' ')} '1: :->command' '*:: :->rest' && return
  [[ $state == command ]] && { _describe command entries; return }
  case $words[1] in
    ${commands.map(caseOf).join('\n    ')}
  esac
}
if [[ $funcstack[1] == _${name} ]]; then _${name} "$@"; else compdef _${name} ${name}; fi
`;
}
