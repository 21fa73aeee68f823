/** Writes the parts of the manual that come from the code. `npm run generate` runs it. */
import { writeFileSync } from 'node:fs';
import { configJsonSchema } from '../src/config/json-schema.ts';
import { findingsPage } from './generate/findings.ts';
import { keysPage } from './generate/keys.ts';
import { metricsPage } from './generate/metrics.ts';

const schema = JSON.stringify(configJsonSchema(), null, 2);
const files = {
  'config.schema.json': `${schema}\n`,
  'keys.md': keysPage(JSON.parse(schema)),
  'findings.md': findingsPage(),
  'metrics.md': metricsPage(),
};
for (const [name, text] of Object.entries(files)) writeFileSync(new URL(name, import.meta.url), text);
