import * as metrics from '../../metrics/exporter.ts';
import { foreign, type Source, up, type Vector } from '../promql.ts';
import { type Board, graph, legendOf, line, type Panel, timeline } from './board.ts';
import { alertRows, problemTable } from './problems.ts';
import { eventsOf, few, inRange, notableOf, standouts } from './queries.ts';
import { faultCount, lostInstallations } from './verdicts.ts';

const SOURCE = ['source', 'target'] as const;
/** The defaults of DriftwatchSourceFlapping. */
const FLAPPING = { failures: 4, window: 3_600_000 };

const sources = (from: Source): Vector<'source' | 'target'> => from.select(metrics.sourceUp).max(...SOURCE);
const evaluations = (from: Source): Vector<string> => from.select(metrics.evaluationSuccess).max('kind', 'target');

export function sourcesDown(from: Source, link?: string): Panel {
  return faultCount(from, {
    title: 'Sources down',
    description: 'Clusters, platforms, sentinels and proxies that no driftwatch instance can read.',
    faults: sources(from).is('== bool', 0),
    severity: 'warning',
    link,
  });
}

/** Rows for the problem table: what is wrong with driftwatch itself. */
export function exporterRows(from: Source): Vector<string>[] {
  const failures = from
    .select(metrics.sourceFailures)
    .over('increase', FLAPPING.window)
    .max(...SOURCE);
  const [source, instance] = [{ culprit: 'target', place: 'source' }, { culprit: 'instance' }];
  return [
    alertRows('DriftwatchMissing', lostInstallations(from), { culprit: 'job' }),
    alertRows('DriftwatchReplicaDown', from.select(up).is('==', 0), instance),
    alertRows('DriftwatchSourceDown', sources(from).is('==', 0), source),
    alertRows('DriftwatchSourceFlapping', failures.is('>=', FLAPPING.failures), source),
    alertRows('DriftwatchCheckCrashed', evaluations(from).is('==', 0), { culprit: 'target', place: 'kind' }),
    alertRows('DriftwatchReloadRejected', from.select(metrics.reloadSuccessful).is('==', 0), instance),
  ];
}

function counts(from: Source): Panel[] {
  const severity = 'warning';
  return [
    faultCount(from, {
      title: 'Instances down',
      description: 'driftwatch instances that Prometheus cannot scrape.',
      faults: from.select(up).is('== bool', 0),
      severity,
    }),
    sourcesDown(from),
    faultCount(from, {
      title: 'Crashed checks',
      description: 'Clusters, groups and proxies whose checks crash in every instance.',
      faults: evaluations(from).is('== bool', 0),
      severity,
    }),
    faultCount(from, {
      title: 'Rejected reloads',
      description: 'Instances that refused their new configuration, and run on the previous one.',
      faults: from.select(metrics.reloadSuccessful).is('== bool', 0),
      severity,
    }),
    faultCount(from, {
      title: 'Findings without a series',
      description: metrics.unlistedFindings.help,
      faults: from.select(metrics.unlistedFindings).sum('target', 'check', 'instance').max('target', 'check'),
      severity: 'info',
    }),
  ];
}

export function exporterBoard(from: Source): Board {
  const perInstance = (series: Vector<'instance'>): Vector<'instance'> => series.max('instance');
  const perSecond = (counter: Vector<'instance'>): Vector<'instance'> =>
    perInstance(counter.over('rate', '$__rate_interval'));
  const started = from.select(metrics.processStart).max('instance').times(1000);
  const builds = from.select(metrics.buildInfo).each('*', started.on('instance'));
  const wasDown = inRange('min', from.select(metrics.sourceUp)).is('==', 0);
  const shown = notableOf(sources(from), sources(from).and(wasDown.on(...SOURCE)));
  const failures = eventsOf(from.select(metrics.sourceFailures)).max(...SOURCE);
  const heading = {
    title: 'Trouble with driftwatch',
    description: "An instance's status page and log give the cause.",
  };

  return {
    title: 'Exporter',
    description: 'driftwatch itself: its instances, its sources and what it costs.',
    counts: counts(from),
    rows: {
      Sources: [
        [{ ...problemTable(from, heading, exporterRows(from)), height: 7 }],
        [
          timeline(
            {
              title: 'Sources over time',
              description:
                'Whether any instance could read the source. Of ten or more, it shows those that were down in this range, or else any ten.',
            },
            { vector: shown, legend: legendOf([...SOURCE, ...shown.scope]) },
            ['Down', 'red'],
            ['Up', 'green'],
          ),
          graph('Failures of sources', metrics.sourceFailures.help, 'count', ...standouts(failures, 'sum')),
        ],
      ],
      Instances: [
        [
          {
            type: 'table',
            title: 'Versions',
            description: 'What each instance runs, and since when.',
            columns: [
              { label: 'instance', title: 'Instance' },
              { label: 'version', title: 'Version' },
              { label: 'node_version', title: 'Node.js' },
            ],
            values: [
              { vector: builds.max('instance', 'version', 'node_version'), title: 'Started', unit: 'dateTimeFromNow' },
            ],
            height: 5,
          },
        ],
        [
          graph(
            'Evaluation time',
            metrics.evaluationDuration.help,
            's',
            few(from.select(metrics.evaluationDuration).max('kind', 'target')),
          ),
          graph(
            'Scrape time',
            'How long Prometheus waits for each scrape.',
            's',
            perInstance(from.select(foreign('scrape_duration_seconds'))),
          ),
          graph(
            'Series',
            'The samples in each scrape.',
            'count',
            perInstance(from.select(foreign('scrape_samples_scraped'))),
          ),
        ],
        [
          graph(
            'CPU',
            'Cores used, and the part of the time that goes on checks.',
            'short',
            line(perSecond(from.select(metrics.processCpu)), ['instance'], 'all:'),
            line(perSecond(from.select(metrics.evaluationSeconds)), ['instance'], 'checks:'),
          ),
          graph(
            'Memory',
            'Resident memory, and the JavaScript heap within it.',
            'bytes',
            line(perInstance(from.select(metrics.processMemory)), ['instance'], 'resident:'),
            line(perInstance(from.select(metrics.heapUsed)), ['instance'], 'heap:'),
          ),
          graph('Open files', metrics.processFiles.help, 'count', perInstance(from.select(metrics.processFiles))),
        ],
      ],
    },
  };
}
