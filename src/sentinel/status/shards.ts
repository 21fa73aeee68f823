import { SEVERITIES } from '../../core/finding.ts';
import { groupBy, uniqueBy } from '../../core/grouping.ts';
import { age, badge, compareNames, html, idOf, type Markup } from '../../core/html.ts';
import type { StatusPart, StatusView } from '../../core/status-part.ts';
import { type Shard, shardKeyOf, shardsIn } from './shard-views.ts';

/** With no more shards than this, all are drawn in full. Of more, this many of those in trouble are. */
const SHARDS_IN_FULL = 9;
const RECENT_FAILOVER_MS = 3_600_000;
const HEALTHY = SEVERITIES.length + 2;

/** Lower is worse. */
function rankOf({ findings: [worst], servers, isFailingOver, lastFailover }: Shard, now: number): number {
  if (worst) return SEVERITIES.indexOf(worst.severity);
  if (isFailingOver || servers.some(({ states }) => states.length > 0)) return HEALTHY - 2;
  return lastFailover && now - lastFailover.time < RECENT_FAILOVER_MS ? HEALTHY - 1 : HEALTHY;
}

export function shardsPart(view: StatusView): StatusPart {
  const shards = shardsIn(view);
  if (shards.size === 0) return {};
  return {
    section: { title: 'Shards', markup: section([...shards.values()], view.now) },
    linkTo(subject) {
      const shard = shards.get(shardKeyOf(subject, view));
      return shard !== undefined && html`<a href="#${shard.id}">Shard</a>`;
    },
  };
}

function section(shards: readonly Shard[], now: number): Markup {
  const sorted = shards.toSorted(
    (a, b) => rankOf(a, now) - rankOf(b, now) || compareNames(a.group, b.group) || compareNames(a.name, b.name),
  );
  const isFew = shards.length <= SHARDS_IN_FULL;
  const inFull = sorted.slice(0, SHARDS_IN_FULL).filter((shard) => isFew || rankOf(shard, now) < HEALTHY);
  const folded = [...groupBy(sorted.slice(inFull.length), ({ group }) => group)].map(
    ([group, own]) => html`<div class="stack" id="${idOf('group', group)}">
      <h3>${group} <small>${own.length}</small></h3>
      <div class="grid compact">${own.map((shard) => foldedCard(shard, now))}</div>
    </div>`,
  );
  return html`<section id="shards" class="stack">
    <h2>Shards <small>${shards.length}</small></h2>
    <div class="grid">${inFull.map((shard) => card(shard, now))}</div>
    ${folded}
  </section>`;
}

function card(shard: Shard, now: number): Markup {
  return html`<ul class="card shard row" id="${shard.id}">
    <li class="line"><h3>${shard.name}</h3> <small>${shard.group}</small> ${troubles(shard)}</li>
    ${rows(shard, now)}
  </ul>`;
}

function foldedCard(shard: Shard, now: number): Markup {
  const tone = shard.findings[0]?.severity ?? (rankOf(shard, now) < HEALTHY && 'info');
  return html`<details class="card shard row ${tone}" id="${shard.id}">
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

function rows({ servers, lastFailover }: Shard, now: number): Markup {
  const serverRows = servers.map(
    ({ address, role, states, badges }) => html`<li class="line server">
      <code>${address}</code>
      ${badge(role === 'master' ? 'info' : 'quiet', role === 'slave' ? 'replica' : role)}
      ${states.map((state) => badge(role === 'master' ? 'critical' : 'warning', state))}
      ${badges}
    </li>`,
  );
  if (!lastFailover) return html`${serverRows}`;
  const { from, to, time } = lastFailover;
  return html`${serverRows}<li class="muted failover">Last failover ${age(time, now)} ago, from <code>${from}</code> to <code>${to}</code></li>`;
}
