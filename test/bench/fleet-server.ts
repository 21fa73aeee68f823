/** Stands in for an API server that holds more full workspaces than a real one can be loaded with in minutes. */
import type { ServerResponse } from 'node:http';
import { matchesFields, parseFieldSelector } from '../../src/kubernetes/dump/field-selector.ts';
import { matchesLabels, parseLabelSelector } from '../../src/kubernetes/selector.ts';
import { startStandIn } from '../kubernetes/stand-in.ts';
import type { Manifest } from '../lab/kubernetes-admin.ts';
import type { Lab } from '../lab/lab.ts';
import { ago, condition, node } from '../workspaces/fixtures.ts';
import { fullWorkspace, surroundings } from './fleet.ts';

const LOST_NODE = 'node-lost';
const VERSION = '200000000';
const pluralOf = ({ kind }: Manifest) => `${kind.toLowerCase().replace(/x$/, 'xe')}s`;

function selects(plural: string, query: URLSearchParams) {
  const labels = parseLabelSelector(query.get('labelSelector') ?? '');
  const fields = parseFieldSelector(query.get('fieldSelector') ?? '');
  return (object: Manifest) =>
    pluralOf(object) === plural &&
    matchesLabels(labels, object.metadata.labels ?? {}) &&
    matchesFields(fields, { group: '', version: 'v1', kind: object.kind, plural, namespaced: true }, object);
}

/** As the node controller leaves a pod, some minutes after its node has stopped answering. */
function onLostNode(running: Manifest): Manifest {
  const status = { ...running.status, conditions: [condition('Ready', 'False')] };
  const metadata = { ...running.metadata, deletionTimestamp: ago('30m') };
  return { ...running, metadata, spec: { ...running.spec, nodeName: LOST_NODE }, status };
}

/** The parts of a full workspace. The pods of the first `lost` are on a node that is lost. */
export function fleetOf({ orphaned = false, lost = 0 } = {}) {
  const partsOf = (index: number) => {
    const { record, pod, objects } = fullWorkspace(index);
    const all = index < lost ? objects.map((one) => (one === pod ? onLostNode(pod) : one)) : objects;
    return orphaned ? all : [record, ...all];
  };
  const lostNode = node(LOST_NODE, { ready: 'Unknown', taints: ['node.kubernetes.io/unreachable'] });
  return { partsOf, others: lost > 0 ? [...surroundings(), lostNode] : surroundings() };
}

/** It lists and watches across the cluster only, and a list does not show what `send` has sent. */
export async function startFleetServer(lab: Lab, workspaces: number, { partsOf, others } = fleetOf()) {
  const serialized = (objects: Manifest[]) => objects.map((object) => Buffer.from(JSON.stringify(object)));
  const fleet = Array.from({ length: workspaces }, (_, index) => serialized(partsOf(index)));
  const served = [...new Set([...partsOf(0), ...others].map(pluralOf))].map((name) => ({ name }));
  const watches = new Map<ServerResponse, (object: Manifest) => boolean>();

  function page(isSelected: (object: Manifest) => boolean, query: URLSearchParams) {
    // Every workspace has the same parts, so the first shows which of them a selector takes.
    const wanted = partsOf(0).map(isSelected);
    const from = Number(query.get('continue'));
    const step = Math.floor(Number(query.get('limit')) / wanted.filter(Boolean).length);
    const items = wanted.includes(true)
      ? fleet.slice(from, from + step).flatMap((parts) => parts.filter((_, part) => wanted[part]))
      : serialized(others.filter(isSelected));
    const metadata = { resourceVersion: VERSION, continue: from + step < workspaces ? String(from + step) : undefined };
    return `{"kind":"List","metadata":${JSON.stringify(metadata)},"items":[${items.join(',')}]}`;
  }

  const kubeconfig = await startStandIn(lab, (query, response, request) => {
    const isSelected = selects(request.url!.split('?')[0]!.split('/').at(-1)!, query);
    // The discovery of a group's resources.
    if (/\/v\d\w*$/.test(request.url!)) return response.end(JSON.stringify({ resources: served }));
    if (!query.has('watch')) return response.end(page(isSelected, query));
    const end = () => watches.delete(response) && response.end();
    const timer = setTimeout(end, Number(query.get('timeoutSeconds')) * 1000);
    watches.set(response, isSelected);
    return response
      .on('close', () => {
        clearTimeout(timer);
        watches.delete(response);
      })
      .flushHeaders();
  });

  return {
    kubeconfig,
    /** Ends every watch as a server that has been restarted does, so that all is listed again. */
    expire() {
      const event = JSON.stringify({ type: 'ERROR', object: { kind: 'Status', code: 410 } });
      for (const response of watches.keys()) response.end(`${event}\n`);
      watches.clear();
    },
    /** Tells the watches that are open. */
    send(type: 'ADDED' | 'MODIFIED' | 'DELETED', object: Manifest) {
      for (const [response, isSelected] of watches) {
        if (isSelected(object)) response.write(`${JSON.stringify({ type, object })}\n`);
      }
    },
  };
}

export type FleetServer = Awaited<ReturnType<typeof startFleetServer>>;
