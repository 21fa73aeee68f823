/** How the known charts and operators label their sentinels' pods. */
import type { ObjectIdentity, RawObject } from '../kubernetes/cluster.ts';
import { labelOf, recordAt, recordsAt, stringAt } from '../kubernetes/raw.ts';
import { matchesLabels, parseLabelSelector } from '../kubernetes/selector.ts';
import { sentinelPod } from './source/pods.ts';

export interface SentinelKind {
  readonly title: string;
  readonly selector: string;
  readonly groupLabel: string;
  /** The variable of the sentinel's container that holds its password, or names a file that does. */
  readonly password?: RegExp;
}

const NAME = 'app.kubernetes.io/name';
export const INSTANCE = 'app.kubernetes.io/instance';
const ANY_PASSWORD = /^(?!ALLOW_EMPTY).*(?:PASSWORD|AUTH)(?:_FILE)?$/;

export const SENTINEL_KINDS: readonly SentinelKind[] = [
  {
    title: "Spotahome's redis-operator",
    selector: 'app.kubernetes.io/part-of=redis-failover,app.kubernetes.io/component=sentinel',
    groupLabel: NAME,
  },
  {
    title: "Opstree's redis-operator",
    selector: 'redis_setup_type=sentinel',
    groupLabel: 'app',
    password: /^REDIS_PASSWORD$/,
  },
  {
    title: "chideat's valkey-operator",
    selector: 'buf.red/type=sentinel',
    groupLabel: 'buf.red/name',
    password: ANY_PASSWORD,
  },
  { title: 'The redis-ha chart', selector: 'app=redis-ha', groupLabel: 'release', password: /^SENTINELAUTH$/ },
  { title: 'saas-operator', selector: 'deployment=redis-sentinel', groupLabel: 'deployment' },
  { title: "Bitnami's charts", selector: `${NAME} in (redis,valkey)`, groupLabel: INSTANCE, password: ANY_PASSWORD },
];

export interface SeenSentinel {
  readonly kind: SentinelKind;
  readonly namespace: string;
  /** `NAMESPACE/VALUE`. */
  readonly group: string;
  readonly labels: RawObject;
  /** Undefined if it seems to need none. The names are those that its pod gives: no Secret is read. */
  readonly password: { readonly secret: string | undefined; readonly key: string | undefined } | undefined;
}

/** A pod of no known kind is found again by the label that names its application. */
function kindOf(pod: RawObject): SentinelKind | undefined {
  const labels = recordAt(pod, 'metadata', 'labels');
  const known = SENTINEL_KINDS.find(
    ({ selector, groupLabel }) => groupLabel in labels && matchesLabels(parseLabelSelector(selector), labels),
  );
  const key = [NAME, 'app', 'name', 'component'].find((each) => each in labels);
  if (known || key === undefined) return known;
  const groupLabel = [INSTANCE, 'release'].find((each) => each in labels) ?? key;
  return {
    title: "Pods with a sentinel's port",
    selector: `${key}=${labelOf(pod, key)}`,
    groupLabel,
    password: ANY_PASSWORD,
  };
}

export function seenSentinel(pod: RawObject, identity: ObjectIdentity): SeenSentinel | undefined {
  const container = sentinelPod(pod, identity, { groupLabel: INSTANCE })?.container;
  const kind = container === undefined ? undefined : kindOf(pod);
  if (!kind) return undefined;
  const own = [...recordsAt(pod, 'spec', 'containers'), ...recordsAt(pod, 'spec', 'initContainers')].find(
    ({ name }) => name === container,
  );
  const variable = recordsAt(own, 'env').find((one) => kind.password?.test(stringAt(one, 'name') ?? ''));
  const reference = recordAt(variable, 'valueFrom', 'secretKeyRef');
  const { namespace } = identity;
  return {
    kind,
    namespace,
    group: `${namespace}/${labelOf(pod, kind.groupLabel)}`,
    labels: recordAt(pod, 'metadata', 'labels'),
    password: variable && { secret: stringAt(reference, 'name'), key: stringAt(reference, 'key') },
  };
}
