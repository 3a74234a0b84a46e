import spawn from 'cross-spawn';
import { ok, warning, type Finding } from './finding.ts';

interface Program {
  readonly name: string;
  readonly versionFlag: string;
  readonly purpose: string;
  readonly packages: { readonly apt: string; readonly brew: string; readonly winget: string };
}

/** Programs that the gate uses where they are on the PATH. */
const OPTIONAL: readonly Program[] = [
  {
    name: 'ffmpeg',
    versionFlag: '-version',
    purpose: 'key frames of screen recordings',
    packages: { apt: 'ffmpeg', brew: 'ffmpeg', winget: 'Gyan.FFmpeg' },
  },
  {
    name: 'pdftoppm',
    versionFlag: '-v',
    purpose: 'PDF pages, and zoom into them',
    packages: { apt: 'poppler-utils', brew: 'poppler', winget: 'oschwartz10612.Poppler' },
  },
];

function installCommand({ packages }: Program): string {
  if (process.platform === 'darwin') return `brew install ${packages.brew}`;
  if (process.platform === 'win32') return `winget install ${packages.winget}`;
  return `sudo apt install ${packages.apt}, or your distribution's package of it`;
}

export const checkPrograms = (): Finding[] =>
  OPTIONAL.map((program) => {
    const { name, versionFlag, purpose } = program;
    const { stdout, stderr } = spawn.sync(name, [versionFlag], { encoding: 'utf8', timeout: 10_000 });
    const version = /version (\S+)/.exec(`${stdout}${stderr}`)?.[1];
    return version
      ? ok(name, `${version}, for ${purpose}`)
      : warning(
          name,
          `not on the PATH. It is optional, and only needed for ${purpose}`,
          installCommand(program),
        );
  });
