import { defineConfig } from 'vitest/config';

const chaiConfig = { truncateThreshold: 400 };

export default defineConfig({
  test: {
    // The end-to-end files mostly wait for servers, so more of them than there are cores can run at once.
    maxWorkers: 5,
    projects: [
      {
        test: {
          name: 'unit',
          chaiConfig,
          isolate: false,
          include: ['test/**/*.test.ts'],
          exclude: ['test/e2e/**', 'test/kubelet/**', 'test/package/**'],
          testTimeout: 30_000,
        },
      },
      {
        test: {
          name: 'e2e',
          chaiConfig,
          isolate: false,
          include: ['test/e2e/**/*.test.ts'],
          globalSetup: 'test/lab/setup.ts',
          testTimeout: 120_000,
          hookTimeout: 180_000,
          expect: { poll: { timeout: 30_000, interval: 100 } },
        },
      },
      {
        test: {
          name: 'package',
          include: ['test/package/*.test.ts'],
          testTimeout: 120_000,
          hookTimeout: 180_000,
        },
      },
    ],
  },
});
