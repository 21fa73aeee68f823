import { CHECKS } from '../../domains.ts';
import { acceptedFindings, complete, findings } from '../../metrics/exporter.ts';
import type { Source } from '../promql.ts';
import { type Board, graph, line, type Overview } from './board.ts';
import { exporterRows, sourcesDown } from './exporter.ts';
import { findingRows, problemTable } from './problems.ts';
import { merged } from './queries.ts';

export function overviewBoard(from: Source, parts: readonly Overview[]): Board {
  const found = merged(from.select(findings).max('check', 'reason', 'target'));
  const accepted = merged(from.select(acceptedFindings).max('check', 'reason', 'target'));
  const problems = problemTable(
    from,
    {
      title: 'Everything that is wrong',
      description:
        'Findings, recent events and sources that cannot be read. The worst come first, and then the newest.',
    },
    [findingRows(from, { checks: CHECKS }), ...parts.flatMap(({ rows = [] }) => rows), ...exporterRows(from)],
    from.select(complete).max().is('==', 0),
  );
  const byCheck = graph(
    'Findings by check',
    'A gap in "all" is a time when nothing could be checked.',
    'count',
    line(found.sum(), [], 'all'),
    line(accepted.sum().is('>', 0), [], 'accepted'),
    found.sum('check').is('>', 0),
  );

  return {
    title: 'Overview',
    description: 'What is wrong now. Each number at the top links to its dashboard.',
    annotations: parts.flatMap(({ annotations = [] }) => annotations),
    counts: [...parts.flatMap(({ counts }) => counts), sourcesDown(from, 'exporter')],
    rows: {
      'What is wrong now': [[{ ...problems, height: 14 }]],
      'Over time': [[byCheck, ...parts.flatMap(({ graphs = [] }) => graphs)]],
    },
  };
}
