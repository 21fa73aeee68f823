import { pipeline, type Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline as runPipeline } from 'node:stream/promises';
import { constants, createGunzip, createGzip } from 'node:zlib';
import type { Outcome } from '../runtime/outcome.ts';
import { reportJson, toReport } from '../runtime/report.ts';
import type { WarnOfClient } from './client-log.ts';
import { Downloads } from './downloads.ts';
import { agreeOnGzip, get, type Route, takingTurns } from './routes.ts';

/** zlib may unpack all that it is given at once. */
const SLICE_BYTES = 4096;

/**
 * The JSON is compressed as it is made, and unpacked as it is read. So a slow client holds neither its text nor the
 * findings, which would take the heap from the next evaluation.
 */
export function findingsRoute(
  latest: () => Outcome,
  known: (query: string) => URLSearchParams,
  warn: WarnOfClient,
): Route {
  const downloads = new Downloads(warn);
  const lastAnswers = new WeakMap<Outcome, { readonly query: string; readonly gzipped: Buffer }>();
  const inTurn = takingTurns();
  return get(
    inTurn(async (context) => {
      const [outcome, query] = [latest(), context.querystring];
      const last = lastAnswers.get(outcome);
      const gzipped = last?.query === query ? last.gzipped : await compressReport(outcome, known(query));
      lastAnswers.set(outcome, { query, gzipped });
      downloads.add(context, gzipped);
      context.type = 'json';
      context.body = agreeOnGzip(context) ? gzipped : unpack(gzipped);
    }),
  );
}

function compressReport(outcome: Outcome, query: URLSearchParams): Promise<Buffer> {
  const pieces = reportJson(toReport(outcome, query));
  return runPipeline(pieces, createGzip({ level: constants.Z_BEST_SPEED }), (gzipped) => buffer(gzipped));
}

function unpack(gzipped: Buffer): Readable {
  function* slices(): Iterable<Buffer> {
    for (let start = 0; start < gzipped.length; start += SLICE_BYTES)
      yield gzipped.subarray(start, start + SLICE_BYTES);
  }
  // An error also ends the stream that is returned, where Koa sees it.
  return pipeline(slices(), createGunzip({ chunkSize: 64 * 1024 }), () => {});
}
