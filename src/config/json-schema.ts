import * as z from 'zod';
import { configSchema } from './config.ts';

/** The JSON Schema of the configuration file, for editors. `--config.check` is stricter: it also reads the values. */
export function configJsonSchema(): object {
  const schema = z.toJSONSchema(configSchema('.'), { io: 'input', target: 'draft-7', unrepresentable: 'any' });
  return { ...schema, title: 'driftwatch configuration' };
}
