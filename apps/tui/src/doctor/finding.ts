export interface Finding {
  readonly status: 'ok' | 'warning' | 'problem';
  readonly check: string;
  readonly message: string;
  readonly fix?: string;
}

export const MARKS: Readonly<Record<Finding['status'], string>> = { ok: '✓', warning: '!', problem: '✗' };

export const ok = (check: string, message: string): Finding => ({ status: 'ok', check, message });

export const warning = (check: string, message: string, fix: string): Finding => ({
  status: 'warning',
  check,
  message,
  fix,
});

export const problem = (check: string, message: string, fix: string): Finding => ({
  status: 'problem',
  check,
  message,
  fix,
});

export const findingLines = ({ status, check, message, fix }: Finding): string[] => [
  `${MARKS[status]} ${check}: ${message}`,
  ...(fix ? [`    Fix: ${fix}`] : []),
];
