import { openGateway } from '@imagegate/claude-code';
import {
  workingFolder,
  type Admission,
  type CallOptions,
  type Describer,
  type FrontendGateway,
  type Origin,
} from '@imagegate/gateway';
import { treatmentOf, type Mode } from '@imagegate/gateway/policy';
import { nameIn } from '@imagegate/gateway/store';
import type { Operation, Operations, CallSession } from '../plugin/hooks/worker/protocol.ts';
import { logLineOf } from './log-line.ts';

/** What one request works with. */
export interface Job {
  readonly gateway: FrontendGateway;
  readonly session: CallSession;
  /** The project's folder. */
  readonly root: string;
  readonly options: CallOptions;
  /** For the user: one line an image, and warnings. */
  readonly log: string[];
  readonly warnings: string[];
}

export type InputOf<Name extends Operation> = Operations[Name]['in'];
export type OutputOf<Name extends Operation> = Operations[Name]['out'];

export function openJob(session: CallSession, options: CallOptions, describer?: Describer): Job {
  const root = session.root ?? session.cwd ?? workingFolder();
  return { gateway: openGateway({ cwd: root, describer }), session, root, options, log: [], warnings: [] };
}

export const modeFor = ({ gateway, root }: Job, origin: Origin): Mode =>
  treatmentOf(gateway.policy().policy, origin, root).mode;

/** Tells the user what became of an image. */
export function report(job: Job, admission: Admission, origin: Pick<Origin, 'path' | 'tool'>): void {
  if (admission.summary) job.log.push(logLineOf(admission, nameIn(origin)));
  job.warnings.push(...admission.warnings);
}
