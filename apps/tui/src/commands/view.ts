import { messageOf, type Viewing } from '@imagegate/gateway';
import { parseSetting, type PolicyLayer } from '@imagegate/gateway/policy';
import { fail, oneLine, print, printJson, type JsonOption } from '../terminal/output.ts';
import { openGateway } from './open-gateway.ts';
import { saveViews, viewFolder } from './save-views.ts';

export interface ViewFlags extends JsonOption {
  readonly out?: string;
  readonly frame?: number;
  readonly textSize?: string;
  readonly maxEdge?: string;
  readonly trim: boolean;
}

/** The flags are also a last rule that fits every image, since a file's rule would otherwise beat them. */
function layerOf({ textSize, maxEdge, trim }: ViewFlags): PolicyLayer {
  const given = Object.entries({ textSize, maxEdge, trim: trim ? undefined : false }).flatMap(
    ([key, value]) => (value === undefined ? [] : [[key, parseSetting(key, value)] as const]),
  );
  const settings = Object.fromEntries(given);
  return { ...settings, rules: [settings] };
}

const jsonOf = (file: string, { id, views, ...rest }: Viewing, paths: readonly string[]) => ({
  id,
  views: views.map(({ bytes, ...view }, index) => ({ path: paths[index], ...view, bytes: bytes.length })),
  file,
  ...rest,
});

export async function view(files: readonly string[], flags: ViewFlags): Promise<void> {
  const gateway = openGateway(layerOf(flags));
  let folder: string | undefined;
  for (const file of files) {
    try {
      const viewing = await gateway.view({ path: file }, { frame: flags.frame });
      const paths = saveViews((folder ??= viewFolder(flags.out)), file, viewing.views);
      if (flags.json) printJson(jsonOf(file, viewing, paths));
      else print(`${oneLine(file)}: ${viewing.summary}`, ...paths.map((path) => `  ${path}`));
    } catch (error) {
      fail(`${file}: ${messageOf(error)}`);
    }
  }
}
