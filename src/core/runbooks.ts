/** Reads the runbooks, and chooses the steps for one topic. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { commandsIn, fill } from './commands.ts';
import type { Topic } from './topic.ts';
import { PACKAGE_ROOT } from './version.ts';

/** Holds `<AlertName>.md` for every alert, in a checkout and in an installed package alike. */
export const RUNBOOKS_FOLDER = fileURLToPath(new URL('alerts/runbooks', PACKAGE_ROOT));

const HEADING = /^(#{2,4}) (.*?)(?: <!-- (.*) -->)?$/m;

export const readRunbook = (alert: string): string => readFileSync(join(RUNBOOKS_FOLDER, `${alert}.md`), 'utf8');

/**
 * Leaves out the sections that are for other topics. A heading of reasons in backticks needs one of those, and one that
 * ends in `<!-- a b -->` needs the case a or b. `!a` is met where a is no case.
 */
export function stepsFor(markdown: string, topic: Topic | undefined): string {
  const cases = new Set([topic?.reason, ...(topic?.cases ?? []), ...(topic?.aim?.cases ?? [])]);
  const isMet = (tag: string): boolean => (tag.startsWith('!') ? !cases.has(tag.slice(1)) : cases.has(tag));
  let hiddenFrom = Infinity;
  const sections = markdown.split(/^(?=#{2,4} )/m).map((section) => {
    const [line = '', marks = '', title = '', comment] = HEADING.exec(section) ?? [];
    if (marks.length > hiddenFrom) return '';
    const reasons = /^`[\w-]+`(?:, `[\w-]+`)*$/.test(title) ? title.replaceAll('`', '').split(', ') : undefined;
    const isShown = !topic || [reasons, comment?.split(' ')].every((tags) => tags?.some(isMet) ?? true);
    hiddenFrom = isShown ? Infinity : marks.length;
    return isShown ? (line && `${marks} ${title}`) + section.slice(line.length) : '';
  });
  return sections.join('');
}

/** Gives pages their commands. */
export class FirstCommands {
  /** By alert and cases: the commands of the diagnosis. */
  readonly #diagnoses = new Map<string, readonly string[]>();

  /** The first command of the diagnosis that lacks no value, on one line. */
  of(topic: Topic & { readonly alert: string }): string | undefined {
    for (const command of this.#diagnosisOf(topic)) {
      const { text, unset } = fill(command, topic, true);
      if (unset.length === 0) return commandsIn(text)[0]?.replaceAll(/ *\\?\n */g, ' ');
    }
    return undefined;
  }

  #diagnosisOf(topic: Topic & { readonly alert: string }): readonly string[] {
    const key = [topic.alert, topic.reason, topic.cases, topic.aim?.cases].join(' ');
    let commands = this.#diagnoses.get(key);
    if (!commands) {
      const [, diagnosis = ''] = /^## Diagnosis$(.*?)^## /ms.exec(stepsFor(readRunbook(topic.alert), topic)) ?? [];
      const blocks = [...diagnosis.matchAll(/^```sh\n(.*?)^```/gms)].map(([, block = '']) => block);
      // Only the rules know where driftwatch itself can be run.
      commands = blocks.flatMap(commandsIn).filter((command) => !command.startsWith('driftwatch'));
      this.#diagnoses.set(key, commands);
    }
    return commands;
  }
}
