import { deskRecipes } from './desk/recipes.ts';
import { Desk, FAULTS } from './desk/server.ts';
import { CLIENTS, soakDesks } from './desk/soak.ts';

const findings = await soakDesks({
  desks: Array.from({ length: CLIENTS }, (_, index) => new Desk(index % 2 === 1)),
  faults: FAULTS,
  recipesFor: async ({ isScripted }, index) => deskRecipes(isScripted, index >= CLIENTS / 2),
});
findings.print('through the pages of a misbehaving app');
