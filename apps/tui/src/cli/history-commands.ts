import { Option, type Command } from 'commander';
import type { AuditFlags } from '../commands/audit.ts';
import type { RepairFlags } from '../commands/repair.ts';
import { examples, fromOne } from './help.ts';

export function addHistoryCommands(program: Command): void {
  program
    .command('audit')
    .summary('show what images cost in your past sessions')
    .description(
      "Show what images cost in Claude Code's transcripts, and what the policy would have saved. Needs nothing installed, writes nothing and calls no model.",
    )
    .argument('[path...]', "transcripts, or folders of them (default: all of Claude Code's)")
    .option('--days <n>', 'only transcripts written in the last n days', fromOne)
    .option('--json', 'print JSON')
    .addHelpText('after', examples('audit', 'audit --days 7 --json'))
    .action(async (paths: string[], flags: AuditFlags) =>
      (await import('../commands/audit.ts')).audit(paths, flags),
    );

  program
    .command('repair')
    .summary('mend a session that an image has broken or bloated')
    .description(
      'Re-encode each image in a transcript that the API would reject, or replace it with a note. Only previews without --yes. Keeps a backup, and refuses a session that is running.',
    )
    .argument('<transcript>', "a session's .jsonl file, or its id")
    .option('--shrink', "also scale every image down to the policy's text size")
    .addOption(new Option('--drop', 'replace every image with a note').conflicts('shrink'))
    .option('-y, --yes', 'change the transcript')
    .option('--json', 'print JSON')
    .addHelpText(
      'after',
      examples('repair session.jsonl', 'repair session.jsonl --yes', 'repair session.jsonl --shrink --yes'),
    )
    .action(async (transcript: string, flags: RepairFlags) =>
      (await import('../commands/repair.ts')).repair(transcript, flags),
    );
}
