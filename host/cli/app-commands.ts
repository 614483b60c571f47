import { approveCommand } from './apps/approve.ts';
import { callCommand } from './apps/call.ts';
import { exportCommand } from './apps/export.ts';
import { importCommand } from './apps/import.ts';
import { learnCommand } from './apps/learn.ts';
import { listCommand } from './apps/list.ts';
import { logCommand } from './apps/log.ts';
import { moveCommand } from './apps/move.ts';
import { policyCommand } from './apps/policy.ts';
import { regenerateCommand } from './apps/regenerate.ts';
import { registerCommand } from './apps/register.ts';
import { removeCommand } from './apps/remove.ts';
import { requestsCommand } from './apps/requests.ts';
import { revokeCommand } from './apps/revoke.ts';
import { validateCommand } from './apps/validate.ts';
import type { CliCommand } from './command.ts';

export const appCommands: CliCommand[] = [
  learnCommand,
  approveCommand,
  listCommand,
  callCommand,
  logCommand,
  validateCommand,
  registerCommand,
  policyCommand,
  requestsCommand,
  moveCommand,
  regenerateCommand,
  exportCommand,
  importCommand,
  removeCommand,
  revokeCommand,
];
