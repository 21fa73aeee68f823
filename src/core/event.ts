import type { Topic } from './topic.ts';

/** Something that happened, and may be over before anyone looks. */
export interface ObservedEvent extends Omit<Topic, 'details'> {
  /** Such as `failover`. */
  readonly type: string;
  /** Epoch milliseconds. */
  readonly time: number;
  /** Such as a failover's `from` and `to`. */
  readonly details?: Readonly<Record<string, string>>;
}
