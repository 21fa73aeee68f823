/** The metrics of driftwatch itself, and those that every domain shares. */
import { type Metric, metricList } from './declare.ts';

const { gauge, counter, declared } = metricList();
export const exporterMetrics = declared;

export const sourceUp = gauge(
  'driftwatch_source_up',
  'Whether the source can be read (1) or not (0). What depends on a source that is down is not exported.',
  ['source', 'target'],
);
export const sourceFailures = counter(
  'driftwatch_source_failures_total',
  'Times that the source went down, however briefly.',
  ['source', 'target'],
);

export const evaluationSuccess = gauge(
  'driftwatch_evaluation_success',
  'Whether the checks of the target completed (1) or crashed (0). The kind is workspaces, or that of a source.',
  ['kind', 'target'],
);

export const checkCrashed = gauge(
  'driftwatch_check_crashed',
  'Always 1, for a check that crashed while the others ran.',
  ['kind', 'target', 'check'],
);

export const evaluationDuration = gauge(
  'driftwatch_evaluation_duration_seconds',
  'How long the latest evaluation of the target took.',
  ['kind', 'target'],
);

export const findings = gauge(
  'driftwatch_findings',
  'Findings per cluster, Sentinel group or proxy. Absent while an input of the check is unknown.',
  ['check', 'reason', 'target'],
);
export const unchecked = gauge(
  'driftwatch_unchecked',
  'Always 1, where a reason could be ruled neither in nor out: in the platform, shard or pool that check_scope names, or else in the whole target. The state is unknown, which holds its alerts, or off.',
  ['check', 'reason', 'target', 'check_scope', 'state'],
);
export const findingSince: Metric = gauge(
  'driftwatch_finding_since_timestamp_seconds',
  'When each finding began, or else when this instance first saw it.',
  ['check', 'reason', 'target', 'finding_id', 'severity', 'alert', 'culprit', 'place'],
  ['owner'],
);
export const findingNote: Metric = gauge(
  'driftwatch_finding_note_info',
  "Always 1, with what a finding's alert needs: its text, and its routing labels as `label_NAME`. It stays through the gaps of a finding that comes and goes. Rules of your own should read driftwatch:finding.",
  ['check', 'reason', 'target', 'check_scope', 'finding_id', 'alert', 'severity', 'vars'],
  ['note', 'command'],
);
export const findingUntil = gauge(
  'driftwatch_finding_until_timestamp_seconds',
  'When a finding ends, or ended, that only this process remembers.',
  ['finding_id'],
);
export const unlistedFindings: Metric = gauge(
  'driftwatch_unlisted_findings',
  'Findings that have no series of their own, because another explains them or they are past maxSeries. Absent at 0.',
  ['check', 'reason', 'target', 'severity'],
);

export const acceptedFindings = gauge(
  'driftwatch_accepted_findings',
  'Findings that are accepted or exempt. They raise no alert, and no other series counts them.',
  ['check', 'reason', 'target'],
);

export const acceptedFindingInfo: Metric = gauge('driftwatch_accepted_finding_info', '1 per accepted finding.', [
  'check',
  'reason',
]);

export const perFindingMetrics: readonly Metric[] = [findingSince, findingNote, unlistedFindings, acceptedFindingInfo];

export const subjectLabels: Metric = gauge(
  'driftwatch_labels',
  'Always 1, with the configured labels that alerts take, each as `label_NAME`. The kind is source, or the name of a domain.',
  ['kind'],
  ['source', 'target', 'command'],
);

export const ready = gauge(
  'driftwatch_ready',
  'Whether every source has been tried since the start or the last reload, every target has been found, and none has crashed as a whole. At 0, a missing series says nothing.',
);
export const complete = gauge(
  'driftwatch_complete',
  'Whether every source was read in full and no check crashed. No findings means that all is well only if this is 1.',
);
export const buildInfo = gauge('driftwatch_build_info', 'Always 1, with the versions in use.', [
  'version',
  'node_version',
]);
export const reloadSuccessful = gauge(
  'driftwatch_config_last_reload_successful',
  'Whether the last attempt to load the configuration succeeded (1) or was rejected (0).',
);
export const reloadTimestamp = gauge(
  'driftwatch_config_last_reload_success_timestamp_seconds',
  'When the configuration in use was loaded, in seconds since the epoch.',
);
export const evaluationSeconds = counter('driftwatch_evaluation_seconds_total', 'Time spent running the checks.');

export const processCpu = counter('process_cpu_seconds_total', 'User and system CPU time spent.');
export const processMemory = gauge('process_resident_memory_bytes', 'Resident memory.');
export const processStart = gauge(
  'process_start_time_seconds',
  'When the process started, in seconds since the epoch.',
);
export const processFiles = gauge('process_open_fds', 'Open files and sockets. Linux only.');
export const heapUsed = gauge('nodejs_heap_size_used_bytes', 'JavaScript heap in use.');

/** These take their values from prom-client's default collectors. */
export const processMetrics: readonly Metric[] = [processCpu, processMemory, processStart, processFiles, heapUsed];
