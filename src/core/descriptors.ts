import * as z from 'zod';

/** For scrapes, probes, lists, files and the other sources. */
export const SPARE_DESCRIPTORS = 192;

const limits = z.object({ userLimits: z.object({ open_files: z.object({ soft: z.number() }) }) });
let limit: number | undefined;

/** How many files and sockets the process may have open. Node.js has raised it to the hard limit already. */
export function descriptorLimit(): number {
  // A report would otherwise look up the name of every socket's peer.
  Object.assign(process.report, { excludeNetwork: true });
  return (limit ??= limits.safeParse(process.report.getReport()).data?.userLimits.open_files.soft ?? Infinity);
}
