export type Mode = 'auto' | 'direct' | 'proxy' | 'off';
export type WayIn = 'read' | 'paste' | 'mention' | 'mcp' | 'bash' | 'sdk';
export type Delivery = 'inline' | 'read' | 'resend';
export type TextPreset = 'economy' | 'balanced' | 'exact';

/** The settings that a rule may override for one image. */
export interface Treatment {
  readonly mode: Mode;
  readonly textSize: number | TextPreset;
  readonly maxEdge: number | null;
  readonly trim: boolean;
  readonly imageTokens: number;
  readonly deltas: boolean;
}

/** Applies to an image that fits every one of `path`, `tool` and `origin` that is given. */
export interface Rule extends Partial<Treatment> {
  readonly path?: string;
  readonly tool?: string;
  readonly origin?: WayIn;
}

export interface Policy extends Treatment {
  readonly delivery: Delivery;
  readonly budget: { readonly images: number; readonly megabytes: number };
  readonly rules: readonly Rule[];
  readonly describer: {
    readonly backend: 'auto' | 'cli' | 'api';
    readonly model: string;
    readonly command: string;
    readonly timeoutSeconds: number;
  };
  readonly store: { readonly directory: string | null; readonly megabytes: number; readonly days: number };
  readonly folders: readonly string[];
}

type Group = 'budget' | 'describer' | 'store';

/** Any part of a policy. */
export type PolicyLayer = Partial<Omit<Policy, Group>> & { readonly [Key in Group]?: Partial<Policy[Key]> };

export type LayerName = 'default' | 'user' | 'project' | 'environment' | 'flags';

export interface PolicyProblem {
  /** The file or variable that holds the mistake. */
  readonly where: string;
  /** Empty when the whole file can't be read. */
  readonly key: string;
  readonly message: string;
}

export interface LoadedPolicy {
  readonly policy: Policy;
  /** The layer that set each dotted key. */
  readonly sources: Readonly<Record<string, LayerName>>;
  /** Settings that were left out because they are invalid. The rest still apply. */
  readonly problems: readonly PolicyProblem[];
}
