export type Match = Record<string, string>;

export interface ScrapedSeries {
  name: string;
  labels: Match;
  value: number;
}

/** One answer of `/metrics`. */
export class Scrape {
  readonly all: ScrapedSeries[];

  constructor(readonly text: string) {
    this.all = text
      .split('\n')
      .filter((line) => line !== '' && !line.startsWith('#'))
      .map((line) => {
        const [, name, pairs = '', value] = /^(\w+)(?:\{(.*)\})? (\S+)$/s.exec(line)!;
        const labels = [...pairs.matchAll(/(\w+)="((?:[^"\\]|\\.)*)"/g)].map(([, key, text]) => [
          key,
          text!.replaceAll(/\\(.)/g, (_, escaped) => (escaped === 'n' ? '\n' : escaped)),
        ]);
        return { name: name!, labels: Object.fromEntries(labels), value: Number(value) };
      });
  }

  series(name: string, match: Match = {}) {
    const wanted = Object.entries(match);
    return this.all.filter(
      (series) => series.name === name && wanted.every(([key, value]) => (series.labels[key] ?? '') === value),
    );
  }

  /** The value of the one series that matches, or undefined if there is none. */
  value(name: string, match: Match = {}) {
    const found = this.series(name, match);
    if (found.length > 1) throw new Error(`${found.length} series match ${name} ${JSON.stringify(match)}`);
    return found[0]?.value;
  }
}
