import { quoteForPosix } from '../../../shared/shell.ts';
import { type CommandOutline, type ProgramOutline, type Values, valueFlags } from './outline.ts';

function offer(values: Values): string {
  if (typeof values === 'string') return values === 'folder' ? "-a '(__fish_complete_directories)'" : '-F';
  return `-a '${values.join(' ')}'`;
}

export function fishCompletions(program: ProgramOutline): string {
  const { name, commands } = program;
  const when = (place: string): string => `complete -c ${name} -n '__${name}_at "${place}"'`;
  const linesOf = (key: string, { flags, positions }: CommandOutline): string[] => [
    ...flags.map(({ name: flag, description, values }) =>
      [
        when(`${key}:*`),
        `-l ${flag}`,
        values && `-r ${values === 'path' ? '' : '-f '}${offer(values)}`,
        `-d ${quoteForPosix(description)}`,
      ]
        .filter(Boolean)
        .join(' '),
    ),
    ...positions.map((values, at) => `${when(`${key}:${at}`)} ${offer(values)}`),
  ];
  const awaiting = [
    ...valueFlags(program).map((flag) => `:${flag}`),
    ...commands.flatMap((command) => valueFlags(command).map((flag) => `${command.name}:${flag}`)),
  ];
  return `# Whether the command and the position of the argument being typed fit a pattern such as "show:0".
function __${name}_at
  set -l command ''
  set -l position 0
  set -l awaiting 0
  for word in (commandline -opc)[2..-1]
    if test $awaiting = 1
      set awaiting 0
    else if contains -- "$command:$word" ${awaiting.join(' ')}
      set awaiting 1
    else if string match -q -- '-*' $word
      continue
    else if test -z "$command"
      set command $word
    else
      set position (math $position + 1)
    end
  end
  string match -q -- $argv[1] "$command:$position"
end
complete -c ${name} -f
${[
  ...commands.map((command) => `${when(':0')} -a ${command.name} -d ${quoteForPosix(command.description)}`),
  ...linesOf('', program),
  ...commands.flatMap((command) => linesOf(command.name, command)),
].join('\n')}
`;
}
