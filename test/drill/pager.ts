/** What reached the pager and the chat, against what should have. */
import { type Notification, type Page } from '../lab/alertmanager.ts';
import type { Match } from '../lab/scrape.ts';
import { until } from '../lab/wait.ts';
import { alignColumns } from '../../src/cli/table.ts';
import { formatAge } from '../../src/core/duration.ts';

interface Heard extends Page {
  at: number;
  /** Why its command did not run, or undefined if it did. */
  failure: Promise<string | undefined>;
}

interface Step {
  did: string;
  at: number;
  /** The labels of the alerts that it could cause. */
  about: Match;
  expected?: Match;
  page?: Heard | undefined;
  error?: string;
}

const fits = ({ labels }: Page, match: Match) =>
  Object.entries(match).every(([key, value]) => RegExp(`^(?:${value})$`).test(labels[key] ?? ''));
const nameOf = (labels: Match) => [labels.alertname, labels.reason].filter(Boolean).join('/');

export class Pager {
  readonly #heard = new Map<string, Heard>();
  readonly #steps: Step[] = [];

  constructor(readonly runCommand: (command: string) => Promise<unknown>) {}

  /** Runs each page's command when the page first comes, as its reader would. */
  receive({ alerts }: Notification) {
    for (const page of alerts.filter(({ status }) => status === 'firing')) {
      const key = JSON.stringify([page.labels, page.startsAt]);
      if (this.#heard.has(key)) continue;
      const failure = this.runCommand(page.annotations.command!).then(() => undefined, String);
      this.#heard.set(key, { ...page, at: Date.now(), failure });
    }
  }

  /** Ordinary work, which must give no critical page. */
  async work(did: string, about: Match, act: () => Promise<unknown>) {
    await this.#do({ did, about, at: Date.now() }, act);
  }

  /** Causes a fault, waits `within` this many milliseconds for its page, and then mends it. */
  async fault(
    did: string,
    about: Match,
    expected: Match,
    within: number,
    act: () => Promise<unknown>,
    mend?: (page: Page) => Promise<unknown>,
  ) {
    const step: Step = { did, about, expected, at: Date.now() };
    await this.#do(step, async () => {
      await act();
      const find = () =>
        [...this.#heard.values()].find((page) => page.at > step.at && fits(page, { ...about, ...expected }));
      step.page = await until(nameOf(expected), find, { timeout: within, interval: 500 });
      await step.page!.failure;
      await mend?.(step.page!);
    });
  }

  async #do(step: Step, act: () => Promise<unknown>) {
    this.#steps.push(step);
    console.log(`${new Date().toISOString().slice(11, 19)} ${step.did}`);
    await act().catch((error) => console.error((step.error = `${step.did}: ${error.message}`)));
  }

  /** Prints the table, and gives what went wrong. A page that nobody expected is put down to the last step about its subject. */
  async judge() {
    const heard = [...this.#heard.values()];
    const stepOf = (page: Heard) =>
      this.#steps.find((step) => step.page === page) ??
      this.#steps.findLast(({ at, about }) => at < page.at && fits(page, about));
    const rows = this.#steps.flatMap((step) => {
      const pages = heard.filter((page) => stepOf(page) === step);
      const should = step.expected ? nameOf(step.expected) : 'no critical page';
      const cells = pages.map((page) => [
        `${nameOf(page.labels)} (${page.labels.severity})`,
        formatAge(page.at - step.at),
      ]);
      return (cells.length > 0 ? cells : [['nothing', '']]).map((paged, index) =>
        index === 0 ? [step.did, ...paged, should] : ['', ...paged],
      );
    });
    console.log(`\n${alignColumns([['DONE', 'PAGED', 'AFTER', 'SHOULD HAVE PAGED'], ...rows]).join('\n')}\n`);

    const unexpected = heard.filter((page) => !this.#steps.some((step) => step.page === page));
    // A shared cause is one page, so no workspace may have a warning of its own either.
    // While a master is down its replicas' pods are not ready, and so count as sources that are down.
    const isOfFault = (page: Heard) => page.labels.source === 'sentinel' && stepOf(page)?.expected !== undefined;
    const wrong = unexpected.filter(
      (page) =>
        page.labels.severity === 'critical' ||
        (/^(?:Workspace|Driftwatch)/.test(page.labels.alertname!) && !isOfFault(page)),
    );
    return [
      ...this.#steps.flatMap(({ error }) => error ?? []),
      ...wrong.map(({ annotations }) => `A false page: ${annotations.summary}. ${annotations.description}`),
      ...(await Promise.all(heard.map(({ failure }) => failure))).flatMap((failure) => failure ?? []),
    ];
  }
}
