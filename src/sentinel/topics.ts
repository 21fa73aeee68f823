/** What the alerts that stand on no finding are about, so that their runbooks can be filled in. */
import type { Aim, Topic } from '../core/topic.ts';
import type { GroupView } from './model/group-view.ts';
import type { Roster } from './model/snapshot.ts';

export function topicsOf(redis_group: string, view: GroupView, { answering }: Roster, aim: Aim): Topic[] {
  const replicas = (view.value ?? []).flatMap(({ name: shard, servers }) =>
    servers
      .filter(({ role, down }) => role === 'slave' && down)
      .map(({ name }) => ({
        alert: 'SentinelReplicaDown',
        subject: { redis_group, shard, redis_server: name },
        message: `The replica ${name} of ${shard} is down.`,
      })),
  );
  const unheard = [...answering]
    .filter(([, { subscribed }]) => !subscribed)
    .map(([sentinel]) => ({
      alert: 'SentinelEventsUnheard',
      subject: { redis_group, sentinel },
      message: `driftwatch cannot subscribe to ${sentinel}.`,
    }));
  return [...replicas, ...unheard].map((topic) => ({ ...topic, aim }));
}

export function sourceTopicOf(
  redis_group: string,
  { answering }: Roster,
  loginFailures: number,
  aim: Aim,
): Topic | undefined {
  const about = { subject: { redis_group }, aim };
  if (loginFailures > 0)
    return {
      alert: 'DriftwatchLoginFailed',
      message: `driftwatch cannot log in to sentinels of ${redis_group}.`,
      ...about,
    };
  return answering.size === 0
    ? { alert: 'SentinelGroupUnreachable', message: `No sentinel of ${redis_group} answers.`, ...about }
    : undefined;
}
