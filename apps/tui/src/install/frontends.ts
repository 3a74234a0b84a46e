export const FRONTENDS = ['hook', 'mod', 'mcp'] as const;
export type Frontend = (typeof FRONTENDS)[number];

export const FRONTEND_NAMES: Readonly<Record<Frontend, string>> = {
  hook: 'Hook',
  mod: 'Mod',
  mcp: 'MCP server',
};

export const PLUGIN = 'imagegate@imagegate';

/** The name of the marketplace and of the MCP server. */
export const NAME = 'imagegate';
