import { code, page, plain, table } from './markdown.ts';

/** What the page reads of a JSON Schema. */
export interface Schema {
  readonly description?: string;
  readonly default?: unknown;
  readonly const?: string;
  readonly required?: readonly string[];
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly items?: Schema;
  readonly oneOf?: readonly Schema[];
}

interface Key {
  readonly name: string;
  readonly meaning: string;
}

/** Every alert has its own defaults, which are on the page of findings. */
const BY_ALERT = 'alerts';

function keysOf({ properties = {}, required = [] }: Schema, prefix = ''): Key[] {
  return Object.entries(properties).flatMap(([name, schema]) => {
    const { description = '', default: value } = schema;
    const isSimple = value !== undefined && typeof value !== 'object' && !description.includes('Default:');
    const status = required.includes(name)
      ? ' Required.'
      : isSimple
        ? ` Default: ${code(JSON.stringify(value).replace(/^"|"$|\\/g, ''))}.`
        : '';
    const own =
      description === '' || schema.const ? [] : [{ name: prefix + name, meaning: plain(description) + status }];
    return name === BY_ALERT ? own : [...own, ...keysOf(schema, `${prefix}${name}.`)];
  });
}

/** A key that means the same in several sections is described in the first. */
class Sections {
  readonly blocks: string[] = [];
  readonly #firstIn = new Map<string, string>();

  add(title: string, about: string | undefined, keys: readonly Key[]): void {
    const idOf = ({ name, meaning }: Key): string => `${name} ${meaning}`;
    const fresh = keys.filter((key) => !this.#firstIn.has(idOf(key)));
    const repeated = keys.filter((key) => !fresh.includes(key) && !key.name.includes('.'));
    for (const key of fresh) this.#firstIn.set(idOf(key), title);
    const also = repeated.length > 0 ? `As above: ${repeated.map(({ name }) => code(name)).join(', ')}.` : '';
    const rows = fresh.map(({ name, meaning }) => [code(name), meaning]);
    const blocks = [
      `## ${title}`,
      [about, also].filter(Boolean).join(' '),
      rows.length > 0 ? table(['Key', 'Meaning'], rows) : '',
    ];
    this.blocks.push(...blocks.filter(Boolean));
  }
}

export function keysPage({ properties = {} }: Schema): string {
  const sections = new Sections();
  for (const [name, schema] of Object.entries(properties)) {
    if (name === '$schema') continue;
    sections.add(name, schema.description, keysOf(schema.items ?? schema));
    const types = schema.properties?.platforms?.items?.oneOf ?? [];
    const ofTypes = types.map((type) => keysOf(type));
    const shared =
      ofTypes[0]?.filter((key) => ofTypes.every((keys) => keys.some((one) => one.name === key.name))) ?? [];
    if (shared.length > 0)
      sections.add('Every platform', 'An entry of `workspaces.platforms` has a `type`, and these keys.', shared);
    types.forEach(({ properties: { type } = {} }, index) => {
      const own = ofTypes[index]?.filter((key) => !shared.some((one) => one.name === key.name)) ?? [];
      if (own.length > 0) sections.add(`Platform ${type?.const}`, undefined, own);
    });
  }
  return page('Configuration keys', [
    'For the file as a whole, see [Configure driftwatch](configuration.md).',
    ...sections.blocks,
  ]);
}
