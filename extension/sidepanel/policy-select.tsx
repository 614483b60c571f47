import type { JSX } from 'preact';
import { POLICIES, type Policy } from '../../shared/protocol/authority.ts';

const LABELS: Record<Policy, string> = { allow: 'Allow', ask: 'Ask', off: 'Off' };

interface PolicySelectProps {
  tool: string;
  policy?: Policy;
  onChoose(policy: Policy): void;
}

export function PolicySelect({ tool, policy, onChoose }: PolicySelectProps): JSX.Element {
  return (
    <select
      class="policy"
      aria-label={`When an agent calls ${tool}`}
      value={policy}
      onChange={({ currentTarget }) => onChoose(currentTarget.value as Policy)}
    >
      {POLICIES.map((each) => (
        <option key={each} value={each}>
          {LABELS[each]}
        </option>
      ))}
    </select>
  );
}
