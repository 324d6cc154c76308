import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { codeOf, messageOf, UserError } from '../../shared/errors.ts';
import { plainText } from '../../shared/text.ts';
import { addCommands } from './commands.ts';
import { EXIT, exitStatusOf } from './exit-status.ts';

// `carryover show … | head` is no fault.
process.stdout.on('error', (error) => {
  if (codeOf(error) !== 'EPIPE') throw error;
  process.exit();
});
// Nor is `2>&1 | head`. The work goes on, since only notes are lost.
process.stderr.on('error', (error) => {
  if (codeOf(error) !== 'EPIPE') throw error;
});

const program = new Command('carryover')
  .description('Browse, recover and hand off the sessions that coding agents leave on your disk.')
  .version(version)
  .option('--home <dir>', 'read the stores under this folder as if it were your home')
  .option('--data-dir <dir>', 'keep the index and settings in this folder (or set CARRYOVER_DATA_DIR)')
  .option('--demo', 'use a made-up history, apart from your own data')
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError('(add --help for usage)')
  .addHelpText(
    'after',
    `
A session is named by any unique start of its id or of its harness's own id.
"last" is the newest session of the current folder's project.

Examples:
  carryover list --project my-app
  carryover audit last
  carryover baton last > BATON.md`,
  )
  .exitOverride();
addCommands(program);

export async function runCommandLine(): Promise<void> {
  try {
    // Left to guess, Commander takes the script's path for a command when Electron runs as Node.
    await program.parseAsync(process.argv);
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT.wrongUsage;
    else {
      const isExplained = error instanceof UserError || codeOf(error) !== undefined;
      const text = !isExplained && error instanceof Error && error.stack ? error.stack : messageOf(error);
      process.stderr.write(`carryover: ${plainText(text)}\n`);
      process.exitCode = exitStatusOf(error);
    }
  }
}
