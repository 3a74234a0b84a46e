import { openGateway } from '@imagegate/claude-code';
import {
  workingFolder,
  type Admission,
  type Describer,
  type FrontendGateway,
  type Origin,
} from '@imagegate/gateway';
import { treatmentOf, type Mode } from '@imagegate/gateway/policy';
import type { Operation, Operations, Session } from '../plugin/hooks/protocol.ts';

/** What one request works with. */
export interface Job {
  readonly gateway: FrontendGateway;
  readonly session: Session;
  /** The project's folder. */
  readonly root: string;
  /** What was admitted, for the user's log. */
  readonly admissions: Admission[];
}

export type Input<Name extends Operation> = Operations[Name]['in'];
export type Output<Name extends Operation> = Operations[Name]['out'];

export function openJob(session: Session, describer?: Describer): Job {
  const root = session.root ?? session.cwd ?? workingFolder();
  return { gateway: openGateway({ cwd: root, describer }), session, root, admissions: [] };
}

export const modeFor = ({ gateway, root }: Job, origin: Origin): Mode =>
  treatmentOf(gateway.policy().policy, origin, root).mode;
