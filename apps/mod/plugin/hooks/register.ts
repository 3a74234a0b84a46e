type Hook = (engine: unknown, event: unknown, next: (event: unknown) => unknown) => unknown;

export function register(on: (event: string, hook: Hook) => void): void {
  on('session.start', (_, event, next) => next(event));
}
