import { reloadSuccessful, sourceUp } from '../../metrics/exporter.ts';
import { up } from '../promql.ts';
import { type Alerts, held, worded } from './alert.ts';

export const exporterAlerts = {
  DriftwatchSourceDown: (context) => {
    const sources = context.from.select(sourceUp);
    return held(context, {
      fault: sources.max('source', 'target').is('==', 0),
      known: [sources.on('source', 'target')],
      summary: (name) => `driftwatch cannot read the ${name('source')} source ${name('target')}`,
      description: (name) =>
        `No replica can read ${name('target')}, so what depends on it is not being checked. The status page gives the cause.`,
    });
  },

  DriftwatchMissing: ({ from, firing, forgetAfter }) => {
    const targets = from.select(up);
    const lost = targets.over('present_over_time', forgetAfter).max().unless(targets.is('==', 1).on());
    // With no target at all there are no labels to go by. An alert that is firing keeps those that it has.
    const none = { ...targets.call('absent').on(), scope: [] };
    return worded(lost.or(firing([]).max().and(none)).or(none), {
      summary: () => 'No replica of driftwatch can be scraped',
      description: () => 'Nothing is being checked: no new alert can fire, and those that are firing stay as they are.',
    });
  },

  DriftwatchReplicaDown: ({ from, firing }) => {
    const down = from.select(up).is('==', 0);
    const fault = down.and(from.select(up).is('==', 1).on());
    return worded(fault.or(firing(['instance']).and(down.on('instance'))).max('instance'), {
      summary: (name) => `The driftwatch replica ${name('instance')} cannot be scraped`,
      description: (name) => `${name('instance')} is down. The checks go on for as long as another replica is up.`,
    });
  },

  DriftwatchReloadRejected: (context) => {
    const reloads = context.from.select(reloadSuccessful);
    return held(context, {
      fault: reloads.aggregate('min').is('==', 0),
      known: [reloads.on()],
      summary: () => 'driftwatch rejected its new configuration',
      description: () =>
        'It runs on the previous one, and will not start again until the file is mended. The log names the line.',
    });
  },
} satisfies Alerts;
