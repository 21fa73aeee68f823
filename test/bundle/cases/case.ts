import type { Phase, World } from '../simulation.ts';

export interface Case {
  /** The labels that name the culprit. */
  culprit: Record<string, string>;
  /** The labels that only its annotations see. */
  texts?: Record<string, string | undefined>;
  /** The labels that its rule fills in. */
  given?: Record<string, string>;
  fault: Phase[1];
  healthy: World;
  /** What it is, and what the exporter shows of it. */
  harmless: [string, Phase[]];
  /** Ways in which the subject can be unknown while the exporter runs. */
  outages: Record<string, World>;
  /** The subject is gone, or no longer configured. */
  removals: Record<string, World>;
}
