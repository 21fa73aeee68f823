import type { Finding } from '../../core/finding.ts';
import { groupBy } from '../../core/grouping.ts';
import type { Sample } from '../../metrics/series.ts';
import type { Outcome } from '../../runtime/outcome.ts';
import { serverInfo, subjectivelyDown } from '../../sentinel/metrics.ts';
import { backendInfo } from '../../twemproxy/metrics.ts';
import { badge, html, type Markup } from './html.ts';

type Labels = Sample['labels'];

const SHARD = ['redis_group', 'shard'];
const SERVER = [...SHARD, 'redis_server'];
const ROUTE = ['proxy', 'pool', 'shard', 'redis_server'];

/** Items that agree on some labels. */
class Index<T> {
  readonly #names: readonly string[];
  readonly #groups: ReadonlyMap<string, readonly [T, ...T[]]>;

  constructor(items: readonly T[], names: readonly string[], labelsOf: (item: T) => Labels) {
    this.#names = names;
    this.#groups = groupBy(items, (item) => this.#key(labelsOf(item)));
  }

  like(labels: Labels): readonly T[] {
    return this.#groups.get(this.#key(labels)) ?? [];
  }

  /** The first item of each group. */
  firsts(): T[] {
    return [...this.#groups.values()].map(([first]) => first);
  }

  #key(labels: Labels): string {
    return JSON.stringify(this.#names.map((name) => labels[name]));
  }
}

const indexSamples = (samples: readonly Sample[], names: readonly string[]): Index<Sample> =>
  new Index(samples, names, ({ labels }) => labels);

/** Each shard's servers with the pools that point at them, drawn from the very series that `/metrics` shows. */
export function shardsSection(outcome: Outcome): Markup | undefined {
  const servers = indexSamples(outcome.samples(serverInfo), SHARD);
  const opinions = indexSamples(outcome.samples(subjectivelyDown), SERVER);
  const routes = indexSamples(indexSamples(outcome.samples(backendInfo), ROUTE).firsts(), SERVER);
  const risks = new Index<Finding>(outcome.findings(), SHARD, ({ subject }) => subject);
  const misroutes = new Index<Finding>(outcome.findings(), ROUTE, ({ subject }) => subject);
  if (servers.firsts().length === 0) return undefined;

  const pool = ({ labels }: Sample): Markup =>
    badge(misroutes.like(labels)[0]?.severity ?? 'quiet', `← ${labels.proxy}/${labels.pool} (${labels.intent})`);
  const server = ({ labels }: Sample): Markup => {
    const said = opinions.like(labels);
    const isDown = said.filter(({ value }) => value > 0).length * 2 > said.length;
    return html`<li class="line">
      <code>${labels.redis_server}</code>
      ${badge(labels.role === 'master' ? 'info' : 'quiet', labels.role ?? '')}${isDown && badge('warning', 'down')}
      ${routes.like(labels).map(pool)}
    </li>`;
  };
  const shard = ({ labels }: Sample): Markup =>
    html`<ul class="card">
      <li class="line">
        <h3>${labels.shard}</h3>
        <small>${labels.redis_group}</small>
        ${risks.like(labels).map(({ severity, reason }) => badge(severity, reason))}
      </li>
      ${servers.like(labels).map(server)}
    </ul>`;
  return html`<section id="shards">
    <h2>Shards</h2>
    <div class="shards">${servers.firsts().map(shard)}</div>
  </section>`;
}
