import { noted } from '../../core/check.ts';
import { count, type Listings } from '../model/majority.ts';
import { nextFailoverAlert as alert, shardCheck } from './check.ts';

const SETTINGS = [
  ['quorum', 'quorum'],
  ['downAfter', 'down-after-milliseconds'],
] as const;

/** The value that the most sentinels have, or among equals that of the first. */
function usual(listings: Listings, key: (typeof SETTINGS)[number][0]): number {
  const votes = (value: number): number => count(listings, ({ master }) => master[key] === value);
  return listings.map(({ master }) => master[key]).reduce((best, one) => (votes(one) > votes(best) ? one : best));
}

export const settingsDiffer = shardCheck({
  name: 'next-failover',
  title: 'Settings that differ',
  subject: ['sentinel'],
  reasons: {
    'settings-differ': {
      severity: 'warning',
      when: "One sentinel's `quorum` or `down-after-milliseconds` differs from the others'.",
      alert,
    },
  },
  find({ name, listings }) {
    const [{ master: first }] = listings;
    if (listings.every(({ master }) => master.quorum === first.quorum && master.downAfter === first.downAfter))
      return { problems: [] };
    const wanted = { quorum: usual(listings, 'quorum'), downAfter: usual(listings, 'downAfter') };
    const problems = listings.flatMap(({ sentinel, master }) => {
      const differences = SETTINGS.filter(([key]) => master[key] !== wanted[key]).map(
        ([key, setting]) => `${setting} ${master[key]}, where others have ${wanted[key]}`,
      );
      if (differences.length === 0) return [];
      return noted({
        reason: 'settings-differ' as const,
        subject: { sentinel },
        message: `For ${name}, the sentinel ${sentinel} has ${differences.join(', and ')}. A failover that needs its word would come late or never; give all the same settings.`,
        values: { CULPRIT: sentinel, QUORUM: String(wanted.quorum), DOWN_AFTER: String(wanted.downAfter) },
      });
    });
    return { problems };
  },
});
