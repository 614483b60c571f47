import { type Command, InvalidArgumentError } from 'commander';
import { parseAppName } from '../../../shared/lifecycle/app-name.ts';
import { POLICIES, type Policy } from '../../../shared/protocol/authority.ts';
import { toolNameOf } from '../../lifecycle/approve.ts';
import { withContext } from '../command.ts';
import { report } from './terminal.ts';

export function policyCommand(program: Command): void {
  program
    .command('policy')
    .description('Set whether agents may call a tool freely, only after asking, or not at all')
    .argument('<app>', 'the app')
    .argument('<tool>', 'the tool')
    .argument('<policy>', POLICIES.join(', '), parsePolicy)
    .option('--json', 'print the result as JSON')
    .action((typedApp: string, typedTool: string, policy: Policy, { json }: { json?: boolean }) =>
      withContext(async ({ store }) => {
        const app = parseAppName(typedApp);
        const tool = toolNameOf(app, typedTool);
        const { notices } = await store.setPolicy(app, tool, policy);
        report(json, { app, tool, policy, notices }, [`${tool} is set to ${policy}.`, ...notices]);
      }),
    );
}

function parsePolicy(typed: string): Policy {
  const policy = POLICIES.find((each) => each === typed.toLowerCase());
  if (policy) return policy;
  throw new InvalidArgumentError(`Allowed choices are ${POLICIES.join(', ')}.`);
}
