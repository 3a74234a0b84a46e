import { examine } from '../doctor/examine.ts';
import { findingLines, type Finding } from '../doctor/finding.ts';
import { detect } from '../install/installation.ts';
import { counted } from '../terminal/format.ts';
import { EXIT, print, printJson, type JsonOption } from '../terminal/output.ts';

export interface DoctorFlags extends JsonOption {
  readonly live?: boolean;
}

export async function doctor({ live, json }: DoctorFlags): Promise<void> {
  const findings = await examine(await detect(), { live });
  const count = (status: Finding['status']) => findings.filter((finding) => finding.status === status).length;
  const healthy = count('problem') === 0;
  if (json) printJson({ healthy, findings });
  else
    print(
      ...findings.flatMap(findingLines),
      '',
      `${counted(count('problem'), 'problem')}, ${counted(count('warning'), 'warning')}.`,
    );
  if (!healthy) process.exitCode = EXIT.failed;
}
