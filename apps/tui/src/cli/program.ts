// Declarations only. Each command's code is imported when it runs, so `view` never pays for Ink or the installers.
import { Command, CommanderError } from 'commander';
import { EXIT, fail, isInteractive, printable } from '../terminal/output.ts';
import { VERSION } from '../this-package.ts';
import { addConfigCommands } from './config-commands.ts';
import { examples } from './help.ts';
import { addHistoryCommands } from './history-commands.ts';
import { addImageCommands } from './image-commands.ts';
import { addInstallCommands } from './install-commands.ts';
import { addSentCommands } from './sent-commands.ts';
import { addServerCommands } from './server-commands.ts';
import { addUpkeepCommands } from './upkeep-commands.ts';

const EXIT_CODES = '\n\nExit codes: 0 done, 1 refused or failed, 2 wrong usage, 130 interrupted.';

function createProgram(): Command {
  const program = new Command('imagegate')
    .description(
      'One gate for every image that enters a Claude Code conversation. With no command, opens the wizard.',
    )
    .version(VERSION, '-v, --version')
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(printable(text)) })
    .addHelpText('after', examples('', 'install all --yes', 'show', 'view shot.png', 'doctor') + EXIT_CODES);
  addInstallCommands(program);
  addSentCommands(program);
  addImageCommands(program);
  addConfigCommands(program);
  addHistoryCommands(program);
  addUpkeepCommands(program);
  addServerCommands(program);
  return program;
}

export async function runProgram(argv: readonly string[]): Promise<void> {
  const program = createProgram();
  try {
    if (argv.length > 2) await program.parseAsync(argv);
    else if (isInteractive()) await (await import('../wizard/open-wizard.ts')).openWizard();
    else program.outputHelp();
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode && EXIT.usage;
    else fail(error instanceof Error ? error.message : String(error));
  }
}
