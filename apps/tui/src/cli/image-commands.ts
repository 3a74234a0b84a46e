import type { Command } from 'commander';
import type { DescribeFlags } from '../commands/describe.ts';
import type { ViewFlags } from '../commands/view.ts';
import { examples, fromOne } from './help.ts';

export function addImageCommands(program: Command): void {
  program
    .command('view')
    .summary('write the views that direct mode makes')
    .description(
      'Write the views that direct mode makes: the smallest pictures whose text is still readable. No file is overwritten. Exits 1 if any file is refused.',
    )
    .argument('<file...>', 'PNG, JPEG, WebP, GIF, TIFF, AVIF, HEIC, BMP, ICO or SVG')
    .option('-o, --out <dir>', 'where to write (default: a new private temporary folder)')
    .option('--frame <n>', 'the frame or page, from 1', fromOne)
    .option('--text-size <px>', 'what small text is scaled down to: 6-32, economy, balanced or exact')
    .option('--max-edge <px>', 'a cap on the long edge: 256-2000, or none')
    .option('--no-trim', 'keep plain margins')
    .option('--json', 'print one line of JSON for each file')
    .addHelpText(
      'after',
      examples(
        'view shot.png',
        'view *.heic --out views --json',
        'view scan.tiff --frame 2 --text-size exact',
      ),
    )
    .action(async (files: string[], flags: ViewFlags) =>
      (await import('../commands/view.ts')).view(files, flags),
    );

  program
    .command('describe')
    .summary('have Haiku describe an image, as proxy mode does')
    .description(
      'Have Haiku describe an image, as proxy mode does. Unless it is cached, this is a paid call.',
    )
    .argument('<file>', 'the image')
    .option('-q, --question <text>', 'what to answer first')
    .option('--frame <n>', 'the frame or page, from 1', fromOne)
    .option('--json', 'print JSON')
    .addHelpText('after', examples('describe shot.png', 'describe shot.png --question "Which test failed?"'))
    .action(async (file: string, flags: DescribeFlags) =>
      (await import('../commands/describe.ts')).describe(file, flags),
    );
}
