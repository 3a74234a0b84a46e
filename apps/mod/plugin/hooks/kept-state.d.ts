/** The session beside whose transcript this conversation's inline views are kept. */
export type ImagegateArchive = string;

declare module 'claude-code' {
  interface PluginState {
    imagegate: { archive: ImagegateArchive };
  }
}
