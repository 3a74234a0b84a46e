import { messageOf } from '@imagegate/gateway';
import { fail, print, printJson, type JsonOption } from '../terminal/output.ts';
import { imageArgument } from './image-argument.ts';
import { openGateway } from './open-gateway.ts';

export interface DescribeFlags extends JsonOption {
  readonly question?: string;
  readonly frame?: number;
  readonly time?: number;
}

export async function describe(file: string, { question, frame, time, json }: DescribeFlags): Promise<void> {
  try {
    const { id, text, cached } = await openGateway().describe(imageArgument(file, time), { question, frame });
    if (json) printJson({ id, file, text, cached });
    else print(text);
  } catch (error) {
    fail(`${file}: ${messageOf(error)}`);
  }
}
