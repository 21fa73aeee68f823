import { concat } from '../../core/grouping.ts';
import { requireMemory } from '../../core/memory.ts';
import { failed, LOADING, ready } from '../../core/reading.ts';
import { type Listing, type Query, READ_LESS } from '../cluster.ts';
import { describeFailures, type Failure, type Feed } from '../followers.ts';
import { Reflector, type ReflectorContext } from './reflector.ts';

/** One query, from a reflector for each namespace. It is ready only while all of them are. */
export class LiveFeed<T> implements Feed<T> {
  readonly query: Query<T>;
  /** The namespaces to read, with undefined for the whole cluster. */
  readonly scopes: readonly (string | undefined)[];
  readonly #context: ReflectorContext;
  #reflectors: Reflector<T>[] = [];
  /** Why nothing is read for now. It stands until each reflector has been tried again. */
  #refusal: Failure | undefined;
  #listing: Listing<T> | undefined;

  /** `context.itemsChanged` is called at a change of state too. */
  constructor(query: Query<T>, scopes: LiveFeed<T>['scopes'], context: ReflectorContext) {
    const itemsChanged = (): void => {
      this.#listing = undefined;
      context.itemsChanged();
    };
    const stateChanged = (): void => {
      if (this.#refusal && this.#areAllTried) this.#refusal = undefined;
      itemsChanged();
      context.stateChanged();
    };
    this.query = query;
    this.scopes = scopes;
    this.#context = { ...context, itemsChanged, stateChanged };
  }

  get tried(): boolean {
    return this.#refusal !== undefined || this.#areAllTried;
  }

  get #areAllTried(): boolean {
    return this.#reflectors.length === this.scopes.length && this.#reflectors.every(({ tried }) => tried);
  }

  failuresWhere(state: 'failed' | 'absent'): Failure[] {
    if (this.#refusal) return state === 'failed' ? [this.#refusal] : [];
    return this.#reflectors.flatMap(({ items, failure }) => (items.state === state && failure ? [failure] : []));
  }

  start(): void {
    for (const namespace of this.scopes) {
      requireMemory(READ_LESS);
      const reflector = new Reflector({ ...this.query, namespace }, this.#context);
      this.#reflectors.push(reflector);
      reflector.start();
    }
  }

  /** Lets go of all that was read, until `start` is called again. */
  refuse(cause: string): void {
    if (this.scopes.length === 0) return;
    this.stop();
    this.#reflectors = [];
    this.#refusal = { resource: undefined, cause };
    this.#context.stateChanged();
  }

  listing(): Listing<T> {
    return (this.#listing ??= this.#combine());
  }

  stop(): void {
    for (const reflector of this.#reflectors) reflector.stop();
  }

  #combine(): Listing<T> {
    const parts = this.#reflectors.map(({ items }) => items);
    if (this.scopes.length === 0) return { state: 'off' };
    const failures = this.failuresWhere('failed');
    if (failures.length > 0) return failed(describeFailures(failures));
    const refusals = this.failuresWhere('absent');
    if (refusals.length > 0) return { state: 'absent', forbidden: describeFailures(refusals) };
    if (!this.tried || parts.some(({ state }) => state === 'loading')) return LOADING;
    if (parts.some(({ state }) => state === 'absent')) return { state: 'absent' };
    return ready(concat(parts.map(({ value }) => [...(value?.values() ?? [])])));
  }
}
