import { Argument, type Command, Option } from 'commander';
import { BUDGET } from '../../shared/baton.ts';
import { EXPORT_FORMATS } from '../../shared/export.ts';
import { SERVICE_ACTIONS } from '../../shared/service.ts';
import { SESSION_ORDERS } from '../../shared/session-filter.ts';
import { GROUPINGS } from '../../shared/usage-report.ts';
import { addHandoffCommands } from './handoff-commands.ts';
import { endOfDay, lazily, numberList, startOfDay, wholeNumber } from './options.ts';

const JSON_HELP = 'print one JSON value';
const SESSION_HELP = 'a session id, a unique start of one, or "last"';
const SAVED_PLAN_OPTIONS = ['list', 'done', 'undo', 'remove', 'clear'];

export function addCommands(program: Command): void {
  program
    .command('app')
    .description('open the desktop window, or serve it where Electron cannot run')
    .action(lazily(() => import('./commands/app.ts')));

  program
    .command('serve')
    .description('serve the window to a browser on 127.0.0.1')
    .option('--port <number>', 'the port (default: a free one)', wholeNumber(0, 65_535))
    .action(lazily(() => import('./commands/serve.ts')));

  program
    .command('index')
    .description('bring everything up to date, and report what could not be read')
    .option('--json', JSON_HELP)
    .action(lazily(() => import('./commands/index.ts')));

  program
    .command('doctor')
    .description('show, per harness, where we looked, what was found and what could not be read')
    .option('--json', JSON_HELP)
    .action(lazily(() => import('./commands/doctor.ts')));

  program
    .command('sources')
    .description('add or remove places to read, and switch harnesses on or off')
    .addArgument(new Argument('<action>').choices(['add', 'remove', 'enable', 'disable']))
    .argument('<what>', 'a home, folder or file to add or remove; a harness to enable or disable')
    .action(lazily(() => import('./commands/sources.ts')));

  program
    .command('list')
    .description('list sessions, newest first')
    .option('--all', 'no limit, and subagents too')
    .option('--limit <number>', 'how many to list (default: 25)', wholeNumber(1))
    .option('--harness <name>', 'only this harness, such as claude-code or codex')
    .option('--project <folder>', "only this project, by its folder's name or path")
    .option('--model <name>', 'only sessions that used this model')
    .option('--since <date>', 'only from this day on, as 2026-01-24, yesterday or 7d', startOfDay)
    .option('--until <date>', 'only up to and including this day', endOfDay)
    .option('--starred', 'only starred sessions')
    .option('--lost-rules', 'only sessions in which a compaction dropped or altered a rule')
    .option('--recovered', 'only sessions that their harness has deleted and the archive still has')
    .addOption(new Option('--order <order>', 'what to sort by').choices(SESSION_ORDERS).default('updated'))
    .option('--json', JSON_HELP)
    .action(lazily(() => import('./commands/list.ts')));

  program
    .command('show')
    .description('print a session, each event once')
    .argument('<session>', SESSION_HELP)
    .option('--full', 'also print tool output, reasoning and injected context')
    .option('--json', JSON_HELP)
    .action(lazily(() => import('./commands/show.ts')));

  program
    .command('restore')
    .description("put a deleted session's files back, so that its harness can resume it")
    .argument('<session>', SESSION_HELP)
    .option('--json', JSON_HELP)
    .action(lazily(() => import('./commands/restore.ts')));

  program
    .command('forget')
    .description("remove a session from the archive, the index and search for good; the harness's own file stays")
    .argument('<session>', SESSION_HELP)
    .option('--yes', 'do not ask first')
    .option('--json', JSON_HELP)
    .action(lazily(() => import('./commands/forget.ts')));

  program
    .command('archive')
    .description('show what the archive holds and what harnesses are about to delete, or switch it on or off')
    .addArgument(new Argument('[switch]').choices(['on', 'off']))
    .option('--json', JSON_HELP)
    .action(lazily(() => import('./commands/archive.ts')));

  program
    .command('search')
    .description('find sessions by any words in them, best first')
    .argument(
      '<query...>',
      'words, "a phrase", prefix*, -word, harness:, project:, file:, model:, after:, before:, is:error',
    )
    .option('--all', 'every matching event of every session')
    .option('--limit <number>', 'how many sessions to list (default: 10)', wholeNumber(1))
    .option('--json', JSON_HELP)
    // -word and --some-flag are parts of a query.
    .allowUnknownOption()
    .action(lazily(() => import('./commands/search.ts')));

  program
    .command('export')
    .description('write a session as Markdown, JSON or one HTML page, with secrets redacted')
    .argument('<session>', SESSION_HELP)
    .addOption(
      new Option('--format <format>', 'default: by the ending of --out, else markdown').choices(EXPORT_FORMATS),
    )
    .option('--out <file>', 'write a new file instead of printing; an existing one is never overwritten')
    .option('--no-redact', 'leave secrets in')
    .option('--anonymise', 'hide the home path and the user name')
    .addOption(new Option('--json', 'the same as --format json').conflicts('format'))
    .action(lazily(() => import('./commands/export.ts')));

  program
    .command('usage')
    .description('tally tokens and their cost at API prices, each request once')
    .argument('[sessions...]', 'only these sessions, with their subagents')
    .addOption(new Option('--by <group>', 'what a row stands for').choices(GROUPINGS).default('day'))
    .option('--since <date>', 'only from this day on, as 2026-01-24, yesterday or 7d', startOfDay)
    .option('--until <date>', 'only up to and including this day', endOfDay)
    .option('--harness <name>', 'only this harness, such as claude-code or codex')
    .option('--project <folder>', "only this project, by its folder's name or path")
    .option('--branch <name>', 'only requests made on this git branch')
    .option('--model <name>', 'only requests to this model')
    .addOption(new Option('--csv', 'print the rows as CSV').conflicts('json'))
    .option('--json', JSON_HELP)
    .action(lazily(() => import('./commands/usage.ts')));

  program
    .command('audit')
    .description('show what each compaction of a session kept, altered and dropped')
    .argument('<session>', SESSION_HELP)
    .option('--full', 'also list every edited file, every other lost sentence and the summary')
    .addOption(new Option('--markdown', 'print the whole report as Markdown').conflicts('json'))
    .addOption(
      new Option('--note', 'print what the latest compaction lost, to paste back').conflicts(['json', 'markdown']),
    )
    .option('--fail-on-drop', 'exit with status 3 if anything was dropped or altered')
    .option('--json', JSON_HELP)
    .action(lazily(() => import('./commands/audit.ts')));

  program
    .command('pin')
    .description("add rules to the instruction file of the session's harness, which outlasts compactions")
    .argument('<session>', SESSION_HELP)
    .argument('[rules...]', 'the text of each rule (default: those that its latest compaction lost)')
    .option('--shared', 'use the file that the team shares, even where the harness has a personal one')
    .option('--yes', 'write without asking')
    .option('--json', JSON_HELP)
    .action(lazily(() => import('./commands/pin.ts')));

  program
    .command('matrix')
    .description("show what each harness's compaction keeps and drops, beside your own figures, as Markdown")
    .option('--harness <name>', 'only this harness, such as claude-code or codex')
    .addOption(new Option('--compare <names...>', 'two or more harnesses side by side').conflicts('harness'))
    .option('--out <file>', 'write to a new file instead')
    .option('--force', 'let --out replace a file')
    .option('--json', JSON_HELP)
    .hook('preAction', (command) => {
      if (command.opts().compare?.length === 1) command.error('error: --compare needs two harnesses or more');
    })
    .action(lazily(() => import('./commands/matrix.ts')));

  program
    .command('baton')
    .description('print a handoff from which another agent can carry on')
    .argument('<session>', SESSION_HELP)
    .option(
      '--budget <tokens>',
      `the most tokens that it may have (default: ${BUDGET.usual})`,
      wholeNumber(BUDGET.least),
    )
    .option('--to <target>', 'who it is for: a harness such as codex, or windsurf, or web for a web chat')
    .option('--write', "also save it as .carryover/BATON.md in the session's folder")
    .option('--copy', 'also copy it to the clipboard')
    .option('--start', 'save it, and start the harness named by --to on it in a new terminal')
    .option('--json', JSON_HELP)
    .action(lazily(() => import('./commands/baton.ts')));

  program
    .command('tasks')
    .description("split a request on standard input, or a session's prompt, into a plan; show it, and tick it off")
    .argument('[session]', SESSION_HELP)
    .addOption(
      new Option('--prompt <number>', "which of the session's prompts to split, from 1")
        .argParser(wholeNumber(1))
        .conflicts(SAVED_PLAN_OPTIONS),
    )
    .addOption(new Option('--no-save', 'only print the split').conflicts(SAVED_PLAN_OPTIONS))
    .option('--list', 'only show what is saved')
    .option('--done <numbers>', 'tick tasks off, as 3 or 3,4', numberList)
    .option('--undo <numbers>', 'take their ticks away', numberList)
    .option('--remove <numbers>', 'remove tasks', numberList)
    .option('--clear', "remove the project's plan, or the session's")
    .option('--json', JSON_HELP)
    .action(lazily(() => import('./commands/tasks.ts')));

  program
    .command('mcp')
    .description("serve batons, folded code and this project's past sessions to an agent, over MCP")
    .option('--project <folder>', 'the project (default: the folder that the agent works in)')
    .option('--all-projects', "let the agent read every project's sessions")
    .option('--setup <harness>', 'print how to register the server with a harness, instead of serving')
    .action(lazily(() => import('./commands/mcp.ts')));

  addHandoffCommands(program, { json: JSON_HELP, session: SESSION_HELP });

  program
    .command('watch')
    .description('keep indexing and archiving, without a window, until stopped')
    .addOption(new Option('--supervised', 'run as the service, and report to `service status`').hideHelp())
    .action(lazily(() => import('./commands/watch.ts')));

  program
    .command('service')
    .description('run `watch` from each login on, under launchd, systemd or the Task Scheduler')
    .addArgument(new Argument('<action>').choices(SERVICE_ACTIONS))
    .option('--json', JSON_HELP)
    .action(lazily(() => import('./commands/service.ts')));

  program
    .command('completions')
    .description("print a script that completes Carryover's commands in a shell")
    .addArgument(new Argument('<shell>').choices(['bash', 'zsh', 'fish']))
    .action(async (shell) => (await import('./commands/completions.ts')).run(program, shell));

  program
    .command('resume')
    .description('open a session in its own harness, in a new terminal')
    .argument('<session>', SESSION_HELP)
    .option('--print', 'print the command instead')
    .action(lazily(() => import('./commands/resume.ts')));
}
