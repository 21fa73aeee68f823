/** The label sets of a group's gauges. Each is made once and handed out again, since an object is formatted only once. */
import type { Role } from './group-view.ts';

const SWEEP_EVERY = 20;

/** Makes a value for each key that is asked for, and keeps it for as long as it is. */
class Pool<Value> {
  readonly #make: (key: string) => Value;
  readonly #entries = new Map<string, { readonly value: Value; isUsed: boolean }>();

  constructor(make: (key: string) => Value) {
    this.#make = make;
  }

  of(key: string): Value {
    let entry = this.#entries.get(key);
    if (!entry) this.#entries.set(key, (entry = { value: this.#make(key), isUsed: true }));
    entry.isUsed = true;
    return entry.value;
  }

  /** Forgets the values that were not asked for since the last sweep. */
  sweep(sweepInside?: (value: Value) => void): void {
    for (const [key, entry] of this.#entries) {
      if (entry.isUsed) sweepInside?.(entry.value);
      else this.#entries.delete(key);
      entry.isUsed = false;
    }
  }
}

type LabelSet<Name extends string> = Readonly<Record<'redis_group' | Name, string>>;

export class ServerLabels {
  readonly own: LabelSet<'shard' | 'redis_server'>;
  #role: LabelSet<'shard' | 'redis_server' | 'role'> | undefined;
  #state: LabelSet<'shard' | 'redis_server' | 'state'> | undefined;

  constructor({ redis_group, shard }: LabelSet<'shard'>, redis_server: string) {
    this.own = { redis_group, shard, redis_server };
  }

  inRole(role: Role): LabelSet<'shard' | 'redis_server' | 'role'> {
    const { redis_group, shard, redis_server } = this.own;
    return this.#role?.role === role ? this.#role : (this.#role = { redis_group, shard, redis_server, role });
  }

  inState(state: string): LabelSet<'shard' | 'redis_server' | 'state'> {
    const { redis_group, shard, redis_server } = this.own;
    return this.#state?.state === state ? this.#state : (this.#state = { redis_group, shard, redis_server, state });
  }
}

export type ViewedServer = LabelSet<'sentinel' | 'shard' | 'redis_server' | 'role'>;

/** A shard as one sentinel sees it. */
interface ViewLabels extends Record<Role, Pool<ViewedServer>> {
  readonly own: LabelSet<'sentinel' | 'shard'>;
}

export interface ShardLabels {
  readonly own: LabelSet<'shard'>;
  readonly kinds: Pool<LabelSet<'shard' | 'kind'>>;
  readonly servers: Pool<ServerLabels>;
  /** By sentinel. */
  readonly views: Pool<ViewLabels>;
}

function shardLabels(redis_group: string, shard: string): ShardLabels {
  const own = { redis_group, shard };
  const viewOf = (sentinel: string): ViewLabels => {
    const inRole = (role: Role): ViewLabels[Role] =>
      new Pool((redis_server) => ({ redis_group, sentinel, shard, redis_server, role }));
    return { own: { redis_group, sentinel, shard }, master: inRole('master'), slave: inRole('slave') };
  };
  return {
    own,
    kinds: new Pool((kind) => ({ redis_group, shard, kind })),
    servers: new Pool((server) => new ServerLabels(own, server)),
    views: new Pool(viewOf),
  };
}

export class GroupLabels {
  readonly group: LabelSet<never>;
  readonly shards: Pool<ShardLabels>;
  #calls = 0;

  constructor(name: string) {
    this.group = { redis_group: name };
    this.shards = new Pool((shard) => shardLabels(name, shard));
  }

  /** Now and then, forgets the sets that were not asked for since it last did. */
  sweep(): void {
    if (++this.#calls % SWEEP_EVERY !== 0) return;
    this.shards.sweep(({ servers, views }) => {
      servers.sweep();
      views.sweep(({ master, slave }) => [master, slave].forEach((pool) => pool.sweep()));
    });
  }
}
