import type { DomainBundle } from '../../domain.ts';
import type { Source } from '../promql.ts';
import type { BundleConfig } from '../schema.ts';
import { type Board, uidOf } from './board.ts';
import { exporterBoard } from './exporter.ts';
import { overviewBoard } from './overview.ts';
import { renderBoard } from './render.ts';

/** Each dashboard's JSON, by its uid. */
export function dashboards(domains: readonly DomainBundle[], config: BundleConfig): Map<string, string> {
  const overview = (from: Source): Board =>
    overviewBoard(
      from,
      domains.map((domain) => domain.overview(from)),
    );
  const all = [{ overview }, ...domains.map(({ boards }) => boards), { exporter: exporterBoard }];
  return new Map(
    all
      .flatMap((boards) => Object.entries(boards))
      .map(([name, describe]) => [uidOf(name), renderBoard(name, describe, config)]),
  );
}
