import * as z from 'zod/mini';
import { DEFAULT_POLICY, POLICY_VERSION } from './defaults.ts';
import { asZod } from './setting-kinds.ts';
import { RULE_SETTINGS, SETTINGS, type Setting } from './settings.ts';

function described({ schema, description, userOnly }: Setting): object {
  const { $schema: _, ...values } = z.toJSONSchema(asZod(schema), { target: 'draft-7' });
  return { description: userOnly ? `${description} Ignored in a project file.` : description, ...values };
}

const objectOf = (entries: readonly (readonly [string, object])[]) => ({
  type: 'object',
  properties: Object.fromEntries(entries),
  additionalProperties: false,
});

function propertyOf(key: string): object {
  const setting = SETTINGS[key];
  if (!setting) {
    const members = Object.keys(SETTINGS).filter((member) => member.startsWith(`${key}.`));
    return objectOf(members.map((member) => [member.slice(key.length + 1), propertyOf(member)]));
  }
  if (key !== 'rules') return { ...described(setting), default: setting.default };
  // A file's rules follow the built-in ones, so an editor must not offer those as the default.
  const items = objectOf(Object.entries(RULE_SETTINGS).map(([name, inner]) => [name, described(inner)]));
  return { ...described(setting), items, default: [] };
}

/** What editors complete a policy file with. Draft 7 is the latest that they all know. */
export const policyJsonSchema = (): object => ({
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'imagegate policy',
  allowComments: true,
  allowTrailingCommas: true,
  ...objectOf([
    ['$schema', { type: 'string' }],
    ['version', { description: "The version of this file's format.", const: POLICY_VERSION }],
    ...Object.keys(DEFAULT_POLICY).map((key) => [key, propertyOf(key)] as const),
  ]),
});
