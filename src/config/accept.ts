import * as z from 'zod';
import type { Acceptance } from '../core/accept.ts';
import { parsedBy, text } from '../core/fields.ts';
import { CHECKS } from '../domains.ts';

const CHECK_NAMES = [...new Set(CHECKS.map(({ name }) => name))];

function parseEnd(given: string): number {
  const dateOrTime = z.union([z.iso.date(), z.iso.datetime({ offset: true })]);
  if (dateOrTime.safeParse(given).success) return Date.parse(given);
  throw new Error(`"${given.slice(0, 40)}" is not a date; write it as 2027-01-31, or as 2027-01-31T09:00:00Z`);
}

/** A misspelt reason or label would accept nothing, and the page would come all the same. */
function checkNames({ check, reason, subject }: Acceptance, context: z.RefinementCtx): void {
  const declarations = CHECKS.filter(({ name }) => name === check);
  const refuse = (path: string[], what: string, given: string, known: readonly string[]): void => {
    if (known.includes(given)) return;
    const message = `${check} has no ${what} "${given}"; its ${what}s are: ${[...new Set(known)].join(', ')}`;
    context.addIssue({ code: 'custom', path, message });
  };
  const reasons = declarations.flatMap((each) => each.reasons).map((each) => each.reason);
  if (reason !== undefined) refuse(['reason'], 'reason', reason, reasons);
  const labels = declarations.flatMap((each) => each.labels);
  for (const label of Object.keys(subject)) refuse(['subject', label], 'subject label', label, labels);
}

export const acceptSchema: z.ZodType<readonly Acceptance[]> = z
  .array(
    z
      .strictObject({
        check: z
          .enum(CHECK_NAMES, `no such check; the checks are: ${CHECK_NAMES.join(', ')}`)
          .describe('The name of a check.'),
        reason: text().optional().describe('Default: every reason of the check.'),
        subject: z
          .record(z.string(), text())
          .default({})
          .describe("Labels that the finding's subject must have. In a value, * matches any text."),
        because: text().describe('Why it is accepted. It is shown with the finding.'),
        until: text()
          .transform(parsedBy(parseEnd))
          .optional()
          .describe('The date on which it ends, at 00:00 UTC, or an RFC 3339 time.'),
      })
      .superRefine(checkNames),
  )
  .default([])
  .describe('Findings that raise no alert, do not fail `check`, and that `fix` leaves alone.');
