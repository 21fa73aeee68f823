import { createLog } from '../core/log.ts';
import { openCluster } from '../kubernetes/open.ts';
import { Runtime } from '../runtime/runtime.ts';
import { printNotes } from './check.ts';
import { clusterOf, CONTEXT, KUBECONFIG, NAMESPACE } from './cluster-flags.ts';
import { StrictCommand } from './flags.ts';
import { draftOf } from './init-text.ts';
import { EXIT, print } from './process.ts';
import { openSurvey } from './survey.ts';

export const init = new StrictCommand('init')
  .description('Prints a configuration for the platforms and Sentinel groups that the cluster has. It changes nothing.')
  .addOption(KUBECONFIG)
  .addOption(CONTEXT)
  .addOption(NAMESPACE)
  .option('--helm', "Prints the chart's values.")
  .action(async (flags) => {
    const config = clusterOf(flags);
    const runtime = new Runtime({ log: createLog('error', 'plain'), once: true });
    const survey = runtime.apply((obtain) => openSurvey(openCluster(config, obtain), 'full', obtain));
    const outcome = await runtime.firstLook();
    const { lines, needs } = draftOf(survey, config, flags.helm ?? false);
    runtime.stop();
    // Half a configuration would watch half of the cluster, and say nothing of it.
    if (outcome.complete) print(`${lines.join('\n')}\n`);
    else process.exitCode = EXIT.unreadable;
    const missing = outcome.complete ? needs.map(([file, what]) => `still needed: ${file}, with ${what}`) : [];
    printNotes({ sources: outcome.sources, notes: [...outcome.notes, ...missing] });
  });
