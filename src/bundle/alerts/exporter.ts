import { OMITTED_ALERT } from '../../core/alert.ts';
import { RELEASE } from '../../core/version.ts';
import {
  buildInfo,
  checkCrashed,
  evaluationSuccess,
  reloadSuccessful,
  sourceFailures,
  sourceUp,
} from '../../metrics/exporter.ts';
import { up } from '../promql.ts';
import { type Alert, held } from './alert.ts';

const OF_GROUP = '{{ with $labels.redis_group }} of {{ . }}{{ end }}';
const LIST_PODS = 'kubectl get pods --all-namespaces -l app.kubernetes.io/name=driftwatch -o wide';
const labelledBy = { kind: 'source', keys: ['source', 'target'] };

export const exporterAlerts: readonly Alert[] = [
  {
    name: 'DriftwatchSourceDown',
    severity: 'warning',
    for: '5m',
    when: 'No instance can read a source.',
    summary: `driftwatch cannot read the {source} source {target}${OF_GROUP}`,
    description:
      'No driftwatch instance can read {target}, so what depends on it is not being checked. The status page gives the cause.',
    expr(context) {
      const sources = context.from.select(sourceUp);
      return held(context, sources.max('source', 'target').is('==', 0), {
        known: [sources.on('source', 'target')],
        labelledBy,
      });
    },
  },
  {
    name: 'DriftwatchSourceFlapping',
    severity: 'warning',
    for: '0s',
    window: '1h',
    threshold: { value: 4, min: 2, whole: true, meaning: 'Failures of one source within the window.' },
    when: 'A source went down 4 times in an hour, however briefly. A pod that is replaced does not count.',
    summary: `The {source} source {target}${OF_GROUP} keeps failing`,
    description: ({ threshold }) =>
      `It has gone down ${threshold} or more times, and each time what depends on it was not checked. The status page gives the last error.`,
    expr(context) {
      const { from, window, threshold } = context;
      const fault = from.select(sourceFailures).over('increase', window).max('source', 'target').is('>=', threshold);
      const candidates = from.select(sourceUp).over('present_over_time', window).max('source', 'target');
      return held(context, fault, { known: [from.select(sourceUp).on('source', 'target')], labelledBy, candidates });
    },
  },
  {
    name: 'DriftwatchCheckCrashed',
    severity: 'warning',
    for: '5m',
    when: 'A check, or a whole target, crashes in every instance.',
    summary: 'driftwatch crashes on {check|all checks} of the {kind} target {target}',
    description:
      'This is a bug in driftwatch. Those checks raise no new alert, and their alerts stay as they are. The log has the stack trace.',
    expr(context) {
      const targets = context.from.select(evaluationSuccess);
      const failing = targets.max('kind', 'target').is('==', 0).on('kind', 'target');
      const named = context.from.select(checkCrashed).max('kind', 'target', 'check').and(failing).or(failing);
      return held(context, named, { known: [targets.on('kind', 'target')] });
    },
  },
  {
    name: 'DriftwatchMissing',
    severity: 'critical',
    for: '5m',
    when: 'No instance of a job can be scraped, or there is no such job.',
    summary: 'No driftwatch instance can be scraped',
    description: 'Nothing is being checked: no new alert can fire, and those that are firing stay as they are.',
    command: LIST_PODS,
    expr({ from, firing, forgetAfter }) {
      const targets = from.select(up);
      const lost = targets.over('present_over_time', forgetAfter).max().unless(targets.is('==', 1).on());
      // With no target at all there are no labels to use. An alert that is firing keeps those that it has.
      const none = { ...targets.call('absent').on(), scope: [] };
      return lost.or(firing([]).max().and(none)).or(none);
    },
  },
  {
    name: 'DriftwatchReplicaDown',
    severity: 'warning',
    for: '15m',
    when: 'One instance cannot be scraped while another can.',
    summary: 'The driftwatch instance {instance} cannot be scraped',
    description: '{instance} is down. The checks continue while another instance is up.',
    command: LIST_PODS,
    expr({ from, firing }) {
      const down = from.select(up).is('==', 0);
      const fault = down.and(from.select(up).is('==', 1).on());
      return fault.or(firing(['instance']).and(down.on('instance'))).max('instance');
    },
  },
  {
    name: 'DriftwatchReloadRejected',
    severity: 'warning',
    for: '5m',
    when: 'An instance refused its new configuration.',
    summary: 'driftwatch rejected its new configuration',
    description:
      'It still uses the previous one, and will not start again until the file is fixed. The log names the line.',
    command: 'driftwatch --config.check',
    expr(context) {
      const reloads = context.from.select(reloadSuccessful);
      return held(context, reloads.aggregate('min').is('==', 0), { known: [reloads.on<never>()] });
    },
  },
  {
    name: 'DriftwatchRulesOutdated',
    severity: 'warning',
    for: '5m',
    when: 'An instance runs another major or minor version than the rules were generated for.',
    summary: `These rules are for driftwatch ${RELEASE}, but {version} runs`,
    description: 'They may read series that are gone, and so miss faults. Load the rules of {version}.',
    command: 'driftwatch version',
    expr(context) {
      const others = context.from.select(buildInfo, {
        version: { operator: '!~', value: `${RELEASE}.`.replaceAll('.', '[.]') + '.*' },
      });
      return held(context, others.max('version'), { known: [context.from.select(buildInfo).on<never>()] });
    },
  },
  {
    name: OMITTED_ALERT,
    severity: 'warning',
    for: '1m',
    when: 'Findings are past `maxSeries`, and so have no alert of their own. It is as severe as they are.',
    summary: 'No alert names {note} of {check} ({reason}) in {workspace_cluster}',
    description: 'They are past maxSeries. The status page lists them all.',
  },
];
