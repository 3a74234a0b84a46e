import * as z from 'zod';
import type { Tool } from './tool.ts';
import { TOOLS } from './tools/index.ts';

function sectionOf({ name, description, input, alwaysLoad }: Tool): string {
  const { properties = {}, required = [] } = z.toJSONSchema(input);
  const rows = Object.entries(properties).flatMap(([key, property]) =>
    typeof property === 'object'
      ? `| \`${key}\` | ${String(property.type)}${required.includes(key) ? ', required' : ''} | ${property.description} |`
      : [],
  );
  const table = ['| Argument | Type | Meaning |', '| --- | --- | --- |', ...rows].join('\n');
  return `### ${name}\n\n${description}${alwaysLoad ? ' _Always loaded._' : ''}\n\n${table}`;
}

/** docs/mcp.md with its marked part written from the tools' definitions. */
export const withReference = (page: string): string =>
  page.replace(/(<!-- generated: tools -->)[^]*?(<!-- end -->)/, (_, start: string, end: string) =>
    [start, ...TOOLS.map(sectionOf), end].join('\n\n'),
  );
