import { formatAge } from '../../core/duration.ts';
import { groupBy, uniqueBy } from '../../core/grouping.ts';
import { age, badge, compareNames, html, idOf, type Markup } from '../../core/html.ts';
import type { StatusPart, StatusView } from '../../core/status-part.ts';
import { type Shard, shardKeyOf, shardsIn } from './shard-views.ts';

/** With no more shards than this, all are drawn in full. */
const SHARDS_IN_FULL = 9;
const RECENT_FAILOVER_MS = 3_600_000;
const TROUBLED_NAMED = 20;

const isTroubled = ({ findings, servers, isFailingOver }: Shard): boolean =>
  findings.length > 0 || isFailingOver || servers.some(({ states }) => states.length > 0);

export function shardsPart(view: StatusView): StatusPart {
  const shards = shardsIn(view);
  if (shards.size === 0) return {};
  // By name alone, so that a card changes where it is.
  const sorted = [...shards.values()].sort((a, b) => compareNames(a.group, b.group) || compareNames(a.name, b.name));
  return {
    section: { title: 'Shards', markup: section(sorted, view.now) },
    remarks: sorted.flatMap((shard) => remarkOn(shard, view.now) ?? []),
    linkTo(subject) {
      const shard = shards.get(shardKeyOf(subject, view));
      return shard !== undefined && html`<a href="#${shard.id}">Shard</a>`;
    },
  };
}

function remarkOn({ name, group, servers, lastFailover }: Shard, now: number): string | undefined {
  if (!lastFailover || now - lastFailover.time > RECENT_FAILOVER_MS) return undefined;
  const isDown = servers.some(({ address, states }) => address === lastFailover.from && states.includes('down'));
  return `${name} of ${group} failed over ${formatAge(now - lastFailover.time)} ago${isDown ? ', and its old master is down' : ''}`;
}

function section(shards: readonly Shard[], now: number): Markup {
  const troubled = shards
    .filter(isTroubled)
    .map(({ id, name, group }) => html`<a href="#${id}" title="${group}">${name}</a>`);
  const more = troubled.length > TROUBLED_NAMED && `and ${troubled.length - TROUBLED_NAMED} more`;
  const folded =
    (): Markup => html`<p class="line" id="troubled">In trouble: ${troubled.length === 0 ? 'none' : troubled.slice(0, TROUBLED_NAMED)} ${more}</p>
    ${[...groupBy(shards, ({ group }) => group)].map(
      ([group, own]) => html`<div class="stack" id="${idOf('group', group)}">
        <h3>${group} <small>${own.length}</small></h3>
        <div class="grid compact">${own.map((shard) => foldedCard(shard, now))}</div>
      </div>`,
    )}`;
  return html`<section id="shards" class="stack">
    <h2>Shards <small>${shards.length}</small></h2>
    ${shards.length <= SHARDS_IN_FULL ? html`<div class="grid">${shards.map((shard) => card(shard, now))}</div>` : folded()}
  </section>`;
}

function card(shard: Shard, now: number): Markup {
  return html`<ul class="card shard row" id="${shard.id}">
    <li class="line"><h3>${shard.name}</h3> <small>${shard.group}</small> ${troubles(shard)}</li>
    ${rows(shard, now)}
  </ul>`;
}

function foldedCard(shard: Shard, now: number): Markup {
  const tone = shard.findings[0]?.severity ?? ((isTroubled(shard) || remarkOn(shard, now) !== undefined) && 'info');
  return html`<details class="card shard row ${tone}" id="${shard.id}" ${shard.findings.length > 0 && 'open'}>
    <summary>${shard.name} ${troubles(shard)}</summary>
    <ul>${rows(shard, now)}</ul>
  </details>`;
}

function troubles({ name, findings, isFailingOver }: Shard): Markup {
  const links = uniqueBy(findings, ({ reason }) => reason).map(({ severity, reason, subject: { redis_group } }) => {
    const query = new URLSearchParams({ ...(redis_group !== undefined && { redis_group }), shard: name, reason });
    return html`<a class="badge ${severity}" href="./?${query.toString()}#findings">${reason}</a> `;
  });
  return html`${isFailingOver && badge('warning', 'failing over')} ${links}`;
}

function rows({ servers, findings, lastFailover }: Shard, now: number): Markup {
  const serverRows = servers.map(({ address, role, states, badges }) => {
    const isOtherRole = states.includes('wrong-role');
    const own = findings.filter(
      ({ subject, check }) => subject.redis_server === address && !subject.proxy && check !== 'replica-degraded',
    );
    const words = states.map((state) =>
      state === 'wrong-role' ? (role === 'master' ? 'is a replica' : 'second master') : state,
    );
    return html`<li class="line server">
      <code>${address}</code>
      ${role === 'master' || isOtherRole ? badge('info', 'master') : badge('quiet', 'replica')}
      ${words.map((word) => badge(role === 'master' || isOtherRole ? 'critical' : 'warning', word))}
      ${own.map(({ severity, reason }) => badge(severity, reason))} ${badges}
    </li>`;
  });
  if (!lastFailover) return html`${serverRows}`;
  const { from, to, time } = lastFailover;
  return html`${serverRows}<li class="muted failover">Last failover ${age(time, now)} ago, from <code>${from}</code> to <code>${to}</code></li>`;
}
