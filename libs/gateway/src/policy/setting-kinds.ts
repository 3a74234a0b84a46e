import * as z from 'zod/mini';

/** A zod schema, named by its shape: the policy's type follows from these, and the published types import no library. */
export interface Schema<Value> {
  parse(value: unknown): Value;
  safeParse(value: unknown): { readonly success: boolean };
}

export const asZod = <Value>(schema: Schema<Value>) => schema as z.ZodMiniType<Value>;

/** The values that a setting takes. */
export interface Values<Value = unknown> {
  readonly schema: Schema<Value>;
  /** How typed text becomes a value. */
  readonly kind: 'choice' | 'number' | 'switch' | 'text' | 'list';
  /** The words it takes, if any. */
  readonly choices?: readonly string[];
  /** What a valid value is, to follow "must be". */
  readonly expects: string;
}

export const choice = <const Word extends string>(...choices: Word[]): Values<Word> => ({
  schema: z.enum(choices),
  kind: 'choice',
  choices,
  expects: `one of ${choices.join(', ')}`,
});

export const whole = (least: number, most: number): Values<number> => ({
  schema: z.int().check(z.gte(least), z.lte(most)),
  kind: 'number',
  expects: `a whole number from ${least} to ${most}`,
});

export const amount = (least: number, most: number): Values<number> => ({
  schema: z.number().check(z.gte(least), z.lte(most)),
  kind: 'number',
  expects: `a number from ${least} to ${most}`,
});

/** A size, or the name of one. */
export function size<Name extends string>(
  least: number,
  most: number,
  presets: Readonly<Record<Name, number>>,
): Values<number | Name> {
  const choices = Object.keys(presets) as Name[];
  const named = choices.map((name) => `${name} (${presets[name]})`);
  return {
    schema: z.union([asZod(amount(least, most).schema), z.enum(choices)]),
    kind: 'number',
    choices,
    expects: `a size from ${least} to ${most}, or ${named.slice(0, -1).join(', ')} or ${named.at(-1)}`,
  };
}

export const orNone = <Value>(values: Values<Value>): Values<Value | null> => ({
  ...values,
  schema: z.nullable(asZod(values.schema)),
  expects: `${values.expects}, or null for none`,
});

export const listOf = <Value>(item: Schema<Value>, expects: string): Values<readonly Value[]> => ({
  schema: z.array(asZod(item)),
  kind: 'list',
  expects,
});

export type ValuesOf<Table extends Readonly<Record<string, Values>>> = {
  readonly [Key in keyof Table]: ReturnType<Table[Key]['schema']['parse']>;
};

/** An object with any of the table's keys, and no other. */
export const someOf = <Table extends Readonly<Record<string, Values>>>(table: Table) =>
  z.strictObject(
    Object.fromEntries(Object.entries(table).map(([key, { schema }]) => [key, z.optional(asZod(schema))])),
  ) as Schema<Partial<ValuesOf<Table>>>;

export const onOff: Values<boolean> = { schema: z.boolean(), kind: 'switch', expects: 'true or false' };

export const text: Values<string> = {
  schema: z.string().check(z.minLength(1)),
  kind: 'text',
  expects: 'some text',
};

/** A relative folder would move with each project that is opened. */
export const folder: Values<string> = {
  schema: z.string().check(z.regex(/^(~$|~?[\\/]|[A-Za-z]:[\\/])/)),
  kind: 'text',
  expects: 'an absolute folder',
};
