import * as z from 'zod/mini';

export interface Setting {
  readonly schema: z.ZodMiniType;
  /** How typed text becomes a value. */
  readonly kind: 'choice' | 'number' | 'switch' | 'text' | 'list';
  /** The words it takes, if any. */
  readonly choices?: readonly string[];
  /** What a valid value is, to follow "must be". */
  readonly expects: string;
  readonly description: string;
  /** A project file arrives with a cloned repository, so it may not set these. */
  readonly userOnly?: true;
}

type Values = Omit<Setting, 'description'>;

const choice = (...choices: [string, ...string[]]): Values => ({
  schema: z.enum(choices),
  kind: 'choice',
  choices,
  expects: `one of ${choices.join(', ')}`,
});

const within = (number: z.ZodMiniNumber, least: number, most: number) =>
  number.check(z.gte(least), z.lte(most));

const whole = (least: number, most: number): Values => ({
  schema: within(z.int(), least, most),
  kind: 'number',
  expects: `a whole number from ${least} to ${most}`,
});

const amount = (least: number, most: number): Values => ({
  schema: within(z.number(), least, most),
  kind: 'number',
  expects: `a number from ${least} to ${most}`,
});

const orNone = (values: Values): Values => ({
  ...values,
  schema: z.nullable(values.schema),
  expects: `${values.expects}, or null for none`,
});

const onOff: Values = { schema: z.boolean(), kind: 'switch', expects: 'true or false' };
const word = z.string().check(z.minLength(1));
const text: Values = { schema: word, kind: 'text', expects: 'some text' };

// A relative folder would move with each project that is opened.
const folder = z.string().check(z.regex(/^(~$|~?[\\/]|[A-Za-z]:[\\/])/));
const presets = ['economy', 'balanced', 'exact'] as const;

const TREATMENT = {
  mode: {
    ...choice('auto', 'direct', 'proxy', 'off'),
    description:
      'direct sends views, proxy sends descriptions, auto sends views until the budget is spent, off changes nothing.',
  },
  textSize: {
    schema: z.union([within(z.number(), 6, 32), z.enum(presets)]),
    kind: 'number',
    choices: presets,
    expects: 'a size from 6 to 32, or economy (8), balanced (10) or exact (14)',
    description: "The font size, in pixels, that an image's small text is scaled down to.",
  },
  maxEdge: { ...orNone(whole(256, 2000)), description: "A hard cap on a view's long edge, in pixels." },
  trim: { ...onOff, description: 'Whether plain margins are cut.' },
  imageTokens: {
    ...whole(500, 50_000),
    description:
      'The most tokens that the slices of one image may cost. Past it, an overview stands for the rest.',
  },
  deltas: {
    ...onOff,
    description: "Whether a tool's image that is much like a recent one is sent as its changes.",
  },
} satisfies Record<string, Setting>;

/** The keys of one entry of `rules`. */
export const RULE_SETTINGS: Readonly<Record<string, Setting>> = {
  path: { ...text, description: "A glob for the image's path, from the project folder or absolute." },
  tool: { ...text, description: "A glob for the tool's name, such as mcp__figma__*." },
  origin: { ...choice('read', 'paste', 'mention', 'mcp', 'bash', 'sdk'), description: 'The way in.' },
  ...TREATMENT,
};

const rule = z.strictObject(
  Object.fromEntries(Object.entries(RULE_SETTINGS).map(([key, { schema }]) => [key, z.optional(schema)])),
);

/** Every setting by its dotted key. */
export const SETTINGS: Readonly<Record<string, Setting>> = {
  ...TREATMENT,
  delivery: {
    ...choice('inline', 'read', 'resend'),
    description: 'How the mod delivers the view of a pasted image.',
  },
  'budget.images': {
    ...whole(1, 600),
    description: 'Images an agent may hold before auto mode describes new ones.',
  },
  'budget.megabytes': {
    ...amount(0.01, 32),
    description: 'Megabytes of request that those images may take up.',
  },
  rules: {
    schema: z.array(rule),
    kind: 'list',
    expects: 'a list such as [{"path": "designs/**", "textSize": "exact"}]',
    description:
      "Overrides by path, tool or origin. Each layer's rules follow those before, and later matches win.",
  },
  'describer.backend': {
    ...choice('auto', 'cli', 'api'),
    userOnly: true,
    description: "auto and cli use your Claude Code login; api uses the Anthropic SDK's key and base URL.",
  },
  'describer.model': { ...text, userOnly: true, description: 'The model that describes images.' },
  'describer.command': {
    ...text,
    userOnly: true,
    description: 'The Claude Code program that the cli back end runs.',
  },
  'describer.timeoutSeconds': {
    ...amount(0.1, 90),
    userOnly: true,
    description: 'How long to wait for a description before sending the view instead.',
  },
  'store.directory': {
    ...orNone({ schema: folder, kind: 'text', expects: 'an absolute folder' }),
    userOnly: true,
    description: 'The folder that holds the store, in place of your data folder.',
  },
  'store.megabytes': {
    ...whole(1, 1_000_000),
    userOnly: true,
    description: 'The size that the store is kept under.',
  },
  'store.days': {
    ...whole(1, 3650),
    userOnly: true,
    description: 'How long an unused image stays in the store.',
  },
  folders: {
    schema: z.array(folder),
    kind: 'list',
    expects: 'a list of absolute folders such as ["~/Desktop"]',
    userOnly: true,
    description: "Folders that the MCP server's tools may open besides the client's roots.",
  },
};

export const settingOf = (key: string, table = SETTINGS): Setting | undefined =>
  Object.hasOwn(table, key) ? table[key] : undefined;

/** `budget.images` is set by `IMAGEGATE_BUDGET_IMAGES`. */
export const variableOf = (key: string): string =>
  `IMAGEGATE_${key.replace(/\.|(?=[A-Z])/g, '_').toUpperCase()}`;
