import type { InspectOptions } from '@imagegate/gateway';
import { print, printJson, type JsonOption } from '../terminal/output.ts';
import { imageArgument } from './image-argument.ts';
import { openGateway } from './open-gateway.ts';

export type InspectFlags = InspectOptions & JsonOption;

export async function inspect(image: string, { json, ...options }: InspectFlags): Promise<void> {
  const inspection = await openGateway().inspect(imageArgument(image), options);
  if (json) printJson(inspection);
  else print(inspection.note);
}
