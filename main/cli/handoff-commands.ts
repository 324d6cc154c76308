import { Argument, type Command, Option } from 'commander';
import { WORK_STATUSES } from '../../shared/checkpoints.ts';
import { HOOK_EVENTS } from '../../shared/hooks.ts';
import { lazily } from './options.ts';

export function addHandoffCommands(program: Command, help: { json: string; session: string }): void {
  program
    .command('checkpoint')
    .description("show where a session's work stands, set its status, or hand it to the next session")
    .argument('<session>', help.session)
    .addOption(new Option('--status <status>', 'set the status').choices(WORK_STATUSES).conflicts(['handOff', 'note']))
    .option('--hand-off', 'save it as a handoff for the next session in its worktree')
    .addOption(new Option('--note <text>', 'hand it off with this note').implies({ handOff: true }))
    .option('--json', help.json)
    .action(lazily(() => import('./commands/checkpoint.ts')));

  program
    .command('hooks')
    .description('install or remove the hooks that hand a full session over to a fresh one')
    .addArgument(new Argument('<action>').choices(['install', 'status', 'uninstall']))
    .argument('[harnesses...]', 'default: every one that is found here')
    .option('--dry-run', 'only show the change')
    .option('--yes', 'do not ask first')
    .option('--json', help.json)
    .action(lazily(() => import('./commands/hooks.ts')));

  // Listed for its help. `main.ts` runs it.
  program
    .command('hook')
    .description("answer a harness's hook, whose JSON comes on standard input")
    .argument('<harness>')
    .addArgument(new Argument('<event>').choices(HOOK_EVENTS));

  program
    .command('hook-follow-up', { hidden: true })
    .arguments('<harness> <session> [transcript]')
    .action(lazily(() => import('./commands/hook-follow-up.ts')));
}
