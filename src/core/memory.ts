/** How much memory the process has. V8 aborts when the heap is full, so whatever grows with the input asks first. */
import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const MIB = 2 ** 20;
/** What a container must hold besides the heap: Node.js itself, buffers, and a share for the collector's own use. */
const OUTSIDE_HEAP = { bytes: 64 * MIB, share: 0.1 };
/** From 80% on, V8 aborts when collections free too little. */
const MOST_KEPT = 0.75;
/** Only a collection tells garbage from what is kept. The gap to MOST_KEPT keeps these collections rare. */
const COLLECT_FROM = 0.85;

/** What is needed only for a moment may fill the heap further. */
const WORKING = { collectFrom: 0.95, most: 0.9 };

export interface MemoryLimit {
  /** What the heap may grow to. */
  readonly bytes: number;
  /** How to get more, as in "raise the container's memory limit". */
  readonly advice: string;
}

/** `flags` are those of Node.js, the last one winning. `container` is its memory limit, or 0 if it has none. */
export function memoryLimitOf(heapSizeLimit: number, flags: string, container: number): MemoryLimit {
  const flag = (name: string): number | undefined => {
    const given = [...flags.replaceAll('_', '-').matchAll(new RegExp(`--${name}=(\\d+)`, 'g'))].at(-1);
    return Number(given?.[1]) * MIB || undefined;
  };
  // V8's figure includes three semi-spaces, where nothing stays. They are small beside a heap that V8 has sized itself.
  const oldSpace = flag('max-old-space-size');
  const heap = oldSpace ?? heapSizeLimit - 3 * (flag('max-semi-space-size') ?? 0);
  const room = container > 0 ? container * (1 - OUTSIDE_HEAP.share) - OUTSIDE_HEAP.bytes : Infinity;
  const raiseContainer = "raise the container's memory limit";
  const raiseHeap = 'raise --max-old-space-size in NODE_OPTIONS';
  if (room < heap) return { bytes: Math.max(room, container / 2), advice: raiseContainer };
  return { bytes: heap, advice: container > 0 ? `${raiseContainer} or ${raiseHeap}` : raiseHeap };
}

/** With no container, Node.js gives nothing, 0 or the largest number that the kernel has, by its version. */
const constraint = process.constrainedMemory();

export const MEMORY_LIMIT = memoryLimitOf(
  getHeapStatistics().heap_size_limit,
  [process.env.NODE_OPTIONS, ...process.execArgv].join(' '),
  Number.isSafeInteger(constraint) ? constraint : 0,
);

/** The input does not fit. Whoever catches this must let go of what was read. */
export class OutOfMemoryError extends Error {
  /** `wayOut` is how to make the input smaller, as in "dump fewer namespaces". */
  constructor(wayOut: string) {
    const { bytes, advice } = MEMORY_LIMIT;
    super(
      `too much to hold in the ${Math.round(bytes / MIB)} MiB of heap that driftwatch has; ${advice}, or ${wayOut}`,
    );
  }
}

/** Set once, at the launch of a process that stays. By itself, V8 lets the heap grow to four times what is in use. */
export function keepHeapSmall(): void {
  setFlagsFromString('--heap-growing-percent=12');
  // Young garbage is collected between two tasks, when little of it is alive, and too quickly to be worth threads.
  setFlagsFromString('--minor-gc-task-trigger=12');
  setFlagsFromString('--no-parallel-scavenge');
}

export function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc()');
}

function fits(bytes: number, collectFrom: number, most: number): boolean {
  const isWithin = (share: number): boolean => getHeapStatistics().used_heap_size + bytes < share * MEMORY_LIMIT.bytes;
  if (isWithin(collectFrom)) return true;
  collectGarbage();
  return isWithin(most);
}

/** Garbage counts too, so this is a hint only. */
export function isHeapHalfFull(): boolean {
  return getHeapStatistics().used_heap_size > MEMORY_LIMIT.bytes / 2;
}

/** Throws an OutOfMemoryError unless a step that cannot be interrupted has room for the `bytes` that it may need. */
export function requireWorkingMemory(wayOut: string, bytes: number): void {
  if (!fits(bytes, WORKING.collectFrom, WORKING.most)) throw new OutOfMemoryError(wayOut);
}

/**
 * Throws an OutOfMemoryError unless the heap has room to spare, for `bytes` more if a large allocation is to come. It
 * takes half a microsecond, unless the heap is nearly full.
 */
export function requireMemory(wayOut: string, bytes = 0): void {
  if (!fits(bytes, COLLECT_FROM, MOST_KEPT)) throw new OutOfMemoryError(wayOut);
}
