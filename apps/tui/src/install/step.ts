type Work = () => unknown;

export interface Transaction {
  /** Call before making the change, so that a change that fails halfway is undone too. */
  onRollback(undo: Work): void;
  /** For what can't be undone: runs once every step has succeeded. */
  onCommit(finish: Work): void;
}

export interface Step {
  readonly title: string;
  /** Exactly what changes: a command, or a file's added and removed entries. */
  readonly details: readonly string[];
  apply(transaction: Transaction): Promise<void> | void;
}

export interface Plan {
  readonly steps: readonly Step[];
  /** What to know before saying yes. */
  readonly notes: readonly string[];
}
