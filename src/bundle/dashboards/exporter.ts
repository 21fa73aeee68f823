import * as metrics from '../../metrics/exporter.ts';
import { omittedSeries } from '../../workspaces/metrics.ts';
import { foreign, type Source, up, type Vector } from '../promql.ts';
import { type Board, type BoardName, graph, line, type Panel, table, verdict } from './board.ts';

const sources = (from: Source): Vector<'source' | 'target'> => from.select(metrics.sourceUp).max('source', 'target');

export function sourcesDownVerdict(from: Source, link?: BoardName): Panel {
  return verdict(from, {
    title: 'Sources down',
    description: 'Clusters, platforms, sentinels and proxies that no replica can read.',
    faults: sources(from).is('== bool', 0),
    link,
  });
}

export function sourcesDownTable(from: Source): Panel {
  const down = from.select(metrics.sourceUp).max('source', 'target', 'instance').is('==', 0);
  return table('Sources that cannot be read', "By replica. A replica's status page gives the cause.", down);
}

export function exporterBoard(from: Source): Board {
  const perReplica = (series: Vector<'instance'>): Vector<'instance'> => series.max('instance');
  const perSecond = (counter: Vector<'instance'>): Vector<'instance'> =>
    perReplica(counter.over('rate', '$__rate_interval'));
  const started = from.select(metrics.processStart).max('instance').is('*', 1000);
  const builds = from.select(metrics.buildInfo).each('*', started.on('instance'));

  return {
    title: 'Exporter',
    description: 'driftwatch itself: its replicas, its sources and what it costs.',
    verdicts: [
      verdict(from, {
        title: 'Replicas down',
        description: 'Targets that Prometheus cannot scrape.',
        faults: from.select(up).is('== bool', 0),
      }),
      sourcesDownVerdict(from),
      verdict(from, {
        title: 'Rejected reloads',
        description: 'Replicas that refused their new configuration, and run on the previous one.',
        faults: from.select(metrics.reloadSuccessful).is('== bool', 0),
        colour: 'orange',
      }),
      verdict(from, {
        title: 'Findings without a name',
        description: omittedSeries.help,
        faults: from.select(omittedSeries).max('workspace_cluster', 'check'),
        colour: 'orange',
      }),
    ],
    rows: {
      Sources: [
        [
          {
            type: 'states',
            title: 'Sources over time',
            description: 'Whether any replica could read the source.',
            query: line(sources(from)),
            states: [
              ['Down', 'red'],
              ['Up', 'green'],
            ],
          },
          sourcesDownTable(from),
        ],
      ],
      Replicas: [
        [
          table(
            'Versions',
            'What each replica runs, and since when.',
            builds.max('instance', 'version', 'node_version'),
            ['started', 'dateTimeFromNow'],
          ),
          graph(
            'Scrape time',
            'How long Prometheus waits for each scrape.',
            's',
            perReplica(from.select(foreign('scrape_duration_seconds'))),
          ),
          graph(
            'Series',
            'The samples in each scrape.',
            'short',
            perReplica(from.select(foreign('scrape_samples_scraped'))),
          ),
        ],
        [
          graph(
            'CPU',
            'Cores used, and the part of the time that goes on judging what the sources hold.',
            'short',
            line(perSecond(from.select(metrics.processCpu)), ['instance'], 'all:'),
            line(perSecond(from.select(metrics.evaluationSeconds)), ['instance'], 'checks:'),
          ),
          graph(
            'Memory',
            'Resident memory, and the JavaScript heap within it.',
            'bytes',
            line(perReplica(from.select(metrics.processMemory)), ['instance'], 'resident:'),
            line(perReplica(from.select(metrics.heapUsed)), ['instance'], 'heap:'),
          ),
          graph('Open files', metrics.processFiles.help, 'short', perReplica(from.select(metrics.processFiles))),
        ],
      ],
    },
  };
}
