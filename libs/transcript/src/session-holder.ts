import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import * as z from 'zod/mini';

/** What each running Claude Code writes to `sessions/<pid>.json` in its configuration folder. */
const registrationSchema = z.object({ pid: z.int().check(z.positive()), sessionId: z.string() });

function liveRegistration(path: string): z.infer<typeof registrationSchema> | undefined {
  try {
    const registration = registrationSchema.parse(JSON.parse(readFileSync(path, 'utf8')));
    process.kill(registration.pid, 0);
    return registration;
  } catch {
    return undefined;
  }
}

/** The id of the process that has this transcript's session open. It would go on from its own copy of the history. */
export function sessionHolder(absolutePath: string): number | undefined {
  const names = absolutePath.replace(/\.jsonl$/, '').split(sep);
  const projects = names.lastIndexOf('projects');
  const folder = [...names.slice(0, projects), 'sessions'].join(sep);
  if (projects < 0 || !existsSync(folder)) return undefined;
  return readdirSync(folder)
    .filter((name) => /^\d+\.json$/.test(name))
    .map((name) => liveRegistration(join(folder, name)))
    .find((registration) => registration && registration.sessionId === names[projects + 2])?.pid;
}
