/** The panels that say whether anything is wrong. Neither says "no" unless that is known. */
import type { Severity } from '../../core/finding.ts';
import { ready, reloadSuccessful } from '../../metrics/exporter.ts';
import { type Source, up, type Vector } from '../promql.ts';
import { type Heading, type Panel, type Table, UNKNOWN } from './board.ts';
import { any, constant, merged, withLabel } from './queries.ts';

/** Installations that have had an instance in the dashboard's range, and now have none that is up. */
export function lostInstallations(from: Source): Vector<never> {
  const targets = from.select(up);
  return targets.over('present_over_time', '$__range').max().unless(targets.is('==', 1).on());
}

/** A single 0, while every installation has an instance that is ready and `unknown` has no series. */
function allClear(from: Source, unknown: Vector<string> | undefined): Vector<never> {
  // The controller of `fix scale-down` is ready too, but checks nothing and has no reloads.
  const installations = from.select(ready).and(from.select(reloadSuccessful)).max();
  const clear = merged(installations)
    .aggregate('min')
    .is('>', 0)
    .times(0)
    .unless(any(lostInstallations(from)));
  return unknown ? clear.unless(any(unknown)) : clear;
}

export interface FaultCount extends Heading {
  /** Series whose values add up to the number of faults. */
  readonly faults: Vector<string>;
  /** Has a series whenever faults could be going unseen. */
  readonly unknown?: Vector<string>;
  /** The worst that a fault can be. */
  readonly severity: Severity;
  /** Where they can be less: a single 1, with the `severity` of the worst that there is. */
  readonly worst?: Vector<string> | undefined;
  readonly link?: string | undefined;
}

/** The number of faults; or 0, if all is clear; or else UNKNOWN. */
export function faultCount(from: Source, { faults, unknown, worst, ...rest }: FaultCount): Panel {
  const count = merged(faults).sum().is('>', 0);
  const coloured: Vector<string> = worst ? count.labelledBy(any(worst), 'severity') : count;
  return { type: 'count', vector: coloured.or(any(allClear(from, unknown))).or(any(constant(UNKNOWN))), ...rest };
}

/** Adds a row that says "Unknown" while faults could be going unseen, and "None" when there is no other row. */
export function faultTable(from: Source, table: Omit<Table, 'type'>, unknown?: Vector<string>): Table {
  const [first, ...others] = table.values;
  const label = table.columns[0]?.label;
  if (!first || !label) throw new Error(`${table.title}: a table needs a query and a column`);
  const row = (text: string): Vector<string> => withLabel(constant(UNKNOWN), label, text);
  const unchecked = row('Unknown: not all was checked');
  // Below a thousand orphans, nobody would see it.
  const atTop = table.order?.[0]?.field === 'rank' ? withLabel(unchecked, 'rank', '0') : unchecked;
  const vector = first.vector.or(atTop.unless(any(allClear(from, unknown)))).or(any(row('None')));
  return { ...table, type: 'table', values: [{ ...first, vector }, ...others] };
}
