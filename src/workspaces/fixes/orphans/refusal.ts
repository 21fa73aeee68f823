/** Why a plan that was made from complete sources must not be applied. */
import { groupBy } from '../../../core/grouping.ts';
import { counted, nameSome } from '../../../core/wording.ts';
import { CHECK_THE_RECORDS, mayBeWrong, type Tally } from '../../model/doubts.ts';
import { deletesClaim, type OrphanOptions, trustsRecords, type WorkspacePlan } from './plan.ts';
import { type SitePlan, workspacesOf } from './site.ts';

export function refusal(
  sites: readonly SitePlan[],
  options: OrphanOptions & { readonly max: number },
): string | undefined {
  const doomed = sites.flatMap((site) => (site.executor ? workspacesOf(site) : [])).filter(({ isDoomed }) => isDoomed);
  const doubt = trustsRecords(options) ? undefined : unvouched(sites);
  return doubt ?? tooMany(doomed.length, options.max) ?? namesakes(doomed);
}

/** Each cluster must vouch for a platform's records, and so must all together that share a database or API. */
function unvouched(sites: readonly SitePlan[]): string | undefined {
  const all = sites.flatMap(({ context, platforms }) =>
    platforms.map((plan) => ({ ...plan, in: context.cluster.name })),
  );
  const sharing = groupBy(all, ({ platform }) => (platform.resource ? undefined : platform.name)).values();
  for (const group of [...all.map((plan) => [plan]), ...sharing]) {
    const sum = (key: keyof Tally): number => group.reduce((total, { doubts }) => total + doubts.tally[key], 0);
    const [orphaned, vouching] = [sum('orphaned'), sum('vouching')];
    const touched = group.find(({ workspaces }) => workspaces.some(({ reason }) => reason !== undefined));
    if (!touched || !mayBeWrong({ orphaned, vouching })) continue;
    const where = nameSome(group.map((plan) => plan.in));
    return `the records of ${touched.platform.name} may be wrong: of the workspaces that run in ${where}, ${orphaned} would be orphans and ${vouching} match a record; ${CHECK_THE_RECORDS}, and only then pass --trust-records`;
  }
  return undefined;
}

/** Those that wait count too, or a database that gets no more writes would lose a few workspaces to each run. */
function tooMany(count: number, max: number): string | undefined {
  if (count <= max) return undefined;
  return `the plan deletes or stops ${counted(count, 'workspace')}, now or after --min-age, and --max is ${max}; so many orphans usually mean a wrong database, so check the platform, then narrow the run or pass --max ${count}`;
}

function namesakes(doomed: readonly WorkspacePlan[]): string | undefined {
  const found = [...groupBy(doomed.filter(deletesClaim), ({ id }) => id)].find(([, { length }]) => length > 1);
  if (!found) return undefined;
  const [id, workspaces] = found;
  const places = workspaces.map(({ steps, home }) => `${steps[0]?.subject.workspace_cluster}/${home}`);
  return `--id ${id} names volumes in ${nameSome(places)}; choose with --cluster and --namespace`;
}
