import { messageOf } from '@imagegate/gateway';
import { parseSetting, type PolicyLayer } from '@imagegate/gateway/policy';
import { fail, oneLine, print, printJson, type JsonOption } from '../terminal/output.ts';
import { imageArgument } from './image-argument.ts';
import { openGateway } from './open-gateway.ts';
import { withRecordingProgress } from './recording-progress.ts';
import { saved, saveViews, viewFolder } from './save-views.ts';

export interface ViewFlags extends JsonOption {
  readonly out?: string;
  readonly frame?: number;
  readonly time?: number;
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

export async function view(files: readonly string[], flags: ViewFlags): Promise<void> {
  const gateway = openGateway(layerOf(flags));
  let folder: string | undefined;
  for (const file of files) {
    try {
      const { id, pictures, views, ...rest } = await withRecordingProgress((onProgress) =>
        gateway.view(imageArgument(file, flags.time), { frame: flags.frame, onProgress }),
      );
      folder ??= viewFolder(flags.out);
      if (flags.json)
        printJson({
          id,
          pictures: saved(folder, file, pictures),
          views: saved(folder, file, views),
          file,
          ...rest,
        });
      else {
        // The pictures, unless they leave slices out.
        const isAll = !!rest.moments || pictures.flatMap(({ parts }) => parts).length >= views.length;
        const paths = saveViews(folder, file, isAll ? pictures : views);
        print(`${oneLine(file)}: ${rest.summary}`, ...paths.map((path) => `  ${path}`));
      }
    } catch (error) {
      fail(`${file}: ${messageOf(error)}`);
    }
  }
}
