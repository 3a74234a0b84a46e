import {
  loadPolicy,
  policyPath,
  setSetting,
  SETTINGS,
  storedSettings,
  valueOf,
  type PolicyScope,
  type Rule,
} from '@imagegate/gateway/policy';
import { useState } from 'react';
import { counted, shortPath, valueText } from '../../terminal/format.ts';
import type { Notice } from '../parts/message.tsx';
import { FieldList, type Field } from './field-list.tsx';
import { RuleList } from './rule-list.tsx';

const readFiles = () => ({
  ...loadPolicy(),
  user: storedSettings(),
  project: storedSettings({ scope: 'project' }),
});

/** Every setting of one policy file. Each change is saved at once. */
export function PolicyEditor({ onBack }: { readonly onBack: () => void }) {
  const [scope, setScope] = useState<PolicyScope>('user');
  const [files, setFiles] = useState(readFiles);
  const [rulesAre, setRulesAre] = useState<'open' | 'closed'>();
  const stored = files[scope];
  const rules = (stored['rules'] ?? []) as readonly Rule[];

  async function set(key: string, value: unknown): Promise<Notice> {
    await setSetting(key, value, { scope });
    setFiles(readFiles());
    return { status: 'ok', text: `Saved in ${shortPath(policyPath({ scope }))}` };
  }

  if (rulesAre === 'open')
    return (
      <RuleList
        rules={rules}
        onSave={(next) => set('rules', next.length > 0 ? next : undefined)}
        onBack={() => setRulesAre('closed')}
      />
    );

  const fields = Object.entries(SETTINGS)
    .filter(([, setting]) => scope === 'user' || !setting.userOnly)
    .map(([key, setting]): Field => {
      if (key === 'rules')
        return {
          key,
          setting,
          value: rules,
          shown: counted(rules.length, 'rule'),
          open: () => setRulesAre('open'),
        };
      const [effective, layer] = [valueOf(files.policy, key), files.sources[key]];
      if (!(key in stored)) return { key, setting, value: effective, remark: layer };
      return {
        key,
        setting,
        value: stored[key],
        remark: layer === scope ? 'set here' : `${layer} wins: ${valueText(effective)}`,
      };
    });
  return (
    <FieldList
      title={scope === 'user' ? 'Your policy' : "This project's policy"}
      fields={fields}
      start={rulesAre && 'rules'}
      onSet={set}
      onTab={() => setScope(scope === 'user' ? 'project' : 'user')}
      onBack={onBack}
    />
  );
}
