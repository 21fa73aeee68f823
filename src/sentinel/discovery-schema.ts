import * as z from 'zod';
import { duration, number, type Parsed, text } from '../core/fields.ts';
import { labelMap, TARGET_LABELS } from '../core/labels.ts';
import { DEFAULT_CLUSTER, namespaceList } from '../kubernetes/schema.ts';
import { labelKey, labelSelector } from '../kubernetes/selector.ts';
import { groupKeys, usernameNeedsPassword } from './schema.ts';

export type DiscoveryConfig = Parsed<typeof discoverySchema>[number];

/** Those by which the operators of Opstree and Spotahome, and Bitnami's chart, send clients to the master. */
const KNOWN_MASTER_LABELS = ['redis-role=master', 'redisfailovers-role=master', 'isMaster=true'];

export const masterLabelsOf = ({ masterLabel }: Pick<DiscoveryConfig, 'masterLabel'>): readonly string[] =>
  masterLabel === undefined ? KNOWN_MASTER_LABELS : [masterLabel];

export function discoverySchema(folder: string) {
  const entry = z
    .strictObject({
      cluster: text().default(DEFAULT_CLUSTER.name).describe('The name of the cluster to look in.'),
      selector: labelSelector().describe("A label selector for the sentinels' pods."),
      namespaces: namespaceList()
        .optional()
        .describe("Where to look. Required with passwordFile. Default: the cluster's namespaces, or all."),
      groupLabel: labelKey()
        .default('app.kubernetes.io/instance')
        .describe('The pod label that tells groups apart. A group is named NAMESPACE/VALUE.'),
      port: number({ min: 1, max: 65_535, whole: true })
        .optional()
        .describe('Default: the container port that is 26379 or has "sentinel" in its name.'),
      forgetAfter: duration()
        .prefault('1h')
        .describe(
          'How long a group that has lost all of its pods stays, as down, where no StatefulSet or Deployment tells whether that is meant.',
        ),
      namespaceLabels: labelMap(labelKey(), TARGET_LABELS)
        .prefault({})
        .describe("Labels for findings and alerts, each from this label or annotation of the group's namespace."),
      masterLabel: labelSelector()
        .refine(
          (label) => /^[^=!,\s]+=[^=,\s]+$/.test(label),
          'write one label as KEY=VALUE, such as redis-role=master',
        )
        .optional()
        .describe(
          `The label that sends clients to the master's pod. Default: whichever of ${KNOWN_MASTER_LABELS.join(', ')} its pods use.`,
        ),
      ...groupKeys(folder),
    })
    .superRefine(usernameNeedsPassword)
    .refine(({ passwordFile, namespaces }) => passwordFile === undefined || namespaces !== undefined, {
      path: ['passwordFile'],
      message: 'needs namespaces beside it: every pod that the selector finds is sent this password',
    });
  return z.array(entry).describe('Finds groups of sentinels by their pods.');
}
