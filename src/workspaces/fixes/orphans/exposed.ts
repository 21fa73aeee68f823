import { groupBy } from '../../../core/grouping.ts';
import type { ObjectIdentity } from '../../../kubernetes/cluster.ts';
import type { Orphan } from '../../model/orphans.ts';

/** Objects that have an unseen owner, indexed by the workspaces that they may hang on. */
export class Exposed<T extends ObjectIdentity & { readonly id: string | undefined }> {
  readonly #byId: ReadonlyMap<string, readonly T[]>;
  readonly #byName: ReadonlyMap<string, readonly T[]>;

  constructor(objects: readonly T[]) {
    this.#byId = groupBy(objects, ({ namespace, id = '' }) => `${namespace}/${id}`);
    this.#byName = groupBy(objects, ({ namespace, name }) => `${namespace}/${name}`);
  }

  /** What carries another workspace's id, and is not mounted by the orphan, hangs on that workspace. */
  *hangingOn({ id, objects }: Orphan, namespace: string): Generator<T> {
    for (const carried of [id, '']) yield* this.#byId.get(`${namespace}/${carried}`) ?? [];
    for (const name of objects.flatMap(({ claims }) => claims)) yield* this.#byName.get(`${namespace}/${name}`) ?? [];
  }
}
