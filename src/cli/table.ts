/** Names come from clusters and servers, and must not move the cursor or start a line of their own. */
export function printable(text: string): string {
  return text.replaceAll(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, (mark) => `\\u{${mark.charCodeAt(0).toString(16)}}`);
}

/** Aligns the cells in columns, and gives a line for each row. */
export function alignColumns(rows: readonly (readonly string[])[]): string[] {
  const widths = columnWidths(rows);
  return rows.map((row) => alignRow(row, widths));
}

export function columnWidths(rows: Iterable<readonly string[]>, atLeast: readonly number[] = []): number[] {
  const widths = [...atLeast];
  for (const row of rows) {
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, printable(cell).length)));
  }
  return widths;
}

export function alignRow(row: readonly string[], widths: readonly number[]): string {
  return row
    .map((cell, column) => printable(cell).padEnd(widths[column] ?? 0))
    .join('  ')
    .trimEnd();
}
